package core

import (
	"cmp"

	"niso/core/internal/queue"
	"niso/core/internal/status"
)

// DefaultQueueLimit is how much a dom lets wait for one receiver, unless [Options.QueueLimit] is set.
const DefaultQueueLimit = 1 << 30

// MessageOverhead is how many bytes a waiting message counts for beyond its own, in a port's buffered amount
// and against the queue limit.
const MessageOverhead = queue.RecordHeader

// SetQueueLimit changes [Options.QueueLimit], for the dom and its frames.
func (d *Dom) SetQueueLimit(bytes uint64) {
	d.laneUser.Lane().Close()
	before := d.inbox.Limit()
	d.setLimit(bytes)
	if d.inbox.Limit() > before {
		d.hub.ResumeAll()
	}
}

func (a *agent) setLimit(bytes uint64) { a.inbox.SetLimit(cmp.Or(bytes, DefaultQueueLimit)) }

// checkRoom accepts nil for a message that has no destination.
func (a *agent) checkRoom(to *queue.End, more uint64) error {
	if to != nil && !queue.Fits(to.Amount(), more, a.inbox.Limit()) {
		return a.queueFull(to, more)
	}
	return nil
}

func (a *agent) queueFull(to *queue.End, more uint64) error {
	return queue.ErrFull(to.Amount(), more, a.inbox.Limit())
}

// QueueFull starts the message of the one [QuotaExceededError] that waiting for the receiver can cure.
const QueueFull = status.QueueFull

// BufferedAmount returns the bytes that were sent and that the peer has yet to take, wherever it is, with 8 more for each
// message. If those messages take far more memory than that, as many with ports do, it is about half of that memory. It is
// zero once nothing can be sent. What another process has taken is known up to 5 ms late.
func (p *MessagePort) BufferedAmount() uint64 { return p.bufferedAmount() }

func (p *endpoint) bufferedAmount() uint64 {
	if to := p.destination(); to != nil {
		return to.Amount()
	}
	return 0
}
