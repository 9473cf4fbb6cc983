//go:build !niso_portable

package sys

import (
	"bytes"
	"syscall"
)

// HasAbstractNames says whether a socket can have a name that is no file.
const HasAbstractNames = true

// newSocket returns one of that type that does not block, and that is closed on exec.
func newSocket(kind int) (int, error) {
	return syscall.Socket(syscall.AF_UNIX, kind|syscall.SOCK_CLOEXEC|syscall.SOCK_NONBLOCK, 0)
}

// These two may return sockets that block: every call passes MSG_DONTWAIT, since O_NONBLOCK is shared with whoever held one before.

func newSocketPair() ([2]int, error) {
	return syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
}

func accept(listener int) (int, error) {
	fd, _, err := syscall.Accept4(listener, syscall.SOCK_CLOEXEC)
	return fd, err
}

// prepareSocket is for one that the host has made.
func prepareSocket(fd int) {
	syscall.CloseOnExec(fd)
	_ = syscall.SetsockoptInt(fd, syscall.SOL_SOCKET, syscall.SO_PASSCRED, 0) // or [Receive] would always report a loss
}

// socketState returns the socket's domain, and whether it has ever been connected.
func socketState(fd int) (domain int, connected bool) {
	domain, _ = syscall.GetsockoptInt(fd, syscall.SOL_SOCKET, syscall.SO_DOMAIN)
	_, err := syscall.Getpeername(fd)
	return domain, err == nil
}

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
	n, errno := callSocket(call, fd, message, flags|syscall.MSG_DONTWAIT)
	if errno != 0 {
		return 0, classify(errno)
	}
	return int(n), nil
}

// A receiveMode is a set of options for receive.
type receiveMode uint8

const (
	// peek leaves the bytes and descriptors in the socket. The descriptors that it reports are then the next
	// ones, which may belong to later bytes.
	peek receiveMode = 1 << iota
	// withDescriptors opens the descriptors that come with the bytes.
	withDescriptors
)

// Peek copies bytes that have arrived, and leaves them to be read. No bytes and no error is the end of the stream.
func Peek(fd int, buffer []byte) (int, error) {
	n, _, _, err := receive(fd, buffer, peek)
	return n, err
}

// Receive takes bytes that have arrived, and the descriptors that came with them. It reports whether some of those
// were lost, because the process had no room for them.
func Receive(fd int, buffer []byte) (n int, descriptors []int, lost bool, err error) {
	return receive(fd, buffer, withDescriptors)
}

// ReceiveIfRoom is [Receive] that takes nothing, and fails with [ErrShortage], if the next descriptors are more than
// most or than the process has room for. It opens them by peeking, and then reads to learn whether they belong to these
// bytes. So it loses none, and has no use for the number that is expected.
func ReceiveIfRoom(fd int, buffer []byte, _, most int) (n int, descriptors []int, lost bool, err error) {
	mode := peek
	if most > 0 {
		mode |= withDescriptors
	}
	n, descriptors, noRoom, err := receive(fd, buffer, mode)
	if noRoom || len(descriptors) > most {
		CloseAll(descriptors)
		return 0, nil, false, ErrShortage
	}
	belong := false
	if n > 0 {
		n, _, belong, err = receive(fd, buffer[:n], 0)
	}
	if !belong {
		CloseAll(descriptors)
		descriptors = nil
	}
	return n, descriptors, false, err
}

// receive reports whether it has passed over descriptors, because the mode or the process had no room for them.
func receive(fd int, buffer []byte, mode receiveMode) (n int, descriptors []int, passedOver bool, err error) {
	vector := syscall.Iovec{Base: &buffer[0]}
	vector.SetLen(len(buffer))
	message := syscall.Msghdr{Iov: &vector, Iovlen: 1}
	var control [4*MaxDescriptors + 256]byte
	if mode&withDescriptors != 0 {
		message.Control = &control[0]
		message.SetControllen(len(control))
		Owned.beginChange()
		defer Owned.endChange()
	}
	flags := uintptr(syscall.MSG_CMSG_CLOEXEC)
	if mode&peek != 0 {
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
