package queue

import (
	"encoding/binary"
	"sync/atomic"
	"unsafe"
)

// A Block stores messages. It has either a run of messages that share an envelope, or a single message with
// cargo or with bytes that lie elsewhere.
//
// Messages are stored as records: a length in 8 bytes, the message, and zeros up to a multiple of 8. So a small
// message costs a copy and no allocation. A link uses blocks as plain buffers too; see [NewBuffer].
type Block struct {
	next     *Block
	records  []byte
	external []byte      // the single message, if isExternal
	owners   Attachments // of external, if that was handed over; or the [MovedParts] that belong into it
	cargo    *Cargo
	envelope Envelope

	sharers atomic.Int32 // holders besides the first
	start   int32        // where the oldest record begins that has not been taken
	count   int32        // of the messages that have not been taken
	weight  uint32       // of the same
	charge  uint32       // what the end's memory count has for this block, in units
	bursts  uint8        // that its messages have cost, and that charge has yet to include

	isExternal bool
	isPacked   bool // more messages may be added while it is the last of a queue
}

const (
	// RecordHeader is the size of a record's length.
	RecordHeader = 8
	// MaxPacked is the largest message that is copied while its queue is locked. A larger one is copied
	// beforehand, into a block of its own.
	MaxPacked = 1 << 11

	// The blocks that small messages are packed into double from the first of these sizes to the second.
	minPackedBlock = 1 << 8
	maxPackedBlock = 1 << 14

	blockStructSize = int(unsafe.Sizeof(Block{}))
)

// RecordSize returns what a message takes as a record.
func RecordSize(messageSize int) int { return RecordHeader + (messageSize+7)&^7 }

// AppendRecord adds a message as a record.
func AppendRecord(records []byte, message Segments) []byte {
	var zeros [7]byte
	records = binary.LittleEndian.AppendUint64(records, uint64(message.Size()))
	for _, segment := range message {
		records = append(records, segment...)
	}
	return append(records, zeros[:-len(records)&7]...)
}

// CutRecord returns the message in the first of some records, and the others. It reports whether there is a whole record.
func CutRecord(records []byte) (message, rest []byte, found bool) {
	if len(records) < RecordHeader {
		return nil, nil, false
	}
	size := binary.LittleEndian.Uint64(records)
	if size > uint64(len(records)) || RecordSize(int(size)) > len(records) {
		return nil, nil, false
	}
	return records[RecordHeader:][:size:size], records[RecordSize(int(size)):], true
}

// Refer returns a block whose one message stays where it is. The owners, unless nil, are dropped when
// the block's last holder has let go.
func Refer(data []byte, owners Attachments, envelope Envelope, cargo *Cargo) *Block {
	b := emptyBlocks.Get().(*Block)
	b.external, b.isExternal, b.owners, b.envelope, b.cargo = data, true, owners, envelope, cargo
	b.SetRecords(1, Weight(len(data)))
	return b
}

// add appends a record, for which there must be room.
func (b *Block) add(data []byte) { CopyPreemptibly(b.addRecord(len(data)), data) }

// addRecord returns where its message goes.
func (b *Block) addRecord(size int) []byte {
	record := b.Extend(RecordSize(size))
	// The padding may go to another process, which must not see what the memory held before.
	binary.LittleEndian.PutUint64(record[len(record)-8:], 0)
	binary.LittleEndian.PutUint64(record, uint64(size))
	b.count++
	b.weight += uint32(Weight(size))
	return record[RecordHeader:]
}

// Spare returns the block's unused room.
func (b *Block) Spare() []byte { return b.records[len(b.records):cap(b.records)] }

// Extend makes the first size bytes of [Block.Spare] part of the block, and returns them.
func (b *Block) Extend(size int) []byte {
	start := len(b.records)
	b.records = b.records[:start+size]
	return b.records[start:]
}

// Append copies bytes into the block's unused room, which must suffice.
func (b *Block) Append(bytes []byte) { CopyPreemptibly(b.Extend(len(bytes)), bytes) }

// SetRecords says that a buffer has been filled with so many records, whose messages have that weight.
func (b *Block) SetRecords(count int, weight uint64) {
	b.count, b.weight = int32(count), uint32(weight)
}

// Narrow makes a buffer the block of the one message that lies at the offset. It overwrites the 8 bytes before that.
func (b *Block) Narrow(offset, size int, cargo *Cargo) {
	start := offset - RecordHeader
	b.records, b.start, b.cargo = b.records[:start+RecordSize(size)], int32(start), cargo
	binary.LittleEndian.PutUint64(b.records[start:], uint64(size))
	b.SetRecords(1, Weight(size))
}

