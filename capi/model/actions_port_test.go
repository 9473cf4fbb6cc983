package model

import (
	"math"
	"slices"
)

func (p *player) portActions() []action {
	return []action{
		{8, p.connect},
		{16, p.on(p.stream, portKind)},
		{16, p.on(p.post, portKind)},
		{3, p.on(p.transferHere, portKind)},
		{3, p.on(p.export, portKind)},
		{4, p.useTicket},
		{2, p.roundTrip},
		{3, p.on(p.startTarget, portKind)},
		{3, p.on(func(h named[*target]) { p.command("close", h.id); p.close(h.it) }, portKind)},
		{3, p.onUnread(p.receive, portKind)},
		{2, p.onUnread(p.receiveBatch, portKind)},
		{3, p.borrowSomething},
		{3, p.on(p.measure, portKind)},
		{3, p.on(p.askWait, portKind)},
	}
}

// flowActions are those with which a receiver and a sender set each other's pace.
func (p *player) flowActions() []action {
	return []action{
		{6, p.on(func(h named[*target]) { p.command("pause", h.id); p.pause(h.it) }, portKind)},
		{2, p.on(p.startTarget, portKind)},
		{4, p.on(p.requestDrain, portKind)},
		{3, p.changeWaiter},
		{4, p.paceSender},
		{3, p.onUnread(p.receive, portKind)},
		{1, p.onUnread(p.receiveBatch, portKind)},
	}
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
	p.mostlyListen(near, "message", "close")
	p.mostlyListen(far, "message", "close")
}

func (p *player) startTarget(h named[*target]) {
	p.command("start", h.id)
	p.start(h.it)
}

// ---- Transfer

func (p *player) transferHere(h named[*target]) {
	d := pick(p, h.it.dom.loop.doms())
	ids, ports := p.pickTransfer(d.loop, 1+p.IntN(2))
	p.command("transfer", d.id, p.lastID+1, len(ids), ids)
	result := checkTransfer(ports...)
	p.seeError(result)
	if result == ok {
		for _, e := range detach(ports...) {
			p.name(p.adopt(d, e))
		}
	}
}

func (p *player) export(h named[*target]) {
	id := p.newID()
	p.command("export", h.id, id)
	result := checkTransfer(h.it)
	p.seeError(result)
	if result == ok {
		p.tickets = append(p.tickets, named[*end]{id, detach(h.it)[0]})
	}
}

func (p *player) useTicket() {
	switch {
	case len(p.tickets) == 0:
	case p.oneIn(5):
		p.discardTicket(pick(p, p.tickets))
	default:
		p.redeem(pick(p, p.tickets))
	}
}

func (p *player) redeem(ticket named[*end]) named[*target] {
	d := pick(p, p.doms)
	p.command("import", d.id, ticket.id, p.lastID+1)
	p.tickets = without(p.tickets, ticket)
	return p.name(p.adopt(d, ticket.it))
}

func (p *player) discardTicket(ticket named[*end]) {
	p.command("discard", p.doms[0].id, ticket.id)
	p.tickets = without(p.tickets, ticket)
	p.shut(ticket.it)
}

// roundTrip sends a port out through a socket and takes it back, so that it is reunited with its peer. To the model that is
// a transfer like any other. It favours a channel from which an event has been kept, and often keeps one first.
func (p *player) roundTrip() {
	options := filter(p.handlesOf(portKind), func(h named[*target]) bool { return p.returnsUnchanged(h.it) })
	if len(options) == 0 {
		return
	}
	h := favour(p, options, func(h named[*target]) bool { return len(p.keptFrom(h.it.end)) > 0 || len(h.it.end.queue) > 1 })
	if p.oneIn(2) {
		p.receive(h)
	}
	for _, e := range p.keptFrom(h.it.end) {
		e.it.sawReunion = true
	}
	p.saw(len(h.it.end.queue) > 0, "reunion: a backlog comes back")
	p.saw(len(h.it.end.peer.queue) > 0, "reunion: the peer has a backlog")

	d := pick(p, p.doms)
	if d.closed {
		d = h.it.dom
	}
	p.command("round_trip", h.id, d.id, p.lastID+1)
	p.name(p.adopt(d, detach(h.it)[0]))
}

