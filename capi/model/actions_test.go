package model

import (
	"math"
	"slices"
)

// act does one of the things that a host can do. Each writes its command, applies it to the model, and writes what it shows.
func (p *player) act() {
	h, d := p.pickPort(), pick(p, p.doms)
	actions := []struct {
		weight int
		do     func()
	}{
		{1, p.newDom},
		{8, p.connect},
		{16, func() { p.stream(h) }},
		{16, func() { p.post(h) }},
		{3, func() { p.transferHere(h.it.dom) }},
		{3, func() { p.export(h) }},
		{4, p.useTicket},
		{3, func() { p.command("start", h.id); p.start(h.it) }},
		{3, func() { p.command("close", h.id); p.close(h.it) }},
		{6, func() { p.releaseHandle(h) }},
		{6, func() { p.handle(h, p.pickKind(), p.newID()) }},
		{2, func() { p.handle(h, p.pickKind(), 0) }},
		{3, func() { p.addListener(h) }},
		{2, func() { p.removeListener(h) }},
		{2, func() { p.receive(h) }},
		{2, func() { p.receiveBatch(h) }},
		{3, func() { p.measure(h) }},
		{6, p.useEvent},
		{2, p.forgetEvent},
		{12, func() { p.quiet = p.pause(); p.runDom(d, "run") }},
		{3, func() { p.runDom(d, "run_one") }},
		{3, func() { p.poll(d) }},
		{1, func() { p.tearDown(d) }},
	}
	total := 0
	for _, action := range actions {
		total += action.weight
	}
	choice := p.IntN(total)
	for _, action := range actions {
		if choice -= action.weight; choice < 0 {
			action.do()
			return
		}
	}
}

func digit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// ---- Doms

func (p *player) newDom() {
	d := &dom{id: p.newID(), hooks: p.oneIn(3), noCloseEvents: p.oneIn(8), limit: pick(p, []int{0, 0, 0, 0, 2000, 40000, 100000})}
	p.doms = append(p.doms, d)
	p.command("dom", d.id, digit(d.hooks), digit(d.noCloseEvents), d.limit)
}

func (p *player) runDom(d *dom, how string) {
	p.command(how, d.id)
	switch {
	case d.running:
		p.see(reentered)
	case how == "run_one":
		p.see("ran", p.run(d, 1))
	default:
		p.see("ran", p.run(d, math.MaxInt))
	}
}

func (p *player) poll(d *dom) {
	if !d.running {
		p.command("poll", d.id)
		p.see("readable", digit(len(d.tasks) > 0))
	}
}

func (p *player) tearDown(d *dom) {
	if !d.running && (d.closed || p.oneIn(2)) {
		p.free(d)
	} else if p.oneIn(2) {
		p.command("close_dom", d.id)
		p.closeDom(d)
	}
}

func (p *player) free(d *dom) {
	p.command("free", d.id)
	p.freeDom(d)
	for _, e := range p.kept {
		if e.it.target.dom == d {
			p.releaseEvent(e.it)
		}
	}
	p.doms = without(p.doms, d)
	p.kept = filter(p.kept, func(e named[*event]) bool { return !e.it.target.dom.freed })
	p.handles = filter(p.handles, func(h named[*port]) bool { return !h.it.dom.freed })
}

// ---- Ports

// name takes over a reference. The interpreter counts ids in the same way, from the one that a command gives it.
func (p *player) name(it *port) named[*port] {
	h := named[*port]{p.newID(), it}
	p.handles = append(p.handles, h)
	return h
}

// connect makes a channel, often between two doms and often listening, since little happens without those.
func (p *player) connect() {
	if len(p.doms) < 2 && p.oneIn(2) {
		p.newDom()
	}
	d := pick(p, p.doms)
	p.command("channel", d.id, p.lastID+1)
	a, b := p.newChannel(d)
	near, far := p.name(a), p.name(b)
	if p.oneIn(2) {
		p.export(far)
		p.releaseHandle(far)
		far = p.redeem(p.tickets[len(p.tickets)-1])
	}
	for _, h := range []named[*port]{near, far} {
		for _, kind := range []string{"message", "close"} {
			if !p.oneIn(3) {
				p.handle(h, kind, p.newID())
			}
		}
	}
}

func (p *player) releaseHandle(h named[*port]) {
	if !slices.Contains(p.pinned, h.it) {
		p.command("release", h.id)
		p.handles = without(p.handles, h)
		p.release(h.it)
	}
}

func (p *player) transferHere(d *dom) {
	ids, ports := p.pickTransfer(d, 1+p.IntN(2))
	p.command("transfer", d.id, p.lastID+1, len(ids), ids)
	if p.succeeds(checkTransfer(ports...)) {
		for _, e := range detach(ports...) {
			p.name(p.adopt(d, e))
		}
	}
}

func (p *player) export(h named[*port]) {
	id := p.newID()
	p.command("export", h.id, id)
	if p.succeeds(checkTransfer(h.it)) {
		p.tickets = append(p.tickets, named[*end]{id, detach(h.it)[0]})
	}
}

