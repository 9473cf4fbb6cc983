package model

import "slices"

func (p *player) broadcastActions() []action {
	return []action{
		{9, p.join},
		{10, p.on(p.streamBroadcasts, broadcastKind)},
		{12, p.on(p.postBroadcast, broadcastKind)},
		{5, p.onUnread(p.receive, broadcastKind)},
		{2, p.on(func(h named[*target]) { p.command("close", h.id); p.closeBroadcastChannel(h.it) }, broadcastKind)},
		{1, p.on(p.askClosed, broadcastKind)},
	}
}

func (p *player) join() {
	d, name := p.pickDom(), pick(p, []string{"news", "news", "news", "news", "News", ""})
	p.command("broadcast_channel", d.id, p.lastID+1, quote(name))
	p.mostlyListen(p.name(p.newBroadcastChannel(d, name)), "message", "messageerror")
}

func (p *player) askClosed(h named[*target]) {
	p.command("closed", h.id)
	p.see("closed", digit(h.it.refusesToSend()))
}

func (p *player) streamBroadcasts(h named[*target]) {
	messages := p.newRun(30)
	p.prepareToSend(h.it.dom.loop)
	p.command("stream", h.id, messages[0].id, messages[0].size, len(messages))
	for _, m := range messages {
		p.seeError(p.broadcast(h.it, m))
	}
}

func (p *player) postBroadcast(h named[*target]) {
	m := p.newCargo()
	if slices.ContainsFunc(p.audience(h.it), func(to *target) bool { return crowded(to.end) }) {
		return
	}
	p.prepareToSend(h.it.dom.loop)
	p.command("post", h.id, m.id, m.size, 0, len(m.attachments), m.attachments)
	p.seeError(p.broadcast(h.it, m))
}
