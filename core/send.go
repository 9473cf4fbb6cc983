package core

import (
	"slices"

	"niso/core/internal/attachment"
	"niso/core/internal/draft"
	"niso/core/internal/link"
	"niso/core/internal/link/frame"
	"niso/core/internal/queue"
)

// Limits on one message.
const (
	// MaxMessageSize is the most bytes that a message can have.
	MaxMessageSize = frame.MaxMessage
	// MaxTransfer is the most ports, and the most attachments, that a message can carry.
	MaxTransfer = link.MaxPorts
)

// An Attachment travels with a message by reference, for what bytes cannot carry. It has a Value, and a Drop that, unless nil, is
// called once, on any goroutine, when the message's event is over or the message is discarded. Only a [*SharedBuffer] and a
// [*Descriptor] can go to another process.
type Attachment = attachment.Attachment

// send is the part that every kind of postMessage shares. A message with no destination is discarded.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-port-post-message-steps
func (d *Dom) send(to *queue.End, bytes queue.Segments, m *draft.Draft, transfer []*MessagePort) (failure error) {
	if len(transfer) == 0 && m.IsSmall(bytes) {
		return d.sendSmall(to, bytes[0], m.Envelope)
	}
	bytes, err := m.SortMoved(bytes, to != nil && to.Writer() != nil)
	defer func() { m.DropCopied(failure) }()
	size := bytes.Size()
	if err == nil {
		err = m.Check(size)
	}
	if err == nil {
		err = d.checkTransfer(transfer) // Step 5, as far as it concerns ports.
	}
	if err == nil {
		err = d.checkRoom(to, queue.Weight(size))
	}
	if err == nil && !m.HandedOver {
		err = checkMemory(size)
	}
	if err != nil {
		return err
	}
	ends, l := endsOf(transfer), d.noteSending(to)
	switch hasCargo := len(ends)+len(m.Attachments) > 0; {
	case l == nil || m.HasMoved():
	case hasCargo && attachment.List(m.Attachments).ArePortable():
		return d.sendAbroad(l, bytes, m, transfer, ends)
	case !hasCargo && !m.HandedOver:
		l.SendLarge(bytes)
		return nil
	}
	detachAll(transfer)
	defer d.afterDetaching(transfer)
	// Steps 4 and 6: a peer sent through its own channel could never be received.
	if to == nil || slices.Contains(ends, to) {
		queue.DiscardAll(m.ToBlock(bytes, ends).Reject(nil))
	} else {
		queue.FinishAdding(to.Add(m.ToBlock(bytes, ends))) // Step 7.
	}
	return nil
}

// sendSmall checks the limit and copies the message under one lock.
func (d *Dom) sendSmall(to *queue.End, data []byte, envelope queue.Envelope) error {
	if to == nil {
		return nil
	}
	if err := checkMemory(len(data)); err != nil {
		return err
	}
	l := d.noteSending(to)
	sent := l != nil && l.SendAnswer(data)
	if sent {
		return nil
	}
	alarm, full := to.Pack(data, envelope, d.inbox.Limit())
	if full {
		return d.queueFull(to, queue.Weight(len(data)))
	}
	alarm.Ring()
	return nil
}

// sendAbroad gets the sockets that a message needs before it detaches the ports, so that a shortage is the caller's
// error and loses no port.
func (d *Dom) sendAbroad(l *link.Link, bytes queue.Segments, m *draft.Draft, transfer []*MessagePort, ends []*queue.End) error {
	shipment, err := l.Prepare(bytes.Size(), ends, m.Attachments)
	if err != nil {
		return err
	}
	detachAll(transfer)
	defer d.afterDetaching(transfer)
	shipment.Commit(m.ToBlock(bytes, ends))
	return nil
}
