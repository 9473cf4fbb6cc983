package core

import (
	"cmp"
	"maps"
	"slices"

	"niso/core/internal/phrase"
)

// DefaultQueueLimit is how much a dom lets wait for one receiver, unless [Options.QueueLimit] is set.
const DefaultQueueLimit = 1 << 30

func (a *agent) queueLimit() uint64 { return cmp.Or(a.options.QueueLimit, DefaultQueueLimit) }

// SetQueueLimit changes [Options.QueueLimit], for the dom and its frames.
func (d *Dom) SetQueueLimit(bytes uint64) {
	d.laneUser.lane.Load().close()
	d.options.QueueLimit = bytes
}

// hasRoom is true for any message if the queue is empty, so that waiting always helps.
func hasRoom(waiting, more, limit uint64) bool { return waiting == 0 || waiting+more <= limit }

func (a *agent) checkRoom(to *end, more uint64) error {
	if to != nil && !hasRoom(to.buffered(), more, a.queueLimit()) {
		return a.queueFull(to, more)
	}
	return nil
}

func (a *agent) queueFull(to *end, more uint64) error {
	return &Error{QuotaExceededError, QueueFull + phrase.Sprintf(": %d bytes are waiting for the receiver, and the limit is %d, which %d more would pass",
		to.buffered(), a.queueLimit(), more)}
}

// QueueFull starts the message of the one [QuotaExceededError] that waiting for the receiver can cure.
const QueueFull = "the queue is full"

// BufferedAmount returns the bytes that were sent and that the peer has yet to take, wherever it is, with 8 more for each
// message. It is zero once nothing can be sent. What another process has taken is known up to 5 ms late.
func (p *MessagePort) BufferedAmount() uint64 {
	if to := p.destination(); to != nil {
		return to.buffered()
	}
	return 0
}

// A drainWatch is a port's pending request for a drain event.
type drainWatch struct {
	tripwire
	port *endpoint
	mark uint64
	on   *end
}

// WatchDrain has one drain event fired, in a task, as soon as [MessagePort.BufferedAmount] is at most mark. The
// port need not be started, and stays alive until then. A second call before the event replaces the mark.
func (p *MessagePort) WatchDrain(mark uint64) {
	d := p.dom
	if d.closed {
		return
	}
	w := d.drainWatches[&p.endpoint]
	if w == nil {
		if w = (&drainWatch{port: &p.endpoint}); d.drainWatches == nil {
			d.drainWatches = map[*endpoint]*drainWatch{}
		}
		w.bell, d.drainWatches[w.port], p.awaitsDrain = w, w, true
	}
	w.mark = mark
	p.hold()
	defer p.letGo()
	if !w.arm() {
		w.ring()
	}
	p.updateKeepAlive()
}

// OnDrain returns the handler of drain events, or nil.
func (p *MessagePort) OnDrain() EventListener { return p.handler(drainType) }

// SetOnDrain sets the handler of the events that [MessagePort.WatchDrain] asks for.
func (p *MessagePort) SetOnDrain(handler EventListener) { p.SetEventHandler(drainType, handler) }

// arm reports whether there is anything to wait for.
func (w *drainWatch) arm() bool {
	w.disarm()
	to := w.port.destination()
	if to == nil {
		return false
	}
	to, mu := to.lockHeir()
	defer mu.Unlock()
	if to.closed || to.added <= w.mark {
		return false
	}
	w.on = to
	w.at.Store(to.added - w.mark)
	to.tripwire.Store(&w.tripwire)
	return to.removed.Load() < to.added-w.mark
}

func (w *drainWatch) disarm() {
	if w.on != nil {
		w.on.tripwire.CompareAndSwap(&w.tripwire, nil)
		w.on = nil
	}
}

func (w *drainWatch) ring() { w.port.dom.inbox.announceDrain(w).ring() }

// stopSending is for a port that closes or leaves. Whoever waits to send on it must not wait for ever.
func (p *endpoint) stopSending() {
	if p.dom.closeLaneOf(p.slot); p.awaitsDrain {
		p.dom.drainWatches[p].disarm()
	}
}

// afterStoppingSending follows once the host's code may run.
func (p *endpoint) afterStoppingSending() {
	if p.awaitsDrain {
		p.dom.drainWatches[p].ring()
	}
}

// runTask fires the event, unless more has been sent since the watch rang.
func (w *drainWatch) runTask() {
	p := w.port
	if p.dom.drainWatches[p] != w || w.arm() {
		return
	}
	p.hold()
	defer p.letGo()
	defer p.updateKeepAlive()
	if w.cancel(); !p.dom.inert() {
		p.fire(p.dom.NewEvent(drainType, EventInit{}))
	}
}

func (w *drainWatch) cancel() {
	w.disarm()
	w.port.awaitsDrain = false
	delete(w.port.dom.drainWatches, w.port)
}

// cancelDrainWatches is for a dom that closes.
func (d *Dom) cancelDrainWatches() {
	for _, p := range slices.Collect(maps.Keys(d.drainWatches)) {
		if p.dom == d && p.awaitsDrain {
			d.drainWatches[p].cancel()
			p.updateKeepAlive()
		}
	}
}
