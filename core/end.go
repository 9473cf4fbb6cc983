package core

import "sync"

// An end is one side of a channel: a queue of incoming messages, and the way to the other side.
//
// It has one owner at a time: a port, a message in flight, or a ticket. A transfer changes the owner
// and nothing else, so the peer never has to learn of it, and the backlog cannot be left behind.
//
// The queue holds items: the messages, and after the last of them one notice that the peer has closed.
type end struct {
	peer *end

	mu      sync.Mutex // guards the next four; never held together with another end's
	arrived blockList
	reader  reader // told of each item; nil while nobody is listening
	queued  uint64 // items ever added
	closed  bool   // nothing more is added

	// The owner reads from blocks that it has moved here, and so takes no lock per message.
	unread   *block
	offset   int    // of the next message in unread
	taken    uint64 // items ever removed
	sawClose bool   // the close notice was among them
}

// A reader drains an end. Ends know no more of it than this, so a connection to another process
// can stand where a started port does.
type reader interface {
	// announce says that count more items can be taken. The end is locked, so it must not block.
	announce(count int) alarm
}

// cargo is what a message carries besides its bytes.
type cargo struct {
	ends        []*end
	attachments []Attachment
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
	pair[0].peer, pair[1].peer = &pair[1], &pair[0]
	return &pair[0], &pair[1]
}

// post adds a copy of the message to the peer's queue, or discards it if the peer has closed.
func (e *end) post(data []byte, load *cargo) {
	var own *block
	if load != nil || len(data) > maxPackedMessage {
		own = newBlock(len(data))
		own.add(data)
		own.cargo = load
	}
	peer := e.peer
	peer.mu.Lock()
	if peer.closed {
		peer.mu.Unlock()
		load.discard()
		return
	}
	if own != nil {
		peer.arrived.append(own)
	} else {
		peer.arrived.pack(data)
	}
	alarm := peer.countItem()
	peer.mu.Unlock()
	alarm.ring()
}

// countItem records an item that was just added. The caller holds mu.
func (e *end) countItem() alarm {
	e.queued++
	if e.reader == nil {
		return alarm{}
	}
	return e.reader.announce(1)
}

// setReader tells r, unless it is nil, of the backlog and of each later item.
func (e *end) setReader(r reader) alarm {
	if e.offset > 0 {
		e.unread.markLent() // a listener may be looking at the message that was taken last
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.reader = r
	if r == nil || e.queued == e.taken {
		return alarm{}
	}
	return r.announce(int(e.queued - e.taken))
}

// backlog returns the number of items that can be taken.
func (e *end) backlog() int {
	e.mu.Lock()
	defer e.mu.Unlock()
	return int(e.queued - e.taken)
}

// take moves the oldest item, which must exist, into m. It returns false for the close notice.
func (e *end) take(m *message) bool {
	e.taken++
	if e.unread == nil {
		e.mu.Lock()
		e.unread = e.arrived.take()
		e.mu.Unlock()
		if e.unread == nil {
			e.sawClose = true
			return false
		}
	}
	b := e.unread
	if m.block = b; b.cargo != nil {
		m.cargo, b.cargo = b.cargo, nil
	}
	m.data, e.offset = b.read(e.offset)
	if e.offset == len(b.records) {
		m.last = true
		e.unread, e.offset, b.next = b.next, 0, nil
	}
	return true
}

// close refuses further items and queues the peer's close notice. What is queued can still be taken.
func (e *end) close() {
	e.mu.Lock()
	wasClosed := e.closed
	e.closed = true
	e.mu.Unlock()
	if wasClosed {
		return
	}
	var alarm alarm
	e.peer.mu.Lock()
	if !e.peer.closed {
		alarm = e.peer.countItem()
	}
	e.peer.mu.Unlock()
	alarm.ring()
}

// shut closes the end and drops its queue.
func (e *end) shut() { (&cargo{ends: []*end{e}}).discard() }

// dump empties the queue of a closed end, and appends the cargo of its messages to loads.
func (e *end) dump(loads []*cargo) []*cargo {
	e.mu.Lock()
	arrived := e.arrived.take()
	e.reader, e.taken = nil, e.queued
	e.mu.Unlock()
	for _, b := range [...]*block{e.unread, arrived} {
		for ; b != nil; b = b.next {
			if b.cargo != nil {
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
			e.close()
			loads = e.dump(loads)
		}
		attachments = append(attachments, loads[0].attachments...)
	}
	dropAll(attachments)
}
