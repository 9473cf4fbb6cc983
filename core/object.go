package core

// An Object is anything that belongs to a dom and can have a [Handle].
type Object interface {
	// Dom returns the dom that the object belongs to.
	Dom() *Dom

	base() *object
	// dispose gives up what the object holds. A second call does nothing.
	dispose()
}

// object counts what keeps an Object alive: its handle, and the objects and tasks that refer to it.
// The object is disposed of when the last of them lets go.
type object struct {
	dom   *Dom
	self  Object // the outermost value that embeds this one
	holds int32  // or uncounted
	slot  uint32 // its place in dom.handles, or 0
}

// uncounted marks an object of a Go program's dom, which is left to the collector.
const uncounted = -1

func (o *object) init(dom *Dom, self Object) {
	o.dom, o.self = dom, self
	if !dom.options.Counted {
		o.holds = uncounted
	}
}

// Dom returns the dom that the object belongs to.
func (o *object) Dom() *Dom { return o.dom }

func (o *object) base() *object { return o }

func (o *object) dispose() {}

func (o *object) hold() {
	if o.holds != uncounted {
		o.holds++
	}
}

// letGo ends a hold. It may run the host's drop callbacks, so the caller's state must be whole.
func (o *object) letGo() {
	if o.holds == uncounted {
		return
	}
	o.holds--
	if o.holds&^selfHold == 0 {
		o.lostHolds()
	}
}

// selfHold is the hold of an object on itself, which can so be told from all others.
const selfHold = 1 << 30

// holdSelf begins or ends that hold. The caller has another.
func (o *object) holdSelf(held bool) {
	if o.holds == uncounted {
		return
	}
	o.holds &^= selfHold
	if held {
		o.holds |= selfHold
	}
}

func (o *object) lostHolds() {
	if o.holds == 0 {
		o.dom.disposeOf(o.self)
	} else if port, ok := o.self.(*MessagePort); ok {
		port.closeIfForgotten()
	}
}

// disposeOf works through a list, because one disposal can set off a chain of any length.
func (d *Dom) disposeOf(unheld Object) {
	if port, ok := unheld.(receiver); ok && port.hasTasks() {
		return // each task holds the port, so the last one brings it back here
	}
	d.unheld = append(d.unheld, unheld)
	if d.disposing {
		return
	}
	d.disposing = true
	defer func() { d.disposing = false }()
	for len(d.unheld) > 0 {
		last := len(d.unheld) - 1
		next := d.unheld[last]
		d.unheld[last], d.unheld = nil, d.unheld[:last]
		next.base().forgetHandle()
		next.dispose()
	}
}

// checkOwns returns an error unless the object is of this dom or its frames.
func (d *Dom) checkOwns(o Object, name string) error {
	if o.Dom().agent != d.agent {
		return TypeError.Errorf("%s belongs to another dom", name)
	}
	return nil
}
