package core

import (
	"runtime"
	"sync/atomic"
	"time"

	"niso/core/internal/sys"
)

// Waking a thread takes far longer than a message does. So a dom whose waits have been short looks for work for
// a moment before it sleeps.
const (
	spinBudget = 100 * time.Microsecond
	// An answer from another process that is not spinning takes two wakes. With no time for those, neither
	// side would ever start.
	spinBudgetAbroad = 300 * time.Microsecond
	// After this time a spin also polls sockets.
	quietSpin = time.Microsecond
	// The thread that has the answer may have been woken on this very core, so a spin offers it up: after this time, and
	// then at doubling intervals. On a busy machine that loses a whole time slice, and spinning is put off for long.
	firstYield    = 10 * time.Microsecond
	lostTimeSlice = time.Millisecond
	// Each spin in vain doubles the number of waits that go without, up to this.
	maxSpinBackoff = 512
)

// A spinner is what an agent has learned of its waits.
type spinner struct {
	waitingSince  time.Duration
	waiting       bool
	promising     bool // the last wait was short
	sentAbroad    bool // since the last wait
	budget        time.Duration
	skip, backoff uint16
}

var (
	spinning atomic.Int32
	cores    = runtime.NumCPU()
)

// Spin is for a host that has a loop of its own, to call just before that sleeps. It writes out what waits to go to
// other processes, and looks for tasks as a waiting run would: briefly, and only if recent waits were short. If it
// returns true, run the dom instead of sleeping; no wake may come for those tasks.
func (d *Dom) Spin() (bool, error) {
	if err := d.checkIdle("run"); err != nil {
		return false, err
	}
	wire.writeDue()
	return d.inbox.emptyInto(&d.tasks) || !d.closed && d.spin(), nil
}

// spin reports whether there may be work. It spins once at most between two tasks.
func (a *agent) spin() bool {
	s := &a.spinner
	if s.waiting || a.options.NoSpin {
		return false
	}
	if s.waiting, s.waitingSince, s.budget = true, a.now(), spinBudget; s.sentAbroad {
		s.sentAbroad, s.budget = false, spinBudgetAbroad
	}
	switch {
	case !s.promising:
		return false
	case s.skip > 0:
		s.skip--
		return false
	}
	defer spinning.Add(-1)
	if int(spinning.Add(1)) > cores || cores == 1 {
		return false
	}
	a.counters.Spins++
	roused, took := a.lookForWork()
	if roused && took <= s.budget {
		s.backoff = s.backoff * 7 / 8
		return true
	}
	if s.backoff = min(2*s.backoff+1, maxSpinBackoff); took > lostTimeSlice {
		s.backoff = maxSpinBackoff
	}
	s.skip = s.backoff / 2
	return roused
}

func (a *agent) lookForWork() (roused bool, took time.Duration) {
	if !a.inbox.lieDown(spinningForWork) {
		return true, 0
	}
	var relieved *sys.Poller
	defer func() {
		if roused = !a.inbox.sleeper.CompareAndSwap(spinningForWork, awake); relieved != nil {
			wire.pump.resume(relieved)
		}
	}()
	for nextYield := firstYield; took < a.spinner.budget; {
		for range 32 {
			if a.inbox.sleeper.Load() != spinningForWork {
				return
			}
		}
		if took = a.now() - a.spinner.waitingSince; took < quietSpin {
			continue
		}
		if relieved == nil {
			relieved = wire.pump.relieve()
		}
		if relieved != nil && wire.mu.TryLock() {
			wire.poll()
			wire.unlock()
		}
		if took > nextYield && a.inbox.sleeper.Load() == spinningForWork {
			sys.Yield()
			took = a.now() - a.spinner.waitingSince
			nextYield = 2 * took
		}
	}
	return
}

// woke learns from the wait that a run has just ended. Without its wakes, it might have been half as long.
func (s *spinner) woke(a *agent) {
	if s.waiting {
		s.waiting, s.promising = false, a.now()-s.waitingSince < 2*s.budget
	}
}
