package core

// twin returns the link at the other side of the socket, if that is in this process too. Each has to have read
// the other's token, so no third party can join two channels that it is not the peer of.
func (l *link) twin() *link {
	t := wire.byToken[l.heard]
	if t == nil || t == l || t.heard != l.token || wire.byToken[l.token] != l || wire.apart {
		return nil
	}
	return t
}

// lookForTwin reads the greetings that may be waiting at both sides of the socket.
func (l *link) lookForTwin() {
	l.read()
	wire.touch(l)
	if t := wire.byToken[l.heard]; t != nil {
		t.read()
		wire.touch(t)
	}
}

// untwin rules out a reunion for good.
func (l *link) untwin() {
	l.alertTwin()
	delete(wire.byToken, l.token)
}

// alertTwin is for a change that may part the two: the twin has been holding its messages back.
func (l *link) alertTwin() {
	if t := l.twin(); t != nil {
		wire.touch(t)
	}
}

// reunite joins the local end to its twin's, and does away with the socket, once that is empty both ways.
func (l *link) reunite() {
	t := l.twin()
	if t == nil {
		return
	}
	written := l.transmit()
	written = t.transmit() && written
	drained := l.twin() == t && l.read() && l.twin() == t && t.read()
	if !written || !drained || l.twin() != t || len(l.partial)+len(t.partial) > 0 {
		// As a rule a socket becomes ready before then, but the last read may have been the last there is.
		wire.pump.schedule(l, eventually)
		wire.pump.schedule(t, eventually)
		return
	}
	l.retire()
	t.retire()
	l.pourInto(t.local)
	t.pourInto(l.local)
}

// pourInto gives the heir what is queued for the proxy, and all that is sent to it from now on.
func (l *link) pourInto(heir *end) {
	mu := l.proxy.lock() // held throughout, so that no later message gets ahead
	l.dock.closeLane()
	l.proxy.markClosed()
	l.heir = heir
	a, loads, refused := heir.inherit(l.proxy)
	mu.Unlock()
	l.local.peer.Store(heir)
	if wire.owe(a); refused {
		wire.dropped = l.proxy.dump(wire.dropped)
	}
	for _, load := range loads {
		wire.drop(load.breakRing())
	}
	wire.owe(l.proxy.springTripwire())
}
