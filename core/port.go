package core

import "slices"

// A MessagePort sends messages to its peer, and fires an event for each one that it receives.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports
type MessagePort struct{ endpoint }

// adopt returns a new port, not yet started, for an end that has no owner.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports:transfer-receiving-steps
func (d *Dom) adopt(e *end) *MessagePort {
	if e.carrier.Load() != nil {
		e.carrier.Store(nil)
	}
	p := new(MessagePort)
	p.open(d, p, e)
	return p
}

// Send queues a copy of message for the peer, and moves the listed ports along with it. It never
// waits. If the message has nowhere to go, Send still succeeds, and the listed ports are closed.
func (p *MessagePort) Send(message []byte, transfer ...*MessagePort) error {
	err := p.SendWithAttachments(message, transfer, nil)
	if len(transfer) == 0 && len(message) <= maxPackedMessage && p.dom.laneUser.id != 0 {
		p.offerLane()
	}
	return err
}

// HandOver is [MessagePort.Send] without the copy. The bytes must not change until the owners are dropped, which
// happens once, on any goroutine, when nothing looks at them any more. If it fails, they are not dropped.
func (p *MessagePort) HandOver(message []byte, transfer []*MessagePort, owners []Attachment) error {
	if err := p.checkNotListed(transfer); err != nil {
		return err
	}
	if err := checkMessage(message, owners); err != nil {
		return err
	}
	return p.dom.sendCargo(p.destination(), message, transfer, &cargo{owners: append([]Attachment{}, owners...)})
}

func (p *MessagePort) checkNotListed(transfer []*MessagePort) error {
	if slices.Contains(transfer, p) {
		return DataCloneError.Errorf("a port cannot be sent through itself")
	}
	return nil
}

// SendWithAttachments is [MessagePort.Send] with values that travel by reference. If it fails, they
// are not dropped.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-port-post-message-steps
func (p *MessagePort) SendWithAttachments(message []byte, transfer []*MessagePort, attachments []Attachment) error {
	if err := p.checkNotListed(transfer); err != nil { // Step 2.
		return err
	}
	return p.dom.send(p.destination(), message, transfer, attachments, nil)
}

// Start begins the delivery of messages, the backlog first.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#dom-messageport-start
func (p *MessagePort) Start() { p.start() }

// Pause holds messages back until the next [MessagePort.Start]. Unlike a port that was never started,
// a paused one fires close as soon as no message is ahead of that.
func (p *MessagePort) Pause() { p.deliverAs(paused) }

// Receive takes the oldest message without firing it, whether or not the port is started. It returns
// nil if there is none. Deserializing the message is the caller's business. No dispatch ends this event,
// so a Go program also has to close its ports and drop its attachments.
func (p *MessagePort) Receive() *MessageEvent { return p.receive() }

// Close ends the channel. The peer fires close after the messages sent so far. This port still
// delivers what it has queued if it was started, and drops that if not.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#dom-messageport-close
func (p *MessagePort) Close() { p.close() }

// SetOnMessage sets the handler of message events, and starts the port even if that is nil.
func (p *MessagePort) SetOnMessage(handler EventListener) {
	p.hold()
	defer p.letGo()
	p.SetEventHandler(messageType, handler)
	p.Start()
}

// OnClose returns the handler of the close event, or nil.
func (p *MessagePort) OnClose() EventListener { return p.handler(closeType) }

// SetOnClose sets the handler that hears, after the last message, that the peer has closed.
func (p *MessagePort) SetOnClose(handler EventListener) { p.SetEventHandler(closeType, handler) }

func (p *MessagePort) mayCallListener() bool {
	return p.listensTo(messageType) || p.dom.firesClose && p.listensTo(closeType)
}

// Departure: HTML fires close from a task of its own, which can overtake messages.
func (p *MessagePort) peerClosed() {
	if p.dom.firesClose {
		p.fire(p.dom.NewEvent(closeType, EventInit{}))
	}
}
