package core

import (
	"math"
	"time"
)

// An AnyEvent is an [Event], or a type that embeds one.
type AnyEvent interface {
	Object
	// AsEvent returns the embedded Event.
	AsEvent() *Event
}

// The values of [Event.EventPhase] that occur where targets form no tree.
const (
	PhaseNone     = 0
	PhaseAtTarget = 2
)

// EventInit sets up a new event.
type EventInit struct {
	Bubbles    bool
	Cancelable bool
	Composed   bool
}

// An Event tells listeners that something happened.
//
// https://dom.spec.whatwg.org/#interface-event
type Event struct {
	object
	eventType string
	target    *EventTarget // held
	timeStamp time.Duration
	flags     EventInit

	trusted            bool
	uninitialized      bool
	dispatching        bool
	atTarget           bool
	stopped            bool
	stoppedImmediately bool
	canceled           bool
	inPassiveListener  bool
}

// NewEvent returns an event for [EventTarget.DispatchEvent].
func (d *Dom) NewEvent(eventType string, init EventInit) *Event {
	e := &Event{flags: init}
	e.initEvent(d, e, eventType, d.now())
	return e
}

func (e *Event) initEvent(d *Dom, self AnyEvent, eventType string, timeStamp time.Duration) {
	e.init(d, self)
	e.eventType, e.timeStamp = eventType, timeStamp
}

// AsEvent returns e.
func (e *Event) AsEvent() *Event { return e }

func (e *Event) outermost() AnyEvent { return e.self.(AnyEvent) }

// Type returns the name that listeners are registered under.
func (e *Event) Type() string { return e.eventType }

// Target returns where the event is or was last dispatched, or nil.
func (e *Event) Target() AnyEventTarget {
	if e.target == nil {
		return nil
	}
	return e.target.outermost()
}

// SrcElement is the legacy name of [Event.Target].
func (e *Event) SrcElement() AnyEventTarget { return e.Target() }

// CurrentTarget returns the target during a dispatch, and nil at other times.
func (e *Event) CurrentTarget() AnyEventTarget {
	if !e.atTarget {
		return nil
	}
	return e.Target()
}

// ComposedPath returns the target alone during a dispatch, and nothing at other times.
func (e *Event) ComposedPath() []AnyEventTarget {
	if !e.atTarget {
		return nil
	}
	return []AnyEventTarget{e.Target()}
}

// EventPhase returns [PhaseAtTarget] during a dispatch, and [PhaseNone] at other times.
func (e *Event) EventPhase() uint16 {
	if !e.atTarget {
		return PhaseNone
	}
	return PhaseAtTarget
}

// StopPropagation lets the listeners of the current pass finish, and calls no others.
func (e *Event) StopPropagation() { e.stopped = true }

// StopImmediatePropagation calls no further listener.
func (e *Event) StopImmediatePropagation() { e.stopped, e.stoppedImmediately = true, true }

// CancelBubble reports whether propagation was stopped.
func (e *Event) CancelBubble() bool { return e.stopped }

// SetCancelBubble with true is the legacy form of [Event.StopPropagation].
func (e *Event) SetCancelBubble(stop bool) { e.stopped = e.stopped || stop }

// Bubbles returns the flag that the event was made with.
func (e *Event) Bubbles() bool { return e.flags.Bubbles }

// Cancelable reports whether [Event.PreventDefault] can have an effect.
func (e *Event) Cancelable() bool { return e.flags.Cancelable }

// Composed returns the flag that the event was made with.
func (e *Event) Composed() bool { return e.flags.Composed }

// PreventDefault cancels the event, if it is cancelable and the listener is not passive.
//
// https://dom.spec.whatwg.org/#set-the-canceled-flag
func (e *Event) PreventDefault() {
	if e.flags.Cancelable && !e.inPassiveListener {
		e.canceled = true
	}
}

// DefaultPrevented reports whether the event was cancelled.
func (e *Event) DefaultPrevented() bool { return e.canceled }

// ReturnValue is the opposite of [Event.DefaultPrevented].
func (e *Event) ReturnValue() bool { return !e.canceled }

// SetReturnValue with false is the legacy form of [Event.PreventDefault].
func (e *Event) SetReturnValue(proceed bool) {
	if !proceed {
		e.PreventDefault()
	}
}

// IsTrusted reports whether niso fired the event, as opposed to a call of DispatchEvent.
func (e *Event) IsTrusted() bool { return e.trusted }

// TimeStamp returns the milliseconds from the dom's creation to the event's. The message events
// of one run share a time within that run.
func (e *Event) TimeStamp() float64 {
	e.stamp()
	return e.dom.toTimeStamp(e.timeStamp)
}

func (d *Dom) toTimeStamp(t time.Duration) float64 {
	return float64(t-d.born) / float64(time.Millisecond)
}

// unstamped is the time of a message event until somebody asks: reading the clock would slow a delivery by a fifth.
const unstamped = time.Duration(math.MinInt64)

func (e *Event) stamp() {
	if e.timeStamp == unstamped {
		e.timeStamp = e.dom.stampOfRun()
	}
}

func (a *agent) stampOfRun() time.Duration {
	if a.runStamp == unstamped {
		a.runStamp = a.now()
	}
	return a.runStamp
}

// InitEvent resets the event, unless it is being dispatched.
//
// https://dom.spec.whatwg.org/#concept-event-initialize
func (e *Event) InitEvent(eventType string, bubbles, cancelable bool) {
	if e.dispatching {
		return
	}
	e.stopped, e.stoppedImmediately, e.canceled, e.trusted, e.uninitialized = false, false, false, false, false
	e.eventType, e.flags.Bubbles, e.flags.Cancelable = eventType, bubbles, cancelable
	e.setTarget(nil)
}

// Uninitialize keeps the event from being dispatched until it is reset, as document.createEvent does.
func (e *Event) Uninitialize() { e.uninitialized = true }

func (e *Event) setTarget(target *EventTarget) {
	previous := e.target
	e.target = target
	if target != nil {
		target.hold()
	}
	if previous != nil {
		previous.letGo()
	}
}

func (e *Event) dispose() { e.setTarget(nil) }
