package core

import (
	"bytes"
	"math"
	"slices"
	"time"

	"niso/core/internal/attachment"
	"niso/core/internal/queue"
)

// A MessageEventSource is a [*MessagePort], a [*Window] or a [*WindowProxy].
type MessageEventSource interface {
	Object
	isMessageEventSource()
}

func (*MessagePort) isMessageEventSource() {}
func (*Window) isMessageEventSource()      {}
func (*WindowProxy) isMessageEventSource() {}

// MessageEventInit sets up a new message event.
type MessageEventInit struct {
	EventInit
	Data        []byte
	Origin      string
	LastEventID string
	Source      MessageEventSource
	Ports       []*MessagePort
}

// A MessageEvent delivers one message.
//
// https://html.spec.whatwg.org/multipage/comms.html#the-messageevent-interface
type MessageEvent struct {
	Event
	data        []byte
	origin      string
	lastEventID string
	source      MessageEventSource // held
	ports       []*MessagePort     // held
	attachments attachment.List
	block       *queue.Block // held, since the data that the event was delivered with lies in it
	portsSeen   bool
}

// NewMessageEvent returns an event for [EventTarget.DispatchEvent]. It copies the data.
func (d *Dom) NewMessageEvent(eventType string, init MessageEventInit) (*MessageEvent, error) {
	if err := d.checkMessageEventInit(init); err != nil {
		return nil, err
	}
	e := &MessageEvent{Event: Event{flags: init.EventInit}}
	e.initEvent(d, e, eventType, d.now())
	e.fill(init)
	return e, nil
}

// Restore returns an event in the state that a delivered one is in after its dispatch, without the
// message. With it a binding can let go of each event, and get it back for the rare script that kept one.
func (d *Dom) Restore(target AnyEventTarget, origin string, timeStamp float64) *MessageEvent {
	e := &MessageEvent{origin: origin}
	e.initEvent(d, e, messageType, d.born+time.Duration(math.Round(timeStamp*float64(time.Millisecond))))
	e.trusted = true
	e.setTarget(target.AsEventTarget())
	return e
}

// InitMessageEvent resets the event, unless it is being dispatched. It copies the data.
//
// https://html.spec.whatwg.org/multipage/comms.html#dom-messageevent-initmessageevent
func (e *MessageEvent) InitMessageEvent(eventType string, bubbles, cancelable bool, data []byte,
	origin, lastEventID string, source MessageEventSource, ports []*MessagePort,
) error {
	init := MessageEventInit{Data: data, Origin: origin, LastEventID: lastEventID, Source: source, Ports: ports}
	if err := e.dom.checkMessageEventInit(init); err != nil || e.dispatching {
		return err
	}
	e.hold() // the ports that it lets go of may have a drop that releases it
	defer e.letGo()
	e.fill(init)
	e.InitEvent(eventType, bubbles, cancelable)
	return nil
}

func (d *Dom) checkMessageEventInit(init MessageEventInit) error {
	for i, port := range init.Ports {
		if port == nil || port.dom.agent != d.agent {
			return TypeError.Errorf("ports[%d] is not a port of this dom", i)
		}
	}
	if init.Source != nil {
		return d.checkOwns(init.Source, "the source")
	}
	return nil
}

func (e *MessageEvent) fill(init MessageEventInit) {
	oldSource, oldPorts := e.source, e.ports
	e.data, e.origin, e.lastEventID = bytes.Clone(init.Data), init.Origin, init.LastEventID
	e.source, e.ports = init.Source, slices.Clone(init.Ports)
	eachHeld(e.source, e.ports, (*object).hold)
	eachHeld(oldSource, oldPorts, (*object).letGo)
}

func eachHeld(source MessageEventSource, ports []*MessagePort, do func(*object)) {
	if source != nil {
		do(source.base())
	}
	for _, port := range ports {
		do(port.base())
	}
}

// Data returns the message's bytes. Do not change them.
func (e *MessageEvent) Data() []byte { return e.data }

// Origin returns the sender's origin, which is empty for a port's message.
func (e *MessageEvent) Origin() string { return e.origin }

// LastEventID returns the string that the event was made with.
func (e *MessageEvent) LastEventID() string { return e.lastEventID }

// Source returns the sender of a window's message, what the event was made with, or nil.
func (e *MessageEvent) Source() MessageEventSource { return e.source }

// Ports returns the ports that came with the message, which a Go program then has to close. If no
// listener asks for them, they are closed when the dispatch ends.
func (e *MessageEvent) Ports() []*MessagePort {
	e.portsSeen = true
	return slices.Clone(e.ports)
}

// Attachments returns the values that came with the message. They are dropped with the event, which
// for a Go program is when the dispatch ends; after that there are none.
func (e *MessageEvent) Attachments() []Attachment {
	return attachment.WithMoved(e.attachments, e.block)
}

// CanRejectLater reports whether [Options.Deserialize] may leave its work to the first listener and
// [MessageEvent.Reject]: there is a listener, and none would be used up by a message that it rejects.
func (e *MessageEvent) CanRejectLater() bool {
	return e.target != nil && e.target.lastingMessageListeners() > 0
}

// Reject is for a listener that finds that it cannot deserialize the message. No further listener is
// called, the ports are closed, and messageerror fires.
func (e *MessageEvent) Reject() error {
	if !e.atTarget || !e.dom.delivery.isFiring(e) {
		return InvalidStateError.Errorf("only a message that is being delivered can be rejected")
	}
	e.dom.delivery.rejected = true
	e.StopImmediatePropagation()
	return nil
}

func (e *MessageEvent) closePorts() {
	for _, port := range e.ports {
		port.Close()
	}
}

// leaveDataToCollector is for a Go program, which may keep the data for ever and never says when it is done. So the
// block is never released, and never reused. Bytes that were handed over must go back to their owners, and are copied.
func (e *MessageEvent) leaveDataToCollector() {
	if e.block.HasOwners() {
		e.data = bytes.Clone(e.data)
	} else {
		e.block = nil
	}
}

// dropLoans gives back what the event has of its sender's: the attachments, and the memory of the data.
func (e *MessageEvent) dropLoans() {
	if attachments := e.attachments; attachments != nil {
		e.attachments = nil
		defer e.releaseBlock()
		attachments.Drop()
	}
	e.releaseBlock()
}

func (e *MessageEvent) releaseBlock() {
	block := e.block
	e.block = nil
	block.Release().Discard()
}

func (e *MessageEvent) dispose() {
	source, ports := e.source, e.ports
	e.source, e.ports = nil, nil
	eachHeld(source, ports, (*object).letGo)
	e.Event.dispose()
	e.dropLoans()
}
