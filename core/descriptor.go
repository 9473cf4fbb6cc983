package core

// FD returns a descriptor that polls readable while tasks are ready, and only then, unless [Dom.AddToFD] or [Dom.ForceFD]
// is used. On Windows it is the handle of an event to wait for. The dom owns it: do not read or close it.
func (d *Dom) FD() (int, error) {
	if d.freed.Load() {
		return -1, ErrFreed
	}
	defer d.settle()
	fd, err := d.inbox.Descriptor()
	if err != nil {
		return -1, QuotaExceededError.Errorf("the system refused the dom a descriptor: %v", err)
	}
	return fd, nil
}

// AddToFD makes the dom's descriptor readable also while the other dom's is or would be, until either dom is freed. So a loop
// can poll one descriptor for any number of doms. The key, which is not 0, is for [Dom.NextReady]. The caller has the use of both doms,
// and neither is a frame.
func (d *Dom) AddToFD(other *Dom, key uintptr) error {
	if d.freed.Load() || other.freed.Load() {
		return ErrFreed
	}
	if d != d.top || other != other.top {
		return TypeError.Errorf("a frame has no descriptor of its own: give the dom that it belongs to")
	}
	defer d.settle()
	defer other.settle()
	added := d.inbox.AddToDescriptor(&other.inbox, key)
	if !added {
		return InvalidStateError.Errorf("a dom's descriptor cannot depend on itself")
	}
	return nil
}

// RemoveFromFD undoes [Dom.AddToFD], if there is anything to undo.
func (d *Dom) RemoveFromFD(other *Dom) {
	if !d.freed.Load() && !other.freed.Load() && d == d.top && other == other.top {
		d.inbox.RemoveFromDescriptor(&other.inbox)
	}
}

// NextReady returns the key of an added dom that makes the descriptor readable, or 0. Further calls go round all of those.
func (d *Dom) NextReady() uintptr {
	if d.freed.Load() {
		return 0
	}
	return d.inbox.NextReady()
}

// ForceFD keeps the dom's descriptor readable whether or not there are tasks, or ends that. It is for work of the host's own.
func (d *Dom) ForceFD(readable bool) {
	if !d.freed.Load() {
		d.inbox.ForceDescriptor(readable)
	}
}
