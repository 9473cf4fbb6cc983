package core

import "niso/core/internal/listeners"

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
	list listeners.List[EventListener]
}

type (
	registration = listeners.Entry[EventListener]
	callback     = listeners.Callback[EventListener]
)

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
	t.AddEventListenerUntil(eventType, listener, nil, options)
}

// AddEventListenerUntil is AddEventListener for a listener that is removed when the signal, unless that is nil, aborts.
func (t *EventTarget) AddEventListenerUntil(eventType string, listener EventListener, signal *AbortSignal, options AddEventListenerOptions) {
	if listener == nil || signal != nil && signal.Aborted() || t.list.Find(eventType, listener, options.Capture) != nil {
		listeners.Drop(listener)
		return
	}
	added := t.add(eventType, listener, options.flags())
	if signal != nil && added.Callback != nil {
		added.Callback.Retiring = signal.state.OnAbort(func() { t.remove(added) })
	}
}

// RemoveEventListener removes a listener. A dispatch in progress no longer calls it.
//
// https://dom.spec.whatwg.org/#dom-eventtarget-removeeventlistener
func (t *EventTarget) RemoveEventListener(eventType string, listener EventListener, options EventListenerOptions) {
	if listener == nil {
		return
	}
	if found := t.list.Find(eventType, listener, options.Capture); found != nil {
		t.remove(found)
	}
}

// ListenerCount returns how many listeners a type of event has, counting a handler attribute.
func (t *EventTarget) ListenerCount(eventType string) uint32 {
	return uint32(t.list.Count(eventType).All)
}

// RemoveAllListeners removes the listeners of a type of event, and clears its handler attribute.
func (t *EventTarget) RemoveAllListeners(eventType string) {
	t.hold()
	defer t.letGo()
	for r := range t.list.UpTo(t.dom.registrations) {
		if r.Type == eventType {
			t.remove(r)
		}
	}
}

func (t *EventTarget) listensTo(eventType string) bool { return t.list.Count(eventType).All > 0 }

func (t *EventTarget) add(eventType string, listener EventListener, flags listeners.Flags) *registration {
	t.dom.registrations++
	added := &registration{Type: eventType, Callback: &callback{Listener: listener, Flags: flags}, Serial: t.dom.registrations}
	t.list.Append(added)
	t.outermost().listenersChanged()
	return added
}

// lastingMessageListeners returns how many listeners a message would reach, or 0 if one of them would be used up by it.
func (t *EventTarget) lastingMessageListeners() int {
	if count := t.list.Count(messageType); count.Once == 0 {
		return count.All
	}
	return 0
}

// https://dom.spec.whatwg.org/#remove-an-event-listener
func (t *EventTarget) remove(r *registration) {
	if r.Callback == nil { // a drop has aborted its signal, while it was being removed
		return
	}
	t.list.Remove(r)
	removed := r.Callback
	r.Callback = nil
	t.outermost().listenersChanged()
	removed.Retire()
}

func (t *EventTarget) handler(eventType string) EventListener {
	if r := t.list.FindAttribute(eventType); r != nil {
		return r.Callback.Listener
	}
	return nil
}

// SetEventHandler sets or clears the handler attribute for a type of event. The attribute keeps the place
// among the listeners that it first took, until it is cleared.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#event-handler-idl-attributes
func (t *EventTarget) SetEventHandler(eventType string, handler EventListener) {
	switch r := t.list.FindAttribute(eventType); {
	case r == nil && handler == nil:
	case r == nil:
		t.add(eventType, handler, listeners.Attribute)
	case handler == nil:
		t.remove(r)
	default:
		replaced := r.Callback
		r.Callback = &callback{Listener: handler, Flags: listeners.Attribute}
		replaced.Retire()
	}
}

// keepAlive begins or ends the target's hold on itself for its listeners' sake, and tells the host.
func (t *EventTarget) keepAlive(alive bool) {
	t.hold() // for the length of the callback, which may release the target or change its mind
	defer t.letGo()
	t.holdSelf(alive)
	if signal := t.dom.options.KeepAlive; signal != nil {
		signal(t.outermost(), alive)
	}
}

func (t *EventTarget) dispose() { t.list.Clear() }
