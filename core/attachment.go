package core

import (
	"slices"
	"sync/atomic"
)

// An Attachment travels with a message by reference, for what bytes cannot carry, such as shared memory.
type Attachment struct {
	Value any
	// Drop, unless nil, is called once, on any goroutine, when the message's event is over or the
	// message is discarded.
	Drop func()
}

func dropAll(attachments []Attachment) {
	finishEach(attachments, func(attachment Attachment) {
		if attachment.Drop != nil {
			attachment.Drop()
		}
	})
}

// sharedAttachments are dropped when the sender and every receiver have released them.
type sharedAttachments struct {
	originals []Attachment
	holders   atomic.Int64
}

// shareAttachments returns nil if there are none.
func shareAttachments(attachments []Attachment) *sharedAttachments {
	if len(attachments) == 0 {
		return nil
	}
	s := &sharedAttachments{originals: slices.Clone(attachments)}
	s.holders.Store(1)
	return s
}

// take returns one receiver's list, which releases its share when it is dropped.
func (s *sharedAttachments) take() []Attachment {
	s.holders.Add(1)
	list := make([]Attachment, len(s.originals))
	for i, original := range s.originals {
		list[i].Value = original.Value
	}
	list[0].Drop = s.release
	return list
}

func (s *sharedAttachments) release() {
	if s != nil && s.holders.Add(-1) == 0 {
		dropAll(s.originals)
	}
}
