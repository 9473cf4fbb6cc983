package core

import "sync/atomic"

// A Report says what a dom holds, and why. docs/inspecting.md describes each field.
type Report struct {
	Ports    []PortReport
	Handles  int
	Counters Counters
	Process  Census
}

// A PortReport describes a port, or anything else that receives messages.
type PortReport struct {
	Type           string
	Handle         Handle // zero if it never had one
	State          string
	Peer           string
	Queued         int
	QueuedBytes    uint64
	BufferedAmount uint64
	Listeners      int
	References     int
	KeptAliveBy    []string
}

// Counters are totals since a dom was made.
type Counters struct {
	Runs, Tasks, Sleeps, Spins uint64
}

// A Census counts what is alive in the whole process.
type Census struct {
	Doms, Ends, Tickets, Links, Servers int
}

var census struct{ doms, ends atomic.Int64 }

// TakeCensus is safe from any goroutine.
func TakeCensus() Census {
	c := Census{Doms: int(census.doms.Load()), Ends: int(census.ends.Load())}
	tickets.Lock()
	c.Tickets = len(tickets.stakes)
	tickets.Unlock()
	wire.lock()
	defer wire.unlock()
	for s := range wire.stations {
		if _, isLink := s.(*link); isLink {
			c.Links++
		}
	}
	c.Servers = len(wire.stations) - c.Links
	return c
}

// Report covers the dom and its frames, the dom's own ports first. It changes nothing.
func (d *Dom) Report() Report {
	r := Report{Counters: d.counters, Process: TakeCensus()}
	for index := uint32(1); index < d.handles.length; index++ {
		if d.handles.slot(index).count.Load() > 0 {
			r.Handles++
		}
	}
	r.Ports = d.top.ports.report(nil)
	for frame := range d.frames {
		r.Ports = frame.ports.report(r.Ports)
	}
	return r
}

func (l *endpointList) report(to []PortReport) []PortReport {
	for p := l.first; p != nil; p = p.next {
		to = append(to, p.report())
	}
	return to
}

func (p *endpoint) report() PortReport {
	r := PortReport{Type: p.typeName(), State: p.stateName(), Peer: p.peerPlace(), KeptAliveBy: []string{}}
	mu := p.end.lock()
	r.Queued, r.QueuedBytes = int(p.end.queued-p.end.taken), p.end.added-p.end.removed.Load()
	if p.end.hungUp && !p.end.sawClose {
		r.Queued-- // the notice is no message
	}
	mu.Unlock()
	if to := p.destination(); to != nil {
		r.BufferedAmount = to.buffered()
	}
	for range p.listeners {
		r.Listeners++
	}
	if p.slot != 0 {
		_, r.Handle = p.dom.handles.place(p.self)
		r.References = int(p.dom.handles.slot(p.slot).count.Load())
	}
	because := func(holds bool, reason string) {
		if holds {
			r.KeptAliveBy = append(r.KeptAliveBy, reason)
		}
	}
	because(r.References > 0, "handle")
	because(p.holds != uncounted && int(p.holds&^selfHold) > min(r.References, 1), "object")
	because(p.mode != stopped && p.self.(receiver).mayCallListener(), "listening")
	because(p.hasTasks(), "tasks")
	because(p.awaitsDrain, "drain")
	return r
}

func (p *endpoint) typeName() string {
	switch p.self.(type) {
	case *MessagePort:
		return "MessagePort"
	case *BroadcastChannel:
		return "BroadcastChannel"
	case *PortServer:
		return "PortServer"
	case *Worker:
		return "Worker"
	case *Window:
		return "Window"
	}
	return "DedicatedWorkerGlobalScope"
}

func (p *endpoint) stateName() string {
	switch {
	case p.state == portClosed:
		return "closing"
	case p.end.sawClose:
		return "ended"
	}
	return [...]string{stopped: "unstarted", started: "started", paused: "paused"}[p.mode]
}

func (p *endpoint) peerPlace() string {
	peer := p.end.peer.Load()
	if peer == nil {
		return "many"
	}
	peer, mu := peer.lockHeir()
	defer mu.Unlock()
	switch reader := peer.reader.Load(); {
	case peer.closed:
		return "closed"
	case peer.link.Load() != nil:
		return "other process"
	case peer.carrier.Load() != nil:
		return "in a message"
	case reader == nil:
		return "not started"
	case reader.dom.agent == p.dom.agent:
		return "this dom"
	}
	return "other dom"
}
