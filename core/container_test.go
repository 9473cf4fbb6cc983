//go:build linux

package core

import (
	"slices"
	"strconv"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/internal/link/frame"
	"niso/core/internal/link/frame/frametest"
	"niso/core/internal/link/unixsock"
	"niso/core/internal/sys"
)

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
	unsafeMemory := "is not sealed against shrinking"
	if !sys.HasSeals {
		unsafeMemory = "is not a file without a name"
	}
	shared := frame.Container(frame.SharedMemory)
	withBacklog := shared
	withBacklog.Unread = frametest.Message("")
	for want, c := range map[string]struct {
		ports     []frame.Port
		container func(t *testing.T) int
	}{
		unsafeMemory: {[]frame.Port{shared}, func(t *testing.T) int {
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
