package core

import (
	"math"
	"sync"
	"sync/atomic"
)

// A Handle names an object of one dom to a host that cannot keep Go pointers. Zero is null.
//
// Its low bits are a place in the dom's table, and the rest a generation from a counter that all
// doms share. So a stale handle and one of another dom both miss. It fits a double exactly.
type Handle uint64

const (
	slotBits       = 25
	generationBits = 53 - slotBits

	// MaxHandles is how many objects of one dom can have a handle at once.
	MaxHandles = 1<<slotBits - 1

	// HandleStep is the difference between one generation of a handle and the next.
	HandleStep = 1 << slotBits

	// A dom takes generations in batches, to keep the shared counter off the message path.
	generationBatch = 256
	// Calls that make objects are refused this far below MaxHandles, so that delivering a message,
	// which cannot fail, always finds room.
	handleReserve = 2 * MaxTransfer
)

// A page then fills one of the allocator's size classes.
const slotsPerPage = 170

var generations atomic.Uint32

// The dom's thread reads a slot without a lock. Other threads look past count only while it is
// above zero and they hold Handles.mu, and the object and its generation cannot change then.
type slot struct {
	object     *object
	count      atomic.Int32 // references that the host owns; together they are one hold on the object
	generation uint32
	loans      int32 // callbacks in progress that were lent the handle
}

// Handles is the table of a dom's handles. An object keeps its place, and so its handle, for as long
// as it lives, but the handle is valid only while the host owns or borrows a reference.
//
// Release is safe from any thread. The other methods are for the thread that has entered the dom.
type Handles struct {
	dom *Dom

	mu       sync.Mutex            // for changing a count, the length, or released
	pages    []*[slotsPerPage]slot // so that growing copies nothing, and leaves no garbage
	length   uint32                // slots that have been used, counting the first, which never is; 0 once freed
	released []Object              // let go of by other threads, and waiting for the dom's turn

	vacant     []uint32
	generation uint32
	pins       map[uint32]*pin
	sparePin   *pin // so that lending each message's data allocates nothing
}

// Handles returns the dom's table of handles.
func (d *Dom) Handles() *Handles { return &d.handles }

func (t *Handles) slot(index uint32) *slot { return &t.pages[index/slotsPerPage][index%slotsPerPage] }

// Own gives the host one more reference to the object.
func (t *Handles) Own(o Object) Handle {
	s, handle := t.place(o)
	t.mu.Lock()
	defer t.mu.Unlock()
	if s.count.Add(1) == 1 {
		o.base().hold()
	}
	return handle
}

// Lend makes the object's handle valid until [Handles.EndLoan]. The caller keeps the object alive.
func (t *Handles) Lend(o Object) Handle {
	s, handle := t.place(o)
	s.loans++
	return handle
}

// EndLoan undoes [Handles.Lend].
func (t *Handles) EndLoan(handle Handle) {
	if handle != 0 {
		t.slot(uint32(handle&MaxHandles)).loans--
	}
}

// CheckRoom returns an error when the table is too full for a call that makes handles.
func (t *Handles) CheckRoom() error {
	if int(t.length)-len(t.vacant) > MaxHandles-handleReserve {
		return QuotaExceededError.Errorf("the dom has more than %d live objects", MaxHandles-handleReserve)
	}
	return nil
}

// Object returns what the handle names, or nil when it is not valid in this dom.
func (t *Handles) Object(handle Handle) Object {
	if s := t.find(handle, true); s != nil {
		return s.object.self
	}
	return nil
}

// Retain gives the host one more reference to a valid handle, and returns its object.
func (t *Handles) Retain(handle Handle) (Object, error) {
	s := t.find(handle, true)
	switch {
	case s == nil:
		return nil, InvalidHandle(handle, "the handle")
	case s.count.Load() >= math.MaxInt32/2:
		return nil, QuotaExceededError.Errorf("the handle has been retained %d times", s.count.Load())
	}
	t.Own(s.object.self)
	return s.object.self, nil
}

