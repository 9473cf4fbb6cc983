package link

import (
	"bytes"
	"errors"
	"sync/atomic"

	"niso/core/internal/attachment"
	"niso/core/internal/link/frame"
	"niso/core/internal/link/ring"
	"niso/core/internal/link/transport"
	"niso/core/internal/queue"
	"niso/core/internal/sys"
)

// An inRing is a ring that a link reads from. [outRing] says how it is offered. The link's lock guards it, except for the atomic fields.
type inRing struct {
	*ring.Reader
	link       *Link
	bell       *socket // nil once the other side has closed it
	home       *socket // what the link read from before the offer, until the ring is entered
	declined   bool    // it is too large, and must stay unused
	leaving    bool    // it is being emptied, whatever the queue limit says
	sweptAt    uint64  // one more than the bytes that had been read at the last sweep
	remembered map[uint64]attachment.Attachment

	holds   atomic.Int32 // of the link and of a watch, which keep it mapped
	dropped atomic.Bool
	watched atomic.Bool // by a dom, which then sees to the wakes
}

const (
	// A message above this size is copied from the ring straight into its block.
	maxPeeked = 1 << 14
	// ringReadStep frees room while a long message is still being read.
	ringReadStep = 1 << 18
)

// takeOffer follows a detour from the home socket, on which it takes over a hold. If the new socket has no offer, or the process
// has no descriptors for one, its frames are read as any others are.
func (l *Link) takeOffer(home *socket) error {
	defer home.release()
	if !sys.HasSeals {
		return nil
	}
	want, found := frame.AppendDetour(nil), make([]byte, frame.HeaderSize)
	n, _ := l.in.conn.Peek(found)
	if !bytes.Equal(found[:n], want) {
		return nil
	}
	n, conns, err := l.in.conn.ReadWithConns(found, 1, 1)
	if errors.Is(err, transport.ErrShortage) {
		return nil
	}
	if n < len(found) || len(conns) != 1 {
		l.keep(conns)
		return transport.ErrStrayConns
	}
	bell := l.in
	defer bell.release()
	l.in = newSocket(conns[0])
	n, _ = bell.conn.Peek(found)
	if n == 0 { // they were two ordinary detours
		return nil
	}
	return l.openInRing(bell, home)
}

func (l *Link) openInRing(bell, home *socket) error {
	h, largest := l.hub, l.largestInRing()
	memory, err := bell.conn.TakeContent()
	if errors.Is(err, transport.ErrShortage) {
		return nil
	}
	if err != nil {
		return err
	}
	defer sys.Close(memory)
	// A ring that is declined is still opened, since that is how the stream gets back to its one socket.
	r := &inRing{link: l, bell: bell, remembered: map[uint64]attachment.Attachment{}}
	r.Reader, err = ring.Open(memory, largest, r.ringBell)
	if errors.Is(err, ring.ErrNoMemory) {
		return nil
	}
	if err != nil {
		return err
	}
	r.holds.Store(1)
	r.home, r.declined, l.inRing = home.hold(), r.Size() > largest, r
	bell.hold()
	h.countRing(l, &h.rings.in, r.countedSize(), 1)
	if r.declined {
		l.invitation.backOff()
	} else {
		h.listInbound(r, true)
	}
	return nil
}

func (r *inRing) countedSize() int {
	if r.declined {
		return 0
	}
	return r.Size()
}

func (r *inRing) ringBell() {
	if r.bell != nil {
		r.bell.ringBell()
	}
}

// lookAtRing returns how many bytes the ring has. It follows the writer back to the home socket, and drops a ring that is over.
func (l *Link) lookAtRing(t *turn) (int, error) {
	r := l.inRing
	unread, err := r.Look()
	if err != nil {
		return 0, err
	}
	if r.declined && unread > 0 {
		return 0, transport.Fault("bytes through a ring that was declined")
	}
	if r.home != nil && r.IsEntered() {
		l.replaceIn(r.home).release()
		r.home = nil
		l.followIn(t)
	}
	if unread == 0 && r.IsShut() {
		l.dropInRing(t)
	}
	return unread, nil
}

// chooseSource returns where the next bytes of the stream are. Without askSocket it fails with [transport.ErrAgain] unless that is the ring.
func (l *Link) chooseSource(t *turn, askSocket bool) (source, error) {
	for peeked := (*socket)(nil); l.inRing != nil; peeked = l.in {
		unread, err := l.lookAtRing(t)
		switch {
		case err != nil || unread > 0:
			return (*ringSource)(l.inRing), err
		case !askSocket:
			return nil, transport.ErrAgain
		case peeked == l.in:
			return (*socketSource)(l), nil
		}
		// The socket's bytes are next only if the ring is found empty after they have been seen.
		_, err = l.in.conn.Peek(t.readBuffer()[:1])
		if err != nil {
			return nil, err
		}
	}
	if !askSocket {
		return nil, transport.ErrAgain
	}
	return (*socketSource)(l), nil
}

