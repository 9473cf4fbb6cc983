package core

import "slices"

// An AnyEventTarget is an [EventTarget], or a type that embeds one.
type AnyEventTarget interface {
	Object
	// AsEventTarget returns the embedded EventTarget.
	AsEventTarget() *EventTarget

	listenersChanged()
}

// An EventTarget keeps listeners and dispatches events to them. It has no parent, so an event's
// path is the target alone.
//
// https://dom.spec.whatwg.org/#interface-eventtarget
type EventTarget struct {
	object
	// A removal makes a new slice, so that a dispatch keeps the list that it started with.
	listeners []*registration
}

// NewEventTarget returns a target with no listeners.
func (d *Dom) NewEventTarget() *EventTarget {
	t := new(EventTarget)
	t.init(d, t)
	return t
}

// AsEventTarget returns t.
func (t *EventTarget) AsEventTarget() *EventTarget { return t }

func (t *EventTarget) outermost() AnyEventTarget { return t.self.(AnyEventTarget) }

func (t *EventTarget) listenersChanged() {}

// AddEventListener appends a listener, unless it is nil or is there already for that type and phase.
//
// https://dom.spec.whatwg.org/#add-an-event-listener
func (t *EventTarget) AddEventListener(eventType string, listener EventListener, options AddEventListenerOptions) {
	switch {
	case listener == nil:
	case t.findListener(eventType, listener, options.Capture) != nil:
		drop(listener)
	default:
		t.add(&registration{eventType: eventType, callback: &callback{EventListener: listener}, AddEventListenerOptions: options})
	}
}

// RemoveEventListener removes a listener. A dispatch in progress no longer calls it.
//
// https://dom.spec.whatwg.org/#dom-eventtarget-removeeventlistener
func (t *EventTarget) RemoveEventListener(eventType string, listener EventListener, options EventListenerOptions) {
	if listener == nil {
		return
	}
	if found := t.findListener(eventType, listener, options.Capture); found != nil {
		t.remove(found)
	}
}

// ListenerCount returns how many listeners a type of event has, counting a handler attribute.
func (t *EventTarget) ListenerCount(eventType string) (count uint32) {
	for _, r := range t.listeners {
		if r.eventType == eventType {
			count++
		}
	}
	return count
}

// RemoveAllListeners removes the listeners of a type of event, and clears its handler attribute.
func (t *EventTarget) RemoveAllListeners(eventType string) {
	t.hold()
	defer t.letGo()
	for _, r := range t.listeners {
		if r.eventType == eventType && r.callback != nil { // an earlier one's drop may have removed it
			t.remove(r)
		}
	}
}

func (t *EventTarget) findListener(eventType string, listener EventListener, capture bool) *registration {
	identity := identityOf(listener)
	for _, r := range t.listeners {
		if !r.isHandler && r.eventType == eventType && r.Capture == capture && identityOf(r.callback.EventListener) == identity {
			return r
		}
	}
	return nil
}

func (t *EventTarget) listensTo(eventType string) bool {
	return slices.ContainsFunc(t.listeners, func(r *registration) bool { return r.eventType == eventType })
}

func (t *EventTarget) add(r *registration) {
	t.listeners = append(t.listeners, r)
	t.outermost().listenersChanged()
}

// https://dom.spec.whatwg.org/#remove-an-event-listener
func (t *EventTarget) remove(r *registration) {
	index := slices.Index(t.listeners, r)
	t.listeners = slices.Concat(t.listeners[:index], t.listeners[index+1:])
	removed := r.callback
	r.callback = nil
	t.outermost().listenersChanged()
	removed.retire()
}

func (t *EventTarget) findHandler(eventType string) *registration {
	for _, r := range t.listeners {
		if r.isHandler && r.eventType == eventType {
			return r
		}
	}
	return nil
}

func (t *EventTarget) handler(eventType string) EventListener {
	if r := t.findHandler(eventType); r != nil {
		return r.callback.EventListener
	}
	return nil
}

// SetEventHandler sets or clears the handler attribute for a type of event. The attribute keeps the place
// among the listeners that it first took, until it is cleared.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#event-handler-idl-attributes
func (t *EventTarget) SetEventHandler(eventType string, handler EventListener) {
	switch r := t.findHandler(eventType); {
	case r == nil && handler == nil:
	case r == nil:
		t.add(&registration{eventType: eventType, callback: &callback{EventListener: handler}, isHandler: true})
	case handler == nil:
		t.remove(r)
	default:
		replaced := r.callback
		r.callback = &callback{EventListener: handler}
		replaced.retire()
	}
}

func (t *EventTarget) dispose() {
	listeners := t.listeners
	t.listeners = nil
	finishEach(listeners, func(r *registration) { r.callback.retire() })
}
