package sys

import (
	"syscall"
	"time"
	"unsafe"
)

// An Interest is what a descriptor is watched for, or what it is ready for.
type Interest uint32

// The interests. A descriptor that is watched at all is watched for [HungUp].
const (
	Readable Interest = syscall.EPOLLIN
	Writable Interest = syscall.EPOLLOUT
	HungUp   Interest = syscall.EPOLLHUP
)

// A Poller watches descriptors and one timer. One thread waits on it, and any may ask what is ready.
type Poller struct {
	watched int // an epoll instance
	gate    int // another, which holds only the first, so that the waiting thread can be left asleep
	timer   int
	events  [MaxReady]syscall.EpollEvent
}

// MaxReady is the most descriptors that one [Poller.Poll] reports.
const MaxReady = 64

// NewPoller returns a poller whose timer is not set.
func NewPoller() (p *Poller, err error) {
	const monotonic = 1
	p = &Poller{watched: -1, gate: -1, timer: -1}
	step := func(do func() error) {
		if err == nil {
			err = do()
		}
	}
	open := func(into *int, call uintptr, a, b uintptr) {
		step(func() error {
			fd, _, errno := syscall.RawSyscall(call, a, b, 0)
			if errno != 0 {
				return errno
			}
			*into = int(fd)
			Owned.add(*into)
			return nil
		})
	}
	open(&p.watched, syscall.SYS_EPOLL_CREATE1, syscall.O_CLOEXEC, 0)
	open(&p.gate, syscall.SYS_EPOLL_CREATE1, syscall.O_CLOEXEC, 0)
	open(&p.timer, syscall.SYS_TIMERFD_CREATE, monotonic, syscall.O_CLOEXEC|syscall.O_NONBLOCK)
	step(func() error { return p.Watch(p.timer, 0, Readable) })
	step(func() error { return control(p.gate, syscall.EPOLL_CTL_ADD, p.watched, Readable) })
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func control(epoll, operation, fd int, interest Interest) error {
	return syscall.EpollCtl(epoll, operation, fd, &syscall.EpollEvent{Events: uint32(interest), Fd: int32(fd)})
}

// Watch changes what a descriptor is watched for. No interest means that it is not watched.
func (p *Poller) Watch(fd int, before, after Interest) error {
	switch {
	case before == 0:
		return control(p.watched, syscall.EPOLL_CTL_ADD, fd, after)
	case after == 0:
		return control(p.watched, syscall.EPOLL_CTL_DEL, fd, 0)
	}
	return control(p.watched, syscall.EPOLL_CTL_MOD, fd, after)
}

// SetTimer replaces the timer's setting. The delay is above zero.
func (p *Poller) SetTimer(delay time.Duration) {
	setting := [2]syscall.Timespec{1: syscall.NsecToTimespec(int64(delay))}
	_, _, _ = syscall.RawSyscall6(syscall.SYS_TIMERFD_SETTIME, uintptr(p.timer), 0, uintptr(unsafe.Pointer(&setting)), 0, 0, 0)
}

// Poll reports what is ready now, and whether the timer has run out. Calls must not overlap.
func (p *Poller) Poll(ready func(fd int, what Interest)) (timerRanOut bool) {
	n, _, errno := syscall.RawSyscall6(syscall.SYS_EPOLL_PWAIT, uintptr(p.watched), uintptr(unsafe.Pointer(&p.events)), MaxReady, 0, 0, 0)
	if errno != 0 {
		return false
	}
	for _, event := range p.events[:n] {
		if fd := int(event.Fd); fd != p.timer {
			ready(fd, Interest(event.Events))
			continue
		}
		var expirations [8]byte
		_, _ = syscall.Read(p.timer, expirations[:])
		timerRanOut = true
	}
	return timerRanOut
}

// Wait blocks until something may be ready. It fails only if the host has closed the poller's descriptors.
func (p *Poller) Wait() error {
	var event [1]syscall.EpollEvent
	if _, err := syscall.EpollWait(p.gate, event[:], -1); classify(err) != ErrAgain { //nolint:errorlint // never wrapped
		return err
	}
	return nil
}

// Mute keeps [Poller.Wait] from returning, or lets it again.
func (p *Poller) Mute(muted bool) {
	interest := Readable
	if muted {
		interest = 0
	}
	_ = control(p.gate, syscall.EPOLL_CTL_MOD, p.watched, interest)
}

// Close frees the poller's own descriptors.
func (p *Poller) Close() {
	for _, fd := range [...]int{p.gate, p.watched, p.timer} {
		if fd >= 0 {
			Close(fd)
		}
	}
}
