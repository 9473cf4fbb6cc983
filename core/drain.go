package core

import (
	"maps"
	"slices"
	"sync/atomic"

	"niso/core/internal/each"
	"niso/core/internal/listeners"
	"niso/core/internal/queue"
)

// WatchDrain has one drain event fired, in a task, as soon as [MessagePort.BufferedAmount] is at most mark. The
// port need not be started, and stays alive until then. A second call before the event replaces the mark.
func (p *MessagePort) WatchDrain(mark uint64) {
	if p.dom.closed {
		return
	}
	w := p.needDrainWatch()
	w.firesEvent, w.eventMark = true, mark
	w.update()
}

// OnDrain returns the handler of drain events, or nil.
func (p *MessagePort) OnDrain() EventListener { return p.handler(drainType) }

// SetOnDrain sets the handler of the events that [MessagePort.WatchDrain] asks for.
func (p *MessagePort) SetOnDrain(handler EventListener) { p.SetEventHandler(drainType, handler) }

// AddDrainWaiter has the waiter called once, in a task, as soon as [MessagePort.BufferedAmount] is at most mark. It gets a
// drain event that no listener sees. A port can have any number of waiters; those that are due together are called oldest
// first. Adding one that is waiting already changes its mark. The port stays alive for them.
func (p *MessagePort) AddDrainWaiter(mark uint64, waiter EventListener) {
	if waiter == nil {
		return
	}
	if p.dom.closed {
		listeners.Drop(waiter)
		return
	}
	w := p.needDrainWatch()
	replaced := w.waiters.Add(waiter, mark)
	defer listeners.Drop(replaced)
	w.update()
}

// RemoveDrainWaiter gives up a wait. It does nothing if the waiter is not waiting.
func (p *MessagePort) RemoveDrainWaiter(waiter EventListener) {
	if waiter == nil || !p.awaitsDrain {
		return
	}
	w := p.dom.drainWatches[&p.endpoint]
	removed, found := w.waiters.Remove(waiter)
	if found {
		defer listeners.Drop(removed)
		w.update()
	}
}

// A drainWatch is everybody who waits for one port's buffered amount to fall. It keeps a watermark on the peer's
// end for the highest of their marks.
type drainWatch struct {
	watermark queue.Watermark
	on        *queue.End // that has the watermark
	port      *endpoint
	posted    atomic.Bool // its job is among the dom's tasks

	firesEvent bool
	eventMark  uint64
	waiters    listeners.Waiters[EventListener]
}

func (p *endpoint) needDrainWatch() *drainWatch {
	d := p.dom
	if p.awaitsDrain {
		return d.drainWatches[p]
	}
	w := &drainWatch{port: p}
	w.watermark.Reached = w.post
	if d.drainWatches == nil {
		d.drainWatches = map[*endpoint]*drainWatch{}
	}
	d.drainWatches[p], p.awaitsDrain = w, true
	return w
}

// post queues the job, unless it is queued already. It is safe from any goroutine.
func (w *drainWatch) post() queue.Alarm {
	wasPosted := w.posted.Swap(true)
	if wasPosted {
		return queue.Alarm{}
	}
	return w.port.dom.inbox.Post(w)
}

func (w *drainWatch) isCurrent() bool { return w.port.dom.drainWatches[w.port] == w }

// update follows any change in who waits.
func (w *drainWatch) update() {
	p := w.port
	p.hold()
	defer p.letGo()
	defer p.updateKeepAlive()
	if !w.firesEvent && w.waiters.Len() == 0 {
		w.end()
		return
	}
	waiting := w.arm()
	if !waiting {
		w.post().Ring()
	}
}

// arm reports whether everybody still has something to wait for.
func (w *drainWatch) arm() bool {
	w.disarm()
	highest := w.waiters.HighestMark()
	if w.firesEvent {
		highest = max(highest, w.eventMark)
	}
	if to := w.port.destination(); to != nil {
		w.on = to.WatchAmount(&w.watermark, highest)
	}
	return w.on != nil
}

func (w *drainWatch) disarm() {
	if w.on != nil {
		w.on.Unwatch(&w.watermark)
		w.on = nil
	}
}

func (w *drainWatch) end() {
	w.disarm()
	w.port.awaitsDrain = false
	delete(w.port.dom.drainWatches, w.port)
}

// stopSending is for a port that closes or leaves. Whoever waits to send on it must not wait for ever.
func (p *endpoint) stopSending() {
	p.dom.closeLaneOf(p.slot)
	if p.awaitsDrain {
		p.dom.drainWatches[p].disarm()
	}
}

// afterStoppingSending follows once the host's code may run.
func (p *endpoint) afterStoppingSending() {
	if p.awaitsDrain {
		p.dom.drainWatches[p].post().Ring()
	}
}

// cancelDrainWatches is for a dom that closes.
func (d *Dom) cancelDrainWatches() {
	for _, w := range slices.Collect(maps.Values(d.drainWatches)) {
		if w.port.dom == d && w.isCurrent() {
			w.cancel()
		}
	}
}

func (w *drainWatch) cancel() {
	defer each.Finish(w.waiters.TakeAll(), listeners.Drop)
	w.firesEvent = false
	w.update()
}
