package model

import "slices"

// ---- Listeners

var eventKinds = map[targetKind][]string{
	portKind:      {"message", "message", "message", "message", "close", "close", "messageerror", "drain"},
	workerKind:    {"message", "message", "error", "error", "messageerror"},
	scopeKind:     {"message", "message", "error", "error", "messageerror"},
	windowKind:    {"message", "message", "error", "messageerror"},
	broadcastKind: {"message", "message", "messageerror"},
}

func (p *player) pickKind(t *target) string { return pick(p, eventKinds[t.kind]) }

func (p *player) handle(h named[*target], kind string, id int) {
	p.command("handler", h.id, kind, id)
	p.setHandler(h.it, kind, id)
}

func (p *player) mostlyListen(h named[*target], kinds ...string) {
	for _, kind := range kinds {
		if !p.oneIn(3) {
			p.handle(h, kind, p.newID())
		}
	}
}

func (p *player) addListener(h named[*target]) {
	l := &listener{id: p.newID(), kind: p.pickKind(h.it), once: p.oneIn(3)}
	p.command("add", h.id, l.kind, l.id, digit(l.once))
	h.it.listeners = append(h.it.listeners, l)
}

func (p *player) removeListener(h named[*target]) {
	if added := filter(h.it.listeners, func(l *listener) bool { return !l.handler }); len(added) > 0 {
		l := pick(p, added)
		p.command("remove", h.id, l.kind, l.id)
		p.remove(h.it, l)
	}
}

// ---- The current event

// lookAt is what a listener does without spending a step, since these chances come too seldom to be left to one.
// It does nothing for most plain messages, so that a series can go on.
func (p *player) lookAt(e *event) {
	m := e.message
	if len(e.ports) > 0 && m.id%4 != 0 {
		p.open(e)
	}
	if e.sent != nil && (e.target.kind == windowKind || e.target.kind == broadcastKind && p.oneIn(20)) {
		p.askSender(e)
	}
	if m != nil && (m.owners != nil || m.size >= largeMessage || m.copies > 0 && m.attachments != nil) && p.oneIn(3) {
		p.keep(e, "a listener")
	}
	if e.failure != nil && p.oneIn(4) {
		p.command("prevent_default", 0)
		e.cancelled = e.failure.id != 0 // a plain error event is not cancelable
	}
}

// open takes the ports of the current event, and looks at its attachments.
func (p *player) open(e *event) {
	p.command("open", p.lastID+1)
	p.see("ports", len(e.ports), "attachments", e.message.attachments)
	for _, carried := range e.ports {
		carried.references++
		p.name(carried)
	}
}

func (p *player) useEvent() {
	switch e := p.event; {
	case e == nil:
	case e.message == nil || p.oneIn(4):
		p.command("target", p.lastID+1)
		p.see(e.target.kind)
		e.target.references++
		p.name(e.target)
	case p.oneIn(6):
		p.askSender(e)
	case p.oneIn(4) || len(e.ports) > 0 && !p.oneIn(4):
		p.open(e)
	default:
		p.keep(e, "a listener")
	}
}

// ---- Kept events

func (p *player) keep(e *event, from string) {
	e.references++
	p.kept = append(p.kept, named[*event]{p.newID(), e})
	p.command("keep", p.lastID)

	size, way := "small", "copied"
	if e.message.size >= largeMessage {
		size = "large"
	}
	if e.message.owners != nil {
		way = "handed-over"
	} else if e.target.kind == broadcastKind {
		way = "broadcast"
	}
	p.saw(true, "kept: a "+size+" "+way+" message from "+from)
}

// keptFrom returns the kept events that have arrived at either end of a channel.
func (p *player) keptFrom(side *end) []named[*event] {
	return filter(p.kept, func(e named[*event]) bool { return e.it.arrivedAt == side || e.it.arrivedAt == side.peer })
}

// reread looks at the bytes at the address that was first lent. Every kept event is read again before it ends.
func (p *player) reread(e named[*event]) {
	p.saw(e.it.target.end == nil, "kept: is read after its port was transferred")
	p.saw(e.it.target.dom.closed, "kept: is read after its dom closed")
	p.saw(e.it.sawReunion, "kept: is read after a reunion")
	p.command("reread", e.id)
	p.see("still", describe(e.it.message))
}

func (p *player) rereadEvents() {
	for _, e := range p.kept {
		p.reread(e)
	}
}

// holdsSeveralAlone reports whether the event has the last reference to several targets that are still open. The docs
// leave open in which order those close when it is released, and the library's is not the one that ends a delivery.
func (e *event) holdsSeveralAlone() bool {
	held := append([]*target{e.target}, e.ports...)
	return len(filter(held, func(t *target) bool { return t.references == 1 && t.open() })) > 1
}

func (p *player) forgetEvent() {
	if len(p.kept) == 0 {
		return
	}
	e := pick(p, p.kept)
	if !slices.Contains(p.pinned, e.it.target) && !e.it.holdsSeveralAlone() {
		p.reread(e)
		p.command("release", e.id)
		p.kept = without(p.kept, e)
		p.releaseEvent(e.it)
	}
}
