package link

import (
	"sync"
	"sync/atomic"
	"time"

	"niso/core/internal/attachment"
	"niso/core/internal/link/frame"
	"niso/core/internal/link/transport"
	"niso/core/internal/status"
	"niso/core/internal/sys"
)

// A Hub is one process's links and servers. While it has none, it has no goroutine and no descriptor.
type Hub struct {
	transport transport.Transport
	budget    budget
	rings     rings
	isBridge  atomic.Bool
	batcher   atomic.Pointer[Batcher]

	mu      sync.Mutex
	holds   int           // its members, and calls that are about to add one
	pump    *pump         // nil while there is no hold
	stopped chan struct{} // closed once the latest pump and all before it have ended

	members map[*member]struct{}
	servers int
	byToken map[frame.Token]*Link // links that may still be reunited
	watched map[sys.Key]*socket
	lastKey sys.Key

	due       map[*member]time.Duration // members that have put work off, and for how long
	timerAt   time.Duration             // zero if the timer is not set
	hasUrgent atomic.Bool

	writing  map[*Link]struct{} // links that may have something left to write
	parcels  uint64             // how many have taken messages from other queues along
	progress chan struct{}      // closed when one of the writing links has had a turn; nil while no flush waits
}

// How long a member's work may be put off.
const (
	// atOnce is for a link that has let the others have their turns, and that no socket would call back.
	atOnce = time.Nanosecond
	// soon is for messages, which wait this long at most for others to share their write.
	soon = 200 * time.Microsecond
	// eventually is for small receipts, and for trying again after a shortage of descriptors.
	eventually = 5 * time.Millisecond
)

// NewHub returns a hub with no members.
func NewHub(carrier transport.Transport) *Hub {
	return &Hub{transport: carrier, budget: budget{transport: carrier, uses: map[attachment.Portable]int{}},
		rings: rings{owners: map[*Link]int{}}}
}

// abilities returns what the hub's links announce. It has rings only where the other side cannot shrink one while it is in use.
func (h *Hub) abilities() frame.Abilities {
	abilities := frame.ReadsOutstanding | frame.ReadsContainers | frame.ReadsFailures
	if sys.HasSeals {
		abilities |= frame.OffersRings
	}
	if h.isBridge.Load() {
		abilities |= frame.IsBridge
	}
	return abilities
}

// shortage is the failure of a call for which the system has refused a descriptor.
func shortage(cause error) error {
	return status.QuotaExceededError.Errorf("the system refused a descriptor for a channel to another process: %v", cause)
}

// hold keeps the pump running until release. Only the first hold can fail.
func (h *Hub) hold() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.holds == 0 {
		err := h.startPump()
		if err != nil {
			return shortage(err)
		}
		h.members, h.byToken, h.watched = map[*member]struct{}{}, map[frame.Token]*Link{}, map[sys.Key]*socket{}
		h.due, h.writing = map[*member]time.Duration{}, map[*Link]struct{}{}
	}
	h.holds++
	return nil
}

func (h *Hub) release() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.releaseLocked()
}

func (h *Hub) releaseLocked() {
	h.holds--
	if h.holds == 0 {
		h.pump.stop()
		h.pump, h.members, h.byToken, h.watched, h.due, h.writing, h.timerAt = nil, nil, nil, nil, nil, nil, 0
		h.hasUrgent.Store(false)
	}
}

// addLocked registers a member. The caller has a hold, and the member gets one of its own.
func (h *Hub) addLocked(m *member) {
	h.members[m] = struct{}{}
	h.holds++
}

func (h *Hub) removeLocked(m *member) {
	delete(h.members, m)
	delete(h.due, m)
	h.releaseLocked()
}

func (h *Hub) allMembers() (all []*member) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for m := range h.members {
		all = append(all, m)
	}
	return all
}

// Count returns how many links and servers there are.
func (h *Hub) Count() (links, servers int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.members) - h.servers, h.servers
}

// schedule gives the member a turn within the delay. It is safe from any goroutine.
func (h *Hub) schedule(m *member, delay time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.scheduleLocked(m, delay)
}

// scheduleLocked returns false if the member has left the hub.
func (h *Hub) scheduleLocked(m *member, delay time.Duration) bool {
	if _, isMember := h.members[m]; !isMember {
		return false
	}
	if current, listed := h.due[m]; listed && current <= delay {
		return true
	}
	h.due[m] = delay
	if delay == soon {
		h.hasUrgent.Store(true)
	}
	h.setTimerLocked(delay)
	return true
}

func (h *Hub) setTimerLocked(delay time.Duration) {
	if at := sys.Now() + delay; h.timerAt == 0 || at < h.timerAt {
		h.timerAt = at
		h.pump.poller.SetTimer(delay)
	}
}

// takeDueLocked appends the members whose work was put off for no longer than the given time.
func (h *Hub) takeDueLocked(list []errand, within time.Duration) []errand {
	many := len(h.due) > 64
	for m, delay := range h.due {
		if delay <= within {
			list = append(list, errand{member: m})
			delete(h.due, m)
			m.isLeftToDom.Store(false)
		}
	}
	if many && len(h.due) == 0 {
		h.due = map[*member]time.Duration{} // going through a map takes as long as when it was fullest
	}
	h.hasUrgent.Store(false)
	return list
}

// WriteDue does now what was put off in the hope of more messages. A dom calls it when it has sent all it
// will for a while.
func (h *Hub) WriteDue() {
	if !h.hasUrgent.Load() {
		return
	}
	h.sendBatch()
	t := newTurn()
	defer t.free()
	h.mu.Lock()
	t.errands = h.takeDueLocked(t.errands, soon)
	h.mu.Unlock()
	t.runErrands()
	t.startHostCalls()
}

// ResumeAll has every member that has stopped reading look at its limit again.
func (h *Hub) ResumeAll() {
	for _, m := range h.allMembers() {
		m.Resume()
	}
}
