package core

import "reflect"

// An EventListener is called for events.
//
// Adding one twice has no effect, and removing it finds it, if == says that it is the same. One that
// also has a method Identity() any is compared by that result instead. If it has a method Drop(),
// that is called once for each time it was added or set: at once for a duplicate, and otherwise when
// the target has let go of it and it is no longer running.
type EventListener interface {
	HandleEvent(event AnyEvent)
}

// EventHandlerNonNull is the IDL's name for a listener that is set through an attribute.
type EventHandlerNonNull = EventListener

// Listen makes a listener that calls handle for events of type E, such as *MessageEvent.
// With *Event or [AnyEvent], that is every event.
func Listen[E AnyEvent](handle func(event E)) EventListener { return &funcListener[E]{handle} }

type funcListener[E AnyEvent] struct{ handle func(E) }

func (l *funcListener[E]) HandleEvent(event AnyEvent) {
	if typed, ok := event.(E); ok {
		l.handle(typed)
	} else if base, ok := any(event.AsEvent()).(E); ok {
		l.handle(base)
	}
}

func identityOf(l EventListener) any {
	if identified, ok := l.(interface{ Identity() any }); ok {
		return identified.Identity()
	}
	if !reflect.ValueOf(l).Comparable() {
		return new(byte) // equal to nothing, where == would panic
	}
	return l
}

func drop(l EventListener) {
	if dropper, ok := l.(interface{ Drop() }); ok {
		dropper.Drop()
	}
}

// A callback is a listener in a target's care. It is dropped when it is retired and not running.
type callback struct {
	EventListener
	running int32
	retired bool
}

func (c *callback) call(event AnyEvent) {
	c.running++
	defer func() {
		if c.running--; c.running == 0 && c.retired {
			drop(c.EventListener)
		}
	}()
	c.HandleEvent(event)
}

func (c *callback) retire() {
	if c.retired = true; c.running == 0 {
		drop(c.EventListener)
	}
}

// A registration is an entry of a target's list of listeners.
//
// https://dom.spec.whatwg.org/#concept-event-listener
type registration struct {
	eventType string
	callback  *callback // nil once removed
	next      *registration
	serial    uint64 // tells a dispatch which were added after it began
	AddEventListenerOptions
	isHandler bool // it belongs to an attribute such as onmessage
}

// EventListenerOptions say which listener to remove.
type EventListenerOptions struct {
	Capture bool
}

// AddEventListenerOptions say how a listener is called.
type AddEventListenerOptions struct {
	// Capture puts the listener ahead of those without it.
	Capture bool
	// Passive keeps the listener from cancelling the event.
	Passive bool
	// Once removes the listener before its first call.
	Once bool
}
