package link

import (
	"sync/atomic"

	"niso/core/internal/link/frame"
	"niso/core/internal/link/transport"
	"niso/core/internal/queue"
	"niso/core/internal/sys"
)

// A Link carries a channel over a socket. The channel is still two ends: the local one, which a port owns like
// any other, and a proxy for the one in the other process. The link writes out what is queued for the proxy,
// and queues what it reads for the local end.
//
// Its own lock guards it, except for the atomic fields and where a comment says otherwise.
type Link struct {
	member
	remote *queue.End // stands for the end in the other process
	proxy  *queue.Proxy
	// As a rule these are one socket, held twice. in is nil once the local end has left; see [Link.detour].
	in, out *socket
	state   state
	failure string

	token       frame.Token
	heard       frame.Token // the other side's latest; written with the hub's lock held too
	counterpart atomic.Pointer[Link]

	reading
	writing
	senders
}

// A state is how far a link is from its end.
type state uint8

const (
	// An open link reads and writes.
	open state = iota
	// A deaf link's other side reads no more. The link still reads what that side wrote, and discards what is sent to it.
	deaf
	// A closing link's proxy has given up its last item. The link writes what is unsent, and then retires.
	closing
	// A retired link has left its hub, and holds nothing but its two ends and its failure.
	retired
)

// newLink makes a link of an end that nobody else owns, and leaves it locked until the turn's next unlock. It
// takes over a hold on the socket, which may be nil. The caller has a hold on the hub, and the end's peer has a home.
func (h *Hub) newLink(t *turn, remote *queue.End, s *socket) *Link {
	l := &Link{remote: remote, in: s}
	l.hub, l.self, l.local = h, l, remote.Peer()
	t.lock(&l.member)
	if s != nil {
		l.out = s.hold()
	}
	l.token = frame.NewToken(h.abilities())
	l.receipted.Store(l.local.Removed())
	l.removals.Reached = l.removed
	l.sender.Store(l.local.Home())
	l.received.Store(true)

	h.mu.Lock()
	h.addLocked(&l.member)
	h.byToken[l.token] = l
	h.listWritingLocked(l)
	h.mu.Unlock()
	l.proxy = remote.BecomeProxy(l)
	t.touch(&l.member)
	return l
}

// linkOver makes a channel of a socket that is new to this process, for the dom of an inbox.
func (h *Hub) linkOver(t *turn, s *socket, home *queue.Inbox) *Link {
	local, remote := queue.NewPair()
	local.SetHome(home)
	return h.newLink(t, remote, s)
}

func (l *Link) greet() { frame.AppendGreeting(l.unsent.reserve(frame.GreetingLength)[:0], l.token) }

// Open returns the end of a new channel, for the dom of an inbox, over the connection that connect returns.
// The hub has its own descriptors by the time that is called. connect also says whether another process may have a copy of the
// connection. Open may run the host's code.
func (h *Hub) Open(home *queue.Inbox, connect func() (_ transport.Conn, shared bool, _ error)) (*queue.End, error) {
	err := h.hold()
	if err != nil {
		return nil, err
	}
	defer h.release()
	conn, shared, err := connect()
	if err != nil {
		return nil, err
	}
	t := newTurn()
	defer t.finish()
	l := h.linkOver(t, newSocket(conn), home)
	if shared {
		l.writeElsewhere()
	}
	l.greet()
	return l.local, nil
}

// writeElsewhere begins a new link's stream with a detour to a socket that only this process has. The other side then sees this
// process end, although a copy of the first socket lives on. If there is no socket to be had, the first has to do.
func (l *Link) writeElsewhere() {
	pair, err := l.hub.newSocketPair()
	if err != nil {
		return
	}
	defer pair.far.release()
	// Nothing has been written yet, so each of these goes whole or not at all.
	_, err = l.out.conn.Write([][]byte{frame.AppendGreeting(nil, l.token)}, nil)
	if err == nil {
		_, err = l.out.conn.Write([][]byte{frame.AppendDetour(nil)}, []transport.Conn{pair.far.conn})
	}
	if err == nil {
		l.out, pair.near = pair.near, l.out
	}
	pair.near.release()
}

