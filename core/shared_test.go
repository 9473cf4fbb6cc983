package core

import (
	"os"
	"runtime"
	"slices"
	"strconv"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/internal/attachment"
	"niso/core/internal/link/frame"
	"niso/core/internal/link/frame/frametest"
	"niso/core/internal/link/unixsock"
	"niso/core/internal/sys"
)

func (s *scope) sharedBuffer(size int) *SharedBuffer {
	b, err := NewSharedBuffer(size)
	require.NoError(s.t, err)
	return b
}

func (s *scope) sendWith(p *MessagePort, message string, transfer []*MessagePort, values ...any) {
	s.t.Helper()
	attachments := make([]Attachment, len(values))
	for i, value := range values {
		attachments[i].Value = value
	}
	require.NoError(s.t, p.SendWithAttachments([]byte(message), transfer, attachments))
}

// next waits for a message. The caller releases its event.
func (s *scope) next(p *MessagePort) *MessageEvent {
	s.t.Helper()
	require.EqualValues(s.t, WaitMessage, s.wait(p, -1), p.Failure())
	return keep(s, p.Receive())
}

// awaitNoResources lets time pass for a ring, whose reader may remember a buffer.
func (s *scope) awaitNoResources() {
	for attachment.CountResources() > 0 {
		s.endPeriods(1)
		runtime.Gosched()
	}
}

func TestASharedBufferIsOneMemoryAndEndsWithItsLastHolder(t *testing.T) {
	hereAndAbroad(t, 0, func(t *testing.T, s *scope, near, far *MessagePort) {
		buffer := s.sharedBuffer(3 << 20)
		bytes := buffer.Bytes()
		s.sendWith(near, "twice", nil, buffer, buffer)
		buffer.Release()

		event := s.next(far)
		require.Len(t, event.Attachments(), 2)
		arrived := event.Attachments()[0].Value.(*SharedBuffer)
		assert.Same(t, arrived, event.Attachments()[1].Value)
		assert.Equal(t, "twice", string(event.Data()))
		assert.Len(t, arrived.Bytes(), len(bytes))
		require.True(t, arrived.Retain())
		s.release(event)

		arrived.Bytes()[len(bytes)-1] = 7
		s.sendWith(far, "", nil, arrived)
		arrived.Release()
		event = s.next(near)
		assert.EqualValues(t, 7, event.Attachments()[0].Value.(*SharedBuffer).Bytes()[len(bytes)-1])
		s.release(event)
		s.awaitNoResources()
		assert.Nil(t, arrived.Bytes())
		assert.ErrorContains(t, near.SendWithAttachments(nil, nil, []Attachment{{Value: arrived}}), "index 0 has been freed")
	})
}

func TestDescriptorsKeepTheirPlacesBesidePortsAndInABacklog(t *testing.T) {
	hereAndAbroad(t, 0, func(t *testing.T, s *scope, near, far *MessagePort) {
		reader, writer, err := os.Pipe()
		require.NoError(t, err)
		descriptor, err := NewDescriptor(int(writer.Fd()))
		require.NoError(t, err)
		require.NoError(t, writer.Close())
		empty := s.sharedBuffer(0)
		stays, leaves := s.channel()
		s.sendWith(stays, "inner", nil, descriptor)
		s.sendWith(near, "outer", []*MessagePort{leaves}, empty, descriptor)
		descriptor.Release()
		empty.Release()

		outer := s.next(far)
		require.Len(t, outer.Ports(), 1)
		assert.Empty(t, outer.Attachments()[0].Value.(*SharedBuffer).Bytes())
		inner := s.next(outer.Ports()[0])
		for _, event := range []*MessageEvent{inner, outer} {
			attachments := event.Attachments()
			_, err = syscall.Write(attachments[len(attachments)-1].Value.(*Descriptor).FD(), event.Data())
			require.NoError(t, err)
			s.release(event)
		}
		text, err := os.ReadFile("/proc/self/fd/" + strconv.Itoa(int(reader.Fd()))) // ends when no writer is left
		require.NoError(t, err)
		assert.Equal(t, "innerouter", string(text))
		require.NoError(t, reader.Close())
	})
}

func TestAResourceThatCannotBeMadeSaysWhy(t *testing.T) {
	_, err := NewDescriptor(-1)
	assert.EqualError(t, err, "TypeError: descriptor -1 is not open")
	_, err = NewSharedBuffer(MaxSharedBufferSize + 1)
	assert.ErrorIs(t, err, QuotaExceededError)
}

