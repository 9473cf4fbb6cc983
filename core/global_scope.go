package core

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

func (g *globalScope) becomeGlobal(d *Dom, self receiver, e *end) {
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
	if event == nil { // as an AnyEvent it would not be
		return TypeError.Errorf("the event is nil")
	}
	if err := g.dom.checkDispatch(event); err != nil {
		return err
	}
	g.report(event)
	return nil
}

// https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception
func (g *globalScope) report(event *ErrorEvent) {
	event.hold()
	defer event.letGo()
	// An error in an error listener skips the listeners, or it could go round for ever.
	if !g.reporting && !g.fireError(event) {
		return
	}
	if scope, ok := g.self.(*DedicatedWorkerGlobalScope); ok {
		details := event.details
		details.Error = nil
		scope.tellParent(uncaughtError(details))
	} else {
		g.dom.reportToHost(g.outermost(), event)
	}
}

func (g *globalScope) fireError(event *ErrorEvent) (notHandled bool) {
	g.reporting = true
	defer func() { g.reporting = false }()
	event.flags.Cancelable = true
	return g.fire(&event.Event)
}

func (d *Dom) reportToHost(target AnyEventTarget, event *ErrorEvent) {
	if d.options.ReportError != nil {
		d.dispatches++ // so that the callback can no more run or free the dom than a listener can
		defer func() { d.dispatches-- }()
		d.options.ReportError(target, event)
	}
}

func (g *globalScope) mayCallListener() bool { return g.listensTo(messageType) }
