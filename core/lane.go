package core

import (
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"

	"niso/core/internal/sys"
)

// A Lane lets a foreign host send plain messages without calling into Go, which costs more than the rest of a send.
//
// The core opens it for one port, on one thread, and only while a message would need no decision: the peer is
// started, has room, and would not have to be woken. The host appends records, and whoever next locks the peer's
// end queues them first. So nothing can tell such a message from one that was sent by a call.
type Lane struct {
	// The host reads these too. All are guarded by busy; the atomic ones are also peeked at without it.
	busy    atomic.Uint32 // a spin lock
	used    atomic.Uint32
	room    uint32 // the host leaves a message to Go if used would pass this; 0 while the lane is shut
	count   uint32
	weight  uint64
	dom     uintptr
	port    atomic.Uint64 // the handle that it is open for, or 0
	thread  atomic.Uint64
	_       [16]byte
	records [LaneSize]byte

	// These two are changed with the dock's lock held.
	dock  atomic.Pointer[dock]
	to    *end
	limit uint64 // on what may wait there

	carried atomic.Bool // a message has gone through it since it was opened
	taken   atomic.Bool // by a dom, until that is freed
	pinner  runtime.Pinner
}

// LaneSize is how many bytes of records a lane holds, and LaneHeader where they start.
const (
	LaneSize   = maxPackedBlock
	LaneHeader = unsafe.Offsetof(Lane{}.records)
)

// Lanes is where a host finds a dom's lane, at the dom's number modulo their count. A lane is never freed, so
// looking there is safe whatever has become of the dom.
var Lanes [256]atomic.Pointer[Lane]

// A laneUser is the sending agent's side.
type laneUser struct {
	id     uintptr // the host's number for the dom; 0 if it uses no lane
	lane   atomic.Pointer[Lane]
	last   *MessagePort
	streak uint32 // calls that sent on last, in a row
}

// UseLane says that the host knows the dom by this number, and tries the lane before it calls [MessagePort.Send].
func (d *Dom) UseLane(id uintptr) { d.laneUser.id = id }

func (l *Lane) lock() {
	for !l.busy.CompareAndSwap(0, 1) {
		for range 100 {
			if l.busy.Load() == 0 {
				break
			}
		}
		if l.busy.Load() != 0 {
			sys.Yield()
		}
	}
}

func (l *Lane) unlock() { l.busy.Store(0) }

// unload queues the lane's messages, and shuts it if asked. The caller has locked its dock.
func (l *Lane) unload(shut bool) {
	l.lock()
	defer l.unlock()
	if used := l.used.Load(); used > 0 {
		if !l.to.closed {
			l.to.arrived.packRecords(l.records[:used])
			l.to.count(int(l.count), l.weight)
			if r := l.to.reader.Load(); r != nil {
				r.dom.inbox.announce(r, int(l.count)) // the lane is open only while this needs no alarm
			}
		}
		l.count, l.weight = 0, 0
		l.used.Store(0)
		if !l.carried.Load() {
			l.carried.Store(true)
		}
	}
	if shut || !l.to.fitsLane(l.limit) {
		l.room = 0
		l.port.Store(0)
	}
}

// fitsLane reports whether the locked end could take a full lane and stay within the limit.
func (e *end) fitsLane(limit uint64) bool {
	return e.added+LaneSize <= limit || e.added-e.removed.Load()+LaneSize <= limit
}

// A dock is where one lane at a time can lead: an inbox, or a link. The lane may hold messages that come before
// any other that has yet to be queued.
type dock struct {
	guard *sync.Mutex // of the ends behind it, which the caller of each method holds
	lane  *Lane
}

func (d *dock) unloadLane() {
	if d.lane != nil && d.lane.used.Load() > 0 {
		d.lane.unload(false)
	}
}

// keepLimit follows an addition to the end, and leaves the messages near its limit to Go.
func (d *dock) keepLimit(e *end) {
	if d.lane != nil && d.lane.to == e && !e.fitsLane(d.lane.limit) {
		d.closeLane()
	}
}

