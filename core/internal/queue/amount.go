package queue

import (
	"math"
	"sync/atomic"

	"niso/core/internal/status"
)

// A queue is measured in two ways. Its weight is what its senders can work out: the size of each message, plus 8.
// Its memory is what it really keeps in use. Limits and marks apply to its amount, which is the weight, unless
// the memory is so much more that a limit on the weight would not bound it. Moved parts are left out, as moving them took no memory.
const (
	// The amount is at least the memory past the allowance, divided by this. Plain messages stay below that.
	memoryPerAmount = 2
	// memoryAllowance covers blocks that are only partly in use, so that the amount of a short queue is its weight.
	memoryAllowance = 1 << 16
	// Small objects count this many times their size. Making them leaves garbage too, and Go lets garbage
	// grow as large as the live heap.
	smallObjectFactor = 2
	// memoryUnit lets 32 bits count 256 GiB.
	memoryUnit = 64
)

// Weight returns what a message counts for. Its header counts too, so that empty messages add up.
func Weight(messageSize int) uint64 { return uint64(messageSize) + RecordHeader }

// MostAdded returns no less than one message adds to a queue's amount, on average, given the memory of its attachments.
func MostAdded(messageSize, attachments int) uint64 {
	return Weight(messageSize) + uint64(minPackedBlock+blockStructSize+attachments)
}

// units stops at 16 GiB, so that a few messages with the largest shared buffers in their ports' backlogs cannot overflow a count.
func units(bytes int) uint32 { return uint32(min((bytes+memoryUnit-1)/memoryUnit, 1<<28)) }

// Memory returns the bytes that the queue keeps in use.
func (e *End) Memory() int { return int(e.held.Load())*memoryUnit + e.mappedBytes() }

func (e *End) amountByMemory() uint64 {
	return uint64(max(e.Memory()-memoryAllowance, 0)) / memoryPerAmount
}

// amount is for an end that is locked.
func (e *End) amount() uint64 {
	weight := e.added - e.removed.Load()
	return max(weight-min(weight, e.movedWeight()), e.amountByMemory())
}

// Amount returns how much the end's owner has not taken, wherever that owner is. It is zero for a closed end.
func (e *End) Amount() uint64 {
	e, mu := e.lockTarget()
	defer mu.Unlock()
	if e.closed {
		return 0
	}
	return e.amount()
}

// Fits reports whether a queue of that amount has room for more weight. An empty one takes any message, so
// that waiting always helps.
func Fits(amount, more, limit uint64) bool { return amount == 0 || amount+more <= limit }

// ErrFull returns the failure of a send for which [Fits] is false.
func ErrFull(amount, more, limit uint64) error {
	return status.QuotaExceededError.Errorf(status.QueueFull+": %d bytes are waiting for the receiver, and the limit is %d, which %d more would pass",
		amount, limit, more)
}

// Added returns the weight of the messages that have ever been added.
func (e *End) Added() uint64 {
	defer e.lock().Unlock()
	return e.added
}

// Removed returns the weight that has ever been taken.
func (e *End) Removed() uint64 { return e.removed.Load() }

// Charge counts weight that is on its way to the end's owner without being in the queue.
func (e *End) Charge(weight uint64) {
	defer e.lock().Unlock()
	e.added += weight
}

// Credit counts weight as taken, without taking a message.
func (e *End) Credit(weight uint64) { e.removed.Add(weight) }

// A Watermark tells the sending side, once, that an end's queue has shrunk to some level. An end has one at a time.
type Watermark struct {
	// Reached is called with no lock held, on the goroutine that made the queue shrink. It must not run the
	// host's code, but may return an alarm that does.
	Reached func() Alarm

	trigger atomic.Uint64 // one more than the weight that must have been removed in all; zero if it is not set
	amount  atomic.Uint64 // the most that the queue's memory may still count for
}

// WatchRemoved sets the watermark for when the end's owner has removed that much weight in all.
func (e *End) WatchRemoved(w *Watermark, total uint64) {
	w.amount.Store(math.MaxUint64)
	w.trigger.Store(total + 1)
	e.needExtras().watermark.Store(w)
}

// Raise sets the watermark again for a later total, wherever it is. It is for [Watermark.Reached].
func (w *Watermark) Raise(total uint64) { w.trigger.Store(total + 1) }

// WatchAmount sets the watermark for when [End.Amount] is down to the mark, unless more is added. It returns
// the end that has the watermark, or nil if there is nothing to wait for.
func (e *End) WatchAmount(w *Watermark, mark uint64) *End {
	e, mu := e.lockTarget()
	defer mu.Unlock()
	if e.closed {
		return nil
	}
	w.amount.Store(mark)
	w.trigger.Store(e.added - min(mark, e.added) + 1)
	e.needExtras().watermark.Store(w)
	// The owner takes messages without the lock, so the amount is read only once the watermark is in place.
	if e.amount() <= mark {
		e.Unwatch(w)
		return nil
	}
	return e
}

// Unwatch removes the watermark, if the end still has it.
func (e *End) Unwatch(w *Watermark) {
	if x := e.extras.Load(); x != nil {
		x.watermark.CompareAndSwap(w, nil)
	}
}

func (e *End) watermark() *Watermark {
	if x := e.extras.Load(); x != nil {
		return x.watermark.Load()
	}
	return nil
}

// HasWatermark reports whether anybody may be waiting for the queue to shrink.
func (e *End) HasWatermark() bool { return e.watermark() != nil }

// dueWatermark returns the watermark and its trigger if the queue has shrunk that far.
func (e *End) dueWatermark() (_ *Watermark, trigger uint64) {
	w := e.watermark()
	if w == nil {
		return nil, 0
	}
	trigger = w.trigger.Load()
	if trigger == 0 || e.removed.Load()+1 < trigger || e.amountByMemory() > w.amount.Load() {
		return nil, 0
	}
	return w, trigger
}

// IsWatermarkDue reports whether [End.CheckWatermark] would tell anybody.
func (e *End) IsWatermarkDue() bool {
	w, _ := e.dueWatermark()
	return w != nil
}

// CheckWatermark follows the taking of messages.
func (e *End) CheckWatermark() Alarm {
	w, trigger := e.dueWatermark()
	if w == nil {
		return Alarm{}
	}
	first := w.trigger.CompareAndSwap(trigger, 0)
	if !first {
		return Alarm{}
	}
	return w.Reached()
}

// TripWatermark is for an end from which nothing more will be removed, so that nobody waits for ever.
func (e *End) TripWatermark() Alarm {
	w := e.watermark()
	if w == nil {
		return Alarm{}
	}
	trigger := w.trigger.Swap(0)
	if trigger == 0 {
		return Alarm{}
	}
	return w.Reached()
}