// returnsUnchanged reports whether a round trip ends in a reunion, and leaves nothing to niso's own thread: no cargo
// to drop or to give sockets of its own, and no wait of the peer's to look at again.
func (p *player) returnsUnchanged(port *target) bool {
	peer := port.destination()
	return peer != nil &&
		!slices.ContainsFunc(port.end.queue, func(m *message) bool { return !m.plain() || m.owners != nil }) &&
		!slices.ContainsFunc(p.targets, func(t *target) bool { return t.end == peer && t.awaitsDrain() })
}

// ---- Sending

// newRun returns plain messages of one size. A long run of them opens the lane, and arrives as a series.
func (p *player) newRun(longest int) []*message {
	count, size := 1+p.IntN(min(longest, pick(p, []int{2, 8, 8, 80, 300}))), p.pickSize()
	if size > 5000 {
		count = min(count, 5)
	}
	messages := make([]*message, count)
	for i := range messages {
		messages[i] = &message{id: p.newID(), size: size}
	}
	return messages
}

// stream sends plain messages from a port, a Worker or a worker's scope.
func (p *player) stream(h named[*target]) {
	longest := math.MaxInt
	if h.it.kind != portKind {
		longest = 20
	}
	messages := p.newRun(longest)
	p.prepareToSend(h.it.dom.loop)
	if h.it.kind == portKind && p.oneIn(4) {
		p.command("batch", h.id, messages[0].id, messages[0].size, len(messages))
		p.seeError(p.sendBatch(h.it, messages))
		return
	}
	p.command("stream", h.id, messages[0].id, messages[0].size, len(messages))
	for _, m := range messages {
		p.seeError(p.send(h.it, m))
	}
}

// newCargo returns a message with up to two attachments.
func (p *player) newCargo() *message {
	m := &message{id: p.newID(), size: p.pickSize()}
	if p.oneIn(10) {
		m.size = largeMessage
	}
	for range p.IntN(3) {
		m.attachments = append(m.attachments, p.newID())
	}
	return m
}

// crowded reports whether the queue, which may be nil, is to get no more cargo. A queue with very much of it may be
// charged for its memory, which the model does not know.
func crowded(e *end) bool {
	const most = 40
	return e != nil && len(filter(e.queue, func(m *message) bool {
		return m != nil && (!m.plain() || m.owners != nil || m.address != nil || m.failure != nil)
	})) >= most
}

// post sends one message with cargo from a port, a Worker or a worker's scope.
func (p *player) post(h named[*target]) {
	if crowded(h.it.destination()) {
		return
	}
	m := p.newCargo()
	how, extras, portCount := "post", m.attachments, p.IntN(3)
	if len(extras) > 0 && h.it.kind == portKind && p.oneIn(2) {
		how, m.attachments, m.owners = "hand_over", nil, extras
		portCount = p.IntN(1 + portCount) // a batch can lend only a message with no ports
	}
	ids, ports := p.pickTransfer(h.it.dom.loop, portCount)
	if carriers := p.carriersOfPeer(h.it); len(carriers) > 0 && p.oneIn(2) {
		ids, ports = []int{carriers[0].id}, []*target{carriers[0].it}
	}
	p.prepareToSend(h.it.dom.loop)
	p.command(how, h.id, m.id, m.size, len(ids), ids, len(extras), extras)
	p.seeError(p.send(h.it, m, ports...))
}

// carriersOfPeer returns handles of the port in whose queue the peer waits. Sending that port to the peer makes a ring.
func (p *player) carriersOfPeer(t *target) []named[*target] {
	to := t.destination()
	return filter(p.handlesOf(portKind), func(h named[*target]) bool {
		return to != nil && to.inside != nil && h.it.end == to.inside && h.it.dom.loop == t.dom.loop
	})
}

func (p *player) prepareToSend(from *loop) {
	if from.limit > 0 {
		p.endOthersSeries(from)
	}
}

