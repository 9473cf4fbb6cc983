package core

import (
	"sync/atomic"
	"time"

	"niso/core/internal/sys"
)

// SetSleep replaces the calls in which a thread waits for tasks, which are those of a futex and of futex_waitv, and the call that ends
// the first. A foreign host calls it before making a dom, so that its threads wait on their own stacks.
func SetSleep(one func(word *atomic.Uint32, value uint32, timeout time.Duration), many func(list uintptr, count int, deadline time.Duration), rouse func(word *atomic.Uint32)) {
	sys.Sleep, sys.SleepOnWords = one, many
	if !sys.RousesAnySleeper { // where it does, that spares each wake a call into the host
		sys.Rouse = rouse
	}
}
