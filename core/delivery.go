package core

import "sync"

// The types of the events that ports fire.
const (
	messageType      = "message"
	messageErrorType = "messageerror"
	closeType        = "close"
)

func (p *MessagePort) mutex() *sync.Mutex { return &p.dom.inbox.mu }

func (p *MessagePort) announce(count int) alarm { return p.dom.inbox.announce(p, count) }

func (p *MessagePort) hasTasks() bool { return p.delivering && p.end.backlog() > 0 }

// runTask delivers the oldest item of the port's end. A listener may close or transfer the port.
func (p *MessagePort) runTask(m *message) {
	p.hold()
	defer p.endTask()
	if p.end.take(m) {
		p.dom.deliver(&p.EventTarget, m)
		return
	}
	// Departure: HTML fires close from a task of its own, which can overtake messages.
	p.stopDelivering()
	if !p.dom.options.NoCloseEvents {
		p.fire(p.dom.NewEvent(closeType, EventInit{}))
	}
}

func (p *MessagePort) endTask() {
	if p.state == portClosed {
		p.finishClosing()
	}
	if !p.delivering {
		p.updateKeepAlive()
	}
	p.letGo()
}

// deliver fires the event for a message at target.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-port-post-message-steps, step 7
func (d *Dom) deliver(target *EventTarget, m *message) {
	event := d.newDelivery(messageType)
	event.hold()
	defer d.endDelivery(event, m)
	event.data = m.data
	if d.canFold() {
		d.delivery.event = event
	}
	if m.cargo != nil {
		event.attachments = m.cargo.attachments
		event.ports = make([]*MessagePort, len(m.cargo.ends))
		for i, e := range m.cargo.ends {
			event.ports[i] = d.adopt(e)
			event.ports[i].hold()
		}
	}

	readable := d.options.Deserialize == nil || d.deserialize(target, event)
	switch {
	case d.closed:
	case readable:
		target.fire(&event.Event)
	default:
		event.closePorts()
		target.fire(&d.newDelivery(messageErrorType).Event)
	}
}

func (d *Dom) deserialize(target *EventTarget, event *MessageEvent) bool {
	event.setTarget(target)
	event.trusted, event.dispatching = true, true // so that the hook cannot reinitialize or dispatch it
	defer func() { event.dispatching = false }()
	return d.options.Deserialize(event)
}

func (d *Dom) newDelivery(eventType string) *MessageEvent {
	event := d.spareEvent
	if d.spareEvent = nil; event == nil {
		event = new(MessageEvent)
	}
	event.initEvent(d, event, eventType, d.runStarted)
	return event
}

// endDelivery reuses the event and the block of its data, unless somebody may still look at them.
func (d *Dom) endDelivery(event *MessageEvent, m *message) {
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

func (p *MessagePort) listenersChanged() { p.updateKeepAlive() }

// updateKeepAlive makes a port hold itself for as long as a listener may still be called.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#ports-and-garbage-collection
func (p *MessagePort) updateKeepAlive() {
	options := &p.dom.options
	alive := p.delivering && (p.listensTo(messageType) || !options.NoCloseEvents && p.listensTo(closeType))
	if alive == p.keptAlive {
		return
	}
	p.keptAlive = alive
	p.hold() // for the length of the callback, which may release the port or change its mind
	defer p.letGo()
	if alive {
		p.hold()
	} else {
		p.letGo()
	}
	if options.KeepAlive != nil {
		options.KeepAlive(p, alive)
	}
}
