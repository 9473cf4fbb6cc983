package queue

// A Reader owns an end on behalf of a dom. While it is attached, each item of the end is a task of that dom.
// Only the dom's thread uses it.
type Reader struct {
	End *End

	epoch   uint32 // changes when it is detached, which voids the tasks announced so far
	skipped int32  // how many of its oldest tasks are void, because their messages were taken out of turn
}

// Attach announces the backlog to the end's home, and then each later item. If muted, only the close notice is
// announced, and only if no message is ahead of it when it is attached.
func (r *Reader) Attach(muted bool) Alarm {
	e := r.End
	in := e.home.Load()
	e.ownLock.Lock()
	defer e.ownLock.Unlock()
	defer in.lock().Unlock()
	e.muted = muted
	e.reader.Store(r)
	backlog := int(e.queued - e.taken)
	if backlog == 0 || muted && (backlog > 1 || !e.hungUp) {
		return Alarm{}
	}
	return in.announce(r, backlog)
}

// Detach undoes [Reader.Attach]. The items stay with the end, and their tasks become void.
func (r *Reader) Detach(tasks *Tasks) {
	e := r.End
	in := e.home.Load()
	e.ownLock.Lock()
	defer e.ownLock.Unlock()
	defer in.lock().Unlock()
	in.lanes.closeIfTo(e)
	e.reader.Store(nil)
	r.epoch, r.skipped = r.epoch+1, 0
	tasks.noteVoid(int(e.queued-e.taken)+1, in)
}

// Skip voids the oldest tasks of an attached reader, whose messages have been taken out of turn.
func (r *Reader) Skip(tasks *Tasks, count int) {
	in := r.End.home.Load()
	defer in.lock().Unlock()
	r.skipped += int32(count)
	tasks.noteVoid(count, in)
}

// ReaderIn returns the end's reader if that belongs to the dom of the inbox, or else nil.
func (e *End) ReaderIn(in *Inbox) *Reader {
	r := e.reader.Load()
	if e.home.Load() != in || e.reader.Load() != r { // another thread may be moving the end
		return nil
	}
	return r
}

// IsAwaited reports whether a dom would take a new message without being asked to: the end has a reader that
// is not muted, or a dom is waiting for it.
func (e *End) IsAwaited() bool {
	defer e.lock().Unlock()
	return e.reader.Load() != nil && !e.muted || e.waiter() != nil
}

// Prompt gets the attention of a dom that awaits the end, although no item has arrived. If the end has a reader,
// its dom runs the job.
func (e *End) Prompt(job Job) (_ Alarm, posted bool) {
	defer e.lock().Unlock()
	e.rouseWaiter()
	if e.reader.Load() == nil || e.muted {
		return Alarm{}, false
	}
	return e.home.Load().postLocked(job), true
}
