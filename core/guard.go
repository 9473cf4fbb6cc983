package core

import "niso/core/internal/guard"

// A Thread is a number from 1 to 1<<62 - 1 that a host gives to one of its threads and to no other.
type Thread = guard.Thread

// Enter claims the dom for a thread until [Dom.Leave]. Calls on one thread nest.
func (d *Dom) Enter(thread Thread) error {
	entered := d.guard.Enter(thread)
	switch {
	case d.isFreed():
		if entered {
			d.Leave()
		}
		return ErrFreed
	case !entered:
		return BusyError.Errorf("another thread is using the dom; a waiting run counts as use")
	}
	d.laneUser.CloseUnlessOn(uint64(thread))
	d.catchUp()
	return nil
}

// Leave undoes a successful [Dom.Enter].
func (d *Dom) Leave() { d.guard.Leave() }
