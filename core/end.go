package core

import (
	"sync"
	"sync/atomic"
)

// An end is one side of a channel: a queue of incoming messages, and the way to the other side.
//
// It has one owner at a time: a port, a message in flight, or a ticket. A transfer changes the owner
// and nothing else, so the peer never has to learn of it, and the backlog cannot be left behind.
//
// The queue holds items: the messages, and after the last of them one notice that the peer has closed.
type end struct {
	peer     atomic.Pointer[end]      // nil if it has many senders, as a window's has; changed only by a reunion
	link     atomic.Pointer[link]     // set if it is the proxy for an end in another process, and then told of each item
	tripwire atomic.Pointer[tripwire] // of the sending side, on what is removed

	carrier atomic.Pointer[cargo] // the message that it is in, while that is queued

	// The arriving side is guarded by the inbox's lock while there is a reader, and else by the end's own.
	// One lock then covers both queueing a message and announcing it. See [end.lock].
	reader   atomic.Pointer[endpoint] // told of each item; changed with both locks held
	ownLock  sync.Mutex
	arrived  blockList
	added    uint64 // the weight of the messages ever added
	queued   uint32 // items ever added; like taken, it wraps
	closed   bool   // nothing more is added
	hungUp   bool   // the notice has been added
	heldEnds bool   // a message with ports has been added at some time

	// The owner reads from blocks that it has moved here, and so takes no lock per message.
	sawClose bool // the close notice has been taken
	unread   *block
	removed  atomic.Uint64 // the weight ever taken; for a proxy, what the other process has sent receipts for
	taken    uint32        // items ever taken
	offset   int32         // of the next message in unread
}

// cargo is what a message carries besides its bytes.
type cargo struct {
	ends        []*end
	attachments []Attachment
	envelope    envelope
	queue       atomic.Pointer[end] // where it waits, if it has ends
	owners      []Attachment        // of the message's bytes, if those were handed over and not copied
}

// isPlain reports whether the receiver gets nothing but bytes. It accepts nil.
func (c *cargo) isPlain() bool { return c == nil || c.owners != nil && c.ends == nil }

// An envelope is what a message says of itself, if it is not a port's.
type envelope interface {
	// open fills in the message's event, or returns false if there is to be none.
	open(at *endpoint, event *MessageEvent) bool
}

// A message is one item taken from an end.
type message struct {
	data  []byte
	cargo *cargo
	block *block // holds data
	last  bool   // no later message is in the block
}

func newEnds() (*end, *end) {
	pair := new([2]end)
	return pair[0].init(&pair[1]), pair[1].init(&pair[0])
}

func (e *end) init(peer *end) *end {
	e.peer.Store(peer)
	census.ends.Add(1)
	return e
}

// lock returns the mutex that it has locked. No other end may be locked meanwhile.
func (e *end) lock() *sync.Mutex {
	for {
		r, mu := e.reader.Load(), &e.ownLock
		if r != nil {
			mu = r.dom.inbox.lock()
		} else if mu.Lock(); e.link.Load() != nil {
			e.link.Load().dock.unloadLane()
		}
		if e.reader.Load() == r {
			return mu
		}
		mu.Unlock()
	}
}

// lockHeir locks the end that a sender's items go to. That is e, unless e stood for an end that has come back.
func (e *end) lockHeir() (*end, *sync.Mutex) {
	for {
		mu := e.lock()
		if !e.closed || e.link.Load() == nil || e.link.Load().heir == nil {
			return e, mu
		}
		e = e.link.Load().heir
		mu.Unlock()
	}
}

// post adds a copy of the message to the queue, or discards it if the end has closed.
func (e *end) post(data []byte, load *cargo) {
	a, accepted := e.enqueueBlock(blockOf(data, load), 1, weight(len(data)))
	defer load.undeliverable(accepted).discard()
	a.ring()
}

// undeliverable returns what has to be discarded after an attempt to queue the cargo, which may be nil.
func (c *cargo) undeliverable(accepted bool) *cargo {
	if c != nil && accepted {
		return c.breakRing()
	}
	return c
}

// enqueueSmall adds a copy of a plain message, unless the end has closed or would pass the limit.
func (e *end) enqueueSmall(data []byte, limit uint64) (a alarm, full bool) {
	e, mu := e.lockHeir()
	if !e.closed {
		if full = e.added+weight(len(data)) > limit && !hasRoom(e.added-e.removed.Load(), weight(len(data)), limit); !full {
			e.arrived.pack(data)
			a = e.countItems(1, weight(len(data)))
		}
	}
	mu.Unlock()
	return a, full
}

// enqueueBlock adds a block of count messages, unless the end has closed.
func (e *end) enqueueBlock(b *block, count int, weight uint64) (a alarm, accepted bool) {
	e, mu := e.lockHeir()
	defer mu.Unlock()
	if e.closed {
		return alarm{}, false
	}
	e.noteCarried(b.cargo)
	e.arrived.append(b)
	return e.countItems(count, weight), true
}

