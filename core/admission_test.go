//go:build unix

package core

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/internal/link"
	"niso/core/internal/link/frame"
	"niso/core/internal/link/frame/frametest"
	"niso/core/internal/link/unixsock"
	"niso/core/internal/queue"
)

// floodUntilRefused writes the frame again and again, until the socket is full although the link has had a turn.
// It returns how many whole frames it has written.
func (r rawPeer) floodUntilRefused(to *link.Link, oneFrame []byte) (count int) {
	many, written := bytes.Repeat(oneFrame, 1000), 0
	for refusals := 0; refusals < 2; {
		n, err := syscall.SendmsgN(r.fd, many[written%len(many):], nil, nil, syscall.MSG_DONTWAIT)
		if errors.Is(err, syscall.EAGAIN) {
			for !to.IsPaused() && !r.canWrite() {
				runtime.Gosched()
			}
			refusals++
			if !to.IsPaused() {
				refusals = 0
			}
			continue
		}
		require.NoError(r.t, err)
		written += n
		require.Less(r.t, written, 64<<20, "the link does not stop reading")
	}
	return written / len(oneFrame)
}

func (r rawPeer) canWrite() bool { return polls(r.t, r.fd, pollOut) }

func TestALinkStopsReadingAtItsDomsLimitForEveryKindOfFrame(t *testing.T) {
	const limit = 1 << 20
	closedPort := frame.Port{Greeted: true}
	withBacklog := frame.Port{Greeted: true, Unread: bytes.Repeat(frame.AppendCount(nil, frame.Unreadable, 0), 3)}
	for name, oneFrame := range map[string][]byte{
		"empty message":        frametest.Message(""),
		"message":              frametest.Message("12345678"),
		"unreadable":           frame.AppendCount(nil, frame.Unreadable, 0),
		"parcel of no ports":   frametest.Parcel(""),
		"parcel":               frametest.Parcel("", closedPort),
		"parcel with backlogs": frametest.Parcel("", withBacklog, withBacklog),
		"alternating":          append(frametest.Message(""), frame.AppendCount(nil, frame.Unreadable, 0)...),
	} {
		t.Run(name, func(t *testing.T) {
			s := socketScope(t)
			s.SetQueueLimit(limit)
			port, peer := s.withRawPeer()
			peer.write(frametest.Greeting())
			before := liveHeap()
			count := peer.floodUntilRefused(link.Of(port.end()), oneFrame)
			assert.Less(t, liveHeap()-before, 3*limit)

			for range count { // so nothing was lost, and reading goes on
				s.receiveOne(port)
			}
			assert.Empty(t, port.Failure())
		})
	}
}

func (s *scope) listenWith(options ListenOptions) (*PortServer, string) {
	path := filepath.Join(s.t.TempDir(), "s")
	server, err := s.Listen(path, options)
	require.NoError(s.t, err)
	return keep(s, server), path
}

// connectApart is connectTo with a hub of its own, as in another process.
func (s *scope) connectApart(path string) (port *MessagePort) {
	s.inOtherHub(func() { port = s.connectTo(path) })
	return port
}

func (s *scope) accept(server *PortServer) *MessagePort {
	port := server.Accept()
	for ; port == nil; port = server.Accept() {
		runtime.Gosched()
	}
	return keep(s, port)
}

func TestALinkStopsReadingBeforeItsConnectionIsAccepted(t *testing.T) {
	s := socketScope(t)
	s.SetQueueLimit(1 << 16)
	server, path := s.listenWith(ListenOptions{})
	clients := s.another()
	client := clients.connectApart(path)
	s.otherHubs = clients.otherHubs
	for range 100 {
		require.NoError(t, client.Send(make([]byte, 1<<15)))
	}
	for !server.end().HasMessage() {
		runtime.Gosched()
	}
	waiting := server.end().Peek().Cargo().Ends[0]
	for !link.Of(waiting).IsPaused() {
		runtime.Gosched()
	}
	assert.LessOrEqual(t, waiting.Amount(), uint64(1<<16))
	assert.Len(t, s.await(record(s.accept(server)), 100), 100)
}

