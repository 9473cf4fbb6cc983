//go:build linux && !niso_portable

package core

import (
	"bytes"
	"encoding/binary"
	"runtime"
	"slices"
	"sync/atomic"
	"syscall"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/internal/link"
	"niso/core/internal/link/frame"
	"niso/core/internal/link/frame/frametest"
	"niso/core/internal/link/ring"
	"niso/core/internal/link/unixsock"
	"niso/core/internal/sys"
)

// The layout of a ring, as docs/protocol.md gives it.
const (
	headAt, tailAt, answerAt = 0, 128, 388
	enteredFlag, shutFlag    = 1 << 62, 1 << 63
)

// A mockRing is the side of a ring that a test works by hand.
type mockRing struct {
	memory        []byte
	bell, interim int
	head          uint64
}

func (m *mockRing) word(offset int) *atomic.Uint64 {
	return (*atomic.Uint64)(unsafe.Pointer(&m.memory[offset]))
}

func (m *mockRing) answer() *atomic.Uint32 {
	return (*atomic.Uint32)(unsafe.Pointer(&m.memory[answerAt]))
}

func (m *mockRing) ringBell() { _ = syscall.Sendmsg(m.bell, []byte{0}, nil, nil, syscall.MSG_NOSIGNAL) }

func (m *mockRing) setHead(head uint64) {
	m.word(headAt).Store(head)
	m.ringBell()
}

func (m *mockRing) commit(bytes []byte) {
	copy(m.memory[ring.HeaderSize+m.head:], bytes)
	m.head += uint64(len(bytes))
	m.setHead(enteredFlag | m.head)
}

func mapped(t *testing.T, fd, size int) []byte {
	memory, err := sys.Map(fd, size)
	require.NoError(t, err)
	t.Cleanup(func() { sys.Unmap(memory) })
	return memory
}

func sealedMemory(t *testing.T, size int) int {
	fd, err := sys.NewSharedMemory("mock", size)
	require.NoError(t, err)
	t.Cleanup(func() { sys.Close(fd) })
	return fd
}

// offerRing greets, and offers whatever the descriptor is. It returns the bell and the interim socket.
func (r rawPeer) offerRing(memory int) (int, int) {
	bell, interim := socketPair(r.t), socketPair(r.t)
	rawPeer{r.t, bell[0]}.write(frame.AppendDetour(nil), interim[1])
	require.NoError(r.t, unixsock.Conn(bell[0]).PutContent(memory))
	r.write(frametest.Greeting())
	r.write(frame.AppendDetour(nil), bell[1])
	sys.CloseAll([]int{bell[1], interim[1]})
	r.t.Cleanup(func() { sys.CloseAll([]int{bell[0], interim[0]}) })
	return bell[0], interim[0]
}

// withMockWriter returns a port that has answered the offer of a ring.
func (s *scope) withMockWriter() (*MessagePort, rawPeer, *mockRing) {
	port, peer := s.withRawPeer()
	memory := sealedMemory(s.t, ring.HeaderSize+ring.MinSize)
	m := &mockRing{memory: mapped(s.t, memory, ring.HeaderSize+ring.MinSize)}
	m.bell, m.interim = peer.offerRing(memory)
	for m.answer().Load() == 0 {
		runtime.Gosched()
	}
	return port, peer, m
}

func (s *scope) requireFails(port *MessagePort, before journal, want string) {
	s.t.Helper()
	assert.Equal(s.t, append(before, closeType), s.await(record(port), len(before)+1))
	assert.Contains(s.t, port.Failure(), want)
	requireLinksWork(s)
}

func TestARingsBytesComeBeforeTheSocketsAndBeforeClose(t *testing.T) {
	s := socketScope(t)
	port, peer, m := s.withMockWriter()
	split := frametest.Message("begun in the ring")
	copy(m.memory[ring.HeaderSize:], slices.Concat(frametest.Message("whole"), split[:11]))
	m.word(headAt).Store(enteredFlag | 27) // with no bell
	peer.write(split[11:])
	peer.finish()
	m.ringBell()
	assert.Equal(t, journal{"whole", "begun in the ring", closeType}, s.await(record(port), 3))
	assert.Empty(t, port.Failure())
}

func TestALinkGoesOnReadingAfterARingThatWasOverWhenItWasOffered(t *testing.T) {
	s := socketScope(t)
	port, peer := s.withRawPeer()
	memory := sealedMemory(t, ring.HeaderSize+ring.MinSize)
	m := &mockRing{memory: mapped(t, memory, ring.HeaderSize)}
	m.word(headAt).Store(enteredFlag | shutFlag)
	peer.offerRing(memory)
	for m.answer().Load() == 0 {
		runtime.Gosched()
	}
	require.Empty(t, port.Failure()) // which waits for the link's turn to end
	peer.write(frametest.Message("later"))
	assert.Equal(t, journal{"later"}, s.await(record(port), 1))
}

