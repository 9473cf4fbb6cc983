package handle

import (
	"runtime"
	"unsafe"
)

type pin struct {
	runtime.Pinner
	latest *byte
}

// Pin lets foreign code keep the address of bytes for as long as the object with that index has its handle.
func (t *Table[O]) Pin(index uint32, bytes []byte) {
	if len(bytes) == 0 {
		return
	}
	p := t.pins[index]
	if p == nil {
		p, t.sparePin = t.sparePin, nil
		if p == nil {
			p = new(pin)
		}
		t.pins[index] = p
	}
	if first := unsafe.SliceData(bytes); first != p.latest {
		p.latest = first
		p.Pin(first)
	}
}

func (t *Table[O]) unpin(index uint32) {
	if len(t.pins) == 0 {
		return
	}
	if p := t.pins[index]; p != nil {
		p.Unpin()
		p.latest, t.sparePin = nil, p
		delete(t.pins, index)
	}
}

// Pins returns how many objects have bytes pinned.
func (t *Table[O]) Pins() int { return len(t.pins) }
