package sys

import (
	"errors"
	"syscall"
)

// MaxDescriptors is how many descriptors one [Send] can carry.
const MaxDescriptors = 253

// What a socket call can say besides an error of the system's.
var (
	// ErrAgain means that the call would have had to wait.
	ErrAgain = errors.New("the socket is not ready")
	// ErrShortage means that the process or the system is out of descriptors or buffers for now.
	ErrShortage = errors.New("out of descriptors")
)

const socketType = syscall.SOCK_STREAM | syscall.SOCK_CLOEXEC

// Every call passes MSG_DONTWAIT, since O_NONBLOCK is shared with whoever held the socket before.
func classify(err error) error {
	switch errno, _ := err.(syscall.Errno); errno { //nolint:errorlint // package syscall never wraps
	case syscall.EAGAIN, syscall.EINTR:
		return ErrAgain
	case syscall.EMFILE, syscall.ENFILE, syscall.ETOOMANYREFS, syscall.ENOBUFS, syscall.ENOMEM:
		return ErrShortage
	}
	return err
}

// SocketPair returns two connected sockets.
func SocketPair() ([2]int, error) {
	pair, err := syscall.Socketpair(syscall.AF_UNIX, socketType, 0)
	if err == nil {
		Owned.add(pair[0])
		Owned.add(pair[1])
	}
	return pair, err
}

// CheckSocket returns an error, worded to follow the descriptor's name, unless it is a connected Unix stream socket.
func CheckSocket(fd int) error {
	domain, err := syscall.GetsockoptInt(fd, syscall.SOL_SOCKET, syscall.SO_DOMAIN)
	switch {
	case errors.Is(err, syscall.EBADF):
		return errors.New("is not open")
	case err != nil:
		return errors.New("is not a socket")
	case domain != syscall.AF_UNIX:
		return errors.New("is not a Unix socket")
	}
	if kind, _ := syscall.GetsockoptInt(fd, syscall.SOL_SOCKET, syscall.SO_TYPE); kind != syscall.SOCK_STREAM {
		return errors.New("is not a stream socket")
	}
	if _, err := syscall.Getpeername(fd); err != nil {
		return errors.New("is not connected")
	}
	return nil
}

// TakeOver makes a socket of the host's niso's own.
func TakeOver(fd int) {
	syscall.CloseOnExec(fd)
	_ = syscall.SetsockoptInt(fd, syscall.SOL_SOCKET, syscall.SO_PASSCRED, 0) // or [Read] would always report descriptors
	Owned.add(fd)
}

// GiveUp makes a socket of niso's the host's.
func GiveUp(fd int) { Owned.remove(fd) }

// Close frees a socket of niso's.
func Close(fd int) {
	Owned.remove(fd)
	_ = syscall.Close(fd)
}

// StopWriting shows the other side the end of the stream, even if some process has a copy of the descriptor.
func StopWriting(fd int) { _ = syscall.Shutdown(fd, syscall.SHUT_WR) }

// Send writes as much as fits. If that is anything, the descriptors have gone with the first byte.
func Send(fd int, data []byte, descriptors []int) (int, error) {
	var control []byte
	if len(descriptors) > 0 {
		control = syscall.UnixRights(descriptors...)
	}
	n, err := syscall.SendmsgN(fd, data, control, nil, syscall.MSG_DONTWAIT|syscall.MSG_NOSIGNAL)
	return n, classify(err)
}

// Control is room for what comes with the bytes of one [Peek].
type Control [4*MaxDescriptors + 256]byte

// Peek copies what has arrived, and the next descriptors, without removing either: a plain read would
// destroy descriptors that the process has no room for. If there is no room, starved is true.
//
// The descriptors may belong to later bytes than these. The [Read] that follows tells.
func Peek(fd int, buffer []byte, control *Control) (n int, descriptors []int, starved bool, err error) {
	n, controlSize, flags, _, err := syscall.Recvmsg(fd, buffer, control[:], syscall.MSG_PEEK|syscall.MSG_DONTWAIT|syscall.MSG_CMSG_CLOEXEC)
	if err != nil {
		return 0, nil, false, classify(err)
	}
	if controlSize > 0 {
		descriptors = receivedDescriptors(control[:controlSize])
	}
	if starved = flags&syscall.MSG_CTRUNC != 0; starved {
		CloseAll(descriptors)
		descriptors = nil
	}
	return n, descriptors, starved, nil
}

func receivedDescriptors(control []byte) (descriptors []int) {
	const pidDescriptor = 4 // SCM_PIDFD, which an earlier holder of the socket can have asked for
	messages, _ := syscall.ParseSocketControlMessage(control)
	for _, message := range messages {
		if message.Header.Type == pidDescriptor {
			message.Header.Type = syscall.SCM_RIGHTS
		}
		rights, _ := syscall.ParseUnixRights(&message)
		descriptors = append(descriptors, rights...)
	}
	for _, fd := range descriptors {
		Owned.add(fd)
	}
	return descriptors
}

// CloseAll is [Close] for each.
func CloseAll(descriptors []int) {
	for _, fd := range descriptors {
		Close(fd)
	}
}

// Read removes bytes that have arrived, and reports whether it dropped descriptors that came with them.
// No bytes and no error is the end of the stream.
func Read(fd int, buffer []byte) (n int, hadDescriptors bool, err error) {
	n, _, flags, _, err := syscall.Recvmsg(fd, buffer, nil, syscall.MSG_DONTWAIT)
	if err != nil {
		return 0, false, classify(err)
	}
	return n, flags&syscall.MSG_CTRUNC != 0, nil
}

// IsShortage reports whether a call failed for lack of descriptors or buffers.
func IsShortage(err error) bool { return errors.Is(classify(err), ErrShortage) }
