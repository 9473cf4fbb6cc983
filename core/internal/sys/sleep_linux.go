//go:build !niso_portable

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

// RousesAnySleeper says that [Rouse] also wakes a thread that sleeps in a host's own futex call.
const RousesAnySleeper = true

// Unlike a Go channel, a futex wakes a C thread without a detour through the scheduler.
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

func rouseInGo(word *atomic.Uint32) {
	_, _, _ = syscall.RawSyscall(syscall.SYS_FUTEX, uintptr(unsafe.Pointer(word)), futexWakePrivate, 1)
}
