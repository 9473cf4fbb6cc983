package link

import (
	"slices"
	"sync/atomic"
	"time"

	"niso/core/internal/queue"
	"niso/core/internal/status"
)

// senders is the part of a link that knows whose flush has to wait for it. A sender is named by its dom's inbox.
type senders struct {
	sender atomic.Pointer[queue.Inbox] // the latest, which waits for everything that the link has to write
	marks  []mark                      // of the others
	listed atomic.Bool                 // the link is among the hub's writing ones
}

// A mark is how far a link must have written for one sender's flush to succeed.
type mark struct {
	sender *queue.Inbox // nil if it is not known, and then every flush waits
	// Until the sender's messages have been turned into frames, the mark is a count of the proxy's items.
	items    uint32
	position uint64
	placed   bool
	overdue  bool // a flush has waited for it in vain
}

// senderOfBacklog returns who has sent the messages that wait for the peer of an end, or nil if several may have.
func senderOfBacklog(sending *queue.End) *queue.Inbox {
	if sending.HasMoved() {
		return nil
	}
	return sending.Home()
}

// NoteSender comes before each send, and makes the sender's flush wait for it.
func (l *Link) NoteSender(sender *queue.Inbox) {
	if l.sender.Load() != sender {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.switchSender(sender)
	}
}

func (l *Link) switchSender(sender *queue.Inbox) {
	previous := l.sender.Swap(sender)
	if previous != nil && l.hasUnwritten() {
		l.addMark(previous)
	}
}

// addMark makes a sender wait for everything that has been queued so far.
func (l *Link) addMark(sender *queue.Inbox) {
	*l.markOf(sender) = mark{sender: sender, items: l.remote.Queued()}
	l.placeMarks()
}

// markPosition makes a sender wait for every frame that has been encoded so far.
func (l *Link) markPosition(sender *queue.Inbox) {
	m := l.markOf(sender)
	if m.placed { // otherwise it is further on already
		m.position, m.overdue = l.unsent.end, false
	}
}

func (l *Link) markOf(sender *queue.Inbox) *mark {
	i := slices.IndexFunc(l.marks, func(m mark) bool { return m.sender == sender })
	if i < 0 {
		i, l.marks = len(l.marks), append(l.marks, mark{sender: sender, placed: true})
	}
	return &l.marks[i]
}

// placeMarks follows the encoding of messages.
func (l *Link) placeMarks() {
	for i := range l.marks {
		if m := &l.marks[i]; !m.placed && int32(l.remote.Taken()-m.items) >= 0 {
			m.position, m.placed = l.unsent.end, true
		}
	}
}

func (l *Link) isReached(m mark) bool { return m.placed && m.position <= l.unsent.start }

func (l *Link) hasUnwritten() bool {
	return l.state != retired && (l.unsent.size() > 0 || l.remote.Backlog() > 0)
}

// waitingSenders returns those that have something unwritten.
func (l *Link) waitingSenders() (waiting []*queue.Inbox) {
	if !l.hasUnwritten() {
		return nil
	}
	for _, m := range l.marks {
		if !l.isReached(m) {
			waiting = append(waiting, m.sender)
		}
	}
	return append(waiting, l.sender.Load())
}

// updateWriting ends a link's turn. The hub lists the links that have something to write, so that a flush need
// not look at the others.
func (l *Link) updateWriting() {
	l.marks = slices.DeleteFunc(l.marks, l.isReached)
	if !l.listed.Load() && !l.hasUnwritten() {
		return
	}
	h := l.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	h.noteProgressLocked()
	// This is asked again under the hub's lock, since a sender lists the link without waiting for the link's own.
	if l.hasUnwritten() {
		h.listWritingLocked(l)
	} else {
		l.listed.Store(false)
		delete(h.writing, l)
	}
}

func (h *Hub) listWritingLocked(l *Link) {
	l.listed.Store(true)
	h.writing[l] = struct{}{}
}

func (h *Hub) noteProgressLocked() {
	if h.progress != nil {
		close(h.progress)
		h.progress = nil
	}
}

