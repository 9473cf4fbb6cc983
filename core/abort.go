package core

import "niso/core/internal/abort"

// An AbortController aborts its signal.
//
// https://dom.spec.whatwg.org/#interface-abortcontroller
type AbortController struct {
	object
	signal *AbortSignal
}

// NewAbortController returns a controller whose signal has not aborted.
func (d *Dom) NewAbortController() *AbortController {
	c := &AbortController{signal: d.newRootSignal()}
	c.init(d, c)
	c.signal.hold()
	return c
}

// Signal returns what to hand to the work that may have to stop.
func (c *AbortController) Signal() *AbortSignal { return c.signal }

// Abort aborts the signal and those that follow it, and then fires abort at each. It copies the reason.
func (c *AbortController) Abort(reason []byte) { _, _ = followDispatch(c.BeginAbort(reason)) }

// BeginAbort is Abort for a host that makes the calls itself.
func (c *AbortController) BeginAbort(reason []byte) (*Cursor, error) {
	cursor := c.dom.newCursor()
	cursor.begin(&aborting{c.signal.state.Abort(reason)})
	return cursor, nil
}

func (c *AbortController) dispose() {
	if signal := c.signal; signal != nil {
		c.signal = nil
		signal.letGo()
	}
}

// An AbortSignal says whether some work is to stop, and fires abort when that begins to be so.
type AbortSignal struct {
	EventTarget
	state abort.Signal
}

func (d *Dom) newRootSignal() *AbortSignal {
	s := new(AbortSignal)
	s.init(d, s)
	s.state.Init(signalOwner{s})
	return s
}

// AbortSignalAbort returns a signal that has aborted already.
func (d *Dom) AbortSignalAbort(reason []byte) *AbortSignal {
	s := d.newRootSignal()
	s.state.MarkAborted(reason)
	return s
}

// AbortSignalTimeout returns a signal that aborts in a task, with the reason "TimeoutError", once the time has passed.
func (d *Dom) AbortSignalTimeout(milliseconds uint64) *AbortSignal {
	s := d.newRootSignal()
	if !d.closed {
		d.timers.Start(&s.state, milliseconds, func() { d.inbox.Post(timeoutJob{d}).Ring() })
	}
	return s
}

// AbortSignalAny returns a signal that aborts with the first of these to do so, and for the same reason.
func (d *Dom) AbortSignalAny(signals ...*AbortSignal) (*AbortSignal, error) {
	s, others := new(AbortSignal), make([]*abort.Signal, len(signals))
	for i, signal := range signals {
		if signal == nil || signal.dom.agent != d.agent {
			return nil, TypeError.Errorf("signals[%d] is nil, or belongs to another dom", i)
		}
		others[i] = &signal.state
	}
	s.init(d, s)
	s.state.Follow(signalOwner{s}, others)
	return s, nil
}

// Aborted reports whether the signal has aborted.
func (s *AbortSignal) Aborted() bool { return s.state.Aborted() }

// Reason returns the bytes that it has aborted with. Do not change them.
func (s *AbortSignal) Reason() []byte { return s.state.Reason() }

// ReasonID returns a number by which a binding finds a reason that it keeps in its own language.
func (s *AbortSignal) ReasonID() uint64 { return s.state.ReasonID() }

// OnAbort returns the handler of the abort event, or nil.
func (s *AbortSignal) OnAbort() EventListener { return s.handler(abortType) }

// SetOnAbort sets the handler of the abort event.
func (s *AbortSignal) SetOnAbort(handler EventListener) { s.SetEventHandler(abortType, handler) }

func (s *AbortSignal) listenersChanged() { s.state.Update() }

func (s *AbortSignal) dispose() {
	defer s.EventTarget.dispose()
	s.state.Unlink()
}

// signalOwner keeps the methods of an [abort.Owner] out of the public API.
type signalOwner struct{ signal *AbortSignal }

func (o signalOwner) Listens() bool        { return o.signal.listensTo(abortType) }
func (o signalOwner) KeepAlive(alive bool) { o.signal.keepAlive(alive) }
func (o signalOwner) Hold()                { o.signal.hold() }
func (o signalOwner) LetGo()               { o.signal.letGo() }

// aborting is the routine that fires the events of an abort.
type aborting struct{ abort abort.Abort }

func (a *aborting) resume(c *Cursor) {
	if owner, found := a.abort.Next().(signalOwner); found {
		c.fire(&owner.signal.EventTarget, owner.signal.dom.NewEvent(abortType, EventInit{}))
	}
}

func (a *aborting) end() { a.abort.End() }

type timeoutJob struct{ dom *Dom }

func (j timeoutJob) RunJob() {
	if !j.dom.inert() {
		j.dom.run.cursor.begin(&aborting{j.dom.timers.AbortEarliest()})
	}
}
