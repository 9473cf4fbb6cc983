package core

import (
	"encoding/binary"
	"math/bits"
	"sync"
)

// A block is a link of a message queue. It packs messages back to back, each behind its length and
// padded to eight bytes, so that a small message costs a copy and no allocation.
type block struct {
	next       *block
	records    []byte
	cargo      *cargo // of the first message; one that has cargo always starts a block
	handedOver []byte // the first message, if that is not among the records, where an empty one holds its place
	lent       bool   // something may still be reading records, so they are never reused
}

const (
	recordHeader = 8

	// Pooled blocks hold a header and a power of two between these.
	minBlockShift = 8
	maxBlockShift = 22
	// Small messages are packed into blocks that double up to this size.
	maxPackedBlock = 1 << 14
	// A larger message is copied before the queue is locked, into a block of its own.
	maxPackedMessage = 1 << 11
	// A batch is cut where it would outgrow this.
	maxBatchBlock = 1 << 16
)

var blockPools [maxBlockShift - minBlockShift + 1]sync.Pool

func recordSize(messageSize int) int { return recordHeader + (messageSize+7)&^7 }

func blockShift(messageSize int) int {
	return max(bits.Len(uint(max(messageSize, 1)-1)), minBlockShift)
}

// newBlock returns an empty block with room for a message of the given size.
func newBlock(messageSize int) *block {
	shift := blockShift(messageSize)
	if shift > maxBlockShift {
		return &block{records: make([]byte, 0, recordSize(messageSize))}
	}
	if b, ok := blockPools[shift-minBlockShift].Get().(*block); ok {
		noteReused(b)
		return b
	}
	return &block{records: make([]byte, 0, recordSize(1<<shift))}
}

// blockOf returns a block that holds one message.
func blockOf(data []byte, load *cargo) *block {
	var handedOver []byte
	if load != nil && load.owners != nil {
		data, handedOver = nil, data
	}
	b := newBlock(len(data))
	b.add(data)
	b.handedOver = handedOver
	b.cargo = load
	return b
}

// A batch is several plain messages, laid out as a block's records are.
type batch struct {
	records []byte
	count   int
	weight  uint64
}

func (b *block) capacity() int { return cap(b.records) - recordHeader }

func (b *block) add(data []byte) {
	start := len(b.records)
	b.records = b.records[:start+recordSize(len(data))]
	binary.LittleEndian.PutUint64(b.records[start:], uint64(len(data)))
	copy(b.records[start+recordHeader:], data)
}

// read returns the message at offset, and the offset of the next.
func (b *block) read(offset int) (data []byte, next int) {
	if offset == 0 && b.handedOver != nil {
		return b.handedOver, recordHeader
	}
	size := int(binary.LittleEndian.Uint64(b.records[offset:]))
	start := offset + recordHeader
	return b.records[start : start+size : start+size], offset + recordSize(size)
}

// markLent writes only once, because by a second call the block may be another thread's.
func (b *block) markLent() {
	if !b.lent {
		b.lent = true
	}
}

func (b *block) recycle() {
	noteUnused(b)
	if shift := blockShift(b.capacity()); !b.lent && shift <= maxBlockShift {
		*b = block{records: b.records[:0]}
		blockPools[shift-minBlockShift].Put(b)
	}
}

// A blockList is the writing side of a queue. It is a ring, so that one pointer leads to both its ends.
type blockList struct{ last *block }

func (l *blockList) empty() bool { return l.last == nil }

func (l *blockList) append(b *block) {
	if b.next = b; l.last != nil {
		b.next, l.last.next = l.last.next, b
	}
	l.last = b
}

// pack adds a small message that has no cargo.
func (l *blockList) pack(data []byte) {
	l.makeRoom(len(data)).add(data)
}

func (l *blockList) packRecords(records []byte) {
	b := l.makeRoom(len(records) - recordHeader)
	b.records = append(b.records, records...)
}

// makeRoom returns the last block, which has room for a message of the size.
func (l *blockList) makeRoom(size int) *block {
	switch {
	case l.last == nil:
		l.append(newBlock(size))
	case recordSize(size) > cap(l.last.records)-len(l.last.records):
		l.append(newBlock(max(size, min(2*l.last.capacity(), maxPackedBlock))))
	}
	return l.last
}

// take empties the list and returns its first block.
func (l *blockList) take() (first *block) {
	if l.last != nil {
		first, l.last.next, l.last = l.last.next, nil, nil
	}
	return first
}
