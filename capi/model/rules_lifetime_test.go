package model

import "slices"

// What keeps a target alive, and how a dom ends.

func (w *world) release(t *target) {
	t.references--
	w.collect()
}

// listening reports whether the target stays alive for what it may yet be sent.
func (t *target) listening() bool {
	if !t.reading() || !t.open() {
		return false
	}
	switch t.kind {
	case workerKind:
		return true
	case broadcastKind:
		return t.listensTo("message") || t.listensTo("messageerror")
	}
	return t.listensTo("message") || t.listensTo("close") && !t.dom.noCloseEvents
}

// idle reports whether nothing but listening could keep the target alive.
func (t *target) idle() bool {
	delivers := t.kind == portKind && t.started() && len(t.end.queue) > 0
	return t.references == 0 && !t.awaitsDrain() && !delivers
}

// forgotten reports whether the target is a port that lives only for a message that its peer might send.
func (t *target) forgotten() bool {
	return t.kind == portKind && t.idle() && t.listening() && len(t.end.queue) == 0
}

// collect ends every target that nothing keeps alive.
func (w *world) collect() {
	for _, t := range filter(w.targets, (*target).idle) {
		switch {
		case !t.idle(): // an earlier one has closed, and sent this one its notice
		case !t.listening():
			w.saw(t.kind == broadcastKind && t.open(), "broadcast: closes with its last reference")
			w.dispose(t)
		case t.forgotten():
			if peer := t.end.peer.reader; peer != nil && peer.dom.loop == t.dom.loop && peer.forgotten() {
				w.saw(true, "two forgotten ports close")
				w.dispose(t)
				w.dispose(peer)
			}
		}
	}
}

func (w *world) dispose(t *target) {
	if t.end != nil {
		w.shut(t.end)
	}
	for len(t.listeners) > 0 {
		w.remove(t, t.listeners[0])
	}
	w.targets = without(w.targets, t)
}

func (w *world) closeDom(d *dom) {
	d.closed = true
	for _, t := range w.targets {
		if t.dom != d {
			continue
		}
		w.cancelDrains(t)
		if t.kind == workerKind {
			w.saw(t.worker.scope != nil, "worker: ends with its parent's dom")
			w.terminate(t)
		} else if t.end != nil {
			w.shut(t.end)
		}
	}
}

// freeFrame leaves the frame's objects alive for as long as something refers to them.
func (w *world) freeFrame(d *dom) {
	w.closeDom(d)
	d.freed, d.loop.frame = true, nil
	if global := d.global; global != nil {
		d.global = nil
		w.release(global)
	}
}

// freeLoop frees the first dom, and with it the frame.
func (w *world) freeLoop(l *loop) {
	for _, d := range l.doms() {
		w.closeDom(d)
		d.freed = true
	}
	w.endLoan(l)
	for _, t := range slices.Clone(w.targets) {
		if t.dom.loop == l {
			w.dispose(t)
		}
	}
}
