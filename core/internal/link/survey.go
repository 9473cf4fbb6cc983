package link

import (
	"errors"
	"slices"

	"niso/core/internal/attachment"
	"niso/core/internal/link/frame"
	"niso/core/internal/queue"
	"niso/core/internal/status"
)

// errTooLarge is the failure of a message that does not fit into one frame with the backlogs of its ports.
var errTooLarge = status.QuotaExceededError.Errorf(
	"the message and the backlogs of its ports are above the limit of %d bytes for going to another process", frame.MaxParcel)

var errBusy = errors.New("another goroutine is using a channel that the parcel needs")

// A survey finds out what packing a parcel takes, and changes nothing that a port can see, though it empties their rings. Unless it finds something
// busy, it leaves every channel in the parcel locked or reserved, so that packing cannot fail.
type survey struct {
	move        queue.Move
	size        int // no less than the frame's
	pairs       int
	attachments attachment.List
	busy        bool
}

// linkOverhead is room for a receipt, a greeting and padding.
const linkOverhead = 64

// take goes through the ends, and those in their backlogs. The caller finishes the move.
func (s *survey) take(t *turn, carrier *Link, messageSize int, ends []*queue.End, attachments attachment.List) {
	s.size, s.attachments = frame.ParcelHeadSize+frame.Padded(messageSize), slices.Clone(attachments)
	for left := slices.Clone(ends); len(left) > 0; {
		e := left[len(left)-1]
		left = left[:len(left)-1]
		s.takeEnd(t, carrier, e)
		for b := range e.Gathered {
			s.size += framesSize(b)
			if carrier.sendsAsParcel(b) {
				list, _ := portables(b)
				left, s.attachments = append(left, b.Cargo().Ends...), append(s.attachments, list...)
			}
		}
	}
	s.size += len(s.attachments) * frame.PortSize
}

func (s *survey) takeEnd(t *turn, carrier *Link, e *queue.End) {
	s.size += frame.PortSize + linkOverhead
	reserved := s.move.Reserve(e)
	far := Of(e)
	usable := reserved
	if far != nil {
		usable = t.tryLock(&far.member) && far == Of(e) && far.leaveRings(t) && far.pause.Load() != forUnpacking
		usable = usable && carrier.state != retired
	}
	s.busy = s.busy || !usable
	hungUp := e.Gather()
	switch {
	case hungUp || e.Closed():
		s.size += len(e.Failure())
	case far == nil:
		s.pairs++
	case !usable:
	case far.holdsPorts(carrier):
		s.pairs++
		s.size += far.partial.size
	default:
		s.size += far.partial.size + far.unsent.size()
		for b := range far.remote.Gathered {
			s.size += framesSize(b)
		}
	}
}

// framesSize returns no less than a block's messages take as frames, without their ports.
func framesSize(b *queue.Block) int {
	if b.Envelope() != nil {
		return b.Count() * frame.CountLength
	}
	if b.IsExternal() {
		return frame.ParcelHeadSize + frame.Padded(sizeOnWire(b))
	}
	return frame.ParcelHeadSize + len(b.Bytes())
}

// holdsPorts reports whether the link has ports or containers among what it has yet to send. Those must not travel with its
// end: one of them could be the very port that is to receive it.
func (l *Link) holdsPorts(carrier *Link) bool {
	if l == carrier || l.unsent.holdsPorts() {
		return true
	}
	l.remote.Gather()
	for b := range l.remote.Gathered {
		if needsParcel(b) {
			return true
		}
	}
	return false
}

var errReserve = errors.New("the receiver is not taking its messages, and the descriptors that are left are for the host")

// makePairs returns so many new connections, or none. While the link is backed up they would lie unread, and so
// may not come out of the host's reserve.
func (l *Link) makePairs(count int) (pairs []socketPair, _ error) {
	if count > 0 && l.unsent.size() > 0 && !l.hub.budget.leavesReserve(2*count) {
		return nil, shortage(errReserve)
	}
	for range count {
		pair, err := l.hub.newSocketPair()
		if err != nil {
			releasePairs(pairs)
			return nil, err
		}
		pairs = append(pairs, pair)
	}
	return pairs, nil
}
