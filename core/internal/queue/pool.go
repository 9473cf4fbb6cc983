package queue

import (
	"math/bits"
	"slices"
	"sync"
	"time"
)

// Buffers between these sizes go into a pool for their size class, and larger ones into one list.
const (
	minPooled = 1 << 6
	maxPooled = 1 << 18
)

// Unused blocks: those with a buffer, by its size class, and those without.
var (
	pools       [49]sync.Pool
	emptyBlocks = sync.Pool{New: func() any { return new(Block) }}
)

// sizeClass rounds a size up to one of four steps between two powers of two, which wastes a fifth at most.
func sizeClass(size int) (class, rounded int) {
	size = max(size, minPooled)
	shift := bits.Len(uint(size-1)) - 3
	steps := (size-1)>>shift + 1
	return 4*(shift-3) + steps - 8, steps << shift
}

// NewBuffer returns an empty block with room for at least size bytes. The caller is its only holder.
func NewBuffer(size int) *Block {
	b := ReuseBuffer(size)
	if b != nil {
		return b
	}
	_, rounded := sizeClass(size)
	if size > maxPooled {
		large.dropAbove(maxIdleWhileGrowing)
	}
	grown.Add(int64(rounded + blockStructSize))
	return &Block{records: make([]byte, 0, rounded)}
}

// ReuseBuffer is [NewBuffer] if that need not allocate, and otherwise returns nil.
func ReuseBuffer(size int) *Block {
	if size > maxPooled {
		return large.take(size)
	}
	class, _ := sizeClass(size)
	b, found := pools[class].Get().(*Block)
	if found {
		noteReused(b)
	}
	return b
}

// recycle takes a block with a buffer that has lost its last holder.
func recycle(b *Block) {
	*b = Block{records: b.records[:0]}
	if cap(b.records) > maxPooled {
		large.put(b)
		return
	}
	noteIdle(b)
	class, _ := sizeClass(cap(b.records))
	pools[class].Put(b)
}

// A largeList has the large buffers that are unused, oldest first. A [sync.Pool] would not do: it hides a buffer from
// other processors, and gives all up when the collector runs. Either makes a steady stream fault in new pages.
type largeList struct {
	mu       sync.Mutex
	blocks   []*Block
	stale    int // how many have been unused since the last sweep
	bytes    int
	sweeping bool
}

var large largeList

// maxIdleWhileGrowing bounds what buffers of sizes that are no longer asked for add to the peak of memory.
const maxIdleWhileGrowing = 64 << 20

// find prefers the newest, so that buffers beyond the need grow stale. It returns -1 if none fits.
func (l *largeList) find(size int) int {
	for i, b := range slices.Backward(l.blocks) {
		if room := cap(b.records); room >= size && room <= size+size/2 {
			return i
		}
	}
	return -1
}

func (l *largeList) has(size int) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.find(size) >= 0
}

func (l *largeList) take(size int) *Block {
	l.mu.Lock()
	defer l.mu.Unlock()
	i := l.find(size)
	if i < 0 {
		return nil
	}
	b := l.blocks[i]
	l.blocks, l.bytes = slices.Delete(l.blocks, i, i+1), l.bytes-cap(b.records)
	if i < l.stale {
		l.stale--
	}
	return b
}

func (l *largeList) put(b *Block) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.blocks, l.bytes = append(l.blocks, b), l.bytes+cap(b.records)
	if !l.sweeping {
		l.sweeping, l.stale = true, len(l.blocks)
		time.AfterFunc(idleGracePeriod, l.sweep)
	}
}

// sweep leaves the stale buffers to the collector.
func (l *largeList) sweep() {
	l.mu.Lock()
	before := l.bytes
	for l.stale > 0 {
		l.dropOldest()
	}
	dropped := before - l.bytes
	l.stale, l.sweeping = len(l.blocks), len(l.blocks) > 0
	if l.sweeping {
		time.AfterFunc(idleGracePeriod, l.sweep)
	}
	l.mu.Unlock()
	noteDropped(dropped)
}

func (l *largeList) dropAbove(bytes int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for l.bytes > bytes {
		l.dropOldest()
	}
}

func (l *largeList) dropOldest() {
	l.bytes -= cap(l.blocks[0].records)
	l.blocks[0] = nil
	l.blocks, l.stale = l.blocks[1:], max(l.stale-1, 0)
}
