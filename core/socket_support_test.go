package core

import (
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/internal/link"
	"niso/core/internal/link/unixsock"
	"niso/core/internal/sys"
)

// socketScope returns a counted scope, and ends the test with a check that no socket is left.
func socketScope(t *testing.T) *scope {
	before, alive := openDescriptors(t), TakeCensus()
	var s *scope
	t.Cleanup(func() {
		for _, hub := range append(s.otherHubs, processHub) {
			awaitLinks(hub, 0)
			assert.Zero(t, hub.CountRings())
			assert.NoError(t, hub.Flush(link.Flush{Timeout: time.Minute})) // which waits for an idle hub's pump to end
		}
		assert.LessOrEqual(t, openDescriptors(t), before, "open descriptors")
		assert.Equal(t, alive, TakeCensus())
	})
	s = countedScope(t)
	return s
}

func needSockets(t testing.TB) {
	if !sys.HasSockets {
		t.Skip("ports do not leave their process on Windows")
	}
}

// awaitLinks waits until the hub is down to so many links and servers.
func awaitLinks(hub *link.Hub, most int) {
	for links, servers := hub.Count(); links+servers > most; links, servers = hub.Count() {
		runtime.Gosched()
	}
}

func (s *scope) fromFD(fd int) *MessagePort {
	s.t.Helper()
	p, err := s.FromFD(int32(fd))
	require.NoError(s.t, err)
	return keep(s, p)
}

// fromFDApart is fromFD with a hub of its own, as in another process. So the port is not reunited with its peer.
func (s *scope) fromFDApart(fd int) (port *MessagePort) {
	s.inOtherHub(func() { port = s.fromFD(fd) })
	return port
}

func (s *scope) inOtherHub(do func()) {
	defer func(own *link.Hub) { s.hub = own }(s.hub)
	s.hub = link.NewHub(unixsock.Transport{})
	s.otherHubs = append(s.otherHubs, s.hub)
	do()
}

// overSocket returns a channel whose ends have a socket between them, and keep it.
func (s *scope) overSocket() (near, far *MessagePort) {
	pair := socketPair(s.t)
	return s.fromFD(pair[0]), s.fromFDApart(pair[1])
}

// overSocketUntilReunion returns a channel whose ends have a socket between them, and soon find that they need none.
func (s *scope) overSocketUntilReunion() (near, far *MessagePort) {
	pair := socketPair(s.t)
	return s.fromFD(pair[0]), s.fromFD(pair[1])
}

// await runs the dom until the journal has so many entries.
func (s *scope) await(j *journal, entries int) journal {
	s.runUntil(func() bool { return len(*j) >= entries })
	return *j
}

// awaitPort runs the dom until a port has come to p.
func (s *scope) awaitPort(p *MessagePort) (received *MessagePort) {
	p.SetOnMessage(Listen(func(e *MessageEvent) { received = keep(s, e.Ports()[0]) }))
	s.runUntil(func() bool { return received != nil })
	return received
}

func awaitNothingBuffered(p *MessagePort) {
	for p.destination().Amount() > 0 {
		runtime.Gosched()
	}
}

// A rawPeer is the other side of a port's socket, on which a test writes frames by hand.
type rawPeer struct {
	t  testing.TB
	fd int
}

func (s *scope) withRawPeer() (*MessagePort, rawPeer) {
	pair := socketPair(s.t)
	s.t.Cleanup(func() { sys.Close(pair[1]) })
	return s.fromFD(pair[0]), rawPeer{s.t, pair[1]}
}
