package link

import (
	"errors"

	"niso/core/internal/attachment"
	"niso/core/internal/link/frame"
	"niso/core/internal/link/transport"
	"niso/core/internal/phrase"
	"niso/core/internal/queue"
)

// This file takes shared buffers and descriptors to another process. Each travels in a container, which is a connection
// like any port's. So it is counted, nested and passed on in the same way, and an earlier release can be handed it.

// portables returns the attachments of a message. It returns false if one of them cannot leave the process.
func portables(b *queue.Block) (attachment.List, bool) {
	cargo := b.Cargo()
	if cargo == nil || cargo.Attachments == nil {
		return nil, true
	}
	list, isList := cargo.Attachments.(attachment.List)
	return list, isList && list.ArePortable()
}

// needsParcel reports whether the message has ports or attachments, all of which can leave the process.
func needsParcel(b *queue.Block) bool {
	list, ok := portables(b)
	return ok && b.CanJoin() && b.Cargo() != nil && len(b.Cargo().Ends)+len(list) > 0
}

// sendsAsParcel is needsParcel, unless the other side is known to be unable to read the attachments.
func (l *Link) sendsAsParcel(b *queue.Block) bool {
	return needsParcel(b) && (b.Cargo().Attachments == nil || l.heard == frame.Token{} || l.heard.Shows(frame.ReadsContainers))
}

// containers are those that have been filled for a parcel, by what they hold.
type containers map[any][]*socket

// fillContainers returns one for each attachment, or none.
func (l *Link) fillContainers(list attachment.List) (filled containers, _ error) {
	if len(list) == 0 {
		return nil, nil
	}
	filled = containers{}
	for _, a := range list {
		container, err := l.hub.contain(a.Value.(attachment.Portable).FD())
		if err != nil {
			for _, sockets := range filled {
				releaseAll(sockets)
			}
			return nil, l.explainShortage(len(list) + 1)
		}
		filled[a.Value] = append(filled[a.Value], container)
	}
	return filled, nil
}

func (h *Hub) contain(fd int) (*socket, error) {
	pair, err := h.newSocketPair()
	if err != nil {
		return nil, err
	}
	defer releasePairs([]socketPair{pair})
	err = pair.near.conn.PutContent(fd)
	if err != nil {
		return nil, err
	}
	return pair.far.hold(), nil
}

// packContainers adds the attachments of a message, and drops them.
func (p *packer) packContainers(list attachment.List, isOutermost bool) {
	for _, a := range list {
		content := frame.AnyDescriptor
		switch b, isShared := a.Value.(*attachment.SharedBuffer); {
		case isShared && isOutermost:
			content = p.carrier.contentFor(b)
		case isShared:
			content = frame.SharedMemory
		}
		frame.PutPort(p.out.reserve(frame.PortSize), frame.Container(content), 0, 0)
		p.sockets, p.containers[a.Value] = append(p.sockets, p.containers[a.Value][0]), p.containers[a.Value][1:]
	}
	if len(list) > 0 {
		p.turn.drop(&queue.Cargo{Attachments: list})
	}
}

// openContainers takes over the sockets, one for each port, and returns the attachments of a message of that size.
func (u *unpacker) openContainers(ports []frame.Port, sockets []*socket, size int) (list attachment.List, err error) {
	for i := range ports {
		var value attachment.Portable
		if err == nil {
			value, err = openContainer(sockets[i].conn, ports[i].Content())
		}
		sockets[i].release()
		if err == nil {
			list = append(list, u.hub.budget.track(value))
		}
		// The outermost message is opened before any port has arrived.
		if err == nil && ports[i].Content() == frame.RecurringMemory && len(u.arrivals) == 0 {
			u.recurring = append(u.recurring, value.(*attachment.SharedBuffer))
		}
	}
	if err == nil {
		err = checkMapped(list, size, u.maxMessage)
	}
	if err != nil {
		u.turn.drop(&queue.Cargo{Attachments: list})
		return nil, err
	}
	return list, nil
}

// checkMapped counts a message's shared buffers towards the largest message that a server takes.
func checkMapped(list attachment.List, size, limit int) error {
	for _, mapping := range list.Mappings() {
		size += mapping.Size()
	}
	if limit > 0 && size > limit {
		return transport.Fault(phrase.Sprintf("a message that has %d bytes with its shared buffers, above the server's limit of %d", size, limit))
	}
	return nil
}

func openContainer(conn transport.Conn, content frame.Content) (attachment.Portable, error) {
	if content > frame.RecurringMemory {
		return nil, transport.Fault("an attachment of an unknown kind")
	}
	fd, err := conn.TakeContent()
	switch {
	case errors.Is(err, transport.ErrShortage):
		return nil, verdict("this process ran out of descriptors while it took the attachments of a message")
	case err != nil:
		return nil, err
	case content == frame.AnyDescriptor:
		return attachment.AdoptDescriptor(fd), nil
	}
	return attachment.AdoptSharedBuffer(fd)
}
