package core

import (
	"slices"

	"niso/core/internal/draft"
	"niso/core/internal/link"
	"niso/core/internal/queue"
)

// A MessagePort sends messages to its peer, and fires an event for each one that it receives.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports
type MessagePort struct{ endpoint }

// adopt returns a new port, not yet started, for an end that has no owner.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports:transfer-receiving-steps
func (d *Dom) adopt(e *queue.End) *MessagePort {
	e.Unload()
	p := new(MessagePort)
	p.open(d, p, e)
	if l := link.Of(e); l != nil {
		l.Received()
	}
	return p
}

// Send queues a copy of message for the peer, and moves the listed ports along with it. It never
// waits. If the message has nowhere to go, Send still succeeds, and the listed ports are closed.
func (p *MessagePort) Send(message []byte, transfer ...*MessagePort) error {
	if len(transfer) > 0 || len(message) > queue.MaxPacked {
		return p.SendWithAttachments(message, transfer, nil)
	}
	err := p.dom.sendSmall(p.destination(), message, nil)
	if p.dom.laneUser.ID != 0 {
		p.offerLane()
	}
	return err
}

// HandOver is [MessagePort.Send] without the copy. The bytes must not change until the owners are dropped, which
// happens once, on any goroutine, when nothing looks at them any more. If it fails, they are not dropped.
// A Go program may keep an event for ever, so its event gets a copy if an owner has a Drop. A batch does not.
func (p *MessagePort) HandOver(message []byte, transfer []*MessagePort, owners []Attachment) error {
	return p.post([][]byte{message}, &draft.Draft{HandedOver: true, Owners: owners}, transfer)
}

// https://html.spec.whatwg.org/multipage/web-messaging.html#message-port-post-message-steps
func (p *MessagePort) post(segments [][]byte, m *draft.Draft, transfer []*MessagePort) error {
	if slices.Contains(transfer, p) { // Step 2.
		return DataCloneError.Errorf("a port cannot be sent through itself")
	}
	return p.dom.send(p.destination(), segments, m, transfer)
}

// SendWithAttachments is [MessagePort.Send] with values that travel by reference. If it fails, they
// are not dropped.
func (p *MessagePort) SendWithAttachments(message []byte, transfer []*MessagePort, attachments []Attachment) error {
	return p.SendSegments([][]byte{message}, transfer, attachments)
}

// SendSegments is [MessagePort.SendWithAttachments] for a message in pieces, which are copied from where they lie.
func (p *MessagePort) SendSegments(segments [][]byte, transfer []*MessagePort, attachments []Attachment) error {
	return p.post(segments, &draft.Draft{Attachments: attachments}, transfer)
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

func (p *MessagePort) feeder() feeder {
	if l := link.Of(p.end()); l != nil {
		return l
	}
	return nil
}

// Departure: HTML fires close from a task of its own, which can overtake messages.
func (p *MessagePort) peerClosed() {
	if p.dom.firesClose {
		p.fireInTask(closeType)
	}
}
