package queue

// A Proxy is an end that stands for one in another process. Senders queue messages for it as for any end, and its
// owner, a link, writes them out. The end's own lock guards it.
type Proxy struct {
	end       *End
	writer    Writer
	lanes     laneTarget
	told      bool   // the writer has been asked to write, and has not begun
	toldAt    uint64 // the weight that had been added by then
	forwardTo *End   // takes the proxy's messages once the real end has come back
}

// A Writer empties the queue of a proxy.
type Writer interface {
	// Announce is called, with the proxy locked, for the first item since [Proxy.Rearm], and then once for every
	// [WriteThreshold] of weight. It returns the bell to ring once that lock has been released.
	Announce(first bool) Bell
}

// WriteThreshold is how much weight is worth a write of its own.
const WriteThreshold = 1 << 15

// BecomeProxy is for the owner of an end that has no reader.
func (e *End) BecomeProxy(writer Writer) *Proxy {
	defer e.lock().Unlock()
	p := &Proxy{end: e, writer: writer, lanes: laneTarget{guard: &e.ownLock}}
	e.proxy.Store(p)
	e.home.Store(nil)
	return p
}

// Writer returns the one that the end was made a proxy for, or nil if it is no proxy.
func (e *End) Writer() Writer {
	if p := e.proxy.Load(); p != nil {
		return p.writer
	}
	return nil
}

func (p *Proxy) announce() Alarm {
	first := !p.told
	if !first && p.end.added-p.toldAt < WriteThreshold {
		return Alarm{}
	}
	p.told, p.toldAt = true, p.end.added
	return Alarm{p.writer.Announce(first)}
}

// Rearm has the next item announced.
func (p *Proxy) Rearm() {
	defer p.end.lock().Unlock()
	p.lanes.close()
	p.told = false
}

// Forward is for when the real end has come back to this process. It gets the proxy's queue, and whatever
// is sent to the proxy from now on. Forward appends what must be discarded.
func (p *Proxy) Forward(to *End, loads []*Cargo) (Alarm, []*Cargo) {
	mu := p.end.lock() // held throughout, so that no later message gets ahead
	p.lanes.close()
	p.end.markClosed()
	p.forwardTo = to
	a, moved := to.inherit(p.end)
	mu.Unlock()
	loads = p.end.Dump(loads) // which finds nothing, unless the real end had closed
	for _, cargo := range moved {
		loads = cargo.breakCycle(loads)
	}
	return a, loads
}

// Join makes two ends each other's peers, once the proxies that they had for peers forward to them.
func Join(a, b *End) {
	a.peer.Store(b)
	b.peer.Store(a)
}

// A Move is one attempt to take ends out of the process. An end whose peer is here stays behind as a proxy, so
// two moves must not take the two ends of a channel at the same moment.
type Move struct{ ends []*End }

// Reserve reports whether the move may take the end, which the caller owns. If not, it has to finish and try again.
func (m *Move) Reserve(e *End) bool {
	m.ends = append(m.ends, e)
	e.needExtras().move.Store(m)
	x := e.Peer().extras.Load()
	if x == nil {
		return true
	}
	other := x.move.Load()
	return other == nil || other == m
}

// Finish gives up the reservations.
func (m *Move) Finish() {
	for _, e := range m.ends {
		e.extras.Load().move.CompareAndSwap(m, nil)
	}
	m.ends = nil
}
