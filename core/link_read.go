package core

import (
	"errors"
	"slices"

	"niso/core/internal/frame"
	"niso/core/internal/sys"
)

type readBuffer struct {
	bytes   [1 << 17]byte
	control sys.Control
}

// readsPerTurn bounds what one link can take of the switchboard's time.
const readsPerTurn = 4

var (
	errEnded       = errors.New("the end of the stream")
	errRefused     = errors.New("the server admits only its own user")
	errDescriptors = errors.New("descriptors that do not match its frames")
)

// read queues what has arrived, and reports whether the socket is empty.
func (l *link) read() (drained bool) {
	l.starved = false
	for range readsPerTurn {
		bytes, more, err := l.receive()
		switch {
		case errors.Is(err, sys.ErrAgain):
			return true
		case errors.Is(err, sys.ErrShortage):
			l.starved = true
			return false
		case err == nil:
			l.quietAt.Store(0) // an answer is likely, and somebody is waiting for it
			err = l.absorb(bytes, nil)
		}
		if err != nil {
			l.fail(l.explain(err))
			return false
		}
		if !more && l.twin() == nil {
			break // asking again would most likely be a wasted call
		}
	}
	return false
}

func (l *link) explain(err error) string {
	switch {
	case errors.Is(err, errRefused):
		return err.Error()
	case !errors.Is(err, errEnded):
		return "the other process sent " + err.Error()
	case len(l.partial) > 0:
		return "the other process ended in the middle of a message"
	}
	return ""
}

// receive takes bytes from the socket, and adds the descriptors that came with them to the link's.
func (l *link) receive() (bytes []byte, more bool, err error) {
	buffer := wire.inbound.bytes[:]
	var descriptors []int
	if rest := l.restOfBody(); rest > 0 {
		buffer, more = buffer[:min(rest, len(buffer))], true
	} else {
		n, peeked, starved, err := sys.Peek(l.in.fd, buffer, &wire.inbound.control)
		if starved {
			if n = frame.BeforeDescriptors(append(l.partial, buffer[:n]...)) - len(l.partial); n <= 0 {
				return nil, false, sys.ErrShortage
			}
		}
		if n == 0 {
			sys.CloseAll(peeked)
			return nil, false, readFailure(err)
		}
		buffer, descriptors, more = buffer[:n], peeked, n == len(buffer) || len(peeked) > 0
	}
	n, hadDescriptors, err := sys.Read(l.in.fd, buffer)
	if !hadDescriptors {
		sys.CloseAll(descriptors)
	} else if err := l.accept(descriptors); err != nil {
		return nil, false, err
	}
	if n == 0 {
		return nil, false, readFailure(err)
	}
	return buffer[:n], more, nil
}

// readFailure takes a reset for an end of the stream: it only says that the other side left bytes unread.
func readFailure(err error) error {
	if errors.Is(err, sys.ErrAgain) || errors.Is(err, sys.ErrShortage) {
		return err
	}
	return errEnded
}

// restOfBody returns how many bytes the next frame lacks, if no descriptor can come with them.
func (l *link) restOfBody() int {
	if len(l.partial) < frame.HeaderSize || frame.ReadHeader(l.partial).Descriptors > len(l.descriptors) {
		return 0
	}
	return frame.ReadHeader(l.partial).Length() - len(l.partial)
}

func (l *link) accept(descriptors []int) (err error) {
	if len(descriptors) == 0 {
		return errDescriptors
	}
	for _, fd := range descriptors {
		l.descriptors = append(l.descriptors, newSocket(fd))
		if fault := sys.CheckSocket(fd); fault != nil {
			err = errors.New("a descriptor that " + fault.Error())
		}
	}
	return err
}

