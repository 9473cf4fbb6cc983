package link

import (
	"math"
	"slices"

	"niso/core/internal/link/frame"
	"niso/core/internal/link/transport"
	"niso/core/internal/phrase"
	"niso/core/internal/queue"
)

// encodeParcel packs the proxy's next message, which carries ports or attachments. If it fails, the message stays queued.
func (l *Link) encodeParcel(t *turn, next *queue.Block) error {
	var s survey
	attachments, _ := portables(next)
	s.take(t, l, next.Size(), next.Cargo().Ends, attachments)
	defer s.move.Finish()
	if s.busy {
		return errBusy
	}
	if s.size > frame.MaxParcel {
		l.unsent.addPortless(t, l.remote.TakeBlock())
		return nil
	}
	err := l.needSpare(s.pairs)
	if err != nil {
		return err
	}
	filled, err := l.fillContainers(s.attachments)
	if err != nil {
		return err
	}
	p := packer{turn: t, carrier: l, out: &l.unsent, containers: filled}
	p.pack(l.remote.TakeBlock())
	return nil
}

// needSpare is for ports that were queued before their receiver left the process, and so have no sockets prepared.
func (l *Link) needSpare(count int) error {
	missing, budget := count-len(l.spare), &l.hub.budget
	switch {
	case missing <= 0:
		return nil
	case budget.hasFree(2 * missing):
		pairs, err := l.makePairs(missing)
		l.spare = append(l.spare, pairs...)
		return err
	}
	return l.explainShortage(2 * missing)
}

// explainShortage returns the failure of a queued message that lacks so many descriptors.
func (l *Link) explainShortage(missing int) error {
	if l.hub.budget.isHopeless(missing) {
		return verdict(phrase.Sprintf("the ports and attachments of a message need %d descriptors to leave, which cannot fit under this "+
			"process's limit of %d", missing+2*len(l.spare), l.hub.transport.Limit()))
	}
	return transport.ErrShortage
}

// A packer writes a message, its ports, their backlogs and the ports in those as one frame. So they all
// arrive, or none does. It copies none of their bytes.
type packer struct {
	turn       *turn
	carrier    *Link
	out        *outbox
	sockets    []*socket
	containers containers
	senders    []*queue.Inbox // whose messages are in the frame, besides the carrier's own sender
	steps      []func()       // last first; ports nest to any depth, so this stands in for recursion
}

func (p *packer) pack(message *queue.Block) {
	start := p.out.end
	p.packMessage(message, true)
	for len(p.steps) > 0 {
		step := p.steps[len(p.steps)-1]
		p.steps = p.steps[:len(p.steps)-1]
		step()
	}
	p.out.enclose(start, p.sockets)
	for _, sender := range p.senders {
		p.carrier.markPosition(sender)
	}
}

// takeSenders is called before messages of theirs move into the frame.
func (p *packer) takeSenders(senders ...*queue.Inbox) {
	if len(senders) > 0 {
		p.carrier.noteMovedMessages()
		p.senders = append(p.senders, senders...)
	}
}

func (p *packer) since(position uint64) int { return int(p.out.end - position) }

func (p *packer) takePair() (pair socketPair) {
	pair, p.carrier.spare = p.carrier.spare[0], p.carrier.spare[1:]
	return pair
}

func (p *packer) packMessage(message *queue.Block, isOutermost bool) {
	start, socketsBefore := p.out.end, len(p.sockets)
	size, ends := message.Size(), message.Cargo().Ends
	attachments, _ := portables(message)
	head := p.out.reserve(frame.ParcelHeadSize)
	p.out.referToMessage(p.turn, message)
	p.steps = append(p.steps, func() {
		p.packContainers(attachments, isOutermost)
		frame.PutParcelHead(head, p.since(start), len(p.sockets)-socketsBefore, size, len(ends)+len(attachments))
	})
	for _, e := range slices.Backward(ends) {
		p.steps = append(p.steps, func() { p.packPort(e) })
	}
}

