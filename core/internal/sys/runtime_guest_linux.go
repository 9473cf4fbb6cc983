//go:build libniso && !niso_portable

package sys

import (
	"errors"
	"syscall"
	"unsafe"
)

// A waiter waits for an epoll instance to have an event. In libniso it blocks its thread, since the runtime has no poller there.
type waiter struct{}

func (waiter) open(int) error { return nil }

func (waiter) wait(epoll int) error {
	var event [1]syscall.EpollEvent
	_, err := syscall.EpollWait(epoll, event[:], -1)
	if errors.Is(err, syscall.EINTR) {
		return nil
	}
	return err
}

func (waiter) close(epoll int) {
	if epoll >= 0 {
		Close(epoll)
	}
}

// callSocket makes a call that does not wait.
func callSocket(call uintptr, fd int, message *syscall.Msghdr, flags uintptr) (uintptr, syscall.Errno) {
	n, _, errno := syscall.Syscall(call, uintptr(fd), uintptr(unsafe.Pointer(message)), flags)
	return n, errno
}
