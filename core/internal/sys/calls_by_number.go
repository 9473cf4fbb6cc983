//go:build dragonfly || freebsd || netbsd

package sys

import "syscall"

const (
	pollCall   = syscall.SYS_POLL
	yieldCall  = syscall.SYS_SCHED_YIELD
	optionCall = syscall.SYS_GETSOCKOPT
)

//go:uintptrescapes
func call(number, a, b, c, d, e, f uintptr) (result, _ uintptr, _ syscall.Errno) {
	return syscall.Syscall6(number, a, b, c, d, e, f)
}
