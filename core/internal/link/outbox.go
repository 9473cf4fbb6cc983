package link

import (
	"slices"

	"niso/core/internal/link/frame"
	"niso/core/internal/link/transport"
	"niso/core/internal/queue"
)

// An outbox holds frames that a socket has yet to take. It refers to the blocks of messages, and copies only
// what goes between them. A position is a count of the bytes that were ever added.
type outbox struct {
	chunks     []chunk
	first      int    // chunks before this one have been written
	start, end uint64 // the positions of the first byte that is unsent, and behind the last
	enclosures []enclosure
	portsUntil uint64 // the position at which the last frame with descriptors ends
}

// A chunk is bytes to write, and a hold on the block that they lie in.
type chunk struct {
	bytes     []byte
	block     *queue.Block
	isScratch bool // the block is the outbox's own, and the chunk may grow into the rest of it
}

// An enclosure is the descriptors that go with the byte at a position.
type enclosure struct {
	position uint64
	sockets  []*socket
}

const (
	maxScratch = 1 << 14
	// maxWrittenInTurn bounds what one link can take of the pump's time.
	maxWrittenInTurn = 1 << 20
)

func (o *outbox) size() int { return int(o.end - o.start) }

// holdsPorts is true until the last byte of their frame is written, since the ports arrive only then.
func (o *outbox) holdsPorts() bool { return o.start < o.portsUntil }

// refer adds bytes that lie in a block, and takes over a hold on that.
func (o *outbox) refer(t *turn, bytes []byte, block *queue.Block) {
	if len(bytes) == 0 {
		t.drop(block.Release())
		return
	}
	o.push(chunk{bytes: bytes, block: block})
}

// referToMessage adds the block's one message with its padding, and takes over a hold on the block.
func (o *outbox) referToMessage(t *turn, b *queue.Block) {
	size := b.Size()
	if b.Moved() == nil {
		o.refer(t, b.First(), b)
	} else {
		for _, segment := range b.Segments() {
			b.Hold()
			o.refer(t, segment, b)
		}
		t.drop(b.Release())
	}
	o.pad(size)
}

func (o *outbox) push(s chunk) {
	o.chunks = append(o.chunks, s)
	o.end += uint64(len(s.bytes))
}

// copy adds a copy of the bytes.
func (o *outbox) copy(bytes []byte) {
	if len(bytes) > 0 {
		block := queue.NewBuffer(len(bytes))
		block.Append(bytes)
		o.push(chunk{block.Bytes(), block, true})
	}
}

// reserve adds a few zeros, which the caller may overwrite until the next write.
func (o *outbox) reserve(size int) []byte {
	if size == 0 {
		return nil
	}
	last := len(o.chunks) - 1
	if last < o.first || !o.chunks[last].isScratch || len(o.chunks[last].block.Spare()) < size {
		block := queue.NewBuffer(max(size, o.nextScratchSize()))
		o.push(chunk{block.Bytes(), block, true})
		last++
	}
	s := &o.chunks[last]
	reserved := s.block.Extend(size)
	clear(reserved)
	s.bytes = s.bytes[:len(s.bytes)+size]
	o.end += uint64(size)
	return reserved
}

// nextScratchSize doubles for as long as nothing else comes between the reserved bytes.
func (o *outbox) nextScratchSize() int {
	if last := len(o.chunks) - 1; last >= o.first && o.chunks[last].isScratch {
		return min(2*len(o.chunks[last].block.Bytes()), maxScratch)
	}
	return 0
}

// pad adds the zeros that follow a part of that size.
func (o *outbox) pad(size int) { o.reserve(frame.Padded(size) - size) }

// count adds a frame whose body is one number.
func (o *outbox) count(kind frame.Kind, count uint64) {
	frame.AppendCount(o.reserve(frame.CountLength)[:0], kind, count)
}

// takeAll moves the bytes of another outbox, which holds no ports, to the back of this one.
func (o *outbox) takeAll(from *outbox) {
	for _, s := range from.chunks[from.first:] {
		o.push(s)
	}
	from.chunks, from.first, from.start = nil, 0, from.end
}

// enclose takes over the holds on the sockets of the last frame, which starts at a position. One call carries only so
// many, so a frame with more is written in pieces. It is long enough, since each port takes more than a piece.
func (o *outbox) enclose(position uint64, sockets []*socket) {
	for piece := range slices.Chunk(sockets, transport.MaxConns) {
		o.enclosures = append(o.enclosures, enclosure{position, piece})
		position, o.portsUntil = position+frame.HeaderSize, o.end
	}
}

// writeTo returns nil once it has written everything, or as much as is fair for one turn.
func (o *outbox) writeTo(t *turn, to *linkSink) error {
	for limit := min(o.end, o.start+maxWrittenInTurn); o.start < limit; {
		var enclosed []*socket
		later := o.enclosures
		if len(later) > 0 && later[0].position == o.start {
			enclosed, later = later[0].sockets, later[1:]
		}
		stop := limit
		if len(later) > 0 {
			stop = min(stop, later[0].position)
		}
		conns := make([]transport.Conn, len(enclosed))
		for i, s := range enclosed {
			conns[i] = s.conn
		}
		pieces, offered := o.gather(t.pieces[:0], int(stop-o.start))
		n, err := to.Write(pieces, conns)
		clear(pieces)
		if n > 0 {
			releaseAll(enclosed)
			o.enclosures = later
			o.remove(t, n)
		}
		if err != nil {
			return err
		}
		if n < offered {
			return transport.ErrAgain
		}
	}
	return nil
}

// gather fills the list with the first bytes, up to that size.
func (o *outbox) gather(pieces [][]byte, size int) (_ [][]byte, gathered int) {
	for _, s := range o.chunks[o.first:] {
		if gathered == size || len(pieces) == cap(pieces) {
			break
		}
		piece := s.bytes[:min(len(s.bytes), size-gathered)]
		pieces, gathered = append(pieces, piece), gathered+len(piece)
	}
	return pieces, gathered
}

// remove lets go of the first bytes.
func (o *outbox) remove(t *turn, size int) {
	o.start += uint64(size)
	for size > 0 {
		s := &o.chunks[o.first]
		if size < len(s.bytes) {
			s.bytes = s.bytes[size:]
			break
		}
		size -= len(s.bytes)
		t.drop(s.block.Release())
		*s = chunk{}
		o.first++
	}
	const fewChunks = 4 // an idle link keeps room for no more
	switch left := len(o.chunks) - o.first; {
	case left == 0 && cap(o.chunks) > fewChunks:
		o.chunks, o.first = nil, 0
	case left <= o.first:
		o.chunks, o.first = slices.Delete(o.chunks, 0, o.first), 0
	}
}

func (o *outbox) discard(t *turn) {
	for _, e := range o.enclosures {
		releaseAll(e.sockets)
	}
	o.enclosures = nil
	o.remove(t, o.size())
}
