//go:build !niso_portable

package sys

import (
	"syscall"
	"unsafe"
)

// FreeDescriptors counts the numbers below the limit that are not in use, until it has found enough.
//
// It opens nothing, so it cannot take the last descriptor from another thread: poll says which numbers are not
// open. It starts with the highest, which the system gives out last.
func FreeDescriptors(limit, enough int) (free int) {
	const notOpen = 0x20 // POLLNVAL
	var requests [320]struct {
		fd              int32
		events, revents int16
	}
	for next := limit; next > 0 && free < enough; {
		count := min(next, len(requests))
		for i := range count {
			requests[i].fd = int32(next - 1 - i)
		}
		var noWait syscall.Timespec
		_, _, errno := syscall.Syscall6(syscall.SYS_PPOLL, uintptr(unsafe.Pointer(&requests)), uintptr(count), uintptr(unsafe.Pointer(&noWait)), 0, 0, 0)
		if errno == syscall.EINTR {
			continue
		}
		if errno != 0 {
			return enough // there is no telling, so the call that needs them will find out
		}
		for _, request := range requests[:count] {
			if request.revents&notOpen != 0 {
				free++
			}
		}
		next -= count
	}
	return free
}

// Duplicate returns a descriptor of niso's own for the same open file. It is never one of the three standard ones.
func Duplicate(fd int) (int, error) {
	return openOwned(func() (uintptr, uintptr, syscall.Errno) {
		return syscall.RawSyscall(syscall.SYS_FCNTL, uintptr(fd), syscall.F_DUPFD_CLOEXEC, 3)
	})
}

// openOwned makes a system call that returns a descriptor, which it adds to [Owned].
func openOwned(call func() (uintptr, uintptr, syscall.Errno)) (int, error) {
	return own(func() (int, error) {
		fd, _, errno := call()
		if errno != 0 {
			return -1, errno
		}
		return int(fd), nil
	})
}
