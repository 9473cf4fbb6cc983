package link

import (
	"errors"
	"sync/atomic"
	"time"

	"niso/core/internal/link/frame"
	"niso/core/internal/link/ring"
	"niso/core/internal/link/transport"
	"niso/core/internal/queue"
	"niso/core/internal/sys"
)

// writing is the part of a link that gives frames to its socket.
type writing struct {
	unsent    outbox
	spare     []socketPair // made for the ports in the proxy's queue when they were sent
	successor *socket      // what the stream goes on in, behind the proxy's queue

	outRing    *outRing
	lentRing   *outRing    // that a sender is copying into, with no lock
	hasOutRing atomic.Bool // that has been entered
	isInvited  bool        // to offer a ring
	ringSize   int32       // of the next to offer, or 0 for the smallest

	writtenOff uint64 // weight that counts as taken although no receipt has come

	receipted atomic.Uint64 // what the local end had removed when the last receipt was written
	isSparing atomic.Bool   // with receipts
	quietAt   atomic.Int64  // from when a message is taken to be alone, and is written at once
}

const (
	// No more than this is turned into frames ahead of the socket.
	writeBatch    = 1 << 17
	writesPerTurn = 8
	// BurstGap is the time within which a message that follows a write is taken for part of a burst.
	BurstGap = 50 * time.Microsecond
	// A smaller receipt waits for a message to share a write with.
	promptReceipt = 1 << 12
)

// A writeResult is what a link is left waiting for after a turn of writing.
type writeResult uint8

const (
	writtenAll writeResult = iota
	awaitingSocket
	// awaitingDescriptors is also for a parcel that has to be tried again, and for descriptors that the system
	// will not take in flight.
	awaitingDescriptors
	// awaitingSender is for a link whose ring is lent. Taking that back gives it a turn.
	awaitingSender
)

// Announce coalesces writes. A lone message is written at once by its sender. The rest of a burst waits
// until there is enough of it, its dom runs or waits, or a moment has passed.
func (l *Link) Announce(first bool) queue.Bell {
	switch {
	case !first:
		return (*bulkWrite)(l)
	case sys.Now() < time.Duration(l.quietAt.Load()):
		return (*deferredWrite)(l)
	}
	return (*loneWrite)(l)
}

type (
	loneWrite     Link
	bulkWrite     Link
	deferredWrite Link
)

func (w *loneWrite) Ring() {
	t := newTurn()
	defer t.finish()
	t.touch(&w.member)
}

func (w *bulkWrite) Ring() {
	if w.turn.Load() != nil { // the sender has better things to do than to wait for the link
		(*deferredWrite)(w).Ring()
	} else {
		(*loneWrite)(w).Ring()
	}
}

func (w *deferredWrite) Ring() {
	h := w.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	isMember := h.scheduleLocked(&w.member, soon)
	if isMember {
		h.listWritingLocked((*Link)(w))
	}
}

// removed is called when the local port has taken the first message since the link's last turn, and again
// when it has taken enough for a prompt receipt.
func (l *Link) removed() queue.Alarm {
	due := l.receipted.Load() + promptReceipt
	if l.isSparing.Load() {
		due += 63 * promptReceipt
	}
	if l.local.Removed() < due && l.pause.Load() == flowing {
		l.removals.Raise(due)
		l.hub.schedule(&l.member, eventually)
	} else {
		l.hub.schedule(&l.member, soon)
	}
	return queue.Alarm{}
}

// SpareReceipts makes the link slower with them. It is for a sender with many receivers, each of which would wake it.
func (l *Link) SpareReceipts() { l.isSparing.Store(true) }

// write sends what the socket will take.
func (l *Link) write(t *turn) writeResult {
	if l.lentRing != nil {
		return awaitingSender
	}
	l.proxy.Rearm()
	l.enterOutRing()
	if l.counterpart.Load() != nil { // the queue is about to be given to the real end
		return l.transmit(t)
	}
	defer l.noteBurst(l.remote.Taken())
	for range writesPerTurn {
		if l.isInvited {
			result := l.transmitAndOffer(t)
			if result != writtenAll {
				return result
			}
		}
		l.invite()
		withheld := l.writeReceipt()
		emptied, err := l.encode(t, writeBatch)
		if l.state == retired { // by a bad frame in its own ring, which a parcel needed emptied
			return writtenAll
		}
		result := l.transmit(t)
		switch {
		case result != writtenAll:
			return result
		case err != nil:
			return l.handlePackingFailure(err)
		case emptied && !withheld:
			return writtenAll
		}
	}
	return awaitingSocket
}

// transmitAndOffer makes the offer of a ring between two frames.
func (l *Link) transmitAndOffer(t *turn) writeResult {
	result := l.transmit(t)
	if result != writtenAll {
		return result
	}
	err := l.offerRing()
	if err != nil {
		return awaitingSocket
	}
	return writtenAll
}