// endOthersSeries makes the buffered amount exact. Another dom counts the messages of a series as taken only once that ends.
func (p *player) endOthersSeries(from *loop) {
	for _, d := range p.doms {
		if d == d.loop.first && d.loop.running && d.loop != from {
			p.command("report", d.id)
		}
	}
}

func (p *player) measure(h named[*target]) {
	p.endOthersSeries(h.it.dom.loop)
	p.command("amount", h.id)
	p.see("buffered", h.it.bufferedAmount())
}

// ---- Receiving

// onUnread is like on, but favours targets that have a message.
func (p *player) onUnread(do func(named[*target]), kind targetKind) func() {
	return func() {
		if options := p.handlesOf(kind); len(options) > 0 && p.oneIn(3) {
			do(p.pickHandle(options))
		} else if len(options) > 0 {
			do(favour(p, options, func(h named[*target]) bool { return h.it.nextMessage() != nil }))
		}
	}
}

func (p *player) askWait(h named[*target]) {
	p.command("wait", h.id)
	p.see("found", p.peek(h.it))
}

// receive is for a port or a broadcast channel.
func (p *player) receive(h named[*target]) {
	p.rereadLoan(h.it.dom.loop)
	if lent := h.it.dom.loop.loan; lent != nil {
		if lent.message.owners != nil {
			return // the loan would be over, but the docs leave open how soon its owners are dropped
		}
		lent.readable = false
	}
	p.command("receive", h.id)
	if h.it.nextMessage() == nil {
		return
	}
	e := p.newMessageEvent(h.it, p.takeOutOfTurn(h.it))
	p.see("received", describe(e.message))
	p.open(e)
	p.askSender(e)
	if e.message.size >= largeMessage || p.oneIn(2) {
		p.keep(e, "receive")
	}
	p.command("return", 1)
	p.releaseEvent(e)
}

func (p *player) receiveBatch(h named[*target]) {
	room := 1 + p.IntN(pick(p, []int{3, 100}))
	p.rereadLoan(h.it.dom.loop)
	p.command("receive_batch", h.id, room)
	p.inHooks++ // when in the batch its owners are dropped is left open, as it is within a hook
	defer func() { p.inHooks-- }()
	p.endLoan(h.it.dom.loop)
	for ; room > 0 && h.it.nextMessage() != nil && h.it.nextMessage().plain(); room-- {
		m := p.takeOutOfTurn(h.it)
		p.dropCargo(m)
		p.see("received", describe(m))
	}
}

// borrow takes a batch, and goes on while its bytes are lent. The library may need several calls for the batch, of which
// only the last is then on loan. So the batch ends with the first message that was handed over.
func (p *player) borrow(h named[*target]) {
	p.rereadLoan(h.it.dom.loop)
	queue, room, count := h.it.end.queue, 1+p.IntN(40), 1
	for count < min(room, len(queue)) && queue[count-1].owners == nil && queue[count] != nil && queue[count].plain() {
		count++
	}
	l, lent := h.it.dom.loop, &loan{id: p.newID(), message: queue[count-1], readable: true}
	p.command("borrow", h.id, lent.id, count)
	p.endLoan(l)
	l.loan = lent
	for range count {
		p.see("received", describe(p.takeOutOfTurn(h.it)))
	}
}

// borrowSomething favours bytes that were handed over.
func (p *player) borrowSomething() {
	options := filter(p.handlesOf(portKind), func(h named[*target]) bool {
		return h.it.nextMessage() != nil && h.it.nextMessage().plain()
	})
	if len(options) > 0 {
		p.borrow(favour(p, options, func(h named[*target]) bool { return h.it.nextMessage().owners != nil }))
	}
}

// rereadLoan is for the last moment at which the bytes are lent: just before the loop runs or receives.
func (p *player) rereadLoan(l *loop) {
	if lent := l.loan; lent != nil && lent.readable {
		p.saw(lent.message.owners == nil, "loan: copied bytes are read again")
		p.saw(lent.message.owners != nil, "loan: handed-over bytes are read again")
		p.command("reread_loan", lent.id)
		p.see("still", describe(lent.message))
	}
}
