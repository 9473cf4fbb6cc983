package core

import (
	"reflect"

	"niso/core/internal/report"
)

type (
	// A Report says what a dom holds, and why. docs/inspecting.md describes each field. Its method JSON returns it as one object.
	Report = report.Report
	// A PortReport describes a port, or anything else that receives messages.
	PortReport = report.Port
	// Counters are totals since a dom was made.
	Counters = report.Counters
	// A Census counts what is alive in the whole process.
	Census = report.Census
)

// TakeCensus is safe from any goroutine.
func TakeCensus() Census { return report.TakeCensus(processHub) }

// Report covers the dom and its frames, the dom's own ports first. It changes nothing.
func (d *Dom) Report() Report {
	r := Report{Counters: d.counters, Process: TakeCensus()}
	r.Counters.Spins = d.spinner.Spins
	for o := range d.handles.table.Objects {
		r.Handles += min(o.references(), 1)
	}
	r.Ports = d.top.reportPorts(nil)
	for frame := range d.frames {
		r.Ports = frame.reportPorts(r.Ports)
	}
	return r
}

func (d *Dom) reportPorts(to []PortReport) []PortReport {
	for p := d.ports.First(); p != nil; p = p.links.Next() {
		to = append(to, p.report())
	}
	return to
}

func (p *endpoint) report() PortReport {
	r := PortReport{Type: reflect.TypeOf(p.self).Elem().Name(), State: p.stateName(), Peer: report.NamePlace(p.end().Peer(), &p.dom.inbox), KeptAliveBy: []string{}}
	r.Queued, r.QueuedBytes = p.end().Waiting()
	r.BufferedAmount = p.bufferedAmount()
	for range p.list.UpTo(p.dom.registrations) {
		r.Listeners++
	}
	if p.slot != 0 {
		r.Handle, r.References = p.handle(), p.references()
	}
	r.AddReasonIf(r.References > 0, "handle")
	r.AddReasonIf(p.holds != uncounted && int(p.holds&^selfHold) > min(r.References, 1), "object")
	r.AddReasonIf(p.mode != stopped && p.self.(receiver).mayCallListener(), "listening")
	r.AddReasonIf(p.self.(receiver).hasTasks(), "tasks")
	r.AddReasonIf(p.awaitsDrain, "drain")
	return r
}

func (p *endpoint) stateName() string {
	switch {
	case p.state == portClosed:
		return "closing"
	case p.end().SawClose():
		return "ended"
	}
	return [...]string{stopped: "unstarted", started: "started", paused: "paused"}[p.mode]
}

// PeerPlace says where the peer is, as a [PortReport] does. It stays "other process" once a peer that was there has closed.
func (p *MessagePort) PeerPlace() string { return report.NamePlaceOfPeer(p.end(), &p.dom.inbox) }
