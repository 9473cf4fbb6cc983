package sys

import (
	"bytes"
	"errors"
	"syscall"
	"unsafe"
)

// Limits of one [Send].
const (
	MaxDescriptors = 253
	MaxPieces      = 64
)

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
	Owned.beginChange()
	defer Owned.endChange()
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
	kind, _ := syscall.GetsockoptInt(fd, syscall.SOL_SOCKET, syscall.SO_TYPE)
	if kind != syscall.SOCK_STREAM {
		return errors.New("is not a stream socket")
	}
	_, err = syscall.Getpeername(fd)
	if err != nil {
		return errors.New("is not connected")
	}
	return nil
}

// TakeOver makes a socket of the host's niso's own. It returns false if it is that already.
func TakeOver(fd int) bool {
	isNew := Owned.add(fd)
	if isNew {
		syscall.CloseOnExec(fd)
		_ = syscall.SetsockoptInt(fd, syscall.SOL_SOCKET, syscall.SO_PASSCRED, 0) // or [Receive] would always report a loss
	}
	return isNew
}

// Peer returns the process and the user that connected a socket's other side, or that made the pair.
func Peer(fd int) (pid, uid int, err error) {
	peer, err := syscall.GetsockoptUcred(fd, syscall.SOL_SOCKET, syscall.SO_PEERCRED)
	if err != nil {
		return 0, 0, err
	}
	return int(peer.Pid), int(peer.Uid), nil
}

// User returns the user that this process runs as.
func User() int { return syscall.Geteuid() }

// GiveUp makes a socket of niso's the host's.
func GiveUp(fd int) { Owned.remove(fd) }

// Close frees a socket of niso's.
func Close(fd int) {
	Owned.beginChange()
	defer Owned.endChange()
	Owned.remove(fd)
	_ = syscall.Close(fd)
}

// StopWriting shows the other side the end of the stream, even if some process has a copy of the descriptor.
func StopWriting(fd int) { _ = syscall.Shutdown(fd, syscall.SHUT_WR) }

// Send writes as much of the pieces, none of which is empty, as fits. If that is anything, the descriptors have gone
// with the first byte.
func Send(fd int, pieces [][]byte, descriptors []int) (int, error) {
	var vectors [MaxPieces]syscall.Iovec
	for i, piece := range pieces {
		vectors[i].Base = &piece[0]
		vectors[i].SetLen(len(piece))
	}
	message := syscall.Msghdr{Iov: &vectors[0], Iovlen: uint64(len(pieces))}
	if len(descriptors) > 0 {
		control := syscall.UnixRights(descriptors...)
		message.Control = &control[0]
		message.SetControllen(len(control))
	}
	return exchange(syscall.SYS_SENDMSG, fd, &message, syscall.MSG_NOSIGNAL)
}

func exchange(call uintptr, fd int, message *syscall.Msghdr, flags uintptr) (int, error) {
	n, _, errno := syscall.Syscall(call, uintptr(fd), uintptr(unsafe.Pointer(message)), flags|syscall.MSG_DONTWAIT)
	if errno != 0 {
		return 0, classify(errno)
	}
	return int(n), nil
}

// A ReceiveMode is a set of options for [Receive].
type ReceiveMode uint8

const (
	// Peek leaves the bytes and descriptors in the socket. The descriptors that it reports are then the next
	// ones, which may belong to later bytes.
	Peek ReceiveMode = 1 << iota
	// WithDescriptors opens the descriptors that come with the bytes.
	WithDescriptors
)

// Receive copies bytes that have arrived. No bytes and no error is the end of the stream. It also reports whether it
// has passed over descriptors, because the mode or the process had no room for them. Unless it peeks, those are lost.
func Receive(fd int, buffer []byte, mode ReceiveMode) (n int, descriptors []int, passedOver bool, err error) {
	vector := syscall.Iovec{Base: &buffer[0]}
	vector.SetLen(len(buffer))
	message := syscall.Msghdr{Iov: &vector, Iovlen: 1}
	var control [4*MaxDescriptors + 256]byte
	if mode&WithDescriptors != 0 {
		message.Control = &control[0]
		message.SetControllen(len(control))
		Owned.beginChange()
		defer Owned.endChange()
	}
	flags := uintptr(syscall.MSG_CMSG_CLOEXEC)
	if mode&Peek != 0 {
		flags |= syscall.MSG_PEEK
	}
	n, err = exchange(syscall.SYS_RECVMSG, fd, &message, flags)
	if err != nil {
		return 0, nil, false, err
	}
	if message.Controllen > 0 {
		descriptors = receivedDescriptors(bytes.Clone(control[:message.Controllen])) // the copy keeps control on the stack
	}
	return n, descriptors, message.Flags&syscall.MSG_CTRUNC != 0, nil
}

func receivedDescriptors(control []byte) (descriptors []int) {
	const pidDescriptor = 4 // SCM_PIDFD, which an earlier holder of the socket can have asked for
	messages, _ := syscall.ParseSocketControlMessage(control)
	for _, message := range messages {
		unwanted := message.Header.Type == pidDescriptor
		if unwanted {
			message.Header.Type = syscall.SCM_RIGHTS
		}
		rights, _ := syscall.ParseUnixRights(&message)
		for _, fd := range rights {
			if unwanted {
				_ = syscall.Close(fd)
			} else {
				Owned.add(fd)
				descriptors = append(descriptors, fd)
			}
		}
	}
	return descriptors
}

// CloseAll is [Close] for each.
func CloseAll(descriptors []int) {
	for _, fd := range descriptors {
		Close(fd)
	}
}

// IsShortage reports whether a call failed for lack of descriptors or buffers.
func IsShortage(err error) bool { return errors.Is(classify(err), ErrShortage) }
