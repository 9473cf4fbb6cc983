package link

import (
	"time"

	"niso/core/internal/link/frame"
	"niso/core/internal/sys"
)

// The reader decides when a ring is worth its cost, and invites the writer to offer one. An offer comes with descriptors, and the
// messages behind it wait until those fit. So the reader sets them aside first, and one that has none to spare invites nobody.

// An invitation is what a link has learned of its reading, and what it has set aside.
type invitation struct {
	since    time.Duration
	score    int
	backoff  uint8 // each invitation that came to nothing doubles the traffic that the next needs
	isDue    bool
	isStale  bool  // it has been open at a sweep
	reserved []int // nil unless one is open
}

// A run of messages scores its size, within these bounds. So it takes hundreds of small ones, or a few large ones, to be busy.
const (
	minScore = 1 << 12
	maxScore = 1 << 18

	maxBackoff = 10
	// offerDescriptors is how many an offer takes at its reader for a moment: the bell, the interim socket and the memory.
	offerDescriptors = 3
)

func scoreOf(size int) int { return min(max(size, minScore), maxScore) }

// noteRead counts bytes of messages that have been read. It reads the clock only at the start and the end of a count.
func (l *Link) noteRead(size int) {
	v := &l.invitation
	if l.inRing != nil || v.reserved != nil || !l.heard.Shows(frame.OffersRings) {
		return
	}
	if v.score == 0 {
		v.since = sys.Now()
	}
	v.score += scoreOf(size)
	if v.score >= Rules.Busy<<v.backoff {
		v.score, v.isDue = 0, Rules.Busy == 0 || sys.Now()-v.since <= Rules.Period<<v.backoff
	}
}

func (v *invitation) backOff() { v.backoff = min(v.backoff+1, maxBackoff) }

// invite writes an invitation if one is due, and there is room for a ring.
func (l *Link) invite() {
	v, h := &l.invitation, l.hub
	if !v.isDue {
		return
	}
	v.isDue = false
	if l.state != open || l.in == nil || l.inRing != nil || l.unsent.size() >= writeBatch || l.largestInRing() == 0 {
		return
	}
	v.reserved = h.reserveDescriptors(offerDescriptors)
	if v.reserved != nil {
		v.isStale = false
		h.countRing(l, &h.rings.in, 0, 1)
		frame.AppendInvitation(l.unsent.reserve(frame.CountLength)[:0])
	}
}

// largestInRing returns 0 if the link should have none.
func (l *Link) largestInRing() int {
	size := l.hub.largestRing(&l.hub.rings.in, l.limit())
	if size == 0 || !l.received.Load() || !l.hub.budget.leavesReserve(offerDescriptors) {
		return 0
	}
	return size
}

// reserveDescriptors returns so many, or nil.
func (h *Hub) reserveDescriptors(count int) (reserved []int) {
	h.mu.Lock()
	poller := h.pump.poller
	h.mu.Unlock()
	for range count {
		fd, err := poller.Placeholder()
		if err != nil {
			sys.CloseAll(reserved)
			return nil
		}
		reserved = append(reserved, fd)
	}
	return reserved
}

// closeInvitation frees the descriptors, for the offer or for the host.
func (l *Link) closeInvitation() {
	if v := &l.invitation; v.reserved != nil {
		sys.CloseAll(v.reserved)
		v.reserved = nil
		l.hub.countRing(l, &l.hub.rings.in, 0, -1)
	}
}

func (l *Link) sweepInvitation() {
	v := &l.invitation
	if v.reserved != nil && v.isStale {
		l.closeInvitation()
		v.backOff()
	}
	v.isStale = true
}
