package model

import "slices"

// The rules of the buffered amount and of waiting for it to fall, from docs/backpressure.md and the IDL.

// A waiter is a listener that waits for one mark. Each call of addDrainWaiter makes a new one.
type waiter struct{ id, mark int }

func (p *target) bufferedAmount() int {
	if to := p.destination(); to != nil {
		return weigh(to.queue...)
	}
	return 0
}

func (p *target) awaitsDrain() bool { return p.watching || len(p.waiters) > 0 }

// watchers returns the loop's ports that have asked for a drain event, or have a waiter.
func (w *world) watchers(l *loop) []*target {
	return filter(w.targets, func(t *target) bool { return t.awaitsDrain() && t.dom.loop == l })
}

// ---- Asking

func (w *world) watchDrain(p *target, mark int) {
	if !p.dom.closed {
		w.saw(p.watching && p.mark != mark, "drain: a second request replaces the mark")
		p.watching, p.mark = true, mark
	}
}

// Open: a waiter that is added again counts as the newest, and its earlier userdata is dropped at once.
func (w *world) addWaiter(p *target, id, mark int) {
	if p.dom.closed {
		w.saw(true, "waiter: a closed dom drops it at once")
		w.dropped = append(w.dropped, id)
		return
	}
	wasWaiting := w.removeWaiter(p, id)
	w.saw(wasWaiting, "waiter: adding it again changes its mark")
	p.waiters = append(p.waiters, &waiter{id, mark})
}

func (w *world) removeWaiter(p *target, id int) (wasWaiting bool) {
	i := slices.IndexFunc(p.waiters, func(it *waiter) bool { return it.id == id })
	if i >= 0 {
		p.waiters = slices.Delete(p.waiters, i, i+1)
		w.dropped = append(w.dropped, id)
	}
	return i >= 0
}

// cancelDrains is for a port whose dom closes.
func (w *world) cancelDrains(p *target) {
	w.saw(p.watching, "drain: a dom that closes fires none")
	w.saw(len(p.waiters) > 0, "waiter: a dom that closes drops it")
	p.watching = false
	for len(p.waiters) > 0 {
		w.removeWaiter(p, p.waiters[0].id)
	}
}

// ---- Answering

// fireDrains answers each wait whose amount is down to its mark. Closing and transfer make the amount 0.
//
// Open: one task answers all of a port's waits that are due when it begins, and the event comes before the waiters.
func (w *world) fireDrains(l *loop) {
	for _, p := range w.watchers(l) {
		amount := p.bufferedAmount()
		due := filter(p.waiters, func(it *waiter) bool { return amount <= it.mark })
		w.saw(p.watching && amount > p.mark, "drain: a run above the mark fires none")
		w.saw(len(due) > 1, "waiter: several are due together")
		w.saw(len(due) > 0 && len(due) < len(p.waiters), "waiter: one is due and another is not")
		w.saw(len(due) > 0 && p.references == 0, "waiter: keeps its port alive")

		unreferenced := p.references == 0
		p.references++
		if p.watching && amount <= p.mark {
			w.saw(unreferenced, "drain: the request kept its port alive")
			w.fireDrain(p)
		}
		for _, it := range due {
			w.callWaiter(p, it)
		}
		w.release(p)
	}
}

// A worker that has been told to end runs no task, though its dom may have yet to close.
func (w *world) fireDrain(p *target) {
	p.watching = false
	if p.dom.ending() {
		return
	}
	w.saw(p.bufferedAmount() > 0, "drain: fires with messages left")
	w.saw(p.mark > 0 && p.bufferedAmount() == p.mark, "drain: fires exactly at the mark")
	w.saw(p.end == nil, "drain: fires after a transfer")
	w.saw(p.closed, "drain: fires after close")
	w.saw(p.open() && p.end.peer.closed, "drain: fires after the peer's close")
	w.fireAndRelease("drain", w.newEvent(p))
}

// callWaiter allows for what earlier callbacks of the same task have done.
func (w *world) callWaiter(p *target, it *waiter) {
	if !slices.Contains(p.waiters, it) {
		w.saw(!p.dom.closed, "waiter: is taken back when it is due already")
		return
	}
	p.waiters = without(p.waiters, it)
	if !p.dom.ending() {
		w.saw(p.listensTo("drain"), "waiter: no listener sees its event")
		e := w.newEvent(p)
		w.call(&listener{id: it.id, kind: "waiter"}, e)
		w.releaseEvent(e)
	}
	w.dropped = append(w.dropped, it.id)
}
