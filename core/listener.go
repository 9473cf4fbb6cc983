package core

import "niso/core/internal/listeners"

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

func (o AddEventListenerOptions) flags() (flags listeners.Flags) {
	if o.Capture {
		flags |= listeners.Capturing
	}
	if o.Passive {
		flags |= listeners.Passive
	}
	if o.Once {
		flags |= listeners.Once
	}
	return flags
}
