package core

import "slices"

// Limits on one message.
const (
	// MaxMessageSize is the most bytes that a message can have.
	MaxMessageSize = 1 << 30
	// MaxTransfer is the most ports, and the most attachments, that a message can carry.
	MaxTransfer = 1 << 20
)

// A MessagePort sends messages to its peer, and fires an event for each one that it receives.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports
type MessagePort struct {
	EventTarget
	end        *end // nil once detached, or once closed with nothing left to deliver
	prev, next *MessagePort

	state      portState
	delivering bool // it is its end's reader: started, with the close notice still to come
	keptAlive  bool // it holds itself, for its listeners' sake
	listed     bool // seen already in the transfer list that is being checked
}

type portState uint8

const (
	// An open port can send and be transferred, even if its peer or its dom has closed.
	portOpen portState = iota
	// A closed port sends nothing. It may still be delivering what was queued.
	portClosed
	// A detached port has handed its end on, and does nothing any more.
	portDetached
)

// adopt returns a new port, not yet started, for an end that has no owner.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports:transfer-receiving-steps
func (d *Dom) adopt(e *end) *MessagePort {
	p := &MessagePort{end: e}
	p.init(d, p)
	if d.closed {
		e.shut()
	} else {
		d.ports.add(p)
	}
	return p
}

// Send queues a copy of message for the peer, and moves the listed ports along with it. It never
// waits. If the message has nowhere to go, Send still succeeds, and the listed ports are closed.
func (p *MessagePort) Send(message []byte, transfer ...*MessagePort) error {
	return p.SendWithAttachments(message, transfer, nil)
}

// SendWithAttachments is [MessagePort.Send] with values that travel by reference. If it fails, they
// are not dropped.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-port-post-message-steps
func (p *MessagePort) SendWithAttachments(message []byte, transfer []*MessagePort, attachments []Attachment) error {
	if err := checkMessage(message, attachments); err != nil {
		return err
	}
	if len(transfer) == 0 && len(attachments) == 0 {
		if p.canSend() {
			p.end.post(message, nil)
		}
		return nil
	}

	// Step 2.
	if slices.Contains(transfer, p) {
		return DataCloneError.Errorf("a port cannot be sent through itself")
	}
	// Step 5, as far as it concerns ports.
	if err := p.dom.checkTransfer(transfer); err != nil {
		return err
	}
	load := &cargo{ends: detachAll(transfer), attachments: slices.Clone(attachments)}
	defer p.dom.afterDetaching(transfer)
	// Steps 4 and 6: a peer sent through its own channel could never be received.
	if p.canSend() && !slices.Contains(load.ends, p.end.peer) {
		p.end.post(message, load) // Step 7.
	} else {
		load.discard()
	}
	return nil
}

func checkMessage(message []byte, attachments []Attachment) error {
	switch {
	case len(message) > MaxMessageSize:
		return QuotaExceededError.Errorf("the message has %d bytes, above the limit of %d", len(message), MaxMessageSize)
	case len(attachments) > MaxTransfer:
		return QuotaExceededError.Errorf("the message has %d attachments, above the limit of %d", len(attachments), MaxTransfer)
	}
	return nil
}

// canSend reads end.closed without the lock, since only the end's owner writes it.
func (p *MessagePort) canSend() bool { return p.end != nil && !p.end.closed }

// Start begins the delivery of messages, the backlog first.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#dom-messageport-start
func (p *MessagePort) Start() {
	if p.delivering || !p.canSend() || p.end.sawClose {
		return
	}
	p.delivering = true
	p.end.attach(p).ring()
	p.updateKeepAlive()
}

// Close ends the channel. The peer fires close after the messages sent so far. This port still
// delivers what it has queued if it was started, and drops that if not.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#dom-messageport-close
func (p *MessagePort) Close() {
	if p.state != portOpen || p.end == nil {
		return
	}
	p.hold()
	defer p.letGo()
	p.state = portClosed
	p.end.close()
	p.finishClosing()
}

// finishClosing gives up the end of a closed port once it has nothing left to deliver.
func (p *MessagePort) finishClosing() {
	if p.end != nil && !p.hasTasks() {
		p.takeEnd().shut()
		p.updateKeepAlive()
	}
}

// takeEnd parts the port from its end. It runs none of the host's code.
func (p *MessagePort) takeEnd() *end {
	e := p.end
	p.stopDelivering()
	p.dom.ports.remove(p)
	p.end = nil
	return e
}

func (p *MessagePort) stopDelivering() {
	if p.delivering {
		p.delivering = false
		p.end.detach()
	}
}

// shutWithDom leaves the port open, so that later calls succeed, on an end that is dead.
func (p *MessagePort) shutWithDom() {
	p.hold()
	defer p.letGo()
	p.stopDelivering()
	p.dom.ports.remove(p)
	p.end.shut()
	p.updateKeepAlive()
}

func (p *MessagePort) dispose() {
	if p.end != nil {
		wasDelivering := p.delivering
		p.state = portClosed
		p.takeEnd().shut()
		if wasDelivering {
			p.dom.settle() // a message may have arrived since the last hold ended
		}
	}
	p.EventTarget.dispose()
}

// OnMessage returns the handler of message events, or nil.
func (p *MessagePort) OnMessage() EventListener { return p.handler(messageType) }

// SetOnMessage sets the handler of message events, and starts the port even if that is nil.
func (p *MessagePort) SetOnMessage(handler EventListener) {
	p.hold()
	defer p.letGo()
	p.setHandler(messageType, handler)
	p.Start()
}

// OnMessageError returns the handler of messageerror events, or nil.
func (p *MessagePort) OnMessageError() EventListener { return p.handler(messageErrorType) }

// SetOnMessageError sets the handler that hears of messages that could not be deserialized.
func (p *MessagePort) SetOnMessageError(handler EventListener) {
	p.setHandler(messageErrorType, handler)
}

// OnClose returns the handler of the close event, or nil.
func (p *MessagePort) OnClose() EventListener { return p.handler(closeType) }

// SetOnClose sets the handler that hears, after the last message, that the peer has closed.
func (p *MessagePort) SetOnClose(handler EventListener) { p.setHandler(closeType, handler) }

// A portList links ports through their own fields, oldest first.
type portList struct{ first, last *MessagePort }

func (l *portList) add(p *MessagePort) {
	if p.prev = l.last; l.last == nil {
		l.first = p
	} else {
		l.last.next = p
	}
	l.last = p
}

// remove does nothing if the port is not in the list.
func (l *portList) remove(p *MessagePort) {
	switch {
	case p.prev != nil:
		p.prev.next = p.next
	case l.first == p:
		l.first = p.next
	default:
		return
	}
	if p.next == nil {
		l.last = p.prev
	} else {
		p.next.prev = p.prev
	}
	p.prev, p.next = nil, nil
}
