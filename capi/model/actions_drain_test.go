package model

import (
	"math"
	"slices"
)

// The docs say when a drain event is due, but not how many tasks the library spends on finding that out, nor in which
// order several ports fire. So a dom that asks for one has no after_task hook, and its tasks are not counted for a while.
type drainState struct {
	uncounted map[*loop]bool // loops that may have such tasks
	together  bool           // the innermost run has several such ports, so listeners and waiters only note that they were called
	heard     []int          // those listeners and waiters
}

// ---- Asking

func (p *player) mayAwaitDrain(l *loop) bool {
	return !l.hooks && !slices.ContainsFunc(p.watchers(l), func(other *target) bool { return !p.hasHandle(other) })
}

// pickMark returns what will be left once the peer has taken some of the messages, or one byte less.
func (p *player) pickMark(port *target) int {
	to := port.destination()
	if to == nil {
		return 0
	}
	taken := p.IntN(1 + min(len(to.queue), pick(p, []int{2, 2, 1000})))
	return max(weigh(to.queue[taken:]...)-p.IntN(2), 0)
}

// requestDrain asks for the event, adds waiters, or does both.
func (p *player) requestDrain(h named[*target]) {
	if !p.mayAwaitDrain(h.it.dom.loop) {
		return
	}
	if !h.it.listensTo("drain") && !p.oneIn(8) {
		p.handle(h, "drain", p.newID())
	}
	waiters := pick(p, []int{0, 0, 0, 1, 2, 4})
	for range waiters {
		p.requestWaiter(h, p.newID())
	}
	if waiters == 0 || p.oneIn(2) {
		mark := p.pickMark(h.it)
		p.command("watch_drain", h.id, mark)
		p.watchDrain(h.it, mark)
		p.drains.uncounted[h.it.dom.loop] = true
	}
	if p.oneIn(6) {
		p.releaseHandle(h)
	}
}

func (p *player) requestWaiter(h named[*target], id int) {
	mark := p.pickMark(h.it)
	p.command("add_waiter", h.id, id, mark)
	p.addWaiter(h.it, id, mark)
	p.drains.uncounted[h.it.dom.loop] = true
}

// changeWaiter removes a waiter or adds it again. Sometimes it names the waiter of another port, which is then not waiting.
func (p *player) changeWaiter() {
	options := filter(p.handlesOf(portKind), func(h named[*target]) bool { return len(h.it.waiters) > 0 })
	if len(options) == 0 {
		return
	}
	h := p.pickHandle(options)
	id := pick(p, h.it.waiters).id
	if p.oneIn(6) {
		h = p.pickHandle(p.handlesOf(portKind))
	}
	if p.oneIn(2) && p.mayAwaitDrain(h.it.dom.loop) {
		p.requestWaiter(h, id)
		return
	}
	p.command("remove_waiter", h.id, id)
	wasWaiting := p.removeWaiter(h.it, id)
	p.saw(wasWaiting, "waiter: is removed")
	p.saw(!wasWaiting, "waiter: removing one that is not waiting does nothing")
}

// ---- Running

// paceSender asks for drain on a port with a backlog, has the peer take a message or two, and runs the sender.
func (p *player) paceSender() {
	sender := favour(p, p.handlesOf(portKind), func(h named[*target]) bool { return h.it.bufferedAmount() > 0 && !h.it.dom.loop.hooks })
	peers := filter(p.handles, func(h named[*target]) bool { return h.it.end != nil && h.it.end == sender.it.destination() })
	p.requestDrain(sender)
	if len(peers) > 0 {
		for range 1 + p.IntN(2) {
			p.receive(peers[0])
		}
		p.quiet = min(p.quiet, p.IntN(3))
		p.runDom(sender.it.dom.loop.first, "run")
	}
}

// drainsTogether reports whether the port is one of several that wait. Those keep their handles, or the order of
// their events would decide the order in which they close.
func (p *player) drainsTogether(t *target) bool {
	return t.awaitsDrain() && len(p.watchers(t.dom.loop)) > 1
}

func (p *player) runUncounted(d *dom) {
	watchers := p.watchers(d.loop)
	for _, port := range watchers {
		if to := port.destination(); to != nil && to.delivering > 0 {
			return // the amount can be too high while the peer works through a burst
		}
	}
	outer := p.drains.together
	p.drains.together, p.drains.uncounted[d.loop] = len(watchers) > 1, len(watchers) > 0
	p.saw(p.drains.together, "drain: a run finds several requests")
	p.command("run_uncounted", d.id, digit(p.drains.together))
	p.run(d.loop, math.MaxInt)
	p.drains.together = outer
	p.see("ran")
}
