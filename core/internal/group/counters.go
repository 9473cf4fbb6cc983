package group

import (
	"sync/atomic"
	"unsafe"

	"niso/core/internal/sys"
)

// Counters are a small file that several processes have mapped, with a number for each slot. Many topics share a slot.
type counters struct {
	slots  [topicSlots + 1]atomic.Uint32
	unused uint32 // which mapping the file overwrites
}

const (
	topicSlots = 254
	// relaySlot changes when a relay joins, since that receives every topic.
	relaySlot = topicSlots
)

func (id TopicID) slot() int { return int(id % topicSlots) }

func mapCounters(path string) (*counters, error) {
	memory, err := sys.MapFile(path, int(unsafe.Sizeof(counters{})))
	return (*counters)(unsafe.Pointer(unsafe.SliceData(memory))), err
}

// unmap accepts nil.
func (c *counters) unmap() {
	if c != nil {
		sys.Unmap(unsafe.Slice((*byte)(unsafe.Pointer(c)), unsafe.Sizeof(*c)))
	}
}
