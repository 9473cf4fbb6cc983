// Package report has what a dom says of itself, and writes that as JSON.
package report

import (
	"strconv"
	"sync/atomic"

	"niso/core/internal/handle"
	"niso/core/internal/link"
	"niso/core/internal/queue"
	"niso/core/internal/tickets"
)

// A Report says what a dom holds, and why. docs/inspecting.md describes each field.
type Report struct {
	Ports    []Port
	Handles  int
	Counters Counters
	Process  Census
}

// A Port describes a port, or anything else that receives messages.
type Port struct {
	Type           string
	Handle         handle.Handle // zero if it never had one
	State          string
	Peer           string
	Queued         int
	QueuedBytes    uint64
	BufferedAmount uint64
	Listeners      int
	References     int
	KeptAliveBy    []string
}

// AddReasonIf notes something that keeps the port alive, if it applies.
func (p *Port) AddReasonIf(applies bool, reason string) {
	if applies {
		p.KeptAliveBy = append(p.KeptAliveBy, reason)
	}
}

// Counters are totals since a dom was made.
type Counters struct {
	Runs, Tasks, Sleeps, Spins uint64
}

// A Census counts what is alive in the whole process.
type Census struct {
	Doms, Ends, Tickets, Links, Servers int
}

// LiveDoms counts the doms that have been made and not yet freed.
var LiveDoms atomic.Int64

// TakeCensus counts the links and servers of that hub, and everything else in the process.
func TakeCensus(hub *link.Hub) Census {
	c := Census{Doms: int(LiveDoms.Load()), Ends: queue.OpenEnds(), Tickets: tickets.Count()}
	c.Links, c.Servers = hub.Count()
	return c
}

// JSON returns the report as one object. None of its strings needs escaping.
func (r Report) JSON() string {
	var w jsonWriter
	w.open("", '{')
	w.open("ports", '[')
	for _, p := range r.Ports {
		w.open("", '{')
		w.text("type", p.Type)
		w.number("handle", uint64(p.Handle))
		w.text("state", p.State)
		w.text("peer", p.Peer)
		w.number("queued", uint64(p.Queued))
		w.number("queuedBytes", p.QueuedBytes)
		w.number("bufferedAmount", p.BufferedAmount)
		w.number("listeners", uint64(p.Listeners))
		w.number("references", uint64(p.References))
		w.open("keptAliveBy", '[')
		for _, reason := range p.KeptAliveBy {
			w.text("", reason)
		}
		w = append(w, "]}"...)
	}
	w = append(w, ']')
	w.number("handles", uint64(r.Handles))
	w.open("counters", '{')
	w.number("runs", r.Counters.Runs)
	w.number("tasks", r.Counters.Tasks)
	w.number("sleeps", r.Counters.Sleeps)
	w.number("spins", r.Counters.Spins)
	w = append(w, '}')
	w.open("process", '{')
	w.number("doms", uint64(r.Process.Doms))
	w.number("ends", uint64(r.Process.Ends))
	w.number("tickets", uint64(r.Process.Tickets))
	w.number("links", uint64(r.Process.Links))
	w.number("servers", uint64(r.Process.Servers))
	return string(append(w, "}}"...))
}

type jsonWriter []byte

// key starts a member, or with no name, an element.
func (w *jsonWriter) key(name string) {
	if n := len(*w); n > 0 && (*w)[n-1] != '{' && (*w)[n-1] != '[' {
		*w = append(*w, ',')
	}
	if name != "" {
		*w = append(*w, `"`+name+`":`...)
	}
}

func (w *jsonWriter) open(name string, bracket byte) {
	w.key(name)
	*w = append(*w, bracket)
}

func (w *jsonWriter) text(name, value string) {
	w.key(name)
	*w = append(*w, `"`+value+`"`...)
}

func (w *jsonWriter) number(name string, value uint64) {
	w.key(name)
	*w = strconv.AppendUint(*w, value, 10)
}

// NamePlaceOfPeer is [NamePlace] for the peer of a port's end, but remembers another process. It accepts nil.
func NamePlaceOfPeer(e *queue.End, own *queue.Inbox) string {
	switch {
	case e == nil:
		return "closed"
	case link.Of(e) != nil:
		return "other process"
	}
	return NamePlace(e.Peer(), own)
}

// NamePlace says where an end is, as the dom with that inbox sees it. Nil stands for the senders of a window or a broadcast.
func NamePlace(e *queue.End, own *queue.Inbox) string {
	if e == nil {
		return "many"
	}
	switch place, inbox := e.Locate(); {
	case place == queue.Nowhere:
		return "closed"
	case place == queue.InOtherProcess:
		return "other process"
	case place == queue.InMessage:
		return "in a message"
	case place == queue.WithoutReader:
		return "not started"
	case inbox == own:
		return "this dom"
	}
	return "other dom"
}
