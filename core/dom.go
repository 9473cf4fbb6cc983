package core

import (
	"sync/atomic"
	"time"
)

// Options configure a dom. The zero value suits a Go program.
type Options struct {
	// NoCloseEvents stops ports from firing close. Recent drafts of HTML have dropped that event,
	// and it tells a script when the collector ran.
	NoCloseEvents bool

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
}

// A Dom is one global scope and its task queue. One goroutine at a time may use it and its objects;
// only [Dom.Wake] and [Handles.Release] are safe from any.
type Dom struct {
	options Options
	created time.Time
	guard   guard
	handles Handles
	tasks   taskList

	ports      portList // those that hold an end that this dom has yet to shut
	delivery   delivery
	spareEvent *MessageEvent
	unheld     []Object // waiting to be disposed of

	runStarted time.Duration // the time stamp of the events that the current run fires
	dispatches int           // in progress
	running    bool
	disposing  bool
	closed     bool
	freed      atomic.Bool

	_     [64]byte // senders write to the inbox, so it gets cache lines of its own
	inbox inbox
}

// NewDom returns a dom with no objects and no tasks.
func NewDom(options Options) *Dom {
	d := &Dom{options: options, created: time.Now()}
	d.handles = Handles{dom: d, slots: make([]slot, 1), pins: map[uint32]*pin{}}
	d.inbox.onWake = options.Wake
	return d
}

// Close closes the dom's ports and drops what they had yet to deliver. Later calls succeed and
// deliver nothing.
func (d *Dom) Close() {
	d.closed = true
	for d.ports.first != nil {
		d.ports.first.shutWithDom()
	}
	d.settle()
}

// Free closes the dom, drops the listeners of every object that has a handle, and frees the
// descriptor. It fails inside one of the dom's callbacks. Once it returns, no callback is made.
func (d *Dom) Free() error {
	if err := d.checkIdle("freed"); err != nil {
		return err
	}
	d.freed.Store(true)
	d.inbox.close()
	d.Close()
	d.handles.free()
	return nil
}

// checkIdle returns an error unless the dom is alive and in none of its callbacks.
func (d *Dom) checkIdle(verb string) error {
	switch {
	case d.freed.Load():
		return ErrFreed
	case d.running || d.disposing || d.dispatches > 0 || d.guard.depth > 1:
		return InvalidStateError.Errorf("a dom cannot be %s from one of its own callbacks", verb)
	}
	return nil
}

// Wake makes a waiting run return. If none is waiting, the next run does not wait.
func (d *Dom) Wake() error {
	if d.freed.Load() {
		return ErrFreed
	}
	d.inbox.interrupt()
	return nil
}

// FD returns a descriptor that polls readable while tasks are ready, and only then. The dom owns
// it: do not read or close it.
func (d *Dom) FD() (int, error) { return d.inbox.descriptor() }

func (d *Dom) now() time.Duration { return time.Since(d.created) }
