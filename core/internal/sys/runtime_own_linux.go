//go:build !libniso && !niso_portable

package sys

import (
	"os"
	"sync/atomic"
	"syscall"
	"unsafe"
)

// A waiter waits for an epoll instance to have an event. In a Go program it parks its goroutine, as a read from the network does.
// A blocked thread would keep its processor until the runtime took that away, and the goroutines that it has woken would wait for that.
type waiter struct {
	file *os.File
	raw  syscall.RawConn
	// check is the method hasEvent, which is bound once so that a wait allocates nothing.
	check    func(epoll uintptr) bool
	isBroken atomic.Bool
}

func (w *waiter) open(epoll int) error {
	err := syscall.SetNonblock(epoll, true) // which tells package os to use the runtime's poller
	if err == nil {
		w.file = os.NewFile(uintptr(epoll), "niso's poller")
		w.check = w.hasEvent
		w.raw, err = w.file.SyscallConn()
	}
	return err
}

func (w *waiter) wait(int) error {
	err := w.raw.Read(w.check)
	if w.isBroken.Load() {
		return syscall.EBADF
	}
	return err
}

func (w *waiter) hasEvent(epoll uintptr) bool {
	var event syscall.EpollEvent
	count, _, errno := syscall.RawSyscall6(syscall.SYS_EPOLL_PWAIT, epoll, uintptr(unsafe.Pointer(&event)), 1, 0, 0, 0)
	if errno != 0 && errno != syscall.EINTR {
		w.isBroken.Store(true)
	}
	return count != 0
}

func (w *waiter) close(epoll int) {
	if w.file != nil {
		GiveUp(epoll)
		_ = w.file.Close() // it has nothing to write
	} else if epoll >= 0 {
		Close(epoll)
	}
}

// callSocket makes a call that does not wait. It does not tell the runtime, which would wake its monitor thread for each message.
func callSocket(call uintptr, fd int, message *syscall.Msghdr, flags uintptr) (uintptr, syscall.Errno) {
	n, _, errno := syscall.RawSyscall(call, uintptr(fd), uintptr(unsafe.Pointer(message)), flags)
	return n, errno
}
