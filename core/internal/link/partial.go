package link

import (
	"niso/core/internal/link/frame"
	"niso/core/internal/queue"
)

// A partial is the next frame of a stream, of which not all bytes have been read, and perhaps none. A message's frame is
// read into the very block that it is queued in. That is one which was lying unused, if there is one. Otherwise the frame
// outgrows smaller ones first, so that memory is allocated for what has arrived and not for what the header claims.
type partial struct {
	buffer *queue.Block // nil until the first byte
	size   int

	header    frame.Header
	hasHeader bool // it may be known from peeking, before any byte has been read
	admitted  bool // there is room for the frame, and for its descriptors
}

const (
	minPartialBuffer = 1 << 12
	partialGrowth    = 8
)

func (p *partial) isEmpty() bool { return p.size == 0 && !p.hasHeader }

// missing returns how many bytes the frame lacks or, while that is unknown, its header.
func (p *partial) missing() int {
	if !p.hasHeader {
		return frame.HeaderSize - p.size
	}
	return p.header.Length() - p.size
}

// bytes returns what has been read.
func (p *partial) bytes() []byte {
	if p.buffer == nil {
		return nil
	}
	return p.buffer.Bytes()
}

// reuseRoom makes room for more bytes if that needs no allocation. If it does, it returns the size of the buffer to
// give to [partial.moveTo]. So many more bytes are known to have arrived.
func (p *partial) reuseRoom(arrived int) (needed int) {
	if p.buffer != nil && len(p.buffer.Spare()) > 0 {
		return 0
	}
	needed = p.size + p.missing()
	whole := queue.ReuseBuffer(needed)
	if whole != nil {
		p.moveTo(whole)
		return 0
	}
	for needed/partialGrowth > max(p.size+arrived, minPartialBuffer) {
		needed /= partialGrowth
	}
	return needed
}

func (p *partial) moveTo(larger *queue.Block) {
	larger.Append(p.bytes())
	p.buffer.Release()
	p.buffer = larger
}

// room returns where to put the next bytes, which [partial.grow] then adds.
func (p *partial) room() []byte {
	spare := p.buffer.Spare()
	return spare[:min(len(spare), p.missing())]
}

func (p *partial) grow(n int) {
	p.buffer.Extend(n)
	p.size += n
	if !p.hasHeader && p.size == frame.HeaderSize {
		p.header, p.hasHeader = frame.ReadHeader(p.bytes()), true
	}
}

// fill copies bytes that do not complete the frame.
func (p *partial) fill(bytes []byte) {
	for len(bytes) > 0 {
		needed := p.reuseRoom(len(bytes))
		if needed > 0 {
			p.moveTo(queue.NewBuffer(needed))
		}
		n := min(len(p.room()), len(bytes))
		queue.CopyPreemptibly(p.room(), bytes[:n])
		p.grow(n)
		bytes = bytes[n:]
	}
}

// take returns what there is, and leaves the partial empty.
func (p *partial) take() (taken partial) {
	taken, *p = *p, partial{}
	return taken
}

func (p *partial) discard() { p.take().buffer.Release() }