func TestBadMemoryForARingClosesItsChannelAlone(t *testing.T) {
	unsealed := func(t *testing.T, size int) int {
		fd, err := syscall.Open(t.TempDir()+"/file", syscall.O_RDWR|syscall.O_CREAT, 0o600)
		require.NoError(t, err)
		require.NoError(t, syscall.Ftruncate(fd, int64(size)))
		t.Cleanup(func() { sys.Close(fd) })
		return fd
	}
	const badSize = "a ring of a size that none can have"
	for _, c := range []struct {
		memory func(t *testing.T, size int) int
		size   int
		want   string
	}{
		{unsealed, ring.MinSize, "a ring that is not sealed against shrinking"},
		{sealedMemory, -1, badSize}, {sealedMemory, ring.MinSize + 8, badSize}, {sealedMemory, 2 * ring.MaxSize, badSize},
	} {
		t.Run(c.want, func(t *testing.T) {
			s := socketScope(t)
			port, peer := s.withRawPeer()
			peer.offerRing(c.memory(t, ring.HeaderSize+c.size))
			s.requireFails(port, nil, c.want)
		})
	}
}

func TestAScribbledRingClosesItsChannelAlone(t *testing.T) {
	const badCount = "a count that does not fit its ring"
	for name, c := range map[string]struct {
		scribble func(m *mockRing)
		want     string
	}{
		"past the end":       {func(m *mockRing) { m.setHead(enteredFlag | m.head + ring.MinSize + 1) }, badCount},
		"backwards":          {func(m *mockRing) { m.setHead(enteredFlag | m.head - 1) }, badCount},
		"a flag cleared":     {func(m *mockRing) { m.setHead(m.head + 8) }, badCount},
		"all ones":           {func(m *mockRing) { m.setHead(1<<64 - 1) }, badCount},
		"a bad frame":        {func(m *mockRing) { m.commit(bytes.Repeat([]byte{0xff}, 64)) }, "unknown kind 255"},
		"descriptors":        {func(m *mockRing) { m.commit(frame.AppendDetour(nil)) }, "do not match its frames"},
		"an unknown buffer":  {func(m *mockRing) { m.commit(frame.AppendReminder(nil, []uint64{1}, nil)) }, "does not have"},
		"forgetting one":     {func(m *mockRing) { m.commit(frame.AppendCount(nil, frame.Forget, 1)) }, "does not have"},
		"too many reminders": {func(m *mockRing) { m.commit(frame.AppendCount(nil, frame.Reminder, 1<<61)) }, "do not add up"},
	} {
		t.Run(name, func(t *testing.T) {
			s := socketScope(t)
			port, _, m := s.withMockWriter()
			m.commit(frametest.Message("before"))
			s.wait(port, -1)
			c.scribble(m)
			s.requireFails(port, journal{"before"}, c.want)
		})
	}
}

func TestAMessageIsItsOwnCopyOnceItHasLeftTheRing(t *testing.T) {
	s := socketScope(t)
	port, _, m := s.withMockWriter()
	large := string(filled(100_000, 1))
	m.commit(slices.Concat(frametest.Message("small"), frametest.Message(large)))
	for port.end().Backlog() < 2 {
		runtime.Gosched()
	}
	clear(m.memory[ring.HeaderSize:])
	assert.True(t, slices.Equal(journal{"small", large}, s.await(record(port), 2)))
}

func TestARingAboveTheReadersLimitIsDeclinedAndMayNotBeUsed(t *testing.T) {
	s := socketScope(t)
	s.SetQueueLimit(ring.MinSize)
	port, _, m := s.withMockWriter()
	assert.EqualValues(t, 1, m.answer().Load())
	m.commit(frametest.Message("anyway"))
	s.requireFails(port, nil, "a ring that was declined")
}

func TestAReaderGivesUpTheRingOfAWriterThatHasStopped(t *testing.T) {
	s := socketScope(t)
	port, peer, m := s.withMockWriter()
	m.commit(frametest.Message("last"))
	got := record(port)
	s.await(got, 1)
	s.endPeriods(2)
	assert.NotZero(t, m.word(headAt).Load()&shutFlag)
	assert.Zero(t, processHub.CountRings())
	peer.write(frametest.Message("on the socket"))
	assert.Equal(t, journal{"last", "on the socket"}, s.await(got, 2))
}

