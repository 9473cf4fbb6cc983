package core

import "bytes"

// ErrorEventInit sets up a new error event.
type ErrorEventInit struct {
	EventInit
	Message  string
	Filename string
	Lineno   uint32
	Colno    uint32
	Error    []byte
}

// An ErrorEvent tells of an error that a script did not catch.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#errorevent
type ErrorEvent struct {
	Event
	details ErrorEventInit
}

// NewErrorEvent returns an event to dispatch or to report. It copies the error.
func (d *Dom) NewErrorEvent(eventType string, init ErrorEventInit) *ErrorEvent {
	init.Error = bytes.Clone(init.Error)
	e := &ErrorEvent{Event: Event{flags: init.EventInit}, details: init}
	e.initEvent(d, e, eventType, d.now())
	return e
}

// Message describes the error.
func (e *ErrorEvent) Message() string { return e.details.Message }

// Filename returns the script in which the error happened.
func (e *ErrorEvent) Filename() string { return e.details.Filename }

// Lineno returns the line at which the error happened.
func (e *ErrorEvent) Lineno() uint32 { return e.details.Lineno }

// Colno returns the column at which the error happened.
func (e *ErrorEvent) Colno() uint32 { return e.details.Colno }

// Error returns what was thrown, as bytes. It is empty once the error has left its worker.
func (e *ErrorEvent) Error() []byte { return e.details.Error }
