// Package handle numbers the objects of a dom, for a host that cannot keep Go pointers. Its one lock guards a table's counts
// against releases from other threads, and none is taken under it.
package handle

import (
	"math"
	"sync"
	"sync/atomic"

	"niso/core/internal/status"
)

// A Handle names an object of one dom to a host that cannot keep Go pointers. Zero is null.
//
// Its low bits are a place in the dom's table, and the rest a generation from a counter that all
// doms share. So a stale handle and one of another dom both miss. It fits a double exactly.
type Handle uint64

const (
	slotBits       = 25
	generationBits = 53 - slotBits

	// Max is how many objects of one dom can have a handle at once.
	Max = 1<<slotBits - 1
	// Step is the difference between one generation of a handle and the next.
	Step = 1 << slotBits
	// MostInARow is how many generations a dom takes at a time, to keep the shared counter off the message path.
	MostInARow = 1024
)

// Index returns the handle's place in its table.
func (h Handle) Index() uint32 { return uint32(h & Max) }

// A page then fills one of the allocator's size classes.
const slotsPerPage = 170

var generations atomic.Uint32

// The dom's thread reads a slot without a lock. Other threads look past count only while it is
// above zero and they hold Table.mu, and the object and its generation cannot change then.
type slot[O any] struct {
	object     *O
	count      atomic.Int32 // references that the host owns; together they are one hold on the object
	generation uint32
	loans      int32 // callbacks in progress that were lent the handle
}

// A Table has the handles of one dom. Each object stores its own index, which is 0 until it is placed.
//
// Release is safe from any thread. The other methods are for the thread that has entered the dom.
type Table[O any] struct {
	mu       sync.Mutex               // for changing a count, the length, or released
	pages    []*[slotsPerPage]slot[O] // so that growing copies nothing, and leaves no garbage
	length   uint32                   // slots that have been used, counting the first, which never is; 0 once freed
	released []*O                     // let go of by other threads, and waiting for the dom's turn

	vacant          []uint32
	reserved        uint32 // a slot, or 0
	generation      uint32 // the next
	generationsLeft int
	pins            map[uint32]*pin
	sparePin        *pin // so that lending each message's data allocates nothing
}

// Init prepares the table.
func (t *Table[O]) Init() { t.length, t.pins = 1, map[uint32]*pin{} }

func (t *Table[O]) slot(index uint32) *slot[O] {
	return &t.pages[index/slotsPerPage][index%slotsPerPage]
}

// Place returns the object's handle, and gives it one if its index is 0.
func (t *Table[O]) Place(o *O, index *uint32) Handle {
	if *index == 0 {
		*index = t.vacancy()
		s := t.slot(*index)
		s.object, s.generation = o, t.takeGenerations(1)
	}
	return Handle(t.slot(*index).generation)<<slotBits | Handle(*index)
}

// Own adds a reference of the host's, and reports whether that is the only one.
func (t *Table[O]) Own(h Handle) (isFirst bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.slot(h.Index()).count.Add(1) == 1
}

// References returns how many the host has to the object with that index, which may be 0.
func (t *Table[O]) References(index uint32) int {
	if index == 0 {
		return 0
	}
	return int(t.slot(index).count.Load())
}

// Lend makes the handle valid until [Table.EndLoan].
func (t *Table[O]) Lend(h Handle) { t.slot(h.Index()).loans++ }

// EndLoan accepts 0.
func (t *Table[O]) EndLoan(h Handle) {
	if h != 0 {
		t.slot(h.Index()).loans--
	}
}

// CheckRoom returns an error unless so many places are left.
func (t *Table[O]) CheckRoom(wanted int) error {
	if int(t.length)-len(t.vacant) > Max-wanted {
		return status.QuotaExceededError.Errorf("the dom has more than %d live objects", Max-wanted)
	}
	return nil
}

// Find returns the object of a handle that the host owns or borrows, or nil.
func (t *Table[O]) Find(h Handle) *O {
	if s := t.find(h, true); s != nil {
		return s.object
	}
	return nil
}

// FindToRetain is Find, unless the host cannot have another reference.
func (t *Table[O]) FindToRetain(h Handle) (*O, error) {
	switch s := t.find(h, true); {
	case s == nil:
		return nil, Invalid(h, "the handle")
	case s.count.Load() >= math.MaxInt32/2:
		return nil, status.QuotaExceededError.Errorf("the handle has been retained %d times", s.count.Load())
	default:
		return s.object, nil
	}
}

