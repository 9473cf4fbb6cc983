package core

import (
	"sync/atomic"
	"unsafe"

	"niso/core/internal/queue"
)

// A Lane is a buffer through which the C wrapper sends plain messages without calling into Go. It is of no use to
// a Go program.
type Lane = queue.Lane

// LaneSize is how many bytes of records a lane holds, and LaneHeader where they start.
const (
	LaneSize   = queue.LaneSize
	LaneHeader = unsafe.Offsetof(Lane{}.Records)
)

// Lanes is where the C wrapper finds a dom's lane, at the dom's number modulo their count.
var Lanes [256]atomic.Pointer[Lane]

// UseLane says that the host knows the dom by this number, and tries the lane before it calls [MessagePort.Send].
func (d *Dom) UseLane(id uintptr) { d.laneUser.ID = id }

// closeLaneOf is for an object that may no longer be sent on, or no longer by its handle.
func (a *agent) closeLaneOf(slot uint32) {
	if l := a.laneUser.Lane(); l != nil && slot != 0 && Handle(l.Port.Load()).Index() == slot {
		l.Close()
	}
}

// offerLane follows a plain send. It opens the lane for a port that seems set to send more.
func (p *MessagePort) offerLane() {
	d := p.dom
	worthTrying := d.laneUser.NoteSend(p.end())
	if to := p.destination(); worthTrying && to != nil && to.MayTakeLane() && p.references() > 0 {
		d.laneUser.Open(Lanes[:], to, uint64(p.handle()), uint64(d.guard.Thread()), d.inbox.Limit())
	}
}
