package core

// This file has what moving a whole queue needs. Only the end's owner may call these.

// gather moves what has arrived to where the owner can go through it without the lock. It reports whether the
// peer has closed, so that no more will come.
func (e *end) gather() (hungUp bool) {
	defer e.lock().Unlock()
	e.gatherLocked()
	return e.hungUp
}

func (e *end) gatherLocked() {
	tail := &e.unread
	for *tail != nil {
		tail = &(*tail).next
	}
	*tail = e.arrived.take()
}

// gatheredSize returns no less than the gathered messages take as frames, without their ports.
func (e *end) gatheredSize() (size int) {
	for b := e.unread; b != nil; b = b.next {
		size += len(b.records) + len(b.handedOver) + 2*recordHeader
	}
	return size
}

// measureGathered returns the number of the gathered messages, and their weight.
func (e *end) measureGathered() (count int, total uint64) {
	offset := int(e.offset)
	for b := e.unread; b != nil; b, offset = b.next, 0 {
		for offset < len(b.records) {
			var data []byte
			data, offset = b.read(offset)
			count, total = count+1, total+weight(len(data))
		}
	}
	return count, total
}

// takeGathered moves the gathered messages to an end of their own, and reports whether only the close notice follows.
func (e *end) takeGathered() (gathered *end, ended bool) {
	count, _ := e.measureGathered()
	gathered = &end{unread: e.unread, offset: e.offset}
	e.unread, e.offset, e.taken = nil, 0, e.taken+uint32(count)
	defer e.lock().Unlock()
	return gathered, e.hungUp && e.arrived.empty()
}

// peek returns the next message without taking it, or nothing for the close notice.
func (e *end) peek() ([]byte, *cargo) {
	if e.unread == nil {
		if e.gather(); e.unread == nil {
			return nil, nil
		}
	}
	data, _ := e.unread.read(int(e.offset))
	return data, e.unread.cargo
}

// inherit appends the queue of another end, which the caller owns and has locked, unless this end has closed.
// It returns the cargo that has moved.
func (e *end) inherit(from *end) (_ alarm, loads []*cargo, refused bool) {
	from.gatherLocked()
	_, total := from.measureGathered()
	defer e.lock().Unlock()
	count := int(from.queued - from.taken)
	if e.closed || count == 0 {
		return alarm{}, nil, e.closed
	}
	if b := from.unread; from.offset > 0 {
		b.records, b.handedOver = b.records[:copy(b.records, b.records[from.offset:])], nil
	}
	for b := from.unread; b != nil; {
		next := b.next
		if e.noteCarried(b.cargo); b.cargo != nil {
			loads = append(loads, b.cargo)
		}
		e.arrived.append(b)
		b = next
	}
	from.unread, from.offset, from.taken = nil, 0, from.queued
	e.hungUp = from.hungUp
	return e.countItems(count, total), loads, false
}
