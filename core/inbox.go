package core

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"niso/core/internal/sys"
)

// A burst is a number of consecutive tasks for one port. The messages themselves stay in the
// port's end, so that they can travel with it.
type burst struct {
	port  *endpoint
	count int
	epoch uint32 // the burst is void once the port has another
}

// An inbox is where any thread tells a dom that it has work.
type inbox struct {
	mu     sync.Mutex // also guards the ends of started ports; taken under an end's own lock, never the other way round
	bursts []burst
	dock
	drained   []*drainWatch
	chores    bool // other threads have released handles, or a dom is closing
	signalled bool // tasks are ready, here or in the dom's own list, and the host has been told
	closed    bool
	beacon    *sys.Beacon // mirrors signalled; made on demand

	interrupted atomic.Bool
	sleeper     atomic.Uint32 // how the dom is waiting
	bell        chan struct{}

	onWake  func()
	ringing sync.WaitGroup // alarms that have been handed out and not yet rung
}

const (
	awake = iota
	threadAsleep
	goroutineAsleep
	spinningForWork
)

// An alarm is a wake that is owed to a dom or a link. It runs the host's code, so it is rung after every
// lock has been released. The zero alarm is silent.
type alarm struct{ bell bell }

type bell interface{ ring() }

func (a alarm) ring() {
	if a.bell != nil {
		a.bell.ring()
	}
}

// lock returns the mutex that it has locked.
func (in *inbox) lock() *sync.Mutex {
	in.mu.Lock()
	in.unloadLane()
	return &in.mu
}

// watched reports whether the host learns of tasks in another way than by running the dom.
func (in *inbox) watched() bool { return in.onWake != nil || in.beacon != nil }

// needsAlarm reports whether anybody would have to be told of a new task. The caller holds mu.
func (in *inbox) needsAlarm() bool {
	return !in.signalled && (in.watched() || in.sleeper.Load() != awake)
}

func (in *inbox) ring() {
	in.rouse()
	if in.onWake != nil {
		defer in.ringing.Done()
		in.onWake()
	}
}

func (in *inbox) rouse() {
	if in.sleeper.Load() == awake {
		return
	}
	switch in.sleeper.Swap(awake) {
	case threadAsleep:
		sys.Rouse(&in.sleeper)
	case goroutineAsleep:
		select {
		case in.bell <- struct{}{}:
		default:
		}
	}
}

// announce queues count tasks for a port. The caller holds mu.
func (in *inbox) announce(port *endpoint, count int) alarm {
	if last := len(in.bursts) - 1; last >= 0 && in.bursts[last].port == port && in.bursts[last].epoch == port.epoch {
		in.bursts[last].count += count
	} else {
		in.bursts = append(in.bursts, burst{port, count, port.epoch})
	}
	return in.signal()
}

// announceChore queues the task that collects released handles and closes closing doms.
func (in *inbox) announceChore() alarm {
	defer in.lock().Unlock()
	in.chores = true
	return in.signal()
}

func (in *inbox) announceDrain(w *drainWatch) alarm {
	defer in.lock().Unlock()
	in.drained = append(in.drained, w)
	return in.signal()
}

// signal coalesces wakes: only the step from no work to some work makes one. The caller holds mu.
func (in *inbox) signal() alarm {
	if in.signalled {
		return alarm{}
	}
	in.setSignalled(true)
	if in.sleeper.Load() == spinningForWork && in.sleeper.CompareAndSwap(spinningForWork, awake) {
		return alarm{}
	}
	return in.newAlarm()
}

func (in *inbox) newAlarm() alarm {
	if in.closed {
		return alarm{}
	}
	if in.onWake != nil {
		in.ringing.Add(1)
	}
	return alarm{in}
}

func (in *inbox) setSignalled(signalled bool) {
	if in.signalled != signalled && in.beacon != nil {
		in.beacon.Set(signalled)
	}
	in.signalled = signalled
}

// emptyInto moves the announced tasks to the dom's own list, and reports whether that has any.
func (in *inbox) emptyInto(tasks *taskList) bool {
	defer in.lock().Unlock()
	ready := in.moveTasks(tasks)
	if !ready && in.lane != nil && in.watched() {
		in.closeLane()
		ready = in.moveTasks(tasks)
	}
	in.setSignalled(ready)
	return ready
}

func (in *inbox) moveTasks(tasks *taskList) (ready bool) {
	in.bursts = tasks.absorb(in.bursts)
	tasks.chores = tasks.chores || in.chores
	if in.chores = false; in.drained != nil {
		tasks.drained, in.drained = append(tasks.drained, in.drained...), nil
	}
	next := tasks.front()
	if next != nil && next.port.end.unread == nil {
		next.port.end.unread = next.port.end.arrived.take() // which spares its task the lock
	}
	return tasks.ready()
}

// wakeAgain rings although the host has been told already.
func (in *inbox) wakeAgain() {
	in.mu.Lock()
	alarm := in.newAlarm()
	in.mu.Unlock()
	alarm.ring()
}

func (in *inbox) interrupt() {
	in.mu.Lock() // against a dom that is just lying down
	in.interrupted.Store(true)
	in.mu.Unlock()
	in.rouse()
}

// takeInterrupt reports, once, that interrupt was called.
func (in *inbox) takeInterrupt() bool { return in.interrupted.Load() && in.interrupted.Swap(false) }

// lieDown reports whether there is reason to sleep, and if so arranges to be roused.
func (in *inbox) lieDown(how uint32) bool {
	defer in.lock().Unlock()
	if !in.signalled {
		in.closeLane()
	}
	if in.signalled || in.interrupted.Load() {
		return false
	}
	if how == goroutineAsleep && in.bell == nil {
		in.bell = make(chan struct{}, 1)
	}
	in.sleeper.Store(how)
	return true
}

// sleepThread waits for work, an interrupt or the timeout. It may return early.
func (in *inbox) sleepThread(timeout time.Duration) {
	if in.lieDown(threadAsleep) {
		sys.Sleep(&in.sleeper, threadAsleep, timeout)
		in.sleeper.Store(awake)
	}
}

// sleepGoroutine waits for work, an interrupt or the end of ctx. It may return early.
func (in *inbox) sleepGoroutine(ctx context.Context) {
	if in.lieDown(goroutineAsleep) {
		select {
		case <-in.bell:
		case <-ctx.Done():
		}
		in.sleeper.Store(awake)
	}
}

func (in *inbox) descriptor() (int, error) {
	defer in.lock().Unlock()
	if in.closed {
		return -1, ErrFreed
	}
	if in.beacon == nil {
		beacon, err := sys.NewBeacon()
		if err != nil {
			return -1, QuotaExceededError.Errorf("the system refused the dom a descriptor: %v", err)
		}
		in.closeLane()
		beacon.Set(in.signalled)
		in.beacon = beacon
	}
	return in.beacon.FD(), nil
}

// close returns once no thread is in the host's wake callback, and none can enter it.
func (in *inbox) close() {
	in.mu.Lock()
	in.closed = true
	if in.beacon != nil {
		in.beacon.Close()
		in.beacon = nil
	}
	in.mu.Unlock()
	in.ringing.Wait()
}
