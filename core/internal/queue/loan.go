package queue

import (
	"runtime"
	"unsafe"
)

// A Loan holds the blocks that the latest batch points into.
type Loan struct {
	// IsForeign makes it pin their memory, for a host that is not Go.
	IsForeign bool

	blocks    []*Block
	hasOwners bool // one of them was handed over
	pinner    runtime.Pinner
}

// add takes over a hold on a block, given one of its messages.
func (l *Loan) add(b *Block, message []byte) {
	l.blocks, l.hasOwners = append(l.blocks, b), l.hasOwners || b.HasOwners()
	if !l.IsForeign {
		return
	}
	if !b.IsExternal() {
		message = b.Buffer() // the first message may be empty, and then does not point into the block
	}
	l.pinner.Pin(unsafe.SliceData(message))
}

// Blocks returns those that it holds.
func (l *Loan) Blocks() []*Block { return l.blocks }

// EndIfOwned is for a run, since an owner may be waiting for its buffer.
func (l *Loan) EndIfOwned() {
	if l.hasOwners {
		l.End()
	}
}

// End releases the blocks. It runs the host's code.
func (l *Loan) End() {
	l.pinner.Unpin()
	var owners []*Cargo
	for _, b := range l.blocks {
		owners = b.Reject(owners)
	}
	clear(l.blocks)
	l.blocks, l.hasOwners = l.blocks[:0], false
	DiscardAll(owners)
}
