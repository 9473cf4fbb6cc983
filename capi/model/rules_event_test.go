package model

import "slices"

// Listeners, events and tasks, which are the same for every kind of target.

type listener struct {
	id               int
	kind             string
	once, handler    bool
	running, removed bool
}

type event struct {
	target     *target
	references int

	message *message // nil unless it is a message event
	ports   []*target
	sent    *message // has the origin and source of a message or messageerror event

	// These two have no part in the rules. They help to find the kept events that are most at risk.
	arrivedAt  *end
	sawReunion bool

	failure   *failure // nil unless it is an error event
	cancelled bool
}

// ---- Listeners

// setHandler clears the attribute if the id is 0.
func (w *world) setHandler(t *target, kind string, id int) {
	fresh := &listener{id: id, kind: kind, handler: true}
	switch i := slices.IndexFunc(t.listeners, func(l *listener) bool { return l.handler && l.kind == kind }); {
	case i < 0 && id != 0:
		t.listeners = append(t.listeners, fresh)
	case i >= 0 && id == 0:
		w.remove(t, t.listeners[i])
	case i >= 0:
		w.replace(t.listeners[i], id)
	}
	if kind == "message" && t.kind == portKind {
		w.start(t)
	}
}

// replace keeps the listener's place. One that is running is dropped by call.
func (w *world) replace(l *listener, id int) {
	if !l.running {
		w.dropped = append(w.dropped, l.id)
	}
	l.id, l.running = id, false
}

func (w *world) remove(t *target, l *listener) {
	t.listeners = without(t.listeners, l)
	l.removed = true
	w.replace(l, 0)
}

func (t *target) listensTo(kind string) bool {
	return slices.ContainsFunc(t.listeners, func(l *listener) bool { return l.kind == kind })
}

func (w *world) fire(kind string, e *event) {
	for _, l := range slices.Clone(e.target.listeners) {
		if l.kind == kind && !l.removed {
			w.saw(true, string(e.target.kind)+": "+kind+" is heard")
			w.call(l, e)
		}
	}
}

func (w *world) fireAndRelease(kind string, e *event) {
	w.fire(kind, e)
	w.releaseEvent(e)
}

func (w *world) call(l *listener, e *event) {
	called := *l
	l.running = true
	if l.once {
		w.remove(e.target, l)
	}
	e.target.dom.loop.callbacks++
	w.host.listen(&called, e)
	e.target.dom.loop.callbacks--
	l.running = false
	if l.id != called.id {
		w.dropped = append(w.dropped, called.id)
	}
}

// ---- Events

func (w *world) newEvent(t *target) *event {
	t.references++
	return &event{target: t, references: 1}
}

func (w *world) newMessageEvent(t *target, m *message) *event {
	e := w.newEvent(t)
	e.message, e.sent, e.arrivedAt = m, m, t.end
	for _, carried := range m.ends {
		e.ports = append(e.ports, w.adopt(t.dom, carried))
	}
	w.saw(len(e.ports) > 0, string(t.kind)+": ports arrive")
	return e
}

func (w *world) releaseEvent(e *event) {
	e.references--
	if e.references > 0 {
		return
	}
	for _, p := range e.ports {
		w.release(p)
	}
	w.release(e.target)
	if e.message != nil {
		w.dropCargo(e.message)
	}
}

// ---- Tasks

// run runs up to limit of the tasks that are ready now. It does not count drain events.
//
// Open: a run first closes the doms of workers that have ended, then fires drain events, and then delivers messages,
// among them the close notices of those doms' ports.
func (w *world) run(l *loop, limit int) (ran int) {
	l.running = true
	defer func() { l.running = false }()
	w.endLoan(l)

	hadClosingTask := l.closingTask
	if hadClosingTask {
		w.runClosingTask(l)
		ran++
	}
	now := w.clock
	goOn := !hadClosingTask || w.afterTask(l, nil)
	w.fireDrains(l)
	for ; goOn && ran < limit && len(l.tasks) > 0 && l.tasks[0].time <= now; ran++ {
		if l.loan != nil {
			l.loan.readable = false
		}
		t := l.tasks[0].target
		e := t.end
		e.delivering++
		w.runTask(t)
		goOn = w.afterTask(l, t)
		e.delivering--
	}
	return ran
}

func (w *world) afterTask(l *loop, last *target) bool { return !l.hooks || w.host.afterTask(last) }

func (w *world) runTask(t *target) {
	defer w.collect()
	if t.dom.closing {
		w.saw(true, "worker: ends in the middle of a run")
		w.closeDom(t.dom)
		return
	}
	if t.paused() && t.nextMessage() != nil {
		w.saw(true, "pause: close waits behind messages")
		t.end.cancelOldestTask()
		return
	}
	m := t.end.take()
	switch {
	case m == nil:
		w.deliverNotice(t)
	case m.failure != nil:
		w.deliverFailure(t, m.failure)
	case m.address != nil && !m.address.admits(t.dom):
		w.saw(len(m.ends) > 0, "window: the ports of a message for another origin close")
		w.discard(m)
	default:
		w.deliverMessage(t, m)
	}
}

// deliverNotice is for a peer that has closed. A Worker fires nothing then.
func (w *world) deliverNotice(t *target) {
	w.saw(t.paused(), "pause: close fires")
	t.end.stop()
	t.end.ended = true
	if t.kind == workerKind {
		w.saw(t.references == 0, "worker: stays alive until its scope has ended")
		w.terminate(t)
	} else if !t.dom.noCloseEvents {
		w.fireAndRelease("close", w.newEvent(t))
	}
}

func (w *world) deliverMessage(t *target, m *message) {
	e := w.newMessageEvent(t, m)
	defer w.releaseEvent(e)
	w.saw(t.dom != t.dom.loop.first, "frame: gets a message")
	readable := !t.dom.loop.hooks || w.host.deserialize(e)
	switch {
	case t.dom.closed:
	case readable:
		w.fire("message", e)
	default:
		for _, carried := range e.ports {
			w.close(carried)
		}
		unreadable := w.newEvent(t)
		unreadable.sent = m
		w.fireAndRelease("messageerror", unreadable)
	}
}
