package queue

// This file has the owner's side of an end, for one message at a time. Only the owner may call these.

// A Message has been taken from an end. Its taker owns the cargo, and has a hold on the block.
type Message struct {
	Data     []byte
	Envelope Envelope
	Cargo    *Cargo
	Block    *Block
}

// Backlog returns the number of items that can be taken.
func (e *End) Backlog() int {
	defer e.lock().Unlock()
	return int(e.queued - e.taken)
}

// Waiting returns the number of messages that can be taken, and their weight.
func (e *End) Waiting() (count int, weight uint64) {
	defer e.lock().Unlock()
	count = int(e.queued - e.taken)
	if e.hungUp && count > 0 {
		count-- // the notice is no message
	}
	return count, e.added - e.removed.Load()
}

// HasMessage reports whether the next item is a message.
func (e *End) HasMessage() bool { return e.Peek() != nil }

// Peek returns the block of the oldest message, or nil if there is none.
func (e *End) Peek() *Block {
	if e.unread == nil {
		mu := e.lock()
		e.unread = e.arrived.take()
		mu.Unlock()
	}
	return e.unread
}

// Exhausted reports whether the peer has closed and every message has been taken. The notice may have been taken too.
func (e *End) Exhausted() bool {
	defer e.lock().Unlock()
	return e.hungUp && e.unread == nil && e.arrived.empty()
}

// SawClose reports whether the close notice has been taken.
func (e *End) SawClose() bool { return e.sawClose }

// Take moves the oldest item, which must exist, into m. It returns false for the close notice.
func (e *End) Take(m *Message) bool {
	b := e.Peek()
	e.taken++
	if b == nil {
		e.sawClose = true
		return false
	}
	before := b.weight
	*m = Message{b.takeFirst(), b.envelope, b.cargo, b}
	b.charge += b.cargo.leaveQueue()
	e.chargeMappings(b.cargo, -1)
	b.cargo = nil
	e.removed.Add(uint64(before - b.weight))
	e.lend(b)
	return true
}

// TakePlain fills the list with the oldest messages of one block, unless they have cargo or an envelope, or cannot be joined.
// It returns their number, and adds their memory to the loan.
func (e *End) TakePlain(into [][]byte, loan *Loan, hasMemory func(bytes int) bool) (count int) {
	b := e.Peek()
	if b == nil || b.cargo != nil || b.envelope != nil || len(into) == 0 {
		return 0
	}
	var joined *Block
	if b.Moved() != nil {
		joined = b.Join(hasMemory)
		if joined == nil {
			return 0
		}
	}
	before := b.weight
	count = min(len(into), int(b.count))
	for i := range count {
		into[i] = b.takeFirst()
	}
	e.taken += uint32(count)
	e.lend(b)
	e.removed.Add(uint64(before - b.weight))
	loan.add(b, into[0])
	if joined != nil {
		into[0] = joined.First()
		loan.add(joined, into[0])
	}
	return count
}

// lend gives the taker of messages a hold on their block. If they were its last, that is the queue's own hold.
func (e *End) lend(b *Block) {
	if b.count > 0 {
		b.Hold()
	} else {
		e.unlinkFirst()
	}
}

// unlinkFirst takes the oldest block out of the queue, and leaves its hold to the caller.
func (e *End) unlinkFirst() *Block {
	b := e.unread
	e.unread, b.next = b.next, nil
	e.held.Add(-b.charge - b.cargo.leaveQueue())
	e.chargeMappings(b.cargo, -1)
	e.noteMoved(b, -1)
	return b
}
