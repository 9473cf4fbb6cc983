package core

import (
	"encoding/binary"
	"math/rand/v2"
	"sync/atomic"

	"niso/core/internal/frame"
	"niso/core/internal/sys"
)

// A link carries a channel over a socket. The channel is still two ends: the local one, which a port owns like
// any other, and a proxy for the one in the other process. The link writes out what is queued for the proxy,
// and queues what it reads for the local end.
//
// The switchboard's lock guards it, except where a field says otherwise.
type link struct {
	local, proxy *end
	// As a rule these are one socket, held twice. in is nil once the local end has left; see [link.detour].
	in, out *socket

	token   frame.Token
	heard   frame.Token // the other side's latest
	greeted bool

	partial     []byte        // the start of the next frame
	descriptors []*socket     // that came with it
	starved     bool          // there was no room for the next ones
	surplus     uint64        // bytes of the ports' own backlogs in the local queue, which its weight leaves out
	receipted   atomic.Uint64 // what the local end had removed when the last receipt was written
	removals    tripwire

	unsent    outbox
	successor *socket // what the stream goes on in, behind the proxy's queue
	closing   bool    // the proxy's queue has ended
	deaf      bool    // the other side reads no more
	stalled   bool    // there was no descriptor for the next message, or no room in flight for one
	retired   bool
	failure   string

	// The proxy's lock guards these three.
	dock   dock
	told   bool   // a write is on its way
	toldAt uint64 // what the proxy had been sent by then

	quietAt atomic.Int64          // from when a message is taken to be alone, and is written at once
	sender  atomic.Pointer[agent] // whose flush waits for this link; anyone's if nil
	heir    *end                  // takes the proxy's messages after a reunion; guarded by the proxy's lock
}

// newLink makes a link of an end that nobody else owns. It takes over a hold on the socket, which may be nil.
func newLink(proxy *end, s *socket) *link {
	l := &link{local: proxy.peer.Load(), proxy: proxy, in: s, dock: dock{guard: &proxy.ownLock}}
	if s != nil {
		l.out = s.hold()
	}
	binary.LittleEndian.PutUint64(l.token[:], rand.Uint64())
	binary.LittleEndian.PutUint64(l.token[8:], rand.Uint64())
	l.receipted.Store(l.local.removed.Load())
	l.removals.bell = (*receiptBell)(l)
	l.local.tripwire.Store(&l.removals)
	proxy.link.Store(l)
	wire.stations[l], wire.byToken[l.token] = struct{}{}, l
	wire.touch(l)
	return l
}

// linkOver returns a link for a socket whose other side has yet to say what it speaks.
func linkOver(s *socket) *link {
	_, proxy := newEnds()
	return newLink(proxy, s).greet()
}

func (l *link) greet() *link {
	l.unsent.set(frame.AppendGreeting(l.unsent.room(), l.token))
	return l
}

// remote returns the link to the end's peer, or nil if that has never been in another process.
func (e *end) remote() *link { return e.peer.Load().link.Load() }

func (l *link) serve(s *socket, what sys.Interest) {
	if s == l.in {
		l.read()
	} else if what&sys.HungUp != 0 {
		l.deafen()
	}
}

func (l *link) advance() {
	if l.starved && !l.retired {
		l.read()
	}
	if l.reunite(); l.retired {
		return
	}
	more := l.write()
	if !more && !l.stalled {
		wire.noteProgress()
		if l.closing {
			l.fail("")
			return
		}
	}
	if l.stalled || l.starved {
		wire.pump.schedule(l, eventually)
	}
	var reading, writing sys.Interest
	if l.in != nil && !l.starved && !l.full() {
		reading = sys.Readable
	}
	if more {
		writing = sys.Writable
	}
	if l.in == l.out {
		l.in.watch(l, reading|writing)
		return
	}
	if l.out.watch(l, writing|sys.HungUp); l.in != nil {
		l.in.watch(l, reading)
	}
}

// deafen gives up writing. What the other side wrote before it went can still be read.
func (l *link) deafen() {
	l.untwin()
	l.deaf = true
	l.unsent.discard()
	l.successor.release()
	if l.successor = nil; l.in != nil && l.in != l.out {
		// If a detour was lost with its process, the other side is still waiting on this socket.
		sys.StopWriting(l.in.fd)
		l.out.release()
		l.out = l.in.hold()
	}
}

// fail ends the channel: the local port fires close behind what has arrived. No reason means a plain close.
func (l *link) fail(reason string) {
	if l.retired {
		return
	}
	if l.failure = reason; l.out != nil && l.in != nil {
		sys.StopWriting(l.out.fd)
	}
	l.retire()
	wire.owe(l.proxy.hangUp())
	wire.dropped = l.proxy.dump(wire.dropped)
	wire.owe(l.proxy.springTripwire())
}

// retire lets go of everything but the ends.
func (l *link) retire() {
	l.untwin()
	l.retired = true
	l.rearm()
	l.local.tripwire.CompareAndSwap(&l.removals, nil)
	l.in.unwatch()
	l.out.unwatch()
	releaseAll(append(l.descriptors, l.in, l.out, l.successor))
	l.unsent.discard()
	l.in, l.out, l.successor, l.descriptors, l.partial = nil, nil, nil, nil, nil
	delete(wire.stations, l)
	wire.noteProgress()
}
