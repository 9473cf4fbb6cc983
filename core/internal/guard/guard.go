// Package guard turns overlapping use of a dom into an error. Go has no thread identity, so only hosts that have one use it.
package guard

import (
	"sync"
	"sync/atomic"
)

// A Thread is a number from 1 to 1<<62 - 1 that a host gives to one of its threads and to no other.
type Thread uint64

// A Guard admits one thread at a time.
type Guard struct {
	state   atomic.Uint64 // the thread that entered last, and the flags below
	depth   int           // calls in progress on that thread
	release sync.Mutex    // held while the releasing flag is set
}

const (
	inUse = 1 << iota
	// releasing marks a use that is only a release. A release is safe from any thread, so it must not
	// make a call on another thread fail: that call waits instead.
	releasing
	flagBits = iota
)

// Depth returns how many calls are in progress. More than one means a callback.
func (g *Guard) Depth() int { return g.depth }

// Word returns the state, for a host that enters and leaves at a depth of 1 by itself: the thread, shifted by two, and 1 while it is in.
func (g *Guard) Word() *atomic.Uint64 { return &g.state }

// Leave undoes a successful entry.
func (g *Guard) Leave() {
	g.depth--
	if g.depth > 0 {
		return
	}
	state := g.state.Load()
	g.state.Store(state &^ (inUse | releasing))
	if state&releasing != 0 {
		g.release.Unlock()
	}
}

// Thread returns the one that entered last.
func (g *Guard) Thread() Thread { return Thread(g.state.Load() >> flagBits) }

// Enter reports whether the thread has got in. Its calls nest.
func (g *Guard) Enter(thread Thread) bool {
	for {
		state := g.state.Load()
		switch {
		case state&inUse == 0:
			claimed := g.state.CompareAndSwap(state, uint64(thread)<<flagBits|inUse)
			if !claimed {
				continue
			}
			g.depth = 0 // a host that has ended a series by itself has left it at 1
		case Thread(state>>flagBits) == thread:
		case state&releasing != 0:
			g.release.Lock()
			g.release.Unlock() //nolint:staticcheck // locking is the wait
			continue
		default:
			return false
		}
		g.depth++
		return true
	}
}

// EnterToRelease enters only for the thread that used the dom last, and never waits.
func (g *Guard) EnterToRelease(thread Thread) bool {
	state := g.state.Load()
	if Thread(state>>flagBits) != thread {
		return false
	}
	if state&inUse == 0 {
		locked := g.release.TryLock()
		if !locked {
			return false // another thread has got in, and its drop callbacks may be waiting for this one
		}
		claimed := g.state.CompareAndSwap(state, state|inUse|releasing)
		if !claimed {
			g.release.Unlock()
			return false
		}
		g.depth = 0
	}
	g.depth++
	return true
}
