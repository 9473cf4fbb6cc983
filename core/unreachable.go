package core

import (
	"slices"
	"sync"
)

// This file frees what counting alone would keep for ever.

// noteCarried records that the cargo's ends are now in the queue of e, which is locked.
func (e *end) noteCarried(load *cargo) {
	if load == nil || len(load.ends) == 0 {
		return
	}
	load.queue.Store(e)
	for _, carried := range load.ends {
		carried.carrier.Store(load)
	}
	e.heldEnds = true
}

var breakingRings sync.Mutex

// breakRing is called after ends have been queued. If that has put the queue's own end, at whatever depth, into one
// of theirs, nobody can ever receive any of them. It returns what to discard then.
func (c *cargo) breakRing() *cargo {
	e := c.queue.Load()
	if e == nil || e.carrier.Load() == nil || !slices.ContainsFunc(c.ends, (*end).hasHeldEnds) {
		return nil
	}
	ring := e.ring()
	if ring == nil {
		return nil
	}
	// Other threads may have moved ends during the walk. A message is queued only once, so if a second walk meets the
	// same ones, they were all there at one time.
	breakingRings.Lock()
	defer breakingRings.Unlock()
	if !slices.Equal(ring, e.ring()) {
		return nil
	}
	e.carrier.Store(nil)
	return &cargo{ends: []*end{e}}
}

func (e *end) hasHeldEnds() bool {
	defer e.lock().Unlock()
	return e.heldEnds
}

// ring returns the messages that lead outwards from the end back to itself, or nil.
func (e *end) ring() (messages []*cargo) {
	for load := e.carrier.Load(); load != nil; load = load.queue.Load().carrier.Load() {
		if len(messages) > 0 && load == messages[len(messages)/2] {
			return nil // a ring further out, which is for the thread that closed it
		}
		if messages = append(messages, load); load.queue.Load() == e {
			return messages
		}
	}
	return nil
}

// closeIfForgotten is called when nothing holds the port but its own listeners. If the same is true of its peer, in the
// same dom, and neither has a message, no listener can ever be called again.
func (p *MessagePort) closeIfForgotten() {
	to := p.destination()
	if to == nil || p.awaitsDrain {
		return
	}
	peer := to.reader.Load()
	if peer == nil || peer.dom.agent != p.dom.agent || peer.holds != selfHold || peer.awaitsDrain || p.end.backlog()+to.backlog() > 0 {
		return
	}
	peer.hold()
	defer peer.letGo()
	peer.stopDelivering() // so that it fires no close
	p.abort()
	peer.abort()
}
