//go:build libniso_runtime

// This file is compiled into package runtime when libniso is built for a Unix system. overlay.sh has the lines that call it.
//
// Go's runtime is written to own its process. These functions make it a guest: it takes no signal and no
// descriptor, makes do with the threads that it has, and leaves room for the host's signal handlers on the stacks that the host's threads run Go on.

package runtime

import "unsafe"

// guestPrepare runs before the runtime starts, with no goroutine.
//
//go:nosplit
func guestPrepare() {
	// With no flags, Go installs no handler for a signal, changes none, and does not unblock it on any thread.
	// The C library keeps 32 and 33 for itself, and has to be able to reach every thread with them.
	for number := range sigtable {
		if number != 32 && number != 33 {
			sigtable[number].flags = 0
		}
	}
	// Go would ask for the thread's stack on each call from a fiber, which reads /proc/self/maps. Without the
	// function it takes the 32 KiB below the caller, as it does on systems that cannot be asked.
	*(*uintptr)(unsafe.Pointer(&_cgo_getstackbound)) = 0
}

// A host's thread runs Go on a goroutine's stack, and a signal handler that interrupts it goes on below. So that stack is as
// large as a thread's usually is, and ends in a guard. Only the pages that are touched take memory.
// On arm64 a handler could overwrite what a function with a frame of some KiB stores below the stack pointer, for the length of
// one instruction. A handler with SA_ONSTACK on a thread with a signal stack cannot.
// NISO_CALLER_STACK in capi/start.c is the sum of these two.
const (
	guestStackSize = 8 << 20
	guestGuardSize = 1 << 20
)

// guestAllocStack makes every stack of at least that size, so one that has grown has a guard too.
func guestAllocStack(size uintptr) stack {
	var mapStack int32
	if GOOS == "linux" {
		mapStack = 0x20000 // MAP_STACK, which there rules out huge pages
	}
	guard, err := mmap(nil, guestGuardSize+size, _PROT_NONE, _MAP_ANON|_MAP_PRIVATE, -1, 0)
	if err != 0 {
		throw("out of memory")
	}
	low, err := mmap(add(guard, guestGuardSize), size, _PROT_READ|_PROT_WRITE, _MAP_ANON|_MAP_PRIVATE|_MAP_FIXED|mapStack, -1, 0)
	if err != 0 {
		throw("out of memory")
	}
	return stack{uintptr(low), uintptr(low) + size}
}

func guestFreeStack(s stack) {
	munmap(unsafe.Pointer(s.lo-guestGuardSize), guestGuardSize+s.hi-s.lo)
}

// guestIsOnStack tells the checks of cgo pointers that such a stack is Go's memory.
//
//go:nosplit
func guestIsOnStack(address uintptr) bool {
	running := getg().m.curg
	return running != nil && address >= running.stack.lo && address < running.stack.hi
}

// guestClaimThread is a function in capi/threads.c.
//
//go:cgo_import_static nisort_claim_thread
//go:linkname guestClaimThread nisort_claim_thread
var guestClaimThread byte

// guestReuseThread comes before the runtime starts a thread, which it does whenever none is idle at that very moment. Once the reserve
// is used up, this waits for one of those that exist and gives it the processor. Another is made only to replace one that is in the host's code, or after a second.
// It returns false if a thread has been set aside for the runtime to start.
func guestReuseThread(spinning bool, processor *p, id int64) bool {
	const pause, patience = 50, 20000 // microseconds, and pauses
	for pauses := 0; ; pauses++ {
		request := struct{ isUrgent, granted bool }{isUrgent: processor == nil || pauses >= patience}
		asmcgocall(unsafe.Pointer(&guestClaimThread), noescape(unsafe.Pointer(&request)))
		if request.granted {
			return false
		}
		if processor != nil {
			lock(&sched.lock)
			idle := mget()
			if idle != nil && id >= 0 {
				sched.nmfreed++ // the thread that had this id will never be
			}
			unlock(&sched.lock)
			if idle != nil {
				idle.spinning = spinning
				idle.nextp.set(processor)
				notewakeup(&idle.park)
				return true
			}
		}
		usleep(pause)
	}
}
