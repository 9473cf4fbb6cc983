// Package tickets has the process's table of things on their way to another dom. No lock is taken under its own.
package tickets

import (
	"sync"

	"niso/core/internal/status"
)

// A Ticket is good once, on any goroutine.
type Ticket uint64

// A Redeemable is what a ticket is good for: a port's end, or a worker.
type Redeemable interface{ Shut() }

var table = struct {
	sync.Mutex
	issued uint64
	unused map[Ticket]Redeemable
}{unused: map[Ticket]Redeemable{}}

// Count returns how many have not been used.
func Count() int {
	table.Lock()
	defer table.Unlock()
	return len(table.unused)
}

// Issue returns a new ticket.
func Issue(s Redeemable) Ticket {
	// An odd factor scatters the numbers without repeating one, so that a slip hits no other ticket.
	// Like a handle, a ticket fits a double.
	const scatter, mask = 0x9e3779b97f4a7c15, 1<<53 - 1
	table.Lock()
	defer table.Unlock()
	table.issued++
	ticket := Ticket(table.issued * scatter & mask)
	table.unused[ticket] = s
	return ticket
}

// Redeem uses up a ticket, if it is for that type, which wanted names.
func Redeem[S Redeemable](ticket Ticket, wanted string) (S, error) {
	table.Lock()
	defer table.Unlock()
	found := table.unused[ticket]
	s, ok := found.(S)
	switch {
	case found == nil:
		return s, status.InvalidStateError.Errorf("ticket %#x has been used already, or was never issued", uint64(ticket))
	case !ok:
		return s, status.TypeError.Errorf("ticket %#x is not for %s", uint64(ticket), wanted)
	}
	delete(table.unused, ticket)
	return s, nil
}
