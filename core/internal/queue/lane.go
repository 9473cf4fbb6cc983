package queue

import (
	"runtime"
	"sync"
	"sync/atomic"

	"niso/core/internal/sys"
)

// A Lane lets a foreign host send plain messages without calling into Go, which costs more than the rest of a send.
//
// It is open for one port, on one thread, and only while a message would need no decision: the peer is
// started, has room, and would not have to be woken. The host appends records, and whoever next locks the peer's
// end queues them first. So nothing can tell such a message from one that was sent by a call.
type Lane struct {
	// The host's C code uses the exported fields too. Busy guards them; the atomic ones are also peeked at without it.
	Busy    atomic.Uint32 // a spin lock
	Used    atomic.Uint32
	Room    uint32 // the host leaves a message to Go if Used would pass this; 0 while the lane is shut
	Count   uint32
	Weight  uint64
	Dom     uintptr
	Port    atomic.Uint64 // the handle that it is open for, or 0
	Thread  atomic.Uint64
	_       [16]byte
	Records [LaneSize]byte

	// These three are changed with the target's lock held.
	target atomic.Pointer[laneTarget]
	to     *End
	limit  uint64 // on the amount of that end

	carried atomic.Bool // a message has gone through it since it was opened
	claimed atomic.Bool // by a dom, until that is freed
	pinner  runtime.Pinner
}

// LaneSize is how many bytes of records a lane holds.
const LaneSize = maxPackedBlock

// ClaimLane gives a dom the lane at a place in the host's table, which it fills on first use. It returns nil if
// another dom has that lane. A lane is never freed, so the host can look at it whatever has become of the dom.
func ClaimLane(place *atomic.Pointer[Lane], dom uintptr) *Lane {
	if place.Load() == nil {
		fresh := new(Lane)
		placed := place.CompareAndSwap(nil, fresh)
		if placed {
			fresh.pinner.Pin(fresh)
		}
	}
	l := place.Load()
	wasClaimed := l.claimed.Swap(true)
	if wasClaimed {
		return nil
	}
	l.lock()
	defer l.unlock()
	l.Dom = dom
	return l
}

// GiveUp closes the lane, and lets another dom claim it.
func (l *Lane) GiveUp() {
	l.Close()
	l.claimed.Store(false)
}

// HasCarried reports whether a message has gone through the lane since the last [Lane.Open].
func (l *Lane) HasCarried() bool { return l.carried.Load() }

// MayTakeLane reports, without a lock, whether [Lane.Open] has a chance of succeeding.
func (e *End) MayTakeLane() bool { return e.reader.Load() != nil || e.proxy.Load() != nil }

// Open leads the lane to an end, unless the next message for that needs a decision.
func (l *Lane) Open(to *End, port, thread, limit uint64) {
	l.Close()
	l.carried.Store(false)
	defer to.lock().Unlock()
	target := to.laneTarget()
	if target == nil || target.open != nil || !to.fitsLane(limit) {
		return
	}
	target.open, l.to, l.limit = l, to, limit
	l.target.Store(target)
	l.lock()
	defer l.unlock()
	l.Room = LaneSize
	l.Port.Store(port)
	l.Thread.Store(thread)
}

// Close queues what is in the lane, and takes no more that way. It is safe from any thread, and accepts nil.
func (l *Lane) Close() {
	if l == nil {
		return
	}
	if target := l.target.Load(); target != nil {
		target.guard.Lock()
		defer target.guard.Unlock()
		if target.open == l {
			target.close()
		}
	}
}

func (l *Lane) lock() {
	for !l.Busy.CompareAndSwap(0, 1) {
		for range 100 {
			if l.Busy.Load() == 0 {
				break
			}
		}
		if l.Busy.Load() != 0 {
			sys.Yield()
		}
	}
}

func (l *Lane) unlock() { l.Busy.Store(0) }

// unload queues the lane's messages, and shuts it if asked. The caller has locked its target.
func (l *Lane) unload(shut bool) {
	l.lock()
	defer l.unlock()
	if used := l.Used.Load(); used > 0 {
		l.to.takeFromLane(l.Records[:used], int(l.Count), l.Weight)
		l.Count, l.Weight = 0, 0
		l.Used.Store(0)
		if !l.carried.Load() {
			l.carried.Store(true)
		}
	}
	if shut || !l.to.fitsLane(l.limit) {
		l.Room = 0
		l.Port.Store(0)
	}
}

// takeFromLane queues records without waking anybody, since a lane is open only while that is not needed.
func (e *End) takeFromLane(records []byte, count int, weight uint64) {
	if e.closed {
		return
	}
	e.packRecords(records, count, weight, nil)
	e.queued += uint32(count)
	e.added += weight
	if r := e.reader.Load(); r != nil {
		e.home.Load().announce(r, count)
	}
}

// fitsLane reports whether the locked end could take a full lane and stay within the limit.
func (e *End) fitsLane(limit uint64) bool { return e.amount()+LaneSize <= limit }

// laneTarget returns where a lane to the locked end would lead, or nil if its next message needs a decision.
func (e *End) laneTarget() *laneTarget {
	switch proxy := e.proxy.Load(); {
	case e.closed || e.waiter() != nil:
	case e.reader.Load() != nil && !e.muted && !e.home.Load().needsAlarm():
		return &e.home.Load().lanes
	case proxy != nil && proxy.told:
		return &proxy.lanes
	}
	return nil
}

// A laneTarget is the part of an inbox or a proxy that one lane at a time can lead to. That lane may hold messages
// that come before any other that has yet to be queued.
type laneTarget struct {
	guard *sync.Mutex // of the ends behind it, which the caller of each method holds
	open  *Lane
	// changes counts whatever would keep the lane's next message from being an inbox's next task. The host reads it; see [Inbox.Changes].
	changes uint32
}

func (t *laneTarget) unload() {
	if t.open != nil && t.open.Used.Load() > 0 {
		t.open.unload(false)
	}
}

// keepLimit follows an addition to the end, and leaves the messages near its limit to Go.
func (t *laneTarget) keepLimit(e *End) {
	if t.open != nil && t.open.to == e && !e.fitsLane(t.open.limit) {
		t.close()
	}
}

func (t *laneTarget) closeIfTo(e *End) {
	if t.open != nil && t.open.to == e {
		t.close()
	}
}

func (t *laneTarget) close() {
	if l := t.open; l != nil {
		t.changes++
		l.unload(true)
		t.open, l.to = nil, nil
		l.target.Store(nil)
	}
}
