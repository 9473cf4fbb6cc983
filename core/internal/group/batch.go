package group

import (
	"sync/atomic"
	"time"

	"niso/core/internal/link"
	"niso/core/internal/queue"
	"niso/core/internal/sys"
)

// A batch is consecutive broadcasts of one source that go out as one record. Each then costs its sender one copy, however many
// receive it, and a receiver nothing but its share of one. The member's lock guards it.
type batch struct {
	isOpen   atomic.Bool // and stays so until the links have it
	route    *Route
	sender   *queue.Inbox
	first    Record // whose data has all the broadcasts
	count    uint64
	capacity int // that its receivers have been asked for

	burstEnd time.Duration // until when a broadcast begins a batch, and does not go out at once
}

const (
	maxBatch   = 1 << 16
	maxBatched = 1 << 14
)

// capacityFor returns that of a batch which a broadcast of that size should begin, or 0 if it should go out alone. If the last batch
// had several, the next broadcast is taken for the start of another burst: sent alone, it would wake every receiver a second time.
func (b *batch) capacityFor(size int, limit uint64) int {
	capacity := int(min(limit/4, maxBatch))
	if size > maxBatched || queue.RecordSize(size) > capacity || b.count <= 1 && sys.Now() >= b.burstEnd {
		return 0
	}
	return capacity
}

func (b *batch) noteSent() { b.burstEnd = sys.Now() + link.BurstGap }

func (b *batch) open(r *Route, sender *queue.Inbox, first *Record, capacity int) {
	b.first = Record{Kind: batched, Key: first.Key, Source: first.Source, Number: first.Number, Data: b.first.Data[:0]}
	b.route, b.sender, b.count, b.capacity = r, sender, 0, capacity
	b.isOpen.Store(true)
	r.member.hub.Defer(&r.member.batcher)
}

// add reports whether the broadcast continues the batch, and has become part of it.
func (b *batch) add(r *Route, sender *queue.Inbox, record *Record, data queue.Segments) bool {
	size := data.Size()
	continues := b.route == r && b.sender == sender && record.Source == b.first.Source && record.Number == b.first.Number+b.count &&
		size <= maxBatched && len(b.first.Data)+queue.RecordSize(size) <= b.capacity
	if continues {
		b.first.Data, b.count = queue.AppendRecord(b.first.Data, data), b.count+1
	}
	return continues
}

// send gives the batch, if there is one, to the links.
func (b *batch) send() {
	if b.route == nil {
		return
	}
	b.first.Data = b.first.appendEnding(b.first.Data)
	last := b.first
	last.Number += b.count - 1
	b.route.emit(b.sender, &last, b.first.Data, nil)
	b.route, b.sender = nil, nil
	b.isOpen.Store(false)
}

// A batcher is a member as its hub sees it.
type batcher Member

func (m *batcher) SendBatch() {
	if m.batch.isOpen.Load() {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.batch.send()
	}
}
