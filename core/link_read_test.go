//go:build unix

package core

import (
	"runtime"
	"slices"
	"syscall"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/internal/link/frame"
	"niso/core/internal/link/frame/frametest"
)

func TestAStreamThatIsNotTheProtocolSaysSo(t *testing.T) {
	later := frametest.Greeting()
	later[12] = 2
	for want, bytes := range map[string][]byte{
		"something that is not niso's protocol":                           []byte("GET / HTTP/1.1\r\n"),
		"version 2 of niso's protocol, but this process speaks version 1": later,
		"not niso's protocol":                                             frametest.Message("before any greeting"),
	} {
		t.Run(want, func(t *testing.T) {
			s := socketScope(t)
			port, peer := s.withRawPeer()
			peer.write(bytes)
			assert.Equal(t, journal{closeType}, s.await(record(port), 1))
			assert.Contains(t, port.Failure(), want)
		})
	}
}

func TestABadFrameClosesItsChannelAlone(t *testing.T) {
	ofKind := func(domain, kind int) func(*testing.T) int {
		return func(t *testing.T) int {
			fd, err := syscall.Socket(domain, kind, 0)
			require.NoError(t, err)
			return fd
		}
	}
	file := func(t *testing.T) int {
		fd, err := syscall.Open("/dev/null", syscall.O_RDONLY, 0)
		require.NoError(t, err)
		return fd
	}
	socket := func(t *testing.T) int {
		pair := socketPair(t)
		require.NoError(t, syscall.Close(pair[1]))
		return pair[0]
	}
	onePort := frametest.Parcel("x", frame.Port{Sockets: 1})
	manyPorts := frametest.Parcel("x")
	manyPorts[10] = 1
	cases := []struct {
		want       string
		bytes      []byte
		descriptor func(*testing.T) int
	}{
		{"unknown kind 200", frametest.Header(200, 0, 0), nil},
		{"1073741825 bytes, above the limit", frametest.Header(frame.Message, 1<<30+1, 0), nil},
		{"4294967295 bytes, above the limit", frametest.Header(frame.Parcel, 1<<32-1, 0), nil},
		{"too short", frametest.Header(frame.Receipt, 0, 0), nil},
		{"wrong number of descriptors", frametest.Header(frame.Message, 0, 1), nil},
		{"a receipt for more", frame.AppendCount(nil, frame.Receipt, 1), nil},
		{"an outstanding weight", frame.AppendCount(nil, frame.Outstanding, 1<<62), nil},
		{"do not add up", manyPorts, nil},
		{"do not match its frames", onePort, nil},
		{"descriptors that do not match", frame.AppendCount(nil, frame.Receipt, 0), socket},
		{"is not a socket", onePort, file},
		{"is not a stream socket", onePort, ofKind(syscall.AF_UNIX, syscall.SOCK_DGRAM)},
		{"is not connected", onePort, ofKind(syscall.AF_UNIX, syscall.SOCK_STREAM)},
		{"is not a Unix socket", onePort, ofKind(syscall.AF_INET, syscall.SOCK_STREAM)},
	}
	for _, c := range cases {
		t.Run(c.want, func(t *testing.T) {
			s := socketScope(t)
			near, far := s.overSocket()
			port, peer := s.withRawPeer()
			got := record(port)
			peer.write(append(frametest.Greeting(), frametest.Message("good")...))
			s.await(got, 1)
			if c.descriptor == nil {
				peer.write(c.bytes)
			} else {
				fd := c.descriptor(t)
				peer.write(c.bytes, fd)
				require.NoError(t, syscall.Close(fd))
			}
			assert.Equal(t, journal{"good", closeType}, s.await(got, 2))
			assert.Contains(t, port.Failure(), c.want)

			s.send(near, "unharmed")
			assert.Equal(t, journal{"unharmed"}, s.await(record(far), 1))
		})
	}
}

func TestABadBacklogClosesOnlyItsOwnPort(t *testing.T) {
	s := socketScope(t)
	carrier, peer := s.withRawPeer()
	peer.write(append(frametest.Greeting(), frametest.Parcel("", frame.Port{Greeted: true, Unread: append(frametest.Message("good"), frametest.Header(99, 0, 0)...)})...))
	port := s.awaitPort(carrier)
	assert.Equal(t, journal{"good", closeType}, s.await(record(port), 2))
	assert.Contains(t, port.Failure(), "unknown kind 99")
	assert.Empty(t, carrier.Failure())
}

func TestWhatAFrameClaimsIsNotAllocated(t *testing.T) {
	s := socketScope(t)
	port, peer := s.withRawPeer()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	peer.write(slices.Concat(frametest.Greeting(), frametest.Header(frame.Message, 1<<30, 0), make([]byte, 1000)))
	peer.write(make([]byte, 100_000))
	peer.finish()
	assert.Equal(t, journal{closeType}, s.await(record(port), 1))
	runtime.ReadMemStats(&after)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(4<<20))
	assert.Equal(t, "the other process ended in the middle of a message", port.Failure())
}

// The port moves on once the link has read each possible number of bytes of a frame that has a port in it.
func TestAPortMovesAtEveryByteOfAnArrivingFrame(t *testing.T) {
	stream := frametest.Parcel("carried", frame.Port{Sockets: 1, Greeted: true, Unread: frametest.Message("nested")})
	for cut := 1; cut < len(stream); cut++ {
		s := socketScope(t)
		near, far := s.overSocket()
		port, peer := s.withRawPeer()
		inner := socketPair(t)
		peer.write(append(frametest.Greeting(), frametest.Message("first")...))
		peer.write(stream[:cut], inner[0])
		require.NoError(t, syscall.Close(inner[0]))
		require.NoError(t, syscall.Close(inner[1]))
		for peer.isUnread() {
			runtime.Gosched()
		}

		require.NoError(t, near.Send(nil, port))
		peer.write(append(slices.Clone(stream[cut:]), frametest.Message("last")...))
		moved := s.awaitPort(far)
		var nested *journal
		listen(moved, messageType, Listen(func(e *MessageEvent) {
			for _, p := range e.Ports() {
				nested = record(keep(s, p))
			}
		}))
		require.Equal(t, journal{"first", "carried", "last"}, s.await(record(moved), 3), "cut at %d", cut)
		require.Equal(t, journal{"nested", closeType}, s.await(nested, 2))
		s.finish()
	}
}

// isUnread reports whether the other side of the socket has yet to read some of what was written.
func (r rawPeer) isUnread() bool {
	var size int32
	_, _, errno := syscall.Syscall(syscall.SYS_IOCTL, uintptr(r.fd), syscall.TIOCOUTQ, uintptr(unsafe.Pointer(&size)))
	require.Zero(r.t, errno)
	return size > 0
}

func TestPortsNestedDeeplyCrossWithoutRecursion(t *testing.T) {
	const depth = 20_000
	s := socketScope(t)
	near, far := s.overSocket()
	var inner []*MessagePort
	for range depth {
		sender, holder := s.channel()
		require.NoError(t, sender.Send([]byte("layer"), inner...))
		sender.Close()
		inner = []*MessagePort{holder}
	}
	require.NoError(t, near.Send(nil, inner...))
	layers := 0
	for ports := []*MessagePort{s.awaitPort(far)}; len(ports) > 0; layers++ {
		ports = keep(s, ports[0].Receive()).Ports()
	}
	assert.Equal(t, depth, layers)
}
