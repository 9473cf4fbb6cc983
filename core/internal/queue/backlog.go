package queue

// This file has the owner's side of an end, for whole blocks and whole queues. Only the owner may call these.
// None of them counts weight as removed: the messages are still on their way.

// Gather moves what has arrived to where the owner can go through it without the lock. It reports whether the
// peer has closed, so that no more will come.
func (e *End) Gather() (hungUp bool) {
	defer e.lock().Unlock()
	e.gatherLocked()
	return e.hungUp
}

func (e *End) gatherLocked() {
	if e.arrived.empty() {
		return
	}
	tail := &e.unread
	for *tail != nil {
		tail = &(*tail).next
	}
	*tail = e.arrived.take()
}

// Gathered yields the blocks that have been gathered, oldest first.
func (e *End) Gathered(yield func(*Block) bool) {
	for b := e.unread; b != nil; b = b.next {
		if !yield(b) {
			return
		}
	}
}

// TakeBlock takes the block that [End.Peek] has returned. The caller gets the queue's hold on it, and owns its cargo.
func (e *End) TakeBlock() *Block {
	e.taken += uint32(e.unread.count)
	return e.unlinkFirst()
}

// TakeGathered is [End.TakeBlock] for every block that has been gathered.
func (e *End) TakeGathered() (blocks []*Block) {
	for e.unread != nil {
		blocks = append(blocks, e.TakeBlock())
	}
	return blocks
}

// Dump empties the queue of a closed end that has no reader, and appends what must be discarded.
func (e *End) Dump(loads []*Cargo) []*Cargo {
	mu := e.lock()
	e.gatherLocked()
	e.taken = e.queued
	mu.Unlock()
	for e.unread != nil {
		loads = e.unlinkFirst().Reject(loads)
	}
	return loads
}

// Queued returns how many items have ever been added. Like [End.Taken], it wraps.
func (e *End) Queued() uint32 {
	defer e.lock().Unlock()
	return e.queued
}

// Taken returns how many items have ever been taken.
func (e *End) Taken() uint32 { return e.taken }

// inherit appends the queue of another end, which the caller owns and has locked, unless this end has closed.
// It returns the cargo that has moved.
func (e *End) inherit(from *End) (_ Alarm, loads []*Cargo) {
	from.gatherLocked()
	defer e.lock().Unlock()
	count := int(from.queued - from.taken)
	if e.closed || count == 0 {
		return Alarm{}, nil
	}
	if x := from.extras.Load(); x != nil && x.failure.Load() != nil {
		e.needExtras().failure.Store(x.failure.Load())
	}
	var weight uint64
	for from.unread != nil {
		b := from.unlinkFirst()
		if b.cargo != nil {
			loads = append(loads, b.cargo)
		}
		weight += uint64(b.weight)
		e.appendBlock(b)
	}
	from.taken, e.hungUp = from.queued, from.hungUp
	return e.announce(count, weight), loads
}
