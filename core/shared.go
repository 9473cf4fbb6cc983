package core

import "niso/core/internal/attachment"

type (
	// A Resource is a [*SharedBuffer], a [*Descriptor], or [*Kept] or [*Moved] bytes. Retain adds a holder, Release ends a hold, and the
	// last one frees it. As the Value of an [Attachment] it needs no Drop: the message has a hold of its own.
	Resource = attachment.Resource
	// A SharedBuffer is memory that every thread and process which holds it sees. Its method Bytes returns that.
	SharedBuffer = attachment.SharedBuffer
	// A Descriptor is an open file, socket or the like, which can travel to any thread or process. Its method FD lends it.
	Descriptor = attachment.Descriptor
	// Kept bytes come from [Dom.Keep]. Their method Bytes returns them.
	Kept = attachment.Kept
	// Moved bytes, as the Value of an [Attachment], are a part of the message that is not copied, and counts towards no limit.
	Moved = attachment.Moved
)

// MaxSharedBufferSize is the most bytes that a [SharedBuffer] can have.
const MaxSharedBufferSize = attachment.MaxSharedBufferSize

// NewSharedBuffer returns zeroed memory, which the caller has to release.
func NewSharedBuffer(size int) (*SharedBuffer, error) { return attachment.NewSharedBuffer(size) }

// NewDescriptor returns a duplicate of fd, which the caller has to release.
func NewDescriptor(fd int) (*Descriptor, error) { return attachment.NewDescriptor(fd) }

// NewMoved returns bytes that belong at an offset in the rest of their message. The caller has to release them, and the last holder drops the owner.
func NewMoved(bytes []byte, offset int, owner Attachment) *Moved {
	return attachment.NewMoved(bytes, offset, owner)
}

// FindResource returns the resource with that Number. If that has been freed, it returns one that cannot be retained or sent.
func FindResource(number uint64) Resource { return attachment.Find(number) }

// Keep lets the caller read and change bytes of the event's data, or with nil of the dom's latest batch, until it releases the
// result. They stay where they are, unless they were broadcast or handed over, or are of a Go program's event.
func (d *Dom) Keep(event *MessageEvent, bytes []byte) (*Kept, error) {
	if event == nil {
		return attachment.Keep(bytes, HasMemory, d.batchLoan.Blocks()...)
	}
	return attachment.Keep(bytes, HasMemory, event.block)
}
