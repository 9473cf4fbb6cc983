package link

import (
	"niso/core/internal/link/frame"
	"niso/core/internal/queue"
)

// This file has the two ways in which a message goes from its sender's memory straight into the ring.

// SendAnswer commits a small message to the ring at once, if it is the first since the link last read and nothing is ahead of it. That
// spares it a turn, which would take longer than the rest of its way. It returns false, and has done nothing, otherwise.
// It is for the owner of the local end.
func (l *Link) SendAnswer(message []byte) (sent bool) {
	locked := l.quietAt.Load() == 0 && l.WritesToRing() && l.mu.TryLock()
	if !locked {
		return false
	}
	defer l.mu.Unlock()
	r, weight := l.idleRing(), queue.Weight(len(message))
	if r == nil || !queue.Fits(l.remote.Amount(), weight, l.limit()) {
		return false
	}
	var room [frame.CountLength + frame.HeaderSize]byte
	head, owed := room[:0], l.owedReceipt()
	if owed > 0 {
		head = frame.AppendCount(head, frame.Receipt, owed)
	}
	head = head[:len(head)+frame.HeaderSize]
	frame.PutHeader(head[len(head)-frame.HeaderSize:], frame.Header{Kind: frame.Message, Size: len(message)})
	sent = r.WriteWhole(head, message, padding(len(message)))
	if sent {
		l.receipted.Add(owed)
		l.remote.Charge(weight)
		l.noteTraffic(len(message))
		l.beginBurst()
	}
	return sent
}

// idleRing returns the ring if a message may go there next, or nil.
func (l *Link) idleRing() *outRing {
	if l.state != open || l.counterpart.Load() != nil || l.hasUnwritten() {
		return nil
	}
	return l.usableRing()
}

// SendLarge sends a message of plain bytes that is too large to be packed. It is for the owner of the local end, and may run the host's code.
func (l *Link) SendLarge(message queue.Segments) {
	sent := l.sendDirect(message)
	if !sent {
		queue.FinishAdding(l.remote.Add(queue.Gather(message, nil, nil)))
	}
}

// sendDirect copies the message from where it lies into the ring, and so spares it the proxy's queue. Only what does not fit is
// copied to be written later. It returns false, and has done nothing, if there is no ring or if other messages are ahead.
func (l *Link) sendDirect(message queue.Segments) (sent bool) {
	if !l.WritesToRing() {
		return false
	}
	size := message.Size()
	t := newTurn()
	defer t.finish()
	r := l.lendRing(t, size)
	if r == nil {
		return false
	}
	// No lock is held over the copy, since the pump may need it for this link, and would keep all others waiting.
	var few [8][]byte
	header := t.header[:]
	frame.PutHeader(header, frame.Header{Kind: frame.Message, Size: size})
	pieces := append(append(append(few[:0], header), message...), padding(size))
	written, _ := r.Write(pieces) // a failure comes again when the rest is written
	rest := copyFrom(pieces, written)
	t.step(&l.member, func() { l.takeRingBack(t, r, size, rest) })
	return true
}

var zeros [7]byte

func padding(size int) []byte { return zeros[:frame.Padded(size)-size] }

// lendRing returns nil unless the ring may take a message of that size next. Until it is taken back, nothing else is written.
func (l *Link) lendRing(t *turn, size int) *outRing {
	t.lock(&l.member)
	defer t.unlockAll()
	r := l.idleRing()
	if r == nil {
		return nil
	}
	l.lentRing = r
	l.noteTraffic(size)
	l.remote.Charge(queue.Weight(size))
	return r
}

func (l *Link) takeRingBack(t *turn, r *outRing, size int, rest *queue.Block) {
	l.lentRing = nil
	if l.outRing != r {
		r.close()
	}
	switch {
	case rest == nil:
	case l.state != open:
		rest.Release()
	default:
		l.unsent.refer(t, rest.Bytes(), rest)
		if l.outRing != nil {
			l.noteStall(size)
		}
	}
}

// copyFrom returns a buffer with the bytes of the pieces from an offset on, or nil if there are none.
func copyFrom(pieces queue.Segments, offset int) *queue.Block {
	size := pieces.Size() - offset
	if size == 0 {
		return nil
	}
	buffer := queue.NewBuffer(size)
	for _, piece := range pieces {
		skipped := min(offset, len(piece))
		buffer.Append(piece[skipped:])
		offset -= skipped
	}
	return buffer
}
