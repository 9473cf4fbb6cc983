//go:build darwin || openbsd

package sys

import (
	"syscall"
	_ "unsafe" // for go:linkname
)

// These systems take calls only through their C library. Each variable is the address of a jump into it, in calls_by_name.s.
var pollCall, yieldCall, optionCall uintptr

//go:linkname callLibrary syscall.syscall6
func callLibrary(address, a, b, c, d, e, f uintptr) (result, _ uintptr, _ syscall.Errno)

//go:uintptrescapes
func call(address, a, b, c, d, e, f uintptr) (result, _ uintptr, _ syscall.Errno) {
	return callLibrary(address, a, b, c, d, e, f)
}
