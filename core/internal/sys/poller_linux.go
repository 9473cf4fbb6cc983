//go:build !niso_portable

package sys

import (
	"syscall"
	"time"
	"unsafe"
)

// A Poller watches descriptors and one timer. Any thread may ask what is ready, and several may wait for that.
type Poller struct {
	watched int // an epoll instance
	gate    int // another, which holds only the first, so that the waiting threads can be left asleep
	timer   int
	waiter  waiter
}

// maxReady is the most descriptors that one [Poller.Poll] reports.
const maxReady = 64

// NewPoller returns a poller that is armed, and whose timer is not set.
func NewPoller() (p *Poller, err error) {
	p = &Poller{watched: -1, gate: -1, timer: -1}
	step := func(do func() error) {
		if err == nil {
			err = do()
		}
	}
	open := func(into *int, call uintptr, a, b uintptr) {
		step(func() (err error) {
			*into, err = openOwned(func() (uintptr, uintptr, syscall.Errno) { return syscall.RawSyscall(call, a, b, 0) })
			return err
		})
	}
	open(&p.watched, syscall.SYS_EPOLL_CREATE1, syscall.O_CLOEXEC, 0)
	open(&p.gate, syscall.SYS_EPOLL_CREATE1, syscall.O_CLOEXEC, 0)
	open(&p.timer, syscall.SYS_TIMERFD_CREATE, monotonic, syscall.O_CLOEXEC|syscall.O_NONBLOCK)
	step(func() error { return p.Watch(p.timer, TimerKey, 0, Readable) })
	step(func() error { return control(p.gate, syscall.EPOLL_CTL_ADD, p.watched, 0, Readable|once) })
	step(func() error { return p.waiter.open(p.gate) })
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// once disarms an entry of an epoll instance when it has been reported.
const once Interest = syscall.EPOLLONESHOT

func control(epoll, operation, fd int, key Key, interest Interest) error {
	return syscall.EpollCtl(epoll, operation, fd, &syscall.EpollEvent{Events: uint32(interest), Fd: int32(key)})
}

// Watch changes what a descriptor is watched for. No interest means that it is not watched.
func (p *Poller) Watch(fd int, key Key, before, after Interest) error {
	switch {
	case before == 0:
		return control(p.watched, syscall.EPOLL_CTL_ADD, fd, key, after)
	case after == 0:
		return control(p.watched, syscall.EPOLL_CTL_DEL, fd, key, 0)
	}
	return control(p.watched, syscall.EPOLL_CTL_MOD, fd, key, after)
}

// SetTimer replaces the timer's setting. The delay is above zero.
func (p *Poller) SetTimer(delay time.Duration) {
	setting := [2]syscall.Timespec{1: syscall.NsecToTimespec(int64(delay))}
	_, _, _ = syscall.RawSyscall6(syscall.SYS_TIMERFD_SETTIME, uintptr(p.timer), 0, uintptr(unsafe.Pointer(&setting)), 0, 0, 0)
}

// Poll appends what is ready now. A timer that has run out is reported once.
func (p *Poller) Poll(ready []Readiness) []Readiness {
	var events [maxReady]syscall.EpollEvent
	n, _, errno := syscall.RawSyscall6(syscall.SYS_EPOLL_PWAIT, uintptr(p.watched), uintptr(unsafe.Pointer(&events)), maxReady, 0, 0, 0)
	if errno != 0 {
		return ready
	}
	for _, event := range events[:n] {
		if Key(event.Fd) == TimerKey {
			var expirations [8]byte
			_, _ = syscall.Read(p.timer, expirations[:])
		}
		ready = append(ready, Readiness{Key(event.Fd), Interest(event.Events)})
	}
	return ready
}

// Wait blocks until the poller is armed and something may be ready. That disarms it, so only one waiting thread returns.
// It fails only if the host has closed the poller's descriptors.
func (p *Poller) Wait() error { return p.waiter.wait(p.gate) }

// Arm lets one [Poller.Wait] return.
func (p *Poller) Arm() { _ = control(p.gate, syscall.EPOLL_CTL_MOD, p.watched, 0, Readable|once) }

// Disarm keeps [Poller.Wait] from returning.
func (p *Poller) Disarm() { _ = control(p.gate, syscall.EPOLL_CTL_MOD, p.watched, 0, 0) }

// Placeholder returns a descriptor whose only use is to keep a number free, for when it is closed.
func (p *Poller) Placeholder() (int, error) { return Duplicate(p.timer) }

// Close frees the poller's own descriptors.
func (p *Poller) Close() {
	p.waiter.close(p.gate)
	for _, fd := range [...]int{p.watched, p.timer} {
		if fd >= 0 {
			Close(fd)
		}
	}
}
