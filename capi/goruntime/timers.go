//go:build libniso_runtime

// This file is compiled into package runtime when libniso is built for Linux. overlay.sh has the lines that call it.

package runtime

import "internal/runtime/atomic"

// Go waits for its next timer in the network poller, which takes two descriptors, and aborts if the host is out of them or
// closes them. niso gives that poller nothing to watch, so a futex serves as well.
var guestWoken uint32

// guestAwaitTimer sleeps for that many nanoseconds, or without end if they are negative, unless it is woken.
func guestAwaitTimer(delay int64) {
	if delay != 0 {
		futexsleep(&guestWoken, 0, delay)
		atomic.Xchg(&guestWoken, 0)
	}
}

func guestWakeTimer() {
	wasWoken := atomic.Xchg(&guestWoken, 1)
	if wasWoken == 0 {
		futexwakeup(&guestWoken, 1)
	}
}
