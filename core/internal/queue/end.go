package queue

import (
	"sync"
	"sync/atomic"
)

// An End is one side of a channel: a queue of incoming messages, and the way to the other side.
//
// It has one owner at a time: a port, a message in flight, a ticket or a link. A transfer changes the owner
// and nothing else, so the peer never has to learn of it, and the backlog cannot be left behind.
//
// The queue holds items: the messages, and after the last of them one notice that the peer has closed.
// Any goroutine may add items. Only the owner takes them, and only the owner closes the end.
type End struct {
	peer   atomic.Pointer[End]   // nil if it has many senders, as a window's has; changed only by a reunion
	proxy  atomic.Pointer[Proxy] // set if it stands for an end in another process
	home   atomic.Pointer[Inbox] // of the dom that owns it, owned it last, or is about to receive it
	extras atomic.Pointer[extras]

	// The arriving side is guarded by the home's lock while there is a reader, and else by the end's own.
	// One lock then covers both queueing a message and announcing it. See [End.lock].
	reader  atomic.Pointer[Reader] // changed with both locks held
	ownLock sync.Mutex
	arrived blockList
	added   uint64 // the weight of the messages ever added
	queued  uint32 // items ever added; like taken, it wraps
	closed  bool   // nothing more is added
	hungUp  bool   // the notice has been added
	muted   bool   // the reader is told only of the notice

	// The owner reads from blocks that it has moved here, and so takes no lock per message.
	sawClose bool // the notice has been taken
	unread   *Block
	removed  atomic.Uint64 // the weight ever taken; for a proxy, what the other process has sent receipts for
	taken    uint32        // items ever taken

	held atomic.Uint32 // the memory of its blocks, in units
}

// extras are the fields that an idle channel does not need, and should not pay for.
type extras struct {
	watermark   atomic.Pointer[Watermark]
	carrier     atomic.Pointer[Cargo] // the message that the end is in, while that is queued
	waiter      atomic.Pointer[Inbox] // of a dom that sleeps until this very end has an item
	move        atomic.Pointer[Move]
	mappings    atomic.Pointer[mappings]
	failure     atomic.Pointer[string] // the reason that the peer gave for closing
	movedWeight atomic.Int64           // of the moved parts of queued messages
	label       any                    // for the owner alone
	heldEnds    atomic.Bool            // a message with ends has been queued here at some time
	moved       atomic.Bool            // it has had more than one home
}

var openEnds atomic.Int64

// OpenEnds returns how many ends of the process have not been closed.
func OpenEnds() int { return int(openEnds.Load()) }

// NewPair returns the two ends of a new channel.
func NewPair() (*End, *End) {
	pair := new([2]End)
	pair[0].peer.Store(&pair[1])
	pair[1].peer.Store(&pair[0])
	openEnds.Add(2)
	return &pair[0], &pair[1]
}

// NewEnd returns an end with no peer, to which anybody may send.
func NewEnd() *End {
	openEnds.Add(1)
	return new(End)
}

func (e *End) needExtras() *extras {
	if e.extras.Load() == nil {
		e.extras.CompareAndSwap(nil, new(extras))
	}
	return e.extras.Load()
}

// Peer returns the end that this one's owner sends to, or nil.
func (e *End) Peer() *End { return e.peer.Load() }

// Home returns the inbox of the dom that owns the end, owned it last, or is about to receive it. It may be nil.
func (e *End) Home() *Inbox { return e.home.Load() }

// SetHome says which dom owns the end, or is about to. The end must have no reader.
func (e *End) SetHome(in *Inbox) {
	if previous := e.home.Load(); previous != nil && previous != in {
		e.needExtras().moved.Store(true)
	}
	e.home.Store(in)
}

// HasMoved reports whether the end has had more than one home.
func (e *End) HasMoved() bool {
	x := e.extras.Load()
	return x != nil && x.moved.Load()
}

