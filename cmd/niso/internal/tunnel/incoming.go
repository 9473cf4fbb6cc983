package tunnel

import (
	"errors"
	"fmt"
	"slices"

	"niso/cmd/niso/internal/wire"
	"niso/core"
)

// incoming is the part of a channel that turns frames into messages on its port, and gives credit as the port's peer takes those.
type incoming struct {
	partial   arrival
	waiting   []arrival // whole, with no room in the port's queue
	owed      uint64    // the weight that has arrived and had no credit, which is what the channel's account is charged
	delivered uint64    // the part of that which the port has been given
	onDrain   core.EventListener
}

// An arrival is a message that is coming in.
type arrival struct {
	parts        [][]byte
	ports        []*core.MessagePort
	weight       uint64
	isUnreadable bool
}

const (
	worthCrediting = channelWindow / 4
	// A port may close with this much unread, which its socket holds. More would stay in the bridge, and on no account.
	closingBacklog = 32 << 10
)

// malformed returns the failure of a channel for which the other side has sent what no bridge does.
func malformed(what string) error { return errors.New("a bridge got a malformed message: " + what) }

// takeFrames may keep the bytes.
func (s *session) takeFrames(bytes []byte) {
	var latest *channel
	s.arriving = len(bytes)
	for r := wire.NewReader(bytes); r.HasMore() && !s.hasEnded(); {
		kind, number, body := frameKind(r.Byte()), r.Number(), r.Bytes()
		c := s.channels[number]
		if c != latest {
			latest.settleIfDue()
			latest = c
		}
		switch {
		case r.IsBroken() && c != nil:
			c.fail(malformed("a frame is cut short"))
		case r.IsBroken():
		case kind == closeFrame:
			s.takeClose(number, body)
		case c != nil:
			err := c.takeFrame(kind, body)
			if err != nil {
				s.refusePorts(kind, body, err.Error())
				c.fail(err)
			}
		case kind == openFrame:
			s.takeOpen(number, string(body))
		default: // the channel has closed here, and the other side does not know yet
			s.refusePorts(kind, body, "")
		}
	}
	latest.settleIfDue()
}

func (s *session) takeOpen(number uint64, service string) {
	isNew := s.claim(number, 1)
	if !isNew {
		return
	}
	if err := s.accept(number, service); err != nil {
		s.writeClose(number, 1, err.Error())
	}
}

func (s *session) takeClose(first uint64, body []byte) {
	r := wire.NewReader(body)
	count, reason := r.Number(), shorten(string(r.Rest()))
	if r.IsBroken() {
		count, reason = 1, malformed("a close has no count").Error()
	}
	for i := range min(count, s.tunnel.MaxChannels) {
		if c := s.channels[first+2*i]; c != nil {
			c.closeByPeer(reason)
		}
	}
}

// refusePorts closes the channels of a frame that is not taken, if it has any.
func (s *session) refusePorts(kind frameKind, body []byte, reason string) {
	r := wire.NewReader(body)
	if count, first := r.Number(), r.Number(); kind == portsFrame && s.isUnclaimed(first) {
		s.writeClose(first, count, reason)
	}
}

func (c *channel) takeFrame(kind frameKind, body []byte) error {
	switch {
	case (kind == acceptFrame) != (c.state == opening):
		return malformed("a frame is out of turn")
	case kind == acceptFrame:
		c.state = open
		c.pump()
		return nil
	case kind == creditFrame:
		return c.takeCredit(body)
	case kind == portsFrame:
		return c.takePorts(body)
	case kind == messageFrame || kind == partFrame || kind == unreadableFrame:
		return c.takePart(kind, body)
	}
	return malformed(fmt.Sprintf("a frame has the unexpected kind %d", kind))
}

func (c *channel) takeCredit(body []byte) error {
	r := wire.NewReader(body)
	credit := r.Number()
	if r.IsBroken() || credit > c.outstanding {
		return malformed("a credit is for more than was sent")
	}
	c.outstanding -= credit
	c.pump()
	return nil
}

// takePorts makes a local channel for each of the other side's. One port stays here, and the other goes with the message.
func (c *channel) takePorts(body []byte) error {
	s, r := c.session, wire.NewReader(body)
	count, first := r.Number(), r.Number()
	if err := s.checkRoomFor(count); err != nil {
		return err
	}
	isValid := !r.IsBroken() && c.partial.ports == nil && s.claim(first, count)
	if !isValid {
		return malformed("its ports have numbers that are not free")
	}
	for i := range count {
		pair := c.tunnel.dom.NewMessageChannel()
		c.partial.ports = append(c.partial.ports, pair.Port2())
		s.add(c.tunnel.newChannel(pair.Port1()), first+2*i, open)
	}
	return nil
}

