// Package topic finds the receivers of a broadcast, and queues it for them. It leaves those in other processes to package group.
// Its one lock is taken to join or leave, and before the locks of that package.
package topic

import (
	"slices"
	"sync"
	"sync/atomic"

	"niso/core/internal/attachment"
	"niso/core/internal/group"
	"niso/core/internal/link"
	"niso/core/internal/origin"
	"niso/core/internal/queue"
	"niso/core/internal/status"
)

type key struct {
	origin origin.Origin
	name   string
}

// A Topic is the open channels of one name and origin, and the envelope of their messages. Senders read it without a lock.
type Topic struct {
	key key
	// Subscriptions are appended past what any sender has loaded. One that has ended stays, empty, until half have.
	subscriptions atomic.Pointer[[]*Subscription]
	ended         int
	deepest       atomic.Uint64 // no less than the amount of any queue after the latest send

	route    atomic.Pointer[group.Route] // nil without a group
	isCutOff atomic.Bool                 // it should have a route, and has none
}

// A Subscription is one channel's place in its topic.
type Subscription struct {
	topic *Topic
	end   atomic.Pointer[queue.End]

	// These are about messages from other processes.
	progress group.Progress
	isFull   atomic.Bool // for the one that is arriving
	isInGap  atomic.Bool // it has been told of a gap, and has got none since
}

// MaxCopied is the largest message that is packed into each receiver's queue. That takes less memory than
// a reference to one shared copy would.
const MaxCopied = 512

var topics = struct {
	sync.Mutex
	byKey map[key]*Topic
	membership
}{byKey: map[key]*Topic{}}

// Count returns how many topics the process has.
func Count() int {
	topics.Lock()
	defer topics.Unlock()
	return len(topics.byKey)
}

// Origin returns that of the topic's senders.
func (t *Topic) Origin() origin.Origin { return t.key.origin }

// Join has the end get what is sent from now on. If the process's group is out of reach, that begins with a [Failure] which says
// why. The end has no reader yet.
func Join(hub *link.Hub, scope origin.Origin, name string, e *queue.End) *Subscription {
	topics.Lock()
	defer topics.Unlock()
	if len(topics.byKey) == 0 {
		topics.setSoleDom(e.Home())
	} else if topics.soleDom != e.Home() {
		topics.setSoleDom(nil)
	}
	t := topics.byKey[key{scope, name}]
	if t == nil {
		t = &Topic{key: key{scope, name}}
		t.subscriptions.Store(new([]*Subscription))
		topics.byKey[t.key] = t
	}
	s := &Subscription{topic: t}
	s.end.Store(e)
	t.subscriptions.Store(new(append(*t.subscriptions.Load(), s)))
	topics.chooseByDefault(hub)
	err := t.connect()
	if err != nil {
		_, why := status.Explain(err)
		t.addFailure(e, why) // which owes no alarm
	}
	return s
}

// Leave ends the subscription. It accepts nil.
func (s *Subscription) Leave() {
	if s == nil {
		return
	}
	topics.Lock()
	defer topics.Unlock()
	t := s.topic
	s.end.Store(nil)
	t.ended++
	all := *t.subscriptions.Load()
	if t.ended == len(all) {
		delete(topics.byKey, t.key)
		t.route.Swap(nil).Close()
		if len(topics.byKey) == 0 {
			topics.setSoleDom(nil)
		}
	} else if 2*t.ended > len(all) {
		t.subscriptions.Store(new(slices.DeleteFunc(slices.Clone(all), func(s *Subscription) bool { return s.end.Load() == nil })))
		t.ended = 0
	}
}

// FindFull returns a receiver that has no room for the message, or nil. It looks at each only when one could be near the limit.
func (s *Subscription) FindFull(size int, attachments attachment.List, limit uint64) *queue.End {
	t, most := s.topic, mostAdded(size, attachments)
	bound := t.deepest.Add(most)
	if bound <= limit {
		return nil
	}
	var deepest uint64
	for _, other := range *t.subscriptions.Load() {
		to := other.end.Load()
		if to == nil {
			continue
		}
		amount := to.Amount()
		if other != s && !queue.Fits(amount, queue.Weight(size), limit) {
			return to
		}
		deepest = max(deepest, amount)
	}
	// What other senders have added meanwhile stays in the bound.
	t.deepest.CompareAndSwap(bound, deepest+most)
	return nil
}

func mostAdded(size int, attachments attachment.List) uint64 {
	most := queue.MostAdded(size, attachments.Memory())
	for _, mapping := range attachments.Mappings() {
		most += uint64(mapping.Size())
	}
	return most
}

// Send queues a dom's message for the other processes that have the topic, and for every other subscription here. If it fails, it
// has sent nothing. It runs the host's code.
func (s *Subscription) Send(sender *queue.Inbox, segments queue.Segments, attachments attachment.List) error {
	route, err := s.topic.needRoute()
	if route != nil {
		err = route.Broadcast(sender, segments, attachments)
	}
	if err != nil {
		return err
	}
	b := broadcast{s.topic, nil, attachment.Share(attachments)}
	defer b.shared.Release()
	if b.isCopied(segments.Size()) && len(segments) == 1 {
		b.bytes = segments[0]
	} else {
		b.bytes = queue.Keep(segments)
	}
	for _, other := range *s.topic.subscriptions.Load() {
		if to := other.end.Load(); to != nil && other != s {
			queue.FinishAdding(b.addTo(to))
		}
	}
	return nil
}

// A broadcast is a message on its way into its receivers' queues.
type broadcast struct {
	topic  *Topic
	bytes  []byte // which the receivers share, unless each gets a copy
	shared *attachment.Shared
}

func (b *broadcast) isCopied(size int) bool { return b.shared == nil && size <= MaxCopied }

func (b *broadcast) addTo(to *queue.End) (queue.Alarm, []*queue.Cargo) {
	switch {
	case b.isCopied(len(b.bytes)):
		return to.AddCopy(b.bytes, b.topic, nil)
	case b.shared == nil:
		return to.Add(queue.Refer(b.bytes, nil, b.topic, nil))
	}
	return to.Add(queue.Refer(b.bytes, nil, b.topic, &queue.Cargo{Attachments: b.shared.Take()}))
}
