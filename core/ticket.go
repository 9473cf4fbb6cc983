package core

import "sync"

// A Ticket stands for a port on its way to a dom that has no channel to the sender yet. It is good
// once, on any goroutine, and keeps the channel open until it is imported or discarded.
type Ticket uint64

var tickets = struct {
	sync.Mutex
	issued uint64
	stakes map[Ticket]stake
}{stakes: map[Ticket]stake{}}

// A stake is what a ticket is good for: a port's end, or a worker's.
type stake interface{ shut() }

// Export detaches the port, and returns a ticket for its end and backlog.
func (p *MessagePort) Export() (Ticket, error) {
	if status, fault := p.dom.transferFault(p); status != OK {
		return 0, status.Errorf("the port %s", fault)
	}
	ports := []*MessagePort{p}
	ticket := issueTicket(detachAll(ports)[0])
	p.dom.afterDetaching(ports)
	return ticket, nil
}

// Import uses up a ticket and returns its port, not yet started.
func (d *Dom) Import(ticket Ticket) (*MessagePort, error) {
	e, err := redeemTicket[*end](ticket, "a port")
	if err != nil {
		return nil, err
	}
	return d.adopt(e), nil
}

// DiscardTicket uses up a ticket by closing its port, or ending its worker.
func (d *Dom) DiscardTicket(ticket Ticket) error {
	e, err := redeemTicket[stake](ticket, "anything")
	if err == nil {
		e.shut()
	}
	return err
}

func issueTicket(s stake) Ticket {
	// An odd factor scatters the numbers without repeating one, so that a slip hits no other ticket.
	// Like a handle, a ticket fits a double.
	const scatter, mask = 0x9e3779b97f4a7c15, 1<<53 - 1
	tickets.Lock()
	defer tickets.Unlock()
	tickets.issued++
	ticket := Ticket(tickets.issued * scatter & mask)
	tickets.stakes[ticket] = s
	return ticket
}

func redeemTicket[S stake](ticket Ticket, wanted string) (S, error) {
	tickets.Lock()
	defer tickets.Unlock()
	found := tickets.stakes[ticket]
	s, ok := found.(S)
	switch {
	case found == nil:
		return s, InvalidStateError.Errorf("ticket %#x has been used already, or was never issued", uint64(ticket))
	case !ok:
		return s, TypeError.Errorf("ticket %#x is not for %s", uint64(ticket), wanted)
	}
	delete(tickets.stakes, ticket)
	return s, nil
}
