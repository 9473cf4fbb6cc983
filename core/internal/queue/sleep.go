package queue

import (
	"context"
	"time"

	"niso/core/internal/sys"
)

// The ways in which a dom can be waiting.
const (
	awake = iota
	threadAsleep
	goroutineAsleep
	spinning
)

// IsWaiting reports whether the dom is asleep or spinning.
func (in *Inbox) IsWaiting() bool { return in.sleeper.Load() != awake }

// rouse ends the dom's wait. It runs none of the host's code.
func (in *Inbox) rouse() {
	if in.sleeper.Load() == awake {
		return
	}
	how := in.sleeper.Swap(awake)
	switch how {
	case threadAsleep:
		sys.Rouse(&in.sleeper)
	case goroutineAsleep:
		select {
		case in.goroutine <- struct{}{}:
		default:
		}
	}
}

// Interrupt ends the dom's wait, or keeps its next one from beginning. It is safe from any goroutine.
func (in *Inbox) Interrupt() {
	in.mu.Lock() // a dom that is just beginning to wait either sees the flag, or is seen to be waiting
	in.interrupted.Store(true)
	in.lanes.changes++
	in.mu.Unlock()
	in.rouse()
}

// TakeInterrupt reports, once, that [Inbox.Interrupt] was called.
func (in *Inbox) TakeInterrupt() bool { return in.interrupted.Load() && in.interrupted.Swap(false) }

// beginWait reports whether there is reason to wait, and if so arranges to be roused.
func (in *Inbox) beginWait(how uint32) bool {
	defer in.lock().Unlock()
	if !in.signalled {
		in.lanes.close()
	}
	if in.signalled || in.interrupted.Load() {
		return false
	}
	if how == goroutineAsleep && in.goroutine == nil {
		in.goroutine = make(chan struct{}, 1)
	}
	in.sleeper.Store(how)
	return true
}

// SleepThread waits for work, an interrupt or the timeout. It may return early.
func (in *Inbox) SleepThread(timeout time.Duration) {
	idle := in.beginWait(threadAsleep)
	if idle {
		sys.Sleep(&in.sleeper, threadAsleep, timeout)
		in.sleeper.Store(awake)
	}
}

// SleepThreadOr is [Inbox.SleepThread] that any of the words can end too. It adds one.
func (in *Inbox) SleepThreadOr(words *sys.Words, timeout time.Duration) {
	idle := in.beginWait(threadAsleep)
	if idle {
		words.Add(&in.sleeper, threadAsleep)
		words.Sleep(timeout)
		in.sleeper.Store(awake)
	}
}

// SleepGoroutine waits for work, an interrupt or the end of ctx. It may return early.
func (in *Inbox) SleepGoroutine(ctx context.Context) {
	idle := in.beginWait(goroutineAsleep)
	if idle {
		select {
		case <-in.goroutine:
		case <-ctx.Done():
		}
		in.sleeper.Store(awake)
	}
}

// BeginSpin reports whether there is reason to wait. If so, the dom polls [Inbox.IsWaiting] instead of being woken,
// and then calls [Inbox.EndSpin].
func (in *Inbox) BeginSpin() bool { return in.beginWait(spinning) }

// EndSpin reports whether work or an interrupt has come since [Inbox.BeginSpin].
func (in *Inbox) EndSpin() (roused bool) { return !in.sleeper.CompareAndSwap(spinning, awake) }

// SleepFor waits for an item of one end that the dom owns, whatever other tasks there are. It also returns at an
// interrupt or the timeout, and may return early. Once nothing can be missed it calls isOver, and sleeps only if that is false.
func (in *Inbox) SleepFor(e *End, timeout time.Duration, isOver func() bool) {
	waiter := &e.needExtras().waiter
	waiter.Store(in)
	defer waiter.CompareAndSwap(in, nil)
	mu := in.lock()
	in.lanes.closeIfTo(e)
	in.sleeper.Store(threadAsleep)
	mu.Unlock()
	defer in.sleeper.Store(awake)
	over := isOver()
	if !over && !in.interrupted.Load() {
		sys.Sleep(&in.sleeper, threadAsleep, timeout)
	}
}

func (e *End) waiter() *Inbox {
	if x := e.extras.Load(); x != nil {
		return x.waiter.Load()
	}
	return nil
}

func (e *End) rouseWaiter() {
	if in := e.waiter(); in != nil {
		in.rouse()
	}
}
