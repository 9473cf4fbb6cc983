package core

import "sync"

// A Worker is the parent's side of a script that runs on another thread. The embedder supplies that
// thread, and hands it the [Worker.Ticket]. A worker stays alive until its scope has ended.
//
// https://html.spec.whatwg.org/multipage/workers.html#dedicated-workers-and-the-worker-interface
type Worker struct {
	endpoint
	link   *workerLink
	ticket Ticket
}

// A workerLink is what the two sides share besides their channel.
type workerLink struct {
	name string

	mu     sync.Mutex
	inside *end // the scope's, until there is one to own it
	scope  *Dom
}

// CreateWorker returns a worker that has no thread yet. What is sent to it waits for its script.
func (d *Dom) CreateWorker(name string) *Worker {
	outside, inside := newEnds()
	w := &Worker{link: &workerLink{name: name, inside: inside}}
	w.ticket = issueTicket(w.link)
	w.open(d, w, outside)
	if d.closed {
		w.retire()
	}
	w.start()
	return w
}

// Ticket returns what the worker's thread passes to [Dom.Attach]. If there will be no thread, pass it to
// [Dom.DiscardTicket], even after the worker has been terminated.
func (w *Worker) Ticket() Ticket { return w.ticket }

// Send queues a copy of message for the worker's scope, as [MessagePort.Send] does.
func (w *Worker) Send(message []byte, transfer ...*MessagePort) error {
	return w.SendWithAttachments(message, transfer, nil)
}

// SendWithAttachments is [Worker.Send] with values that travel by reference.
func (w *Worker) SendWithAttachments(message []byte, transfer []*MessagePort, attachments []Attachment) error {
	return w.dom.send(w.destination(), message, transfer, attachments, nil)
}

// Terminate drops the messages on their way in both directions, and closes the worker's dom as soon
// as its current task is over. Interrupting that task is up to the embedder.
//
// https://html.spec.whatwg.org/multipage/workers.html#terminate-a-worker
func (w *Worker) Terminate() { w.abort() }

// OnError returns the handler of error events, or nil.
func (w *Worker) OnError() EventListener { return w.handler(errorType) }

// SetOnError sets the handler for errors that the worker did not handle, and for a script that did not load.
func (w *Worker) SetOnError(handler EventListener) { w.SetEventHandler(errorType, handler) }

func (w *Worker) retire() { w.link.shut() }

func (w *Worker) peerClosed() { w.abort() }

func (l *workerLink) shut() {
	l.mu.Lock()
	scope, unclaimed := l.scope, l.inside
	l.scope, l.inside = nil, nil
	l.mu.Unlock()
	if scope != nil {
		scope.closeSoon()
	}
	if unclaimed != nil {
		unclaimed.shut()
	}
}

// claim returns the scope's end, or nil if the worker has been terminated.
func (l *workerLink) claim(scope *Dom) *end {
	l.mu.Lock()
	defer l.mu.Unlock()
	inside := l.inside
	if inside != nil {
		l.scope, l.inside = scope, nil
	}
	return inside
}

// An uncaughtError travels among a worker's messages, so that it keeps its place in their order.
type uncaughtError ErrorEventInit

// https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception, step 7.2
func (u uncaughtError) open(worker *endpoint, _ *MessageEvent) bool {
	d := worker.dom
	u.EventInit = EventInit{Cancelable: true}
	event := d.NewErrorEvent(errorType, ErrorEventInit(u))
	event.hold()
	defer event.letGo()
	switch notHandled := worker.fire(&event.Event); {
	case !notHandled:
	case d.global != nil:
		d.global.report(d.NewErrorEvent(errorType, ErrorEventInit(u)))
	default:
		d.reportToHost(worker.outermost(), event)
	}
	return false
}

// A loadFailure says that the worker's script could not be fetched or parsed.
type loadFailure struct{}

func (loadFailure) open(worker *endpoint, _ *MessageEvent) bool {
	worker.fire(worker.dom.NewEvent(errorType, EventInit{}))
	return false
}
