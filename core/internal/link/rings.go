package link

import (
	"maps"
	"math/bits"
	"slices"
	"sync/atomic"
	"time"

	"niso/core/internal/link/ring"
	"niso/core/internal/sys"
)

// This file has what a hub knows of its links' rings: how many there may be, and when they are given back.

// RingRules say when a link has a ring.
type RingRules struct {
	// Busy is the traffic within one period from which a link asks for a ring. See [scoreOf].
	Busy int
	// Period is how often rings are looked at. One that has carried little since the last time is given back.
	Period time.Duration
}

// Rules are changed only by a test, while there is no link.
var Rules = RingRules{Busy: 1 << 20, Period: time.Second}

// What the rings of a process may take, in each direction.
const (
	maxRings     = 64
	maxRingBytes = 1 << 27
	// ringsPerLimit keeps a ring to this fraction of the queue limit of each of its doms.
	ringsPerLimit = 4
)

// rings is the part of a hub that keeps account of them. The hub's lock guards it.
type rings struct {
	out, in     ringUse
	owners      map[*Link]int // with how many each has, counting an open invitation
	stopSweeper func() bool   // nil while no sweep is due
	denied      atomic.Bool   // the system does not let this process make one
	inbound     atomic.Pointer[[]*inRing]
}

type ringUse struct{ count, bytes int }

// largestRing returns the size of a further ring for a dom with that limit, or 0.
func (h *Hub) largestRing(use *ringUse, limit uint64) int {
	h.mu.Lock()
	defer h.mu.Unlock()
	room := min(int(min(limit/ringsPerLimit, ring.MaxSize)), maxRingBytes-use.bytes)
	if !sys.HasSeals || use.count >= maxRings || room < ring.MinSize {
		return 0
	}
	return 1 << (bits.Len(uint(room)) - 1)
}

// countRing adds 1 or -1 rings of that size.
func (h *Hub) countRing(l *Link, use *ringUse, size, by int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	use.count, use.bytes = use.count+by, use.bytes+by*size
	h.rings.owners[l] += by
	if h.rings.owners[l] == 0 {
		delete(h.rings.owners, l)
	}
	switch hasAny := len(h.rings.owners) > 0; {
	case hasAny && h.rings.stopSweeper == nil:
		h.planSweep()
	case !hasAny:
		h.rings.stopSweeper()
		h.rings.stopSweeper = nil
	}
}

// planSweep keeps no [time.Timer] in the hub, since that type would link all of time's formatting into the library.
func (h *Hub) planSweep() {
	timer := time.AfterFunc(Rules.Period, h.SweepRings)
	h.rings.stopSweeper = func() bool { return timer.Stop() }
}

// listInbound adds or removes a ring that doms may watch.
func (h *Hub) listInbound(r *inRing, listed bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	list := slices.DeleteFunc(slices.Clone(h.inboundRings()), func(other *inRing) bool { return other == r })
	if listed {
		list = append(list, r)
	}
	h.rings.inbound.Store(&list)
}

func (h *Hub) inboundRings() []*inRing {
	if list := h.rings.inbound.Load(); list != nil {
		return *list
	}
	return nil
}

// A RingCount says how many rings a hub writes to and reads from, and their bytes. An open invitation counts as one to read from.
type RingCount struct{ Out, In, Bytes int }

// CountRings returns the hub's.
func (h *Hub) CountRings() RingCount {
	h.mu.Lock()
	defer h.mu.Unlock()
	return RingCount{h.rings.out.count, h.rings.in.count, h.rings.out.bytes + h.rings.in.bytes}
}

// WritesToRing reports whether the link has a ring that the other side has accepted.
func (l *Link) WritesToRing() bool { return l.hasOutRing.Load() }

// SweepRings ends a period: it gives back the rings that have been idle in it.
func (h *Hub) SweepRings() {
	h.mu.Lock()
	owners := slices.Collect(maps.Keys(h.rings.owners))
	h.mu.Unlock()
	t := newTurn()
	defer t.free()
	for _, l := range owners {
		t.with(&l.member, func() {
			l.sweepOutRing(t)
			l.sweepInRing(t)
			l.sweepInvitation()
		})
		t.setHostCallsAside(&l.member)
	}
	t.startHostCalls()
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.rings.stopSweeper != nil {
		h.rings.stopSweeper() // in case a test has called this early
		h.planSweep()
	}
}

// leaveRings puts the whole stream back on the sockets, in both directions, and queues what the other side has committed.
// It returns false if that has to be tried again.
func (l *Link) leaveRings(t *turn) (left bool) {
	if l.outRing == nil && l.inRing == nil {
		return l.lentRing == nil
	}
	t.touch(&l.member)
	l.dropOutRing()
	l.emptyInRing(t)
	return l.inRing == nil && l.lentRing == nil
}

// ringBell wakes the other side of a ring. If the bell's socket is full, that has yet to notice earlier rings.
func (s *socket) ringBell() { _, _ = s.conn.Write(oneByte, nil) }

var oneByte = [][]byte{{0}}

// hearBell empties a bell's socket, and reports whether the other side still has it.
func (s *socket) hearBell(t *turn) (isOpen bool) {
	n, conns, err := s.conn.Read(t.readBuffer()[:256])
	for _, conn := range conns {
		conn.Close()
	}
	return n > 0 && len(conns) == 0 || isAgain(err)
}