// receive waits for so many bytes, and returns the descriptor that comes with them, or -1.
func (r rawPeer) receive(size int) ([]byte, int) {
	bytes, control := make([]byte, size), make([]byte, syscall.CmsgSpace(4))
	n, controlSize, _, _, err := syscall.Recvmsg(r.fd, bytes, control, syscall.MSG_WAITALL|syscall.MSG_CMSG_CLOEXEC)
	require.NoError(r.t, err)
	require.Equal(r.t, size, n)
	if controlSize == 0 {
		return bytes, -1
	}
	fd := int(binary.NativeEndian.Uint32(control[syscall.CmsgLen(0):]))
	r.t.Cleanup(func() { sys.Close(fd) })
	return bytes, fd
}

// invite has the port offer a ring, and returns the bell's socket and the interim one, as an earlier release would find them.
func (r rawPeer) invite() (bell, interim rawPeer) {
	r.write(frame.AppendInvitation(frame.AppendGreeting(nil, frame.NewToken(frame.OffersRings))))
	r.receive(frame.GreetingLength)
	follow := func(from rawPeer) rawPeer {
		bytes, fd := from.receive(frame.HeaderSize)
		require.Equal(r.t, frame.AppendDetour(nil), bytes)
		return rawPeer{r.t, fd}
	}
	bell = follow(r)
	return bell, follow(bell)
}

func TestAnOfferThatIsTakenForTwoDetoursLosesNothing(t *testing.T) {
	s := socketScope(t)
	port, peer := s.withRawPeer()
	bell, interim := peer.invite()
	require.NoError(t, syscall.Shutdown(bell.fd, syscall.SHUT_RDWR))
	awaitRings(processHub, link.RingCount{})
	s.send(port, "onward")
	got, _ := interim.receive(16)
	assert.Equal(t, frametest.Message("onward"), got)
}

func TestAReaderThatLiesAboutItsRingClosesItsChannelAlone(t *testing.T) {
	for name, scribble := range map[string]func(m *mockRing){
		"taken more than was written": func(m *mockRing) { m.word(tailAt).Store(1 << 40) },
		"changed the head":            func(m *mockRing) { m.word(headAt).Add(8) },
	} {
		t.Run(name, func(t *testing.T) {
			s := socketScope(t)
			port, peer := s.withRawPeer()
			bell, _ := peer.invite()
			_, memory := bell.receive(1)
			assert.ErrorIs(t, syscall.Ftruncate(memory, 0), syscall.EPERM)
			m := &mockRing{memory: mapped(t, memory, ring.HeaderSize), bell: bell.fd}
			m.answer().Store(ring.MinSize + 1)
			m.ringBell()
			for !link.Of(port.end()).WritesToRing() {
				runtime.Gosched()
			}
			scribble(m)
			require.NoError(t, port.Send(filled(2*ring.MinSize, 1)))
			s.requireFails(port, nil, "a count that does not fit its ring")
		})
	}
}

// FuzzRing puts bytes into a ring, shows them with two heads of any value, and overwrites the rest of the header. Whatever they are,
// the port ends with close, and nothing is left behind.
func FuzzRing(f *testing.F) {
	frames := slices.Concat(frametest.Message("a"), frametest.Parcel("b", frame.Port{Spent: true}), frametest.Message(string(filled(3000, 1))))
	f.Add(frames, uint64(enteredFlag|20), uint64(enteredFlag|len(frames)), []byte{}, []byte{})
	f.Add(frames, uint64(enteredFlag|shutFlag|16), uint64(enteredFlag|ring.MinSize), []byte{1, 2, 3}, frames[16:])
	f.Add(frame.AppendReminder(nil, []uint64{1}, []byte("c")), uint64(shutFlag), uint64(enteredFlag|32), filled(400, 2), frame.AppendDetour(nil))
	f.Add(frametest.Header(frame.Message, 1<<30, 0), uint64(enteredFlag|8), uint64(enteredFlag|ring.MinSize+8), []byte{}, []byte{0})
	f.Fuzz(func(t *testing.T, bytes []byte, first, second uint64, header, onSocket []byte) {
		s := socketScope(t)
		port, peer, m := s.withMockWriter()
		copy(m.memory[ring.HeaderSize:], bytes)
		m.setHead(first)
		s.run()
		copy(m.memory[8:ring.HeaderSize], header)
		m.setHead(second)
		peer.offer(onSocket, 0)
		peer.finish()
		rawPeer{t, m.interim}.finish()
		s.portsUntilClose(port)
	})
}