// enqueueBatch adds a copy of several plain messages, unless the end has closed.
func (e *end) enqueueBatch(b batch) alarm {
	e, mu := e.lockHeir()
	defer mu.Unlock()
	if e.closed {
		return alarm{}
	}
	e.arrived.packRecords(b.records)
	return e.countItems(b.count, b.weight)
}

func (e *end) count(items int, weight uint64) {
	e.queued += uint32(items)
	e.added += weight
}

// countItems records items that were just added, and tells whoever drains the end. The end is locked.
func (e *end) countItems(count int, weight uint64) alarm {
	e.count(count, weight)
	if r := e.reader.Load(); r != nil && (!r.muted || e.hungUp) {
		a := r.dom.inbox.announce(r, count)
		r.dom.inbox.keepLimit(e)
		return a
	}
	if l := e.link.Load(); l != nil {
		l.dock.keepLimit(e)
		return l.announce()
	}
	return alarm{}
}

// attach tells a reader of the backlog, and of each later item.
func (e *end) attach(r *endpoint, muted bool) alarm {
	e.ownLock.Lock()
	defer e.ownLock.Unlock()
	defer r.dom.inbox.lock().Unlock()
	r.muted = muted
	e.reader.Store(r)
	backlog := int(e.queued - e.taken)
	if backlog == 0 || muted && (backlog > 1 || !e.hungUp) {
		return alarm{}
	}
	return r.dom.inbox.announce(r, backlog)
}

// detach undoes attach.
func (e *end) detach() {
	e.ownLock.Lock()
	defer e.ownLock.Unlock()
	in := &e.reader.Load().dom.inbox
	defer in.lock().Unlock()
	if in.lane != nil && in.lane.to == e {
		in.closeLane()
	}
	e.reader.Store(nil)
}

// backlog returns the number of items that can be taken.
func (e *end) backlog() int {
	defer e.lock().Unlock()
	return int(e.queued - e.taken)
}

// hasMessage reports whether the next item is a message.
func (e *end) hasMessage() bool {
	defer e.lock().Unlock()
	return e.unread != nil || !e.arrived.empty()
}

// take moves the oldest item, which must exist, into m. It returns false for the close notice.
func (e *end) take(m *message) bool {
	if !e.next(m) {
		return false
	}
	e.removed.Add(weight(len(m.data)))
	return true
}

// next is take for a caller that does its own weighing.
func (e *end) next(m *message) bool {
	e.taken++
	if e.unread == nil {
		mu := e.lock()
		e.unread = e.arrived.take()
		mu.Unlock()
		if e.unread == nil {
			e.sawClose = true
			return false
		}
	}
	b := e.unread
	if m.block = b; b.cargo != nil {
		m.cargo, b.cargo = b.cargo, nil
	}
	var next int
	m.data, next = b.read(int(e.offset))
	if e.offset = int32(next); next == len(b.records) {
		m.last = true
		e.unread, e.offset, b.next = b.next, 0, nil
	}
	return true
}

// close refuses further items and queues the peer's close notice. What is queued can still be taken.
func (e *end) close() {
	e.hangUp().ring()
	e.springTripwire().ring()
}

// markClosed refuses further items. The end is locked.
func (e *end) markClosed() (wasOpen bool) {
	if wasOpen, e.closed = !e.closed, true; wasOpen {
		census.ends.Add(-1)
	}
	return wasOpen
}

// abandon is for an end that now exists only in another process, and whose peer is not to hear of that.
func (e *end) abandon() {
	defer e.lock().Unlock()
	e.markClosed()
}

func (e *end) hangUp() alarm {
	mu := e.lock()
	wasOpen := e.markClosed()
	mu.Unlock()
	peer := e.peer.Load()
	if !wasOpen || peer == nil {
		return alarm{}
	}
	peer, mu = peer.lockHeir()
	defer mu.Unlock()
	if peer.closed {
		return alarm{}
	}
	peer.hungUp = true
	return peer.countItems(1, 0)
}

// shut closes the end and drops its queue.
func (e *end) shut() { (&cargo{ends: []*end{e}}).discard() }

// dump empties the queue of a closed end that has no reader, and appends the cargo of its messages to loads.
func (e *end) dump(loads []*cargo) []*cargo {
	mu := e.lock()
	arrived := e.arrived.take()
	e.taken = e.queued
	mu.Unlock()
	for _, b := range [...]*block{e.unread, arrived} {
		for ; b != nil; b = b.next {
			if noteUnused(b); b.cargo != nil {
				loads = append(loads, b.cargo)
			}
		}
	}
	e.unread, e.offset = nil, 0
	return loads
}

// discard drops the cargo of a message that will not be delivered. Ends nest in each other's queues
// to any depth, so it works through a list.
func (c *cargo) discard() {
	if c == nil {
		return
	}
	var attachments []Attachment
	for loads := []*cargo{c}; len(loads) > 0; loads = loads[1:] {
		for _, e := range loads[0].ends {
			e.carrier.Store(nil)
			e.close()
			loads = e.dump(loads)
		}
		attachments = append(attachments, loads[0].attachments...)
		attachments = append(attachments, loads[0].owners...)
	}
	dropAll(attachments)
}
