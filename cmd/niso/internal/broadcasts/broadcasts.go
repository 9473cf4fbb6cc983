// Package broadcasts carries a group's broadcasts between bridges. Its carrier has a subject for each topic, and may lose packets.
// Nothing is sent again, but every loss is reported. docs/bridge-protocol.md describes the packets.
//
// A broadcast keeps the source and the number that its own process gave it. So a jump in the numbers shows a loss anywhere on the way,
// and one that comes by two bridges is delivered once. A loss at the end shows in the marks that follow a source's last broadcast.
//
// The sender and the receiver each have one lock, and neither is taken under the other.
package broadcasts

import (
	"time"

	"niso/cmd/niso/internal/wire"
	"niso/core/relay"
)

// A Carrier takes packets to the other bridges that have subscribed to a topic. It calls [Link.Receive] with theirs.
type Carrier interface {
	// Publish is lent a packet. It may wait, and may lose the packet.
	Publish(topic relay.TopicID, packet []byte)
	// Subscribe returns what ends the subscription.
	Subscribe(topic relay.TopicID) (unsubscribe func(), _ error)
}

// Config sets up a [Link].
type Config struct {
	ID        wire.ID
	Group     string
	Carrier   Carrier
	MaxPacket int // that the carrier takes
	// Silence is how late a mark may be, before contact with its source counts as lost.
	Silence time.Duration
	// MaxMemory bounds the parts of large broadcasts that are arriving.
	MaxMemory uint64
	Now       func() time.Time
	Warn      func(problem string)
}

// TickInterval is how often [Link.Tick] is to be called.
const TickInterval = time.Second

// maxSources bounds what each direction remembers.
const maxSources = 1 << 16

// A Link joins a local group to the other bridges. It is safe from any goroutine.
type Link struct {
	sender   *sender
	receiver *receiver
}

// Join returns a link that carries what is broadcast from now on.
func Join(config Config) (*Link, error) {
	l := &Link{&sender{Config: config, topics: map[string]sentSources{}}, &receiver{Config: config, topics: map[relay.TopicID]*subscription{}}}
	l.receiver.mu.Lock() // the tap may be called before there is a relay
	defer l.receiver.mu.Unlock()
	var err error
	l.receiver.relay, err = relay.Join(config.Group, (*tap)(l))
	if err != nil {
		return nil, err
	}
	l.receiver.followGroup()
	return l, nil
}

// Receive takes over a packet from the carrier.
func (l *Link) Receive(packet []byte) { l.receiver.receive(packet) }

// Tick does what is due. isConnected says whether the carrier seems to work.
func (l *Link) Tick(isConnected bool) {
	l.receiver.tick()
	if isConnected {
		l.sender.tick()
	}
}

// ReportGap tells every channel of the group that it may have missed broadcasts.
func (l *Link) ReportGap(why string) { l.receiver.check(l.receiver.relay.ReportGap(0, why)) }

// Leave tells the other bridges that no more will come, and waits that long at most for the group to take what has.
func (l *Link) Leave(timeout time.Duration) {
	_ = l.receiver.relay.Leave(timeout) // a member that has not had it all finds that out by itself
	l.sender.leave()
}

// tap keeps the methods of a [relay.Tap] out of Link's own.
type tap Link

func (t *tap) Hear(record *relay.Record) {
	if record.Kind == relay.Opened {
		t.receiver.open(relay.IDOf(record.Key))
	} else {
		t.sender.add(record)
	}
}

// Miss goes by the subscriptions, since whoever sends on a topic has it open, and the first that it has sent may be what is missing.
func (t *tap) Miss(affects func(relay.TopicID) bool) {
	for _, id := range t.receiver.subscribed() {
		if affects(id) {
			t.sender.miss(id)
		}
	}
}

func (t *tap) Rest() { t.sender.rest() }
