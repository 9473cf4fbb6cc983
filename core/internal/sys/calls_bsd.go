//go:build darwin || dragonfly || freebsd || netbsd || openbsd

package sys

import (
	"runtime"
	"syscall"
	"unsafe"
)

// noSignal is MSG_NOSIGNAL, which package syscall does not have for every system.
var noSignal = map[string]int{"darwin": 0x80000, "ios": 0x80000, "freebsd": 0x20000, "dragonfly": 0x400, "netbsd": 0x400, "openbsd": 0x400}[runtime.GOOS]

func poll(requests []pollRequest, milliseconds int) (ready int, _ syscall.Errno) {
	count, _, errno := call(pollCall, uintptr(unsafe.Pointer(&requests[0])), uintptr(len(requests)), uintptr(milliseconds), 0, 0, 0)
	return max(int(int32(count)), 0), errno
}

// Yield lets another thread have this core, if one is waiting for it.
// libniso stops a goroutine only at a call, so a loop that waits with this needs it to remain one.
//
//go:noinline
func Yield() { _, _, _ = call(yieldCall, 0, 0, 0, 0, 0, 0) }

// Peer returns the process and the user that connected a socket's other side, or that made the pair. The process is -1
// where the system does not say.
func Peer(fd int) (pid, uid int, err error) {
	const local, peerCredentials = 0, 1 // SOL_LOCAL, and LOCAL_PEERCRED, which gives a struct xucred
	var words [22]int32
	switch runtime.GOOS {
	case "openbsd":
		err = readOption(fd, syscall.SOL_SOCKET, 0x1022, words[:3]) // SO_PEERCRED, a struct sockpeercred
		return int(words[2]), int(uint32(words[0])), err
	case "netbsd":
		err = readOption(fd, local, 3, words[:3]) // LOCAL_PEEREID, a struct unpcbid
		return int(words[0]), int(uint32(words[1])), err
	case "freebsd":
		err = readOption(fd, local, peerCredentials, words[:])
		return int(words[20]), int(uint32(words[1])), err
	case "dragonfly":
		err = readOption(fd, local, peerCredentials, words[:])
		return -1, int(uint32(words[1])), err
	}
	pid, err = syscall.GetsockoptInt(fd, local, 2) // LOCAL_PEERPID, which macOS forgets when the peer closes
	if err != nil {
		pid = -1
	}
	err = readOption(fd, local, peerCredentials, words[:19])
	return pid, int(uint32(words[1])), err
}

func readOption(fd, level, option int, into []int32) error {
	size := uint32(4 * len(into))
	_, _, errno := call(optionCall, uintptr(fd), uintptr(level), uintptr(option), uintptr(unsafe.Pointer(&into[0])), uintptr(unsafe.Pointer(&size)), 0)
	if errno != 0 {
		return errno
	}
	return nil
}
