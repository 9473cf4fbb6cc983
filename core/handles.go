package core

import (
	"niso/core/internal/each"
	"niso/core/internal/handle"
)

// A Handle names an object of one dom to a host that cannot keep Go pointers. Zero is null. A stale handle and one of another dom
// both miss. It fits a double exactly.
type Handle = handle.Handle

const (
	// MaxHandles is how many objects of one dom can have a handle at once.
	MaxHandles = handle.Max
	// HandleStep is the difference between one generation of a handle and the next.
	HandleStep = handle.Step
)

// Handles is the table of a dom's handles. An object keeps its place, and so its handle, for as long
// as it lives, but the handle is valid only while the host owns or borrows a reference.
//
// Release is safe from any thread. The other methods are for the thread that has entered the dom.
type Handles struct {
	dom   *Dom
	table handle.Table[object]
}

// Handles returns the dom's table of handles.
func (d *Dom) Handles() *Handles { return &d.handles }

func (o *object) handle() Handle { return o.dom.handles.table.Place(o, &o.slot) }

// references returns how many the host owns.
func (o *object) references() int { return o.dom.handles.table.References(o.slot) }

func (o *object) forgetHandle() { o.dom.handles.table.Forget(&o.slot) }

// Own gives the host one more reference to the object.
func (t *Handles) Own(o Object) Handle {
	h := o.base().handle()
	isFirst := t.table.Own(h)
	if isFirst {
		o.base().hold()
	}
	return h
}

// Lend makes the object's handle valid until [Handles.EndLoan]. The caller keeps the object alive.
func (t *Handles) Lend(o Object) Handle {
	h := o.base().handle()
	t.table.Lend(h)
	return h
}

// EndLoan undoes [Handles.Lend].
func (t *Handles) EndLoan(h Handle) { t.table.EndLoan(h) }

// Pin lets foreign code keep the address of bytes for as long as owner, which has a handle, lives.
func (t *Handles) Pin(owner Object, bytes []byte) { t.table.Pin(owner.base().slot, bytes) }

// CheckRoom returns an error when the table is too full for a call that makes handles. It leaves room for
// delivering a message, which cannot fail.
func (t *Handles) CheckRoom() error { return t.table.CheckRoom(2 * MaxTransfer) }

// Object returns what the handle names, or nil when it is not valid in this dom.
func (t *Handles) Object(h Handle) Object {
	if o := t.table.Find(h); o != nil {
		return o.self
	}
	return nil
}

// Retain gives the host one more reference to a valid handle, and returns its object.
func (t *Handles) Retain(h Handle) (Object, error) {
	o, err := t.table.FindToRetain(h)
	if err != nil {
		return nil, err
	}
	t.Own(o.self)
	return o.self, nil
}

// Release takes back one reference, on behalf of any thread. What that frees is freed at once if
// the thread was the last to use the dom, and otherwise in a task of the dom.
func (t *Handles) Release(thread Thread, h Handle) error {
	d := t.dom
	ownTurn := d.guard.EnterToRelease(thread)
	if ownTurn {
		defer d.Leave()
		d.catchUp()
	}
	unreferenced, err := t.table.Release(h, ownTurn)
	if unreferenced == nil {
		return err
	}
	d.closeLaneOf(h.Index())
	if ownTurn {
		unreferenced.letGo()
	} else {
		d.inbox.PostCleanup().Ring()
	}
	return nil
}

// InvalidHandle is the failure of a call whose argument, called name, is no handle of its dom.
func InvalidHandle(h Handle, name string) error { return handle.Invalid(h, name) }

// collectReleased lets go of what other threads released.
func (t *Handles) collectReleased() { each.Finish(t.table.TakeReleased(), (*object).letGo) }

// free disposes of every object first, so that drop callbacks can still release their handles.
func (t *Handles) free() {
	for o := range t.table.Objects {
		o.hold()
		o.self.dispose()
	}
	t.table.Free()
}
