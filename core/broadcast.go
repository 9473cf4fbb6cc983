package core

import (
	"niso/core/internal/attachment"
	"niso/core/internal/draft"
	"niso/core/internal/queue"
	"niso/core/internal/topic"
)

// A BroadcastChannel sends each message to every other open channel of the same name and origin in
// the process, the oldest first, and in the other processes of its group; see [JoinGroup].
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts
type BroadcastChannel struct {
	endpoint
	name         string
	subscription *topic.Subscription // nil once it has left
}

// NewBroadcastChannel returns a channel that is open and started.
func (d *Dom) NewBroadcastChannel(name string) *BroadcastChannel {
	c := &BroadcastChannel{name: name}
	c.open(d, c, queue.NewEnd())
	if !d.closed {
		c.subscription = topic.Join(d.hub, d.origin, name, c.end())
		c.start()
	}
	return c
}

// JoinGroup has this process share its broadcasts with the other processes of its user that are in the group of that name. It
// leaves the group that it was in, and with an empty name joins none. Channels that are open go along. A process that has not
// called this by the time of its first channel joins the group that the environment variable NISO_GROUP names.
//
// If messages from other processes are missing, a channel fires messageerror in their place, with a sentence as its data.
func JoinGroup(name string) error { return topic.JoinGroup(processHub, name) }

// JoinGroup is the function of that name, for the C ABI. It concerns every dom.
func (d *Dom) JoinGroup(name string) error { return JoinGroup(name) }

// SetEnvironment is for a host whose environment Go cannot see. Call it before the first dom is made.
func SetEnvironment(getenv func(name string) string) { topic.Getenv = getenv }

func (c *BroadcastChannel) retire() {
	c.subscription.Leave()
	c.subscription = nil
}

// Name returns the name that the channel was made with.
func (c *BroadcastChannel) Name() string { return c.name }

// Send queues the message for each other channel. All but a small one are copied once, and shared.
func (c *BroadcastChannel) Send(message []byte) error { return c.SendWithAttachments(message, nil) }

// SendWithAttachments is [BroadcastChannel.Send] with values that travel by reference. They are dropped
// once every receiver is done with them, and not at all if the call fails.
func (c *BroadcastChannel) SendWithAttachments(message []byte, attachments []Attachment) error {
	return c.SendSegments([][]byte{message}, attachments)
}

// SendSegments is [BroadcastChannel.SendWithAttachments] for a message in pieces.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#dom-broadcastchannel-postmessage
func (c *BroadcastChannel) SendSegments(segments [][]byte, attachments []Attachment) error {
	if c.Closed() { // Step 2.
		return InvalidStateError.Errorf("the broadcast channel is closed")
	}
	m, size := draft.Draft{Attachments: attachments}, queue.Segments(segments).Size()
	if err := m.CheckForBroadcast(size); err != nil {
		return err
	}
	if c.subscription == nil || c.dom.inert() { // Step 1.
		attachment.List(attachments).Drop()
		return nil
	}
	if full := c.subscription.FindFull(size, attachments, c.dom.inbox.Limit()); full != nil {
		return c.dom.queueFull(full, queue.Weight(size))
	}
	if err := checkMemory(size); err != nil {
		return err
	}
	return c.subscription.Send(&c.dom.inbox, segments, attachments) // Steps 6 to 9.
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

// hasTasks is false, because queued messages do not keep a channel alive. Only a listener does.
func (c *BroadcastChannel) hasTasks() bool { return false }
