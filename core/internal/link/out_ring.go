package link

import (
	"errors"
	"math/bits"

	"niso/core/internal/link/frame"
	"niso/core/internal/link/ring"
	"niso/core/internal/link/transport"
	"niso/core/internal/sys"
)

// An outRing is a ring that a link has offered, and then writes to.
//
// The other end can move to an earlier release at any moment, so an offer is made of frames that any release accepts: a detour to
// the bell's socket, and in that a second detour to an interim socket. The ring's memory lies behind the second detour, where
// only a reader that knows of rings looks. Once that has answered, the stream goes back to the socket that it came from.
type outRing struct {
	*ring.Writer
	bell      *socket
	home      *socket // what the link wrote to before the offer, until the ring is entered
	score     int     // of its traffic in this period
	stalls    int     // how often it has been full in this period
	recurring recurringBuffers
}

const (
	// A ring that is full so often in one period is replaced by a larger one.
	stallsToGrow = 4
	ringGrowth   = 4
	// offeringDescriptors is how many an offer takes at its writer for a moment.
	offeringDescriptors = 5
	// A ring is kept for as long as it has this fraction of the traffic that earns one.
	idleFraction = 8
)

// noteTraffic counts bytes of messages that are about to be written.
func (l *Link) noteTraffic(size int) {
	if l.outRing != nil {
		l.outRing.score += scoreOf(size)
	}
}

// offerRing is for a link that has been invited, between two frames, with nothing unsent. It fails only with [transport.ErrAgain].
func (l *Link) offerRing() error {
	h := l.hub
	l.isInvited = false
	l.dropOutRing() // which the reader has given up
	if l.state != open || l.in == nil || h.rings.denied.Load() {
		return nil
	}
	size := min(max(int(l.ringSize), ring.MinSize), h.largestRing(&h.rings.out, l.limit()))
	if size == 0 || !h.budget.leavesReserve(offeringDescriptors) {
		return nil
	}
	err := l.sendOffer(size)
	if isAgain(err) {
		l.isInvited = true
		return err
	}
	return nil
}

func (l *Link) sendOffer(size int) error {
	bell, err := l.hub.newSocketPair()
	if err != nil {
		return err
	}
	defer releasePairs([]socketPair{bell})
	interim, err := l.hub.newSocketPair()
	if err != nil {
		return err
	}
	defer releasePairs([]socketPair{interim})
	writer, memory, err := ring.Create(size, bell.near.ringBell)
	if err != nil {
		l.hub.rings.denied.Store(sys.IsDenied(err))
		return err
	}
	defer sys.Close(memory)

	// Each of these is so short that it goes whole or not at all.
	detour := [][]byte{frame.AppendDetour(nil)}
	_, err = bell.near.conn.Write(detour, []transport.Conn{interim.far.conn})
	if err == nil {
		err = bell.near.conn.PutContent(memory)
	}
	if err == nil {
		_, err = l.out.conn.Write(detour, []transport.Conn{bell.far.conn})
	}
	if err != nil {
		writer.Close()
		return err
	}
	l.unwatch(l.out)
	l.outRing = &outRing{Writer: writer, bell: bell.near.hold(), home: l.out, score: Rules.Busy + 1, recurring: recurringBuffers{}}
	l.out = interim.near.hold()
	l.hub.countRing(l, &l.hub.rings.out, size, 1)
	return nil
}

// enterOutRing acts on the reader's answer, once that has come and the interim socket is empty.
func (l *Link) enterOutRing() {
	r := l.outRing
	if r == nil || r.IsEntered() || r.AwaitReader() || !r.IsSocketEmpty() {
		return
	}
	r.Enter()
	if r.IsEntered() {
		l.unwatch(l.out)
		l.out.conn.CloseWrite()
		l.out.release()
		l.out, r.home = r.home, nil
	}
	largest, _ := r.Answer()
	if r.IsEntered() && r.Size() <= largest {
		l.hasOutRing.Store(true)
		return
	}
	l.ringSize = 0
	l.dropOutRing()
}

// dropOutRing leaves the stream to the socket. What has been committed is still read first.
func (l *Link) dropOutRing() {
	r := l.outRing
	if r == nil {
		return
	}
	r.Shut()
	l.outRing = nil
	l.hasOutRing.Store(false)
	l.unwatch(r.bell)
	l.hub.countRing(l, &l.hub.rings.out, r.Size(), -1)
	r.home.release()
	if l.lentRing != r {
		r.close()
	}
}

func (r *outRing) close() {
	r.bell.release()
	r.Close()
}

// hearOutBell notices a reader that has given the ring up, or that has never known of it.
func (l *Link) hearOutBell(t *turn) {
	isOpen := l.outRing.bell.hearBell(t)
	if !isOpen {
		l.dropOutRing()
	}
}

// usableRing returns the ring if the next bytes may go there, or nil.
func (l *Link) usableRing() *outRing {
	if r := l.outRing; r != nil && r.IsEntered() && r.IsSocketEmpty() {
		return r
	}
	return nil
}

// A linkSink writes to the ring where it can, and otherwise to the socket.
type linkSink Link

func (s *linkSink) Write(pieces [][]byte, conns []transport.Conn) (int, error) {
	l := (*Link)(s)
	if r := l.usableRing(); r != nil && len(conns) == 0 {
		n, err := r.Write(pieces)
		if !errors.Is(err, ring.ErrShut) {
			return n, err
		}
		l.dropOutRing()
		if n > 0 {
			return n, nil
		}
	}
	n, err := l.out.conn.Write(pieces, conns)
	if n > 0 && l.outRing != nil {
		l.outRing.NoteSocket(n)
	}
	return n, err
}

// awaitRingReader is for a link that has more to write. It reports whether the bell will say when to go on. Waiting for the
// socket instead would keep filling that, and the stream would never get back into the ring.
func (l *Link) awaitRingReader() bool {
	r := l.outRing
	if r == nil {
		return false
	}
	if _, answered := r.Answer(); !answered {
		return false
	}
	waits := r.AwaitReader()
	if waits && l.usableRing() != nil {
		l.noteStall(0)
	}
	return waits && l.outRing != nil
}

// noteStall has a ring replaced by a larger one, if both sides take that. The reader soon asks for it. That is done when
// the ring has often been full, or at once for a message that could never fit. The size is 0 unless one message is to blame.
func (l *Link) noteStall(messageSize int) {
	r := l.outRing
	r.stalls++
	if r.stalls != stallsToGrow && (r.stalls > 1 || messageSize < r.Size()) {
		return
	}
	largest, _ := r.Answer()
	// One that is larger than the message needs would only push more out of the processor's cache.
	wanted := max(ringGrowth*r.Size(), 1<<bits.Len(uint(messageSize+frame.HeaderSize)))
	if size := min(wanted, largest, l.hub.largestRing(&l.hub.rings.out, l.limit())); size > r.Size() && size&(size-1) == 0 {
		l.ringSize = int32(size)
		l.dropOutRing()
	}
}

func (l *Link) sweepOutRing(t *turn) {
	r := l.outRing
	if r == nil {
		return
	}
	if r.score <= Rules.Busy/idleFraction {
		l.ringSize = 0
		l.dropOutRing()
		return
	}
	r.score, r.stalls = 0, 0
	l.forgetStaleBuffers(t)
}

func isAgain(err error) bool { return errors.Is(err, transport.ErrAgain) }
