// Command capi is libniso: the core behind a C ABI. It is built with -buildmode=c-shared or c-archive.
//
// Each public function is C, and calls a hidden Go export. Those that the IDL describes are
// generated; the files without ".gen" in their names hold the rest, and the marshalling they share.
package main

// #cgo CFLAGS: -I${SRCDIR}/../include -std=gnu11 -O2
// #cgo windows LDFLAGS: -lsynchronization
// #include <stdlib.h>
// #include "runtime.h"
// #include "system.h"
import "C"

import (
	"runtime"
	"sync/atomic"
	"time"
	"unsafe"

	"niso/core"
)

// These compile only if C and Go agree on a lane's layout.
var (
	_ [core.LaneHeader]byte                       = [C.sizeof_nisort_lane]byte{}
	_ [unsafe.Sizeof(*core.OwnedDescriptors)]byte = [C.sizeof_nisort_descriptor_set]byte{}
	_ [len(core.Lanes)]byte                       = [C.NISO_LANES]byte{}

	_ [unsafe.Offsetof(core.Lane{}.Busy)]byte   = [unsafe.Offsetof(C.nisort_lane{}.busy)]byte{}
	_ [unsafe.Offsetof(core.Lane{}.Used)]byte   = [unsafe.Offsetof(C.nisort_lane{}.used)]byte{}
	_ [unsafe.Offsetof(core.Lane{}.Room)]byte   = [unsafe.Offsetof(C.nisort_lane{}.room)]byte{}
	_ [unsafe.Offsetof(core.Lane{}.Count)]byte  = [unsafe.Offsetof(C.nisort_lane{}.count)]byte{}
	_ [unsafe.Offsetof(core.Lane{}.Weight)]byte = [unsafe.Offsetof(C.nisort_lane{}.weight)]byte{}
	_ [unsafe.Offsetof(core.Lane{}.Dom)]byte    = [unsafe.Offsetof(C.nisort_lane{}.dom)]byte{}
	_ [unsafe.Offsetof(core.Lane{}.Port)]byte   = [unsafe.Offsetof(C.nisort_lane{}.port)]byte{}
	_ [unsafe.Offsetof(core.Lane{}.Thread)]byte = [unsafe.Offsetof(C.nisort_lane{}.thread)]byte{}
)

func init() {
	C.nisort_own_descriptors(C.uintptr_t(uintptr(unsafe.Pointer(core.OwnedDescriptors))))
	C.nisort_use_lanes(C.uintptr_t(uintptr(unsafe.Pointer(&core.Lanes))))
	core.SetEnvironment(func(name string) string {
		return C.GoString(C.getenv((*C.char)(unsafe.Pointer(unsafe.StringData(name + "\x00")))))
	})
	core.SetSleep(func(word *atomic.Uint32, value uint32, timeout time.Duration) {
		C.nisort_sleep(C.uintptr_t(uintptr(unsafe.Pointer(word))), C.uint32_t(value), C.int64_t(timeout))
	}, func(list uintptr, count int, deadline time.Duration) {
		C.nisort_sleep_on_words(C.uintptr_t(list), C.uint32_t(count), C.int64_t(deadline))
	}, func(word *atomic.Uint32) {
		C.nisort_rouse(C.uintptr_t(uintptr(unsafe.Pointer(word))))
	})
}

//export nisogo_count_cores
func nisogo_count_cores() int32 { return int32(runtime.NumCPU()) }

//export nisogo_set_processors
func nisogo_set_processors(count int32) { runtime.GOMAXPROCS(int(count)) }

func main() {}