func (p *packer) packPort(e *queue.End) {
	e.Unload()
	head := p.out.reserve(frame.PortSize)
	unsentStart, backlog := p.out.end, e.TakeGathered()
	var port frame.Port
	var begun partial
	var descriptors []*socket
	far := Of(e)
	if far == nil && len(backlog) > 0 {
		p.takeSenders(senderOfBacklog(e.Peer()))
	}
	switch {
	case e.Exhausted() || e.Closed():
		port = frame.Port{Greeted: true, Spent: e.Closed() || e.SawClose()}
		e.Abandon()
	case far == nil:
		port = p.split(e)
	default:
		begun, descriptors, far.descriptors = far.partial.take(), far.descriptors, nil
		port = p.handOver(far)
	}
	unsent := p.since(unsentStart)
	p.out.pad(unsent)

	unreadStart, socketsBefore := p.out.end, len(p.sockets)
	p.steps = append(p.steps, func() {
		if p.carrier.heard.Shows(frame.ReadsFailures) {
			p.out.addFailure(e)
		}
		p.out.refer(p.turn, begun.bytes(), begun.buffer)
		p.sockets = append(p.sockets, descriptors...)
		unread := p.since(unreadStart)
		p.out.pad(unread)
		port.UnreadDescriptors = len(p.sockets) - socketsBefore
		frame.PutPort(head, port, unsent, unread)
	}, func() { p.packBacklog(backlog) })
}

func (p *packer) packBacklog(backlog []*queue.Block) {
	for i, b := range backlog {
		if p.carrier.sendsAsParcel(b) {
			p.steps = append(p.steps, func() { p.packBacklog(backlog[i+1:]) })
			p.packMessage(b, false)
			return
		}
		p.out.addPortless(p.turn, b)
	}
}

// split is for an end whose peer is here. The end stays behind as the proxy, so the peer notices nothing.
func (p *packer) split(e *queue.End) frame.Port {
	pair := p.takePair()
	l := p.carrier.hub.newLink(p.turn, e, pair.near)
	l.greeted = true
	p.sockets = append(p.sockets, pair.far)
	return frame.Port{Sockets: 1, Greeted: true, Heard: l.token, Outstanding: l.local.Added() - l.receipted.Load()}
}

// handOver is for an end whose peer is elsewhere. The socket goes on, and the peer notices nothing. It adds the
// port's unsent bytes to the frame.
func (p *packer) handOver(l *Link) frame.Port {
	t := p.turn
	port := frame.Port{Sockets: 1, Greeted: l.greeted, Heard: l.heard, Outstanding: l.outstanding()}
	in, out := l.in.hold(), l.out
	l.ruleOutReunion(t)
	if l.holdsPorts(p.carrier) {
		out = l.detour(t, p.takePair())
	} else {
		p.takeSenders(l.waitingSenders()...)
		_, _ = l.encode(t, math.MaxInt) // only a message with ports can fail
		p.out.takeAll(&l.unsent)
		out.hold()
		l.retire(t)
		l.local.Abandon()
		l.remote.Abandon()
	}
	if owed := l.owedReceipt(); owed > 0 {
		p.out.count(frame.Receipt, owed)
	}
	// The port's next holder sends receipts for all of its backlog, so the other side has to expect those.
	if ahead := l.receiptedAhead(); ahead > 0 && (!l.greeted || l.heard.Shows(frame.ReadsOutstanding)) {
		p.out.count(frame.Outstanding, ahead)
	}
	p.sockets = append(p.sockets, in)
	if out == in {
		out.release()
	} else {
		port.Sockets, p.sockets = 2, append(p.sockets, out)
	}
	return port
}

// detour leaves the link here to finish writing, and then to point the other side to a new socket. It returns
// the socket that the end's next owner writes to.
func (l *Link) detour(t *turn, pair socketPair) *socket {
	l.unwatch(l.in)
	l.in.release()
	l.in, l.successor = nil, pair.near
	l.pause.Store(flowing)
	l.switchSender(l.local.Home()) // the channel is lost unless this is written, so whoever sent the end waits for it
	if l.state == deaf {
		l.deafen(t)
	}
	t.owe(l.local.HangUp())
	t.touch(&l.member)
	return pair.far
}
