package model

func (p *player) workerActions() []action {
	return []action{
		{5, p.spawn},
		{3, p.useWorkerTicket},
		{3, p.on(p.startTarget, scopeKind)},
		{8, p.on(p.stream, workerKind, scopeKind)},
		{10, p.on(p.post, workerKind, scopeKind)},
		{7, p.on(p.throw, scopeKind)},
		{1, p.on(func(h named[*target]) { p.command("terminate", h.id); p.terminate(h.it) }, workerKind)},
		{1, p.on(p.endScope, scopeKind)},
		{2, p.on(p.askClosing, scopeKind)},
	}
}

// spawn makes a worker, and mostly gets it running.
func (p *player) spawn() {
	d := favour(p, p.doms, func(d *dom) bool { return !d.ending() })
	if d.global == nil && p.oneIn(4) {
		p.newWindow(d)
	}
	p.command("worker", d.id, p.lastID+1)
	h := p.name(p.createWorker(d))
	ticket := named[*worker]{p.newID(), h.it.worker}
	p.workerTickets = append(p.workerTickets, ticket)
	p.mostlyListen(h, "message", "error", "messageerror")
	if !p.oneIn(3) {
		p.attachTo(p.newDom(), ticket)
	}
}

func (p *player) useWorkerTicket() {
	if len(p.workerTickets) == 0 {
		return
	}
	ticket := pick(p, p.workerTickets)
	switch p.IntN(4) {
	case 0:
		p.discardWorkerTicket(ticket)
	case 1:
		p.attachTo(pick(p, p.doms), ticket)
	default:
		p.attachTo(p.newDom(), ticket)
	}
}

func (p *player) attachTo(d *dom, ticket named[*worker]) {
	p.command("attach", d.id, ticket.id, p.lastID+1)
	scope, result := p.attach(d, ticket.it)
	p.seeError(result)
	if result != ok {
		return
	}
	p.workerTickets = without(p.workerTickets, ticket)
	h := p.name(scope)
	p.askClosing(h)
	p.mostlyListen(h, "message", "error", "messageerror")
	if !p.oneIn(4) {
		p.startTarget(h)
	}
}

func (p *player) discardWorkerTicket(ticket named[*worker]) {
	p.command("discard", p.doms[0].id, ticket.id)
	p.saw(len(ticket.it.inside.queue) > 0, "worker: a discarded ticket drops early messages")
	p.workerTickets = without(p.workerTickets, ticket)
	p.endWorker(ticket.it)
}

// endScope often sends afterwards, as the rest of the worker's task may.
func (p *player) endScope(h named[*target]) {
	if p.oneIn(2) {
		p.command("fail", h.id)
		p.fail(h.it)
	} else {
		p.command("close", h.id)
		h.it.dom.endSoon()
	}
	if p.oneIn(2) {
		p.saw(h.it.destination() != nil, "worker: sends after its own close")
		p.post(h)
	}
}

func (p *player) askClosing(h named[*target]) {
	p.command("closing", h.id)
	p.see("closing", digit(h.it.dom.ending()))
}

// throw reports an uncaught error on a window or a worker's scope.
func (p *player) throw(h named[*target]) {
	if crowded(h.it.destination()) {
		return
	}
	f := &failure{id: p.newID(), thrown: true}
	p.command("throw", h.id, f.id)
	p.quiet = min(p.quiet, p.IntN(3))
	p.report(h.it, f)
}
