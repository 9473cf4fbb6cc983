package core

import (
	"cmp"
	"time"

	"niso/core/internal/link"
	"niso/core/internal/queue"
)

// DefaultFlushTimeout is how long [Dom.Free] waits for other processes, unless [Options.FlushTimeout] is set.
const DefaultFlushTimeout = 5 * time.Second

// Flush waits until what the dom has sent to other processes has left this one, and would survive its end. It waits
// for timeoutMs at most, or the dom's own [Options.FlushTimeout] if that is negative.
func (d *Dom) Flush(timeoutMs int32) error {
	timeout := time.Duration(timeoutMs) * time.Millisecond
	if timeoutMs < 0 {
		timeout = d.flushTimeout()
	}
	return d.hub.Flush(link.Flush{Sender: &d.inbox, Timeout: timeout})
}

// PollFlush is [Dom.Flush] for a host that must not wait. It reports whether what the dom has sent has left this
// process. If not, [Options.Wake] is called once it has, even if no task is ready.
func (d *Dom) PollFlush() (flushed bool) {
	if d.hub.IsFlushed(&d.inbox) {
		return true
	}
	if !d.isFreed() {
		d.flushWatch.Start(d.hub, &d.inbox)
	}
	return false
}

func (a *agent) flushTimeout() time.Duration {
	return cmp.Or(a.options.FlushTimeout, DefaultFlushTimeout)
}

// flushAtEnd reports no failure: what is left goes on being written for as long as the process lives.
func (a *agent) flushAtEnd() {
	_ = a.hub.Flush(link.Flush{Sender: &a.inbox, Timeout: a.flushTimeout(), Routine: true})
}

// FlushAll is [Dom.Flush] for every dom of the process, as before it exits. It is safe from any goroutine.
// A negative timeout stands for [DefaultFlushTimeout].
func FlushAll(timeout time.Duration) error {
	if timeout < 0 {
		timeout = DefaultFlushTimeout
	}
	return processHub.Flush(link.Flush{Timeout: timeout})
}

// noteSending comes before each send. If the destination is in another process, it makes the agent's flush wait for
// the message, and returns the link. It accepts nil.
func (a *agent) noteSending(to *queue.End) *link.Link {
	l := link.To(to)
	if l != nil {
		a.spinner.SentAbroad = true
		l.NoteSender(&a.inbox)
	}
	return l
}
