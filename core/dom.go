package core

import (
	"sync/atomic"
	"time"
)

// Options configure a dom. The zero value suits a Go program.
type Options struct {
	// Origin scopes the dom's broadcasts and its window, as in "https://example.com". "null" is an opaque
	// origin equal to no other, and "null:" with any suffix is one equal to that same string. Doms that
	// leave it empty share an origin.
	Origin string

	// NoCloseEvents stops ports from firing close. Recent drafts of HTML have dropped that event,
	// and it tells a script when the collector ran.
	NoCloseEvents bool

	// NoSpin makes a dom that has no task sleep at once. Otherwise it first looks for one for a fraction
	// of a millisecond, as long as that has been paying off.
	NoSpin bool

	// FlushTimeout bounds how long [Dom.Free] waits for other processes to take what the dom has sent.
	// Zero means [DefaultFlushTimeout].
	FlushTimeout time.Duration

	// QueueLimit bounds the bytes that the dom's sends let wait for one receiver, counting 8 more for each message.
	// Zero means [DefaultQueueLimit].
	QueueLimit uint64

	// Counted is for hosts that hold objects through [Handles]. An object then ends when nothing
	// holds it: a port closes, listeners are dropped, and an event and its data are reused.
	Counted bool

	// Wake asks the host to run the dom. It is called when tasks become ready, on the thread that
	// caused them, and when a run leaves tasks behind. It must not run or free the dom.
	Wake func()

	// KeepAlive reports that an object has begun, or ceased, to stay alive for its listeners' sake.
	KeepAlive func(target AnyEventTarget, alive bool)

	// Deserialize sees each message event before its listeners do. If it returns false, the message
	// is dropped, its ports are closed, and messageerror fires instead.
	Deserialize func(event *MessageEvent) bool

	// AfterTask is called after each task of a run, which is when a script engine drains its microtasks.
	// If it returns false, the run ends there, and leaves the other tasks for the next.
	AfterTask func() bool

	// ListenersCallHooks says that every listener asks [Dom.TakeHooks], and if told to calls the two above itself.
	ListenersCallHooks bool

	// ReportError gets the errors that no listener handled and that have no parent to go on to. The
	// target is the dom's global scope or, if it has none, the worker that the error came from.
	ReportError func(target AnyEventTarget, event *ErrorEvent)
}

// A Dom is one global scope and its task queue. One goroutine at a time may use it and its objects;
// only [Dom.Wake] and [Handles.Release] are safe from any.
type Dom struct {
	*agent
	origin  origin
	born    time.Duration // on the agent's clock
	global  *globalScope  // its window or worker scope, if it has one
	ports   endpointList  // those that hold an end that this dom has yet to shut
	proxies proxyTable

	firesClose bool
	closed     bool
	closing    atomic.Bool // its worker has been told to end, perhaps by another thread
	frameGone  atomic.Bool
}

// An agent is what a dom shares with its frames: a thread's worth of state, and one queue of tasks.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#integration-with-the-javascript-agent-formalism
type agent struct {
	top          *Dom
	frames       map[*Dom]struct{}
	options      Options
	created      time.Duration // since the library was loaded
	guard        guard
	handles      Handles
	tasks        taskList
	drainWatches map[*endpoint]*drainWatch
	counters     Counters
	spinner      spinner
	laneUser     laneUser
	batchLoan    batchLoan

	delivery   delivery
	spareEvent *MessageEvent
	unheld     []Object // waiting to be disposed of

	runStamp      time.Duration // of the events that the current run fires, or unstamped
	registrations uint64        // listeners ever added
	dispatches    int           // in progress
	running       bool
	disposing     bool
	freed         atomic.Bool

	_     [64]byte // senders write to the inbox, so it gets cache lines of its own
	inbox inbox
}

