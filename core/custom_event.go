package core

import "bytes"

// CustomEventInit sets up a new custom event.
type CustomEventInit struct {
	EventInit
	Detail []byte
}

// A CustomEvent carries data of the program's choice.
//
// https://dom.spec.whatwg.org/#interface-customevent
type CustomEvent struct {
	Event
	detail []byte
}

// NewCustomEvent returns an event for [EventTarget.DispatchEvent]. It copies the detail.
func (d *Dom) NewCustomEvent(eventType string, init CustomEventInit) *CustomEvent {
	e := &CustomEvent{Event: Event{flags: init.EventInit}, detail: bytes.Clone(init.Detail)}
	e.initEvent(d, e, eventType, d.now())
	return e
}

// Detail returns the data that the event was made with. Do not change it.
func (e *CustomEvent) Detail() []byte { return e.detail }

// InitCustomEvent resets the event, unless it is being dispatched. It copies the detail.
func (e *CustomEvent) InitCustomEvent(eventType string, bubbles, cancelable bool, detail []byte) {
	if !e.dispatching {
		e.detail = bytes.Clone(detail)
		e.InitEvent(eventType, bubbles, cancelable)
	}
}
