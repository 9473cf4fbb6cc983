package tunnel

import (
	"fmt"
	"slices"
	"time"

	"niso/cmd/niso/internal/wire"
)

// A sessionKey tells the two sessions apart that two bridges have if each imports from the other.
type sessionKey struct {
	peer        wire.ID
	isInitiator bool // this bridge is
}

func (k sessionKey) flags() flags {
	if k.isInitiator {
		return fromInitiator
	}
	return 0
}

// A session gives its channels' frames to another bridge in order, and exactly once. After a loss it goes back and sends all from there
// again, which suits a carrier that loses nothing for hours and then everything for a moment.
type session struct {
	sessionKey
	tunnel *Tunnel
	number uint64

	channels    map[uint64]*channel
	nextChannel uint64     // the initiator's numbers are odd, and the other side's even
	peerChannel uint64     // the lowest number that the other side has yet to use
	blocked     []*channel // that wait for room in the window, longest first

	filling      []byte // the packet that frames are being added to, or nil
	unacked      []*packet
	unackedBytes int
	sent         uint64 // packets with frames
	round        uint64

	taken      uint64 // packets with frames
	takenBytes int    // since the last acknowledgement
	resend     uint64 // the round that the next header is to ask for again
	askedRound uint64
	arriving   int // the size of the packet whose frames are being taken

	isBusy, owesPacket bool
	// When a packet was last sent and last heard, when the oldest unacknowledged one became that, and when the session last had a channel.
	sentAt, heardAt, waitingSince, usedAt time.Time
}

const (
	// sessionWindow is how many bytes may be on their way to one bridge. NATS drops a receiver for which 64 MiB are waiting.
	sessionWindow = 4 << 20
	// Frames without a message pass the window, up to this.
	maxUnacked = 8 * sessionWindow
	// An acknowledgement waits for the next packet or tick, unless it is for this many bytes.
	worthAcknowledging = sessionWindow / 8

	heartbeat  = time.Second
	probeDelay = 2 * TickInterval
	idleLife   = 30 * time.Second
	// Recovery is how much longer than the grace a session waits: for the heartbeat before, and for connecting again afterwards.
	Recovery = 3 * time.Second
)

func (t *Tunnel) newSession(key sessionKey, number uint64) *session {
	s := &session{sessionKey: key, tunnel: t, number: number, channels: map[uint64]*channel{}, nextChannel: 2, peerChannel: 1, round: 1,
		sentAt: t.now, heardAt: t.now, usedAt: t.now}
	if key.isInitiator {
		s.nextChannel, s.peerChannel = 1, 2
	}
	t.sessions[key] = s
	return s
}

func (s *session) hasEnded() bool { return s.tunnel.sessions[s.sessionKey] != s }

func (s *session) hasRoom() bool { return s.unackedBytes+len(s.filling) < sessionWindow }

// maxBody is the most that one frame can carry.
func (s *session) maxBody() int { return s.tunnel.PacketSize - headerSize - frameOverhead }

func (s *session) write(kind frameKind, channel uint64, body []byte) {
	if len(s.filling)+frameOverhead+len(body) > s.tunnel.PacketSize {
		s.sendFilling()
	}
	if s.filling == nil {
		s.filling = s.tunnel.newBuffer()
		s.markBusy()
	}
	s.filling = wire.AppendBytes(wire.AppendNumbers(append(s.filling, byte(kind)), channel), body)
}

func (s *session) writeClose(first, count uint64, reason string) {
	s.write(closeFrame, first, append(wire.AppendNumbers(nil, count), shorten(reason)...))
}

func (s *session) markBusy() {
	if !s.isBusy {
		s.isBusy, s.tunnel.busy = true, append(s.tunnel.busy, s)
	}
}

func (s *session) owePacket() {
	s.owesPacket = true
	s.markBusy()
}

// flush comes before the tunnel's lock is released.
func (s *session) flush() {
	s.isBusy = false
	if s.hasEnded() {
		return
	}
	s.sendFilling()
	if s.owesPacket {
		s.tunnel.postWithoutFrames(s.peer, s.header(0, s.sent), "")
	}
}

