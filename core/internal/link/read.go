package link

import (
	"cmp"
	"errors"
	"sync/atomic"

	"niso/core/internal/link/frame"
	"niso/core/internal/link/transport"
	"niso/core/internal/queue"
)

// reading is the part of a link that takes frames from its socket.
type reading struct {
	greeted     bool // the other side's first greeting has been read
	partial     partial
	descriptors []*socket // that came with the partial frame
	maxMessage  int       // the largest that the other side may send; 0 leaves it to the protocol

	inRing     *inRing
	invitation invitation

	share    share
	received atomic.Bool // the local end is not in an unread message from another process
	charged  int         // of the link's memory, to the queue of that message
}

const (
	// readsPerTurn bounds what one link can take of the pump's time.
	readsPerTurn = 8
	// A run of messages is cut where it would outgrow this.
	maxRun = 1 << 16
)

// What ends a turn of reading, besides the errors of the transport and of frames.
var (
	errEnded  = errors.New("the end of the stream")
	errPaused = errors.New("the link has stopped reading")
)

// A verdict is a reason for closing a channel that is a sentence by itself.
type verdict string

func (v verdict) Error() string { return string(v) }

// A source is where the next bytes of the stream are: the socket, or the ring beside it. The methods are those of [transport.Conn].
type source interface {
	Peek(buffer []byte) (int, error)
	// Skip is Read for bytes that have just been peeked at.
	Skip(peeked []byte) (int, []transport.Conn, error)
	Read(buffer []byte) (int, []transport.Conn, error)
	ReadWithConns(buffer []byte, expected, most int) (int, []transport.Conn, error)
}

// read queues what has arrived, as far as there is room, and reports whether nothing is left.
func (l *Link) read(t *turn) (drained bool) { return l.readFrom(t, true) }

// readFrom is read that may leave the socket alone, and so make no system call.
func (l *Link) readFrom(t *turn, askSocket bool) (drained bool) {
	if l.pause.Load() == forUnpacking {
		return false
	}
	l.pause.Store(flowing)
	for range readsPerTurn {
		more, err := l.readOnce(t, askSocket)
		switch {
		case errors.Is(err, transport.ErrAgain):
			return true
		case errors.Is(err, transport.ErrShortage):
			l.pause.Store(forSystem)
			return false
		case errors.Is(err, errPaused):
			return false
		case err != nil:
			l.fail(t, l.explain(err))
			return false
		}
		l.quietAt.Store(0) // an answer is likely, and somebody is waiting for it
		if !more && l.counterpart.Load() == nil {
			break // asking again would most likely be a wasted call
		}
	}
	return false
}

func (l *Link) explain(err error) string {
	_, isVerdict := errors.AsType[verdict](err)
	switch {
	case isVerdict:
		return err.Error()
	case !errors.Is(err, errEnded):
		return "the other process sent " + err.Error()
	case l.heard.Shows(frame.IsBridge):
		return bridgeEnded
	case l.partial.size > 0:
		return "the other process ended in the middle of a message"
	}
	return ""
}

// readOnce looks at what has arrived before it takes any of it, so that a frame for which there is no room stays
// in the socket. It reports whether more is likely to be waiting.
func (l *Link) readOnce(t *turn, askSocket bool) (more bool, err error) {
	if l.partial.hasHeader && l.partial.missing() == 0 { // it has been waiting for room, or for a descriptor
		return l.readPartial(t, nil, 0)
	}
	from, err := l.chooseSource(t, askSocket)
	if err != nil {
		return false, err
	}
	if !l.partial.isEmpty() {
		return l.readPartial(t, from, 0)
	}
	buffer := t.readBuffer()
	n, err := from.Peek(buffer)
	if n == 0 {
		return false, orEnded(err)
	}
	used, err := l.takeWholeFrames(t, buffer[:n])
	if err != nil {
		return false, err
	}
	rest := buffer[used:n]
	if len(rest) >= frame.HeaderSize {
		l.partial.header, l.partial.hasHeader = frame.ReadHeader(rest), true
	}
	err = l.consume(from, buffer[:used], len(rest) > 0)
	if err != nil || len(rest) == 0 {
		_, isRing := from.(*ringSource) // which costs nothing to ask again
		return n == len(buffer) || isRing, err
	}
	return l.readPartial(t, from, len(rest))
}

func orEnded(err error) error {
	if err == nil {
		return errEnded
	}
	return err
}

