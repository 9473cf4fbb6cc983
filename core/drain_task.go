package core

import "niso/core/internal/listeners"

// RunJob tells those whose mark has been reached. There may be none, if more has been sent since the watermark was.
func (w *drainWatch) RunJob() {
	w.posted.Store(false)
	if !w.isCurrent() {
		return
	}
	p := w.port
	p.hold()
	task := &drainTask{watch: w, amount: p.bufferedAmount()}
	task.due = w.waiters.Due(task.amount)
	p.dom.run.cursor.begin(task)
}

// A drainTask is the routine that fires the event, if that is due, and then calls the waiters that are.
type drainTask struct {
	watch  *drainWatch
	amount uint64
	begun  bool
	due    []*listeners.Waiter[EventListener]
}

func (t *drainTask) resume(c *Cursor) {
	w, p := t.watch, t.watch.port
	eventIsDue := !t.begun && w.firesEvent && w.eventMark >= t.amount
	t.begun = true
	if eventIsDue {
		w.firesEvent = false
		if !p.dom.inert() {
			p.fireInTask(drainType)
			return
		}
	}
	for len(t.due) > 0 {
		listener, found := w.waiters.Take(t.due[0])
		t.due = t.due[1:]
		switch {
		case !found:
		case p.dom.inert():
			listeners.Drop(listener)
		default:
			c.fireAt(&p.EventTarget, listener, p.dom.NewEvent(drainType, EventInit{}))
			return
		}
	}
}

// end leaves the waiters that a panic has kept from being called for the next task.
func (t *drainTask) end() {
	w := t.watch
	defer w.port.letGo()
	w.waiters.PutBack(t.due)
	if w.isCurrent() {
		w.update()
	}
}
