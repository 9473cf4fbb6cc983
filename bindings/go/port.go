package niso

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"niso/core"
	"niso/core/clone"
)

// A Port is one end of a channel. It closes when it is collected, but call [Port.Close] for a peer that waits for that.
type Port struct {
	receiver
	end  *core.MessagePort
	lent [1][]byte
	// A small []byte, the commonest value, is encoded here, with no reflection and no allocation.
	encoder *clone.Encoder[[]byte]
	sending []byte
}

// Pipe returns two ports, each of which receives what the other sends.
func Pipe() (*Port, *Port) {
	var other *core.MessagePort
	first, _ := newPort(func(dom *core.Dom) (*core.MessagePort, error) {
		channel := dom.NewMessageChannel()
		other = channel.Port2()
		return channel.Port1(), nil
	})
	return first, adopt(other)
}

func newPort(open func(*core.Dom) (*core.MessagePort, error)) (*Port, error) {
	p := new(Port)
	p.open()
	p.source = (*portSource)(p)
	end, err := open(p.dom)
	if end == nil {
		p.discard()
		return nil, err
	}
	p.end = end
	return p, nil
}

// adopt gives a home to a new port of another dom.
func adopt(end *core.MessagePort) *Port {
	port, _ := newPort(func(dom *core.Dom) (*core.MessagePort, error) {
		moved, err := move(end, dom)
		if err != nil { // only a dom that has closed refuses, and then the port is closed too
			moved = dom.NewMessageChannel().Port1()
			moved.Close()
		}
		return moved, nil
	})
	return port
}

func move(end *core.MessagePort, to *core.Dom) (*core.MessagePort, error) {
	ticket, err := end.Export()
	if err != nil {
		return nil, err
	}
	return to.Import(ticket)
}

// Send queues a copy of a value for the peer. It waits only while the peer's queue is full.
//
// It returns an error that matches [ErrClosed] if either end has closed. After any error nothing is sent, and no port has moved.
func (p *Port) Send(ctx context.Context, value any) error {
	if slice, isBytes := value.([]byte); isBytes && len(slice) < clone.MinSegment {
		return p.sendSlice(ctx, slice)
	}
	var parcel parcel
	if err := parcel.pack(value); err != nil {
		return err
	}
	return p.sendParcel(ctx, &parcel)
}

func (p *Port) sendSlice(ctx context.Context, slice []byte) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.encoder == nil {
		p.encoder = clone.NewEncoder(func(slice *[]byte, node *clone.Node[[]byte]) error {
			node.Type, node.Subtype, node.ID, node.Bytes = clone.TypeView, uint16(clone.Uint8Array), 0, *slice
			return nil
		})
	}
	return p.sendWhenRoom(ctx, func() error {
		p.sending = slice
		data, err := p.encoder.Encode(&p.sending)
		if err != nil {
			return err
		}
		return p.end.Send(data)
	})
}

// SendBytes is Send for bytes that are not a value, and go as they are.
func (p *Port) SendBytes(ctx context.Context, data []byte) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.sendWhenRoom(ctx, func() error { return p.end.Send(data) })
}

func (p *Port) sendParcel(ctx context.Context, parcel *parcel) (err error) {
	if parcel.isPlain() {
		return p.SendBytes(ctx, parcel.segments[0])
	}
	defer func() { parcel.finish(err) }()
	tickets, err := checkOut(p, parcel.ports)
	if err == nil {
		err = p.sendWithTickets(ctx, parcel, tickets)
	}
	for i, ticket := range tickets {
		parcel.ports[i].checkIn(ticket, err == nil)
	}
	return err
}

// sendWithTickets replaces the tickets with new ones if it fails. So no two homes are ever locked at once.
func (p *Port) sendWithTickets(ctx context.Context, parcel *parcel, tickets []core.Ticket) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.sendWhenRoom(ctx, func() error {
		ends := make([]*core.MessagePort, len(tickets))
		for i, ticket := range tickets {
			ends[i], _ = p.dom.Import(ticket) // the ticket is new, and the dom is open
		}
		err := p.end.SendSegments(parcel.segments, ends, parcel.attachments)
		for i := 0; err != nil && i < len(ends); i++ {
			tickets[i], _ = ends[i].Export()
		}
		return err
	})
}

