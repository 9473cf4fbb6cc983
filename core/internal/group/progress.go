package group

import (
	"sync/atomic"
	"time"

	"niso/core/internal/queue"
	"niso/core/internal/sys"
)

// Patience is how many nanoseconds a channel whose queue is full may take nothing, before it misses broadcasts from other processes.
// Only a test changes it.
var Patience atomic.Int64

func init() { Patience.Store(int64(time.Second)) }

// Progress tells a receiver that is slow from one that has stalled.
type Progress struct {
	removed atomic.Uint64
	since   atomic.Int64 // when removed was first seen; 0 if it never was
}

// IsStalled reports whether nothing has been taken from the end since a call that was so many times [Patience] ago.
func (p *Progress) IsStalled(e *queue.End, patiences int64) bool {
	removed, now := e.Removed(), sys.Now()
	before := p.removed.Swap(removed)
	if before != removed || p.since.Load() == 0 {
		p.since.Store(int64(now))
	}
	return int64(now)-p.since.Load() >= patiences*Patience.Load()
}
