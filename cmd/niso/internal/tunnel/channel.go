package tunnel

import (
	"fmt"
	"time"

	"niso/core"
)

// A channel joins a port of this bridge to one of another. What either port receives, the other sends.
type channel struct {
	tunnel  *Tunnel
	port    *core.MessagePort
	state   state
	session *session // nil unless it is opening or open
	number  uint64
	account *account // nil while it is finding
	reason  string   // that the port is to close with

	service  string    // for one that came from an import
	deadline time.Time // after which a refusal is final

	outgoing
	incoming
}

// A state is how far a channel has come.
type state uint8

const (
	// A finding channel waits to learn which bridge exports its service.
	finding state = iota
	// An opening channel waits for that bridge to reach its server. Until then it leaves its port's messages where they are.
	opening
	open
	// A closing channel has left its session, and delivers what had arrived.
	closing
	finished
)

// channelWindow is the weight that a channel may have sent, and had no credit for, when it begins a message.
const channelWindow = 2 << 20

func weightOf(size int) uint64 { return uint64(size) + core.MessageOverhead }

func (t *Tunnel) newChannel(port *core.MessagePort) *channel {
	c := &channel{tunnel: t, port: port}
	t.channels[c] = struct{}{}
	onMessage := core.Listen(c.takeEvent)
	port.AddEventListener("message", onMessage, core.AddEventListenerOptions{})
	port.AddEventListener("messageerror", onMessage, core.AddEventListenerOptions{})
	port.SetOnClose(core.Listen(func(*core.Event) { c.takeClose() }))
	c.onDrain = core.Listen(func(*core.Event) { c.settle() })
	return c
}

// checkRoomFor returns an error unless so many more channels may be open with the session's peer.
func (s *session) checkRoomFor(count uint64) error {
	var used uint64
	if a := s.tunnel.accounts[s.peer]; a != nil {
		used = a.channels
	}
	if most := s.tunnel.MaxChannels; count > most-used {
		return fmt.Errorf("two bridges would have more channels than the limit of %d (--max-channels)", most)
	}
	return nil
}

func (s *session) add(c *channel, number uint64, state state) {
	accounts := s.tunnel.accounts
	if accounts[s.peer] == nil {
		accounts[s.peer] = &account{peer: s.peer}
	}
	c.session, c.number, c.state, c.account, s.channels[number] = s, number, state, accounts[s.peer], c
	c.account.channels++
	c.pump()
}

func (s *session) newNumber() uint64 {
	s.nextChannel += 2
	return s.nextChannel - 2
}

// isUnclaimed reports whether a number is one of the other side's that it has yet to use.
func (s *session) isUnclaimed(number uint64) bool {
	return number >= s.peerChannel && number%2 == s.peerChannel%2
}

// claim reports whether the other side may use so many numbers from the first on.
func (s *session) claim(first, count uint64) bool {
	isFree := s.isUnclaimed(first) && first < 1<<62
	if isFree {
		s.peerChannel = first + 2*count
	}
	return isFree
}

func (c *channel) leaveSession() {
	if c.session != nil {
		delete(c.session.channels, c.number)
		c.session = nil
	}
}

func (c *channel) leaveAccount() {
	if a := c.account; a != nil {
		a.channels, a.memory, c.account = a.channels-1, a.memory-c.owed, nil
		if a.channels == 0 {
			delete(c.tunnel.accounts, a.peer)
		}
	}
}

// fail closes the channel with the same reason at both sides.
func (c *channel) fail(err error) {
	if c.session != nil {
		c.session.writeClose(c.number, 1, err.Error())
	}
	c.beginClosing(err.Error())
}

// closeByPeer is for a channel that the other side has closed, or can no longer reach.
func (c *channel) closeByPeer(reason string) {
	if c.state == opening && c.tunnel.now.Before(c.deadline) {
		c.tryAgain()
	} else {
		c.beginClosing(reason)
	}
}

func (c *channel) beginClosing(reason string) {
	if c.state < closing {
		c.state, c.reason = closing, reason
		c.leaveSession()
		c.dropOutgoing()
		c.dropPartial()
		c.port.Start() // its messages are discarded from now on, so their sender does not wait for room
	}
	c.settle()
}

// finish closes the port, and drops what it has not been given.
func (c *channel) finish() {
	if c.state == finished {
		return
	}
	c.state = finished
	c.leaveSession()
	c.dropPartial()
	c.dropWaiting()
	c.leaveAccount()
	delete(c.tunnel.channels, c)
	c.port.RemoveDrainWaiter(c.onDrain)
	c.port.CloseWithFailure(c.reason)
}

func closeAll(ports []*core.MessagePort) {
	for _, port := range ports {
		port.Close()
	}
}
