package attachment

import (
	"errors"
	"sync/atomic"

	"niso/core/internal/phrase"
	"niso/core/internal/status"
	"niso/core/internal/sys"
)

// MaxSharedBufferSize is the most bytes that a [SharedBuffer] can have.
const MaxSharedBufferSize = 1 << 38

// maxMapped bounds the shared buffers of a process together. Untouched memory costs its sender nothing, so a peer could
// otherwise use up the address space.
const maxMapped = 1 << 44

var mapped atomic.Int64

// A SharedBuffer is memory that every thread and process which holds it sees. A process maps it once, however often it arrives.
type SharedBuffer struct {
	counted
	fd       int
	bytes    []byte
	identity uint64
}

// NewSharedBuffer returns zeroed memory, of which the caller is the first holder.
func NewSharedBuffer(size int) (*SharedBuffer, error) {
	if size < 0 || size > MaxSharedBufferSize {
		return nil, status.QuotaExceededError.Errorf("a shared buffer of %d bytes is above the limit of %d", uint64(size), MaxSharedBufferSize)
	}
	fd, err := sys.NewSharedMemory("niso-buffer", size)
	if sys.IsDenied(err) {
		return nil, status.NotAllowedError.Errorf("the system denies %s, which a shared buffer needs: %v", sys.SharedMemorySource, err)
	}
	if err != nil {
		return nil, status.QuotaExceededError.Errorf("the system refused a shared buffer of %d bytes: %v", size, err)
	}
	b, err := adoptMemory(fd, size)
	if err != nil {
		return nil, status.QuotaExceededError.Errorf("the system refused %v", err)
	}
	return b, nil
}

// AdoptSharedBuffer takes over a descriptor that cannot be trusted, and returns a hold on its memory. Its error is a noun phrase.
func AdoptSharedBuffer(fd int) (*SharedBuffer, error) {
	size, err := sys.CheckSharedMemory(fd)
	if err != nil {
		sys.Close(fd)
		return nil, errors.New("shared memory that " + err.Error())
	}
	return adoptMemory(fd, size)
}

func adoptMemory(fd, size int) (*SharedBuffer, error) {
	b, err := mapOrFind(fd, size)
	if b == nil || b.fd != fd {
		sys.Close(fd)
	}
	return b, err
}

func mapOrFind(fd, size int) (*SharedBuffer, error) {
	if size > MaxSharedBufferSize {
		return nil, errors.New(phrase.Sprintf("a shared buffer of %d bytes, above the limit of %d", size, MaxSharedBufferSize))
	}
	identity := sys.MemoryIdentity(fd)
	known := retainKnown(identity, nil)
	if known != nil {
		return known, nil
	}
	bytes, err := mapCounted(fd, size)
	if err != nil {
		return nil, errors.New(phrase.Sprintf("a shared buffer of %d bytes, which this process cannot map: %v", size, err))
	}
	b := &SharedBuffer{fd: fd, bytes: bytes, identity: identity}
	register(b, b.close)
	known = retainKnown(identity, b)
	if known != nil { // it has arrived on another goroutine meanwhile
		b.fd = -1
		b.Release()
		return known, nil
	}
	return b, nil
}

func mapCounted(fd, size int) (bytes []byte, err error) {
	total := mapped.Add(int64(size))
	if total > maxMapped {
		err = errors.New("its shared buffers would pass 16 TiB together")
	} else {
		bytes, err = sys.Map(fd, size)
	}
	if err != nil {
		mapped.Add(-int64(size))
	}
	return bytes, err
}

// retainKnown returns a hold on the buffer with that identity. If there is none, the successor, unless nil, becomes it.
func retainKnown(identity uint64, successor *SharedBuffer) *SharedBuffer {
	registry.Lock()
	defer registry.Unlock()
	known := registry.byIdentity[identity]
	retained := known != nil && known.Retain()
	if retained {
		return known
	}
	if successor != nil {
		registry.byIdentity[identity] = successor
	}
	return nil
}

func (b *SharedBuffer) close() {
	registry.Lock()
	if registry.byIdentity[b.identity] == b {
		delete(registry.byIdentity, b.identity)
	}
	registry.Unlock()
	sys.Unmap(b.bytes)
	mapped.Add(-int64(len(b.bytes)))
	if b.fd >= 0 {
		sys.Close(b.fd)
	}
}

// Bytes returns the memory, which starts on a page. It may be used only while the caller has a hold.
func (b *SharedBuffer) Bytes() []byte {
	if b.isFreed() {
		return nil
	}
	return b.bytes
}

// Size returns the number of bytes.
func (b *SharedBuffer) Size() int { return len(b.bytes) }

// FD lends the descriptor of the memory, for as long as the caller has a hold.
func (b *SharedBuffer) FD() int { return b.lend(b.fd) }

// Identity returns a number that is the same in every process which has the buffer, and that no other buffer has.
func Identity(b *SharedBuffer) uint64 { return b.identity }
