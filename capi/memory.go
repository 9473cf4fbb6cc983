package main

// #include "runtime.h"
import "C"

import (
	"runtime"
	_ "unsafe" // for go:linkname

	"niso/core"
)

// Importing runtime/debug for this would link fmt and os, a tenth of the library.
//
//go:linkname freeOSMemory runtime/debug.freeOSMemory
func freeOSMemory()

func init() {
	core.GiveBackMemory = func() {
		runtime.GC() // a sync.Pool keeps what it holds through one collection
		freeOSMemory()
	}
	core.HasMemory = hasMemory
}

// headroom is for all that is allocated until the core next asks.
const headroom = 24 << 20

// hasMemory asks the system, and then looks for room in the heap, which never shrinks.
func hasMemory(bytes int) bool {
	if C.nisort_can_grow(C.size_t(bytes + headroom)) {
		return true
	}
	var stats runtime.MemStats
	for range 3 {
		runtime.ReadMemStats(&stats)
		// What is free may be in pieces.
		if stats.HeapIdle >= uint64(4*bytes+headroom/2) {
			return true
		}
		runtime.GC()
	}
	return false
}