func TestRaisingTheLimitLetsALinkReadOn(t *testing.T) {
	s := socketScope(t)
	s.SetQueueLimit(100)
	port, peer := s.withRawPeer()
	peer.write(append(frametest.Greeting(), bytes.Repeat(frametest.Message("12345678"), 100)...))
	for !link.Of(port.end()).IsPaused() {
		runtime.Gosched()
	}
	assert.Equal(t, 6, port.end().Backlog())
	s.SetQueueLimit(0)
	for port.end().Backlog() < 100 {
		runtime.Gosched()
	}
}

func TestAServerClosesAChannelThatSendsMoreThanItsLargestMessage(t *testing.T) {
	const largest = 1000
	for name, exceed := range map[string]func(s *scope, client, served *MessagePort) *MessagePort{
		"alone": func(s *scope, client, served *MessagePort) *MessagePort {
			require.NoError(s.t, client.Send(make([]byte, largest+1)))
			return served
		},
		"with a port": func(s *scope, client, served *MessagePort) *MessagePort {
			_, carried := s.channel()
			require.NoError(s.t, client.Send(make([]byte, largest+1), carried))
			return served
		},
		"on a port that was sent": func(s *scope, client, served *MessagePort) *MessagePort {
			kept, carried := s.channel()
			require.NoError(s.t, client.Send(nil, carried))
			arrived := s.awaitPort(served)
			require.NoError(s.t, kept.Send(make([]byte, largest+1)))
			return arrived
		},
		"in the backlog of a port": func(s *scope, client, served *MessagePort) *MessagePort {
			kept, carried := s.channel()
			require.NoError(s.t, kept.Send(make([]byte, largest+1)))
			require.NoError(s.t, client.Send(nil, carried))
			return s.awaitPort(served)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := socketScope(t)
			server, path := s.listenWith(ListenOptions{MaxMessageSize: largest})
			client := s.connectTo(path) // a client in the same process is held to the limit too
			served := s.accept(server)
			require.NoError(t, client.Send(make([]byte, largest)))
			s.receiveOne(served)
			closed := exceed(s, client, served)
			assert.Equal(t, journal{closeType}, s.await(record(closed), 1))
			assert.Equal(t, "the other process sent a message of 1001 bytes, above the server's limit of 1000", closed.Failure())
		})
	}
}

func TestAServerRefusesConnectionsBeyondItsMost(t *testing.T) {
	s := socketScope(t)
	server, path := s.listenWith(ListenOptions{MaxConnections: 2})
	first := s.connectApart(path)
	served := s.accept(server)
	s.connectTo(path) // which counts although it is not accepted
	refused := s.connectApart(path)
	assert.Equal(t, journal{closeType}, s.await(record(refused), 1))
	assert.Equal(t, "the server has as many connections as it admits", refused.Failure())

	s.accept(server)
	first.Close()
	s.await(record(served), 1)
	s.send(s.connectApart(path), "admitted")
	assert.Equal(t, journal{"admitted"}, s.await(record(s.accept(server)), 1))
}

func TestBothSidesOfAConnectionKnowTheOthersProcess(t *testing.T) {
	s := socketScope(t)
	server, path := s.listenWith(ListenOptions{})
	client := s.connectTo(path)
	served := s.transferHere(s.accept(server))
	for _, port := range []*MessagePort{client, served} {
		assert.EqualValues(t, []int64{int64(os.Getpid()), int64(os.Geteuid())}, []int64{port.PeerPID(), port.PeerUID()})
	}
	plain, _ := s.channel()
	client.Close()
	for _, port := range []*MessagePort{plain, client} {
		assert.Equal(t, []int64{-1, -1}, []int64{port.PeerPID(), port.PeerUID()})
	}
}

// awaitQuiet returns once each of the ends has a link that has stopped reading, or a peer that has closed.
func awaitQuiet(ends []*queue.End) {
	for _, e := range ends {
		for !link.Of(e).IsPaused() && !e.Disconnected() {
			runtime.Gosched()
		}
	}
}