// Release takes back a reference, and returns the object if that was the last. Unless the caller has entered the dom, the object is
// also kept for [Table.TakeReleased].
func (t *Table[O]) Release(handle Handle, ownTurn bool) (*O, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	s := t.find(handle, ownTurn)
	switch {
	case t.length == 0:
		return nil, status.ErrFreed
	case s == nil:
		return nil, Invalid(handle, "the handle")
	case s.count.Load() == 0:
		return nil, status.TypeError.Errorf("the handle is only borrowed: release it only after retaining it")
	}
	object := s.object
	references := s.count.Add(-1)
	if references > 0 {
		return nil, nil
	}
	if !ownTurn {
		t.released = append(t.released, object)
	}
	return object, nil
}

// Invalid is the failure of a call whose argument, called name, is no handle of its dom.
func Invalid(handle Handle, name string) error {
	if handle == 0 {
		return status.TypeError.Errorf("%s is null", name)
	}
	return status.TypeError.Errorf("%s (%#x) is stale or of another dom", name, uint64(handle))
}

func (t *Table[O]) find(handle Handle, orBorrowed bool) *slot[O] {
	index := uint32(handle & Max)
	if index == 0 || index >= t.length {
		return nil
	}
	s := t.slot(index)
	if (s.count.Load() > 0 || orBorrowed && s.loans > 0) && Handle(s.generation) == handle>>slotBits {
		return s
	}
	return nil
}

func (t *Table[O]) vacancy() uint32 {
	if last := len(t.vacant) - 1; last >= 0 {
		index := t.vacant[last]
		t.vacant = t.vacant[:last]
		return index
	}
	if t.length > Max {
		panic("the table of handles is full")
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if int(t.length/slotsPerPage) == len(t.pages) {
		t.pages = append(t.pages, new([slotsPerPage]slot[O]))
	}
	t.length++
	return t.length - 1
}

// takeGenerations returns the first of so many in a row, which must not be more than a batch.
func (t *Table[O]) takeGenerations(count int) uint32 {
	if t.generationsLeft < count {
		t.generation, t.generationsLeft = generations.Add(MostInARow)&(1<<generationBits-1), MostInARow
	}
	first := t.generation
	t.generation, t.generationsLeft = first+uint32(count), t.generationsLeft-count
	return first
}

// ReturnGenerations takes back the last so many that were taken, and have not been used.
func (t *Table[O]) ReturnGenerations(count int) {
	t.generation, t.generationsLeft = t.generation-uint32(count), t.generationsLeft+count
}

// Reserve returns the first of so many handles, of which [Table.PlaceAt] may give one to an object. They are in a slot that
// stays set aside until then.
func (t *Table[O]) Reserve(count int) Handle {
	if t.reserved == 0 {
		t.reserved = t.vacancy()
	}
	return Handle(t.takeGenerations(count))<<slotBits | Handle(t.reserved)
}

// PlaceAt gives an object one of the handles of [Table.Reserve].
func (t *Table[O]) PlaceAt(o *O, index *uint32, h Handle) {
	*index, t.reserved = t.reserved, 0
	s := t.slot(*index)
	s.object, s.generation = o, uint32(h>>slotBits)
}

// Forget ends the handle of an object that nothing holds, if it has one.
func (t *Table[O]) Forget(index *uint32) {
	if *index == 0 {
		return
	}
	t.slot(*index).object = nil
	t.unpin(*index)
	t.vacant = append(t.vacant, *index)
	*index = 0
}

// TakeReleased returns the objects that other threads have released.
func (t *Table[O]) TakeReleased() (released []*O) {
	t.mu.Lock()
	defer t.mu.Unlock()
	released, t.released = t.released, nil
	return released
}

// Objects yields each that has a place, also one that gets it meanwhile.
func (t *Table[O]) Objects(yield func(*O) bool) {
	for index := uint32(1); index < t.length; index++ {
		if o := t.slot(index).object; o != nil && !yield(o) {
			return
		}
	}
}

// Free ends every handle.
func (t *Table[O]) Free() {
	for index := range t.pins {
		t.unpin(index)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.pages, t.length, t.released, t.vacant = nil, 0, nil, nil
}