// handlePackingFailure deals with a parcel that cannot be packed, once all before it has been written.
func (l *Link) handlePackingFailure(err error) writeResult {
	if reason, isFinal := errors.AsType[verdict](err); isFinal {
		l.state, l.failure = closing, string(reason)
		return writtenAll
	}
	if errors.Is(err, errBusy) {
		l.hub.schedule(&l.member, soon)
	}
	return awaitingDescriptors
}

// noteBurst starts a burst if messages have been written since the proxy had given up so many.
func (l *Link) noteBurst(takenBefore uint32) {
	if l.remote.Taken() != takenBefore {
		l.beginBurst()
	}
}

func (l *Link) beginBurst() { l.quietAt.Store(int64(sys.Now() + BurstGap)) }

// owedReceipt returns the weight that the local port has taken, and that the other side has yet to hear of.
func (l *Link) owedReceipt() uint64 {
	removed := l.local.Removed()
	return removed - min(removed, l.receipted.Load())
}

// receiptedAhead returns the weight in the local queue that needs no receipt, because its sender has been exported since.
func (l *Link) receiptedAhead() uint64 {
	receipted := l.receipted.Load()
	return receipted - min(receipted, l.local.Removed())
}

// writeReceipt returns true if it has put the receipt off, so that receipts do not pile up behind a process that reads nothing.
func (l *Link) writeReceipt() (withheld bool) {
	owed := l.owedReceipt()
	if l.in == nil || l.state != open || owed == 0 {
		return false
	}
	if l.unsent.size() >= writeBatch {
		return true
	}
	l.unsent.count(frame.Receipt, owed)
	l.receipted.Add(owed)
	return false
}

// encode turns queued messages into frames until limit bytes are unsent. It fails if the next is a parcel that
// cannot be packed, and leaves that message queued.
func (l *Link) encode(t *turn, limit int) (emptied bool, _ error) {
	if l.state == closing {
		return true, nil
	}
	for stop := l.remote.Queued(); int32(stop-l.remote.Taken()) > 0; l.placeMarks() {
		if l.unsent.size() >= limit {
			return false, nil
		}
		switch next := l.remote.Peek(); {
		case next == nil:
			l.remote.Take(new(queue.Message))
			l.encodeEnd(t)
		case l.state == deaf:
			t.dropped = l.remote.TakeBlock().Reject(t.dropped)
		case l.sendsAsParcel(next):
			if next.Cargo().Attachments != nil && l.unsent.holdsPorts() {
				return false, nil // its containers would only lie here, and take the host's descriptors
			}
			err := l.encodeWithCargo(t, next)
			if err != nil {
				return false, err
			}
		default:
			l.noteTraffic(max(len(next.Bytes()), len(next.First())))
			l.unsent.addPortless(t, l.remote.TakeBlock())
		}
	}
	releasePairs(l.spare)
	l.spare = nil
	return true, nil
}

func (l *Link) encodeWithCargo(t *turn, next *queue.Block) error {
	l.noteTraffic(len(next.First()))
	reminded := l.remind(t, next)
	if reminded {
		return nil
	}
	return l.encodeParcel(t, next)
}

// addPortless takes over a block, and adds a frame for each of its messages. If it has cargo, that is discarded.
func (o *outbox) addPortless(t *turn, b *queue.Block) {
	switch {
	case b.Cargo() != nil || b.Envelope() != nil || !b.CanJoin():
		for range b.Count() { // there are several only if they arrived as unreadable, and those are empty
			o.count(frame.Unreadable, uint64(sizeOnWire(b)))
		}
		t.dropped = b.Reject(t.dropped)
	case b.IsExternal():
		frame.PutHeader(o.reserve(frame.HeaderSize), frame.Header{Kind: frame.Message, Size: b.Size()})
		o.referToMessage(t, b)
	default:
		o.refer(t, b.Bytes(), b) // records are laid out as frames are
	}
}

// A message that can be joined fits a frame.
const _ = uint(frame.MaxMessage - queue.MaxJoined)

// sizeOnWire returns the size by which the block's first message has been weighed.
func sizeOnWire(b *queue.Block) int {
	if b.CanJoin() {
		return b.Size()
	}
	return len(b.First())
}

func (l *Link) encodeEnd(t *turn) {
	l.ruleOutReunion(t)
	l.state = closing
	if l.successor != nil {
		start := l.unsent.end
		frame.AppendDetour(l.unsent.reserve(frame.HeaderSize)[:0])
		l.unsent.enclose(start, []*socket{l.successor})
		l.successor = nil
	} else {
		l.sayFarewell()
	}
}

// transmit writes unsent frames.
func (l *Link) transmit(t *turn) writeResult {
	if l.unsent.size() == 0 {
		return writtenAll
	}
	err := l.unsent.writeTo(t, (*linkSink)(l))
	switch {
	case errors.Is(err, ring.ErrCorrupt):
		l.fail(t, l.explain(err))
		return awaitingSender
	case errors.Is(err, transport.ErrShortage):
		return awaitingDescriptors
	case err != nil && !errors.Is(err, transport.ErrAgain):
		l.deafen(t)
	}
	if l.unsent.size() > 0 {
		return awaitingSocket
	}
	return writtenAll
}
