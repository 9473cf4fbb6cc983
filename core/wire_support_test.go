package core

import (
	"os"
	"runtime"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/internal/frame"
)

// wiredScope returns a counted scope, and ends the test with a check that no socket is left.
func wiredScope(t *testing.T) *scope {
	before, alive := openDescriptors(t), TakeCensus()
	t.Cleanup(func() {
		for stationCount() > 0 {
			runtime.Gosched()
		}
		if stopped := wire.pump.stopped; stopped != nil {
			<-stopped
		}
		keepApart(false)
		assert.LessOrEqual(t, openDescriptors(t), before, "open descriptors")
		assert.Equal(t, alive, TakeCensus())
	})
	return countedScope(t)
}

func openDescriptors(t *testing.T) int {
	entries, err := os.ReadDir("/proc/self/fd")
	require.NoError(t, err)
	return len(entries)
}

func stationCount() int {
	wire.lock()
	defer wire.unlock()
	return len(wire.stations)
}

func keepApart(apart bool) {
	wire.lock()
	defer wire.unlock()
	wire.apart = apart
	for s := range wire.stations {
		wire.touch(s)
	}
}

func socketPair(t testing.TB) [2]int {
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	require.NoError(t, err)
	return pair
}

func (s *scope) fromFD(fd int) *MessagePort {
	s.t.Helper()
	p, err := s.FromFD(int32(fd))
	require.NoError(s.t, err)
	return keep(s, p)
}

// overSocket returns a channel whose ends have a socket between them.
func (s *scope) overSocket() (near, far *MessagePort) {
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

// A rawPeer is the other side of a port's socket, on which a test writes frames by hand.
type rawPeer struct {
	t  testing.TB
	fd int
}

func (s *scope) withRawPeer() (*MessagePort, rawPeer) {
	pair := socketPair(s.t)
	s.t.Cleanup(func() { assert.NoError(s.t, syscall.Close(pair[1])) })
	return s.fromFD(pair[0]), rawPeer{s.t, pair[1]}
}

func (r rawPeer) write(bytes []byte, descriptors ...int) {
	var control []byte
	if len(descriptors) > 0 {
		control = syscall.UnixRights(descriptors...)
	}
	require.NoError(r.t, syscall.Sendmsg(r.fd, bytes, control, nil, syscall.MSG_NOSIGNAL))
}

func (r rawPeer) finish() { require.NoError(r.t, syscall.Shutdown(r.fd, syscall.SHUT_WR)) }

func greeting() []byte { return frame.AppendGreeting(nil, frame.Token{1}) }

func plainFrame(text string) []byte { return frame.Append(nil, frame.Message, []byte(text)) }

func parcelFrame(text string, ports ...frame.Port) []byte {
	bytes, descriptors := frame.BeginParcel(nil, []byte(text), len(ports)), 0
	for _, port := range ports {
		start := len(bytes)
		bytes = frame.EndPort(append(frame.BeginPort(bytes, port), port.Unread...), start, port.UnreadDescriptors)
		descriptors += port.Sockets + port.UnreadDescriptors
	}
	frame.EndParcel(bytes, descriptors)
	return bytes
}
