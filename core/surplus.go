package core

import (
	"sync/atomic"
	"time"
)

// GiveBackMemory is called when much memory has lain unused for a moment. A host sets it before making a dom.
// The collector would find that only when the heap next grows, which in a guest library may be never.
var GiveBackMemory func()

const (
	surplusWorthReturning = 8 << 20
	surplusGracePeriod    = time.Second
)

// surplus is the size of the large blocks that have been read and not reused. A burst is made of those, and
// counting only them keeps this off the path of a single message.
var surplus struct {
	bytes   atomic.Int64
	waiting atomic.Bool
}

func noteUnused(b *block) {
	if cap(b.records) < maxPackedBlock || GiveBackMemory == nil {
		return
	}
	if surplus.bytes.Add(int64(cap(b.records))) >= surplusWorthReturning && !surplus.waiting.Load() && !surplus.waiting.Swap(true) {
		time.AfterFunc(surplusGracePeriod, returnSurplus)
	}
}

func noteReused(b *block) {
	if cap(b.records) >= maxPackedBlock && surplus.bytes.Load() > 0 {
		surplus.bytes.Add(-int64(cap(b.records)))
	}
}

func returnSurplus() {
	surplus.waiting.Store(false)
	if surplus.bytes.Load() >= surplusWorthReturning {
		surplus.bytes.Store(0)
		GiveBackMemory()
	}
}
