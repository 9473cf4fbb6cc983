//go:build unix && (!linux || niso_portable)

package sys

import (
	"errors"
	"slices"
	"syscall"
)

// HasAbstractNames says whether a socket can have a name that is no file.
const HasAbstractNames = false

// MayBeShared reports whether another process may have a copy of a socket that this one has inherited. POSIX does not tell.
func MayBeShared(int) bool { return true }

func newSocket(kind int) (int, error) {
	return openOne(func() (int, error) { return syscall.Socket(syscall.AF_UNIX, kind, 0) })
}

func newSocketPair() ([2]int, error) {
	return openPair(func() ([2]int, error) { return syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0) })
}

func accept(listener int) (int, error) {
	return openOne(func() (int, error) {
		fd, _, err := syscall.Accept(listener)
		return fd, err
	})
}

// prepareSocket does not leave blocking to MSG_DONTWAIT, which macOS ignores when it sends.
func prepareSocket(fd int) {
	syscall.CloseOnExec(fd)
	_ = syscall.SetNonblock(fd, true)
}

// socketState returns the socket's domain, and whether it has ever been connected.
func socketState(fd int) (domain int, connected bool) {
	address, _ := syscall.Getsockname(fd)
	if _, isUnix := address.(*syscall.SockaddrUnix); !isUnix {
		return syscall.AF_UNSPEC, false
	}
	_, err := syscall.Getpeername(fd)
	if err != nil { // the BSDs forget a peer that has closed, although what it wrote can still be read
		_, err = Peek(fd, make([]byte, 1))
	}
	return syscall.AF_UNIX, err == nil
}

// Send writes as much of the pieces, none of which is empty, as fits. If that is anything, the descriptors have gone
// with the first byte.
func Send(fd int, pieces [][]byte, descriptors []int) (written int, _ error) {
	var control []byte
	if len(descriptors) > 0 {
		control = syscall.UnixRights(descriptors...)
	}
	for ; len(pieces) > 0; control = nil {
		var bytes []byte
		bytes, pieces = joinShort(pieces)
		n, err := syscall.SendmsgN(fd, bytes, control, nil, syscall.MSG_DONTWAIT|noSignal)
		switch {
		case err != nil && written > 0: // the next call will meet it again
			return written, nil
		case errors.Is(err, syscall.EMSGSIZE): // from macOS, when the descriptors do not fit behind what is unread
			return 0, ErrShortage
		case err != nil:
			return 0, classify(err)
		case n < len(bytes):
			return written + n, nil
		}
		written += n
	}
	return written, nil
}

// joinShort returns the bytes for one call, since package syscall cannot gather. It copies only pieces that are short.
func joinShort(pieces [][]byte) (bytes []byte, rest [][]byte) {
	const most = 1 << 14
	count, size := 1, len(pieces[0])
	for count < len(pieces) && size+len(pieces[count]) <= most {
		size += len(pieces[count])
		count++
	}
	if count == 1 {
		return pieces[0], pieces[1:]
	}
	return slices.Concat(pieces[:count]...), pieces[count:]
}

// Peek copies bytes that have arrived, and leaves them to be read. No bytes and no error is the end of the stream.
func Peek(fd int, buffer []byte) (int, error) {
	n, _, _, _, err := syscall.Recvmsg(fd, buffer, nil, syscall.MSG_DONTWAIT|syscall.MSG_PEEK)
	return max(n, 0), classify(err)
}

// Receive takes bytes that have arrived, and the descriptors that came with them. It reports whether some of those
// were lost, because the process had no room for them.
func Receive(fd int, buffer []byte) (n int, descriptors []int, lost bool, err error) {
	Owned.beginChange()
	defer Owned.endChange()
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	var control [4*MaxDescriptors + 256]byte
	n, controlSize, flags, _, err := syscall.Recvmsg(fd, buffer, control[:], syscall.MSG_DONTWAIT)
	if err != nil {
		return 0, nil, false, classify(err)
	}
	if controlSize > 0 {
		descriptors = receivedDescriptors(slices.Clone(control[:controlSize])) // the copy keeps control on the stack
	}
	return n, descriptors, flags&syscall.MSG_CTRUNC != 0, nil
}

func receivedDescriptors(control []byte) (descriptors []int) {
	messages, _ := syscall.ParseSocketControlMessage(control)
	for _, message := range messages {
		rights, _ := syscall.ParseUnixRights(&message)
		descriptors = append(descriptors, rights...)
	}
	for _, fd := range descriptors {
		syscall.CloseOnExec(fd)
		Owned.add(fd)
	}
	return descriptors
}

// ReceiveIfRoom is [Receive] that takes nothing, and fails with [ErrShortage], if the process has no room for the descriptors that
// are expected. Only Linux can peek at descriptors. So they are lost here if they are more than most, or if another thread takes the room.
func ReceiveIfRoom(fd int, buffer []byte, expected, most int) (n int, descriptors []int, lost bool, err error) {
	if FreeDescriptors(DescriptorLimit(), expected) < expected {
		return 0, nil, false, ErrShortage
	}
	n, descriptors, lost, err = Receive(fd, buffer)
	return n, descriptors, lost || len(descriptors) > most, err
}
