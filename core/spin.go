package core

// Spin is for a host that has a loop of its own, to call just before that sleeps. It writes out what waits to go to
// other processes, and looks for tasks as a waiting run would: briefly, and only if recent waits were short. If it
// returns true, run the dom instead of sleeping; no wake may come for those tasks.
func (d *Dom) Spin() (bool, error) {
	if err := d.checkIdle("run"); err != nil {
		return false, err
	}
	d.hub.WriteDue()
	ready := d.inbox.EmptyInto(&d.tasks)
	if !ready && !d.closed {
		ready = d.spin()
	}
	if !ready {
		d.rest()
	}
	return ready, nil
}

// spin reports whether there may be work.
func (a *agent) spin() bool { return !a.options.NoSpin && a.spinner.Spin(&a.inbox, a.hub) }

func (a *agent) rest() { a.spinner.Rest(&a.inbox, a.hub) }
