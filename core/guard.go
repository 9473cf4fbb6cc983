package core

import (
	"sync"
	"sync/atomic"
)

// A Thread is a number from 1 to 1<<62 - 1 that a host gives to one of its threads and to no other.
type Thread uint64

// guard turns overlapping use of a dom into an error. Go has no thread identity, so only hosts
// that have one use it.
type guard struct {
	state atomic.Uint64 // the thread that entered last, and the flags below
	depth int           // calls in progress on that thread; more than one means a callback
	tidy  sync.Mutex    // held while the tidying flag is set
}

const (
	inUse = 1 << iota
	// tidying marks a use that is only a release. A release is safe from any thread, so it must not
	// make a call on another thread fail: that call waits instead.
	tidying
	flagBits = iota
)

// Enter claims the dom for a thread until [Dom.Leave]. Calls on one thread nest.
func (d *Dom) Enter(thread Thread) error {
	entered := d.guard.enter(thread)
	switch {
	case d.isFreed():
		if entered {
			d.Leave()
		}
		return ErrFreed
	case !entered:
		return BusyError.Errorf("another thread is using the dom; a waiting run counts as use")
	}
	d.closeLaneUnlessOn(thread)
	return nil
}

// Leave undoes a successful [Dom.Enter].
func (d *Dom) Leave() {
	g := &d.guard
	if g.depth--; g.depth > 0 {
		return
	}
	state := g.state.Load()
	g.state.Store(state &^ (inUse | tidying))
	if state&tidying != 0 {
		g.tidy.Unlock()
	}
}

func (g *guard) thread() Thread { return Thread(g.state.Load() >> flagBits) }

func (g *guard) enter(thread Thread) bool {
	for {
		state := g.state.Load()
		switch {
		case state&inUse == 0:
			if !g.state.CompareAndSwap(state, uint64(thread)<<flagBits|inUse) {
				continue
			}
		case Thread(state>>flagBits) == thread:
		case state&tidying != 0:
			g.tidy.Lock()
			g.tidy.Unlock() //nolint:staticcheck // locking is the wait
			continue
		default:
			return false
		}
		g.depth++
		return true
	}
}

// enterToTidy enters only for the thread that used the dom last, and never waits.
func (g *guard) enterToTidy(thread Thread) bool {
	state := g.state.Load()
	if Thread(state>>flagBits) != thread {
		return false
	}
	if state&inUse == 0 {
		if !g.tidy.TryLock() {
			return false // another thread has got in, and its drop callbacks may be waiting for this one
		}
		if !g.state.CompareAndSwap(state, state|inUse|tidying) {
			g.tidy.Unlock()
			return false
		}
	}
	g.depth++
	return true
}
