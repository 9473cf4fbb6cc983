//go:build unix

package core

import (
	"encoding/binary"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"niso/core/internal/link"
	"niso/core/internal/link/frame"
	"niso/core/internal/link/frame/frametest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFromFDRefusesWhatIsNoConnectedSocket(t *testing.T) {
	s := socketScope(t)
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
	s := socketScope(t)
	stays, leaves := s.channel()
	s.send(leaves, "from before")
	s.send(stays, "backlog")
	fd, err := leaves.ToFD()
	require.NoError(t, err)
	_, err = stays.ToFD()
	assert.ErrorIs(t, err, InvalidStateError)

	again := s.fromFDApart(int(fd))
	here := record(stays)
	s.send(again, "from after")
	assert.Equal(t, journal{"from before", "from after"}, s.await(here, 2))
	stays.Close()
	assert.Equal(t, journal{"backlog", closeType}, s.await(record(again), 2))
	assert.Empty(t, again.Failure())
}

// exportWithBacklog returns a port with one unread message, and the descriptor that its peer has become.
func (s *scope) exportWithBacklog() (*MessagePort, int) {
	port, exported := s.channel()
	s.send(exported, "backlog")
	fd, err := exported.ToFD()
	require.NoError(s.t, err)
	return port, int(fd)
}

func TestAPortTakesItsBacklogAbroadBeforeItsExportedPeerHasGreeted(t *testing.T) {
	s := socketScope(t)
	near, far := s.overSocket()
	traveller, fd := s.exportWithBacklog()
	require.NoError(t, near.Send(nil, traveller))
	arrived := s.awaitPort(far)

	s.send(s.fromFDApart(fd), "later")
	require.Empty(t, arrived.Failure())
	assert.Equal(t, journal{"backlog", "later"}, s.await(record(arrived), 2))
}

func TestAnExportedPortGetsReceiptsForWhatItSentBefore(t *testing.T) {
	s := socketScope(t)
	near, far := s.overSocket()
	traveller, fd := s.exportWithBacklog()
	again := s.fromFDApart(fd)
	require.NoError(t, near.Send(nil, traveller))
	arrived := s.awaitPort(far)
	got := record(again)
	s.send(arrived, "ahead of the receipt")
	s.await(got, 1)
	assert.EqualValues(t, 15, again.BufferedAmount())

	s.receiveOne(arrived)
	awaitNothingBuffered(again)
	s.send(arrived, "behind it")
	assert.Equal(t, journal{"ahead of the receipt", "behind it"}, s.await(got, 2))
}

// A process that was released before any addition to the protocol closes a channel on a frame that it does not know.
func TestAPeerWithNoAbilitiesIsSentOnlyTheFirstKindsOfFrame(t *testing.T) {
	s := socketScope(t)
	near, far := s.overSocket()
	traveller, fd := s.exportWithBacklog()
	old := os.NewFile(uintptr(fd), "socket")
	defer func() { assert.NoError(t, old.Close()) }()
	_, err := old.Write(append(frametest.Greeting(), frametest.Message("hello")...))
	require.NoError(t, err)
	for traveller.end().Backlog() < 2 {
		runtime.Gosched()
	}
	require.NoError(t, near.Send(nil, traveller))
	s.awaitPort(far).Close()

	stream, err := io.ReadAll(old)
	require.NoError(t, err)
	require.NotEmpty(t, stream)
	for ; len(stream) > 0; stream = stream[frame.ReadHeader(stream).Length():] {
		assert.LessOrEqual(t, frame.ReadHeader(stream).Kind, frame.Refusal)
	}
}

func TestABacklogIsThereWhenItsPortIs(t *testing.T) {
	s := socketScope(t)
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
	s := socketScope(t)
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

func TestEndsThatMeetAgainNeedNoSocket(t *testing.T) {
	s := socketScope(t)
	pair := socketPair(t)
	near, far := s.fromFD(pair[0]), s.fromFDApart(pair[1])
	texts := numbers(100_000) // more than the socket holds
	s.send(near, texts...)
	s.send(far, texts...)
	home, away := s.overSocket()
	require.NoError(t, away.Send(nil, far))
	far = s.awaitPort(home)
	s.release(home, away)
	awaitLinks(processHub, 0)
	assert.Same(t, far.end(), near.destination())
	s.send(near, "last")
	near.Close()
	got := record(far)
	s.drain()
	assert.Equal(t, append(texts, "last", closeType), *got)
}

func TestAPeerThatHasComeBackCannotBeSentThroughItsOwnChannel(t *testing.T) {
	for range 200 {
		s := socketScope(t)
		near, far := s.overSocketUntilReunion()
		require.NoError(t, near.Send(nil, far))
		require.Equal(t, journal{closeType}, s.await(record(near), 1))
		s.finish()
	}
}

// The only way to the second port's receiver is among what the first port has yet to write.
func TestAPortTravelsThroughAChannelThatItIsStillSending(t *testing.T) {
	s := socketScope(t)
	pair := socketPair(t)
	port := s.fromFD(pair[0])
	way, exit := s.channel()
	s.send(port, strings.Repeat("x", 1<<20))
	require.NoError(t, port.Send([]byte("the exit"), exit))
	require.NoError(t, way.Send(nil, port))

	peer := s.fromFDApart(pair[1])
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
	for seed := range uint64(45) {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			useRules(t, [...]link.RingRules{onlySockets, eagerRings, switchingRings}[seed%3])
			rove(socketScope(t), rand.New(rand.NewPCG(seed, 0)))
		})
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
	for i := 0; i < len(rovers); i += 2 {
		a, b := new(rover), new(rover)
		a.peer, b.peer, rovers[i], rovers[i+1] = b, a, a, b
		near, far := [...]func() (*MessagePort, *MessagePort){s.overSocket, s.channel, s.overSocket, s.overSocketUntilReunion}[i/2%4]()
		settle(a, near)
		settle(b, far)
	}
	for range 1500 {
		from, cargo := rovers[random.IntN(len(rovers))], random.IntN(len(rovers))
		switch action := random.IntN(100); {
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
		s := socketScope(t)
		port, peer := s.withRawPeer()
		peer.write(frametest.Greeting()) // which keeps the pump busy
		s.send(port, "report")
		written := make([]byte, 100)
		n, _, err := syscall.Recvfrom(peer.fd, written, syscall.MSG_DONTWAIT)
		require.NoError(t, err)
		require.Equal(t, frametest.Message("report"), written[len(frametest.Greeting()):n])
		s.finish()
	}
}

func TestFromParentTakesOnlyTheSocketThatWasMeant(t *testing.T) {
	s, pair := socketScope(t), socketPair(t)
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
