package queue

import (
	"sync"
	"sync/atomic"
)

// An Inbox is where any thread tells a dom that it has work. It must not be copied after [Inbox.Init].
type Inbox struct {
	mu      sync.Mutex // also guards the arriving side of the ends that the dom reads
	bursts  burstList
	lanes   laneTarget
	jobs    []Job
	cleanup bool

	signalled bool // tasks are ready, here or in the dom's own list, and the host has been told
	closed    bool
	readiness *readiness // mirrors signalled; made on demand

	interrupted atomic.Bool
	sleeper     atomic.Uint32 // how the dom is waiting
	goroutine   chan struct{} // rouses a dom that has parked its goroutine

	limit   atomic.Uint64
	onWake  func()
	bell    Bell                  // that is rung in the place of waking anybody, or nil
	reader  atomic.Pointer[Inbox] // of the one dom that such a bell forwards to, or nil
	ringing sync.WaitGroup        // alarms that have been handed out and not yet rung
}

// Init prepares the inbox. onWake, unless nil, is the host's callback for when tasks become ready.
func (in *Inbox) Init(onWake func()) { in.onWake, in.lanes.guard = onWake, &in.mu }

// InitWithBell is [Inbox.Init] for an inbox with no dom. Whoever rings the bell runs its tasks, and the bell is not rung again
// until [Inbox.EmptyInto] has found none.
func (in *Inbox) InitWithBell(bell Bell) { in.bell, in.lanes.guard = bell, &in.mu }

// ForwardOnlyTo says that all which arrives for this inbox goes on to one dom's, or with nil that it does not.
func (in *Inbox) ForwardOnlyTo(dom *Inbox) { in.reader.Store(dom) }

// LeadsTo reports whether what arrives for this inbox is for the dom of that one alone. It accepts nil.
func (in *Inbox) LeadsTo(dom *Inbox) bool { return in == dom || in != nil && in.reader.Load() == dom }

// Limit returns the dom's queue limit. It is safe from any goroutine.
func (in *Inbox) Limit() uint64 { return in.limit.Load() }

// SetLimit changes the dom's queue limit.
func (in *Inbox) SetLimit(limit uint64) { in.limit.Store(limit) }

// lock returns the mutex that it has locked.
func (in *Inbox) lock() *sync.Mutex {
	in.mu.Lock()
	in.lanes.unload()
	return &in.mu
}

// Watched reports whether the host learns of tasks in another way than by running the dom.
func (in *Inbox) Watched() bool { return in.onWake != nil || in.readiness != nil }

// needsAlarm reports whether anybody would have to be told of a new task. The inbox is locked.
func (in *Inbox) needsAlarm() bool {
	return !in.signalled && (in.Watched() || in.sleeper.Load() != awake)
}

// announce queues count tasks for a reader. The inbox is locked.
func (in *Inbox) announce(r *Reader, count int) Alarm {
	grew := in.bursts.push(burst{r, uint32(count), r.epoch})
	if grew {
		r.End.chargeBurst()
	}
	return in.signal()
}

// chargeBurst counts a burst towards the memory of the end's latest messages. Messages that alternate between
// the ports of a dom take a burst each, which can be more than their own size. The end is locked.
func (e *End) chargeBurst() {
	b := e.arrived.last
	if b == nil {
		return
	}
	b.bursts++
	if b.bursts == burstsPerUnit {
		b.bursts = 0
		b.charge++
		e.held.Add(1)
	}
}

// Post queues a job. It is safe from any goroutine.
func (in *Inbox) Post(job Job) Alarm {
	defer in.lock().Unlock()
	return in.postLocked(job)
}

func (in *Inbox) postLocked(job Job) Alarm {
	in.jobs = append(in.jobs, job)
	return in.signal()
}

// PostCleanup queues the one task in which the dom catches up with what other threads have released or closed.
// It is safe from any goroutine.
func (in *Inbox) PostCleanup() Alarm {
	defer in.lock().Unlock()
	in.cleanup = true
	if in.signalled {
		in.rouse() // a dom that waits for one end sleeps although it has tasks
	}
	return in.signal()
}

// signal coalesces wakes: only the step from no work to some work makes one. The inbox is locked.
func (in *Inbox) signal() Alarm {
	in.lanes.changes++
	if in.signalled {
		return Alarm{}
	}
	in.setSignalled(true)
	if in.sleeper.Load() == spinning {
		noticed := in.sleeper.CompareAndSwap(spinning, awake)
		if noticed {
			return Alarm{}
		}
	}
	return in.newAlarm()
}

func (in *Inbox) newAlarm() Alarm {
	if in.closed {
		return Alarm{}
	}
	if in.bell != nil {
		return Alarm{in.bell}
	}
	if in.onWake != nil {
		in.ringing.Add(1)
	}
	return Alarm{(*inboxBell)(in)}
}

type inboxBell Inbox

func (b *inboxBell) Ring() {
	in := (*Inbox)(b)
	in.rouse()
	if in.onWake != nil {
		defer in.ringing.Done()
		in.onWake()
	}
}

func (in *Inbox) setSignalled(signalled bool) {
	if in.signalled != signalled && in.readiness != nil {
		in.readiness.setHasTasks(signalled)
	}
	in.signalled = signalled
}

// EmptyInto moves the announced tasks to the dom's own list, and reports whether that has any.
func (in *Inbox) EmptyInto(tasks *Tasks) (ready bool) {
	defer in.lock().Unlock()
	ready = in.moveTasks(tasks)
	if !ready && in.lanes.open != nil && in.Watched() {
		in.lanes.close() // the next message has to wake the host, which a lane cannot do
		ready = in.moveTasks(tasks)
	}
	in.setSignalled(ready)
	tasks.lane, tasks.laneEnd, tasks.changes = in.lanes.open, nil, in.lanes.changes
	if tasks.lane != nil {
		tasks.laneEnd = tasks.lane.to
	}
	return ready
}

func (in *Inbox) moveTasks(tasks *Tasks) (ready bool) {
	tasks.bursts.takeAll(&in.bursts)
	tasks.cleanup, in.cleanup = tasks.cleanup || in.cleanup, false
	if in.jobs != nil {
		tasks.jobs, in.jobs = append(tasks.jobs, in.jobs...), nil
	}
	next := tasks.front()
	if next == nil {
		return tasks.Ready()
	}
	// The lock is held anyway, so the first task need not take it again to fetch its message.
	if e := next.reader.End; e.unread == nil {
		e.unread = e.arrived.take()
	}
	return true
}

// Changes returns a count that grows with each task and each interrupt, and when a lane closes. Whoever has locked a lane that leads
// here sees every change that came before that lane's messages.
func (in *Inbox) Changes() *uint32 { return &in.lanes.changes }

// WakeAgain calls the host's wake callback although it has been told already.
func (in *Inbox) WakeAgain() {
	in.mu.Lock()
	a := in.newAlarm()
	in.mu.Unlock()
	a.Ring()
}

// Close returns once no thread is in the host's wake callback, and none can enter it.
func (in *Inbox) Close() {
	in.mu.Lock()
	in.closed = true
	if in.readiness != nil {
		in.readiness.close()
		in.readiness = nil
	}
	in.mu.Unlock()
	in.ringing.Wait()
}
