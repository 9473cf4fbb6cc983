package core

import "niso/core/internal/queue"

// A globalScope is what a window and a worker's scope have in common. A dom has at most one, and holds it.
type globalScope struct {
	endpoint
	reporting bool
}

func (d *Dom) checkNoGlobal() error {
	if d.global != nil {
		return InvalidStateError.Errorf("the dom already has a global scope")
	}
	return nil
}

// globalObject returns the dom's window or worker scope, or nil.
func (d *Dom) globalObject() Object {
	if d.global == nil {
		return nil
	}
	return d.global.self
}

func (g *globalScope) becomeGlobal(d *Dom, self receiver, e *queue.End) {
	g.open(d, self, e)
	g.hold()
	d.global = g
}

// OnError returns the handler of error events, or nil.
func (g *globalScope) OnError() EventListener { return g.handler(errorType) }

// SetOnError sets the handler that hears of uncaught errors first.
func (g *globalScope) SetOnError(handler EventListener) { g.SetEventHandler(errorType, handler) }

// ReportException fires the event, of type "error", for an error that a script did not catch. Unless a
// listener cancels it, a worker's goes on to its parent, and any other to [Options.ReportError].
func (g *globalScope) ReportException(event *ErrorEvent) error {
	c, err := g.BeginReportException(event)
	if err == nil {
		c.follow()
	}
	return err
}

// BeginReportException is ReportException for a host that makes the calls itself.
func (g *globalScope) BeginReportException(event *ErrorEvent) (*Cursor, error) {
	if event == nil { // as an AnyEvent it would not be
		return nil, TypeError.Errorf("the event is nil")
	}
	if err := g.dom.checkDispatch(event); err != nil {
		return nil, err
	}
	c := g.dom.newCursor()
	c.report(g, event)
	return c, nil
}

func (g *globalScope) mayCallListener() bool { return g.listensTo(messageType) }
