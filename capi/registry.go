package main

// #include "cursor.h"
import "C"

import (
	"sync"
	"sync/atomic"

	"niso/core"
)

// A dom is a core dom, and the number that C takes for a pointer to it.
type dom struct {
	*core.Dom
	*family
	id      uintptr
	isFrame bool
}

// A family is what a dom shares with its frames.
type family struct {
	members map[*dom]struct{}
	hooks   C.nisort_hooks
	batch   [][]byte // reused by the batch calls
	text    string   // the latest short string argument
}

// A dom's id is a serial number above its place in the registry, so no id is ever used twice.
const (
	placeBits = 20
	maxDoms   = 1 << placeBits
)

// A registry finds doms by id. Every call does that, so finding takes no lock.
type registry struct {
	places atomic.Pointer[[]atomic.Pointer[dom]]

	mu     sync.Mutex // for adding and removing
	vacant []uintptr
	serial uintptr
}

var doms registry

func (r *registry) find(id uintptr) (*dom, error) {
	if id == 0 {
		return nil, core.TypeError.Errorf("the dom is NULL")
	}
	if places, place := valueOf(r.places.Load()), int(id%maxDoms); place < len(places) {
		if d := places[place].Load(); d != nil && d.id == id {
			return d, nil
		}
	}
	return nil, core.ErrFreed
}

// add gives the dom its id.
func (r *registry) add(d *dom) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.vacant) == 0 && !r.grow() {
		return core.QuotaExceededError.Errorf("the process has %d doms already", maxDoms)
	}
	last := len(r.vacant) - 1
	place := r.vacant[last]
	r.vacant = r.vacant[:last]
	r.serial++
	d.id = r.serial<<placeBits | place
	(*r.places.Load())[place].Store(d)
	return nil
}

func (r *registry) grow() bool {
	old := valueOf(r.places.Load())
	if len(old) == maxDoms {
		return false
	}
	grown := make([]atomic.Pointer[dom], max(2*len(old), 16))
	for place := range grown {
		if place < len(old) {
			grown[place].Store(old[place].Load())
		} else {
			r.vacant = append(r.vacant, uintptr(place))
		}
	}
	r.places.Store(&grown)
	return true
}

func (r *registry) remove(d *dom) {
	r.mu.Lock()
	defer r.mu.Unlock()
	place := d.id % maxDoms
	(*r.places.Load())[place].Store(nil)
	r.vacant = append(r.vacant, place)
}
