// Package ring is a stream of bytes from one process to another, through memory that both have mapped. It knows nothing
// of frames, and has no lock. docs/protocol.md has the layout.
//
// A ring runs beside a socket, and the two carry one stream. The writer uses the ring only while the reader has taken all that
// was written to the socket. So what is unread is always the ring's bytes and then the socket's, and either side can shut the
// ring at any byte without asking the other.
//
// Neither side trusts the other. Each keeps its own counts, reads the other's once and bounds them, and bytes are copied out
// before anybody looks at them.
package ring

import (
	"errors"
	"sync/atomic"
	"unsafe"

	"niso/core/internal/sys"
)

// The sizes that a ring can have, without its header. It is a power of two.
const (
	MinSize = 1 << 18
	MaxSize = 1 << 24
)

// HeaderSize is what comes before a ring's bytes.
const HeaderSize = 1 << 12

// A header starts the memory. Fields that different sides write are on different cache lines.
type header struct {
	head          atomic.Uint64 // the bytes ever committed, and the flags below
	socketWritten atomic.Uint64 // since the ring was offered
	_             [112]byte
	tail          atomic.Uint64 // the bytes ever taken
	socketRead    atomic.Uint64
	_             [112]byte
	readerWake    atomic.Uint32 // a [Wake]
	_             [124]byte
	writerWaits   atomic.Uint32 // it wants the bell rung once the reader has caught up
	answer        atomic.Uint32 // 0 until the reader has mapped the ring, and then one more than the largest size that it takes
}

// The flags of head. They share its word so that no commit can race with them.
const (
	// shut is set by either side. Nothing is committed after it.
	shut = 1 << 63
	// entered is set by the writer before its first commit.
	entered = 1 << 62
)

// A Wake is how the reader wants to hear of the next commit.
type Wake = uint32

// The writer puts NoWake back when it wakes the reader.
const (
	NoWake Wake = iota
	ByBell
	ByFutex
)

// What a call can say.
var (
	ErrShut = errors.New("the ring is shut")
	// ErrCorrupt is worded to follow "the other process sent".
	ErrCorrupt = errors.New("a count that does not fit its ring")
)

// memory is what the two sides have in common.
type memory struct {
	*header
	mapping, bytes []byte
	ringBell       func()
}

func mapMemory(fd, size int, ringBell func()) (memory, error) {
	mapping, err := sys.Map(fd, HeaderSize+size)
	if err != nil {
		return memory{}, err
	}
	sys.KeepFromChildren(mapping)
	return memory{(*header)(unsafe.Pointer(&mapping[0])), mapping, mapping[HeaderSize:], ringBell}, nil
}

// Size returns how many bytes the ring holds.
func (m *memory) Size() int { return len(m.bytes) }

// Close unmaps the ring.
func (m *memory) Close() { sys.Unmap(m.mapping) }

// from returns the bytes between a position of the stream and the ring's end.
func (m *memory) from(position uint64) []byte { return m.bytes[position&uint64(len(m.bytes)-1):] }

// isCaughtUp reports whether a writer that waits is worth waking, given how many bytes are in the ring.
func (m *memory) isCaughtUp(used uint64) bool {
	return m.socketRead.Load() == m.socketWritten.Load() && used <= uint64(m.Size()/2)
}
