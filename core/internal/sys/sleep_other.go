//go:build !linux || niso_portable

package sys

import (
	"sync"
	"sync/atomic"
	"time"
)

// RousesAnySleeper says that a host which replaces [Sleep] has to replace [Rouse] too.
const RousesAnySleeper = false

// sleepers stands in for the kernel's table of futexes. Those who sleep on a word share a channel, which is closed to wake them.
var sleepers = struct {
	sync.Mutex
	on map[*atomic.Uint32]chan struct{}
}{on: map[*atomic.Uint32]chan struct{}{}}

func sleepInGo(word *atomic.Uint32, value uint32, timeout time.Duration) {
	roused := joinSleepers(word, value)
	if roused == nil {
		return
	}
	if timeout < 0 {
		<-roused
		return
	}
	timer := time.NewTimer(timeout)
	defer timer.Stop()
	select {
	case <-roused:
	case <-timer.C:
		rouseInGo(word) // to take it out of the table
	}
}

// joinSleepers returns nil if the word has changed. Whoever changes it later finds the channel.
func joinSleepers(word *atomic.Uint32, value uint32) chan struct{} {
	sleepers.Lock()
	defer sleepers.Unlock()
	if word.Load() != value {
		return nil
	}
	if sleepers.on[word] == nil {
		sleepers.on[word] = make(chan struct{})
	}
	return sleepers.on[word]
}

func rouseInGo(word *atomic.Uint32) {
	sleepers.Lock()
	defer sleepers.Unlock()
	if roused := sleepers.on[word]; roused != nil {
		close(roused)
		delete(sleepers.on, word)
	}
}