func TestASharedBufferCountsOnceTowardsItsQueuesLimit(t *testing.T) {
	s := newScope(t, Options{Counted: true, QueueLimit: 1 << 20})
	near, far := s.channel()
	one, other := s.sharedBuffer(3<<19), s.sharedBuffer(3<<19)
	defer one.Release()
	defer other.Release()
	for range 100 {
		s.sendWith(near, "", nil, one)
	}
	s.sendWith(near, "", nil, other)
	require.ErrorIs(t, near.Send(nil), ErrQueueFull)
	for range 101 {
		s.release(s.next(far))
	}
	assert.Zero(t, near.BufferedAmount())
}

func TestAHostsAttachmentKeepsTheOthersInTheProcessToo(t *testing.T) {
	s := socketScope(t)
	near, far := s.overSocket()
	buffer := s.sharedBuffer(1)
	s.sendWith(near, "lost", nil, buffer, "the host's")
	buffer.Release()
	assert.Equal(t, journal{messageErrorType}, s.await(record(far), 1))
	s.awaitNoResources()
}

func TestAPeerThatReadsNoContainersGetsAMessageError(t *testing.T) {
	s := socketScope(t)
	port, peer := s.withRawPeer()
	peer.write(append(frametest.Greeting(), frametest.Message("greeted")...))
	s.await(record(port), 1)
	buffer := s.sharedBuffer(1)
	defer buffer.Release()
	s.sendWith(port, "four", nil, buffer)
	require.NoError(t, s.Flush(-1))
	bytes := make([]byte, 256)
	n, err := syscall.Read(peer.fd, bytes)
	require.NoError(t, err)
	assert.Contains(t, string(bytes[:n]), string(frame.AppendCount(nil, frame.Unreadable, 4)))
}

// contain returns a container with the descriptor, which it closes.
func contain(t *testing.T, fd int) int {
	pair := socketPair(t)
	t.Cleanup(func() { sys.CloseAll(pair[:]) })
	require.NoError(t, unixsock.Conn(pair[0]).PutContent(fd))
	sys.Close(fd)
	return pair[1]
}

func TestABadContainerClosesItsChannelAlone(t *testing.T) {
	open := func(t *testing.T, path string, flags int) int {
		fd, err := syscall.Open(path, flags, 0o600)
		require.NoError(t, err)
		return fd
	}
	memory := func(t *testing.T, size int) int {
		fd, err := sys.NewSharedMemory("test", size)
		require.NoError(t, err)
		return fd
	}
	shared := frame.Container(frame.SharedMemory)
	withBacklog := shared
	withBacklog.Unread = frametest.Message("")
	for want, c := range map[string]struct {
		ports     []frame.Port
		container func(t *testing.T) int
	}{
		"is not sealed against shrinking": {[]frame.Port{shared}, func(t *testing.T) int {
			return contain(t, open(t, t.TempDir()+"/file", syscall.O_RDWR|syscall.O_CREAT))
		}},
		"cannot map: permission denied": {[]frame.Port{shared}, func(t *testing.T) int {
			fd := memory(t, 1)
			defer sys.Close(fd)
			return contain(t, open(t, "/proc/self/fd/"+strconv.Itoa(fd), syscall.O_RDONLY))
		}},
		"above the limit of 274877906944": {[]frame.Port{shared}, func(t *testing.T) int { return contain(t, memory(t, 1<<40)) }},
		"of an unknown kind":              {[]frame.Port{frame.Container(200)}, func(t *testing.T) int { return contain(t, memory(t, 1)) }},
		"do not add up":                   {[]frame.Port{withBacklog}, func(t *testing.T) int { return contain(t, memory(t, 1)) }},
		"ports do not add up":             {[]frame.Port{shared, {}}, func(t *testing.T) int { return contain(t, memory(t, 1)) }},
		"does not hold exactly one descriptor": {[]frame.Port{shared}, func(t *testing.T) int {
			pair := socketPair(t)
			t.Cleanup(func() { sys.CloseAll(pair[:]) })
			return pair[0]
		}},
	} {
		t.Run(want, func(t *testing.T) {
			s := socketScope(t)
			port, peer := s.withRawPeer()
			peer.write(slices.Concat(frametest.Greeting(), frametest.Message("before")))
			peer.write(frametest.Parcel("", c.ports...), c.container(t))
			assert.Equal(t, journal{"before", closeType}, s.await(record(port), 2))
			assert.Contains(t, port.Failure(), want)
			requireLinksWork(s)
			s.awaitNoResources()
		})
	}
}

func TestAServersLargestMessageCoversSharedBuffers(t *testing.T) {
	s := socketScope(t)
	server, path := s.listenWith(ListenOptions{MaxMessageSize: 4096})
	client := s.connectApart(path)
	port := s.accept(server)
	buffer := s.sharedBuffer(4096)
	defer buffer.Release()
	s.sendWith(client, "", nil, buffer)
	s.sendWith(client, "1", nil, buffer)
	assert.Equal(t, journal{"", closeType}, s.await(record(port), 2))
	assert.Contains(t, port.Failure(), "4097 bytes with its shared buffers")
}
