package queue

import (
	"sync/atomic"
	"time"

	"niso/core/internal/status"
)

const (
	// IdleWorthReclaiming is how many bytes of blocks must lie unused before they are given back to the system.
	IdleWorthReclaiming = 8 << 20
	idleGracePeriod     = time.Second
)

// idle is the size of the pooled blocks that have been released and not reused. Only those count that a burst
// is made of, which keeps this off the path of a single message.
var idle struct {
	bytes   atomic.Int64
	lowest  atomic.Int64 // that bytes has been in the grace period. The rest is in use by turns
	dropped atomic.Int64 // the size of the large buffers that have been left to the collector
	waiting atomic.Bool
	reclaim atomic.Pointer[func()]
}

// OnIdleMemory has reclaim called, on a goroutine of its own, when much memory has lain unused for a moment.
// With nil, nothing is called.
func OnIdleMemory(reclaim func()) {
	if reclaim == nil {
		idle.reclaim.Store(nil)
	} else {
		idle.reclaim.Store(&reclaim)
	}
}

func noteIdle(b *Block) {
	if cap(b.records) < maxPackedBlock || idle.reclaim.Load() == nil {
		return
	}
	idle.bytes.Add(int64(cap(b.records)))
	beginGracePeriod()
}

func beginGracePeriod() {
	if idle.bytes.Load() < IdleWorthReclaiming || idle.waiting.Load() {
		return
	}
	wasWaiting := idle.waiting.Swap(true)
	if !wasWaiting {
		idle.lowest.Store(idle.bytes.Load())
		time.AfterFunc(idleGracePeriod, endGracePeriod)
	}
}

func noteReused(b *Block) {
	if cap(b.records) < maxPackedBlock || idle.bytes.Load() <= 0 {
		return
	}
	left := idle.bytes.Add(-int64(cap(b.records)))
	if left < idle.lowest.Load() {
		idle.lowest.Store(left)
	}
}

func endGracePeriod() {
	if idle.lowest.Load() >= IdleWorthReclaiming {
		reclaim()
	}
	idle.waiting.Store(false)
	beginGracePeriod()
}

// noteDropped follows the giving up of large buffers.
func noteDropped(bytes int) {
	total := idle.dropped.Add(int64(bytes))
	if total >= IdleWorthReclaiming {
		reclaim()
	}
}

func reclaim() {
	idle.bytes.Store(0)
	idle.dropped.Store(0)
	if giveBack := idle.reclaim.Load(); giveBack != nil {
		(*giveBack)()
	}
}

// grown counts the bytes of the buffers that have been allocated, and not reused, since the host was last asked.
var grown atomic.Int64

// CheckMemory comes before a message of that size is copied. After some megabytes it asks hasMemory, unless that is nil.
func CheckMemory(size int, hasMemory func(bytes int) bool) error {
	const worthAsking = 4 << 20
	if grown.Load()+int64(size) < worthAsking || hasMemory == nil || grown.Load() < worthAsking && large.has(RecordSize(size)) {
		return nil
	}
	enough := hasMemory(size)
	if !enough {
		large.dropAbove(0)
		enough = hasMemory(size)
	}
	if !enough {
		return status.QuotaExceededError.Errorf("the process is too near its limit on memory to queue a message of %d bytes", size)
	}
	grown.Store(0)
	return nil
}
