package attachment

import (
	"sync"
	"sync/atomic"
)

// A Resource is an attachment's value that niso itself counts the holders of: a [*SharedBuffer], a [*Descriptor] or [*Kept]
// bytes. Its methods are safe from any goroutine.
type Resource interface {
	// Retain adds a holder, and returns false if the last one has let go already.
	Retain() bool
	// Release ends one hold. The last frees the resource.
	Release()
	// Number names it to a host that cannot keep Go pointers. No other ever has the same.
	Number() uint64

	base() *counted
}

// counted is what the resources have in common.
type counted struct {
	holds  atomic.Int64
	number uint64
	free   func()
}

// registry has the resources that have a holder. No other lock is taken under its own.
var registry = struct {
	sync.Mutex
	byNumber   map[uint64]Resource
	byIdentity map[uint64]*SharedBuffer
	last       uint64
}{byNumber: map[uint64]Resource{}, byIdentity: map[uint64]*SharedBuffer{}}

// register makes the caller the first holder.
func register(r Resource, free func()) {
	registry.Lock()
	defer registry.Unlock()
	registry.last++
	c := r.base()
	c.number, c.free = registry.last, free
	c.holds.Store(1)
	registry.byNumber[c.number] = r
}

// Find returns the resource with that number. If that has no holder, it returns a stand-in that has none either.
func Find(number uint64) Resource {
	registry.Lock()
	defer registry.Unlock()
	if r := registry.byNumber[number]; r != nil {
		return r
	}
	return new(counted)
}

// CountResources returns how many have a holder.
func CountResources() int {
	registry.Lock()
	defer registry.Unlock()
	return len(registry.byNumber)
}

func (c *counted) base() *counted { return c }

// Number is [Resource.Number].
func (c *counted) Number() uint64 { return c.number }

// change returns the holds that there were. It leaves zero as it is.
func (c *counted) change(by int64) int64 {
	for {
		holds := c.holds.Load()
		done := holds == 0 || c.holds.CompareAndSwap(holds, holds+by)
		if done {
			return holds
		}
	}
}

// Retain adds a holder, and returns false if the last one has let go already.
func (c *counted) Retain() bool { return c.change(1) > 0 }

// Release ends one hold. The last frees the resource, and any after that does nothing.
func (c *counted) Release() {
	before := c.change(-1)
	if before != 1 {
		return
	}
	registry.Lock()
	delete(registry.byNumber, c.number)
	registry.Unlock()
	c.free()
}

func (c *counted) isFreed() bool { return c.holds.Load() == 0 }
