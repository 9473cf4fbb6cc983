//go:build !niso_portable

package sys

import (
	"syscall"
	"unsafe"
)

// MayBeShared reports whether another process may have a copy of a socket that this one has inherited: it has had a
// child, or a process other than its parent made the socket.
func MayBeShared(fd int) bool {
	maker, _, err := Peer(fd)
	return err != nil || maker != syscall.Getppid() || mayHaveHadChild()
}

func mayHaveHadChild() bool {
	const anyChild, ignored, noZombies = 0, 1, 2 // P_ALL, SIG_IGN and SA_NOCLDWAIT
	var info [16]uint64
	_, _, errno := syscall.Syscall6(syscall.SYS_WAITID, anyChild, 0, uintptr(unsafe.Pointer(&info)),
		syscall.WEXITED|syscall.WNOHANG|syscall.WNOWAIT|syscall.WALL, 0, 0)
	if errno != syscall.ECHILD {
		return true
	}
	var ended syscall.Rusage
	err := syscall.Getrusage(syscall.RUSAGE_CHILDREN, &ended)
	// A process that ignores SIGCHLD keeps no account of the children that have ended.
	var action struct{ handler, flags, restorer, mask uint64 }
	_, _, _ = syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(syscall.SIGCHLD), 0, uintptr(unsafe.Pointer(&action)), 8, 0, 0)
	return err != nil || ended.Maxrss != 0 || action.handler == ignored || action.flags&noZombies != 0
}
