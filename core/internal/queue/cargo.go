package queue

import (
	"math"
	"sync/atomic"
	"unsafe"

	"niso/core/internal/each"
)

// An Envelope is what a message says of itself, such as its origin. The queue only compares it: consecutive
// messages with equal envelopes share a block.
type Envelope any

// Attachments are things of the host's that travel by reference.
type Attachments interface {
	// Drop tells the host that they are no longer needed.
	Drop()
	// Memory returns about how many bytes the list itself takes.
	Memory() int
}

// Cargo is what one message carries besides its bytes.
type Cargo struct {
	Ends        []*End
	Attachments Attachments // nil if there are none
	// Backlogs is the memory that came from another process along with the ends. It is charged to the queue that
	// the message waits in, since no sender in this process has had to find room for it.
	Backlogs int

	queue atomic.Pointer[End] // where it waits, if it has ends
	grown atomic.Int64        // the units that [End.ChargeCarrier] has added to that queue; negative once the message has left it
}

// endMemory is what a carried end keeps in use: itself, its peer, and its place in the cargo's list.
const endMemory = int(2*unsafe.Sizeof(End{})+unsafe.Sizeof(extras{})) + 8

// memory accepts nil.
func (c *Cargo) memory() int {
	if c == nil {
		return 0
	}
	size := int(unsafe.Sizeof(*c)) + len(c.Ends)*endMemory + c.Backlogs
	if c.Attachments != nil {
		size += c.Attachments.Memory()
	}
	return size
}

// Discard closes the ends and drops the attachments of a message that will not be delivered. It runs
// the host's code. It accepts nil.
func (c *Cargo) Discard() {
	if c != nil {
		DiscardAll([]*Cargo{c})
	}
}

// DiscardAll is [Cargo.Discard] for each. Ends nest in each other's queues to any depth, so it works through a list.
func DiscardAll(loads []*Cargo) {
	var attachments []Attachments
	for ; len(loads) > 0; loads = loads[1:] {
		for _, e := range loads[0].Ends {
			e.Unload()
			e.Close()
			loads = e.Dump(loads)
		}
		if loads[0].Attachments != nil {
			attachments = append(attachments, loads[0].Attachments)
		}
	}
	each.Finish(attachments, Attachments.Drop)
}

// outermost returns the queued message that the end is in, at whatever depth, or nil.
func (e *End) outermost() (outer *Cargo) {
	const deepest = 1 << 10 // ends can be in a cycle
	for c, depth := e.carrier(), 0; c != nil && depth < deepest; c, depth = c.queue.Load().carrier(), depth+1 {
		outer = c
	}
	return outer
}

// CarrierAmount returns the amount of the queue that the end waits in, inside a message at whatever depth. It is zero if there is none.
func (e *End) CarrierAmount() uint64 {
	if c := e.outermost(); c != nil {
		return c.queue.Load().Amount()
	}
	return 0
}

// ChargeCarrier counts memory that the end has gained towards that queue, until the message is taken from it.
func (e *End) ChargeCarrier(bytes int) {
	c := e.outermost()
	if c == nil {
		return
	}
	queue, more := c.queue.Load(), units(bytes)
	queue.held.Add(more)
	total := c.grown.Add(int64(more))
	if total < 0 {
		queue.held.Add(-more)
	}
}

// leaveQueue returns the units that the cargo, which may be nil, has grown by.
func (c *Cargo) leaveQueue() uint32 {
	if c == nil || len(c.Ends) == 0 {
		return 0
	}
	grown := max(c.grown.Swap(math.MinInt64), 0)
	c.Backlogs += int(grown) * memoryUnit / smallObjectFactor
	return uint32(grown)
}
