package model

import "slices"

// The rules of docs/broadcast.md.

func (w *world) newBroadcastChannel(d *dom, name string) *target {
	c := w.newTarget(broadcastKind, d, new(end))
	c.name = name
	w.start(c)
	return c
}

func (w *world) closeBroadcastChannel(c *target) {
	w.saw(c.nextMessage() != nil, "broadcast: close drops the queue")
	c.closed = true
	w.shut(c.end)
}

// refusesToSend is false once the dom is ending, even after close: HTML looks at the global scope first.
func (c *target) refusesToSend() bool { return c.closed && !c.dom.ending() }

// audience returns the other open channels of the same name and origin, oldest first.
func (w *world) audience(c *target) []*target {
	return filter(w.targets, func(other *target) bool {
		return other.kind == broadcastKind && other != c && other.open() && other.name == c.name && other.dom.origin == c.dom.origin
	})
}

func (w *world) someReceiverIsFull(c *target, m *message) bool {
	return slices.ContainsFunc(w.audience(c), func(to *target) bool { return c.dom.loop.checkRoom(to.end, m) != ok })
}

func (w *world) broadcast(c *target, m *message) status {
	defer w.dropCargo(m) // for the sender, which counts as one of the receivers until the call returns
	audience := w.audience(c)
	switch {
	case c.refusesToSend():
		w.saw(true, "broadcast: a closed channel refuses to send")
		return invalidState
	case c.dom.ending():
		w.saw(len(audience) > 0 && c.dom.closed, "broadcast: a closed dom reaches nobody")
		w.saw(len(audience) > 0 && !c.dom.closed, "broadcast: a closing worker reaches nobody")
		return ok
	case w.someReceiverIsFull(c, m):
		w.saw(slices.ContainsFunc(audience, func(to *target) bool { return len(to.end.queue) == 0 }), "broadcast: one full receiver fails it for all")
		return queueFull
	}
	m.origin, m.copies = c.dom.origin.shown, len(audience)
	for _, to := range audience {
		w.enqueue(to.end, m)
	}

	w.saw(len(audience) > 1 && len(m.attachments) > 0, "broadcast: several receivers share attachments")
	for _, other := range w.targets {
		if other.kind == broadcastKind && other != c && other.open() {
			sameName, sameOrigin := other.name == c.name, other.dom.origin == c.dom.origin
			w.saw(sameName && sameOrigin && other.dom.loop != c.dom.loop, "broadcast: reaches another dom")
			w.saw(sameName && !sameOrigin, "broadcast: passes another origin by")
			w.saw(!sameName && sameOrigin, "broadcast: passes another name by")
		}
	}
	return ok
}
