package core

import (
	"niso/core/internal/queue"
	"niso/core/internal/tickets"
)

// A Ticket stands for a port on its way to a dom that has no channel to the sender yet. It is good
// once, on any goroutine, and keeps the channel open until it is imported or discarded.
type Ticket = tickets.Ticket

// Export detaches the port, and returns a ticket for its end and backlog.
func (p *MessagePort) Export() (Ticket, error) {
	if status, fault := p.dom.transferFault(p); status != OK {
		return 0, status.Errorf("the port %s", fault)
	}
	ports := []*MessagePort{p}
	e := p.end()
	detachAll(ports)
	ticket := tickets.Issue(e)
	p.dom.afterDetaching(ports)
	return ticket, nil
}

// Import uses up a ticket and returns its port, not yet started.
func (d *Dom) Import(ticket Ticket) (*MessagePort, error) {
	e, err := tickets.Redeem[*queue.End](ticket, "a port")
	if err != nil {
		return nil, err
	}
	return d.adopt(e), nil
}

// DiscardTicket uses up a ticket by closing its port, or ending its worker.
func (d *Dom) DiscardTicket(ticket Ticket) error {
	e, err := tickets.Redeem[tickets.Redeemable](ticket, "anything")
	if err == nil {
		e.Shut()
	}
	return err
}