// To returns the link that writes what is sent to an end, or nil if that end has never been in another process. It accepts nil.
func To(e *queue.End) *Link {
	if e == nil {
		return nil
	}
	l, _ := e.Writer().(*Link)
	return l
}

// Of returns the link that fills an end's queue, or nil if the end's peer has never been in another process. It accepts nil.
func Of(e *queue.End) *Link {
	if e == nil || e.Peer() == nil {
		return nil
	}
	return To(e.Peer())
}

// Failure says why the channel broke. It is empty if it has not, or was simply closed.
func (l *Link) Failure() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.failure
}

// Received says that a dom has made a port of the local end. Its sockets are then the host's to answer for,
// and no longer those of an unread message.
func (l *Link) Received() {
	if !l.received.Load() {
		l.mu.Lock()
		l.received.Store(true)
		l.updateShare()
		l.mu.Unlock()
	}
	l.Resume()
}

// updateShare tells the budget what the link holds that nobody has received.
func (l *Link) updateShare() {
	next := share{held: len(l.descriptors)}
	if l.partial.admitted {
		next.promised = max(l.partial.header.Descriptors-len(l.descriptors), 0)
	}
	if !l.received.Load() && l.in != nil {
		next.held++
		if l.out != l.in {
			next.held++
		}
	}
	l.hub.budget.update(&l.share, next)
	if !l.received.Load() {
		l.chargeCarrier()
	}
}

// memory returns what has arrived for the local end and has not been taken, and what has been admitted.
func (l *Link) memory() int {
	if l.partial.admitted {
		return l.local.Memory() + l.partial.header.Length()
	}
	return l.local.Memory() + l.partial.size
}

// chargeCarrier counts what arrives for a port in an unread message towards the queue that this waits in.
func (l *Link) chargeCarrier() {
	if more := l.memory() - l.charged; more > 0 {
		l.charged += more
		l.local.ChargeCarrier(more)
	}
}

func (l *Link) serve(t *turn, s *socket, what sys.Interest) (settled bool) {
	switch {
	case l.state == retired:
		return true
	case s == ringNews && l.in != nil && !l.IsPaused():
		l.readFrom(t, false)
	case s == l.in && !l.IsPaused():
		l.read(t)
	case s == l.out && what&sys.HungUp != 0:
		l.deafen(t)
	case l.inRing != nil && s == l.inRing.bell:
		l.hearInBell(t)
	case l.outRing != nil && s == l.outRing.bell:
		l.hearOutBell(t)
		return false
	}
	settled = what == sys.Readable && l.isSettled() && (l.partial.isEmpty() || s == ringNews)
	if settled && (s != ringNews || l.inRing != nil && !l.inRing.watched.Load()) { // a watch looks again by itself
		l.awaitRingWriter()
	}
	return settled
}

// isSettled reports whether a read has left the link nothing to write, and nothing new to watch. Skipping the rest of the turn
// then matters, since a dom may be waiting for it to end.
func (l *Link) isSettled() bool {
	return l.state == open && l.in == l.out && l.in.interest&sys.Readable != 0 && !l.IsPaused() && len(l.descriptors) == 0 &&
		l.share == (share{}) && l.counterpart.Load() == nil && !l.invitation.isDue && !l.isInvited
}

