package core

import (
	"time"

	"niso/core/internal/attachment"
	"niso/core/internal/link"
	"niso/core/internal/queue"
	"niso/core/internal/topic"
)

// The types of the events that niso fires.
const (
	messageType      = "message"
	messageErrorType = "messageerror"
	closeType        = "close"
	errorType        = "error"
	drainType        = "drain"
	connectType      = "connect"
	abortType        = "abort"
)

// An envelope is what a message says of itself, if it is not a port's.
type envelope interface {
	// open fills in the message's event, or returns false if there is to be none. It may then have begun a routine instead.
	open(at *endpoint, event *MessageEvent) bool
}

// A delivery is the routine of a task that takes an item from an end. A listener may close or transfer the port.
type delivery struct {
	queue.Message
	port     *endpoint
	from     *queue.End
	event    *MessageEvent // held, if the item is a message
	step     deliveryStep
	rejected bool
	handle   Handle // that the event must have, or 0
}

type deliveryStep uint8

const (
	beforeTaking deliveryStep = iota
	beforeOpening
	inDeserialize
	inMessageEvent
	delivered
)

func (c *Cursor) beginDelivery(p *endpoint) {
	t := &c.agent.delivery
	t.port, t.from, t.step, t.rejected, t.handle = p, p.end(), beforeTaking, false, 0
	p.hold()
	c.begin(t)
}

// beginDeliveryOf is for a message that has been taken already. Its event gets the handle.
func (c *Cursor) beginDeliveryOf(p *endpoint, m *queue.Message, handle Handle) {
	c.beginDelivery(p)
	t := &c.agent.delivery
	t.Message, t.step, t.handle = *m, beforeOpening, handle
}

func (t *delivery) resume(c *Cursor) {
	switch t.step {
	case beforeTaking:
		t.step = delivered
		t.take(c)
	case beforeOpening:
		t.step = delivered
		t.open(c)
	case inDeserialize:
		t.event.dispatching = false
		t.fire(c, c.Call.Verdict)
	case inMessageEvent:
		t.step = delivered
		if t.rejected {
			t.fire(c, false)
		}
	case delivered:
	}
}

func (t *delivery) take(c *Cursor) {
	p := t.port
	if p.dom.closing.Load() {
		p.dom.Close()
		return
	}
	if p.mode == paused && t.from.HasMessage() {
		return
	}
	isMessage := t.from.Take(&t.Message)
	if isMessage {
		t.open(c)
	} else {
		p.stopDelivering()
		p.self.(receiver).peerClosed()
	}
}

// open makes the event for a message.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-port-post-message-steps, step 7
func (t *delivery) open(c *Cursor) {
	p, d := t.port, t.port.dom
	event := d.newDelivery(messageType, unstamped)
	event.hold()
	t.event = event
	if t.handle != 0 {
		d.handles.table.PlaceAt(&event.object, &event.slot, t.handle)
	}
	fires := p.unpack(&t.Message, event)
	if !fires {
		return
	}
	if !d.wants(CallDeserialize) || event.eventType != messageType {
		t.fire(c, true)
		return
	}
	event.setTarget(&p.EventTarget)
	event.trusted, event.dispatching = true, true // so that the hook cannot reinitialize or dispatch it
	t.step, c.Call.Kind, c.Call.Event, c.Call.Target = inDeserialize, CallDeserialize, event, p.outermost()
}

// fire begins the dispatch of the message's event, or of messageerror in its place.
func (t *delivery) fire(c *Cursor, readable bool) {
	p, d, event := t.port, t.port.dom, t.event
	t.step = delivered
	switch {
	case d.closed:
	case readable:
		t.step = inMessageEvent
		c.fire(&p.EventTarget, &event.Event)
	default:
		event.closePorts()
		failure := d.newDelivery(messageErrorType, d.stampOfRun())
		failure.fill(MessageEventInit{Origin: event.origin, Source: event.source})
		c.fire(&p.EventTarget, &failure.Event)
	}
}

// isFiring reports whether the event is a message that is being dispatched by its task.
func (t *delivery) isFiring(event *MessageEvent) bool {
	return t.event == event && t.step == inMessageEvent
}

func (t *delivery) end() {
	p, from, event := t.port, t.from, t.event
	t.Message, t.port, t.from, t.event = queue.Message{}, nil, nil, nil
	defer p.endTask(from)
	if t.step == inDeserialize {
		event.dispatching = false
	}
	if event != nil {
		p.dom.endDelivery(event)
	}
}

func (p *endpoint) endTask(e *queue.End) {
	defer p.letGo()
	e.CheckWatermark().Ring()
	if p.state == portClosed {
		p.finishClosing()
	}
	if p.mode == stopped {
		p.updateKeepAlive()
	}
}

// fireInTask has the current task go on with a plain event.
func (p *endpoint) fireInTask(eventType string) {
	p.dom.run.cursor.fire(&p.EventTarget, p.dom.NewEvent(eventType, EventInit{}))
}

// unpack moves a message into its event, or discards it and returns false. Either way the event gets the hold on its block.
func (p *endpoint) unpack(m *queue.Message, event *MessageEvent) bool {
	isWhole := m.Block.Moved() == nil || p.dom.options.TakesMoved && p.dom.options.Counted || m.Join(HasMemory)
	event.data, event.block = m.Data, m.Block
	if !p.dom.options.Counted {
		event.leaveDataToCollector()
	}
	if !isWhole {
		event.eventType = messageErrorType
	}
	if m.Envelope != nil {
		fires := p.openEnvelope(m.Envelope, event)
		if !fires {
			m.Cargo.Discard()
			return false
		}
	}
	if m.Cargo == nil {
		return true
	}
	event.attachments, _ = m.Cargo.Attachments.(attachment.List)
	for _, e := range m.Cargo.Ends {
		port := p.dom.adopt(e)
		port.hold()
		event.ports = append(event.ports, port)
	}
	return true
}

func (p *endpoint) openEnvelope(sealed queue.Envelope, event *MessageEvent) (fires bool) {
	switch sealed := sealed.(type) {
	case *topic.Topic:
		event.origin = sealed.Origin().String()
	case topic.Failure:
		event.eventType, event.origin = messageErrorType, sealed.Origin().String()
	case link.Unreadable:
		event.eventType = messageErrorType
	case link.Connection:
		event.eventType = connectType
	default:
		return sealed.(envelope).open(p, event)
	}
	return true
}

func (d *Dom) newDelivery(eventType string, timeStamp time.Duration) *MessageEvent {
	event := d.spareEvent
	d.spareEvent = nil
	if event == nil {
		event = new(MessageEvent)
	}
	event.initEvent(d, event, eventType, timeStamp)
	return event
}

// endDelivery reuses the event, unless somebody may still look at it.
func (d *Dom) endDelivery(event *MessageEvent) {
	if !d.options.Counted || event.holds > 1 {
		event.stamp()
	}
	if !d.options.Counted {
		if !event.portsSeen {
			event.closePorts()
		}
		event.dropLoans()
		return
	}
	event.holds--
	if event.holds > 0 {
		return
	}
	event.forgetHandle()
	event.dispose()
	*event = MessageEvent{}
	d.spareEvent = event
}
