package core

import "sync/atomic"

// weight is what a message counts for in a queue. Its header counts too, so that empty messages add up.
func weight(messageSize int) uint64 { return uint64(messageSize) + recordHeader }

// buffered returns the weight of the messages that the end's owner has not taken, wherever that owner is.
func (e *end) buffered() uint64 {
	e, mu := e.lockHeir()
	defer mu.Unlock()
	if e.closed {
		return 0
	}
	return e.added - e.removed.Load()
}

func (e *end) totalAdded() uint64 {
	defer e.lock().Unlock()
	return e.added
}

// charge counts weight that is on its way to a proxy's owner without being in the proxy's queue.
func (e *end) charge(amount uint64) {
	defer e.lock().Unlock()
	if e.added += amount; e.link.Load() != nil {
		e.link.Load().dock.keepLimit(e)
	}
}

// writeOff counts weight as both added and removed.
func (e *end) writeOff(amount uint64) {
	e.charge(amount)
	e.removed.Add(amount)
}

// A tripwire rings once when an end's owner has removed a certain weight in all.
type tripwire struct {
	at   atomic.Uint64 // zero when it is not set
	bell bell
}

// checkTripwire is called after removing messages, once the host's code may run.
func (e *end) checkTripwire() alarm {
	if w := e.tripwire.Load(); w != nil {
		if at := w.at.Load(); at != 0 && e.removed.Load() >= at && w.at.CompareAndSwap(at, 0) {
			return alarm{w.bell}
		}
	}
	return alarm{}
}

// springTripwire is for an end from which nothing more will be removed.
func (e *end) springTripwire() alarm {
	if w := e.tripwire.Load(); w != nil && w.at.Swap(0) != 0 {
		return alarm{w.bell}
	}
	return alarm{}
}
