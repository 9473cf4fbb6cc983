package core

// An errorReport is the routine for an error that a script did not catch.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception
type errorReport struct {
	scope *globalScope
	event *ErrorEvent
	step  errorStep
}

type errorStep uint8

const (
	beforeErrorEvent errorStep = iota
	inErrorEvent
	errorPassedOn
)

func (c *Cursor) report(g *globalScope, event *ErrorEvent) {
	event.hold()
	c.begin(&errorReport{scope: g, event: event})
}

func (r *errorReport) resume(c *Cursor) {
	g := r.scope
	switch {
	case r.step == errorPassedOn:
	case r.step == inErrorEvent:
		g.reporting, r.step = false, errorPassedOn
		if !c.canceled() {
			r.passOn(c)
		}
	case g.reporting: // An error in an error listener skips the listeners, or it could go round for ever.
		r.step = errorPassedOn
		r.passOn(c)
	default:
		g.reporting, r.step = true, inErrorEvent
		r.event.flags.Cancelable = true
		c.fire(&g.EventTarget, &r.event.Event)
	}
}

func (r *errorReport) passOn(c *Cursor) {
	passedOn := false
	if scope, ok := r.scope.self.(*DedicatedWorkerGlobalScope); ok {
		passedOn = scope.passErrorOn(r.event.details)
	}
	if !passedOn {
		c.reportToHost(r.scope.outermost(), r.event)
	}
}

func (r *errorReport) end() {
	if r.step == inErrorEvent {
		r.scope.reporting = false
	}
	r.event.letGo()
}

// A hostReport is the routine that calls [Options.ReportError]. It counts as a dispatch, so that the callback can no more run or
// free the dom than a listener can.
type hostReport struct {
	target AnyEventTarget
	event  *ErrorEvent
	called bool
}

func (c *Cursor) reportToHost(target AnyEventTarget, event *ErrorEvent) {
	if c.agent.wants(CallReportError) {
		c.agent.dispatches++
		c.begin(&hostReport{target: target, event: event})
	}
}

func (r *hostReport) resume(c *Cursor) {
	if !r.called {
		r.called, c.Call = true, Call{Kind: CallReportError, Target: r.target, Event: r.event}
	}
}

func (r *hostReport) end() { r.event.dom.dispatches-- }

// An uncaughtError travels among a worker's messages, so that it keeps its place in their order.
// It is the envelope of an empty message, and also its attachment, by which it learns that the message is gone.
type uncaughtError struct {
	details ErrorEventInit
	from    *DedicatedWorkerGlobalScope
}

// Memory includes the block and the cargo of the message.
func (u *uncaughtError) Memory() int { return 384 + len(u.details.Message) + len(u.details.Filename) }

func (u *uncaughtError) Drop() { u.from.waitingErrors.Add(-int64(u.Memory())) }

func (u *uncaughtError) open(worker *endpoint, _ *MessageEvent) bool {
	details := u.details
	details.EventInit = EventInit{Cancelable: true}
	event := worker.dom.NewErrorEvent(errorType, details)
	event.hold()
	worker.dom.run.cursor.begin(&workerError{worker: worker, details: details, event: event})
	return false
}

// A workerError is the routine for an [uncaughtError] that has reached the worker's parent.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception, step 7.2
type workerError struct {
	worker  *endpoint
	details ErrorEventInit
	event   *ErrorEvent
	step    errorStep
}

func (w *workerError) resume(c *Cursor) {
	d, step := w.worker.dom, w.step
	w.step++
	switch {
	case step == beforeErrorEvent:
		c.fire(&w.worker.EventTarget, &w.event.Event)
	case step == errorPassedOn || c.canceled():
	case d.global != nil:
		c.report(d.global, d.NewErrorEvent(errorType, w.details))
	default:
		c.reportToHost(w.worker.outermost(), w.event)
	}
}

func (w *workerError) end() { w.event.letGo() }

// A loadFailure says that the worker's script could not be fetched or parsed.
type loadFailure struct{ cause string }

func (f *loadFailure) open(worker *endpoint, _ *MessageEvent) bool {
	worker.self.(*Worker).failure = f.cause
	worker.fireInTask(errorType)
	return false
}
