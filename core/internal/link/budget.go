package link

import (
	"sync"
	"time"

	"niso/core/internal/attachment"
	"niso/core/internal/link/transport"
	"niso/core/internal/sys"
)

// A budget keeps unread messages from taking the descriptors that the host needs. Together they may hold half of
// the process's limit, and never any of the reserve. A message that a dom is asking for may take whatever is free.
type budget struct {
	transport transport.Transport

	mu    sync.Mutex
	total share
	uses  map[attachment.Portable]int // by messages that have arrived, and whose events are not over

	// Counting takes long when few of many descriptors are free, so such a count is trusted for a while.
	scarceFree  int
	scarceUntil time.Duration
}

// A share is a link's part of the budget.
type share struct {
	held     int // descriptors that nobody has received yet
	promised int // descriptors that have been admitted, and have yet to arrive
}

const (
	unreadFraction  = 2
	reserveFraction = 4
	maxReserve      = 256
)

// reserve returns how many descriptors are left to the host.
func reserve(limit int) int { return min(limit/reserveFraction, maxReserve) }

// update replaces a link's share.
func (b *budget) update(current *share, next share) {
	if *current == next {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.total.held += next.held - current.held
	b.total.promised += next.promised - current.promised
	*current = next
}

// track takes over a hold on something that has arrived. Its descriptor counts as held until every attachment that
// track has returned for it has been dropped.
func (b *budget) track(value attachment.Portable) attachment.Attachment {
	b.changeUses(value, 1)
	return attachment.Attachment{Value: value, Drop: func() {
		b.changeUses(value, -1)
		value.Release()
	}}
}

func (b *budget) changeUses(value attachment.Portable, by int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	before := len(b.uses)
	b.uses[value] += by
	if b.uses[value] == 0 {
		delete(b.uses, value)
	}
	b.total.held += len(b.uses) - before
}

// admit reports whether so many more descriptors may be opened, and if so promises them to the share.
func (b *budget) admit(to *share, count int, pulled bool) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	needed := b.total.promised + count
	if !pulled {
		limit := b.transport.Limit()
		if b.total.held+needed > limit/unreadFraction {
			return false
		}
		needed += reserve(limit)
	}
	if !b.hasFreeLocked(needed) {
		return false
	}
	b.total.promised += count
	to.promised += count
	return true
}

// allows is [budget.admit] without the promise.
func (b *budget) allows(count int, pulled bool) bool {
	var trial share
	defer b.update(&trial, share{})
	return b.admit(&trial, count, pulled)
}

// isHopeless reports whether so many descriptors would not fit even if the host held no more than its reserve.
func (b *budget) isHopeless(count int) bool {
	limit := b.transport.Limit()
	return count > limit-reserve(limit)
}

// canSettle reports whether pulling a message with so many descriptors would either read it or give up on it.
func (b *budget) canSettle(count int) bool { return b.isHopeless(count) || b.allows(count, true) }

// leavesReserve reports whether so many descriptors can be opened without touching the reserve.
func (b *budget) leavesReserve(count int) bool {
	return b.hasFree(count + reserve(b.transport.Limit()))
}

func (b *budget) hasFree(count int) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.hasFreeLocked(count)
}

func (b *budget) hasFreeLocked(count int) bool {
	const restPerCount = 20 // so that counting takes a twentieth of the time at most
	start := sys.Now()
	if start < b.scarceUntil && count > b.scarceFree {
		return false
	}
	free := b.transport.Free(count)
	if free >= count {
		return true
	}
	end := sys.Now()
	b.scarceFree, b.scarceUntil = free, end+restPerCount*(end-start)
	return false
}
