package model

import (
	"cmp"
	"slices"
)

// This file states the rules with slices and loops, and shares no code with the core. Where one step closes several
// ports, the rules leave their order open. The model then follows the core: oldest first, and outer before inner.

type world struct {
	host    host
	ports   []*port // that have not been collected, oldest first
	clock   int     // orders tasks
	dropped []int   // listeners and attachments, since the host last looked
}

// A host has the callbacks, which may do anything to the world.
type host interface {
	listen(l *listener, e *event)
	deserialize(e *event) bool
	afterTask(last *port) bool
}

type dom struct {
	id                     int
	limit                  int // on a queue that it sends to, or 0
	hooks, noCloseEvents   bool
	running, closed, freed bool
	tasks                  []task
}

// A task delivers the oldest item of its port.
type task struct {
	port *port
	time int
}

type end struct {
	peer   *end
	queue  []*message // nil stands for the notice that the peer has closed
	reader *port      // its port, while that is started
	inside *end       // whose queue it is in
	closed bool
	ended  bool // it has delivered the notice
}

type message struct {
	id, size    int
	ends        []*end
	attachments []int
	owners      []int // of bytes that were handed over
}

func (m *message) plain() bool { return len(m.ends)+len(m.attachments) == 0 }

type port struct {
	dom        *dom
	end        *end // nil once detached
	closed     bool
	references int // handles and events
	listeners  []*listener
}

type listener struct {
	id               int
	kind             string
	once, handler    bool
	running, removed bool
}

type event struct {
	message    *message // nil unless it is a message event
	target     *port
	ports      []*port
	references int
}

// ---- Ends

func (w *world) enqueue(e *end, m *message) {
	if e.queue = append(e.queue, m); e.reader != nil {
		w.announce(e.reader)
	}
}

func (w *world) announce(p *port) {
	w.clock++
	p.dom.tasks = append(p.dom.tasks, task{p, w.clock})
}

// take removes the oldest item, and the task for it.
func (e *end) take() *message {
	m := e.queue[0]
	if e.queue = e.queue[1:]; e.reader != nil {
		d := e.reader.dom
		oldest := slices.IndexFunc(d.tasks, func(t task) bool { return t.port == e.reader })
		d.tasks = slices.Delete(d.tasks, oldest, oldest+1)
	}
	return m
}

func (e *end) stop() {
	if p := e.reader; p != nil {
		p.dom.tasks = slices.DeleteFunc(p.dom.tasks, func(t task) bool { return t.port == p })
		e.reader = nil
	}
}

func (w *world) hangUp(e *end) {
	if !e.closed && !e.peer.closed {
		w.enqueue(e.peer, nil)
	}
	e.closed = true
}

// shut closes the ends, and drops whatever their queues hold.
func (w *world) shut(ends ...*end) {
	for ends = slices.Clone(ends); len(ends) > 0; ends = ends[1:] {
		e := ends[0]
		e.stop()
		w.hangUp(e)
		for _, m := range e.queue {
			if m != nil {
				ends = append(ends, m.ends...)
				w.dropCargo(m)
			}
		}
		e.queue, e.inside = nil, nil
	}
}

func (w *world) dropCargo(m *message) { w.dropped = slices.Concat(w.dropped, m.attachments, m.owners) }

func (e *end) insideItself() bool {
	outer := e.inside
	for outer != nil && outer != e {
		outer = outer.inside
	}
	return outer == e
}

// ---- Ports

func (w *world) newChannel(d *dom) (*port, *port) {
	a, b := new(end), new(end)
	a.peer, b.peer = b, a
	return w.adopt(d, a), w.adopt(d, b)
}

// adopt returns a new port with one reference.
func (w *world) adopt(d *dom, e *end) *port {
	p := &port{dom: d, end: e, references: 1}
	w.ports = append(w.ports, p)
	if e.inside = nil; d.closed {
		w.shut(e)
	}
	return p
}

func (p *port) started() bool { return p.end != nil && p.end.reader == p }
func (p *port) canSend() bool { return p.end != nil && !p.end.closed }

// A status is the name of a call's error.
type status string

const (
	ok         status = ""
	cannotMove status = "DataCloneError"
	queueFull  status = "QuotaExceededError"
	reentered  status = "InvalidStateError"
)

func checkTransfer(ports ...*port) status {
	for i, p := range ports {
		if p.closed || p.end == nil || slices.Contains(ports[:i], p) {
			return cannotMove
		}
	}
	return ok
}

func detach(ports ...*port) (ends []*end) {
	for _, p := range ports {
		p.end.stop()
		ends, p.end = append(ends, p.end), nil
	}
	return ends
}

func weigh(messages ...*message) (weight int) {
	for _, m := range messages {
		if m != nil {
			weight += m.size + 8
		}
	}
	return weight
}

func (p *port) entangled() bool { return p.canSend() && !p.end.peer.closed }

func (p *port) bufferedAmount() int {
	if !p.entangled() {
		return 0
	}
	return weigh(p.end.peer.queue...)
}

func (p *port) checkRoom(messages ...*message) status {
	if waiting := p.bufferedAmount(); p.dom.limit > 0 && waiting > 0 && waiting+weigh(messages...) > p.dom.limit {
		return queueFull
	}
	return ok
}

func (w *world) sendBatch(p *port, messages []*message) status {
	result := p.checkRoom(messages...)
	if result == ok && p.entangled() {
		for _, m := range messages {
			w.enqueue(p.end.peer, m)
		}
	}
	return result
}

