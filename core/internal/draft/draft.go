// Package draft has a message between the call that sends it and its queue: it checks the message's limits, and makes
// its block. It knows nothing of ports, and has no lock.
package draft

import (
	"niso/core/internal/attachment"
	"niso/core/internal/link"
	"niso/core/internal/link/frame"
	"niso/core/internal/queue"
	"niso/core/internal/status"
)

// A Draft is a message that has yet to be checked. Its bytes are passed beside it, since in it their list would move to the heap.
type Draft struct {
	Attachments []attachment.Attachment
	Envelope    queue.Envelope

	HandedOver bool // there is one segment, which is not copied
	Owners     []attachment.Attachment

	moved  attachment.MovedList
	copied attachment.List // parts that were to be moved, and are among the bytes instead
}

// SortMoved takes the moved parts out of the attachments. For a message that is about to leave the process, it returns them among the
// bytes instead, so that they are copied only once; after sending that, call [Draft.DropCopied].
func (d *Draft) SortMoved(bytes queue.Segments, isLeaving bool) (_ queue.Segments, err error) {
	d.moved, d.Attachments, err = attachment.SplitMoved(d.Attachments, bytes.Size())
	if err == nil {
		err = attachment.Check(d.moved.List)
	}
	if isLeaving && d.moved.List != nil {
		bytes, d.copied, d.moved = d.moved.Insert(bytes), d.moved.List, attachment.MovedList{}
	}
	return bytes, err
}

// HasMoved reports whether [Draft.SortMoved] has set parts aside.
func (d *Draft) HasMoved() bool { return d.moved.List != nil }

// DropCopied follows a send, with its result.
func (d *Draft) DropCopied(err error) {
	if err == nil {
		d.copied.Drop()
	}
}

// Check returns an error for a message that is above a limit, or that has an attachment which has been freed.
func (d *Draft) Check(size int) error {
	err := CheckSize(size)
	if err != nil {
		return err
	}
	if count := max(len(d.Attachments), len(d.Owners)); count > link.MaxPorts {
		return status.QuotaExceededError.Errorf("the message has %d attachments, above the limit of %d", count, link.MaxPorts)
	}
	return attachment.Check(d.Attachments)
}

// CheckForBroadcast is [Draft.Check] for a message that may have many receivers.
func (d *Draft) CheckForBroadcast(size int) error {
	parts, _, err := attachment.SplitMoved(d.Attachments, size)
	if parts.List != nil || err != nil {
		return status.TypeError.Errorf("a broadcast cannot have moved bytes, since those go to one receiver")
	}
	return d.Check(size)
}

// CheckSize returns an error for a message that has too many bytes.
func CheckSize(size int) error {
	if size > frame.MaxMessage {
		return status.QuotaExceededError.Errorf("the message has %d bytes, above the limit of %d", size, frame.MaxMessage)
	}
	return nil
}

// IsSmall reports whether the message can be packed into a block with others, unless it has ports.
func (d *Draft) IsSmall(bytes queue.Segments) bool {
	return len(bytes) == 1 && len(bytes[0]) <= queue.MaxPacked && len(d.Attachments) == 0 && !d.HandedOver
}

// ToBlock copies the message, unless it is handed over, and takes over its attachments and the ends.
func (d *Draft) ToBlock(bytes queue.Segments, ends []*queue.End) *queue.Block {
	var cargo *queue.Cargo
	if len(ends) > 0 || len(d.Attachments) > 0 {
		cargo = &queue.Cargo{Ends: ends, Attachments: attachment.Copy(d.Attachments)}
	}
	if d.HandedOver {
		return queue.Refer(bytes[0], attachment.CopyOwners(d.Owners), d.Envelope, cargo)
	}
	if d.moved.List != nil {
		return queue.WithMoved(bytes, d.moved.Hold(), d.Envelope, cargo)
	}
	return queue.Gather(bytes, d.Envelope, cargo)
}
