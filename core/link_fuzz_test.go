//go:build unix

package core

import (
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"niso/core/internal/link/frame"
	"niso/core/internal/link/frame/frametest"
)

// FuzzLink writes a greeting and then two pieces to a port's socket, each with up to three descriptors.
// Whatever they are, the port ends with close, as may those that it receives, and nothing is left behind.
// With onward set, each received port first goes through another socket, which writes out again what was read.
func FuzzLink(f *testing.F) {
	inner := frametest.Parcel("inner", frame.Port{Sockets: 1, Greeted: true, Unread: frametest.Message("old")})
	for _, onward := range []bool{false, true} {
		f.Add(frametest.Message("a"), uint8(0), frame.AppendCount(frame.AppendCount(nil, frame.Unreadable, 3), frame.Receipt, 0), uint8(0), onward)
		f.Add(inner[:20], uint8(1), inner[20:], uint8(0), onward)
		f.Add(frametest.Greeting(), uint8(0), frame.AppendDetour(nil), uint8(1), onward)
		f.Add(frametest.Parcel("", frame.Port{Spent: true}), uint8(0), frame.Append(nil, frame.Refusal, nil), uint8(0), onward)
		f.Add(frametest.Parcel("", frame.Port{Sockets: 2, Greeted: true, Unsent: []byte("x"), Unread: inner, UnreadDescriptors: 1}), uint8(3), inner, uint8(1), onward)
		f.Add(frametest.Parcel("", frame.Port{Sockets: 1, Greeted: true, Outstanding: 9, Unread: frame.AppendDetour(nil), UnreadDescriptors: 1}), uint8(2), []byte{}, uint8(0), onward)
	}
	f.Fuzz(func(t *testing.T, first []byte, withFirst uint8, second []byte, withSecond uint8, onward bool) {
		s := socketScope(t)
		port, peer := s.withRawPeer()
		peer.write(frametest.Greeting())
		peer.offer(first, withFirst%4)
		peer.offer(second, withSecond%4)
		peer.finish()

		received := s.portsUntilClose(port)
		for len(received) > 0 {
			p := received[0]
			if onward {
				near, far := s.overSocket()
				require.NoError(t, near.Send(nil, p))
				near.Close()
				moved := s.portsUntilClose(far)
				require.Len(t, moved, 1, "the port was lost on its way: %s", far.Failure())
				p = moved[0]
			}
			received = received[1:]
			for event := p.Receive(); event != nil; event = p.Receive() {
				for _, nested := range keep(s, event).Ports() {
					received = append(received, keep(s, nested))
				}
			}
		}
	})
}

// offer writes bytes with sockets whose other sides have closed. The link may have hung up already.
func (r rawPeer) offer(bytes []byte, sockets uint8) {
	var descriptors []int
	var control []byte
	for range sockets {
		pair := socketPair(r.t)
		require.NoError(r.t, syscall.Close(pair[1]))
		descriptors = append(descriptors, pair[0])
		control = syscall.UnixRights(descriptors...)
	}
	if len(bytes) > 0 {
		_ = syscall.Sendmsg(r.fd, bytes, control, nil, unix.MSG_NOSIGNAL)
	}
	for _, fd := range descriptors {
		require.NoError(r.t, syscall.Close(fd))
	}
}

func (s *scope) portsUntilClose(p *MessagePort) (received []*MessagePort) {
	listen(p, messageType, Listen(func(e *MessageEvent) {
		for _, port := range e.Ports() {
			received = append(received, keep(s, port))
		}
	}))
	const watchdog = time.Minute
	closing := new(probe)
	listen(p, closeType, closing)
	p.Start()
	for start := time.Now(); closing.calls == 0; {
		_, err := s.Run(watchdog)
		require.NoError(s.t, err)
		require.Less(s.t, time.Since(start), watchdog, "the port never closed")
	}
	return received
}
