package link

import (
	"niso/core/internal/link/frame"
	"niso/core/internal/queue"
)

// A link's counterpart is the link at the other side of its socket, if that is in this hub too. Each has to have read
// the other's token, so no third party can join two channels that it is not the peer of. Counterparts hold their
// messages back until the socket is empty, and then give their ends to each other.

// hear records the other side's latest token.
func (l *Link) hear(t *turn, token frame.Token) {
	h := l.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	l.partLocked(t)
	l.heard = token
	if other := h.byToken[token]; other != nil && other != l && other.heard == l.token && h.byToken[l.token] == l {
		l.counterpart.Store(other)
		other.counterpart.Store(l)
	}
}

// ruleOutReunion does so for good.
func (l *Link) ruleOutReunion(t *turn) {
	l.hub.mu.Lock()
	defer l.hub.mu.Unlock()
	l.partLocked(t)
	delete(l.hub.byToken, l.token)
}

func (l *Link) partLocked(t *turn) {
	other := l.counterpart.Swap(nil)
	if other != nil {
		other.counterpart.Store(nil)
		t.touch(&other.member) // it has been holding its messages back
	}
}

// limitMessages sets the largest message that the link takes, unless that is 0. Only a link enforces it, so the
// channel then has to keep its socket.
func (l *Link) limitMessages(t *turn, size int) {
	if size > 0 {
		l.maxMessage = size
		l.ruleOutReunion(t)
	}
}

// lookForCounterpart reads the greetings that may be waiting at both sides of the socket.
func (l *Link) lookForCounterpart(t *turn) {
	l.readNow(t)
	l.hub.mu.Lock()
	other := l.hub.byToken[l.heard]
	l.hub.mu.Unlock()
	if other != nil {
		other.readNow(t)
	}
}

func (l *Link) readNow(t *turn) {
	t.with(&l.member, func() {
		if l.in != nil {
			l.read(t)
		}
	})
}

// reunite joins the local end to the counterpart's, and does away with the socket, once that is empty both ways.
func (l *Link) reunite(t *turn) {
	other := l.counterpart.Load()
	if other == nil {
		return
	}
	locked := t.tryLock(&other.member)
	if !locked {
		l.hub.schedule(&l.member, soon)
		return
	}
	emptied := l.emptySocket(t, other)
	if !emptied {
		// As a rule a socket becomes ready before then, but the last read may have been the last there is.
		l.hub.schedule(&l.member, eventually)
		l.hub.schedule(&other.member, eventually)
		return
	}
	l.releaseSockets(t)
	other.releaseSockets(t)
	l.forward(t, other.local)
	other.forward(t, l.local)
	queue.Join(l.local, other.local)
	l.leaveHub()
	other.leaveHub()
	t.owe(l.remote.TripWatermark())
	t.owe(other.remote.TripWatermark())
}

// emptySocket writes and reads at both sides. It reports whether nothing is left, and the two are still counterparts.
func (l *Link) emptySocket(t *turn, other *Link) (empty bool) {
	empty = true
	for _, side := range [...]*Link{l, other} {
		if l.counterpart.Load() == other {
			left := side.leaveRings(t)
			empty = left && side.transmit(t) == writtenAll && empty
		}
	}
	for _, side := range [...]*Link{l, other} {
		if l.counterpart.Load() == other {
			drained := side.read(t)
			empty = empty && drained && side.partial.isEmpty() && side.inRing == nil
		}
	}
	return empty && l.counterpart.Load() == other
}

func (l *Link) forward(t *turn, to *queue.End) { t.added(l.proxy.Forward(to, nil)) }
