package model

import (
	"cmp"
	"slices"
)

// The rules of docs/ports.md. Workers and windows send and start as ports do.

func (w *world) newChannel(d *dom) (*target, *target) {
	a, b := newEnds()
	return w.adopt(d, a), w.adopt(d, b)
}

// adopt returns a new port with one reference.
func (w *world) adopt(d *dom, e *end) *target { return w.newTarget(portKind, d, e) }

func (t *target) reading() bool { return t.end != nil && t.end.reader == t }
func (t *target) started() bool { return t.reading() && !t.end.paused }
func (t *target) paused() bool  { return t.reading() && t.end.paused }
func (t *target) open() bool    { return t.end != nil && !t.end.closed }

// destination returns the peer's end, or nil if either side has closed.
func (t *target) destination() *end {
	if !t.open() || t.end.peer == nil || t.end.peer.closed {
		return nil
	}
	return t.end.peer
}

// ---- Sending

func checkTransfer(ports ...*target) status {
	for i, p := range ports {
		if p.closed || p.end == nil || slices.Contains(ports[:i], p) {
			return cannotMove
		}
	}
	return ok
}

func detach(ports ...*target) (ends []*end) {
	for _, p := range ports {
		p.end.stop()
		ends, p.end = append(ends, p.end), nil
	}
	return ends
}

func (w *world) sendBatch(p *target, messages []*message) status {
	to := p.destination()
	result := p.dom.loop.checkRoom(to, messages...)
	if result == ok && to != nil {
		for _, m := range messages {
			w.enqueue(to, m)
		}
	}
	return result
}

// send is for a port, a Worker or a worker's scope.
func (w *world) send(from *target, m *message, transfer ...*target) status {
	if slices.Contains(transfer, from) {
		w.discard(m)
		return cannotMove
	}
	result := w.sendTo(from.dom, from.destination(), m, transfer)
	w.saw(result == queueFull, string(from.kind)+": a send meets the limit")
	return result
}

// sendTo accepts nil, for a message that has nowhere to go.
func (w *world) sendTo(from *dom, to *end, m *message, transfer []*target) status {
	result := cmp.Or(checkTransfer(transfer...), from.loop.checkRoom(to, m))
	if result == ok {
		m.ends = detach(transfer...)
	}
	if result != ok || to == nil || slices.Contains(m.ends, to) {
		w.discard(m)
		return result
	}
	w.enqueue(to, m)
	for _, e := range m.ends {
		e.inside = to
	}
	if to.insideItself() {
		w.saw(true, "ports in each other's queues close")
		w.shut(to)
	}
	return ok
}

// ---- Starting, pausing and closing

func (w *world) start(t *target) {
	if !t.open() || t.started() || t.end.ended {
		return
	}
	w.saw(t.paused() && len(t.end.queue) > 0, "pause: start delivers what was held back")
	t.end.stop()
	t.end.reader = t
	for range t.end.queue {
		w.announce(t)
	}
}

func (w *world) pause(p *target) {
	if !p.open() || p.paused() || p.end.ended {
		return
	}
	w.saw(p.started() && p.nextMessage() != nil, "pause: ready tasks are taken back")
	p.end.stop()
	p.end.reader, p.end.paused = p, true
	w.announceCloseIfNext(p)
}

// announceCloseIfNext lets a paused port fire close as soon as no message is ahead of that.
func (w *world) announceCloseIfNext(p *target) {
	if p.paused() && len(p.end.queue) > 0 && p.end.queue[0] == nil {
		w.announce(p)
	}
}

func (w *world) close(p *target) {
	if p.closed || p.end == nil {
		return
	}
	w.saw(p.paused() && p.nextMessage() != nil, "pause: close drops what was held back")
	p.closed = true
	if p.started() {
		w.hangUp(p.end)
	} else {
		w.shut(p.end)
	}
}

// ---- Taking messages out of turn

// nextMessage returns what the host could take out of turn, or nil.
func (t *target) nextMessage() *message {
	if t.end == nil || len(t.end.queue) == 0 || t.dom.ending() {
		return nil
	}
	return t.end.queue[0]
}

func (w *world) takeOutOfTurn(t *target) *message {
	m := t.end.take()
	w.saw(t.paused() && len(t.end.queue) > 0 && t.end.queue[0] == nil, "pause: a receive uncovers close")
	w.announceCloseIfNext(t)
	return m
}

// A loan is the last message of a batch that the host is still reading.
type loan struct {
	id       int
	message  *message
	readable bool // the loop has neither run a task nor received since
}

// endLoan is for the start of a run or of a batch, and for the loop's end.
func (w *world) endLoan(l *loop) {
	if l.loan != nil {
		w.dropCargo(l.loan.message)
		l.loan = nil
	}
}

// ---- Waiting

// A waitResult is the name of a WAIT_ constant.
type waitResult string

// peek is wait with a timeout of 0.
//
// Open: a dom that is ending takes no more messages, so its ports count as closed already.
func (w *world) peek(p *target) waitResult {
	switch {
	case p.nextMessage() != nil:
		w.saw(p.paused(), "wait: a paused port has a message")
		w.saw(p.closed, "wait: a closed port still has a message")
		w.saw(p.open() && p.end.peer.closed, "wait: a message is ahead of the peer's close")
		return "message"
	case p.destination() == nil || p.dom.ending():
		w.saw(p.end == nil, "wait: a detached port is closed")
		w.saw(p.open() && len(p.end.queue) > 0 && !p.dom.ending(), "wait: closed before close has fired")
		w.saw(p.open() && p.end.ended, "wait: closed after close has fired")
		return "closed"
	}
	w.saw(true, "wait: finds nothing")
	return "nothing"
}
