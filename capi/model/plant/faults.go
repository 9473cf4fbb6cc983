package main

// A fault replaces text that occurs once in a file of the core. In the new text, PLANTED is true while the fault is on trial.
type fault struct{ name, file, before, after string }

var faults = []fault{
	{"a send overtakes the lane", "inbox.go",
		"in.mu.Lock()\n\tin.unloadLane()",
		"in.mu.Lock()\n\tif !PLANTED { in.unloadLane() }"},
	{"the lane stays open when its port closes or leaves", "backpressure.go",
		"if p.dom.closeLaneOf(p.slot); p.awaitsDrain {",
		"if !PLANTED { p.dom.closeLaneOf(p.slot) }\n\tif p.awaitsDrain {"},
	{"a series repeats for a listener that is used up", "event_target.go",
		"if count++; r.Once {",
		"if count++; r.Once && !PLANTED {"},
	{"a series runs ahead of other ports", "run.go",
		"min(next.count, room)",
		"min(next.count, room)\n\tif PLANTED { d.delivery.room = min(next.port.end.backlog()-1, room) }"},
	{"a started port drops its queue at close", "endpoint.go",
		"if p.end != nil && !p.hasTasks() {",
		"if p.end != nil && (PLANTED || !p.hasTasks()) {"},
	{"a port can be started again after close has fired", "end.go",
		"e.sawClose = true",
		"if e.sawClose = !PLANTED; PLANTED { e.taken-- }"},
	{"a dropped queue keeps the ports and attachments in it", "end.go",
		"if noteUnused(b); b.cargo != nil {",
		"if noteUnused(b); b.cargo != nil && !PLANTED {"},
	{"a listener does not keep its port for close", "port.go",
		"p.dom.firesClose && p.listensTo(closeType)",
		"p.dom.firesClose && p.listensTo(closeType) && !PLANTED"},
	{"ports in each other's queues are never closed", "unreachable.go",
		"if ring == nil {",
		"if ring == nil || PLANTED {"},
	{"a reunion forgets where later messages go", "reunion.go",
		"l.local.peer.Store(heir)",
		"if PLANTED { l.heir = nil } else { l.local.peer.Store(heir) }"},
}
