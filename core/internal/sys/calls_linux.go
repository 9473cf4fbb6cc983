package sys

import "syscall"

// Peer returns the process and the user that connected a socket's other side, or that made the pair.
func Peer(fd int) (pid, uid int, err error) {
	peer, err := syscall.GetsockoptUcred(fd, syscall.SOL_SOCKET, syscall.SO_PEERCRED)
	if err != nil {
		return 0, 0, err
	}
	return int(peer.Pid), int(peer.Uid), nil
}

// Yield lets another thread have this core, if one is waiting for it.
// libniso stops a goroutine only at a call, so a loop that waits with this needs it to remain one.
//
//go:noinline
func Yield() { _, _, _ = syscall.RawSyscall(syscall.SYS_SCHED_YIELD, 0, 0, 0) }
