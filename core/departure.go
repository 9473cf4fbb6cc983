package core

import (
	"math"
	"slices"

	"niso/core/internal/frame"
)

var errParcelTooLarge = QuotaExceededError.Errorf(
	"the message and the backlogs of its ports are above the limit of %d bytes for going to another process", frame.MaxParcel)

// A packer writes a message, its ports, their backlogs and the ports in those as one frame. So they all
// arrive, or none does.
type packer struct {
	carrier *link
	spare   [][2]*socket
	bytes   []byte
	sockets []*socket
	steps   []func() // last first; ports nest to any depth, so this stands in for recursion
}

// prepareParcel gets all that packing needs, which then cannot fail. It changes nothing that a port can see.
func (l *link) prepareParcel(messageSize int, ends []*end) (*packer, error) {
	size, pairs := recordSize(messageSize), 0
	for left := slices.Clone(ends); len(left) > 0; {
		e := left[len(left)-1]
		left = left[:len(left)-1]
		size += frame.PortSize
		switch hungUp, far := e.gather(), e.remote(); {
		case hungUp || e.closed:
		case far == nil:
			pairs++
			size += linkOverhead
		default:
			if far.needsDetour(l) {
				pairs++
			}
			size += linkOverhead + len(far.partial) + far.unsent.size() + far.proxy.gatheredSize()
		}
		size += e.gatheredSize()
		for b := e.unread; b != nil; b = b.next {
			if b.cargo.hasPortsToCarry() {
				left = append(left, b.cargo.ends...)
			}
		}
	}
	if size > frame.MaxParcel {
		return nil, errParcelTooLarge
	}
	p := &packer{carrier: l}
	for range pairs {
		pair, err := newSocketPair()
		if err != nil {
			p.releaseSpare()
			return nil, err
		}
		p.spare = append(p.spare, pair)
	}
	return p, nil
}

// linkOverhead is room for a receipt, a greeting and padding.
const linkOverhead = 64

func (p *packer) releaseSpare() {
	for _, pair := range p.spare {
		releaseAll(pair[:])
	}
}

func (p *packer) takePair() (near, far *socket) {
	pair := p.spare[0]
	p.spare = p.spare[1:]
	return pair[0], pair[1]
}

func (p *packer) pack(data []byte, load *cargo) {
	defer p.releaseSpare()
	out := &p.carrier.unsent
	p.bytes = out.room()
	start := len(p.bytes)
	for p.packMessage(data, load); len(p.steps) > 0; {
		step := p.steps[len(p.steps)-1]
		p.steps = p.steps[:len(p.steps)-1]
		step()
	}
	out.set(p.bytes)
	out.attach(start, p.sockets)
}

func (p *packer) packMessage(data []byte, load *cargo) {
	if load.owners != nil {
		wire.drop(&cargo{owners: load.owners})
	}
	start, before := len(p.bytes), len(p.sockets)
	p.bytes = frame.BeginParcel(p.bytes, data, len(load.ends))
	p.steps = append(p.steps, func() { frame.EndParcel(p.bytes[start:], len(p.sockets)-before) })
	for _, e := range slices.Backward(load.ends) {
		p.steps = append(p.steps, func() { p.packPort(e) })
	}
}

func (p *packer) packPort(e *end) {
	start := len(p.bytes)
	e.carrier.Store(nil)
	backlog, ended := e.takeGathered()
	var partial []byte
	var descriptors []*socket
	switch far := e.remote(); {
	case ended || e.closed:
		p.bytes = frame.BeginPort(p.bytes, frame.Port{Greeted: true, Spent: e.closed || e.sawClose})
		e.abandon()
	case far == nil:
		p.split(e)
	default:
		partial, descriptors, far.partial, far.descriptors = far.partial, far.descriptors, nil, nil
		p.handOver(far)
	}
	before := len(p.sockets)
	p.steps = append(p.steps, func() {
		p.sockets = append(p.sockets, descriptors...)
		p.bytes = frame.EndPort(append(p.bytes, partial...), start, len(p.sockets)-before)
	}, func() { p.packBacklog(backlog) })
}

func (p *packer) packBacklog(backlog *end) {
	for backlog.unread != nil {
		var m message
		if backlog.next(&m); m.cargo.hasPortsToCarry() {
			p.steps = append(p.steps, func() { p.packBacklog(backlog) })
			p.packMessage(m.data, m.cargo)
			return
		}
		p.bytes = appendPortless(p.bytes, &m)
	}
}

