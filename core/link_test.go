package core

import (
	"encoding/binary"
	"math/rand/v2"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFromFDRefusesWhatIsNoConnectedSocket(t *testing.T) {
	s := wiredScope(t)
	var pipe [2]int
	require.NoError(t, syscall.Pipe(pipe[:]))
	_, err := s.FromFD(int32(pipe[0]))
	assert.ErrorIs(t, err, TypeError)
	assert.ErrorContains(t, err, "is not a socket")
	require.NoError(t, syscall.Close(pipe[0]), "it is still the caller's")
	require.NoError(t, syscall.Close(pipe[1]))
	for _, closed := range []int{pipe[0], -1} {
		_, err = s.FromFD(int32(closed))
		assert.ErrorContains(t, err, "is not open")
	}

	pair := socketPair(t)
	s.fromFD(pair[0])
	_, err = s.FromFD(int32(pair[0]))
	assert.ErrorIs(t, err, InvalidStateError)
	s.fromFD(pair[1])
}

func TestToFDCarriesTheBacklogAndTheClose(t *testing.T) {
	s := wiredScope(t)
	keepApart(true)
	stays, leaves := s.channel()
	s.send(leaves, "from before")
	s.send(stays, "backlog")
	fd, err := leaves.ToFD()
	require.NoError(t, err)
	_, err = stays.ToFD()
	assert.ErrorIs(t, err, InvalidStateError)

	again := s.fromFD(int(fd))
	here := record(stays)
	s.send(again, "from after")
	assert.Equal(t, journal{"from before", "from after"}, s.await(here, 2))
	stays.Close()
	assert.Equal(t, journal{"backlog", closeType}, s.await(record(again), 2))
	assert.Empty(t, again.Failure())
}

func TestABacklogIsThereWhenItsPortIs(t *testing.T) {
	s := wiredScope(t)
	keepApart(true)
	near, far := s.overSocket()
	sender, traveller := s.channel()
	large := strings.Repeat("x", 1<<20)
	s.send(sender, large, "small")
	require.NoError(t, near.Send(nil, traveller))
	arrived := s.awaitPort(far)
	assert.Equal(t, large, string(keep(s, arrived.Receive()).Data()))
	assert.Equal(t, "small", string(keep(s, arrived.Receive()).Data()))
}

func TestAMessageWithAttachmentsIsAMessageErrorAbroad(t *testing.T) {
	s := wiredScope(t)
	keepApart(true)
	near, far := s.overSocket()
	witness, carried := s.channel()
	dropped := make(chan struct{})
	require.NoError(t, near.SendWithAttachments([]byte("shared"), []*MessagePort{carried}, []Attachment{{Drop: func() { close(dropped) }}}))
	s.send(near, "plain")
	assert.Equal(t, journal{messageErrorType, "plain"}, s.await(record(far), 2))
	assert.Equal(t, journal{closeType}, s.await(record(witness), 1))
	<-dropped
	awaitNothingBuffered(near)
}

func awaitNothingBuffered(p *MessagePort) {
	for p.destination().buffered() > 0 {
		runtime.Gosched()
	}
}

func TestEndsThatMeetAgainNeedNoSocket(t *testing.T) {
	s := wiredScope(t)
	keepApart(true)
	near, far := s.overSocket()
	texts := numbers(100_000) // more than the socket holds
	s.send(near, texts...)
	s.send(far, texts...)
	keepApart(false)
	for stationCount() > 0 {
		runtime.Gosched()
	}
	assert.Same(t, far.end, near.destination())
	s.send(near, "last")
	near.Close()
	got := record(far)
	s.drain()
	assert.Equal(t, append(texts, "last", closeType), *got)
}

func TestAPeerThatHasComeBackCannotBeSentThroughItsOwnChannel(t *testing.T) {
	for range 200 {
		s := wiredScope(t)
		near, far := s.overSocket()
		require.NoError(t, near.Send(nil, far))
		require.Equal(t, journal{closeType}, s.await(record(near), 1))
		s.finish()
	}
}

// The only way to the second port's receiver is among what the first port has yet to write.
func TestAPortTravelsThroughAChannelThatItIsStillSending(t *testing.T) {
	s := wiredScope(t)
	keepApart(true)
	pair := socketPair(t)
	port := s.fromFD(pair[0])
	way, exit := s.channel()
	s.send(port, strings.Repeat("x", 1<<20))
	require.NoError(t, port.Send([]byte("the exit"), exit))
	require.NoError(t, way.Send(nil, port))

	peer := s.fromFD(pair[1])
	var arrivedExit *MessagePort
	listen(peer, messageType, Listen(func(e *MessageEvent) {
		for _, p := range e.Ports() {
			arrivedExit = keep(s, p)
		}
	}))
	got := record(peer)
	s.send(peer, "to the port")
	s.await(got, 2)
	moved := s.awaitPort(arrivedExit)
	s.send(moved, "after the move")
	assert.Equal(t, journal{"the exit", "after the move"}, s.await(got, 3)[1:])
	assert.Equal(t, journal{"to the port"}, s.await(record(moved), 1))
	awaitNothingBuffered(moved)
	awaitNothingBuffered(peer)
}

// A rover is one end of a channel, wherever it is.
type rover struct {
	port           *MessagePort // nil while it is in a message
	in             *rover       // whose queue that message is for
	peer           *rover
	sent, received uint32
}

// Ends are sent through each other's channels at random, while sockets come and go between them.
func TestEndsRoveUnderTraffic(t *testing.T) {
	for seed := range uint64(30) {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) { rove(wiredScope(t), rand.New(rand.NewPCG(seed, 0))) })
	}
}

