package core

import "strconv"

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
