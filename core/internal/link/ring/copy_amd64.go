package ring

import "unsafe"

// copyAcross is copy for memory that another core has just used. Go's own loop reads each line before it overwrites it, and so
// takes half as long again as the processor's instruction for strings.
func copyAcross(to, from []byte) int {
	const worthStarting, page, tooClose = 1 << 13, 1 << 12, 64
	size := min(len(to), len(from))
	if size < worthStarting {
		return copy(to, from)
	}
	// Some of AMD's processors are many times slower at that instruction if the two are nearly as far into their pages.
	if distance := (uintptr(unsafe.Pointer(&to[0])) - uintptr(unsafe.Pointer(&from[0]))) % page; distance > 0 && distance < tooClose {
		return copy(to, from)
	}
	moveString(&to[0], &from[0], size)
	return size
}

//go:noescape
func moveString(to, from *byte, size int)
