package frame

import "errors"

// A Port is one end of a channel on its way to another process.
type Port struct {
	// Sockets is 0 if the peer has closed, 1 as a rule, and 2 if there is one to read and then one to write.
	Sockets int
	// Spent says that the port has fired close already. It has no socket and no backlog.
	Spent bool
	// Greeted says that the other side's first greeting has been read, and Heard is its latest token.
	Greeted bool
	Heard   Token
	// Outstanding is the weight of the messages that the port has sent, and has no receipt for.
	Outstanding uint64

	// Unsent must be written to the socket before anything else.
	Unsent []byte
	// Unread comes before what the socket yields: the backlog, and perhaps the start of a further frame.
	Unread []byte
	// UnreadDescriptors is how many came with those bytes.
	UnreadDescriptors int
}

// PortSize is what a port takes besides its unsent and unread bytes.
const PortSize = 40

const (
	socketsMask = 3
	spentFlag   = 4
	greetedFlag = 8
)

// BeginParcel adds the start of a [Parcel]. Its ports follow, and then [EndParcel].
func BeginParcel(to, message []byte, ports int) []byte {
	to = order.AppendUint64(to, 0)
	to = order.AppendUint32(to, uint32(ports))
	to = order.AppendUint32(to, uint32(len(message)))
	return appendPadded(to, message)
}

// EndParcel completes the parcel that fills bytes.
func EndParcel(bytes []byte, descriptors int) {
	order.PutUint64(bytes, Header{Parcel, len(bytes) - HeaderSize, descriptors}.word())
}

// BeginPort adds a port without its unread bytes. Those follow, and then [EndPort].
func BeginPort(to []byte, port Port) []byte {
	flags := uint32(port.Sockets)
	if port.Spent {
		flags |= spentFlag
	}
	if port.Greeted {
		flags |= greetedFlag
	}
	to = order.AppendUint32(to, flags)
	to = order.AppendUint32(to, uint32(len(port.Unsent)))
	to = order.AppendUint64(to, 0)
	to = order.AppendUint64(to, port.Outstanding)
	return appendPadded(append(to, port.Heard[:]...), port.Unsent)
}

// EndPort completes the port that starts at an offset of to, and pads it.
func EndPort(to []byte, start, unreadDescriptors int) []byte {
	unread := len(to) - start - PortSize - Padded(int(order.Uint32(to[start+4:])))
	order.PutUint32(to[start+8:], uint32(unread))
	order.PutUint32(to[start+12:], uint32(unreadDescriptors))
	return append(to, make([]byte, -unread&7)...)
}

var errParcel = errors.New("a message whose ports do not add up to its frame")

// ReadParcel reads the body of a [Parcel] that came with so many descriptors. The results point into it.
func ReadParcel(body []byte, descriptors, maxPorts int) (message []byte, ports []Port, err error) {
	count, size := int(order.Uint32(body)), int(order.Uint32(body[4:]))
	message, body, ok := cutPadded(body[8:], size)
	if !ok || size > MaxMessage || count > maxPorts || count > len(body)/PortSize {
		return nil, nil, errParcel
	}
	ports = make([]Port, count)
	for i := range ports {
		if body, ok = ports[i].read(body); !ok {
			return nil, nil, errParcel
		}
		descriptors -= ports[i].Sockets + ports[i].UnreadDescriptors
	}
	if len(body) > 0 || descriptors != 0 {
		return nil, nil, errParcel
	}
	return message, ports, nil
}

func (p *Port) read(bytes []byte) (rest []byte, ok bool) {
	if len(bytes) < PortSize {
		return nil, false
	}
	flags := order.Uint32(bytes)
	p.Sockets, p.Spent, p.Greeted = int(flags&socketsMask), flags&spentFlag != 0, flags&greetedFlag != 0
	p.UnreadDescriptors = int(order.Uint32(bytes[12:]))
	p.Outstanding, p.Heard = order.Uint64(bytes[16:]), Token(bytes[24:PortSize])
	if p.Unsent, rest, ok = cutPadded(bytes[PortSize:], int(order.Uint32(bytes[4:]))); ok {
		p.Unread, rest, ok = cutPadded(rest, int(order.Uint32(bytes[8:])))
	}
	known := flags&^(socketsMask|spentFlag|greetedFlag) == 0 && p.Sockets <= 2 && p.Outstanding < 1<<62
	return rest, ok && known && (!p.Spent || p.Sockets+len(p.Unread) == 0)
}

func cutPadded(bytes []byte, size int) (part, rest []byte, ok bool) {
	if Padded(size) > len(bytes) {
		return nil, nil, false
	}
	return bytes[:size:size], bytes[Padded(size):], true
}
