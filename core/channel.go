package core

import "niso/core/internal/queue"

// A MessageChannel is a pair of entangled ports.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-channels
type MessageChannel struct {
	object
	port1, port2 *MessagePort
}

// NewMessageChannel returns a channel whose ports are both in this dom, and not yet started.
func (d *Dom) NewMessageChannel() *MessageChannel {
	end1, end2 := queue.NewPair()
	c := &MessageChannel{port1: d.adopt(end1), port2: d.adopt(end2)}
	c.init(d, c)
	c.port1.hold()
	c.port2.hold()
	return c
}

// Port1 returns the first port.
func (c *MessageChannel) Port1() *MessagePort { return c.port1 }

// Port2 returns the second port.
func (c *MessageChannel) Port2() *MessagePort { return c.port2 }

func (c *MessageChannel) dispose() {
	if port1, port2 := c.port1, c.port2; port1 != nil {
		c.port1, c.port2 = nil, nil
		port1.letGo()
		port2.letGo()
	}
}