func rove(s *scope, random *rand.Rand) {
	rovers := make([]*rover, 12)
	var settle func(r *rover, port *MessagePort)
	settle = func(r *rover, port *MessagePort) {
		r.port, r.in = keep(s, port), nil
		port.SetOnMessage(Listen(func(e *MessageEvent) {
			require.Equal(s.t, r.received, binary.LittleEndian.Uint32(e.Data()))
			r.received++
			for _, p := range e.Ports() {
				settle(rovers[e.Data()[4]], p)
			}
		}))
	}
	keepApart(true)
	for i := 0; i < len(rovers); i += 2 {
		a, b := new(rover), new(rover)
		a.peer, b.peer, rovers[i], rovers[i+1] = b, a, a, b
		open := s.channel
		if i%4 == 0 {
			open = s.overSocket
		}
		near, far := open()
		settle(a, near)
		settle(b, far)
	}
	for range 1500 {
		from, cargo := rovers[random.IntN(len(rovers))], random.IntN(len(rovers))
		switch action := random.IntN(100); {
		case action == 0:
			keepApart(random.IntN(8) > 0)
		case action < 10:
			_, err := s.RunOne()
			require.NoError(s.t, err)
		case action < 14:
			s.run()
		case from.port != nil:
			message := make([]byte, [...]int{5, 5, 64, 3000, 70_000, 300_000}[random.IntN(5+action%16/15)])
			binary.LittleEndian.PutUint32(message, from.sent)
			from.sent, message[4] = from.sent+1, byte(cargo)
			var transfer []*MessagePort
			if r := rovers[cargo]; action > 70 && r.port != nil && r != from && !from.peer.within(r) {
				transfer, r.port, r.in = []*MessagePort{r.port}, nil, from.peer
			}
			require.NoError(s.t, from.port.Send(message, transfer...))
		}
	}
	for _, r := range rovers {
		s.runUntil(func() bool { return r.port != nil && r.received == r.peer.sent })
	}
	for _, r := range rovers {
		awaitNothingBuffered(r.port)
	}
}

func (r *rover) within(outer *rover) bool { return r != nil && (r == outer || r.in.within(outer)) }

func TestALoneMessageIsInTheSocketWhenSendReturns(t *testing.T) {
	for range 200 {
		s := wiredScope(t)
		port, peer := s.withRawPeer()
		peer.write(greeting()) // which keeps the pump busy
		s.send(port, "report")
		written := make([]byte, 100)
		n, _, err := syscall.Recvfrom(peer.fd, written, syscall.MSG_DONTWAIT)
		require.NoError(t, err)
		require.Equal(t, plainFrame("report"), written[len(greeting()):n])
		s.finish()
	}
}

func TestFromParentTakesOnlyTheSocketThatWasMeant(t *testing.T) {
	s, pair := wiredScope(t), socketPair(t)
	meantForAnother, err := s.DescribeFD(int32(pair[0]), int32(pair[1]))
	require.NoError(t, err)
	for _, value := range []string{"", meantForAnother} {
		port, err := s.FromParent(value)
		require.NoError(t, err)
		assert.Nil(t, port)
	}
	for _, value := range []string{"x", "-1", "3:", "3:x"} {
		_, err := s.FromParent(value)
		assert.ErrorContains(t, err, "TypeError: NISO_PARENT_FD is")
	}
	meant, err := s.DescribeFD(int32(pair[0]), int32(pair[0]))
	require.NoError(t, err)
	for _, value := range []string{meant, strconv.Itoa(pair[1])} {
		port, err := s.FromParent(value)
		require.NoError(t, err)
		assert.NotNil(t, keep(s, port))
	}
}
