//go:build !niso_portable

package sys

import (
	"syscall"
	"unsafe"
)

// A Beacon is a descriptor that polls readable while it is on.
type Beacon struct{ fd uintptr }

// NewBeacon returns a beacon that is off, and that child processes do not inherit.
func NewBeacon() (*Beacon, error) {
	fd, _, errno := syscall.RawSyscall(syscall.SYS_EVENTFD2, 0, syscall.O_CLOEXEC|syscall.O_NONBLOCK, 0)
	if errno != 0 {
		return nil, errno
	}
	return &Beacon{fd}, nil
}

// FD returns the descriptor to poll.
func (b *Beacon) FD() int { return int(b.fd) }

// Set turns the beacon on or off. It never blocks.
func (b *Beacon) Set(on bool) {
	call, count := uintptr(syscall.SYS_READ), uint64(1)
	if on {
		call = syscall.SYS_WRITE
	}
	_, _, _ = syscall.RawSyscall(call, b.fd, uintptr(unsafe.Pointer(&count)), unsafe.Sizeof(count))
}

// Close frees the descriptor.
func (b *Beacon) Close() { _ = syscall.Close(int(b.fd)) }
