// Command capi is libniso: the core behind a C ABI. It is built with -buildmode=c-shared or c-archive.
//
// Each public function is C, and calls a hidden Go export. Those that the IDL describes are
// generated; the files without ".gen" in their names hold the rest, and the marshalling they share.
package main

// #cgo CFLAGS: -I${SRCDIR}/../include -std=gnu11 -O2
// #include "runtime.h"
import "C"

import (
	"unsafe"

	"niso/core"
)

var (
	_ [core.LaneHeader]byte = [C.sizeof_nisort_lane]byte{}
	_ [len(core.Lanes)]byte = [C.NISO_LANES]byte{}
)

func init() {
	C.nisort_own_descriptors(C.uintptr_t(uintptr(unsafe.Pointer(core.OwnedDescriptors))))
	C.nisort_use_lanes(C.uintptr_t(uintptr(unsafe.Pointer(&core.Lanes))))
}

func main() {}
