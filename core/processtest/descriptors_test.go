//go:build linux

package processtest

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

const descriptorLimit = 400

// requireHostHasDescriptors counts what the process has open, after its channels have had more turns than they would
// need to take every descriptor. The end is the peer of one of its ports.
func (p *process) requireHostHasDescriptors(other *end) {
	for range descriptorLimit / 2 {
		other.send(1, 0)
		other.peer.takeAll()
	}
	require.Less(p.t, p.ask("CountDescriptors"), descriptorLimit*3/5)
}

func TestUnreadPortsLeaveTheHostItsDescriptors(t *testing.T) {
	t.Parallel()
	c := newCast(t)
	a, b := c.start(), c.start()
	x, y := a.join(b)
	other, _ := a.join(b)
	b.do("LimitDescriptors", descriptorLimit)
	kept, sent := a.newChannels(2 * descriptorLimit)
	for _, e := range sent {
		x.carry(e)
	}
	b.requireHostHasDescriptors(other)
	for _, e := range sent {
		b.do("Receive", y.id, y.taken)
		y.taken, y.due, e.holder, e.inside = y.taken+1, y.due[1:], b, nil
		b.do("Close", e.id)
	}
	for _, e := range kept {
		e.expectClose()
	}
	finish(x)
}

func TestUnacceptedConnectionsLeaveTheHostItsDescriptors(t *testing.T) {
	t.Parallel()
	c := newCast(t)
	clients, server, path := c.start(), c.start(), newName()
	other, _ := clients.join(server)
	server.do("LimitDescriptors", descriptorLimit)
	server.do("Listen", path, false)
	var connections []*end
	for range 2 * descriptorLimit {
		x, _ := c.newEnds(clients, server)
		require.Empty(t, clients.ask("TryConnect", x.id, path))
		connections = append(connections, x)
	}
	server.requireHostHasDescriptors(other)
	for _, x := range connections {
		server.do("Accept", x.peer.id)
		finish(x.peer)
	}
}

func TestAMessageWhosePortsCanNeverFitClosesItsChannelAlone(t *testing.T) {
	t.Parallel()
	for _, count := range []int{descriptorLimit - 5, descriptorLimit + 1} {
		t.Run(fmt.Sprint(count, " ports"), func(t *testing.T) {
			c := newCast(t)
			a, b := c.start(), c.start()
			x, y := a.join(b)
			other, _ := a.join(b)
			b.do("LimitDescriptors", descriptorLimit)
			kept, sent := a.newChannels(count)
			x.send(1, 10)
			x.carry(sent...)
			require.Equal(t, 1, b.ask("Drain", y.id, 0))
			require.Equal(t, fmt.Sprintf("the other process sent a message whose ports need %d descriptors, "+
				"which cannot fit under this process's limit of %d", count, descriptorLimit), b.ask("Failure", y.id))
			for _, e := range append(kept, x) {
				a.do("Drain", e.id, 0)
			}
			finish(other)
		})
	}
}

func TestMessagesWhosePortsFitOnlyOneAtATimeAllArrive(t *testing.T) {
	t.Parallel()
	c := newCast(t)
	b := c.start()
	other, _ := c.start().join(b)
	var roads []*end
	for range 2 {
		x, _ := c.start().join(b)
		roads = append(roads, x)
	}
	b.do("LimitDescriptors", descriptorLimit)
	b.stop()
	for _, x := range roads {
		_, sent := x.holder.newChannels(descriptorLimit * 2 / 3)
		x.carry(sent...)
		x.holder.exit()
	}
	b.resume()
	b.requireHostHasDescriptors(other)
	for _, x := range roads {
		carried := x.peer.due[0]
		x.peer.expectClose()
		for _, e := range carried {
			e.expectClose()
		}
	}
}
