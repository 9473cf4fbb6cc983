package link

import (
	"time"

	"niso/core/internal/link/ring"
	"niso/core/internal/queue"
	"niso/core/internal/sys"
)

// A RingWatch is a waiting dom that reads the rings that are for it alone, in the pump's place. A message then costs no system
// call if the dom spins, and one wake if it sleeps. The zero watch has not begun.
type RingWatch struct {
	rings [maxWatched]*inRing
	count int
}

// maxWatched bounds what beginning to wait costs. The pump reads any further rings.
const maxWatched = sys.MaxWords - 1

// Begin reports whether the dom of the inbox has any ring to watch.
func (w *RingWatch) Begin(h *Hub, home *queue.Inbox) bool {
	for _, r := range h.inboundRings() {
		if w.count == maxWatched || !r.link.local.Home().LeadsTo(home) || r.link.IsPaused() {
			continue
		}
		wasWatched := r.watched.Swap(true)
		held := !wasWatched && r.hold()
		if held {
			r.SetWake(ring.NoWake)
			w.rings[w.count] = r
			w.count++
		}
	}
	return w.count > 0
}

// Poll reads what has arrived.
func (w *RingWatch) Poll() {
	for _, r := range w.rings[:w.count] {
		if r.needsTurn() {
			r.takeTurn()
		}
	}
}

func (r *inRing) needsTurn() bool { return r.HasNews() && !r.link.IsPaused() && !r.dropped.Load() }

func (r *inRing) takeTurn() {
	t := newTurn()
	defer t.free()
	t.errands = append(t.errands, errand{&r.link.member, ringNews, sys.Readable})
	t.runErrands()
	t.startHostCalls()
}

// ringNews stands in an errand for the socket that is ready, if it is the link's ring that has something.
var ringNews = new(socket)

// Sleep is [queue.Inbox.SleepThread] that a commit to one of the rings ends too. Poll afterwards.
func (w *RingWatch) Sleep(home *queue.Inbox, words *sys.Words, timeout time.Duration) {
	words.Reset()
	for _, r := range w.rings[:w.count] {
		r.SetWake(ring.ByFutex)
		if r.needsTurn() {
			return
		}
		words.AddShared(r.Futex(), ring.ByFutex)
	}
	home.SleepThreadOr(words, timeout)
}

// End gives the rings back to the pump, and reads what has come meanwhile.
func (w *RingWatch) End() {
	for _, r := range w.rings[:w.count] {
		r.watched.Store(false)
		r.link.isLeftToDom.Store(false)
		r.SetWake(ring.ByBell)
		if r.needsTurn() {
			r.takeTurn()
		}
	}
	w.release()
}

// Suspend is [RingWatch.End] for a dom that has work, and that looks at its rings again before it next waits or finds its queues
// empty. Meanwhile a writer wakes nobody: an answer often comes sooner than that, and waking the pump for it would take longer than
// the whole exchange. If the dom stays away, the pump takes the rings back by its timer.
func (w *RingWatch) Suspend() {
	for _, r := range w.rings[:w.count] {
		r.SetWake(ring.NoWake)
		r.watched.Store(false)
		hasTimer := r.link.isLeftToDom.Swap(true)
		if !hasTimer {
			r.link.hub.schedule(&r.link.member, eventually)
		}
	}
	w.release()
}

func (w *RingWatch) release() {
	for i, r := range w.rings[:w.count] {
		r.release()
		w.rings[i] = nil
	}
	w.count = 0
}