// consume removes bytes whose frames have been taken.
func (l *Link) consume(from source, taken []byte, frameFollows bool) error {
	if len(taken) == 0 {
		return nil
	}
	n, conns, err := from.Skip(taken)
	l.keep(conns)
	switch {
	case errors.Is(err, transport.ErrAgain) || errors.Is(err, transport.ErrShortage) || err == nil && n < len(taken):
		return verdict("something else is reading from the channel's socket")
	case len(conns) > 0 && (!frameFollows || !l.hub.budget.allows(len(conns), l.pulling)):
		// A sender that writes several frames at once makes their descriptors arrive with the first. That is
		// accepted as long as it costs the host nothing.
		return transport.ErrStrayConns
	}
	return err
}

func (l *Link) keep(conns []transport.Conn) {
	for _, conn := range conns {
		l.descriptors = append(l.descriptors, newSocket(conn))
	}
}

// takeWholeFrames takes frames until one is cut short, has descriptors or has no room. It returns their length.
func (l *Link) takeWholeFrames(t *turn, bytes []byte) (used int, _ error) {
	for len(bytes)-used >= frame.HeaderSize {
		rest := bytes[used:]
		header := frame.ReadHeader(rest)
		err := l.check(header)
		if err != nil {
			return used, err
		}
		if header.Length() > len(rest) || header.Descriptors > 0 {
			break
		}
		room := l.roomFor(header)
		if room == 0 {
			break
		}
		if header.Kind == frame.Message {
			used += l.takeMessages(t, rest, room)
			continue
		}
		err = l.takeFrame(t, header, rest, nil)
		if err != nil {
			return used, err
		}
		used += header.Length()
	}
	return used, nil
}

// readPartial reads more of the frame that has begun. So many of its bytes are known to have arrived.
func (l *Link) readPartial(t *turn, from source, arrived int) (more bool, err error) {
	p := &l.partial
	if p.hasHeader {
		err = l.admit(p.header)
		if err != nil {
			return false, err
		}
	}
	if p.missing() > 0 {
		err = l.readPiece(from, arrived)
		if err != nil {
			return false, err
		}
	}
	if p.hasHeader { // which may have been completed only just now, and may be the whole frame
		err = l.admit(p.header)
	}
	if err != nil || p.missing() > 0 {
		return true, err
	}
	if len(l.descriptors) < p.header.Descriptors {
		return false, transport.ErrStrayConns
	}
	return true, l.takeCompleted(t)
}

func (l *Link) readPiece(from source, arrived int) (err error) {
	p := &l.partial
	switch needed := p.reuseRoom(arrived); {
	case needed > maxAllocatedInTurn:
		l.growApart(needed)
		return errPaused
	case needed > 0:
		p.moveTo(queue.NewBuffer(needed))
	}
	var n int
	var conns []transport.Conn
	switch {
	case !p.hasHeader:
		n, conns, err = from.ReadWithConns(p.room(), 0, l.allowedBeforeHeader())
	case len(l.descriptors) < p.header.Descriptors:
		n, conns, err = from.ReadWithConns(p.room(), min(p.header.Descriptors-len(l.descriptors), transport.MaxConns), transport.MaxConns)
	default:
		n, conns, err = from.Read(p.room())
	}
	l.keep(conns)
	if n == 0 || err != nil {
		return orEnded(err)
	}
	p.grow(n)
	return cmp.Or(l.checkDescriptorCount(), l.checkParcelHead())
}

// checkDescriptorCount refuses descriptors that the partial frame has no use for.
func (l *Link) checkDescriptorCount() error {
	p := &l.partial
	if len(l.descriptors) > p.header.Descriptors && (p.hasHeader || p.size == 0) {
		return transport.ErrStrayConns
	}
	return nil
}

// takeCompleted takes the partial frame, all of which has now been read.
func (l *Link) takeCompleted(t *turn) error {
	header := l.partial.header
	if len(l.descriptors) > header.Descriptors {
		return transport.ErrStrayConns
	}
	if header.Kind != frame.Detour {
		l.noteRead(header.Size)
	}
	if header.Kind == frame.Message {
		// A frame is laid out as a record is. Its header is written again, since in a ring it may have changed after it was checked.
		message := l.partial.take().buffer
		message.Narrow(frame.HeaderSize, header.Size, nil)
		t.added(l.local.Add(message))
		return nil
	}
	// Opening a container takes one descriptor more for a moment.
	if header.Kind == frame.Parcel && frame.EndsWithContainer(l.partial.bytes()) && !l.hub.budget.hasFree(1) {
		return transport.ErrShortage
	}
	if header.Length() > maxUnpackedInTurn || header.Descriptors > maxPortsUnpackedInTurn {
		l.unpackApart()
		return errPaused
	}
	whole := l.partial.take()
	defer whole.discard()
	return l.takeFrame(t, header, whole.bytes(), nil)
}

