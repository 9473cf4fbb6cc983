package queue

import (
	"slices"
	"sync"
)

// Ends can be sent into each other's queues. Nobody can ever receive the ends of such a cycle, and counting
// would keep them for ever, so the sender that completes one discards it.

// noteCarried records that the cargo's ends are now in the queue of e, which is locked. The cargo may be nil.
func (e *End) noteCarried(c *Cargo) {
	if c == nil || len(c.Ends) == 0 {
		return
	}
	c.queue.Store(e)
	c.grown.Store(0)
	for _, carried := range c.Ends {
		carried.needExtras().carrier.Store(c)
	}
	e.needExtras().heldEnds.Store(true)
}

// carrier returns the queued message that the end is in, or nil.
func (e *End) carrier() *Cargo {
	if x := e.extras.Load(); x != nil {
		return x.carrier.Load()
	}
	return nil
}

// Unload is for whoever has taken a message, and calls it for each of its ends.
func (e *End) Unload() {
	if e.carrier() != nil {
		e.extras.Load().carrier.Store(nil)
	}
}

func (e *End) hasHeldEnds() bool { return e.needExtras().heldEnds.Load() }

var cycleLock sync.Mutex

// breakCycle is called after the cargo, which may be nil, has been queued. If that has put the queue's own end, at
// whatever depth, into the queue of one of the cargo's, it appends what to discard.
func (c *Cargo) breakCycle(loads []*Cargo) []*Cargo {
	if c == nil {
		return loads
	}
	e := c.queue.Load()
	if e == nil || e.carrier() == nil || !slices.ContainsFunc(c.Ends, (*End).hasHeldEnds) {
		return loads
	}
	cycle := e.cycle()
	if cycle == nil {
		return loads
	}
	// Other threads may have moved ends during the walk. A message is queued only once, so if a second walk meets the
	// same ones, they were all there at one time.
	cycleLock.Lock()
	defer cycleLock.Unlock()
	if !slices.Equal(cycle, e.cycle()) {
		return loads
	}
	e.Unload()
	return append(loads, &Cargo{Ends: []*End{e}})
}

// cycle returns the messages that lead outwards from the end back to itself, or nil.
func (e *End) cycle() (messages []*Cargo) {
	for c := e.carrier(); c != nil; c = c.queue.Load().carrier() {
		if len(messages) > 0 && c == messages[len(messages)/2] {
			return nil // the walk goes round a cycle further out, which the thread that completed it will break
		}
		messages = append(messages, c)
		if c.queue.Load() == e {
			return messages
		}
	}
	return nil
}