// Label returns what [End.SetLabel] was given, or nil.
func (e *End) Label() any {
	if x := e.extras.Load(); x != nil {
		return x.label
	}
	return nil
}

// SetLabel stores a value that goes with the end from owner to owner, within the process.
func (e *End) SetLabel(label any) { e.needExtras().label = label }

// SetFailure comes before the peer closes, and says why it does. It is safe from any goroutine.
func (e *End) SetFailure(reason string) {
	e, mu := e.lockTarget()
	defer mu.Unlock()
	e.needExtras().failure.Store(&reason)
}

// Failure returns what [End.SetFailure] was given, or nothing.
func (e *End) Failure() string {
	if x := e.extras.Load(); x != nil && x.failure.Load() != nil {
		return *x.failure.Load()
	}
	return ""
}

// lock returns the mutex that it has locked. No other end may be locked meanwhile.
func (e *End) lock() *sync.Mutex {
	for {
		reader, home, mu := e.reader.Load(), e.home.Load(), &e.ownLock
		if reader != nil && home != nil {
			mu = home.lock()
		} else {
			mu.Lock()
			if p := e.proxy.Load(); p != nil {
				p.lanes.unload()
			}
		}
		if e.reader.Load() == reader && e.home.Load() == home {
			return mu
		}
		mu.Unlock()
	}
}

// lockTarget locks the end that a sender's items go to. That is e, unless e is the proxy of an end that has come back.
func (e *End) lockTarget() (*End, *sync.Mutex) {
	for {
		mu := e.lock()
		if !e.closed || e.proxy.Load() == nil || e.proxy.Load().forwardTo == nil {
			return e, mu
		}
		e = e.proxy.Load().forwardTo
		mu.Unlock()
	}
}

// Closed is for the owner, which needs no lock because nobody else closes the end.
func (e *End) Closed() bool { return e.closed }

// Disconnected reports whether either end of the channel has closed. It is safe from any goroutine.
func (e *End) Disconnected() bool {
	e, mu := e.lockTarget()
	defer mu.Unlock()
	return e.closed || e.hungUp
}

// Close refuses further items and queues the peer's close notice. What is queued can still be taken.
// It runs the host's code.
func (e *End) Close() {
	e.HangUp().Ring()
	e.TripWatermark().Ring()
}

// Shut closes the end and discards its queue. It runs the host's code.
func (e *End) Shut() { (&Cargo{Ends: []*End{e}}).Discard() }

// HangUp refuses further items and queues the peer's close notice.
func (e *End) HangUp() Alarm {
	mu := e.lock()
	wasOpen := e.markClosed()
	mu.Unlock()
	peer := e.peer.Load()
	if !wasOpen || peer == nil {
		return Alarm{}
	}
	peer, mu = peer.lockTarget()
	defer mu.Unlock()
	if peer.closed {
		return Alarm{}
	}
	peer.hungUp = true
	return peer.announce(1, 0)
}

// Abandon closes an end that now exists only in another process. Its peer does not hear of that.
func (e *End) Abandon() {
	defer e.lock().Unlock()
	e.markClosed()
}

// markClosed refuses further items. The end is locked.
func (e *End) markClosed() (wasOpen bool) {
	if e.closed {
		return false
	}
	e.closed = true
	openEnds.Add(-1)
	return true
}

// A Place says where an end is, as its peer sees it.
type Place uint8

// The places.
const (
	Nowhere Place = iota // it has closed
	InOtherProcess
	InMessage
	WithoutReader
	WithReader
)

// Locate returns where the items go that are sent to the end, and the inbox that is told of them, if any is.
func (e *End) Locate() (Place, *Inbox) {
	e, mu := e.lockTarget()
	defer mu.Unlock()
	switch {
	case e.closed:
		return Nowhere, nil
	case e.proxy.Load() != nil:
		return InOtherProcess, nil
	case e.carrier() != nil:
		return InMessage, nil
	case e.reader.Load() == nil:
		return WithoutReader, nil
	}
	return WithReader, e.home.Load()
}
