package abort

import (
	"time"

	"niso/core/internal/each"
	"niso/core/internal/sys"
)

// Timers are the signals of one dom that abort after a time, the earliest first.
//
// Go may call two timers in either order. So a timer only asks for a task, and each task takes the earliest signal, which is
// due as surely as the timer's own is.
//
// https://dom.spec.whatwg.org/#dom-abortsignal-timeout
type Timers struct{ pending []*timer }

type timer struct {
	signal *Signal // held
	due    time.Duration
	stop   func() bool // a *time.Timer here would link the formatting of times into the library
}

// longestTimeout is a century in milliseconds, which keeps the sums from overflowing.
const longestTimeout = 100 * 366 * 24 * 3600 * 1000

// Start has queueTask called, on any goroutine, once the time has passed. That task calls [Timers.AbortEarliest].
func (t *Timers) Start(s *Signal, milliseconds uint64, queueTask func()) {
	delay := time.Duration(min(milliseconds, longestTimeout)) * time.Millisecond
	added := &timer{signal: s, due: sys.Now() + delay}
	place := len(t.pending)
	t.pending = append(t.pending, nil)
	for ; place > 0 && t.pending[place-1].due > added.due; place-- {
		t.pending[place] = t.pending[place-1]
	}
	t.pending[place] = added
	s.timed, added.stop = true, time.AfterFunc(delay, queueTask).Stop
	s.Owner.Hold()
}

// AbortEarliest marks the signal whose time came first.
func (t *Timers) AbortEarliest() Abort {
	if len(t.pending) == 0 {
		return Abort{}
	}
	s := t.pending[0].signal
	t.pending[0], t.pending = nil, t.pending[1:]
	defer s.Owner.LetGo()
	return s.Abort([]byte("TimeoutError"))
}

// Cancel is for a dom that closes. Its signals never abort.
func (t *Timers) Cancel() {
	pending := t.pending
	t.pending = nil
	each.Finish(pending, func(canceled *timer) {
		defer canceled.signal.Owner.LetGo()
		canceled.stop()
		canceled.signal.Unlink()
	})
}