// checkOut returns a ticket for each port, or for those before the first that cannot be sent.
func checkOut(sender *Port, ports []*Port) (tickets []core.Ticket, _ error) {
	for _, port := range ports {
		if port == sender {
			return tickets, errors.New("a port cannot be sent through itself")
		}
		ticket, err := port.export()
		if err != nil {
			return tickets, err
		}
		tickets = append(tickets, ticket)
	}
	return tickets, nil
}

func (p *Port) export() (core.Ticket, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.dom == nil:
		return 0, errors.New("a port in the value is closed, or has been sent already")
	case len(p.offers)+len(p.returned) > 0:
		return 0, errors.New("a port in the value has a message that Chan has taken; receive that first")
	}
	return p.end.Export()
}

func (p *Port) checkIn(ticket core.Ticket, wasSent bool) {
	if wasSent {
		p.discard()
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.dom == nil {
		spare := core.NewDom(core.Options{})
		_, _ = spare.DiscardTicket(ticket), spare.FreeWithoutFlush()
		return
	}
	p.end, _ = p.dom.Import(ticket)
	p.bell.ring()
}

// sendWhenRoom repeats an attempt until the queue is not full. The home is locked.
func (p *Port) sendWhenRoom(ctx context.Context, attempt func() error) error {
	for {
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case p.dom == nil:
			return ErrClosed
		case p.end.Disconnected():
			return p.whyEnded(ErrClosed)
		}
		err := attempt()
		if err == nil || !errors.Is(err, core.ErrQueueFull) {
			return err
		}
		p.awaitRoom(ctx)
	}
}

// Drain waits until the peer has taken all that was sent, wherever it is. It returns an error that matches [ErrClosed] if either
// end has closed, since the peer then takes no more.
func (p *Port) Drain(ctx context.Context) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.sendWhenRoom(ctx, func() error {
		if p.end.BufferedAmount() > 0 {
			return core.ErrQueueFull
		}
		return nil
	})
}

func (p *Port) awaitRoom(ctx context.Context) {
	end, hasRoom := p.end, false
	waiter := core.Listen(func(*core.Event) {
		hasRoom = true
		p.bell.ring() // another goroutine may have run the dom
	})
	end.AddDrainWaiter(end.BufferedAmount()/2, waiter)
	_ = p.sleep(ctx, func() bool {
		p.source.settle()
		return hasRoom
	})
	if p.dom != nil {
		end.RemoveDrainWaiter(waiter)
	}
}

func (p *Port) whyEnded(usual error) error {
	if failure := p.end.Failure(); failure != "" {
		return fmt.Errorf("%w: %s", ErrClosed, failure)
	}
	return usual
}

// Close ends the channel, and the waits on this port. The peer still gets what was sent.
//
// If that has to go to another process, Close waits up to five seconds for it to leave this one, and fails if it has not.
func (p *Port) Close() error { return p.free() }

// SetQueueLimit sets how many bytes may wait for the peer before Send waits, and how many another process can make wait here.
// It is 1 GiB at first.
func (p *Port) SetQueueLimit(bytes uint64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.dom != nil {
		p.dom.SetQueueLimit(bytes)
		p.bell.ring()
	}
}

// Peer returns the process and user at the other end of a port from [Dial] or [Listener.Accept], or -1 for both.
func (p *Port) Peer() (pid, uid int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.dom == nil {
		return -1, -1
	}
	return int(p.end.PeerPID()), int(p.end.PeerUID())
}

// portSource keeps the methods of a source out of Port's own.
type portSource Port

func (p *portSource) take() (message Message, found bool, _ error) {
	for {
		if count, _ := p.end.ReceiveBatch(p.lent[:], 0); count > 0 { // unlike Receive, it makes no event
			return Message{data: bytes.Clone(p.lent[0]), isOwned: true}, true, nil
		}
		switch state, _ := p.end.Wait(0); state {
		case core.WaitNothing:
			return message, false, nil
		case core.WaitClosed:
			return message, false, (*Port)(p).whyEnded(io.EOF)
		}
		if event := p.end.Receive(); event != nil {
			return messageOf(event), true, nil
		}
	}
}

// settle runs the tasks that are not messages, since a dom that has tasks does not ring for more.
func (p *portSource) settle() {
	p.end.Pause()
	_, _ = p.dom.Run(0)
	if p.waiting > 0 {
		p.end.Start()
	}
}
