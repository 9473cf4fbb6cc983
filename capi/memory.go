package main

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
}
