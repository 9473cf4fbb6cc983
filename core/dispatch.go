package core

import "niso/core/internal/listeners"

// DispatchEvent calls the listeners for an event now, and returns false if one cancelled it.
//
// https://dom.spec.whatwg.org/#dom-eventtarget-dispatchevent
func (t *EventTarget) DispatchEvent(event AnyEvent) (bool, error) {
	return followDispatch(t.BeginDispatchEvent(event))
}

// FireEvent is [EventTarget.DispatchEvent] for the embedder's own events, which are trusted.
func (t *EventTarget) FireEvent(event AnyEvent) (bool, error) {
	return followDispatch(t.BeginFireEvent(event))
}

func followDispatch(c *Cursor, err error) (bool, error) {
	if err != nil {
		return false, err
	}
	return c.follow() != 0, nil
}

// BeginDispatchEvent is [EventTarget.DispatchEvent] for a host that makes the calls itself.
func (t *EventTarget) BeginDispatchEvent(event AnyEvent) (*Cursor, error) {
	return t.beginChecked(event, false)
}

// BeginFireEvent is the same for [EventTarget.FireEvent].
func (t *EventTarget) BeginFireEvent(event AnyEvent) (*Cursor, error) {
	return t.beginChecked(event, true)
}

func (t *EventTarget) beginChecked(event AnyEvent, trusted bool) (*Cursor, error) {
	if err := t.dom.checkDispatch(event); err != nil {
		return nil, err
	}
	// A foreign listener reads the data with no call that would pin it. Unlike a delivery, the host's own
	// event outlives the listener with no retain, and a reset would then leave the data to the collector.
	if message, ok := event.(*MessageEvent); ok && message.slot != 0 {
		t.dom.handles.Pin(message, message.data)
	}
	c := t.dom.newCursor()
	c.beginDispatch(t, event.AsEvent(), trusted)
	return c, nil
}

func (d *Dom) checkDispatch(event AnyEvent) error {
	switch {
	case event == nil:
		return TypeError.Errorf("the event is nil")
	case event.Dom().agent != d.agent:
		return d.checkOwns(event, "the event")
	case event.AsEvent().dispatching:
		return InvalidStateError.Errorf("the event is already being dispatched")
	case event.AsEvent().uninitialized:
		return InvalidStateError.Errorf("the event has not been initialized")
	}
	return nil
}

// A dispatch is the routine that calls a target's listeners for an event.
//
// https://dom.spec.whatwg.org/#concept-event-dispatch
type dispatch struct {
	target *EventTarget
	event  *Event

	step    dispatchStep
	at      *registration // whose listener was called last, in this pass
	latest  uint64        // listeners that were added after this pass began are not called
	calling *callback
}

// Steps 6.13 and 6.14: the capturing and the bubbling pass both find the event at its target.
type dispatchStep uint8

const (
	beforePasses dispatchStep = iota
	capturingPass
	bubblingPass
	// beforeOnlyCall is for a listener that is in no list; see [Cursor.fireAt].
	beforeOnlyCall
)

// fire begins the dispatch of an event that niso made.
//
// https://dom.spec.whatwg.org/#concept-event-fire
func (c *Cursor) fire(t *EventTarget, e *Event) { c.beginDispatch(t, e, true) }

// fireAt is fire for one listener, which is not in the target's list, and is dropped after its call.
func (c *Cursor) fireAt(t *EventTarget, listener EventListener, e *Event) {
	c.fire(t, e)
	c.dispatch.step, c.dispatch.calling = beforeOnlyCall, &callback{Listener: listener}
	c.dispatch.calling.Enter()
	c.dispatch.calling.Retire()
}

func (c *Cursor) beginDispatch(t *EventTarget, e *Event, trusted bool) {
	x := &c.dispatch
	x.target, x.event, x.step = t, e, beforePasses
	c.begin(x)
	e.hold()
	t.dom.dispatches++
	e.trusted, e.dispatching = trusted, true // Step 1.
}

// canceled reports whether a listener has cancelled the event of the latest dispatch.
func (c *Cursor) canceled() bool { return c.Result == 0 }

func (x *dispatch) resume(c *Cursor) {
	e := x.event
	var next *registration
	switch x.step {
	case beforePasses:
		x.aim()
	case beforeOnlyCall:
		x.aim()
		x.step = bubblingPass
		x.call(c)
		return
	default:
		x.endCall()
		if x.at != nil && !e.stoppedImmediately {
			next = x.at.Next
		}
	}
	// https://dom.spec.whatwg.org/#concept-event-listener-invoke
	for x.at = x.findListener(next); x.at == nil; x.at = x.findListener(x.target.list.First()) {
		if x.step == bubblingPass || e.stopped {
			c.Result = 1 // Step 13.
			if e.canceled {
				c.Result = 0
			}
			return
		}
		x.step++
		x.latest = e.dom.registrations
	}
	// https://dom.spec.whatwg.org/#concept-event-listener-inner-invoke
	x.calling = x.at.Callback
	x.calling.Enter() // so that a listener which is removed now is dropped only after its call
	e.inPassiveListener = x.calling.Is(listeners.Passive)
	if x.calling.Is(listeners.Once) {
		x.target.remove(x.at)
	}
	x.call(c)
}

// aim may let go of the event's last target, and so run the host's drops.
func (x *dispatch) aim() {
	x.event.setTarget(x.target)
	x.event.atTarget = true
}

// findListener returns the first from there on that this pass is to call, or nil.
func (x *dispatch) findListener(r *registration) *registration {
	for ; r != nil && r.Serial <= x.latest; r = r.Next {
		if r.Callback != nil && r.Callback.Is(listeners.Capturing) == (x.step == capturingPass) && r.Type == x.event.eventType {
			return r
		}
	}
	return nil
}

func (x *dispatch) call(c *Cursor) {
	c.Call.Kind, c.Call.Listener, c.Call.Event = CallListener, x.calling.Listener, x.event.outermost()
}

func (x *dispatch) endCall() {
	called := x.calling
	x.calling, x.event.inPassiveListener = nil, false
	called.Leave()
}

// end is steps 7 to 10.
func (x *dispatch) end() {
	if x.calling != nil {
		defer x.end()
		x.endCall()
		return
	}
	e := x.event
	x.target, x.event, x.at = nil, nil, nil
	e.atTarget, e.dispatching, e.stopped, e.stoppedImmediately = false, false, false, false
	e.dom.dispatches--
	e.letGo()
}