// NewDom returns a dom with no objects and no tasks.
func NewDom(options Options) *Dom {
	d := &Dom{agent: &agent{options: options, created: sinceLoad()}, origin: newOrigin(options.Origin), firesClose: !options.NoCloseEvents}
	d.top = d
	census.doms.Add(1)
	d.handles = Handles{dom: d, length: 1, pins: map[uint32]*pin{}}
	d.inbox.onWake, d.inbox.guard = options.Wake, &d.inbox.mu
	return d
}

// NewFrame returns a second global scope on this dom's thread, with an origin and ports of its own. Of
// the options it reads only Origin and NoCloseEvents. The two share the others, their task queue and their
// handles, so running either runs both, and each accepts the other's objects. The frame is freed with
// the dom that [NewDom] made.
func (d *Dom) NewFrame(options Options) *Dom {
	frame := &Dom{agent: d.agent, origin: newOrigin(options.Origin), firesClose: !options.NoCloseEvents, born: d.now()}
	frame.closed = d.freed.Load() // or nothing would ever close it
	if d.frames == nil {
		d.frames = map[*Dom]struct{}{}
	}
	d.frames[frame] = struct{}{}
	return frame
}

// Close closes the dom's ports and drops what they had yet to deliver, and terminates its workers.
// Later calls succeed and deliver nothing.
func (d *Dom) Close() {
	d.closed = true
	for d.ports.first != nil {
		d.ports.first.shutWithDom()
	}
	d.cancelDrainWatches()
	d.settle()
}

// Free closes the dom and its frames, drops the listeners of every object that has a handle, and frees
// the descriptor. Then it waits as [Dom.Flush] does. It fails inside one of the dom's callbacks. Once it returns, no callback is made.
// Freeing a frame only closes it for good: its objects last until they are released.
func (d *Dom) Free() error {
	if err := d.checkIdle("freed"); err != nil {
		return err
	}
	if d != d.top {
		d.frameGone.Store(true)
		delete(d.frames, d)
		d.end()
		return nil
	}
	d.freed.Store(true)
	census.doms.Add(-1)
	d.inbox.close()
	for frame := range d.frames {
		frame.end()
	}
	d.end()
	d.handles.free()
	d.laneUser.giveUpLane()
	d.batchLoan.end()
	_ = d.Flush(-1) // what is left goes on being written for as long as the process lives
	return nil
}

func (d *Dom) end() {
	d.Close()
	if global := d.global; global != nil {
		d.global = nil
		global.letGo()
	}
}

func (d *Dom) isFreed() bool { return d.freed.Load() || d.frameGone.Load() }

// inert reports whether the dom may no longer receive.
func (d *Dom) inert() bool { return d.closed || d.closing.Load() }

// closeSoon makes the dom run no further task of its own, and close at its next turn. It is safe from any thread.
func (d *Dom) closeSoon() {
	d.closing.Store(true)
	d.inbox.announceChore().ring()
}

func (a *agent) closeClosing() {
	for frame := range a.frames {
		if frame.closing.Load() {
			frame.Close()
		}
	}
	if a.top.closing.Load() {
		a.top.Close()
	}
}

// checkIdle returns an error unless the dom is alive and in none of its callbacks.
func (d *Dom) checkIdle(verb string) error {
	switch {
	case d.isFreed():
		return ErrFreed
	case d.running || d.disposing || d.dispatches > 0 || d.guard.depth > 1:
		return InvalidStateError.Errorf("a dom cannot be %s from one of its own callbacks", verb)
	}
	return nil
}

// Wake makes a waiting run return. If none is waiting, the next run does not wait.
func (d *Dom) Wake() error {
	if d.isFreed() {
		return ErrFreed
	}
	d.inbox.interrupt()
	return nil
}

// FD returns a descriptor that polls readable while tasks are ready, and only then. The dom owns
// it: do not read or close it.
func (d *Dom) FD() (int, error) {
	defer d.settle()
	return d.inbox.descriptor()
}

// A time.Time in a struct would link all of its formatting into the library.
var loaded = time.Now()

func sinceLoad() time.Duration { return time.Since(loaded) }

func (a *agent) now() time.Duration { return sinceLoad() - a.created }
