//go:build linux

package processtest

import (
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
	"unsafe"

	"niso/core/internal/link/frame"
)

// resources is the part of a puppet that deals with the system instead of niso.
type resources struct {
	descriptors, goroutines int // before niso was used
	brokenPipes             chan os.Signal
	hoard                   []int
}

func measureResources() resources {
	r := resources{brokenPipes: make(chan os.Signal, 1)}
	signal.Notify(r.brokenPipes, syscall.SIGPIPE)
	time.AfterFunc(watchdog, func() {}).Stop() // Go opens its own poller for the first timer
	r.descriptors, r.goroutines = len(openFiles()), runtime.NumGoroutine()
	return r
}

// eventually polls for what gives no notice.
func eventually(what string, holds func() bool) {
	for start := time.Now(); !holds(); time.Sleep(100 * time.Microsecond) {
		insist(time.Since(start) < watchdog, "waited in vain for %s", what)
	}
}

func openFiles() map[int]string {
	files := map[int]string{}
	for _, entry := range must(os.ReadDir("/proc/self/fd")) {
		if target, err := os.Readlink("/proc/self/fd/" + entry.Name()); err == nil {
			files[must(strconv.Atoi(entry.Name()))] = target
		}
	}
	return files
}

func sockets() (descriptors []int) {
	for fd, target := range openFiles() {
		if strings.HasPrefix(target, "socket:") {
			descriptors = append(descriptors, fd)
		}
	}
	return descriptors
}

func (r *resources) awaitRelease() {
	eventually("descriptors to be closed", func() bool { return len(openFiles()) <= r.descriptors })
	eventually("memory to be unmapped", func() bool { return r.CountMappings("niso-buffer")+r.CountMappings("niso-ring") == 0 })
	eventually("goroutines to end", func() bool { return runtime.NumGoroutine() <= r.goroutines })
	signal.Stop(r.brokenPipes) // waits for a signal that is on its way
	insist(len(r.brokenPipes) == 0, "got SIGPIPE")
}

// AwaitSockets does not count the bell that each ring has. A channel whose ring ends while it is being offered keeps a
// second socket, so with switching there may be twice as many.
func (r *resources) AwaitSockets(count int) {
	most := count
	if os.Getenv(transportVariable) == "switching" {
		most *= 2
	}
	eventually(strconv.Itoa(count)+" sockets", func() bool {
		found := len(sockets()) - r.CountMappings("niso-ring")
		return found >= count && found <= most
	})
}

func (r *resources) CountMappings(name string) int {
	return strings.Count(string(must(os.ReadFile("/proc/self/maps"))), name)
}

// AwaitReading returns once niso has read all that its sockets hold. The offer of a ring may lie in one whose port has yet to arrive.
func (r *resources) AwaitReading() {
	eventually("the sockets to be read", func() bool {
		return !slices.ContainsFunc(sockets(), func(fd int) bool { return queued(fd, syscall.TIOCINQ) > frame.HeaderSize })
	})
}

// AwaitFullSocket returns once niso has written to some socket about as much as that takes.
func (r *resources) AwaitFullSocket() {
	eventually("a socket to be full", func() bool {
		return slices.ContainsFunc(sockets(), func(fd int) bool {
			room, err := syscall.GetsockoptInt(fd, syscall.SOL_SOCKET, syscall.SO_SNDBUF) // it may have been closed meanwhile
			return err == nil && queued(fd, syscall.TIOCOUTQ) >= room
		})
	})
}

func queued(fd int, direction uintptr) int {
	var bytes int32
	_, _, _ = syscall.Syscall(syscall.SYS_IOCTL, uintptr(fd), direction, uintptr(unsafe.Pointer(&bytes)))
	return int(bytes)
}

func (r *resources) CountDescriptors() int { return len(openFiles()) }

func (r *resources) LimitDescriptors(count int) {
	var limit syscall.Rlimit
	check(syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit))
	limit.Cur = uint64(count)
	check(syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit))
}

// Hoard takes every descriptor that the process can have, but for a few.
func (r *resources) Hoard(spare int) {
	r.LimitDescriptors(512)
	for fd, err := syscall.Dup(0); err == nil; fd, err = syscall.Dup(0) {
		r.hoard = append(r.hoard, fd)
	}
	r.unhoard(spare)
}

func (r *resources) Unhoard() { r.unhoard(len(r.hoard)) }

func (r *resources) unhoard(count int) {
	for _, fd := range r.hoard[:count] {
		check(syscall.Close(fd))
	}
	r.hoard = r.hoard[count:]
}

func (r *resources) BecomeUser(id int) { check(syscall.Setuid(id)) }

// Bequest lists the descriptors of a program that this process starts.
func (r *resources) Bequest() string {
	return string(must(exec.Command("ls", "-l", "/proc/self/fd").Output()))
}
