//go:build unix

package link_test

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/internal/link"
	"niso/core/internal/link/transport"
	"niso/core/internal/link/unixsock"
	"niso/core/internal/queue"
)

// A side is one process's end of a channel.
type side struct{ end *queue.End }

func open(t *testing.T, hub *link.Hub, conn transport.Conn) side {
	home := new(queue.Inbox)
	home.Init(nil)
	home.SetLimit(1 << 30)
	end, err := hub.Open(home, func() (transport.Conn, bool, error) { return conn, false, nil })
	require.NoError(t, err)
	t.Cleanup(end.Shut)
	return side{end}
}

// connect returns a channel from the hub to a new one. The near side's connection goes through wrap.
func connect(t *testing.T, hub *link.Hub, wrap func(transport.Conn) transport.Conn) (near, far side) {
	one, other, err := unixsock.Transport{}.Pair()
	require.NoError(t, err)
	return open(t, hub, wrap(one)), open(t, link.NewHub(unixsock.Transport{}), other)
}

func asItIs(conn transport.Conn) transport.Conn { return conn }

func (s side) send(message []byte) {
	alarm, _ := s.end.Peer().AddCopy(message, nil, nil)
	alarm.Ring()
}

func (s side) receive() (m queue.Message) {
	for !s.end.HasMessage() {
		runtime.Gosched()
	}
	s.end.Take(&m)
	s.end.CheckWatermark().Ring()
	return m
}

// A stallingConn calls stall in its first write, which stands for a long copy.
type stallingConn struct {
	transport.Conn
	stall func()
}

func (c *stallingConn) Write(pieces [][]byte, conns []transport.Conn) (int, error) {
	if stall := c.stall; stall != nil {
		c.stall = nil
		stall()
	}
	return c.Conn.Write(pieces, conns)
}

func TestALinkInTheMiddleOfAWriteHoldsUpNoOther(t *testing.T) {
	hub := link.NewHub(unixsock.Transport{})
	var got []string
	useAnotherLink := func() {
		near, far := connect(t, hub, asItIs)
		near.send([]byte("there"))
		far.send([]byte("back"))
		got = []string{string(far.receive().Data), string(near.receive().Data)}
	}
	connect(t, hub, func(conn transport.Conn) transport.Conn { return &stallingConn{conn, useAnotherLink} })
	assert.Equal(t, []string{"there", "back"}, got)
}

// A tricklingConn carries a few bytes at a time, as any transport may.
type tricklingConn struct{ transport.Conn }

const trickle = 3

func (c tricklingConn) Write(pieces [][]byte, conns []transport.Conn) (int, error) {
	return c.Conn.Write([][]byte{pieces[0][:min(len(pieces[0]), trickle)]}, conns)
}

func (c tricklingConn) Peek(buffer []byte) (int, error) { return c.Conn.Peek(buffer[:trickle]) }

func (c tricklingConn) Read(buffer []byte) (int, []transport.Conn, error) {
	return c.Conn.Read(buffer[:min(len(buffer), trickle)])
}

func TestMessagesCrossATransportThatTakesAFewBytesAtATime(t *testing.T) {
	near, far := connect(t, link.NewHub(unixsock.Transport{}), func(conn transport.Conn) transport.Conn { return tricklingConn{conn} })
	const text = "every size up to this one crosses whole"
	for size := range len(text) {
		near.send([]byte(text[:size]))
		far.send([]byte(text[:size]))
	}
	for size := range len(text) {
		assert.Equal(t, text[:size], string(far.receive().Data))
		assert.Equal(t, text[:size], string(near.receive().Data))
	}
}
