package queue

import "sync/atomic"

// A LaneUser is what a dom knows of its lane, and of its latest sends.
type LaneUser struct {
	ID     uintptr // the host's number for the dom; 0 if it uses no lane
	lane   atomic.Pointer[Lane]
	last   *End
	streak uint32 // calls that sent from last, in a row
}

// Lane returns the dom's, or nil. It is safe from any thread.
func (u *LaneUser) Lane() *Lane { return u.lane.Load() }

// NoteSend reports whether the sends from that end seem set to go on, so that a lane is worth trying.
func (u *LaneUser) NoteSend(from *End) bool {
	if u.last != from {
		u.last, u.streak = from, 0
		return false
	}
	// Where the last attempt came to nothing, as when the receiver sleeps between messages, try only now and then.
	const retryEvery = 64
	u.streak++
	l := u.Lane()
	return u.streak%retryEvery == 1 || l != nil && l.HasCarried()
}

// Open is [Lane.Open] for the dom's lane in the host's table, unless another dom has that.
func (u *LaneUser) Open(table []atomic.Pointer[Lane], to *End, port, thread, limit uint64) {
	l := u.Lane()
	if l == nil {
		l = ClaimLane(&table[u.ID%uintptr(len(table))], u.ID)
		u.lane.Store(l)
	}
	// A lane that is open for this port already was only full.
	if l != nil && l.Port.Load() != port {
		l.Open(to, port, thread, limit)
	}
}

// CloseUnlessOn makes the thread that had the lane find out that another is using the dom.
func (u *LaneUser) CloseUnlessOn(thread uint64) {
	if l := u.Lane(); l != nil && l.Thread.Load() != thread {
		l.Close()
	}
}

// GiveUp is for a dom that is freed.
func (u *LaneUser) GiveUp() {
	l := u.lane.Swap(nil)
	if l != nil {
		l.GiveUp()
	}
	u.ID, u.last = 0, nil
}
