package queue

import (
	"sync"
	"sync/atomic"
)

// A Mapping is shared memory that an attachment keeps in use. [Attachments] that have any list them in a method Mappings.
type Mapping interface{ Size() int }

// mappings are those of an end's queued messages. Each counts once, however many messages have it.
type mappings struct {
	mu    sync.Mutex // no other lock is taken under it
	uses  map[Mapping]int
	bytes atomic.Int64
}

// chargeMappings adds 1 or -1 to the uses of the cargo's mappings. It accepts nil.
func (e *End) chargeMappings(c *Cargo, by int) {
	if c == nil {
		return
	}
	if mapper, ok := c.Attachments.(interface{ Mappings() []Mapping }); ok {
		for _, mapping := range mapper.Mappings() {
			e.needMappings().change(mapping, by)
		}
	}
}

func (e *End) needMappings() *mappings {
	place := &e.needExtras().mappings
	if place.Load() == nil {
		place.CompareAndSwap(nil, &mappings{uses: map[Mapping]int{}})
	}
	return place.Load()
}

func (m *mappings) change(mapping Mapping, by int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	before := m.uses[mapping]
	m.uses[mapping] = before + by
	if before+by == 0 {
		delete(m.uses, mapping)
	}
	if before == 0 || before+by == 0 {
		m.bytes.Add(int64(by * mapping.Size()))
	}
}

func (e *End) mappedBytes() int {
	if x := e.extras.Load(); x != nil && x.mappings.Load() != nil {
		return int(x.mappings.Load().bytes.Load())
	}
	return 0
}
