package ring

import (
	"errors"
	"sync/atomic"

	"niso/core/internal/sys"
)

// A Reader is the side that has been offered a ring. One goroutine at a time may use it, except where a method says otherwise.
type Reader struct {
	memory
	taken      uint64
	committed  uint64 // the writer's head when it was last looked at
	flags      uint64 // of the same. None is ever cleared, and once the ring is shut the head is not read again
	fromSocket uint64
	settled    atomic.Uint64 // what head is while there is nothing to do
}

// ErrNoMemory means that the ring is valid, and that this process cannot map it.
var ErrNoMemory = errors.New("a ring that this process cannot map")

// Open maps what another process has offered, and answers that this one takes rings up to the largest size. A writer leaves
// one that is larger unused. Any error but [ErrNoMemory] is the other side's fault, and is worded to follow "the other process sent".
func Open(fd, largest int, ringBell func()) (*Reader, error) {
	size, err := sys.CheckSharedMemory(fd)
	if err != nil {
		return nil, errors.New("a ring that " + err.Error())
	}
	size -= HeaderSize
	if size < MinSize || size > MaxSize || size&(size-1) != 0 {
		return nil, errors.New("a ring of a size that none can have")
	}
	m, err := mapMemory(fd, size, ringBell)
	if sys.IsShortage(err) {
		return nil, ErrNoMemory
	}
	if err != nil {
		return nil, errors.New("a ring that cannot be mapped: " + err.Error())
	}
	m.answer.Store(uint32(largest) + 1)
	r := &Reader{memory: m}
	r.tellWriter()
	return r, nil
}

// Look returns how many bytes can be read.
func (r *Reader) Look() (int, error) {
	if r.flags&shut != 0 {
		return int(r.committed - r.taken), nil
	}
	return r.see(r.head.Load())
}

// Shut is [Reader.Look] after making every later commit fail.
func (r *Reader) Shut() (int, error) {
	if r.flags&shut != 0 {
		return r.Look()
	}
	return r.see(r.head.Or(shut) | shut)
}

func (r *Reader) see(head uint64) (int, error) {
	flags := head & (shut | entered)
	committed := head &^ flags
	if committed < r.committed || committed-r.taken > uint64(r.Size()) || r.flags&^flags != 0 || committed > 0 && flags&entered == 0 {
		return 0, ErrCorrupt
	}
	r.committed = committed
	if flags != r.flags {
		r.flags = flags
		r.settled.Store(r.taken | flags)
	}
	return int(committed - r.taken), nil
}

// IsShut reports whether the latest look has found the ring shut.
func (r *Reader) IsShut() bool { return r.flags&shut != 0 }

// IsEntered reports whether the latest look has found that the writer uses the ring.
func (r *Reader) IsEntered() bool { return r.flags&entered != 0 }

// Taken returns how many bytes have ever been read.
func (r *Reader) Taken() uint64 { return r.taken }

// Peek copies bytes that the latest look has seen, and returns their number. The writer can change them until they are skipped,
// so a second peek need not find the same.
func (r *Reader) Peek(buffer []byte) int {
	buffer = buffer[:min(len(buffer), int(r.committed-r.taken))]
	first := copyAcross(buffer, r.from(r.taken))
	copyAcross(buffer[first:], r.bytes)
	return len(buffer)
}

// Skip gives the room of bytes that have been peeked at back to the writer.
func (r *Reader) Skip(size int) {
	r.taken += uint64(size)
	r.tail.Store(r.taken)
	r.settled.Store(r.taken | r.flags)
	r.tellWriter()
}

// NoteSocket counts bytes that have been read from the socket.
func (r *Reader) NoteSocket(read int) {
	r.fromSocket += uint64(read)
	r.socketRead.Store(r.fromSocket)
	r.tellWriter()
}

// tellWriter wakes a writer that waits, if the reader has caught up.
func (r *Reader) tellWriter() {
	if r.writerWaits.Load() != 0 && r.isCaughtUp(r.committed-r.taken) {
		r.writerWaits.Store(0)
		r.ringBell()
	}
}

// HasNews reports whether a look would find bytes, or a new flag. It is safe from any goroutine.
func (r *Reader) HasNews() bool { return r.head.Load() != r.settled.Load() }

// SetWake says how to hear of the next commit. Ask [Reader.HasNews] afterwards. It is safe from any goroutine.
func (r *Reader) SetWake(how Wake) {
	if r.readerWake.Load() != how { // a store would take the cache line from the writer
		r.readerWake.Store(how)
	}
}

// Futex returns the word on which to sleep while it is [ByFutex].
func (r *Reader) Futex() *atomic.Uint32 { return &r.readerWake }