// split is for an end whose peer is here. The end stays behind as the proxy, so the peer notices nothing.
func (p *packer) split(e *end) {
	near, far := p.takePair()
	l := newLink(e, near)
	l.greeted = true
	p.sockets = append(p.sockets, far)
	p.bytes = frame.BeginPort(p.bytes, frame.Port{Sockets: 1, Greeted: true, Heard: l.token, Outstanding: l.local.totalAdded() - l.receipted.Load()})
}

// handOver is for an end whose peer is elsewhere. The socket goes on, and the peer notices nothing.
func (p *packer) handOver(l *link) {
	port := frame.Port{Sockets: 1, Greeted: l.greeted, Heard: l.heard, Outstanding: l.proxy.buffered()}
	in, out := l.in.hold(), l.out
	if l.untwin(); l.holdsPorts(p.carrier) {
		out = l.detour(p.takePair())
	} else {
		_, _ = l.encode(math.MaxInt) // only a message with ports can fail
		port.Unsent = slices.Clone(l.unsent.pending())
		out.hold()
		l.retire()
		l.local.abandon()
		l.proxy.abandon()
	}
	if owed := l.owedReceipt(); owed > 0 {
		port.Unsent = frame.AppendCount(port.Unsent, frame.Receipt, owed)
	}
	if p.sockets = append(p.sockets, in); out == in {
		out.release()
	} else {
		port.Sockets, p.sockets = 2, append(p.sockets, out)
	}
	p.bytes = frame.BeginPort(p.bytes, port)
}

// needsDetour first gives the socket a chance to take what would call for one.
func (l *link) needsDetour(carrier *link) bool {
	if l != carrier {
		l.transmit()
		wire.touch(l)
	}
	return l.holdsPorts(carrier)
}

// holdsPorts reports whether the link has ports among what it has yet to send. Those must not travel with its
// end: one of them could be the very port that is to receive it.
func (l *link) holdsPorts(carrier *link) bool {
	if l == carrier || l.unsent.holdsPorts() {
		return true
	}
	l.proxy.gather()
	for b := l.proxy.unread; b != nil; b = b.next {
		if b.cargo.hasPortsToCarry() {
			return true
		}
	}
	return false
}

// detour leaves the link here to finish writing, and then to point the other side to a new socket. It returns
// the socket that the end's next owner writes to.
func (l *link) detour(theirs, ours *socket) *socket {
	l.in.unwatch()
	l.in.release()
	l.in, l.successor, l.starved = nil, theirs, false
	if l.deaf {
		l.deafen()
	}
	wire.owe(l.local.hangUp())
	wire.touch(l)
	return ours
}

// sendAbroad sends ports to a peer that is in another process, unless it has just come back. It makes their
// sockets now, so that a shortage is the caller's error and loses no port.
func (d *Dom) sendAbroad(to *end, message []byte, transfer []*MessagePort, load *cargo) error {
	defer func() {
		if load.ends != nil {
			d.afterDetaching(transfer)
		}
	}()
	wire.lock()
	defer wire.unlock()
	ends := make([]*end, len(transfer))
	for i, p := range transfer {
		ends[i] = p.end
	}
	l := to.link.Load()
	if !l.retired && slices.ContainsFunc(ends, func(e *end) bool { return e.remote() != nil }) {
		l.lookForTwin() // the peer may be among them
	}
	if l.heir != nil && l.heir.link.Load() != nil {
		l = l.heir.link.Load() // it came back, and has left again
	}

	if twin := l.twin(); l.retired || l.deaf || twin != nil {
		if load.ends = detachAll(transfer); slices.Contains(ends, l.heir) || twin != nil && slices.Contains(ends, twin.local) {
			wire.drop(load)
		} else {
			wire.post(l.proxy, message, load)
		}
		return nil
	}
	wire.touch(l)
	if _, err := l.encode(math.MaxInt); err != nil {
		return err
	}
	parcel, err := l.prepareParcel(len(message), ends)
	if err != nil {
		return err
	}
	load.ends = detachAll(transfer)
	l.proxy.charge(weight(len(message)))
	parcel.pack(message, load)
	return nil
}