func (c *channel) takePart(kind frameKind, body []byte) error {
	m, weight := &c.partial, uint64(len(body))
	if m.weight == 0 {
		weight = weightOf(len(body))
	}
	switch {
	case m.weight == 0 && c.owed >= channelWindow:
		return malformed("it is beyond the channel's window")
	case m.weight+weight > weightOf(core.MaxMessageSize):
		return malformed("it is larger than any message")
	case kind == partFrame && len(body) < MinPacketSize/2:
		return malformed("a part of it is too small")
	}
	if err := c.charge(weight); err != nil {
		return err
	}
	if kind == messageFrame && m.weight == 0 && m.ports == nil && len(c.waiting) == 0 && c.port.Send(body) == nil {
		c.delivered += weight
		return nil
	}
	if len(body) < c.session.arriving/2 { // it must not keep a whole packet in memory
		body = slices.Clone(body)
	}
	m.parts, m.weight, m.isUnreadable = append(m.parts, body), m.weight+weight, kind == unreadableFrame
	if kind != partFrame {
		c.waiting, c.partial = append(c.waiting, *m), arrival{}
	}
	return nil
}

func (c *channel) charge(weight uint64) error {
	t := c.tunnel
	if c.account.memory+weight > t.MaxMemory {
		for other := range t.channels { // part of the account is as a rule credit that was not worth a frame
			if other.account == c.account {
				other.credit(1)
			}
		}
	}
	if c.account.memory+weight > t.MaxMemory {
		return fmt.Errorf("a bridge would hold more of another's messages than its limit of %d bytes (--max-memory)", t.MaxMemory)
	}
	c.owed, c.account.memory = c.owed+weight, c.account.memory+weight
	return nil
}

// credit gives back the weight that the port's peer has taken, if that is at least so much. It returns what is still buffered.
func (c *channel) credit(least uint64) (buffered uint64) {
	buffered = c.port.BufferedAmount()
	if taken := c.delivered - min(buffered, c.delivered); taken >= least {
		c.delivered, c.owed, c.account.memory = c.delivered-taken, c.owed-taken, c.account.memory-taken
		if c.session != nil {
			c.session.write(creditFrame, c.number, wire.AppendNumbers(nil, taken))
		}
	}
	return buffered
}

// settleIfDue follows a channel's frames. It accepts nil.
func (c *channel) settleIfDue() {
	if c != nil && (len(c.waiting) > 0 || c.delivered >= worthCrediting) {
		c.settle()
	}
}

// settle delivers what there is room for, gives credit, and arranges to be called again when the port's peer has taken enough.
func (c *channel) settle() {
	if c.state == finished {
		return
	}
	if err := c.deliverWaiting(); err != nil {
		c.giveUpDelivering(err)
		return
	}
	buffered := c.credit(worthCrediting)
	switch {
	case c.state == closing && len(c.waiting) == 0 && buffered <= closingBacklog:
		c.finish()
	case c.state == closing || len(c.waiting) > 0:
		c.port.AddDrainWaiter(buffered/2, c.onDrain)
	case c.delivered >= worthCrediting:
		c.port.AddDrainWaiter(c.delivered-worthCrediting, c.onDrain)
	}
}

// unportable makes its message a messageerror in the process that the port leads to.
var unportable = []core.Attachment{{Value: struct{}{}}}

func (c *channel) deliverWaiting() error {
	for len(c.waiting) > 0 {
		m := c.waiting[0]
		var attachments []core.Attachment
		if m.isUnreadable {
			attachments = unportable
		}
		err := c.port.SendSegments(m.parts, m.ports, attachments)
		switch {
		case errors.Is(err, core.ErrQueueFull):
			return nil
		case err != nil:
			return err
		}
		c.waiting[0] = arrival{}
		c.waiting, c.delivered = c.waiting[1:], c.delivered+m.weight
	}
	return nil
}

// giveUpDelivering is for a message that cannot be sent, for lack of descriptors as a rule. No later one may get ahead of it.
func (c *channel) giveUpDelivering(cause error) {
	_, why := core.Explain(cause)
	c.dropWaiting()
	c.reason = "a bridge could not deliver a message: " + why
	c.fail(errors.New(c.reason))
}

func (c *channel) dropPartial() {
	closeAll(c.partial.ports)
	c.partial = arrival{}
}

func (c *channel) dropWaiting() {
	for _, m := range c.waiting {
		closeAll(m.ports)
	}
	c.waiting = nil
}
