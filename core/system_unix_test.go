//go:build unix

package core

import (
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func openDescriptors(t *testing.T) int {
	entries, err := os.ReadDir("/dev/fd")
	require.NoError(t, err)
	return len(entries)
}

func watchDescriptor(_ *testing.T, fd int) (isOpen func() bool) {
	return func() bool { return syscall.Fstat(fd, new(syscall.Stat_t)) == nil }
}

func socketPair(t testing.TB) [2]int {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	require.NoError(t, err)
	syscall.CloseOnExec(pair[0])
	syscall.CloseOnExec(pair[1])
	return pair
}

const pollIn, pollOut = unix.POLLIN, unix.POLLOUT

func isSignalled(t testing.TB, fd int) bool { return polls(t, fd, pollIn) }

func polls(t testing.TB, fd int, event int16) bool {
	request := []unix.PollFd{{Fd: int32(fd), Events: event}}
	for {
		_, err := unix.Poll(request, 0)
		if err != syscall.EINTR { //nolint:errorlint // package unix never wraps
			require.NoError(t, err)
			return request[0].Revents == event
		}
	}
}

func (r rawPeer) write(bytes []byte, descriptors ...int) {
	var control []byte
	if len(descriptors) > 0 {
		control = syscall.UnixRights(descriptors...)
	}
	require.NoError(r.t, syscall.Sendmsg(r.fd, bytes, control, nil, unix.MSG_NOSIGNAL))
}

func (r rawPeer) finish() { require.NoError(r.t, syscall.Shutdown(r.fd, syscall.SHUT_WR)) }

func writeTo(fd int, bytes []byte) (int, error) { return syscall.Write(fd, bytes) }
