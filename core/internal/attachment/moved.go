package attachment

import (
	"slices"

	"niso/core/internal/queue"
	"niso/core/internal/status"
)

// Moved bytes are a part of a message that stays where it is, and whose memory passes from the sender to the receiver.
type Moved struct {
	counted
	bytes  []byte
	offset int
	owner  Attachment
}

// NewMoved returns bytes that belong at an offset in the rest of their message. The owner is dropped after their last holder.
func NewMoved(bytes []byte, offset int, owner Attachment) *Moved {
	m := &Moved{bytes: bytes, offset: offset, owner: owner}
	register(m, List{owner}.Drop)
	return m
}

// Bytes may be used only while the caller has a hold.
func (m *Moved) Bytes() []byte { return m.bytes }

// Offset returns how many bytes of the message come before these, without other moved ones.
func (m *Moved) Offset() int { return m.offset }

// Owner lends what keeps the memory.
func (m *Moved) Owner() Attachment { return m.owner }

// MovedList is the moved parts of one message, in order. It implements [queue.MovedParts].
type MovedList struct{ List }

func isMoved(a Attachment) bool {
	_, ok := a.Value.(*Moved)
	return ok
}

// SplitMoved returns the moved parts among the attachments, and the others. It fails unless their offsets ascend within the size.
func SplitMoved(attachments []Attachment, size int) (parts MovedList, others []Attachment, _ error) {
	if !slices.ContainsFunc(attachments, isMoved) {
		return parts, attachments, nil
	}
	least := 0
	for i, a := range attachments {
		m, ok := a.Value.(*Moved)
		switch {
		case !ok:
			others = append(others, a)
		case m.offset < least || m.offset > size:
			return parts, nil, status.TypeError.Errorf("the moved bytes at index %d have the offset %d, which is not from %d to %d", i, m.offset, least, size)
		default:
			parts.List, least = append(parts.List, a), m.offset
		}
	}
	return parts, others, nil
}

// Hold returns a copy that has a hold on each part.
func (l MovedList) Hold() MovedList { return MovedList{hold(l.List)} }

// Size returns the bytes of all parts.
func (l MovedList) Size() (size int) {
	for _, a := range l.List {
		size += len(a.Value.(*Moved).bytes)
	}
	return size
}

// Insert returns the whole message, given the rest of it.
func (l MovedList) Insert(rest queue.Segments) (whole queue.Segments) {
	parts, offset := l.List, 0
	for _, segment := range rest {
		for len(parts) > 0 && parts[0].Value.(*Moved).offset <= offset+len(segment) {
			m := parts[0].Value.(*Moved)
			whole = append(whole, segment[:m.offset-offset], m.bytes)
			segment, offset, parts = segment[m.offset-offset:], m.offset, parts[1:]
		}
		whole, offset = append(whole, segment), offset+len(segment)
	}
	for _, a := range parts { // which are left only if there is no rest
		whole = append(whole, a.Value.(*Moved).bytes)
	}
	return whole
}

// WithMoved returns the attachments of a message, followed by the moved parts that its block has.
func WithMoved(attachments List, b *queue.Block) []Attachment {
	parts, _ := b.Moved().(MovedList)
	return slices.Concat(attachments, parts.List)
}
