package core

import (
	"runtime"
	"unsafe"
)

type pin struct {
	runtime.Pinner
	latest *byte
}

// Pin lets foreign code keep the address of bytes for as long as owner, which has a handle, lives.
func (t *Handles) Pin(owner Object, bytes []byte) {
	if len(bytes) == 0 {
		return
	}
	index := owner.base().slot
	p := t.pins[index]
	if p == nil {
		if p, t.sparePin = t.sparePin, nil; p == nil {
			p = new(pin)
		}
		t.pins[index] = p
	}
	if first := unsafe.SliceData(bytes); first != p.latest {
		p.latest = first
		p.Pin(first)
	}
}

func (t *Handles) unpin(index uint32) {
	if len(t.pins) == 0 {
		return
	}
	if p := t.pins[index]; p != nil {
		p.Unpin()
		p.latest, t.sparePin = nil, p
		delete(t.pins, index)
	}
}
