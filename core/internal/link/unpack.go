package link

import (
	"slices"
	"unsafe"

	"niso/core/internal/attachment"
	"niso/core/internal/link/frame"
	"niso/core/internal/link/transport"
	"niso/core/internal/queue"
)

// MaxPorts is the most ports that one message can carry.
const MaxPorts = 1 << 20

// linkMemory is about what a link takes, with its socket and its entries in the hub's tables.
const linkMemory = int(unsafe.Sizeof(Link{})) + 384

// An unpacker turns a parcel into a message, and makes a link for each port in it, to any depth.
type unpacker struct {
	turn       *turn
	hub        *Hub
	home       *queue.Inbox // of the dom that the ports are for
	maxMessage int
	arrivals   []arrival
	recurring  []*attachment.SharedBuffer // of the outermost message, which holds them
}

// An arrival is a port that has come in a parcel, and whose backlog has yet to be read.
type arrival struct {
	link *Link
	port frame.Port
}

func (l *Link) newUnpacker(t *turn) *unpacker {
	return &unpacker{turn: t, hub: l.hub, home: l.local.Home(), maxMessage: l.maxMessage}
}

// takeParcel queues a message with ports.
func (l *Link) takeParcel(t *turn, header frame.Header, body []byte, within *unpacker) (err error) {
	descriptors := l.descriptors[:header.Descriptors]
	l.descriptors = l.descriptors[header.Descriptors:]
	var data []byte
	var cargo *queue.Cargo
	if within == nil {
		u := l.newUnpacker(t)
		data, cargo, err = u.unpack(body, descriptors)
		if err == nil {
			l.remember(u.recurring)
		}
	} else {
		data, cargo, err = within.open(body, descriptors) // ports nest to any depth, so this must not recurse
	}
	if err == nil {
		t.added(l.local.AddCopy(data, nil, cargo))
	}
	return err
}

// unpack returns a parcel's message. The ports' backlogs have been read by then, so they are there when it is.
func (u *unpacker) unpack(body []byte, descriptors []*socket) ([]byte, *queue.Cargo, error) {
	data, cargo, err := u.open(body, descriptors)
	for i := 0; i < len(u.arrivals); i++ { // a backlog may hold parcels, which add to the list
		cargo.Backlogs += u.readBacklog(u.arrivals[i])
	}
	return data, cargo, err
}

// open makes the links of a parcel's own ports, and takes over the descriptors. The cargo is nil if there is none.
func (u *unpacker) open(body []byte, descriptors []*socket) ([]byte, *queue.Cargo, error) {
	data, ports, err := frame.ReadParcel(body, len(descriptors), MaxPorts)
	if u.maxMessage > 0 && len(data) > u.maxMessage {
		err = tooLarge(len(data), u.maxMessage)
	}
	if err != nil || len(ports) == 0 {
		releaseAll(descriptors)
		return data, nil, err
	}
	cargo := new(queue.Cargo)
	if first := slices.IndexFunc(ports, func(p frame.Port) bool { return p.Content() != frame.NoContent }); first >= 0 {
		own := len(descriptors) - (len(ports) - first)
		cargo.Attachments, err = u.openContainers(ports[first:], descriptors[own:], len(data))
		ports, descriptors = ports[:first], descriptors[:own]
	}
	if err != nil {
		releaseAll(descriptors)
		return nil, nil, err
	}
	cargo.Ends = make([]*queue.End, len(ports))
	for i, port := range ports {
		count := port.Sockets + port.UnreadDescriptors
		l := u.newLink(port, descriptors[:count:count])
		descriptors, cargo.Ends[i] = descriptors[count:], l.local
		u.arrivals = append(u.arrivals, arrival{l, port})
	}
	return data, cargo, nil
}

func (u *unpacker) newLink(port frame.Port, descriptors []*socket) *Link {
	var in *socket
	if port.Sockets > 0 {
		in = descriptors[0]
	}
	l := u.hub.linkOver(u.turn, in, u.home)
	if port.Sockets == 2 {
		l.out.release()
		l.out = descriptors[1]
	}
	l.remote.Charge(port.Outstanding)
	l.greeted, l.descriptors = port.Greeted, descriptors[port.Sockets:]
	l.received.Store(false)
	l.limitMessages(u.turn, u.maxMessage)
	l.hear(u.turn, port.Heard)
	l.unsent.copy(port.Unsent)
	l.greet()
	return l
}

// readBacklog returns the memory that the port has brought along. A fault in its backlog closes its channel alone.
func (u *unpacker) readBacklog(a arrival) (memory int) {
	l, t := a.link, u.turn
	err := l.absorb(t, a.port.Unread, u)
	if err != nil {
		l.fail(t, l.explain(err))
	} else if l.in == nil {
		l.fail(t, "")
	}
	if a.port.Spent {
		l.local.Take(new(queue.Message))
	}
	l.charged = l.memory()
	l.updateShare()
	return linkMemory + l.charged + l.unsent.size()
}

// absorb takes the frames of an arriving port's backlog, and keeps the start of a further one. They are in
// memory already, so there is no point in waiting for room.
func (l *Link) absorb(t *turn, bytes []byte, within *unpacker) error {
	for len(bytes) >= frame.HeaderSize {
		header := frame.ReadHeader(bytes)
		length, err := header.Length(), l.checkBounds(header)
		if err == nil && length > len(bytes) {
			break
		}
		switch {
		case err != nil:
		case header.Kind == frame.Message:
			length = l.takeMessages(t, bytes, queue.NoLimit)
		case header.Descriptors > len(l.descriptors):
			err = transport.ErrStrayConns
		default:
			err = l.takeFrame(t, header, bytes, within)
		}
		if err != nil {
			return err
		}
		bytes = bytes[length:]
	}
	l.partial.fill(bytes)
	return l.checkDescriptorCount()
}
