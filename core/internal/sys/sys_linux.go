package sys

import (
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"
)

const (
	futexWaitPrivate = 128
	futexWakePrivate = 129
)

// Sleep blocks the thread while word holds value, for at most timeout unless that is negative.
// It may return early. Unlike a Go channel, it wakes a C thread without a detour through the scheduler.
//
// A host may replace it before it makes a dom.
var Sleep = sleepInGo

func sleepInGo(word *atomic.Uint32, value uint32, timeout time.Duration) {
	_, _, _ = syscall.Syscall6(syscall.SYS_FUTEX, uintptr(unsafe.Pointer(word)), futexWaitPrivate,
		uintptr(value), uintptr(unsafe.Pointer(timespecOf(timeout))), 0, 0)
}

// timespecOf returns nil for a negative time.
func timespecOf(t time.Duration) *syscall.Timespec {
	if t < 0 {
		return nil
	}
	return new(syscall.NsecToTimespec(int64(t)))
}

// Rouse wakes the thread that sleeps on word.
func Rouse(word *atomic.Uint32) {
	_, _, _ = syscall.RawSyscall(syscall.SYS_FUTEX, uintptr(unsafe.Pointer(word)), futexWakePrivate, 1)
}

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

// Yield lets another thread have this core, if one is waiting for it.
// libniso stops a goroutine only at a call, so a loop that waits with this needs it to remain one.
//
//go:noinline
func Yield() { _, _, _ = syscall.RawSyscall(syscall.SYS_SCHED_YIELD, 0, 0, 0) }