// Release takes back one reference, on behalf of any thread. What that frees is freed at once if
// the thread was the last to use the dom, and otherwise in a task of the dom.
func (t *Handles) Release(thread Thread, handle Handle) error {
	d := t.dom
	ownTurn := d.guard.enterToTidy(thread)
	if ownTurn {
		defer d.Leave()
	}
	unreferenced, err := t.decrement(handle, ownTurn)
	if unreferenced == nil {
		return err
	}
	if d.closeLaneOf(uint32(handle & MaxHandles)); ownTurn {
		unreferenced.base().letGo()
	} else {
		d.inbox.announceChore().ring()
	}
	return nil
}

// decrement returns the object if that was the host's last reference to it.
func (t *Handles) decrement(handle Handle, ownTurn bool) (Object, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	s := t.find(handle, ownTurn)
	switch {
	case t.length == 0:
		return nil, ErrFreed
	case s == nil:
		return nil, InvalidHandle(handle, "the handle")
	case s.count.Load() == 0:
		return nil, TypeError.Errorf("the handle is only borrowed: release it only after retaining it")
	}
	object := s.object.self
	if s.count.Add(-1) > 0 {
		return nil, nil
	}
	if !ownTurn {
		t.released = append(t.released, object)
	}
	return object, nil
}

// InvalidHandle is the failure of a call whose argument, called name, is no handle of its dom.
func InvalidHandle(handle Handle, name string) error {
	if handle == 0 {
		return TypeError.Errorf("%s is null", name)
	}
	return TypeError.Errorf("%s (%#x) is stale or of another dom", name, uint64(handle))
}

func (t *Handles) find(handle Handle, orBorrowed bool) *slot {
	index := uint32(handle & MaxHandles)
	if index == 0 || index >= t.length {
		return nil
	}
	s := t.slot(index)
	if (s.count.Load() > 0 || orBorrowed && s.loans > 0) && Handle(s.generation) == handle>>slotBits {
		return s
	}
	return nil
}

func (t *Handles) place(o Object) (*slot, Handle) {
	base := o.base()
	if base.slot == 0 {
		base.slot = t.vacancy()
		t.slot(base.slot).object, t.slot(base.slot).generation = base, t.nextGeneration()
	}
	s := t.slot(base.slot)
	return s, Handle(s.generation)<<slotBits | Handle(base.slot)
}

func (t *Handles) vacancy() uint32 {
	if last := len(t.vacant) - 1; last >= 0 {
		index := t.vacant[last]
		t.vacant = t.vacant[:last]
		return index
	}
	if t.length > MaxHandles {
		panic("the table of handles is full")
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if int(t.length/slotsPerPage) == len(t.pages) {
		t.pages = append(t.pages, new([slotsPerPage]slot))
	}
	t.length++
	return t.length - 1
}

func (t *Handles) nextGeneration() uint32 {
	if t.generation%generationBatch == 0 {
		t.generation = generations.Add(generationBatch)
	}
	t.generation++
	return t.generation & (1<<generationBits - 1)
}

// reserveGenerations sets aside up to wanted of those that follow the latest, and returns how many.
func (t *Handles) reserveGenerations(wanted int) int {
	reserved := min(wanted, int(generationBatch-1-(t.generation-1)%generationBatch)-1)
	if reserved <= 0 {
		return 0
	}
	t.generation += uint32(reserved)
	return reserved
}

// forget ends the handle of an object that nothing holds.
func (t *Handles) forget(o *object) {
	if o.slot == 0 {
		return
	}
	t.slot(o.slot).object = nil
	t.unpin(o.slot)
	t.vacant = append(t.vacant, o.slot)
	o.slot = 0
}

// collectReleased lets go of what other threads released.
func (t *Handles) collectReleased() {
	t.mu.Lock()
	released := t.released
	t.released = nil
	t.mu.Unlock()
	finishEach(released, func(o Object) { o.base().letGo() })
}

// free disposes of every object first, so that drop callbacks can still release their handles.
func (t *Handles) free() {
	for index := uint32(1); index < t.length; index++ {
		if o := t.slot(index).object; o != nil {
			o.hold()
			o.self.dispose()
		}
	}
	for index := range t.pins {
		t.unpin(index)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.pages, t.length, t.released, t.vacant = nil, 0, nil, nil
}
