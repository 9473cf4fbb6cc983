//go:build !niso_portable

package sys

import (
	"sync"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"
)

const (
	futexWaitvCall = 449
	futexWakeAny   = 1
	futex32        = 2
	futexPrivate   = 128
	monotonic      = 1 // the clock
)

// Words are futexes to sleep on together. The kernel reads them by address, so they must be on the heap.
type Words struct {
	list [MaxWords]struct {
		value, address uint64
		flags, _       uint32
	}
	count int
}

// CanSleepOnWords reports whether the system has futex_waitv, as Linux has since 5.16.
var CanSleepOnWords = sync.OnceValue(func() bool {
	_, _, errno := syscall.RawSyscall6(futexWaitvCall, 0, 0, 0, 0, 0, 0)
	return errno == syscall.EINVAL
})

// Reset empties the list.
func (w *Words) Reset() { w.count = 0 }

// Add has the sleep last only while a word that [Rouse] wakes holds the value.
func (w *Words) Add(word *atomic.Uint32, value uint32) { w.add(word, value, futexPrivate) }

// AddShared is [Words.Add] for a word that [RouseOtherProcess] wakes.
func (w *Words) AddShared(word *atomic.Uint32, value uint32) { w.add(word, value, 0) }

func (w *Words) add(word *atomic.Uint32, value, flags uint32) {
	entry := &w.list[w.count]
	entry.value, entry.address, entry.flags = uint64(value), uint64(uintptr(unsafe.Pointer(word))), futex32|flags
	w.count++
}

// Sleep is [Sleep] for all of the words.
func (w *Words) Sleep(timeout time.Duration) {
	var deadline syscall.Timespec
	if timeout >= 0 {
		_, _, _ = syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, monotonic, uintptr(unsafe.Pointer(&deadline)), 0)
		timeout = min(timeout, 24*time.Hour) + time.Duration(deadline.Nano())
	}
	SleepOnWords(uintptr(unsafe.Pointer(&w.list)), w.count, timeout)
}

// SleepOnWords calls futex_waitv, with a deadline on the monotonic clock unless that is negative. A host may replace it as it may [Sleep].
var SleepOnWords = func(list uintptr, count int, deadline time.Duration) {
	_, _, _ = syscall.Syscall6(futexWaitvCall, list, uintptr(count), 0, uintptr(unsafe.Pointer(timespecOf(deadline))), monotonic, 0)
}

// RouseOtherProcess wakes the thread that sleeps on a word of shared memory.
func RouseOtherProcess(word *atomic.Uint32) {
	_, _, _ = syscall.RawSyscall(syscall.SYS_FUTEX, uintptr(unsafe.Pointer(word)), futexWakeAny, 1)
}