func (l *Link) advance(t *turn) {
	removed := l.local.Removed() // before any decision that more room would change
	switch {
	case l.state == retired:
	case l.IsPaused():
		l.read(t)
	case l.inRing != nil && (l.inRing.IsShut() || l.inRing.HasNews()):
		l.readFrom(t, false)
	}
	l.pulling = false
	l.reunite(t)
	if l.state == retired {
		return
	}
	result := l.write(t)
	if l.state == retired {
		return
	}
	if result == writtenAll && l.state == closing {
		l.fail(t, l.failure)
		return
	}
	if result == awaitingDescriptors {
		l.hub.schedule(&l.member, eventually)
	}
	if l.state == deaf {
		l.writeOff(t)
	}
	l.awaitResumption(t)
	l.updateShare()
	l.updateWriting()
	l.awaitRingWriter()
	l.watchSockets(result == awaitingSocket && !l.awaitRingReader())
	l.watchBells()
	if l.in != nil {
		l.watchRemovals(t, removed)
	}
}

func (l *Link) watchSockets(hasUnsent bool) {
	var reading, writing sys.Interest
	if l.in != nil && l.pause.Load() == flowing {
		reading = sys.Readable
	} else if l.in == l.out && l.state == open {
		reading = sys.HungUp // senders must not wait for a peer that has gone, although its last messages do
	}
	if hasUnsent {
		writing = sys.Writable
	}
	if l.in == l.out {
		l.watch(l.in, reading|writing)
		return
	}
	l.watch(l.out, writing|sys.HungUp)
	if l.in != nil {
		l.watch(l.in, reading)
	}
}

func (l *Link) watchBells() {
	if l.outRing != nil {
		l.watch(l.outRing.bell, sys.Readable)
	}
	if l.inRing != nil && l.inRing.bell != nil {
		l.watch(l.inRing.bell, sys.Readable)
	}
}

// deafen gives up writing. What the other side wrote before it went can still be read.
func (l *Link) deafen(t *turn) {
	l.ruleOutReunion(t)
	if l.state == open {
		l.state = deaf
	}
	l.dropOutRing()
	l.unsent.discard(t)
	l.successor.release()
	l.successor = nil
	if l.in != nil && l.in != l.out {
		// If a detour was lost with its process, the other side is still waiting on this socket.
		l.in.conn.CloseWrite()
		l.unwatch(l.out)
		l.out.release()
		l.out = l.in.hold()
	}
}

// writeOff counts all that was sent as taken, since the other side will take no more. Its last receipts may still be in the socket.
func (l *Link) writeOff(t *turn) {
	more := l.remote.Added() - l.remote.Removed()
	l.writtenOff += more
	l.remote.Credit(more)
	t.owe(l.remote.CheckWatermark())
}

// fail ends the channel: the local port fires close behind what has arrived.
func (l *Link) fail(t *turn, reason string) {
	if l.state == retired {
		return
	}
	l.failure = reason
	if l.out != nil && l.in != nil {
		l.out.conn.CloseWrite()
	}
	l.retire(t)
	t.owe(l.remote.HangUp())
	t.dropped = l.remote.Dump(t.dropped)
	t.owe(l.remote.TripWatermark())
}

// retire lets go of everything but the ends.
func (l *Link) retire(t *turn) {
	l.releaseSockets(t)
	l.leaveHub()
}

func (l *Link) releaseSockets(t *turn) {
	l.ruleOutReunion(t)
	l.state = retired
	l.pause.Store(flowing)
	l.proxy.Rearm()
	l.local.Unwatch(&l.removals)
	l.dropOutRing()
	l.dropInRing(t)
	l.closeInvitation()
	l.unwatch(l.in)
	l.unwatch(l.out)
	releaseAll(append(l.descriptors, l.in, l.out, l.successor))
	releasePairs(l.spare)
	l.unsent.discard(t)
	l.partial.discard()
	l.in, l.out, l.successor, l.descriptors, l.spare, l.marks = nil, nil, nil, nil, nil, nil
	l.sender.Store(nil)
	l.updateShare()
}

func (l *Link) leaveHub() {
	h := l.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.writing, l)
	h.noteProgressLocked()
	h.removeLocked(&l.member)
}
