package link

import "niso/core/internal/sys"

// A pump serves a hub's members while no dom does. It is as a rule one goroutine, called a worker, that waits on the
// poller. A worker that has to call the host first makes sure that another one waits in its place. That one then
// stays, so a steady stream of such calls starts no goroutine and wakes no extra thread.
//
// The hub's lock guards it.
type pump struct {
	hub     *Hub
	poller  *sys.Poller
	workers int // not counting those that are in the host's code
	reliefs int // doms that are polling in the workers' place
	ending  bool
	stopped chan struct{} // closed when the poller has been closed, and those of all earlier pumps
	earlier chan struct{}
}

const maxWorkers = 2

func (h *Hub) startPump() error {
	poller, err := sys.NewPoller()
	if err != nil {
		return err
	}
	h.pump = &pump{hub: h, poller: poller, workers: 1, stopped: make(chan struct{}), earlier: h.stopped}
	h.stopped = h.pump.stopped
	go h.pump.work()
	return nil
}

func (p *pump) stop() {
	p.ending = true
	p.windDown()
}

// windDown is called when the pump is told to end, and whenever a worker or a relief leaves after that. It wakes the
// next worker. The last to leave closes the poller.
func (p *pump) windDown() {
	if p.workers+p.reliefs > 0 {
		p.poller.SetTimer(1)
		p.poller.Arm()
		return
	}
	p.poller.Close()
	if p.earlier == nil {
		close(p.stopped)
		return
	}
	go func() {
		<-p.earlier
		close(p.stopped)
	}()
}

func (p *pump) work() {
	for stays := true; stays; {
		stays = p.serveOnce()
	}
}

// serveOnce reports whether the goroutine is still a worker.
func (p *pump) serveOnce() (stays bool) {
	err := p.poller.Wait()
	t := newTurn()
	defer t.free()
	if err == nil {
		p.poll(t)
	} else {
		p.failAll(t)
	}
	callsHost := len(t.hostCalls) > 0
	stays = p.endWork(callsHost)
	if !callsHost {
		return stays
	}
	// The first call is made here, which spares its dom the wait for another thread to wake.
	first := t.hostCalls[0]
	t.hostCalls[0] = hostCall{}
	t.startHostCalls()
	first.run()
	return p.rejoin()
}

// poll gives a turn to the members whose sockets are ready, and to those whose time has come.
func (p *pump) poll(t *turn) {
	t.ready = p.poller.Poll(t.ready[:0])
	if len(t.ready) == 0 {
		return
	}
	h, isTime := p.hub, false
	h.mu.Lock()
	for _, r := range t.ready {
		switch s := h.watched[r.Key]; {
		case p.ending:
		case r.Key == sys.TimerKey:
			h.timerAt, isTime = 0, true
			t.errands = h.takeDueLocked(t.errands, eventually) // being early does no harm
		case s != nil:
			t.errands = append(t.errands, errand{s.owner, s, r.What})
		}
	}
	h.mu.Unlock()
	if isTime {
		h.sendBatch()
	}
	t.runErrands()
}

func (p *pump) failAll(t *turn) {
	p.hub.mu.Lock()
	ending := p.ending
	p.hub.mu.Unlock()
	if ending {
		return // the hub's members are a later pump's
	}
	for _, m := range p.hub.allMembers() {
		t.with(m, func() { m.self.fail(t, "the host has closed one of niso's own descriptors") })
		t.setHostCallsAside(m)
	}
}

// endWork lets the next readiness wake a worker, and reports whether the caller is still one.
func (p *pump) endWork(callsHost bool) (stays bool) {
	p.hub.mu.Lock()
	defer p.hub.mu.Unlock()
	if p.ending {
		p.workers--
		p.windDown()
		return false
	}
	if p.reliefs == 0 {
		p.poller.Arm()
	}
	switch {
	case !callsHost:
		return true
	case p.workers > 1:
		p.workers--
	default:
		go p.work()
	}
	return false
}

// rejoin makes a goroutine that has come back from the host a worker again, if one is needed.
func (p *pump) rejoin() bool {
	p.hub.mu.Lock()
	defer p.hub.mu.Unlock()
	if p.ending || p.workers >= maxWorkers {
		return false
	}
	p.workers++
	return true
}

// A Relief is a dom that polls in the pump's place while it spins, since waking the pump would cost more than
// a round trip. The zero relief has not begun.
type Relief struct{ pump *pump }

// Poll serves what is ready, and lets the pump sleep through what arrives until [Relief.End].
func (r *Relief) Poll(h *Hub) {
	if r.pump == nil {
		r.begin(h)
	}
	if r.pump == nil {
		return
	}
	t := newTurn()
	defer t.free()
	r.pump.poll(t)
	t.startHostCalls()
}

func (r *Relief) begin(h *Hub) {
	h.mu.Lock()
	defer h.mu.Unlock()
	r.pump = h.pump
	if r.pump == nil {
		return
	}
	r.pump.reliefs++
	if r.pump.reliefs == 1 {
		r.pump.poller.Disarm()
	}
}

// End gives the work back to the pump.
func (r *Relief) End() {
	p := r.pump
	if p == nil {
		return
	}
	r.pump = nil
	p.hub.mu.Lock()
	defer p.hub.mu.Unlock()
	p.reliefs--
	switch {
	case p.ending:
		p.windDown()
	case p.reliefs == 0:
		p.poller.Arm()
	}
}