func (w *world) send(p *port, m *message, transfer ...*port) status {
	result := cannotMove
	if !slices.Contains(transfer, p) {
		result = cmp.Or(checkTransfer(transfer...), p.checkRoom(m))
	}
	if result == ok {
		m.ends = detach(transfer...)
	}
	if result != ok || !p.entangled() || slices.Contains(m.ends, p.end.peer) {
		w.shut(m.ends...)
		w.dropCargo(m)
		return result
	}
	to := p.end.peer
	w.enqueue(to, m)
	for _, e := range m.ends {
		e.inside = to
	}
	if to.insideItself() {
		w.shut(to)
	}
	return ok
}

func (w *world) start(p *port) {
	if p.canSend() && !p.started() && !p.end.ended {
		p.end.reader = p
		for range p.end.queue {
			w.announce(p)
		}
	}
}

func (w *world) close(p *port) {
	if p.closed || p.end == nil {
		return
	}
	if p.closed = true; p.started() {
		w.hangUp(p.end)
	} else {
		w.shut(p.end)
	}
}

// nextMessage returns what the host could take out of turn, or nil.
func (p *port) nextMessage() *message {
	if p.end == nil || len(p.end.queue) == 0 {
		return nil
	}
	return p.end.queue[0]
}

// ---- Listeners

// setHandler clears the attribute if the id is 0.
func (w *world) setHandler(p *port, kind string, id int) {
	fresh := &listener{id: id, kind: kind, handler: true}
	switch i := slices.IndexFunc(p.listeners, func(l *listener) bool { return l.handler && l.kind == kind }); {
	case i < 0 && id != 0:
		p.listeners = append(p.listeners, fresh)
	case i >= 0 && id == 0:
		w.remove(p, p.listeners[i])
	case i >= 0:
		w.replace(p.listeners[i], id)
	}
	if kind == "message" {
		w.start(p)
	}
}

// replace keeps the listener's place. One that is running is dropped by call.
func (w *world) replace(l *listener, id int) {
	if !l.running {
		w.dropped = append(w.dropped, l.id)
	}
	l.id, l.running = id, false
}

func (w *world) remove(p *port, l *listener) {
	p.listeners = slices.DeleteFunc(p.listeners, func(other *listener) bool { return other == l })
	l.removed = true
	w.replace(l, 0)
}

func (w *world) fire(kind string, e *event) {
	for _, l := range slices.Clone(e.target.listeners) {
		if l.kind == kind && !l.removed {
			w.call(l, e)
		}
	}
}

func (w *world) call(l *listener, e *event) {
	called := *l
	if l.running = true; l.once {
		w.remove(e.target, l)
	}
	w.host.listen(&called, e)
	if l.running = false; l.id != called.id {
		w.dropped = append(w.dropped, called.id)
	}
}

// ---- Events and tasks

func (w *world) newEvent(p *port, m *message) *event {
	e := &event{message: m, target: p, references: 1}
	if p.references++; m != nil {
		for _, carried := range m.ends {
			e.ports = append(e.ports, w.adopt(p.dom, carried))
		}
	}
	return e
}

func (w *world) releaseEvent(e *event) {
	if e.references--; e.references > 0 {
		return
	}
	for _, p := range e.ports {
		w.release(p)
	}
	if w.release(e.target); e.message != nil {
		w.dropCargo(e.message)
	}
}

// run runs up to limit of the tasks that are ready now.
func (w *world) run(d *dom, limit int) (ran int) {
	d.running = true
	for now, goOn := w.clock, true; goOn && ran < limit && len(d.tasks) > 0 && d.tasks[0].time <= now; ran++ {
		p := d.tasks[0].port
		w.deliver(p)
		goOn = !d.hooks || w.host.afterTask(p)
	}
	d.running = false
	return ran
}

func (w *world) deliver(p *port) {
	e := w.newEvent(p, p.end.take())
	defer w.releaseEvent(e)
	if e.message == nil {
		p.end.stop()
		if p.end.ended = true; !p.dom.noCloseEvents {
			w.fire("close", e)
		}
		return
	}
	switch readable := !p.dom.hooks || w.host.deserialize(e); {
	case p.dom.closed:
	case readable:
		w.fire("message", e)
	default:
		for _, carried := range e.ports {
			w.close(carried)
		}
		failure := w.newEvent(p, nil)
		w.fire("messageerror", failure)
		w.releaseEvent(failure)
	}
}

// ---- Lifetime

func (w *world) release(p *port) {
	p.references--
	w.collect()
}

func (p *port) listening() bool {
	return p.started() && p.canSend() && slices.ContainsFunc(p.listeners, func(l *listener) bool {
		return l.kind == "message" || l.kind == "close" && !p.dom.noCloseEvents
	})
}

// idle reports whether nothing but its listeners could keep the port alive.
func (p *port) idle() bool { return p.references == 0 && (!p.started() || len(p.end.queue) == 0) }

// collect ends every port that nothing keeps alive.
func (w *world) collect() {
	for _, p := range slices.Clone(w.ports) {
		switch {
		case !p.idle():
		case !p.listening():
			w.dispose(p)
		default:
			if peer := p.end.peer.reader; peer != nil && peer.dom == p.dom && peer.idle() && peer.listening() {
				w.dispose(p)
				w.dispose(peer)
			}
		}
	}
}

func (w *world) dispose(p *port) {
	if p.end != nil {
		w.shut(p.end)
	}
	for len(p.listeners) > 0 {
		w.remove(p, p.listeners[0])
	}
	w.ports = slices.DeleteFunc(w.ports, func(other *port) bool { return other == p })
}

func (w *world) closeDom(d *dom) {
	d.closed = true
	for _, p := range w.ports {
		if p.dom == d && p.end != nil {
			w.shut(p.end)
		}
	}
}

func (w *world) freeDom(d *dom) {
	w.closeDom(d)
	d.freed = true
	for _, p := range slices.Clone(w.ports) {
		if p.dom == d {
			w.dispose(p)
		}
	}
}
