package core

import (
	"errors"
	"time"

	"niso/core/internal/frame"
	"niso/core/internal/sys"
)

const (
	// A sender writes by itself once this much is waiting.
	writeThreshold = 1 << 15
	// No more than this is turned into frames ahead of the socket, or written in one call.
	writeBatch    = 1 << 17
	writesPerTurn = 8
	// A message that follows a write within this time is taken for part of a burst.
	burstGap = 50 * time.Microsecond
	// A smaller receipt waits for a message to share a write with.
	promptReceipt = 1 << 12
)

// announce coalesces writes. A lone message is written at once by its sender. The rest of a burst waits
// until there is enough of it, its dom runs or waits, or a moment has passed.
func (l *link) announce() alarm {
	switch {
	case !l.told:
		l.told, l.toldAt = true, l.proxy.added
		if sinceLoad() < time.Duration(l.quietAt.Load()) {
			return alarm{(*deferredWrite)(l)}
		}
		return alarm{(*loneWrite)(l)}
	case l.proxy.added-l.toldAt < writeThreshold:
		return alarm{}
	}
	l.toldAt = l.proxy.added
	return alarm{(*bulkWrite)(l)}
}

type (
	loneWrite     link
	bulkWrite     link
	deferredWrite link
	receiptBell   link
)

func (w *deferredWrite) ring() { wire.pump.schedule((*link)(w), soon) }

func (w *loneWrite) ring() {
	wire.lock()
	defer wire.unlock()
	wire.touch((*link)(w))
}

func (w *bulkWrite) ring() {
	if !wire.mu.TryLock() {
		(*deferredWrite)(w).ring()
		return
	}
	defer wire.unlock()
	wire.touch((*link)(w))
}

// ring is called when the local port has taken the first message since a receipt, and again at promptReceipt.
func (b *receiptBell) ring() {
	l := (*link)(b)
	if due := l.receipted.Load() + promptReceipt; l.local.removed.Load() < due {
		l.removals.at.Store(due)
		wire.pump.schedule(l, eventually)
	} else {
		wire.pump.schedule(l, soon)
	}
}

// write sends what the socket will take, and reports whether more is waiting for the socket.
func (l *link) write() (more bool) {
	l.rearm()
	l.stalled = false
	if l.twin() != nil { // the queue is about to be spliced
		return !l.transmit() && !l.stalled
	}
	l.writeReceipt()
	defer l.noteWrite(l.proxy.taken)
	for range writesPerTurn {
		emptied, err := l.encode(writeBatch)
		if !l.transmit() {
			return !l.stalled
		}
		if l.stalled = err != nil; emptied || l.stalled {
			return false
		}
	}
	return true
}

// noteWrite starts a burst if messages have been written since the proxy had given up so many.
func (l *link) noteWrite(takenBefore uint32) {
	if l.proxy.taken != takenBefore {
		l.quietAt.Store(int64(sinceLoad() + burstGap))
	}
}

// rearm has the next message announced.
func (l *link) rearm() {
	defer l.proxy.lock().Unlock()
	l.dock.closeLane()
	l.told = false
}

// owedReceipt returns the weight that the local port has taken, and that the other side has yet to hear of.
func (l *link) owedReceipt() uint64 {
	removed := l.local.removed.Load()
	return removed - min(removed, l.receipted.Load()) // ToFD writes off what has not been taken yet
}

func (l *link) writeReceipt() {
	if l.in == nil || l.closing || l.deaf {
		return
	}
	// Receipts must not pile up behind a process that reads nothing; the socket becoming writable brings them.
	if owed := l.owedReceipt(); owed > 0 && l.unsent.size() < writeBatch {
		l.unsent.set(frame.AppendCount(l.unsent.room(), frame.Receipt, owed))
		l.receipted.Add(owed)
	}
	if l.removals.at.Store(l.receipted.Load() + 1); l.owedReceipt() > 0 && l.unsent.size() < writeBatch {
		wire.pump.schedule(l, eventually) // one was taken just now
	}
}

// encode turns queued messages into frames until limit bytes are unsent. It fails if the next needs
// descriptors that cannot be had, and leaves that message queued.
func (l *link) encode(limit int) (emptied bool, err error) {
	for left := l.proxy.backlog(); left > 0; left-- {
		if l.unsent.size() >= limit {
			return false, nil
		}
		var parcel *packer
		if data, load := l.proxy.peek(); load.hasPortsToCarry() && !l.deaf {
			if parcel, err = l.prepareParcel(len(data), load.ends); err != nil && !errors.Is(err, errParcelTooLarge) {
				return false, err
			}
		}
		var m message
		switch {
		case !l.proxy.next(&m):
			l.encodeEnd()
			continue
		case parcel != nil:
			parcel.pack(m.data, m.cargo)
		case l.deaf:
			wire.drop(m.cargo)
		default:
			l.unsent.set(appendPortless(l.unsent.room(), &m))
		}
		if m.last {
			m.block.recycle()
		}
	}
	return true, nil
}

func (c *cargo) hasPortsToCarry() bool { return c != nil && len(c.ends) > 0 && len(c.attachments) == 0 }

// appendPortless adds the frame of a plain message, or of one whose cargo cannot leave the process.
func appendPortless(to []byte, m *message) []byte {
	if wire.drop(m.cargo); m.cargo.isPlain() {
		return frame.Append(to, frame.Message, m.data)
	}
	return frame.AppendCount(to, frame.Unreadable, uint64(len(m.data)))
}

func (l *link) encodeEnd() {
	l.untwin()
	if l.closing = true; l.successor != nil {
		start := len(l.unsent.room())
		l.unsent.set(frame.AppendDetour(l.unsent.room()))
		l.unsent.attach(start, []*socket{l.successor})
		l.successor = nil
	}
}

// transmit writes unsent frames, and reports whether none is left.
func (l *link) transmit() bool {
	if l.unsent.size() == 0 {
		return true
	}
	err := l.unsent.writeTo(l.out.fd)
	switch {
	case errors.Is(err, sys.ErrShortage):
		l.stalled = true
	case err != nil && !errors.Is(err, sys.ErrAgain):
		l.deafen()
	}
	return l.unsent.size() == 0
}