// A socketSource tells the ring's writer how much of the socket has been read.
type socketSource Link

func (s *socketSource) Peek(buffer []byte) (int, error) { return s.in.conn.Peek(buffer) }

func (s *socketSource) Skip(peeked []byte) (int, []transport.Conn, error) { return s.Read(peeked) }

func (s *socketSource) Read(buffer []byte) (int, []transport.Conn, error) {
	return s.count(s.in.conn.Read(buffer))
}

func (s *socketSource) ReadWithConns(buffer []byte, expected, most int) (int, []transport.Conn, error) {
	return s.count(s.in.conn.ReadWithConns(buffer, expected, most))
}

func (s *socketSource) count(n int, conns []transport.Conn, err error) (int, []transport.Conn, error) {
	if n > 0 && s.inRing != nil {
		s.inRing.NoteSocket(n)
	}
	return n, conns, err
}

type ringSource inRing

// Peek shows only the header of a large frame, which is then read into its own buffer.
func (s *ringSource) Peek(buffer []byte) (int, error) {
	n := s.Reader.Peek(buffer[:frame.HeaderSize])
	if n < frame.HeaderSize || frame.ReadHeader(buffer).Size > queue.MaxPacked {
		return n, nil
	}
	return s.Reader.Peek(buffer[:maxPeeked]), nil
}

func (s *ringSource) Skip(peeked []byte) (int, []transport.Conn, error) {
	s.Reader.Skip(len(peeked))
	return len(peeked), nil, nil
}

func (s *ringSource) Read(buffer []byte) (int, []transport.Conn, error) {
	n := s.Reader.Peek(buffer[:min(len(buffer), ringReadStep)])
	if n == 0 {
		return 0, nil, transport.ErrAgain
	}
	return s.Skip(buffer[:n])
}

func (s *ringSource) ReadWithConns(buffer []byte, _, _ int) (int, []transport.Conn, error) {
	return s.Read(buffer)
}

// hearInBell reads what the bell was rung for. A writer that has closed its bell will commit no more.
func (l *Link) hearInBell(t *turn) {
	r := l.inRing
	isOpen := r.bell.hearBell(t)
	if !isOpen {
		l.shutInRing(t)
	}
	if l.state != retired && !l.IsPaused() {
		l.readFrom(t, false)
	}
}

// shutInRing sends the writer back to the socket. What it has committed is still read first.
func (l *Link) shutInRing(t *turn) {
	r := l.inRing
	_, err := r.Shut()
	l.closeInBell(r)
	if err == nil {
		_, err = l.lookAtRing(t)
	}
	if err != nil {
		l.fail(t, l.explain(err))
	}
}

func (l *Link) closeInBell(r *inRing) {
	l.unwatch(r.bell)
	r.bell.release()
	r.bell = nil
}

// emptyInRing reads all that the ring has, unless the link has to pause for another reason than its limit.
func (l *Link) emptyInRing(t *turn) {
	if l.inRing == nil {
		return
	}
	l.inRing.leaving = true
	l.shutInRing(t)
	for again := true; again && l.inRing != nil; again = !l.IsPaused() {
		l.readFrom(t, false)
	}
}

// dropInRing is for a ring that is empty, or whose link is retiring.
func (l *Link) dropInRing(t *turn) {
	r := l.inRing
	if r == nil {
		return
	}
	_, _ = r.Shut()
	l.inRing = nil
	r.dropped.Store(true)
	l.closeInBell(r)
	r.home.release()
	r.forgetAll(t)
	l.hub.listInbound(r, false)
	l.hub.countRing(l, &l.hub.rings.in, r.countedSize(), -1)
	r.release()
}

// hold returns false if the ring has been dropped. It is safe from any goroutine.
func (r *inRing) hold() bool {
	for {
		holds := r.holds.Load()
		done := holds == 0 || r.holds.CompareAndSwap(holds, holds+1)
		if done {
			return holds > 0
		}
	}
}

func (r *inRing) release() {
	left := r.holds.Add(-1)
	if left == 0 {
		r.Close()
	}
}

// awaitRingWriter ends a turn, and makes sure of another as soon as the ring has more.
func (l *Link) awaitRingWriter() {
	r := l.inRing
	if r == nil || l.IsPaused() || l.isLeftToDom.Load() {
		return
	}
	if !r.watched.Load() {
		r.SetWake(ring.ByBell)
	}
	if r.HasNews() {
		l.hub.schedule(&l.member, atOnce)
	}
}

// sweepInRing does not rely on the writer, which may be stopped. The first sweep after an offer only starts the count.
func (l *Link) sweepInRing(t *turn) {
	r := l.inRing
	if r == nil {
		return
	}
	if r.sweptAt == r.Taken()+1 {
		l.shutInRing(t)
	}
	r.sweptAt = r.Taken() + 1
}
