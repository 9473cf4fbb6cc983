package niso

import (
	"context"
	"errors"

	"niso/core"
)

// JoinGroup has this process share its broadcasts with the other processes of its user that are in the group of that name. An empty
// name is no group. A process that has not called this by the time of its first [Broadcast] joins the group that NISO_GROUP names.
func JoinGroup(name string) error { return core.JoinGroup(name) }

// A Broadcast sends each message to every other open one of the same name, in the process and its group. It receives as a [Port]
// does. In the place of messages from other processes that are missing, a receive returns a *[DecodeError] that says why.
type Broadcast struct {
	receiver
	channel *core.BroadcastChannel
}

// OpenBroadcast returns a channel that hears what is sent from now on.
func OpenBroadcast(name string) *Broadcast { return OpenBroadcastIn("", name) }

// OpenBroadcastIn is [OpenBroadcast] for the channels of an origin, such as "https://example.com".
func OpenBroadcastIn(origin, name string) *Broadcast {
	b := new(Broadcast)
	b.openIn(origin)
	b.channel = b.dom.NewBroadcastChannel(name)
	b.source = broadcastSource{b.channel}
	return b
}

// Send queues a copy of a value for each of the others. It does not wait, and fails if a queue is full.
func (b *Broadcast) Send(ctx context.Context, value any) (err error) {
	var parcel parcel
	if err := parcel.pack(value); err != nil {
		return err
	}
	defer func() { parcel.finish(err) }()
	if len(parcel.ports) > 0 {
		return errors.New("a port or a stream has one receiver, and cannot be broadcast")
	}
	return b.send(ctx, parcel.segments, parcel.attachments)
}

// SendBytes is Send for bytes that are not a value, and go as they are.
func (b *Broadcast) SendBytes(ctx context.Context, data []byte) error {
	return b.send(ctx, [][]byte{data}, nil)
}

func (b *Broadcast) send(ctx context.Context, segments [][]byte, attachments []core.Attachment) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case b.dom == nil:
		return ErrClosed
	}
	return b.channel.SendSegments(segments, attachments)
}

// Close drops the messages that wait, and ends the waits for more. Like [Port.Close], it waits for what was sent to leave the process.
func (b *Broadcast) Close() error { return b.free() }

type broadcastSource struct{ channel *core.BroadcastChannel }

func (s broadcastSource) take() (message Message, found bool, _ error) {
	if event := s.channel.Receive(); event != nil {
		return messageOf(event), true, nil
	}
	return message, false, nil
}

// settle has nothing to do, since the dom's only tasks are messages.
func (broadcastSource) settle() {}
