package core

import (
	"sync/atomic"

	"niso/core/internal/draft"
	"niso/core/internal/queue"
	"niso/core/internal/tickets"
)

// An AnyWorkerGlobalScope is a type that embeds a [WorkerGlobalScope].
type AnyWorkerGlobalScope interface {
	AnyEventTarget
	// AsWorkerGlobalScope returns the embedded WorkerGlobalScope.
	AsWorkerGlobalScope() *WorkerGlobalScope
}

// A WorkerGlobalScope is the global object of any kind of worker.
//
// https://html.spec.whatwg.org/multipage/workers.html#the-workerglobalscope-common-interface
type WorkerGlobalScope struct{ globalScope }

// AsWorkerGlobalScope returns s.
func (s *WorkerGlobalScope) AsWorkerGlobalScope() *WorkerGlobalScope { return s }

// A DedicatedWorkerGlobalScope is a [Worker] as its own thread sees it.
//
// https://html.spec.whatwg.org/multipage/workers.html#dedicated-workers-and-the-dedicatedworkerglobalscope-interface
type DedicatedWorkerGlobalScope struct {
	WorkerGlobalScope
	name          string
	waitingErrors atomic.Int64 // the memory of those that the parent has yet to hear of
}

// Attach uses up a worker's ticket, and makes this dom that worker's. Run its script, call
// [DedicatedWorkerGlobalScope.Start], and then run the dom until the scope is closing. If the worker
// has been terminated already, the scope is closing from the start.
func (d *Dom) Attach(ticket Ticket) (*DedicatedWorkerGlobalScope, error) {
	if err := d.checkNoGlobal(); err != nil {
		return nil, err
	}
	worker, err := tickets.Redeem[*workerState](ticket, "a worker")
	if err != nil {
		return nil, err
	}
	inside := worker.claim(d)
	if inside == nil {
		inside = queue.NewEnd()
		d.closeSoon()
	}
	s := &DedicatedWorkerGlobalScope{name: worker.name}
	s.becomeGlobal(d, s, inside)
	return s, nil
}

// Name returns the name that the worker was made with.
func (s *DedicatedWorkerGlobalScope) Name() string { return s.name }

// Start says that the worker's script has run, and begins the delivery of messages.
func (s *DedicatedWorkerGlobalScope) Start() { s.start() }

// Fail says that the script could not be fetched or parsed. It fires a plain error event at the
// worker, and closes the scope.
func (s *DedicatedWorkerGlobalScope) Fail() { s.FailWith("") }

// FailWith is Fail with a cause, which becomes the [Worker.Failure].
func (s *DedicatedWorkerGlobalScope) FailWith(cause string) {
	s.tellParent(&loadFailure{cause}, nil)
	s.Close()
}

// Send queues a copy of message for the parent's [Worker], as [MessagePort.Send] does.
func (s *DedicatedWorkerGlobalScope) Send(message []byte, transfer ...*MessagePort) error {
	return s.SendWithAttachments(message, transfer, nil)
}

// SendWithAttachments is [DedicatedWorkerGlobalScope.Send] with values that travel by reference.
func (s *DedicatedWorkerGlobalScope) SendWithAttachments(message []byte, transfer []*MessagePort, attachments []Attachment) error {
	return s.SendSegments([][]byte{message}, transfer, attachments)
}

// SendSegments is [DedicatedWorkerGlobalScope.SendWithAttachments] for a message in pieces.
func (s *DedicatedWorkerGlobalScope) SendSegments(segments [][]byte, transfer []*MessagePort, attachments []Attachment) error {
	return s.dom.send(s.destination(), segments, &draft.Draft{Attachments: attachments}, transfer)
}

// Close lets the current task finish, and send, and then closes the dom.
//
// https://html.spec.whatwg.org/multipage/workers.html#close-a-worker
func (s *DedicatedWorkerGlobalScope) Close() { s.dom.closeSoon() }

// Closing reports whether the worker has been closed or terminated, so that its thread should end.
func (s *DedicatedWorkerGlobalScope) Closing() bool { return s.dom.inert() }

// passErrorOn tells the parent of an uncaught error, and reports whether it could. A full queue does not stop that, since
// the error may be that very failure. Errors have a smaller limit of their own instead.
func (s *DedicatedWorkerGlobalScope) passErrorOn(details ErrorEventInit) bool {
	const leastLimit = 1 << 16
	details.Error = nil
	u := &uncaughtError{details, s}
	if !queue.Fits(uint64(s.waitingErrors.Load()), uint64(u.Memory()), max(s.dom.inbox.Limit()/4, leastLimit)) {
		return false
	}
	s.waitingErrors.Add(int64(u.Memory()))
	s.tellParent(u, &queue.Cargo{Attachments: u})
	return true
}

func (s *DedicatedWorkerGlobalScope) tellParent(news envelope, cargo *queue.Cargo) {
	if parent := s.destination(); parent != nil {
		queue.FinishAdding(parent.AddCopy(nil, news, cargo))
	} else {
		cargo.Discard()
	}
}
