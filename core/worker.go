package core

import (
	"sync"

	"niso/core/internal/draft"
	"niso/core/internal/queue"
	"niso/core/internal/tickets"
)

// A Worker is the parent's side of a script that runs on another thread. The embedder supplies that
// thread, and hands it the [Worker.Ticket]. A worker stays alive until its scope has ended.
//
// https://html.spec.whatwg.org/multipage/workers.html#dedicated-workers-and-the-worker-interface
type Worker struct {
	endpoint
	shared  *workerState
	ticket  Ticket
	failure string
}

// A workerState is what the two sides share besides their channel.
type workerState struct {
	name string

	mu     sync.Mutex
	inside *queue.End // the scope's, until there is one to own it
	scope  *Dom
}

// CreateWorker returns a worker that has no thread yet. What is sent to it waits for its script.
func (d *Dom) CreateWorker(name string) *Worker {
	outside, inside := queue.NewPair()
	w := &Worker{shared: &workerState{name: name, inside: inside}}
	w.ticket = tickets.Issue(w.shared)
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

// Failure returns why the worker's script did not load, from the error event for that on.
func (w *Worker) Failure() string { return w.failure }

// Send queues a copy of message for the worker's scope, as [MessagePort.Send] does.
func (w *Worker) Send(message []byte, transfer ...*MessagePort) error {
	return w.SendWithAttachments(message, transfer, nil)
}

// SendWithAttachments is [Worker.Send] with values that travel by reference.
func (w *Worker) SendWithAttachments(message []byte, transfer []*MessagePort, attachments []Attachment) error {
	return w.SendSegments([][]byte{message}, transfer, attachments)
}

// SendSegments is [Worker.SendWithAttachments] for a message in pieces.
func (w *Worker) SendSegments(segments [][]byte, transfer []*MessagePort, attachments []Attachment) error {
	return w.dom.send(w.destination(), segments, &draft.Draft{Attachments: attachments}, transfer)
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

func (w *Worker) retire() { w.shared.Shut() }

func (w *Worker) peerClosed() { w.abort() }

// Shut ends the worker.
func (s *workerState) Shut() {
	s.mu.Lock()
	scope, unclaimed := s.scope, s.inside
	s.scope, s.inside = nil, nil
	s.mu.Unlock()
	if scope != nil {
		scope.closeSoon()
	}
	if unclaimed != nil {
		unclaimed.Shut()
	}
}

// claim returns the scope's end, or nil if the worker has been terminated.
func (s *workerState) claim(scope *Dom) *queue.End {
	s.mu.Lock()
	defer s.mu.Unlock()
	inside := s.inside
	if inside != nil {
		s.scope, s.inside = scope, nil
	}
	return inside
}
