package model

// The rules of docs/workers.md.

// A worker is what a Worker and its ticket stand for.
type worker struct {
	inside     *end // the scope's side of the hidden channel
	attached   bool
	scope      *dom // from when it attaches until the worker is terminated
	terminated bool
}

// A failure is an uncaught error, or with no id, a script that did not load.
type failure struct {
	id     int
	thrown bool // it still has the thrown value
}

func (w *world) createWorker(d *dom) *target {
	outside, inside := newEnds()
	t := w.newTarget(workerKind, d, outside)
	t.worker = &worker{inside: inside}
	if d.closed {
		w.terminate(t)
	}
	w.start(t)
	return t
}

// attach returns the scope. If it fails, the ticket is still good.
func (w *world) attach(d *dom, it *worker) (*target, status) {
	if d.global != nil {
		w.saw(true, "worker: cannot attach to a dom with a global scope")
		return nil, invalidState
	}
	it.attached = true
	if it.terminated {
		w.saw(true, "worker: is closing from the start")
		d.endSoon()
	} else {
		it.scope = d
	}
	return w.newGlobal(scopeKind, d, it.inside), ok
}

// newGlobal returns a global scope with one reference besides its dom's.
func (w *world) newGlobal(kind targetKind, d *dom, e *end) *target {
	d.global = w.newTarget(kind, d, e)
	d.global.references++
	return d.global
}

// ---- Ending

func (w *world) terminate(t *target) {
	w.saw(t.nextMessage() != nil, "worker: terminate drops what was on its way to the parent")
	t.end.stop()
	w.endWorker(t.worker)
	w.shut(t.end)
}

// endWorker leaves the unread messages of a worker that has a dom to that dom's closing.
func (w *world) endWorker(it *worker) {
	if it.scope != nil {
		it.scope.endSoon()
	}
	if !it.attached {
		w.shut(it.inside)
	}
	it.scope, it.terminated = nil, true
}

// Open: closing is a task of its own, even for a dom that has closed already.
func (d *dom) endSoon() { d.closing, d.loop.closingTask = true, true }

func (w *world) runClosingTask(l *loop) {
	l.closingTask = false
	for _, d := range l.doms() {
		if d.closing {
			w.closeDom(d)
		}
	}
	w.collect()
}

// ---- Errors

func (w *world) fail(scope *target) {
	w.tellParent(scope, &failure{})
	scope.dom.endSoon()
}

// Open: an error passes the queue limit, and then counts towards it as an empty message.
func (w *world) tellParent(scope *target, f *failure) {
	if parent := scope.destination(); parent != nil {
		w.enqueue(parent, &message{failure: f})
	}
}

// report takes an error to a global scope's listeners, and then to its parent or to the host.
func (w *world) report(global *target, f *failure) {
	global.references++
	defer w.release(global)
	w.saw(global.reporting, "error: one from an error listener skips the listeners")
	if !global.reporting {
		global.reporting = true
		handled := w.fireError(global, f)
		global.reporting = false
		if handled {
			return
		}
	}
	if global.kind == scopeKind {
		w.tellParent(global, &failure{id: f.id})
	} else {
		w.reportToHost(global, f)
	}
}

func (w *world) deliverFailure(t *target, f *failure) {
	t.references++
	defer w.release(t)
	w.saw(f.id == 0 && t.listensTo("error"), "error: a script that did not load is heard of")
	handled := w.fireError(t, f)
	switch {
	case handled || f.id == 0:
	case t.dom.global != nil:
		w.saw(true, "error: goes on to the parent's "+string(t.dom.global.kind))
		w.report(t.dom.global, f)
	default:
		w.reportToHost(t, f)
	}
}

func (w *world) fireError(t *target, f *failure) (handled bool) {
	e := w.newEvent(t)
	e.failure = f
	w.fireAndRelease("error", e)
	w.saw(e.cancelled, string(t.kind)+": an error is handled")
	return e.cancelled
}

func (w *world) reportToHost(at *target, f *failure) {
	if l := at.dom.loop; l.reportsErrors {
		w.saw(true, string(at.kind)+": an error reaches the host")
		l.callbacks++
		w.host.reportError(at, f)
		l.callbacks--
	}
}
