package core

// twin returns the link at the other side of the socket, if that is in this process too. Each has to have read
// the other's token, so no third party can join two channels that it is not the peer of.
func (l *link) twin() *link {
	if t := wire.byToken[l.heard]; t != nil && t != l && t.heard == l.token && wire.byToken[l.token] == l {
		return t
	}
	return nil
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
func (l *link) reunite() bool {
	t := l.twin()
	if t == nil {
		return false
	}
	defer t.watchAgain(l)
	written := l.transmit()
	written = t.transmit() && written
	for _, side := range [...]*link{l, t} {
		if l.twin() != t || !side.read() {
			return false
		}
	}
	if !written || l.twin() != t || len(l.partial)+len(t.partial) > 0 {
		return false
	}
	l.retire()
	t.retire()
	l.pourInto(t.local)
	t.pourInto(l.local)
	return true
}

// watchAgain has the twin advanced if the attempt changed what its socket has to be watched for. Doing so
// always would have the two take turns for ever.
func (l *link) watchAgain(twin *link) {
	if !l.retired && (l.twin() != twin || l.starved || l.stalled || l.unsent.size() > 0) {
		wire.pump.schedule(l, eventually)
	}
}

// pourInto gives the heir what is queued for the proxy, and all that is sent to it from now on.
func (l *link) pourInto(heir *end) {
	mu := l.proxy.lock() // held throughout, so that no later message gets ahead
	l.proxy.closed, l.heir = true, heir
	a, refused := heir.inherit(l.proxy)
	mu.Unlock()
	l.local.peer.Store(heir)
	if wire.owe(a); refused {
		wire.dropped = l.proxy.dump(wire.dropped)
	}
	wire.owe(l.proxy.springTripwire())
}
