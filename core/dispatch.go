package core

// DispatchEvent calls the listeners for an event now, and returns false if one cancelled it.
//
// https://dom.spec.whatwg.org/#dom-eventtarget-dispatchevent
func (t *EventTarget) DispatchEvent(event AnyEvent) (bool, error) {
	return t.dispatchChecked(event, false)
}

// FireEvent is [EventTarget.DispatchEvent] for the embedder's own events, which are trusted.
func (t *EventTarget) FireEvent(event AnyEvent) (bool, error) { return t.dispatchChecked(event, true) }

func (t *EventTarget) dispatchChecked(event AnyEvent, trusted bool) (bool, error) {
	if err := t.dom.checkDispatch(event); err != nil {
		return false, err
	}
	// A foreign listener reads the data with no call that would pin it. Unlike a delivery, the host's own
	// event outlives the listener with no retain, and a reset would then leave the data to the collector.
	if message, ok := event.(*MessageEvent); ok && message.slot != 0 {
		t.dom.handles.Pin(message, message.data)
	}
	event.AsEvent().trusted = trusted
	return t.dispatch(event.AsEvent()), nil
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

// fire dispatches an event that niso made.
//
// https://dom.spec.whatwg.org/#concept-event-fire
func (t *EventTarget) fire(e *Event) bool {
	e.trusted = true
	return t.dispatch(e)
}

// https://dom.spec.whatwg.org/#concept-event-dispatch
func (t *EventTarget) dispatch(e *Event) bool {
	e.hold()
	t.dom.dispatches++
	e.dispatching = true // Step 1.
	defer t.endDispatch(e)
	e.setTarget(t)

	// Steps 6.13 and 6.14: the capturing and the bubbling pass both find the event at its target.
	e.atTarget = true
	t.invoke(e, true)
	t.invoke(e, false)
	return !e.canceled // Step 13.
}

// endDispatch is steps 7 to 10.
func (t *EventTarget) endDispatch(e *Event) {
	e.atTarget, e.dispatching, e.stopped, e.stoppedImmediately, e.inPassiveListener = false, false, false, false, false
	t.dom.dispatches--
	e.letGo()
}

// https://dom.spec.whatwg.org/#concept-event-listener-invoke
func (t *EventTarget) invoke(e *Event, capturing bool) {
	if e.stopped {
		return
	}
	// https://dom.spec.whatwg.org/#concept-event-listener-inner-invoke
	for r := range t.listeners {
		if r.Capture != capturing || r.eventType != e.eventType {
			continue
		}
		e.inPassiveListener = r.Passive
		if r.Once {
			t.callOnce(r, e.outermost())
		} else {
			r.callback.call(e.outermost())
		}
		e.inPassiveListener = false
		if e.stoppedImmediately {
			return
		}
	}
}

// callOnce removes the listener first, and counts it as running so that it is dropped after the call.
func (t *EventTarget) callOnce(r *registration, event AnyEvent) {
	c := r.callback
	c.running++
	t.remove(r)
	c.running--
	c.call(event)
}
