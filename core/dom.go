package core

import (
	"sync/atomic"
	"time"

	"niso/core/internal/abort"
	"niso/core/internal/chain"
	"niso/core/internal/guard"
	"niso/core/internal/link"
	"niso/core/internal/origin"
	"niso/core/internal/queue"
	"niso/core/internal/report"
	"niso/core/internal/spin"
	"niso/core/internal/sys"
	"niso/core/internal/weakmap"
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

	// TakesMoved, with Counted, leaves the [Moved] parts out of an event's data, and lists them after its attachments. Otherwise they are copied into it.
	TakesMoved bool

	// FlushTimeout bounds how long [Dom.Free] waits for other processes to take what the dom has sent.
	// Zero means [DefaultFlushTimeout].
	FlushTimeout time.Duration

	// QueueLimit bounds what the dom's sends let wait for one receiver, as [MessagePort.BufferedAmount] counts it, and
	// what another process can make wait for one of the dom's ports. Zero means [DefaultQueueLimit].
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

	// ListenersCallHooks has no effect.
	//
	// Deprecated: See [Hook].
	ListenersCallHooks bool

	// ReportError gets the errors that no listener handled and that have no parent to go on to. The
	// target is the dom's global scope or, if it has none, the worker that the error came from.
	ReportError func(target AnyEventTarget, event *ErrorEvent)

	// CursorCalls is for a host that follows each [Cursor] itself. It lists which of Deserialize, AfterTask and ReportError
	// that host has, so it need not set them, and whether it can run a [Series].
	CursorCalls CallKind
}

// A Dom is one global scope and its task queue. One goroutine at a time may use it and its objects;
// only [Dom.Wake] and [Handles.Release] are safe from any.
type Dom struct {
	*agent
	origin  origin.Origin
	born    time.Duration        // on the agent's clock
	global  *globalScope         // its window or worker scope, if it has one
	ports   chain.List[endpoint] // those that hold an end that this dom has yet to shut
	proxies weakmap.Map[WindowID, WindowProxy]
	letters *letters // made by its first message to a window
	timers  abort.Timers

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
	guard        guard.Guard
	handles      Handles
	hub          *link.Hub
	tasks        queue.Tasks
	drainWatches map[*endpoint]*drainWatch
	counters     Counters
	spinner      spin.Spinner
	laneUser     queue.LaneUser
	batchLoan    queue.Loan
	flushWatch   link.FlushWatch

	run          run
	delivery     delivery
	cursors      []*Cursor // of dispatches, whether in progress or spare
	spareCursors *Cursor
	spareEvent   *MessageEvent
	unheld       []Object // waiting to be disposed of

	runStamp      time.Duration // of the events that the current run fires, or unstamped
	registrations uint64        // listeners ever added
	dispatches    int           // in progress
	running       bool
	disposing     bool
	freed         atomic.Bool

	_     [64]byte // senders write to the inbox, so it gets cache lines of its own
	inbox queue.Inbox
}

// NewDom returns a dom with no objects and no tasks.
func NewDom(options Options) *Dom {
	d := &Dom{agent: &agent{options: options, hub: processHub, created: sys.Now()}, origin: origin.FromOption(options.Origin), firesClose: !options.NoCloseEvents}
	d.top, d.run.cursor.agent, d.options.CursorCalls = d, d.agent, options.wantedCalls()
	report.LiveDoms.Add(1)
	d.handles.dom = d
	d.handles.table.Init()
	d.inbox.Init(options.Wake)
	d.setLimit(options.QueueLimit)
	queue.OnIdleMemory(GiveBackMemory)
	return d
}

// NewFrame returns a second global scope on this dom's thread, with an origin and ports of its own. Of
// the options it reads only Origin and NoCloseEvents. The two share the others, their task queue and their
// handles, so running either runs both, and each accepts the other's objects. The frame is freed with
// the dom that [NewDom] made.
func (d *Dom) NewFrame(options Options) *Dom {
	frame := &Dom{agent: d.agent, origin: origin.FromOption(options.Origin), firesClose: !options.NoCloseEvents, born: d.now()}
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
	for d.ports.First() != nil {
		d.ports.First().shutWithDom()
	}
	d.cancelDrainWatches()
	d.timers.Cancel()
	d.settle()
}

// Closed reports whether the dom has been closed or freed.
func (d *Dom) Closed() bool { return d.closed }

// Free closes the dom and its frames, drops the listeners of every object that has a handle, and frees
// the descriptor. Then it waits as [Dom.Flush] does. It fails inside one of the dom's callbacks. Once it returns, no callback is made.
// Freeing a frame only closes it for good: its objects last until they are released.
func (d *Dom) Free() error {
	err := d.FreeWithoutFlush()
	if err == nil && d == d.top {
		d.flushAtEnd()
	}
	return err
}

// FreeWithoutFlush is [Dom.Free] without the wait. What the dom has sent is written for as long as the process lives,
// and [FlushAll] waits for it.
func (d *Dom) FreeWithoutFlush() error {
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
	report.LiveDoms.Add(-1)
	d.inbox.Close()
	for frame := range d.frames {
		frame.end()
	}
	d.end()
	d.handles.free()
	d.laneUser.GiveUp()
	d.batchLoan.End()
	d.flushWatch.End()
	d.hub.WriteDue()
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
	d.inbox.PostCleanup().Ring()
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
	case d.running || d.disposing || d.dispatches > 0 || d.guard.Depth() > 1:
		return InvalidStateError.Errorf("a dom cannot be %s from one of its own callbacks", verb)
	}
	return nil
}

// Wake makes a waiting run return. If none is waiting, the next run does not wait.
func (d *Dom) Wake() error {
	if d.isFreed() {
		return ErrFreed
	}
	d.inbox.Interrupt()
	return nil
}

func (a *agent) now() time.Duration { return sys.Now() - a.created }

// timeLeft returns what remains of a timeout that began at start. One without end stays so.
func (a *agent) timeLeft(start, timeout time.Duration) time.Duration {
	if timeout <= 0 {
		return timeout
	}
	return max(timeout-(a.now()-start), 0)
}
