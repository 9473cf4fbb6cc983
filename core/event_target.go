package core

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
	first *registration
}

// listeners yields those that are in the list now, and have not been removed by the time their turn comes.
func (t *EventTarget) listeners(yield func(*registration) bool) {
	for r, latest := t.first, t.dom.registrations; r != nil && r.serial <= latest; r = r.next {
		if r.callback != nil && !yield(r) {
			return
		}
	}
}

// linkTo returns the place in the list that points to r, or with nil, the end of the list.
func (t *EventTarget) linkTo(r *registration) **registration {
	link := &t.first
	for *link != r {
		link = &(*link).next
	}
	return link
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
	for r := range t.listeners {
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
	for r := range t.listeners {
		if r.eventType == eventType {
			t.remove(r)
		}
	}
}

func (t *EventTarget) findListener(eventType string, listener EventListener, capture bool) *registration {
	identity := identityOf(listener)
	for r := range t.listeners {
		if !r.isHandler && r.eventType == eventType && r.Capture == capture && identityOf(r.callback.EventListener) == identity {
			return r
		}
	}
	return nil
}

func (t *EventTarget) listensTo(eventType string) bool {
	for r := range t.listeners {
		if r.eventType == eventType {
			return true
		}
	}
	return false
}

func (t *EventTarget) add(r *registration) {
	t.dom.registrations++
	r.serial, *t.linkTo(nil) = t.dom.registrations, r
	t.outermost().listenersChanged()
}

// lastingMessageListeners returns how many listeners a message would reach, or 0 if one of them would be used up by it.
func (t *EventTarget) lastingMessageListeners() (count int) {
	for r := range t.listeners {
		if r.eventType == messageType {
			if count++; r.Once {
				return 0
			}
		}
	}
	return count
}

// https://dom.spec.whatwg.org/#remove-an-event-listener
func (t *EventTarget) remove(r *registration) {
	*t.linkTo(r) = r.next // r keeps its own link, for a dispatch that has got that far
	removed := r.callback
	r.callback = nil
	t.outermost().listenersChanged()
	removed.retire()
}

func (t *EventTarget) findHandler(eventType string) *registration {
	for r := range t.listeners {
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
	var callbacks []*callback
	for r := range t.listeners {
		callbacks, r.callback = append(callbacks, r.callback), nil
	}
	t.first = nil
	finishEach(callbacks, (*callback).retire)
}
