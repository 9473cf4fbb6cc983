//go:build unix

package sys

import (
	"errors"
	"syscall"
)

// HasSockets says whether ports can reach other processes.
const HasSockets = true

// SocketPair returns two connected sockets.
func SocketPair() ([2]int, error) {
	Owned.beginChange()
	defer Owned.endChange()
	pair, err := newSocketPair()
	if err == nil {
		Owned.add(pair[0])
		Owned.add(pair[1])
	}
	return pair, err
}

// CheckSocket returns an error, worded to follow the descriptor's name, unless it is a connected Unix stream socket.
func CheckSocket(fd int) error {
	kind, err := syscall.GetsockoptInt(fd, syscall.SOL_SOCKET, syscall.SO_TYPE)
	switch domain, connected := socketState(fd); {
	case IsNotOpen(err):
		return errors.New("is not open")
	case err != nil:
		return errors.New("is not a socket")
	case domain != syscall.AF_UNIX:
		return errors.New("is not a Unix socket")
	case kind != syscall.SOCK_STREAM:
		return errors.New("is not a stream socket")
	case !connected:
		return errors.New("is not connected")
	}
	return nil
}

// TakeOver makes a socket of the host's niso's own. It returns false if it is that already.
func TakeOver(fd int) bool {
	isNew := Owned.add(fd)
	if isNew {
		prepareSocket(fd)
	}
	return isNew
}

// StopWriting shows the other side the end of the stream, even if some process has a copy of the descriptor.
func StopWriting(fd int) { _ = syscall.Shutdown(fd, syscall.SHUT_WR) }