func (s *session) sendFilling() {
	if s.filling == nil {
		return
	}
	t, p := s.tunnel, &packet{bytes: s.filling, holds: 1}
	if len(s.filling) < t.PacketSize/4 { // or a window of small packets would take a thousand times its size
		p.bytes = slices.Clone(s.filling)
		t.reuse(s.filling)
	}
	if len(s.unacked) == 0 {
		s.waitingSince = t.now
	}
	s.filling, s.unacked, s.unackedBytes = nil, append(s.unacked, p), s.unackedBytes+len(p.bytes)
	t.post(s.peer, s.header(hasFrames, s.sent), p)
	s.sent++
}

// header is for a packet that is about to be sent, and so settles what the session owes.
func (s *session) header(more flags, number uint64) header {
	h := header{s.flags() | more, s.number, number, s.taken, s.round, s.resend}
	s.owesPacket, s.takenBytes, s.resend, s.sentAt = false, 0, 0, s.tunnel.now
	return h
}

func (s *session) receive(h header, body []byte) {
	switch {
	case h.flags&endsSession != 0:
		s.fail("the bridge at the other side has ended the channel, since " + shorten(string(body)))
		return
	case h.ack > s.sent: // the packet is not of this session's making
		return
	}
	s.acknowledge(h.ack)
	if h.resend == s.round {
		s.goBack()
	}
	switch {
	case h.number > s.taken:
		if h.round != s.askedRound || h.flags&wantsAnswer != 0 {
			s.askedRound, s.resend = h.round, h.round
			s.owePacket()
		}
	case h.number == s.taken && h.flags&hasFrames != 0:
		s.heardAt, s.taken, s.takenBytes = s.tunnel.now, s.taken+1, s.takenBytes+headerSize+len(body)
		s.takeFrames(body)
	case h.flags&hasFrames == 0:
		s.heardAt = s.tunnel.now
	}
	if h.flags&wantsAnswer != 0 || s.takenBytes >= worthAcknowledging {
		s.owePacket()
	}
	if s.unackedBytes > maxUnacked {
		s.end("this bridge did not acknowledge its packets", "the bridge at the other side does not acknowledge what it is sent")
	}
	for len(s.blocked) > 0 && s.hasRoom() {
		c := s.blocked[0]
		s.blocked, c.isBlocked = s.blocked[1:], false
		c.pump()
	}
}

func (s *session) acknowledge(count uint64) {
	for s.sent-uint64(len(s.unacked)) < count {
		p := s.unacked[0]
		s.unacked[0] = nil
		s.unacked, s.unackedBytes, s.waitingSince = s.unacked[1:], s.unackedBytes-len(p.bytes), s.tunnel.now
		s.tunnel.release(p)
	}
}

// goBack begins a round, so that further reports of the same loss are told from those of a new one.
func (s *session) goBack() {
	s.round++
	for i, p := range s.unacked {
		s.tunnel.post(s.peer, s.header(hasFrames, s.sent-uint64(len(s.unacked)-i)), p)
	}
}

func (s *session) tick() {
	t := s.tunnel
	if len(s.channels)+len(s.unacked) > 0 {
		s.usedAt = t.now
	}
	var waited time.Duration
	if len(s.unacked) > 0 {
		waited = t.now.Sub(s.waitingSince)
	}
	switch {
	case max(waited, t.now.Sub(s.heardAt)) > t.Grace+Recovery:
		s.end("it had lost contact with this one for too long",
			fmt.Sprintf("there has been no contact with the bridge at the other side for more than %v", t.Grace))
	case s.isInitiator && t.now.Sub(s.usedAt) > idleLife:
		s.end("the connection was not in use", "")
	case waited >= probeDelay:
		// The carrier keeps the order, so the answer shows whether packets are lost or only slow.
		t.postWithoutFrames(s.peer, s.header(wantsAnswer, s.sent), "")
	case s.takenBytes > 0 || t.now.Sub(s.sentAt) >= heartbeat:
		s.owePacket()
	}
}

// end tells the other side one reason, and the ports here another.
func (s *session) end(there, here string) {
	if !s.hasEnded() {
		s.tunnel.postWithoutFrames(s.peer, s.header(endsSession, s.sent), there)
		s.fail(here)
	}
}

// fail closes each port behind the messages that have arrived for it.
func (s *session) fail(reason string) {
	delete(s.tunnel.sessions, s.sessionKey)
	s.blocked = nil
	for _, c := range s.channels {
		c.closeByPeer(reason)
	}
}
