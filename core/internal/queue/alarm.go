package queue

// An Alarm is a wake that is owed to a dom or a link. It may run the host's code, so it is rung after every
// lock has been released. The zero alarm is silent.
type Alarm struct{ bell Bell }

// A Bell is what an alarm rings.
type Bell interface{ Ring() }

// Ring delivers the wake.
func (a Alarm) Ring() {
	if a.bell != nil {
		a.bell.Ring()
	}
}

// A Forwarder is a bell whose ringing queues messages for others, and waits for nothing.
type Forwarder interface {
	Bell
	// Forward is Ring that runs none of the host's code, and appends the alarms that would.
	Forward(owed []Alarm) []Alarm
}

// Forwarder returns the alarm's bell if that is one, or nil.
func (a Alarm) Forwarder() Forwarder {
	if _, isInbox := a.bell.(*inboxBell); isInbox { // the usual case, for which this test is the cheaper
		return nil
	}
	f, _ := a.bell.(Forwarder)
	return f
}

// IsSilent reports whether there is nothing to ring.
func (a Alarm) IsSilent() bool { return a.bell == nil }

// MayCallHost reports whether ringing may run the host's code, which can take any time.
func (a Alarm) MayCallHost() bool {
	in, isInbox := a.bell.(*inboxBell)
	return a.bell != nil && (!isInbox || in.onWake != nil)
}