func TestPortsInUnreadMessagesShareTheLimitOfTheQueueThatTheyWaitIn(t *testing.T) {
	const limit, ports, each = 1 << 20, 20, 15
	s := socketScope(t)
	receiver := s.with(Options{QueueLimit: limit})
	pair := socketPair(t)
	near, far := s.fromFDApart(pair[0]), receiver.fromFD(pair[1])
	var kept, carried []*MessagePort
	for range ports {
		one, other := s.channel()
		kept, carried = append(kept, one), append(carried, other)
	}
	require.NoError(t, near.Send(nil, carried...))
	receiver.wait(far, -1)
	for _, port := range kept {
		for range each {
			require.NoError(t, port.Send(make([]byte, 1<<16)))
		}
		port.Close()
	}
	waiting := far.end().Peek().Cargo().Ends
	awaitQuiet(waiting)
	memory := 0
	for _, e := range waiting {
		memory += e.Memory()
	}
	assert.Less(t, memory, 3*limit)

	for _, port := range keep(receiver, far.Receive()).Ports() {
		assert.Len(t, receiver.await(record(keep(receiver, port)), each+1), each+1)
	}
	assert.Zero(t, far.end().Memory())
}

func TestConnectionsThatHaveClosedUnacceptedCountTowardsTheLimit(t *testing.T) {
	const limit, clients = 1 << 18, 50
	s := socketScope(t)
	s.SetQueueLimit(limit)
	server, path := s.listenWith(ListenOptions{})
	for range clients {
		client := s.connectApart(path)
		require.NoError(t, client.Send(make([]byte, 100_000)))
		client.Close()
		require.NoError(t, s.Flush(60_000))
	}
	for server.end().Amount() < limit-100_008 {
		runtime.Gosched()
	}
	server.end().Gather()
	var waiting []*queue.End
	for b := range server.end().Gathered {
		waiting = append(waiting, b.Cargo().Ends...)
	}
	awaitQuiet(waiting)
	memory := 0
	for _, e := range waiting {
		memory += e.Memory()
	}
	assert.Less(t, memory, 3*limit)
	for range clients {
		assert.Len(t, s.await(record(s.accept(server)), 2)[0], 100_000)
	}
}

func TestAServersLargestMessageDoesNotBoundABacklog(t *testing.T) {
	s := socketScope(t)
	server, path := s.listenWith(ListenOptions{MaxMessageSize: 1000})
	kept, carried := s.channel()
	s.send(kept, numbers(20_000)...)
	require.NoError(t, s.connectApart(path).Send(nil, carried))
	assert.Equal(t, numbers(20_000), s.await(record(s.awaitPort(s.accept(server))), 20_000))
}

func TestAParcelsMessageIsRefusedBeforeItIsRead(t *testing.T) {
	s := socketScope(t)
	server, path := s.listenWith(ListenOptions{MaxMessageSize: 1000})
	client, err := unixsock.Dial(path)
	require.NoError(t, err)
	defer client.Close()
	rawPeer{t, client.FD()}.write(append(frametest.Greeting(), frametest.Parcel(string(make([]byte, 1<<20)))[:frame.ParcelHeadSize]...))
	served := s.accept(server)
	s.await(record(served), 1)
	assert.Contains(t, served.Failure(), "a message of 1048576 bytes")
}

func TestNobodyWaitsForADeadPeerWhoseLastMessagesHaveNoRoom(t *testing.T) {
	s := socketScope(t)
	s.SetQueueLimit(100)
	pair := socketPair(t)
	port, peer := s.fromFD(pair[0]), rawPeer{t, pair[1]}
	s.send(port, "taken", "never taken")
	got := drains(port)
	port.WatchDrain(0)
	messages := bytes.Repeat(frametest.Message("12345678"), 100)
	peer.write(slices.Concat(frametest.Greeting(), messages, frame.AppendCount(nil, frame.Receipt, 13), frametest.Message("last")))
	require.NoError(t, syscall.Close(pair[1]))
	s.await(got, 1)
	assert.Zero(t, port.BufferedAmount())

	assert.Equal(t, journal{"last", closeType}, s.await(record(port), 102)[100:])
	assert.Empty(t, port.Failure())
}
