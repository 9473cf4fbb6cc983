package core

import (
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// holdings are what a test could leave behind in the process. Its scopes check their own handles.
type holdings struct {
	Census
	Descriptors, Goroutines int
}

func takeHoldings(t *testing.T) holdings {
	return holdings{TakeCensus(), openDescriptors(t), runtime.NumGoroutine()}
}

// exceed allows for less, since the goroutine of the test before may still have been ending.
func (h holdings) exceed(before holdings) bool {
	return h.Doms > before.Doms || h.Ends > before.Ends || h.Tickets > before.Tickets || h.Links > before.Links ||
		h.Servers > before.Servers || h.Descriptors > before.Descriptors || h.Goroutines > before.Goroutines
}

var isProcessWatched bool

// watchProcess ends the test with a check that it has left nothing. Only the outermost call counts.
func watchProcess(t *testing.T) {
	if isProcessWatched {
		return
	}
	isProcessWatched = true
	before := takeHoldings(t)
	t.Cleanup(func() {
		isProcessWatched = false
		// Goroutines end and sockets close in the background, so only a leak that lasts is one.
		after := takeHoldings(t)
		for watchdog := time.Now().Add(10 * time.Second); after.exceed(before) && !t.Failed() && time.Now().Before(watchdog); {
			runtime.Gosched()
			after = takeHoldings(t)
		}
		assert.False(t, after.exceed(before), "the test leaks: from %+v to %+v", before, after)
	})
}

func TestHoldingsShowEachKindOfLeak(t *testing.T) {
	s := countedScope(t)
	for kind, leak := range map[string]func() (undo func()){
		"dom": func() func() {
			d := NewDom(Options{})
			return func() { assert.NoError(t, d.Free()) }
		},
		"end": func() func() {
			near, far := s.channel()
			return func() { s.release(near, far) }
		},
		"descriptor": func() func() {
			file, err := os.Open(os.DevNull)
			require.NoError(t, err)
			return func() { assert.NoError(t, file.Close()) }
		},
		"goroutines": func() func() {
			stop := make(chan struct{})
			for range 10 {
				go func() { <-stop }()
			}
			return func() { close(stop) }
		},
	} {
		if kind == "descriptor" && runtime.GOOS == "windows" {
			continue // see openDescriptors
		}
		before := takeHoldings(t)
		t.Cleanup(leak())
		assert.True(t, takeHoldings(t).exceed(before), kind)
	}
}

func liveHeap() int {
	runtime.GC()
	runtime.GC() // which empties the pools
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}
