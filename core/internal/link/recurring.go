package link

import (
	"maps"
	"slices"

	"niso/core/internal/attachment"
	"niso/core/internal/link/frame"
	"niso/core/internal/link/transport"
	"niso/core/internal/queue"
)

// A container costs many times what a small message does, and so does mapping its memory. So when a shared buffer crosses a ring
// for the second time, the reader is asked to remember it, and later messages only name it. Those must be committed to the
// ring whole: whoever reads them is then the one who remembers.

// recurringBuffers are those that a ring's writer has sent, by their identities. It does not hold them.
type recurringBuffers map[uint64]recurrence

type recurrence struct {
	size       int
	remembered bool // by the reader
	isStale    bool // it has not been sent in this period
}

// maxRecurring bounds the buffers that either side of a ring keeps track of.
const maxRecurring = 64

// contentFor returns how to label the container of a buffer that a message itself has, and not its ports.
func (l *Link) contentFor(b *attachment.SharedBuffer) frame.Content {
	r, identity := l.outRing, attachment.Identity(b)
	if r == nil || !r.IsEntered() {
		return frame.SharedMemory
	}
	known, seen := r.recurring[identity]
	if !seen && len(r.recurring) == maxRecurring {
		return frame.SharedMemory
	}
	total := b.Size()
	for _, other := range r.recurring {
		if other.remembered {
			total += other.size
		}
	}
	remembered := known.remembered || seen && uint64(total) <= l.limit()
	r.recurring[identity] = recurrence{size: b.Size(), remembered: remembered}
	if remembered {
		return frame.RecurringMemory
	}
	return frame.SharedMemory
}

// remind writes the proxy's next message as a reminder, and takes it. It returns false if that cannot be done now.
func (l *Link) remind(t *turn, next *queue.Block) (written bool) {
	list, _ := portables(next)
	if l.outRing == nil || len(next.Cargo().Ends) > 0 || next.Moved() != nil || frame.ReminderSize(len(list), len(next.First())) > frame.MaxReminder {
		return false
	}
	identities := make([]uint64, 0, 8)
	for _, a := range list {
		b, isShared := a.Value.(*attachment.SharedBuffer)
		if !isShared || !l.outRing.recurring[attachment.Identity(b)].remembered {
			return false
		}
		identities = append(identities, attachment.Identity(b))
	}
	written = l.commitWhole(t, frame.AppendReminder(t.readBuffer()[:0], identities, next.First()))
	if !written {
		return false
	}
	for _, identity := range identities {
		l.outRing.recurring[identity] = recurrence{size: l.outRing.recurring[identity].size, remembered: true}
	}
	t.dropped = l.remote.TakeBlock().Reject(t.dropped)
	return true
}

// commitWhole writes what is unsent, and then a frame to the ring. It returns false if none of that has been written.
func (l *Link) commitWhole(t *turn, bytes []byte) (committed bool) {
	if l.lentRing != nil {
		return false
	}
	_ = l.unsent.writeTo(t, (*linkSink)(l)) // a failure comes again at the next write
	r := l.usableRing()
	return r != nil && l.unsent.size() == 0 && r.WriteWhole(bytes)
}

// forgetStaleBuffers ends a period. A buffer that was not sent in it has perhaps no other holder than the reader.
func (l *Link) forgetStaleBuffers(t *turn) {
	recurring := l.outRing.recurring
	for identity, known := range recurring {
		forgotten := known.isStale && (!known.remembered || l.commitWhole(t, frame.AppendCount(nil, frame.Forget, identity)))
		known.isStale = true
		recurring[identity] = known
		if forgotten {
			delete(recurring, identity)
		}
	}
}

// remember keeps the buffers that have come in containers labelled so. If they are too many, the ring ends.
func (l *Link) remember(buffers []*attachment.SharedBuffer) {
	r := l.inRing
	if r == nil || len(buffers) == 0 {
		return
	}
	for _, b := range buffers {
		if _, known := r.remembered[attachment.Identity(b)]; !known {
			b.Retain()
			r.remembered[attachment.Identity(b)] = l.hub.budget.track(b)
		}
	}
	total := 0
	for _, a := range r.remembered {
		total += a.Value.(*attachment.SharedBuffer).Size()
	}
	if len(r.remembered) > maxRecurring || uint64(total) > l.limit() {
		_, _ = r.Shut()
		l.hub.schedule(&l.member, soon) // for a look, which acts on it
	}
}

var errForgotten = transport.Fault("the name of a shared buffer that this process does not have")

func (l *Link) takeReminder(t *turn, body []byte) error {
	identities, message, err := frame.ReadReminder(body)
	if err != nil {
		return err
	}
	if l.inRing == nil {
		return errForgotten
	}
	list := make(attachment.List, len(identities))
	for i, identity := range identities {
		list[i].Value = l.inRing.remembered[identity].Value
		if list[i].Value == nil {
			return errForgotten
		}
	}
	err = checkMapped(list, len(message), l.maxMessage)
	if err != nil {
		return err
	}
	for i, a := range list {
		b := a.Value.(*attachment.SharedBuffer)
		b.Retain()
		list[i] = l.hub.budget.track(b)
	}
	t.added(l.local.AddCopy(message, nil, &queue.Cargo{Attachments: list}))
	return nil
}

func (l *Link) takeForget(t *turn, identity uint64) error {
	if l.inRing == nil || l.inRing.remembered[identity].Value == nil {
		return errForgotten
	}
	t.drop(&queue.Cargo{Attachments: attachment.List{l.inRing.remembered[identity]}})
	delete(l.inRing.remembered, identity)
	return nil
}

func (r *inRing) forgetAll(t *turn) {
	if len(r.remembered) > 0 {
		t.drop(&queue.Cargo{Attachments: attachment.List(slices.Collect(maps.Values(r.remembered)))})
	}
}
