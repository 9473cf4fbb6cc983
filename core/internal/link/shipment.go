package link

import (
	"niso/core/internal/attachment"
	"niso/core/internal/link/frame"
	"niso/core/internal/link/transport"
	"niso/core/internal/queue"
	"niso/core/internal/status"
	"niso/core/internal/sys"
)

// Ends leave the process in two steps. Preparing gets the sockets, and may fail. The caller then detaches the
// ports, with no lock held, and commits, which cannot fail. So a shortage of descriptors loses no port.

// A Shipment is a message with ports or attachments that has been prepared for a link.
type Shipment struct {
	link  *Link
	pairs []socketPair
}

// Prepare gets what the link needs to send a message of that size with the ends, which the caller owns. It runs
// none of the host's code on this goroutine.
func (l *Link) Prepare(messageSize int, ends []*queue.End, attachments attachment.List) (_ Shipment, err error) {
	const sureToFit = 4 // attachments, under any limit on descriptors with which niso can run
	if len(ends) == 0 && len(attachments) <= sureToFit {
		return Shipment{link: l}, nil
	}
	t := newTurn()
	defer t.free()
	defer t.startHostCalls()
	defer t.setHostCallsAside(&l.member)
	defer t.advanceTouched()
	for _, e := range ends {
		if Of(e) != nil {
			l.lookForCounterpart(t) // the peer may be among the ends, and must not be sent into its own socket
			break
		}
	}
	t.lock(&l.member)
	defer t.unlockAll()
	if l.state != open || l.counterpart.Load() != nil {
		return Shipment{link: l}, nil
	}
	var s survey
	s.take(t, l, messageSize, ends, attachments)
	s.move.Finish()
	if s.size > frame.MaxParcel {
		return Shipment{}, errTooLarge
	}
	// Containers are filled only when the socket can take them. The host may have freed descriptors by then.
	if needed := 2*s.pairs + len(s.attachments) + 1; len(s.attachments) > 0 && l.hub.budget.isHopeless(needed) {
		return Shipment{}, status.QuotaExceededError.Errorf("the message needs %d descriptors to go to another process, which cannot fit "+
			"under the limit of %d", needed, l.hub.transport.Limit())
	}
	pairs, err := l.makePairs(s.pairs)
	return Shipment{l, pairs}, err
}

// Commit queues the message, whose cargo has the ends, and writes it if it can. It may run the host's code.
func (s Shipment) Commit(message *queue.Block) {
	l := s.link
	t := newTurn()
	defer t.finish()
	t.step(&l.member, func() {
		t.added(l.remote.Add(message))
		if l.state == open {
			l.spare = append(l.spare, s.pairs...)
		} else {
			releasePairs(s.pairs)
		}
	})
}

// errAbroad is the failure of exporting an end whose peer is in another process.
var errAbroad = status.InvalidStateError.Errorf("the port's peer is in another process already; send the port in a message instead")

// An Export is an end that has been prepared to leave through a connection of its own.
type Export struct {
	hub  *Hub
	end  *queue.End
	move queue.Move
	pair socketPair
}

// PrepareExport gets what the end, which the caller owns, needs to leave.
func (h *Hub) PrepareExport(e *queue.End) (_ *Export, err error) {
	x := &Export{hub: h, end: e}
	defer func() {
		if err != nil {
			x.move.Finish()
		}
	}()
	for reserved := x.move.Reserve(e); !reserved; reserved = x.move.Reserve(e) {
		x.move.Finish()
		sys.Yield() // the peer is leaving at this moment, which does not take long
	}
	if Of(e) != nil {
		return nil, errAbroad
	}
	err = h.hold()
	if err != nil {
		return nil, err
	}
	x.pair, err = h.newSocketPair()
	if err != nil {
		h.release()
		return nil, err
	}
	return x, nil
}

// Commit makes the end a proxy, and returns the connection from which [Hub.Open] makes it again, in any process. It
// may run the host's code.
func (x *Export) Commit() transport.Conn {
	t := newTurn()
	defer t.finish()
	defer x.hub.release()
	defer x.move.Finish()
	e := x.end
	exporter, hasBacklog := e.Home(), e.HasMessage()
	l := x.hub.newLink(t, e, x.pair.near)
	l.greet()
	if e.Closed() || e.SawClose() {
		l.state = closing
	}
	l.receipted.Store(l.local.Added()) // the new port knows nothing of what the old one sent
	l.addMark(exporter)
	if hasBacklog {
		l.addMark(senderOfBacklog(l.local))
	}
	return x.pair.far.conn
}
