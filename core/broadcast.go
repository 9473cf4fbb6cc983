package core

import (
	"slices"
	"sync"
	"sync/atomic"
)

// A BroadcastChannel sends each message to every other open channel of the same name and origin in
// the process, the oldest first.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts
type BroadcastChannel struct {
	endpoint
	name  string
	topic *topic // nil once it has left
	seat  *seat
}

type topicKey struct {
	origin origin
	name   string
}

// A topic is the open channels of one name and origin. Senders read it without a lock.
type topic struct {
	key topicKey
	// Seats are appended past what any sender has loaded. One that is given up stays, empty, until half are.
	seats   atomic.Pointer[[]*seat]
	empty   int
	deepest atomic.Uint64 // no less than any queue held after the latest send
	plain   cargo         // of every message with no attachment
}

type seat struct{ end atomic.Pointer[end] }

var topics = struct {
	sync.Mutex
	byKey map[topicKey]*topic
}{byKey: map[topicKey]*topic{}}

// NewBroadcastChannel returns a channel that is open and started.
func (d *Dom) NewBroadcastChannel(name string) *BroadcastChannel {
	c := &BroadcastChannel{name: name}
	c.open(d, c, new(end).init(nil))
	if !d.closed {
		c.join()
		c.start()
	}
	return c
}

func (c *BroadcastChannel) join() {
	topics.Lock()
	defer topics.Unlock()
	key := topicKey{c.dom.origin, c.name}
	if c.topic = topics.byKey[key]; c.topic == nil {
		c.topic = &topic{key: key}
		c.topic.plain.envelope = c.topic
		c.topic.seats.Store(new([]*seat))
		topics.byKey[key] = c.topic
	}
	c.seat = new(seat)
	c.seat.end.Store(c.end)
	c.topic.seats.Store(new(append(*c.topic.seats.Load(), c.seat)))
}

func (c *BroadcastChannel) retire() {
	t := c.topic
	if t == nil {
		return
	}
	topics.Lock()
	defer topics.Unlock()
	c.topic = nil
	c.seat.end.Store(nil)
	seats := *t.seats.Load()
	if t.empty++; t.empty == len(seats) {
		delete(topics.byKey, t.key)
	} else if 2*t.empty > len(seats) {
		t.seats.Store(new(slices.DeleteFunc(slices.Clone(seats), func(s *seat) bool { return s.end.Load() == nil })))
		t.empty = 0
	}
}

func (t *topic) open(_ *endpoint, event *MessageEvent) bool {
	event.origin = t.key.origin.String()
	return true
}

// Name returns the name that the channel was made with.
func (c *BroadcastChannel) Name() string { return c.name }

// Send queues the message for each other channel. The bytes are copied once, and shared.
func (c *BroadcastChannel) Send(message []byte) error { return c.SendWithAttachments(message, nil) }

// SendWithAttachments is [BroadcastChannel.Send] with values that travel by reference. They are dropped
// once every receiver is done with them, and not at all if the call fails.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#dom-broadcastchannel-postmessage
func (c *BroadcastChannel) SendWithAttachments(message []byte, attachments []Attachment) error {
	if c.Closed() { // Step 2.
		return InvalidStateError.Errorf("the broadcast channel is closed")
	}
	if err := checkMessage(message, attachments); err != nil {
		return err
	}
	if err := c.checkRoom(weight(len(message))); err != nil {
		return err
	}
	shared := shareAttachments(attachments)
	defer shared.release()
	if c.dom.inert() { // Step 1.
		return nil
	}

	stored := block{records: make([]byte, 0, recordSize(len(message))), lent: true, cargo: &c.topic.plain}
	stored.add(message)
	own, seats := c.seat, *c.topic.seats.Load()
	links := make([]block, len(seats))
	for i, s := range seats { // Steps 6 to 9.
		if to := s.end.Load(); to != nil && s != own {
			if links[i] = stored; shared != nil {
				links[i].cargo = &cargo{attachments: shared.take(), envelope: stored.cargo.envelope}
			}
			load := links[i].cargo
			a, accepted := to.enqueueBlock(&links[i], 1, weight(len(message)))
			if a.ring(); !accepted {
				load.discard()
			}
		}
	}
	return nil
}

// checkRoom looks at each receiver only when one of them could be near the limit.
func (c *BroadcastChannel) checkRoom(more uint64) error {
	if c.topic == nil || c.topic.deepest.Add(more) <= c.dom.queueLimit() {
		return nil
	}
	var deepest uint64
	for _, s := range *c.topic.seats.Load() {
		if to := s.end.Load(); to != nil {
			if err := c.dom.checkRoom(to, more); err != nil && s != c.seat {
				return err
			}
			deepest = max(deepest, to.buffered())
		}
	}
	c.topic.deepest.Store(deepest + more)
	return nil
}

// Closed reports whether sending would fail because the channel was closed.
func (c *BroadcastChannel) Closed() bool { return c.state == portClosed && !c.dom.inert() }

// Receive takes the oldest message without firing it, as [MessagePort.Receive] does.
func (c *BroadcastChannel) Receive() *MessageEvent { return c.receive() }

// Close drops what the channel has yet to deliver, and receives no more.
func (c *BroadcastChannel) Close() { c.abort() }

func (c *BroadcastChannel) mayCallListener() bool {
	return c.listensTo(messageType) || c.listensTo(messageErrorType)
}
