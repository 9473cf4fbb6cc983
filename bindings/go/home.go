package niso

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"niso/core"
)

// A home is the dom of one port, listener or broadcast. Its lock makes that safe from any goroutine.
type home struct {
	mu      sync.Mutex
	dom     *core.Dom // nil once closed
	bell    *bell
	cleanup runtime.Cleanup
}

// open arranges for the dom to be freed if its home is collected.
func (h *home) open() { h.openIn("") }

func (h *home) openIn(origin string) {
	h.bell = new(bell)
	// A spin would hold up the other goroutines of its thread, and perhaps the sender among them.
	h.dom = core.NewDom(core.Options{Origin: origin, Wake: h.bell.ring, NoSpin: true})
	h.cleanup = runtime.AddCleanup(h, func(dom *core.Dom) { _ = dom.FreeWithoutFlush() }, h.dom)
}

// leave ends all waits, and returns the dom for the caller to free, or nil if that has been done.
func (h *home) leave() *core.Dom {
	h.mu.Lock()
	defer h.mu.Unlock()
	dom := h.dom
	h.dom = nil
	h.cleanup.Stop()
	h.bell.ring()
	return dom
}

// free closes, and waits a while for what was sent to leave the process.
func (h *home) free() error {
	dom := h.leave()
	if dom == nil {
		return nil
	}
	err := dom.Free()
	if err == nil && dom.Flush(0) != nil { // freeing waits, and does not say whether that was in vain
		return core.TimeoutError.Errorf("after %v, some of what was sent has not left the process, since a receiver is not taking it", core.DefaultFlushTimeout)
	}
	return err
}

// discard closes without waiting for other processes. What was sent is still written.
func (h *home) discard() {
	if dom := h.leave(); dom != nil {
		_ = dom.FreeWithoutFlush() // it fails only inside a listener
	}
}

// sleep gives up the lock until the dom has news or the context ends.
// It does not sleep if isReady is true once the bell is sure to ring.
func (h *home) sleep(ctx context.Context, isReady func() bool) error {
	rung := h.bell.listen()
	if isReady() {
		return ctx.Err()
	}
	_, _ = h.dom.Spin() // writes out what waits to go to other processes
	h.mu.Unlock()
	defer h.mu.Lock()
	select {
	case <-rung:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// A bell wakes all the goroutines that listen to it.
type bell struct{ next atomic.Pointer[chan struct{}] }

// listen returns a channel that the next ring closes.
func (b *bell) listen() <-chan struct{} {
	for {
		if next := b.next.Load(); next != nil {
			return *next
		}
		made := make(chan struct{})
		if b.next.CompareAndSwap(nil, &made) {
			return made
		}
	}
}

func (b *bell) ring() {
	if next := b.next.Swap(nil); next != nil {
		close(*next)
	}
}
