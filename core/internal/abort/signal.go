// Package abort keeps the state of abort signals: which follow which, what each has to do when it aborts, and which have to stay
// alive. It fires no events. Package core is its only user, and one goroutine at a time uses a signal, so there is no lock.
//
// https://dom.spec.whatwg.org/#interface-AbortSignal
package abort

import (
	"bytes"
	"slices"
	"sync/atomic"
	"weak"

	"niso/core/internal/each"
)

// An Owner is the event target that a [Signal] is the state of.
type Owner interface {
	// Listens reports whether it has a listener for the abort event.
	Listens() bool
	// KeepAlive says that it has begun, or ceased, to be needed although nothing else may refer to it.
	KeepAlive(alive bool)
	// Hold keeps it from being disposed of until LetGo.
	Hold()
	LetGo()
}

// A Signal is a root, which a controller or a timer aborts, or else a dependent of roots. The zero value needs [Signal.Init] or [Signal.Follow].
type Signal struct {
	Owner Owner

	reasonID uint64
	reason   []byte
	aborted  bool
	alive    bool
	timed    bool // its timer is pending

	isDependent bool
	sources     []*Signal
	// A root refers weakly to its dependents, oldest first, so that a lasting root does not keep every signal that was made from it.
	dependents []weak.Pointer[Signal]
	awaited    map[*Signal]struct{} // the dependents whose abort somebody would notice
	algorithms map[*func()]struct{}
}

var latestID atomic.Uint64

// Init makes the signal a root.
func (s *Signal) Init(owner Owner) { s.Owner, s.reasonID = owner, latestID.Add(1) }

// Follow makes the signal a dependent of the others' roots.
//
// https://dom.spec.whatwg.org/#create-a-dependent-abort-signal
func (s *Signal) Follow(owner Owner, others []*Signal) {
	s.Owner, s.isDependent = owner, true
	for _, other := range others {
		if other.aborted {
			s.aborted, s.reason, s.reasonID = true, other.reason, other.reasonID
			return
		}
	}
	self := weak.Make(s)
	for _, other := range others {
		roots := other.sources
		if !other.isDependent {
			roots = []*Signal{other}
		}
		for _, root := range roots {
			if last := len(root.dependents) - 1; last < 0 || root.dependents[last] != self {
				root.addDependent(self)
				s.sources = append(s.sources, root)
			}
		}
	}
}

// addDependent clears out those that are gone whenever the list would have to grow, and then leaves it at most half full.
func (s *Signal) addDependent(dependent weak.Pointer[Signal]) {
	if len(s.dependents) == cap(s.dependents) {
		left := s.liveDependents()
		s.dependents = make([]weak.Pointer[Signal], 0, 2*len(left)+1)
		for _, live := range left {
			s.dependents = append(s.dependents, weak.Make(live))
		}
	}
	s.dependents = append(s.dependents, dependent)
}

func (s *Signal) liveDependents() (live []*Signal) {
	for _, pointer := range s.dependents {
		if dependent := pointer.Value(); dependent != nil && len(dependent.sources) > 0 {
			live = append(live, dependent)
		}
	}
	return live
}

// Aborted reports whether the signal has aborted.
func (s *Signal) Aborted() bool { return s.aborted }

// Reason returns the bytes that it has aborted with.
func (s *Signal) Reason() []byte { return s.reason }

// ReasonID returns the number of a root, or that of the root which has aborted a dependent, or 0.
func (s *Signal) ReasonID() uint64 { return s.reasonID }

// OnAbort has the algorithm run before the abort event, unless the result is called first.
func (s *Signal) OnAbort(algorithm func()) (cancel func()) {
	if s.algorithms == nil {
		s.algorithms = map[*func()]struct{}{}
	}
	s.algorithms[&algorithm] = struct{}{}
	s.Update()
	return func() {
		delete(s.algorithms, &algorithm)
		s.Update()
	}
}

// MarkAborted is for a root that has just been made.
func (s *Signal) MarkAborted(reason []byte) { s.aborted, s.reason = true, bytes.Clone(reason) }

// An Abort is the signals that have been marked as aborted, and have yet to fire.
type Abort struct {
	signals []*Signal // each is held
	fired   int
}

// Abort marks a root and its dependents, unless that has happened.
//
// https://dom.spec.whatwg.org/#abortsignal-signal-abort
func (s *Signal) Abort(reason []byte) Abort {
	if s.aborted {
		return Abort{}
	}
	signals, reason := append([]*Signal{s}, s.liveDependents()...), bytes.Clone(reason)
	signals = slices.DeleteFunc(signals, (*Signal).Aborted)
	for _, marked := range signals {
		marked.aborted, marked.reason, marked.reasonID = true, reason, s.reasonID
		marked.Owner.Hold()
	}
	return Abort{signals: signals}
}

// Next runs the algorithms of the next signal, and returns the owner at which to fire the event, or nil after the last.
//
// https://dom.spec.whatwg.org/#run-the-abort-steps
func (a *Abort) Next() Owner {
	if a.fired == len(a.signals) {
		return nil
	}
	s := a.signals[a.fired]
	a.fired++
	for algorithm := range s.algorithms {
		delete(s.algorithms, algorithm)
		(*algorithm)()
	}
	return s.Owner
}

// End lets go of the signals, whether or not all have fired.
func (a *Abort) End() {
	each.Finish(a.signals, func(s *Signal) {
		defer s.Owner.LetGo()
		s.Unlink()
	})
}

// Update follows a change in the signal's listeners.
//
// https://dom.spec.whatwg.org/#abort-signal-garbage-collection
func (s *Signal) Update() {
	isAwaited := s.Owner.Listens() || len(s.algorithms) > 0 || len(s.awaited) > 0
	alive := isAwaited && (s.timed || len(s.sources) > 0)
	if alive == s.alive {
		return
	}
	s.alive = alive
	for _, root := range slices.Clone(s.sources) {
		root.setAwaited(s, alive)
	}
	s.Owner.KeepAlive(alive)
}

func (s *Signal) setAwaited(dependent *Signal, awaited bool) {
	if s.awaited == nil {
		s.awaited = map[*Signal]struct{}{}
	}
	if awaited {
		s.awaited[dependent] = struct{}{}
	} else {
		delete(s.awaited, dependent)
	}
	s.Update()
}

// Unlink parts a signal that can no longer abort from its sources and its dependents.
func (s *Signal) Unlink() {
	sources, dependents := s.sources, s.liveDependents()
	s.sources, s.dependents, s.awaited, s.timed = nil, nil, nil, false
	for _, dependent := range dependents {
		dependent.sources = slices.DeleteFunc(dependent.sources, func(root *Signal) bool { return root == s })
	}
	for _, root := range sources {
		root.setAwaited(s, false)
	}
	each.Finish(append(dependents, s), (*Signal).Update)
}
