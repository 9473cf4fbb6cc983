package core

import "niso/core/internal/frame"

// An arrival is a port that has come in a parcel, and whose backlog has yet to be read.
type arrival struct {
	link   *link
	unread []byte
	spent  bool
}

// takeParcel queues a message with ports. Their backlogs are read first, so that they are there when the
// message is. Those may hold parcels in turn, which only add to the outermost one's list, called nested.
func (l *link) takeParcel(header frame.Header, body []byte, nested *[]arrival) error {
	data, ports, err := frame.ReadParcel(body, header.Descriptors, MaxTransfer)
	if err != nil {
		return err
	}
	outermost := nested == nil
	if outermost {
		nested = new([]arrival)
	}
	load := &cargo{ends: make([]*end, len(ports))}
	for i, port := range ports {
		arrived := l.takePort(port)
		load.ends[i] = arrived.local
		*nested = append(*nested, arrival{arrived, port.Unread, port.Spent})
	}
	if outermost {
		for i := 0; i < len(*nested); i++ {
			(*nested)[i].settle(nested)
		}
		l.surplus += uint64(len(body) - len(data) + len(*nested)*linkFootprint)
	}
	if len(ports) == 0 {
		load = nil
	}
	wire.post(l.local, data, load)
	return nil
}

// linkFootprint is about the memory that a port takes on arrival.
const linkFootprint = 1024

func (l *link) takePort(port frame.Port) *link {
	take := func(count int) (sockets []*socket) {
		sockets, l.descriptors = l.descriptors[:count:count], l.descriptors[count:]
		return sockets
	}
	var in *socket
	if port.Sockets > 0 {
		in = take(1)[0]
	}
	_, proxy := newEnds()
	proxy.charge(port.Outstanding)
	arrived := newLink(proxy, in)
	if port.Sockets == 2 {
		arrived.out.release()
		arrived.out = take(1)[0]
	}
	arrived.greeted, arrived.heard, arrived.descriptors = port.Greeted, port.Heard, take(port.UnreadDescriptors)
	arrived.unsent.set(append(arrived.unsent.room(), port.Unsent...))
	return arrived.greet()
}

// settle reads the backlog. A fault in it closes that port's channel alone.
func (a arrival) settle(nested *[]arrival) {
	l := a.link
	if err := l.absorb(a.unread, nested); err != nil {
		l.fail(l.explain(err))
	} else if l.in == nil {
		l.fail("")
	}
	if a.spent {
		l.local.next(new(message))
	}
}
