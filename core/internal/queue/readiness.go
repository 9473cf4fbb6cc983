package queue

import (
	"slices"
	"sync"

	"niso/core/internal/sys"
)

// A readiness is what an inbox's descriptor shows: that the inbox has tasks, that the host has forced it, or that one of the
// readinesses which have been added to it is on. So a host can poll one descriptor for any number of doms, on every system.
//
// Its inbox's lock guards it until it is shared, and from then on sharedReadiness does, which is taken under an inbox's lock.
type readiness struct {
	isShared bool        // it has been added to another, or has had one added. The inbox's lock guards this for good
	beacon   *sys.Beacon // nil until the host asks for the descriptor

	hasTasks, isForced, isOn bool

	outer []*addition
	inner map[*readiness]*addition
	ready []*addition // those of inner that are on
	turn  int         // the index in ready of the one that was last named
}

// An addition is of one readiness to another.
type addition struct {
	outer *readiness
	key   uintptr
	index int // in the outer one's ready list, while the inner one is on
}

var sharedReadiness sync.Mutex

// lock is for a caller that has the inbox's lock.
func (r *readiness) lock() {
	if r.isShared {
		sharedReadiness.Lock()
	}
}

func (r *readiness) unlock() {
	if r.isShared {
		sharedReadiness.Unlock()
	}
}

func (r *readiness) setHasTasks(hasTasks bool) {
	r.lock()
	r.hasTasks = hasTasks
	r.update()
	r.unlock()
}

// update passes a change on to the descriptor, and to each readiness that this one is in.
func (r *readiness) update() {
	on := r.hasTasks || r.isForced || len(r.ready) > 0
	if on == r.isOn {
		return
	}
	r.isOn = on
	if r.beacon != nil {
		r.beacon.Set(on)
	}
	for _, a := range r.outer {
		a.list(on)
	}
}

// list puts the addition on the outer ready list, or takes it off.
func (a *addition) list(on bool) {
	r := a.outer
	if on {
		a.index, r.ready = len(r.ready), append(r.ready, a)
	} else {
		last := len(r.ready) - 1
		r.ready[a.index], r.ready[last].index = r.ready[last], a.index
		r.ready[last], r.ready = nil, r.ready[:last]
	}
	r.update()
}

// isIn reports whether the readiness is the other one, or has been added to that, directly or not.
func (r *readiness) isIn(other *readiness) bool {
	return r == other || slices.ContainsFunc(r.outer, func(a *addition) bool { return a.outer.isIn(other) })
}

func (r *readiness) remove(inner *readiness) {
	a := r.inner[inner]
	if a == nil {
		return
	}
	delete(r.inner, inner)
	inner.outer = slices.DeleteFunc(inner.outer, func(other *addition) bool { return other == a })
	if inner.isOn {
		a.list(false)
	}
}

func (r *readiness) close() {
	r.lock()
	defer r.unlock()
	for len(r.outer) > 0 {
		r.outer[0].outer.remove(r)
	}
	for inner := range r.inner {
		r.remove(inner)
	}
	if r.beacon != nil {
		r.beacon.Close()
	}
}

// needReadiness is for an inbox that is locked, and not closed.
func (in *Inbox) needReadiness() *readiness {
	if in.readiness == nil {
		in.lanes.close()
		in.readiness = &readiness{hasTasks: in.signalled, isOn: in.signalled}
	}
	return in.readiness
}

// shareReadiness returns the inbox's, which sharedReadiness now guards.
func (in *Inbox) shareReadiness() *readiness {
	defer in.lock().Unlock()
	r := in.needReadiness()
	r.isShared = true
	return r
}

// Descriptor returns one that polls readable while tasks are ready. The inbox must not be closed.
func (in *Inbox) Descriptor() (int, error) {
	defer in.lock().Unlock()
	r := in.needReadiness()
	r.lock()
	defer r.unlock()
	if r.beacon == nil {
		beacon, err := sys.NewBeacon()
		if err != nil {
			return -1, err
		}
		beacon.Set(r.isOn)
		r.beacon = beacon
	}
	return r.beacon.FD(), nil
}

// ForceDescriptor has the descriptor readable whether or not there are tasks, or ends that.
func (in *Inbox) ForceDescriptor(forced bool) {
	defer in.lock().Unlock()
	r := in.needReadiness()
	r.lock()
	defer r.unlock()
	r.isForced = forced
	r.update()
}

// AddToDescriptor has the descriptor readable also while the other inbox's is, until either is closed. If that is so already, it
// replaces the key. It returns false, and adds nothing, if the descriptor would then depend on itself.
func (in *Inbox) AddToDescriptor(other *Inbox, key uintptr) bool {
	outer, inner := in.shareReadiness(), other.shareReadiness()
	sharedReadiness.Lock()
	defer sharedReadiness.Unlock()
	if outer.isIn(inner) {
		return false
	}
	if a := outer.inner[inner]; a != nil {
		a.key = key
		return true
	}
	if outer.inner == nil {
		outer.inner = map[*readiness]*addition{}
	}
	a := &addition{outer: outer, key: key}
	outer.inner[inner], inner.outer = a, append(inner.outer, a)
	if inner.isOn {
		a.list(true)
	}
	return true
}

// RemoveFromDescriptor undoes [Inbox.AddToDescriptor], if there is anything to undo.
func (in *Inbox) RemoveFromDescriptor(other *Inbox) {
	outer, inner := in.shareReadiness(), other.shareReadiness()
	sharedReadiness.Lock()
	defer sharedReadiness.Unlock()
	outer.remove(inner)
}

// NextReady returns the key of an added inbox that is ready, or 0. Further calls go round all of those.
func (in *Inbox) NextReady() uintptr {
	r := in.shareReadiness()
	sharedReadiness.Lock()
	defer sharedReadiness.Unlock()
	if len(r.ready) == 0 {
		return 0
	}
	r.turn = (r.turn + 1) % len(r.ready)
	return r.ready[r.turn].key
}
