package model

func (p *player) windowActions() []action {
	return []action{
		{4, func() { p.newWindow(p.pickDom()) }},
		{5, p.findWindow},
		{24, p.postToWindow},
		{3, p.on(p.postToSelf, windowKind)},
		{1, p.releaseProxy},
		{2, p.on(p.throw, windowKind)},
	}
}

// The last three are no absolute URLs.
var targetOriginsToPick = []string{
	"*", "*", "*", "*", "*", "/", "/", "/", "https://shop.example/pay?now", "https://shop.example/pay?now",
	"https://shop.example:8443", "http://shop.example:80", "data:text/plain,a", "shop.example", "null", "",
}

func (p *player) newWindow(d *dom) {
	p.command("window", d.id, p.lastID+1)
	window, result := p.createWindow(d, p.lastID+1)
	if result == ok {
		p.windows = append(p.windows, window)
		p.mostlyListen(p.name(window), "message", "error", "messageerror")
	} else {
		p.see(result)
	}
}

// ---- Proxies

func (p *player) findWindow() {
	if len(p.windows) == 0 {
		p.newWindow(p.pickDom())
		return
	}
	d, window := p.pickDom(), favour(p, p.windows, (*target).open)
	p.command("find_window", d.id, window.windowID, p.lastID+1)
	p.nameProxy(proxy{d, window})
}

// nameProxy also checks that a dom has one proxy for each window, and that a frame has its own.
func (p *player) nameProxy(it proxy) {
	h := named[proxy]{p.newID(), it}
	if others := filter(p.proxies, func(other named[proxy]) bool { return other.it.dom.loop == it.dom.loop }); len(others) > 0 {
		other := favour(p, others, func(other named[proxy]) bool { return other.it.window == it.window })
		p.saw(other.it == it, "window: a dom gets the same proxy again")
		p.saw(other.it != it && other.it.window == it.window, "frame: has a proxy of its own")
		p.command("same", h.id, other.id)
		p.see("same", digit(other.it == it))
	}
	p.proxies = append(p.proxies, h)
}

func (p *player) releaseProxy() {
	if len(p.proxies) > 0 {
		h := pick(p, p.proxies)
		p.command("release", h.id)
		p.proxies = without(p.proxies, h)
	}
}

// askSender looks at the origin and the source of the current event. Later steps can answer through that source.
func (p *player) askSender(e *event) {
	p.command("sender", p.lastID+1)
	if e.sent.address == nil || e.sent.address.source == nil {
		p.saw(e.sent.address != nil, "window: a sender with no window is no source")
		p.see("origin", quote(e.sent.origin), "source", 0)
		return
	}
	source := e.sent.address.source
	p.saw(true, "window: an event has a source")
	p.see("origin", quote(e.sent.origin), "source", source.windowID)
	p.nameProxy(proxy{e.target.dom, source})
}

// ---- Sending

func (p *player) postToWindow() {
	if len(p.proxies) == 0 {
		p.findWindow()
		return
	}
	h := favour(p, p.proxies, func(h named[proxy]) bool { return h.it.window.open() && !h.it.dom.closed })
	for n := 1 + p.IntN(pick(p, []int{1, 4})); n > 0; n-- {
		p.postThrough(h.id, h.it, p.newCargo())
	}
}

func (p *player) postToSelf(h named[*target]) {
	p.postThrough(h.id, proxy{h.it.dom, h.it}, &message{id: p.newID(), size: p.pickSize()})
}

// postThrough takes the id of a proxy or of the window itself.
func (p *player) postThrough(id int, via proxy, m *message) {
	if crowded(via.window.end) {
		return
	}
	targetOrigin := pick(p, targetOriginsToPick)
	ids, ports := p.pickTransfer(via.dom.loop, pick(p, []int{0, 0, 0, 0, 1, 2}))
	p.prepareToSend(via.dom.loop)
	p.command("post_to_window", id, m.id, m.size, len(ids), ids, len(m.attachments), m.attachments, quote(targetOrigin))
	p.seeError(p.sendToWindow(via, targetOrigin, m, ports...))
}
