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

// ParcelHeadSize is what a [Parcel] takes before its message.
const ParcelHeadSize = HeaderSize + 8

// PutParcelHead writes the start of a [Parcel] of the given length in all. Its message and its ports follow.
func PutParcelHead(head []byte, length, descriptors, messageSize, ports int) {
	PutHeader(head, Header{Parcel, length - HeaderSize, descriptors})
	order.PutUint32(head[HeaderSize:], uint32(ports))
	order.PutUint32(head[HeaderSize+4:], uint32(messageSize))
}

// ParcelMessageSize reads the first [ParcelHeadSize] bytes of a [Parcel].
func ParcelMessageSize(head []byte) int { return int(order.Uint32(head[HeaderSize+4:])) }

// PutPort writes the first [PortSize] bytes of a port. Its unsent and unread bytes follow, each padded. They may be
// in many pieces, so their sizes are given here, and not taken from the port.
func PutPort(head []byte, port Port, unsent, unread int) {
	flags := uint32(port.Sockets)
	if port.Spent {
		flags |= spentFlag
	}
	if port.Greeted {
		flags |= greetedFlag
	}
	order.PutUint32(head, flags)
	order.PutUint32(head[4:], uint32(unsent))
	order.PutUint32(head[8:], uint32(unread))
	order.PutUint32(head[12:], uint32(port.UnreadDescriptors))
	order.PutUint64(head[16:], port.Outstanding)
	copy(head[24:], port.Heard[:])
}

var errParcel = errors.New("a message whose ports do not add up to its frame")

// ReadParcel reads the body of a [Parcel] that came with so many descriptors. The results point into it. Containers
// come last among the ports, and each has one descriptor.
func ReadParcel(body []byte, descriptors, maxPorts int) (message []byte, ports []Port, err error) {
	count, size := int(order.Uint32(body)), int(order.Uint32(body[4:]))
	message, body, ok := cutPadded(body[8:], size)
	if !ok || size > MaxMessage || count > maxPorts || count > len(body)/PortSize {
		return nil, nil, errParcel
	}
	ports = make([]Port, count)
	for i := range ports {
		body, ok = ports[i].read(body)
		isContainer := ports[i].Content() != NoContent
		if isContainer {
			ok = ok && ports[i].Sockets == 1 && len(ports[i].Unsent)+len(ports[i].Unread)+ports[i].UnreadDescriptors == 0
		}
		if !ok || !isContainer && i > 0 && ports[i-1].Content() != NoContent {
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
	p.Unsent, rest, ok = cutPadded(bytes[PortSize:], int(order.Uint32(bytes[4:])))
	if ok {
		p.Unread, rest, ok = cutPadded(rest, int(order.Uint32(bytes[8:])))
	}
	known := flags&^(socketsMask|spentFlag|greetedFlag) == 0 && p.Sockets <= 2 && p.Outstanding <= MaxOutstanding
	return rest, ok && known && (!p.Spent || p.Sockets+len(p.Unread) == 0)
}

func cutPadded(bytes []byte, size int) (part, rest []byte, ok bool) {
	if Padded(size) > len(bytes) {
		return nil, nil, false
	}
	return bytes[:size:size], bytes[Padded(size):], true
}
