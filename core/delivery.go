package core

import "time"

// The types of the events that niso fires.
const (
	messageType      = "message"
	messageErrorType = "messageerror"
	closeType        = "close"
	errorType        = "error"
	drainType        = "drain"
	connectType      = "connect"
)

// runTask delivers the oldest item of the end. A listener may close or transfer the port.
func (p *endpoint) runTask(m *message) {
	p.hold()
	defer p.endTask(p.end)
	switch {
	case p.dom.closing.Load():
		p.dom.Close()
	case p.mode == paused && p.end.hasMessage():
	case p.end.take(m):
		p.deliver(m)
	default:
		p.stopDelivering()
		p.self.(receiver).peerClosed()
	}
}

func (p *endpoint) endTask(e *end) {
	defer p.letGo()
	e.checkTripwire().ring()
	if p.state == portClosed {
		p.finishClosing()
	}
	if p.mode == stopped {
		p.updateKeepAlive()
	}
}

// deliver fires the event for a message.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-port-post-message-steps, step 7
func (p *endpoint) deliver(m *message) {
	d := p.dom
	event := d.newDelivery(messageType, unstamped)
	event.hold()
	defer d.endDelivery(event, m)
	if !p.unpack(m, event) {
		return
	}
	d.offerToListener(event)

	readable := d.options.Deserialize == nil || d.delivery.hooksDue || event.eventType != messageType || d.deserialize(&p.EventTarget, event)
	for due := true; due && readable && !d.closed; {
		d.delivery.firing = event
		p.fire(&event.Event)
		d.delivery.firing = nil
		// The event may now be that of a folded message, which no listener has seen yet.
		if readable, due = d.delivery.takeVerdict(DeserializeHook); due {
			event.stopped = d.delivery.stopped
		} else {
			readable = !d.delivery.rejected
		}
	}
	if !readable && !d.closed {
		event.closePorts()
		failure := d.newDelivery(messageErrorType, d.stampOfRun())
		failure.fill(MessageEventInit{Origin: event.origin, Source: event.source})
		p.fire(&failure.Event)
	}
}

// unpack moves a message into its event, or discards it and returns false.
func (p *endpoint) unpack(m *message, event *MessageEvent) bool {
	event.data = m.data
	load := m.cargo
	if load == nil {
		return true
	}
	if load.envelope != nil && !load.envelope.open(p, event) {
		load.discard()
		return false
	}
	event.attachments, event.owners = load.attachments, load.owners
	for _, e := range load.ends {
		port := p.dom.adopt(e)
		port.hold()
		event.ports = append(event.ports, port)
	}
	return true
}

// receive takes the oldest message out of turn.
func (p *endpoint) receive() *MessageEvent {
	var m message
	if !p.takeOutOfTurn(&m) {
		return nil
	}
	defer p.afterTakingOutOfTurn(1)
	event := p.dom.newDelivery(messageType, p.dom.now())
	event.trusted = true
	event.setTarget(&p.EventTarget)
	p.unpack(&m, event)
	return event
}

func (p *endpoint) takeOutOfTurn(m *message) bool {
	if p.end == nil || p.dom.inert() || !p.end.hasMessage() {
		return false
	}
	p.end.take(m)
	m.block.markLent()
	return true
}

func (p *endpoint) afterTakingOutOfTurn(count int) {
	e := p.end
	switch p.mode {
	case started:
		p.forestalled += int32(count)
	case paused:
		p.stopDelivering()
		p.deliverAs(paused) // the close notice may be next now
	}
	if p.state == portClosed {
		p.finishClosing()
	}
	p.dom.settle()
	e.checkTripwire().ring()
}

func (d *Dom) deserialize(target *EventTarget, event *MessageEvent) bool {
	event.setTarget(target)
	event.trusted, event.dispatching = true, true // so that the hook cannot reinitialize or dispatch it
	defer func() { event.dispatching = false }()
	return d.options.Deserialize(event)
}

func (d *Dom) newDelivery(eventType string, timeStamp time.Duration) *MessageEvent {
	event := d.spareEvent
	if d.spareEvent = nil; event == nil {
		event = new(MessageEvent)
	}
	event.initEvent(d, event, eventType, timeStamp)
	return event
}

// endDelivery reuses the event and the block of its data, unless somebody may still look at them.
func (d *Dom) endDelivery(event *MessageEvent, m *message) {
	if !d.options.Counted || event.holds > 1 {
		event.stamp()
	}
	if !d.options.Counted {
		m.block.markLent()
		if !event.portsSeen {
			event.closePorts()
		}
		event.dropAttachments()
		return
	}
	if event.holds--; event.holds > 0 {
		m.block.markLent()
		return
	}
	d.handles.forget(&event.object)
	event.dispose()
	*event = MessageEvent{}
	d.spareEvent = event
	if m.last {
		m.block.recycle()
	}
}
