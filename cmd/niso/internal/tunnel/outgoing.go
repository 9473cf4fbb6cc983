package tunnel

import (
	"slices"

	"niso/cmd/niso/internal/wire"
	"niso/core"
)

// outgoing is the part of a channel that turns what its port receives into frames.
type outgoing struct {
	unsent      []message // taken from the port, oldest first
	hasBegun    bool      // parts of the first have been written
	outstanding uint64    // the weight that has had no credit
	lastWeight  uint64
	isBlocked   bool // it is among its session's blocked ones
	sawClose    bool
}

// A message is one that is going out. Its data is what has yet to be written.
type message struct {
	data         []byte
	ports        []*core.MessagePort
	isUnreadable bool
}

// takeEvent gets the message that has woken the port, and any that has more than bytes.
func (c *channel) takeEvent(event *core.MessageEvent) {
	if c.state != open {
		return // which closes its ports
	}
	m := message{isUnreadable: event.Type() != "message" || len(event.Attachments()) > 0}
	if !m.isUnreadable {
		m.data, m.ports = event.Data(), event.Ports()
	}
	c.unsent = append(c.unsent, m)
	c.pump()
}

func (c *channel) takeClose() {
	c.sawClose = true
	c.pump()
}

// pump writes for as long as both windows allow. It leaves the port started only if the next message could be taken.
func (c *channel) pump() {
	for c.state == open && c.maySend() && len(c.unsent) > 0 {
		isDone := c.write(&c.unsent[0])
		if isDone {
			c.unsent[0] = message{}
			c.unsent = c.unsent[1:]
		}
	}
	for more := true; more && c.state == open && c.maySend() && len(c.unsent) == 0; {
		more = c.writeBatch()
	}
	switch s := c.session; {
	case c.state != open:
	case len(c.unsent) == 0 && c.sawClose:
		s.writeClose(c.number, 1, c.port.Failure())
		c.finish()
	case len(c.unsent) == 0 && c.outstanding < channelWindow:
		c.port.Start()
	default:
		c.port.Pause()
		if len(c.unsent) > 0 && !s.hasRoom() && !c.isBlocked {
			c.isBlocked, s.blocked = true, append(s.blocked, c)
		}
	}
}

func (c *channel) maySend() bool {
	return c.session.hasRoom() && (c.hasBegun || c.outstanding < channelWindow)
}

// writeBatch takes plain messages without making an event for each, and reports whether there were any. They are only lent, so it
// takes no more than seem to fit, and copies those that do not.
func (c *channel) writeBatch() bool {
	lent := c.tunnel.lent[:]
	likely := (channelWindow - c.outstanding) / max(c.lastWeight, 1)
	count, _ := c.port.ReceiveBatch(lent[:min(max(likely, 1), uint64(len(lent)))], 0) // it fails only if it is to wait
	for _, data := range lent[:count] {
		m, isDone := message{data: data}, false
		for !isDone && len(c.unsent) == 0 && c.maySend() {
			isDone = c.write(&m)
		}
		if !isDone {
			c.unsent = append(c.unsent, message{data: slices.Clone(m.data)})
		}
	}
	clear(lent[:count])
	return count > 0
}

// write adds the next frame of a message, and reports whether that was its last.
func (c *channel) write(m *message) (isDone bool) {
	s := c.session
	if !c.hasBegun {
		c.lastWeight = weightOf(len(m.data))
		c.outstanding += c.lastWeight
	}
	c.hasBegun = len(m.data) > s.maxBody()
	switch {
	case c.hasBegun:
		s.write(partFrame, c.number, m.data[:s.maxBody()])
		m.data = m.data[s.maxBody():]
		return false
	case m.isUnreadable:
		s.write(unreadableFrame, c.number, nil)
	case len(m.ports) > 0:
		return c.writeWithPorts(m)
	default:
		s.write(messageFrame, c.number, m.data)
	}
	return true
}

// writeWithPorts makes a channel of each port. Their frames come behind the message, so the other side knows them by then.
func (c *channel) writeWithPorts(m *message) (isDone bool) {
	s, count := c.session, uint64(len(m.ports))
	if err := s.checkRoomFor(count); err != nil {
		c.fail(err)
		return false
	}
	s.write(portsFrame, c.number, wire.AppendNumbers(nil, count, s.nextChannel))
	s.write(messageFrame, c.number, m.data)
	for _, port := range m.ports {
		carried := c.tunnel.newChannel(port)
		s.add(carried, s.newNumber(), open)
		carried.noticeSpent()
	}
	return true
}

// noticeSpent is for a port that has fired close for an earlier owner, and will not again.
func (c *channel) noticeSpent() {
	if result, _ := c.port.Wait(0); result == core.WaitClosed {
		c.takeClose()
	}
}

func (c *channel) dropOutgoing() {
	for _, m := range c.unsent {
		closeAll(m.ports)
	}
	c.unsent = nil
}