// absorb takes the whole frames in what has arrived, and keeps the rest.
func (l *link) absorb(bytes []byte, nested *[]arrival) error {
	continued := len(l.partial) > 0
	if continued {
		if needed := len(l.partial) + len(bytes); needed > cap(l.partial) { // by what has come, never by what is claimed
			l.partial = slices.Grow(l.partial, len(bytes)+min(needed, l.restOfBody()))
		}
		l.partial = append(l.partial, bytes...)
		bytes = l.partial
	}
	rest, err := l.takeFrames(bytes, nested)
	switch {
	case err != nil:
		return err
	case len(rest) == 0:
		l.partial = nil
	case !continued || len(rest) < len(bytes):
		l.partial = slices.Clone(rest)
	}
	if len(l.descriptors) > 0 && (len(rest) == 0 || len(rest) >= frame.HeaderSize && len(l.descriptors) > frame.ReadHeader(rest).Descriptors) {
		return errDescriptors
	}
	return nil
}

func (l *link) takeFrames(bytes []byte, nested *[]arrival) (rest []byte, err error) {
	for len(bytes) >= frame.HeaderSize {
		header := frame.ReadHeader(bytes)
		if err = header.Check(); !l.greeted && (err != nil || header.Kind != frame.Greeting) {
			return nil, frame.ErrStranger
		}
		length := header.Length()
		switch {
		case err != nil || length > len(bytes):
			return bytes, err
		case header.Kind == frame.Message:
			length = l.takeMessages(bytes)
		case header.Descriptors > len(l.descriptors):
			return nil, errDescriptors
		default:
			if err := l.takeFrame(header, bytes[frame.HeaderSize:][:header.Size], nested); err != nil {
				return nil, err
			}
		}
		bytes = bytes[length:]
	}
	return bytes, nil
}

// takeMessages queues a run of plain messages in one step, since their frames are laid out as a block's
// records are. It returns their length.
func (l *link) takeMessages(bytes []byte) int {
	var run batch
	length := 0
	for length+frame.HeaderSize <= len(bytes) {
		header := frame.ReadHeader(bytes[length:])
		next := length + header.Length()
		if header.Kind != frame.Message || header.Descriptors > 0 || next > len(bytes) || length > 0 && next > maxBatchBlock {
			break
		}
		run.count++
		run.weight += weight(header.Size)
		length = next
	}
	run.records = bytes[:length]
	wire.owe(l.local.enqueueBatch(run))
	return length
}

func (l *link) takeFrame(header frame.Header, body []byte, nested *[]arrival) (err error) {
	switch header.Kind {
	case frame.Greeting:
		l.alertTwin()
		l.heard, err = frame.ReadGreeting(body)
		l.greeted = true
	case frame.Parcel:
		return l.takeParcel(header, body, nested)
	case frame.Unreadable:
		l.local.writeOff(min(frame.ReadCount(body), MaxMessageSize))
		wire.post(l.local, nil, &cargo{envelope: unreadable{}})
	case frame.Receipt:
		if frame.ReadCount(body) > l.proxy.buffered() {
			return errors.New("a receipt for more than it was sent")
		}
		l.proxy.removed.Add(frame.ReadCount(body))
		wire.owe(l.proxy.checkTripwire())
	case frame.Detour:
		if l.in == nil {
			return errDescriptors
		}
		l.in.unwatch()
		l.in.release()
		l.in, l.descriptors = l.descriptors[0], l.descriptors[1:]
		if l.deaf {
			l.deafen()
		}
	default:
		return errRefused
	}
	return err
}

// full reports whether reading has to wait for the local port. A sender that keeps to the limit never causes that.
func (l *link) full() bool {
	waiting := l.local.buffered()
	if waiting == 0 {
		l.surplus = 0
	}
	return waiting+l.surplus > 2*MaxMessageSize && l.twin() == nil
}

// An unreadable stands for a message that had attachments, which mean nothing in another process.
type unreadable struct{}

func (unreadable) open(_ *endpoint, event *MessageEvent) bool {
	event.eventType = messageErrorType
	return true
}
