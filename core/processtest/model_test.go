//go:build linux

package processtest

import (
	"fmt"
	"os"
	"slices"
	"sync/atomic"

	"niso/core/internal/sys"

	"github.com/stretchr/testify/require"
)

// large is more than a socket's buffer holds.
const large = 1 << 20

// An end is what the test knows of one end of a channel: where it is, and what it has to receive.
type end struct {
	id     int
	peer   *end
	holder *process // nil while it is in a message
	inside *end     // whose message that is
	sent   int
	taken  int
	due    [][]*end // for each message yet to be taken, the ends that it carries
}

func (c *cast) newEnds(holder1, holder2 *process) (*end, *end) {
	c.lastID += 2
	x, y := &end{id: c.lastID - 1, holder: holder1}, &end{id: c.lastID, holder: holder2}
	x.peer, y.peer = y, x
	return x, y
}

func (p *process) newChannel() (*end, *end) {
	x, y := p.newEnds(p, p)
	p.do("NewChannel", x.id, y.id)
	return x, y
}

func (p *process) newChannels(count int) (xs, ys []*end) {
	for range count {
		x, y := p.newChannel()
		xs, ys = append(xs, x), append(ys, y)
	}
	return xs, ys
}

var namesUsed atomic.Int32

// socketFolder is open to every user. TestMain makes it.
var socketFolder string

// newName returns an abstract one, where there are such.
func newName() string {
	if !sys.HasAbstractNames {
		return fmt.Sprintf("%s/%d", socketFolder, namesUsed.Add(1))
	}
	return fmt.Sprintf("@niso-test-%d-%d", os.Getpid(), namesUsed.Add(1))
}

// join returns the ends of a new channel, the first in p and the second in other.
func (p *process) join(other *process) (*end, *end) {
	x, y := p.newEnds(p, other)
	path := newName()
	other.ask("Listen", path, false)
	require.Empty(p.t, p.ask("TryConnect", x.id, path))
	other.ask("Accept", y.id)
	other.ask("StopListening")
	return x, y
}

func ids(ends []*end) (list []int) {
	for _, e := range ends {
		list = append(list, e.id)
	}
	return list
}

func (e *end) send(count, size int) {
	e.holder.do("Send", e.id, e.sent, count, size)
	e.sent += count
	e.peer.due = append(e.peer.due, make([][]*end, count)...)
}

// carry sends one message with the ends.
func (e *end) carry(ends ...*end) {
	e.holder.do("Carry", e.id, e.sent, ids(ends))
	e.sent++
	e.peer.due = append(e.peer.due, ends)
	for _, carried := range ends {
		carried.holder, carried.inside = nil, e.peer
	}
}

func (e *end) take(count int) {
	if count == 0 {
		return
	}
	arrived := slices.Concat(e.due[:count]...)
	e.holder.do("Expect", e.id, e.taken, count, ids(arrived))
	e.taken, e.due = e.taken+count, e.due[count:]
	for _, carried := range arrived {
		carried.holder, carried.inside = e.holder, nil
	}
}

func (e *end) takeAll() { e.take(len(e.due)) }

// deliver is carry, and the peer's taking of all that it is due.
func (e *end) deliver(ends ...*end) {
	e.carry(ends...)
	e.peer.takeAll()
}

// isWithin reports whether e is outer, or is at any depth in its messages.
func (e *end) isWithin(outer *end) bool { return e != nil && (e == outer || e.inside.isWithin(outer)) }

// unpack takes messages until the end is in a process's hands.
func (e *end) unpack() {
	if outer := e.inside; outer != nil {
		outer.unpack()
		outer.takeAll()
	}
}

// expectClose checks that all that was sent arrives, then one close, and nothing else.
func (e *end) expectClose() {
	e.takeAll()
	e.holder.do("ExpectClose", e.id, e.taken)
}

// finish checks that each end's channel still works both ways and has lost nothing, and closes it.
func finish(ends ...*end) {
	for _, step := range []func(e *end){
		func(e *end) { e.unpack(); e.peer.unpack() },
		func(e *end) { e.send(1, 8); e.peer.send(1, 8) },
		(*end).takeAll,
		func(e *end) { e.holder.do("Close", e.id) },
		func(e *end) { e.peer.expectClose() },
	} {
		for _, e := range ends {
			step(e)
		}
	}
}
