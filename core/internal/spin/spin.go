// Package spin decides when a dom looks for work instead of sleeping, and does the looking.
package spin

import (
	"runtime"
	"sync/atomic"
	"time"

	"niso/core/internal/link"
	"niso/core/internal/queue"
	"niso/core/internal/sys"
)

// Waking a thread takes far longer than a message does. So a dom whose waits have been short looks for work for
// a moment before it sleeps.
const (
	spinBudget = 100 * time.Microsecond
	// An answer from a process that is not spinning takes two wakes, of its pump and of its dom. The budget has to
	// cover those, or neither side would ever find that spinning pays.
	spinBudgetAbroad = 300 * time.Microsecond
	// After this time a spin also polls sockets.
	quietSpin = time.Microsecond
	// A dom that has rings expects its answer there, and the pump can see to the sockets for longer.
	quietSpinOnRings = 20 * time.Microsecond
	// The thread that has the answer may be waiting for this very core. So a spin yields the core after this time, and
	// then at doubling intervals. On a busy machine a yield can cost a whole time slice. A spin that took that long
	// turns spinning off for as long again, and for much longer each time that this repeats. So finding out whether the
	// machine is still busy costs little, and one hiccup costs little too.
	firstYield    = 10 * time.Microsecond
	lostTimeSlice = time.Millisecond
	pauseGrowth   = 4
	longestPause  = 500 * time.Millisecond
	// Each spin in vain doubles the number of waits that go without, up to this.
	maxSpinBackoff = 512
)

// A Spinner is what a dom has learned of its waits.
type Spinner struct {
	Spins              uint64 // in all
	waitingSince       time.Duration
	waiting            bool
	promising          bool // the last wait was short
	SentAbroad         bool // since the last wait
	budget             time.Duration
	pause, pausedUntil time.Duration // after a lost time slice
	skip, backoff      uint16
	hasSuspended       bool       // a watch of its rings
	words              *sys.Words // made when it first sleeps on a ring
}

var (
	spinning atomic.Int32
	cores    = runtime.NumCPU()
)

// Spin reports whether there may be work. It spins once at most between two tasks.
func (s *Spinner) Spin(inbox *queue.Inbox, hub *link.Hub) bool {
	if s.waiting {
		return false
	}
	s.waiting, s.waitingSince, s.budget = true, sys.Now(), spinBudget
	if s.SentAbroad {
		s.SentAbroad, s.budget = false, spinBudgetAbroad
	}
	switch {
	case !s.promising || s.waitingSince < s.pausedUntil:
		return false
	case s.skip > 0:
		s.skip--
		return false
	}
	defer spinning.Add(-1)
	spinners := int(spinning.Add(1))
	if spinners > cores || cores == 1 {
		return false
	}
	s.Spins++
	roused, took := s.lookForWork(inbox, hub)
	if roused && took <= s.budget {
		s.backoff = s.backoff * 7 / 8
		return true
	}
	s.backoff = min(2*s.backoff+1, maxSpinBackoff)
	if took > lostTimeSlice {
		s.pauseAfter(took)
	}
	s.skip = s.backoff / 2
	return roused
}

func (s *Spinner) pauseAfter(lost time.Duration) {
	if s.waitingSince > s.pausedUntil+longestPause/10 {
		s.pause = 0
	}
	s.pause = min(pauseGrowth*s.pause+lost, longestPause)
	s.pausedUntil = s.waitingSince + lost + s.pause
}

func (s *Spinner) lookForWork(inbox *queue.Inbox, hub *link.Hub) (roused bool, took time.Duration) {
	idle := inbox.BeginSpin()
	if !idle {
		return true, 0
	}
	var relief link.Relief
	defer relief.End()
	var rings link.RingWatch
	defer func() {
		roused = inbox.EndSpin()
		s.endWatch(&rings, inbox)
	}()
	quiet := quietSpin
	hasRings := rings.Begin(hub, inbox)
	if hasRings {
		quiet = quietSpinOnRings
	}
	for nextYield := firstYield; took < s.budget; {
		for range 32 {
			rings.Poll()
			if !inbox.IsWaiting() {
				return
			}
		}
		took = sys.Now() - s.waitingSince
		if took >= quiet {
			relief.Poll(hub)
		}
		if took > nextYield && inbox.IsWaiting() {
			sys.Yield()
			took = sys.Now() - s.waitingSince
			nextYield = 2 * took
		}
	}
	return
}

// Sleep waits for work, an interrupt or the timeout, and may return early. Another process that writes to one of the
// dom's rings wakes it directly, where by way of the pump that would take two wakes.
func (s *Spinner) Sleep(inbox *queue.Inbox, hub *link.Hub, timeout time.Duration) {
	var rings link.RingWatch
	hasRings := rings.Begin(hub, inbox)
	if !hasRings || !sys.CanSleepOnWords() {
		rings.End()
		inbox.SleepThread(timeout)
		return
	}
	if s.words == nil {
		s.words = new(sys.Words)
	}
	rings.Sleep(inbox, s.words, timeout)
	rings.Poll()
	s.endWatch(&rings, inbox)
}

// endWatch leaves the rings to the dom, unless its host relies on being woken.
func (s *Spinner) endWatch(rings *link.RingWatch, inbox *queue.Inbox) {
	if inbox.Watched() {
		rings.End()
	} else {
		s.hasSuspended = true
		rings.Suspend()
	}
}

// Rest is for a dom that has found no message, and is not about to call [Spinner.Sleep]. It reads what the dom's rings have, and
// gives them back to the pump.
func (s *Spinner) Rest(inbox *queue.Inbox, hub *link.Hub) {
	if !s.hasSuspended {
		return
	}
	s.hasSuspended = false
	var rings link.RingWatch
	rings.Begin(hub, inbox)
	rings.End()
}

// Woke learns from the wait that has just ended: if that was short, the next one begins with a spin. A wait in which
// the dom slept includes the time of waking threads, which a spin would have saved. So up to twice the budget counts as short.
func (s *Spinner) Woke() {
	if s.waiting {
		s.waiting, s.promising = false, sys.Now()-s.waitingSince < 2*s.budget
	}
}
