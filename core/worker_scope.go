package core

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
	name string
}

// Attach uses up a worker's ticket, and makes this dom that worker's. Run its script, call
// [DedicatedWorkerGlobalScope.Start], and then run the dom until the scope is closing. If the worker
// has been terminated already, the scope is closing from the start.
func (d *Dom) Attach(ticket Ticket) (*DedicatedWorkerGlobalScope, error) {
	if err := d.checkNoGlobal(); err != nil {
		return nil, err
	}
	link, err := redeemTicket[*workerLink](ticket, "a worker")
	if err != nil {
		return nil, err
	}
	inside := link.claim(d)
	if inside == nil {
		inside = new(end).init(nil)
		d.closeSoon()
	}
	s := &DedicatedWorkerGlobalScope{name: link.name}
	s.becomeGlobal(d, s, inside)
	return s, nil
}

// Name returns the name that the worker was made with.
func (s *DedicatedWorkerGlobalScope) Name() string { return s.name }

// Start says that the worker's script has run, and begins the delivery of messages.
func (s *DedicatedWorkerGlobalScope) Start() { s.start() }

// Fail says that the script could not be fetched or parsed. It fires a plain error event at the
// worker, and closes the scope.
func (s *DedicatedWorkerGlobalScope) Fail() {
	s.tellParent(loadFailure{})
	s.Close()
}

// Send queues a copy of message for the parent's [Worker], as [MessagePort.Send] does.
func (s *DedicatedWorkerGlobalScope) Send(message []byte, transfer ...*MessagePort) error {
	return s.SendWithAttachments(message, transfer, nil)
}

// SendWithAttachments is [DedicatedWorkerGlobalScope.Send] with values that travel by reference.
func (s *DedicatedWorkerGlobalScope) SendWithAttachments(message []byte, transfer []*MessagePort, attachments []Attachment) error {
	return s.dom.send(s.destination(), message, transfer, attachments, nil)
}

// Close lets the current task finish, and send, and then closes the dom.
//
// https://html.spec.whatwg.org/multipage/workers.html#close-a-worker
func (s *DedicatedWorkerGlobalScope) Close() { s.dom.closeSoon() }

// Closing reports whether the worker has been closed or terminated, so that its thread should end.
func (s *DedicatedWorkerGlobalScope) Closing() bool { return s.dom.inert() }

func (s *DedicatedWorkerGlobalScope) tellParent(news envelope) {
	if parent := s.destination(); parent != nil {
		parent.post(nil, &cargo{envelope: news})
	}
}
