package core

import (
	"cmp"
	"time"
)

// DefaultFlushTimeout is how long [Dom.Free] waits for other processes, unless [Options.FlushTimeout] is set.
const DefaultFlushTimeout = 5 * time.Second

// Flush waits until what the dom has sent to other processes has left this one, and would survive its end. It waits
// for timeoutMs at most, or the dom's own [Options.FlushTimeout] if that is negative.
func (d *Dom) Flush(timeoutMs int32) error {
	timeout := time.Duration(timeoutMs) * time.Millisecond
	if timeoutMs < 0 {
		timeout = cmp.Or(d.options.FlushTimeout, DefaultFlushTimeout)
	}
	return flushFor(d.agent, timeout)
}

// FlushAll is [Dom.Flush] for every dom of the process, as before it exits. It is safe from any goroutine.
// A negative timeout stands for [DefaultFlushTimeout].
func FlushAll(timeout time.Duration) error {
	if timeout < 0 {
		timeout = DefaultFlushTimeout
	}
	return flushFor(nil, timeout)
}

func flushFor(a *agent, timeout time.Duration) error {
	if stuck := wire.flush(a, timeout); stuck > 0 {
		return TimeoutError.Errorf("after %d ms, %d of the channels to other processes still have messages to write", timeout.Milliseconds(), stuck)
	}
	return nil
}

// flush returns how many of the agent's links, or of all if that is nil, are still writing when the time is up.
func (w *switchboard) flush(a *agent, timeout time.Duration) (stuck int) {
	var timer <-chan time.Time
	var waiting []*link
	for expired := false; ; {
		var progress <-chan struct{}
		if waiting, progress = w.stillWriting(a, waiting); progress == nil || expired {
			break
		}
		if timer == nil {
			timer = time.After(timeout)
		}
		select {
		case <-progress:
			if len(waiting) == 0 {
				return 0
			}
		case <-timer:
			expired, waiting = true, nil
		}
	}
	for _, l := range waiting {
		l.sender.CompareAndSwap(nil, a) // so that it does not hold up every later dom as well
	}
	return len(waiting)
}

// stillWriting returns the links to wait for, and a channel that is closed when that may have changed. With
// none, the channel is for the pump's end if that is near, or else nil.
func (w *switchboard) stillWriting(a *agent, known []*link) ([]*link, <-chan struct{}) {
	w.writeDue()
	w.lock()
	defer w.unlock()
	for len(known) > 0 && !known[0].writing() {
		known = known[1:]
	}
	if len(known) == 0 { // writing a message with ports makes new links
		for s := range w.stations {
			if l, ok := s.(*link); ok && (a == nil || cmp.Or(l.sender.Load(), a) == a) && l.writing() {
				known = append(known, l)
			}
		}
	}
	switch {
	case len(known) > 0:
		if w.progress == nil {
			w.progress = make(chan struct{})
		}
		return known, w.progress
	case len(w.stations) == 0:
		return nil, w.pump.stopped
	}
	return nil, nil
}

func (l *link) writing() bool {
	return !l.retired && (l.unsent.size() > 0 || l.proxy.backlog() > 0) && l.twin() == nil
}

func (w *switchboard) noteProgress() {
	if w.progress != nil {
		close(w.progress)
		w.progress = nil
	}
}

// noteDestination reports whether the end is in another process, and if so makes the agent's flush wait for it.
func (a *agent) noteDestination(to *end) (abroad bool) {
	l := to.link.Load()
	if l == nil {
		return false
	}
	if a.spinner.sentAbroad = true; l.sender.Load() != a {
		l.sender.Store(a)
	}
	return true
}