// takeMessages queues a run of messages in one step: the first, and those behind it that stay within that weight.
// It returns the length of their frames.
func (l *Link) takeMessages(t *turn, bytes []byte, room uint64) (length int) {
	var count int
	var weight uint64
	for length+frame.HeaderSize <= len(bytes) {
		header := frame.ReadHeader(bytes[length:])
		next, more := length+header.Length(), queue.Weight(header.Size)
		if header.Kind != frame.Message || header.Descriptors > 0 || next > len(bytes) || l.isTooLarge(header.Size) {
			break
		}
		if count > 0 && (next > maxRun || weight+more > room) {
			break
		}
		length, count, weight = next, count+1, weight+more
	}
	l.noteRead(length)
	t.owe(l.local.AddRecords(bytes[:length], count, weight, nil))
	return length
}

// Unreadable is the envelope of a message that had attachments which cannot leave their process.
type Unreadable struct{}

// takeFrame acts on the frame at the start of bytes, which is no plain message. Its descriptors are the link's next
// ones. If the frame is in the backlog of an arriving port, within is that port's parcel.
func (l *Link) takeFrame(t *turn, header frame.Header, bytes []byte, within *unpacker) error {
	body := bytes[frame.HeaderSize:][:header.Size]
	switch header.Kind {
	case frame.Greeting:
		return l.takeGreeting(t, body)
	case frame.Parcel:
		return l.takeParcel(t, header, body, within)
	case frame.Unreadable:
		// The sender counted the whole message, and has to get a receipt for as much.
		size := min(frame.ReadCount(body), frame.MaxMessage)
		l.local.Charge(size)
		l.local.Credit(size)
		t.added(l.local.AddCopy(nil, Unreadable{}, nil))
	case frame.Receipt:
		if frame.ReadCount(body) > l.outstanding() {
			return errors.New("a receipt for more than it was sent")
		}
		l.isInvited = l.isInvited || frame.ReadCount(body) == 0 && l.heard.Shows(frame.OffersRings)
		known := min(frame.ReadCount(body), l.writtenOff)
		l.writtenOff -= known
		l.remote.Credit(frame.ReadCount(body) - known)
		t.owe(l.remote.CheckWatermark())
	case frame.Outstanding:
		if weight := frame.ReadCount(body); weight > frame.MaxOutstanding || l.outstanding()+weight > frame.MaxOutstanding {
			return errors.New("an outstanding weight that no port can have sent")
		}
		l.remote.Charge(frame.ReadCount(body))
	case frame.Reminder:
		return l.takeReminder(t, body)
	case frame.Forget:
		return l.takeForget(t, frame.ReadCount(body))
	case frame.Failure:
		l.local.SetFailure(string(body))
	case frame.Detour:
		return l.takeDetour(t)
	default:
		return l.refusal()
	}
	return nil
}

// outstanding returns the weight that the local port has sent, and has no receipt for.
func (l *Link) outstanding() uint64 { return l.remote.Added() - l.remote.Removed() + l.writtenOff }

func (l *Link) takeGreeting(t *turn, body []byte) error {
	token, err := frame.ReadGreeting(body)
	if err == nil {
		l.greeted, l.invitation.backoff = true, 0
		l.hear(t, token)
	}
	return err
}

func (l *Link) takeDetour(t *turn) error {
	if l.in == nil {
		return transport.ErrStrayConns
	}
	next := l.descriptors[0]
	l.descriptors = l.descriptors[1:]
	l.dropInRing(t) // its writer has shut it, and it was read first
	err := l.takeOffer(l.replaceIn(next))
	l.followIn(t)
	return err
}

// replaceIn takes over a hold on the socket to read from, and returns the hold on the previous one.
func (l *Link) replaceIn(next *socket) (previous *socket) {
	l.unwatch(l.in)
	previous, l.in = l.in, next
	return previous
}

// followIn has a deaf link let go of the socket that it no longer reads from.
func (l *Link) followIn(t *turn) {
	if l.state == deaf {
		l.deafen(t)
	}
}

func (l *Link) refusal() error {
	if l.heard == frame.RefusedAsTooMany {
		return verdict("the server has as many connections as it admits")
	}
	return verdict("the server admits only its own user")
}
