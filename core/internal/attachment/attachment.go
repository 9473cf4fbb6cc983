// Package attachment keeps what travels with a message by reference, until it is dropped: the host's own things, and
// resources such as shared buffers. It knows nothing of doms or sockets. Its one lock guards the table of resources.
package attachment

import (
	"slices"
	"sync/atomic"

	"niso/core/internal/each"
	"niso/core/internal/queue"
	"niso/core/internal/status"
)

// An Attachment travels with a message by reference, for what bytes cannot carry, such as shared memory.
type Attachment struct {
	Value any
	// Drop, unless nil, is called once, on any goroutine, when the message's event is over or the
	// message is discarded.
	Drop func()
}

// A List is the attachments of a message, or the owners of its bytes, as a queue holds them.
type List []Attachment

// Copy returns nil if there are none.
func Copy(attachments []Attachment) queue.Attachments {
	if len(attachments) == 0 {
		return nil
	}
	return hold(attachments)
}

// hold returns a copy in which each resource has a hold, and a Drop that ends it.
func hold(attachments []Attachment) List {
	list := slices.Clone(attachments)
	for i, a := range list {
		if r, ok := a.Value.(Resource); ok && a.Drop == nil {
			r.Retain()
			list[i].Drop = r.Release
		}
	}
	return list
}

// HoldAgain returns a list with holds of its own on the same attachments, each of which is a [Resource].
func (l List) HoldAgain() List {
	bare := make(List, len(l))
	for i, a := range l {
		bare[i].Value = a.Value
	}
	return hold(bare)
}

// Check returns an error if a resource among the attachments has been freed.
func Check(attachments []Attachment) error {
	for i, a := range attachments {
		if r, ok := a.Value.(Resource); ok && r.base().isFreed() {
			return status.TypeError.Errorf("the attachment at index %d has been freed, since its last holder has let go", i)
		}
	}
	return nil
}

// CopyOwners returns nil if no owner needs to be told when the bytes are free.
func CopyOwners(owners []Attachment) queue.Attachments {
	if !slices.ContainsFunc(owners, func(owner Attachment) bool {
		_, isResource := owner.Value.(Resource)
		return owner.Drop != nil || isResource
	}) {
		return nil
	}
	return Copy(owners)
}

// Drop tells the host that they are no longer needed.
func (l List) Drop() {
	each.Finish(l, func(attachment Attachment) {
		if attachment.Drop != nil {
			attachment.Drop()
		}
	})
}

// Memory includes the boxed value and the closure that the C ABI makes for each.
func (l List) Memory() int { return 24 + 72*len(l) }

// Mappings returns the shared buffers.
func (l List) Mappings() (mappings []queue.Mapping) {
	for _, a := range l {
		if b, ok := a.Value.(*SharedBuffer); ok {
			mappings = append(mappings, b)
		}
	}
	return mappings
}

// A Portable attachment can go to another process, as its descriptor.
type Portable interface {
	Resource
	FD() int
}

// ArePortable reports whether each attachment is a [Portable].
func (l List) ArePortable() bool {
	return !slices.ContainsFunc(l, func(a Attachment) bool {
		_, ok := a.Value.(Portable)
		return !ok
	})
}

// Shared attachments are dropped when the sender and every receiver have released them.
type Shared struct {
	originals List
	holders   atomic.Int64
}

// Share returns nil if there are none.
func Share(attachments []Attachment) *Shared {
	if len(attachments) == 0 {
		return nil
	}
	s := &Shared{originals: hold(attachments)}
	s.holders.Store(1)
	return s
}

// Take returns one receiver's list, which releases its share when it is dropped.
func (s *Shared) Take() List {
	s.holders.Add(1)
	list := make([]Attachment, len(s.originals))
	for i, original := range s.originals {
		list[i].Value = original.Value
	}
	list[0].Drop = s.Release
	return list
}

// Release gives up one share. It accepts nil.
func (s *Shared) Release() {
	if s == nil {
		return
	}
	left := s.holders.Add(-1)
	if left == 0 {
		s.originals.Drop()
	}
}