// closeLane queues what is in the lane, and takes no more that way.
func (d *dock) closeLane() {
	if l := d.lane; l != nil {
		l.unload(true)
		d.lane, l.to = nil, nil
		l.dock.Store(nil)
	}
}

// dockFor returns where a lane to the locked end would lead, or nil if its next message needs a decision.
func dockFor(e *end) *dock {
	switch reader, link := e.reader.Load(), e.link.Load(); {
	case e.closed:
	case reader != nil && !reader.muted && !reader.dom.inbox.needsAlarm():
		return &reader.dom.inbox.dock
	case link != nil && link.told:
		return &link.dock
	}
	return nil
}

// close is safe from any thread, and accepts nil.
func (l *Lane) close() {
	if l == nil {
		return
	}
	if d := l.dock.Load(); d != nil {
		d.guard.Lock()
		defer d.guard.Unlock()
		if d.lane == l {
			d.closeLane()
		}
	}
}

// closeLaneOf is for an object that may no longer be sent on, or no longer by its handle.
func (a *agent) closeLaneOf(slot uint32) {
	if l := a.laneUser.lane.Load(); l != nil && slot != 0 && uint32(l.port.Load()&MaxHandles) == slot {
		l.close()
	}
}

// closeLaneUnlessOn makes the thread that had the lane find out that another is using the dom.
func (a *agent) closeLaneUnlessOn(thread Thread) {
	if l := a.laneUser.lane.Load(); l != nil && l.thread.Load() != uint64(thread) {
		l.close()
	}
}

// offerLane follows a plain send. It opens the lane for a port that seems set to send more.
func (p *MessagePort) offerLane() {
	u := &p.dom.laneUser
	if u.last != p {
		u.last, u.streak = p, 0
		return
	}
	// Where the last attempt came to nothing, as when the receiver sleeps between messages, try only now and then.
	const retryEvery = 64
	l := u.lane.Load()
	if u.streak++; u.streak%retryEvery != 1 && (l == nil || !l.carried.Load()) {
		return
	}
	to := p.destination()
	if to == nil || to.reader.Load() == nil && to.link.Load() == nil || p.slot == 0 || p.dom.handles.slot(p.slot).count.Load() == 0 {
		return
	}
	if l == nil {
		if l = u.claimLane(); l == nil {
			return
		}
	}
	_, handle := p.dom.handles.place(p)
	if l.port.Load() == uint64(handle) {
		return // it was only full
	}
	l.close()
	l.carried.Store(false)
	l.open(to, handle, p.dom.guard.thread(), p.dom.queueLimit())
}

func (l *Lane) open(to *end, port Handle, thread Thread, limit uint64) {
	defer to.lock().Unlock()
	d := dockFor(to)
	if d == nil || d.lane != nil || !to.fitsLane(limit) {
		return
	}
	d.lane, l.to, l.limit = l, to, limit
	l.dock.Store(d)
	l.lock()
	defer l.unlock()
	l.room = LaneSize
	l.port.Store(uint64(port))
	l.thread.Store(uint64(thread))
}

// claimLane returns nil if another dom has the lane at this one's place.
func (u *laneUser) claimLane() *Lane {
	place := &Lanes[u.id%uintptr(len(Lanes))]
	if place.Load() == nil {
		if fresh := new(Lane); place.CompareAndSwap(nil, fresh) {
			fresh.pinner.Pin(fresh)
		}
	}
	l := place.Load()
	if l.taken.Swap(true) {
		return nil
	}
	l.lock()
	defer l.unlock()
	l.dom = u.id
	u.lane.Store(l)
	return l
}

func (u *laneUser) giveUpLane() {
	if l := u.lane.Swap(nil); l != nil {
		l.close()
		l.taken.Store(false)
	}
	u.id, u.last = 0, nil
}