func (p *player) useTicket() {
	switch {
	case len(p.tickets) == 0:
	case p.oneIn(5):
		p.discard(pick(p, p.tickets))
	default:
		p.redeem(pick(p, p.tickets))
	}
}

func (p *player) redeem(ticket named[*end]) named[*port] {
	d := pick(p, p.doms)
	p.command("import", d.id, ticket.id, p.lastID+1)
	p.tickets = without(p.tickets, ticket)
	return p.name(p.adopt(d, ticket.it))
}

func (p *player) discard(ticket named[*end]) {
	p.command("discard", p.doms[0].id, ticket.id)
	p.tickets = without(p.tickets, ticket)
	p.shut(ticket.it)
}

// ---- Messages

// stream sends plain messages. A long run of them opens the lane, and arrives as a series.
func (p *player) stream(h named[*port]) {
	count, size := 1+p.IntN(pick(p, []int{2, 8, 8, 80, 300})), p.pickSize()
	if size > 5000 {
		count = min(count, 5)
	}
	messages := make([]*message, count)
	for i := range messages {
		messages[i] = &message{id: p.newID(), size: size}
	}
	p.prepareToSend(h.it)
	if p.oneIn(4) {
		p.command("batch", h.id, messages[0].id, size, count)
		p.succeeds(p.sendBatch(h.it, messages))
		return
	}
	p.command("stream", h.id, messages[0].id, size, count)
	for _, m := range messages {
		p.succeeds(p.send(h.it, m))
	}
}

func (p *player) prepareToSend(from *port) {
	if from.dom.limit > 0 {
		p.endPeersSeries(from)
	}
}

// endPeersSeries makes the buffered amount exact. Another dom counts the messages of a series as taken only once that ends.
func (p *player) endPeersSeries(from *port) {
	for _, d := range p.doms {
		if d.running && d != from.dom {
			p.command("report", d.id)
		}
	}
}

func (p *player) measure(h named[*port]) {
	p.endPeersSeries(h.it)
	p.command("amount", h.id)
	p.see("buffered", h.it.bufferedAmount())
}

// post sends one message with cargo.
func (p *player) post(h named[*port]) {
	m := &message{id: p.newID(), size: p.pickSize()}
	ids, ports := p.pickTransfer(h.it.dom, p.IntN(3))
	var extras []int
	for range p.IntN(3) {
		extras = append(extras, p.newID())
	}
	how := "post"
	if m.attachments = extras; len(extras) > 0 && p.oneIn(3) {
		how, m.attachments, m.owners = "hand_over", nil, extras
	}

	p.prepareToSend(h.it)
	p.command(how, h.id, m.id, m.size, len(ids), ids, len(extras), extras)
	p.succeeds(p.send(h.it, m, ports...))
}

func (p *player) receive(h named[*port]) {
	if p.command("receive", h.id); h.it.nextMessage() != nil {
		e := p.newEvent(h.it, h.it.end.take())
		p.see("received", describe(e.message))
		p.open(e)
		p.command("return", 1)
		p.releaseEvent(e)
	}
}

func (p *player) receiveBatch(h named[*port]) {
	room := 1 + p.IntN(pick(p, []int{3, 100}))
	p.command("receive_batch", h.id, room)
	p.inHooks++ // when in the batch its owners are dropped is left open, as it is within a hook
	defer func() { p.inHooks-- }()
	for ; room > 0 && h.it.nextMessage() != nil && h.it.nextMessage().plain(); room-- {
		m := h.it.end.take()
		p.dropCargo(m)
		p.see("received", describe(m))
	}
}

// ---- Listeners and events

func (p *player) handle(h named[*port], kind string, id int) {
	p.command("handler", h.id, kind, id)
	p.setHandler(h.it, kind, id)
}

func (p *player) addListener(h named[*port]) {
	l := &listener{id: p.newID(), kind: p.pickKind(), once: p.oneIn(3)}
	p.command("add", h.id, l.kind, l.id, digit(l.once))
	h.it.listeners = append(h.it.listeners, l)
}

func (p *player) removeListener(h named[*port]) {
	if added := filter(h.it.listeners, func(l *listener) bool { return !l.handler }); len(added) > 0 {
		l := pick(p, added)
		p.command("remove", h.id, l.kind, l.id)
		p.remove(h.it, l)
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
	case e.message == nil || p.oneIn(3):
		p.command("target", p.lastID+1)
		e.target.references++
		p.name(e.target)
	case len(e.ports) > 0 || p.oneIn(3):
		p.open(e)
	default:
		e.references++
		p.kept = append(p.kept, named[*event]{p.newID(), e})
		p.command("keep", p.lastID)
	}
}

func (p *player) forgetEvent() {
	if len(p.kept) == 0 {
		return
	}
	if e := pick(p, p.kept); !slices.Contains(p.pinned, e.it.target) {
		p.command("forget", e.id)
		p.see("forgot", describe(e.it.message))
		p.kept = without(p.kept, e)
		p.releaseEvent(e.it)
	}
}
