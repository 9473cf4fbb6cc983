package nisosobek

import (
	"runtime"
	"sync"
	"weak"

	"github.com/grafana/sobek"
)

// collections are the ids of the watched objects that Go has collected. Its cleanups hold this, on a goroutine of their own.
type collections struct {
	mu   sync.Mutex
	ids  []int64
	wake func() // nil once the host is closed, so that nothing here leads to its runtime any more
}

func (c *collections) add(id int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.wake == nil {
		return
	}
	c.ids = append(c.ids, id)
	if len(c.ids) == 1 {
		c.wake()
	}
}

func (c *collections) take() []int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	ids := c.ids
	c.ids = nil
	return ids
}

func (c *collections) stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.wake = nil
}

// weakFunctions are what weak.js needs.
var weakFunctions = map[string]native{
	// weak_ref(target) returns its deref.
	"weak_ref": func(h *Host, call sobek.FunctionCall) sobek.Value {
		pointer := weak.Make(call.Argument(0).ToObject(h.vm))
		return h.vm.ToValue(func(sobek.FunctionCall) sobek.Value {
			if target := pointer.Value(); target != nil {
				return target
			}
			return sobek.Undefined()
		})
	},
	// watch_collection(target, id)
	"watch_collection": returningNothing(func(h *Host, call sobek.FunctionCall) {
		runtime.AddCleanup(call.Argument(0).ToObject(h.vm), h.collections.add, call.Argument(1).ToInteger())
	}),
}
