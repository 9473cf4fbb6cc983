//go:build niso_portable

package sys

import (
	"syscall"
	"time"
	"unsafe"
)

const noSignal = syscall.MSG_NOSIGNAL

// poll calls ppoll, since arm64 has no other.
func poll(requests []pollRequest, milliseconds int) (ready int, _ syscall.Errno) {
	timeout := syscall.NsecToTimespec(int64(milliseconds) * int64(time.Millisecond))
	count, _, errno := syscall.Syscall6(syscall.SYS_PPOLL, uintptr(unsafe.Pointer(&requests[0])), uintptr(len(requests)), uintptr(unsafe.Pointer(&timeout)), 0, 0, 0)
	return max(int(count), 0), errno
}
