package core

import (
	"slices"

	"niso/core/internal/frame"
	"niso/core/internal/sys"
)

// An outbox holds frames that a socket has yet to take. The switchboard's lock guards it.
type outbox struct {
	bytes      []byte
	written    int
	enclosures []enclosure
	portsUntil int // where the last frame with descriptors ends
}

// An enclosure is the descriptors that go with the byte at an offset.
type enclosure struct {
	offset  int
	sockets []*socket
}

func (o *outbox) size() int { return len(o.bytes) - o.written }

// holdsPorts is true until the last byte of their frame is written, since the ports arrive only then.
func (o *outbox) holdsPorts() bool { return o.written < o.portsUntil }

func (o *outbox) pending() []byte { return o.bytes[o.written:] }

// room returns the bytes, to be appended to and given to set.
func (o *outbox) room() []byte {
	if o.bytes == nil {
		o.bytes, wire.outbound = wire.outbound, nil
	}
	return o.bytes
}

func (o *outbox) set(bytes []byte) { o.bytes = bytes }

// attach takes over the holds on the sockets of the last frame, which starts at offset. One call carries only so
// many, so a frame with more is written in pieces. It is long enough, since each port takes more than a piece.
func (o *outbox) attach(offset int, sockets []*socket) {
	for piece := range slices.Chunk(sockets, sys.MaxDescriptors) {
		o.enclosures = append(o.enclosures, enclosure{offset, piece})
		offset, o.portsUntil = offset+frame.HeaderSize, len(o.bytes)
	}
}

// writeTo returns nil once it has written everything, or as much as is fair for one turn.
func (o *outbox) writeTo(fd int) error {
	defer o.compact()
	for limit := min(len(o.bytes), o.written+writesPerTurn*writeBatch); o.written < limit; {
		var enclosed []*socket
		later := o.enclosures
		if len(later) > 0 && later[0].offset == o.written {
			enclosed, later = later[0].sockets, later[1:]
		}
		stop := limit
		if len(later) > 0 {
			stop = min(stop, later[0].offset)
		}
		descriptors := make([]int, len(enclosed))
		for i, s := range enclosed {
			descriptors[i] = s.fd
		}
		n, err := sys.Send(fd, o.bytes[o.written:stop], descriptors)
		if err != nil {
			return err
		}
		releaseAll(enclosed)
		if o.written, o.enclosures = o.written+n, later; o.written < stop {
			return sys.ErrAgain
		}
	}
	return nil
}

func (o *outbox) compact() {
	switch {
	case o.size() == 0:
		o.discard()
	case o.written > o.size():
		for i := range o.enclosures {
			o.enclosures[i].offset -= o.written
		}
		o.portsUntil -= o.written
		o.bytes, o.written = o.bytes[:copy(o.bytes, o.pending())], 0
	}
}

func (o *outbox) discard() {
	for _, e := range o.enclosures {
		releaseAll(e.sockets)
	}
	if cap(o.bytes) > cap(wire.outbound) && cap(o.bytes) <= 2*writeBatch {
		wire.outbound = o.bytes[:0]
	}
	*o = outbox{}
}