// A Flush says what to wait for.
type Flush struct {
	// Sender is the inbox of the dom whose messages must have left the process. With nil, all must have.
	Sender  *queue.Inbox
	Timeout time.Duration
	// Routine says that nobody has asked for this flush. It then skips messages of unknown senders that a flush has
	// waited for in vain, so that one stalled channel does not hold up the end of every dom.
	Routine bool
}

// Flush fails if links still have messages to write when the time is up.
func (h *Hub) Flush(f Flush) error {
	h.sendBatch()
	h.WriteDue()
	var timeIsUp chan struct{} // time.After would link the formatting of times into the library
	var waiting []*Link
	for {
		var progress <-chan struct{}
		waiting, progress = h.stillWriting(f, waiting)
		if progress == nil {
			return nil
		}
		if timeIsUp == nil {
			timeIsUp = make(chan struct{})
			timer := time.AfterFunc(f.Timeout, func() { close(timeIsUp) })
			defer timer.Stop()
		}
		select {
		case <-progress:
			if len(waiting) == 0 {
				return nil
			}
		case <-timeIsUp:
			return h.giveUp(f)
		}
	}
}

// IsFlushed reports whether a sender's messages have left the process. It does not wait.
func (h *Hub) IsFlushed(sender *queue.Inbox) bool {
	h.sendBatch()
	h.WriteDue()
	return len(h.holdingUp(Flush{Sender: sender})) == 0
}

// stillWriting returns links to wait for, and a channel that is closed when that may have changed. With
// none, the channel is for the pump's end if that is near, or else nil.
func (h *Hub) stillWriting(f Flush, known []*Link) ([]*Link, <-chan struct{}) {
	progress := h.watchProgress()
	for len(known) > 0 && !known[0].holdsUp(f) {
		known = known[1:]
	}
	if len(known) == 0 {
		known = h.holdingUp(f)
	}
	if len(known) > 0 {
		return known, progress
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.holds == 0 {
		return nil, h.stopped
	}
	return nil, nil
}

func (h *Hub) watchProgress() <-chan struct{} {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.progress == nil {
		h.progress = make(chan struct{})
	}
	return h.progress
}

// holdingUp returns the links that the flush has to wait for. Packing a parcel moves messages from one link to another,
// perhaps to one that has been looked at already. So a search that finds none counts only if no parcel was packed meanwhile.
func (h *Hub) holdingUp(f Flush) (links []*Link) {
	for settled := false; len(links) == 0 && !settled; {
		h.mu.Lock()
		before := h.parcels
		for l := range h.writing {
			links = append(links, l)
		}
		h.mu.Unlock()
		links = slices.DeleteFunc(links, func(l *Link) bool { return !l.holdsUp(f) })
		h.mu.Lock()
		settled = h.parcels == before
		h.mu.Unlock()
	}
	return links
}

// noteMovedMessages is for a link that has packed messages from other queues into a parcel.
func (l *Link) noteMovedMessages() {
	l.hub.mu.Lock()
	defer l.hub.mu.Unlock()
	l.hub.parcels++
	l.hub.listWritingLocked(l)
}

func (l *Link) holdsUp(f Flush) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case !l.hasUnwritten() || l.counterpart.Load() != nil:
		return false
	case f.Sender == nil || f.Sender == l.sender.Load():
		return true
	}
	return slices.ContainsFunc(l.marks, func(m mark) bool {
		return !l.isReached(m) && (m.sender == f.Sender || m.sender == nil && (!m.overdue || !f.Routine))
	})
}

func (h *Hub) giveUp(f Flush) error {
	links := h.holdingUp(f)
	for _, l := range links {
		l.mu.Lock()
		for i := range l.marks {
			l.marks[i].overdue = true
		}
		l.mu.Unlock()
	}
	if len(links) == 0 {
		return nil
	}
	return status.TimeoutError.Errorf("after %d ms, %d of the channels to other processes still have messages to write", f.Timeout.Milliseconds(), len(links))
}