// Bytes returns the records that have not been taken, or what was written to a buffer.
func (b *Block) Bytes() []byte { return b.records[b.start:] }

// Buffer returns all of the block's own memory.
func (b *Block) Buffer() []byte { return b.records[:cap(b.records)] }

// Contains reports whether the bytes lie in the block's own memory. It accepts nil.
func (b *Block) Contains(bytes []byte) bool {
	if b == nil || len(bytes) == 0 || len(bytes) > cap(b.records) {
		return false
	}
	offset := uintptr(unsafe.Pointer(&bytes[0])) - uintptr(unsafe.Pointer(unsafe.SliceData(b.records)))
	return offset <= uintptr(cap(b.records)-len(bytes))
}

// IsExternal reports whether the block's one message is not among its [Block.Bytes].
func (b *Block) IsExternal() bool { return b.isExternal }

// First returns the oldest message that has not been taken.
func (b *Block) First() []byte { return b.messageAt(b.start) }

func (b *Block) messageAt(offset int32) []byte {
	if b.isExternal {
		return b.external
	}
	size := int(binary.LittleEndian.Uint64(b.records[offset:]))
	return b.records[offset+RecordHeader:][:size:size]
}

// Count returns how many messages have not been taken.
func (b *Block) Count() int { return int(b.count) }

// Cargo returns what the block's single message carries, or nil.
func (b *Block) Cargo() *Cargo { return b.cargo }

// Envelope returns that of the block's messages, or nil.
func (b *Block) Envelope() Envelope { return b.envelope }

// HasOwners reports whether the bytes were handed over by somebody who is waiting to get them back. It accepts nil.
func (b *Block) HasOwners() bool { return b != nil && b.owners != nil }

// IsPlain reports whether its messages are nothing but bytes, so that nobody has to be told when they are gone.
func (b *Block) IsPlain() bool { return b.cargo == nil && b.owners == nil }

// takeFirst removes the oldest message.
func (b *Block) takeFirst() []byte {
	data := b.First()
	b.count--
	if b.isExternal {
		b.weight = 0
	} else {
		b.weight -= uint32(Weight(len(data)))
		b.start += int32(RecordSize(len(data)))
	}
	return data
}

// memory returns the bytes that the block keeps in use.
func (b *Block) memory() int {
	small := blockStructSize + b.cargo.memory()
	if b.owners != nil {
		small += b.owners.Memory()
	}
	return cap(b.records) + len(b.external) + smallObjectFactor*small
}

// Hold adds a holder. Only a holder may call it.
func (b *Block) Hold() { b.sharers.Add(1) }

// Release ends one hold, on any goroutine. After the last, the memory is reused. If the bytes were handed
// over, it then returns their owners as cargo to discard. It accepts nil.
func (b *Block) Release() *Cargo {
	if b == nil {
		return nil
	}
	// A sole holder needs no atomic write, as nobody is left who could add another.
	if b.sharers.Load() > 0 {
		left := b.sharers.Add(-1)
		if left >= 0 {
			return nil
		}
	}
	if b.isExternal {
		return b.releaseExternal()
	}
	recycle(b)
	return nil
}

func (b *Block) releaseExternal() *Cargo {
	owners := b.owners
	*b = Block{}
	emptyBlocks.Put(b)
	if owners == nil {
		return nil
	}
	return &Cargo{Attachments: owners}
}

// Reject releases a block whose messages will not be delivered, and appends what must be discarded.
func (b *Block) Reject(loads []*Cargo) []*Cargo {
	if b.cargo != nil {
		loads = append(loads, b.cargo)
	}
	owners := b.Release()
	if owners != nil {
		loads = append(loads, owners)
	}
	return loads
}

// A blockList is the arriving side of a queue. It is circular, so that one pointer leads to its first and last block.
type blockList struct{ last *Block }

func (l *blockList) empty() bool { return l.last == nil }

func (l *blockList) append(b *Block) {
	b.next = b
	if l.last != nil {
		b.next, l.last.next = l.last.next, b
	}
	l.last = b
}

// take empties the list and returns its first block.
func (l *blockList) take() (first *Block) {
	if l.last != nil {
		first, l.last.next, l.last = l.last.next, nil, nil
	}
	return first
}
