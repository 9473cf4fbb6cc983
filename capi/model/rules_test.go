package model

import "slices"

// The rules_* files state the documented rules with slices and loops, and share no code with the core. A comment that
// starts with "Open:" marks a choice that the docs leave to the library, and that the model has to make in the same way.
//
// Open: where one step closes several ports, the oldest closes first, and an outer one before those in its queue.

type world struct {
	host     host
	targets  []*target // that have not been collected, oldest first
	clock    int       // orders tasks
	dropped  []int     // listeners and attachments, since the host last looked
	outcomes tally
}

// A host has the callbacks, which may do anything to the world.
type host interface {
	listen(l *listener, e *event)
	deserialize(e *event) bool
	afterTask(last *target) bool
	reportError(at *target, f *failure)
}

// A loop is what a dom shares with its frame: the task queue, the callbacks of the options, and the queue limit.
type loop struct {
	first, frame         *dom // the frame may be nil
	limit                int  // on a queue that it sends to, or 0
	hooks, reportsErrors bool

	tasks       []task
	closingTask bool // a worker of this loop has been told to end since the last run began
	loan        *loan
	running     bool
	callbacks   int // in progress, which outside a run is for a reported error
}

func (l *loop) inCallback() bool { return l.running || l.callbacks > 0 }

// doms lists the frame first, which is the order in which they close.
func (l *loop) doms() []*dom { return without([]*dom{l.frame, l.first}, nil) }

type dom struct {
	id            int
	loop          *loop
	origin        origin
	global        *target // its window or worker scope, or nil
	noCloseEvents bool
	closing       bool // it is a worker's, and that has been told to end
	closed, freed bool
}

func (d *dom) ending() bool { return d.closing || d.closed }

// A task delivers the oldest item of its target.
type task struct {
	target *target
	time   int
}

// An end is a queue of incoming messages. Those of windows and broadcast channels have many senders, and no peer.
type end struct {
	peer       *end
	queue      []*message // nil stands for the notice that the peer has closed
	reader     *target    // its target, while that is started or paused
	paused     bool
	inside     *end // whose queue it is in
	closed     bool
	ended      bool // it has delivered the notice
	delivering int  // its tasks that are in progress
}

type message struct {
	id, size    int
	ends        []*end
	attachments []int
	owners      []int // of bytes that were handed over
	copies      int   // how many further receivers of a broadcast are not yet done with it

	origin  string   // as the event shows it
	address *address // if it is for a window
	failure *failure // if it is a worker's error, and no message
}

func (m *message) plain() bool { return len(m.ends)+len(m.attachments) == 0 }

// A targetKind is the name of a target's interface.
type targetKind string

const (
	portKind      targetKind = "MessagePort"
	workerKind    targetKind = "Worker"
	scopeKind     targetKind = "DedicatedWorkerGlobalScope"
	windowKind    targetKind = "Window"
	broadcastKind targetKind = "BroadcastChannel"
)

// A target is anything that fires messages.
type target struct {
	kind       targetKind
	dom        *dom
	end        *end // nil once a port is detached
	closed     bool // by its own close
	references int  // handles and events, and the dom of a global scope
	listeners  []*listener

	watching  bool      // a port has asked for a drain event
	mark      int       // of that request
	waiters   []*waiter // of a port, oldest first
	worker    *worker   // of a Worker
	reporting bool      // a global scope is calling its error listeners
	name      string    // of a broadcast channel
	windowID  int
}

// A status is the name of a call's error.
type status string

const (
	ok           status = ""
	cannotMove   status = "DataCloneError"
	queueFull    status = "QuotaExceededError"
	invalidState status = "InvalidStateError"
	badOrigin    status = "SyntaxError"
)

// newTarget returns a target with one reference.
func (w *world) newTarget(kind targetKind, d *dom, e *end) *target {
	t := &target{kind: kind, dom: d, end: e, references: 1}
	w.targets = append(w.targets, t)
	e.inside = nil
	if d.closed {
		w.shut(e)
	}
	return t
}

// ---- Queues

func newEnds() (*end, *end) {
	a, b := new(end), new(end)
	a.peer, b.peer = b, a
	return a, b
}

// Open: the notice gives a paused port a task even if messages are ahead of it. That task then does nothing.
func (w *world) enqueue(e *end, m *message) {
	e.queue = append(e.queue, m)
	if e.reader != nil && (!e.paused || m == nil) {
		w.announce(e.reader)
	}
}

func (w *world) announce(t *target) {
	w.clock++
	t.dom.loop.tasks = append(t.dom.loop.tasks, task{t, w.clock})
}

// take removes the oldest item, and the task for it.
func (e *end) take() *message {
	m := e.queue[0]
	e.queue = e.queue[1:]
	e.cancelOldestTask()
	return m
}

func (e *end) cancelOldestTask() {
	if e.reader == nil {
		return
	}
	l := e.reader.dom.loop
	if oldest := slices.IndexFunc(l.tasks, func(t task) bool { return t.target == e.reader }); oldest >= 0 {
		l.tasks = slices.Delete(l.tasks, oldest, oldest+1)
	}
}

func (e *end) stop() {
	if reader := e.reader; reader != nil {
		l := reader.dom.loop
		l.tasks = slices.DeleteFunc(l.tasks, func(t task) bool { return t.target == reader })
		e.reader, e.paused = nil, false
	}
}

func (w *world) hangUp(e *end) {
	if !e.closed && e.peer != nil && !e.peer.closed {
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

// discard is for a message that nobody will see.
func (w *world) discard(m *message) {
	w.shut(m.ends...)
	w.dropCargo(m)
}

// dropCargo is called once for each receiver, when that is done with the message.
func (w *world) dropCargo(m *message) {
	if m.copies > 0 {
		m.copies--
		return
	}
	w.dropped = append(append(w.dropped, m.attachments...), m.owners...)
}

func (e *end) insideItself() bool {
	outer := e.inside
	for outer != nil && outer != e {
		outer = outer.inside
	}
	return outer == e
}

// ---- The queue limit

func weigh(messages ...*message) (weight int) {
	for _, m := range messages {
		if m != nil {
			weight += m.size + 8
		}
	}
	return weight
}

// checkRoom accepts nil, for a message that has nowhere to go.
func (l *loop) checkRoom(to *end, messages ...*message) status {
	if to == nil || l.limit == 0 {
		return ok
	}
	if waiting := weigh(to.queue...); waiting > 0 && waiting+weigh(messages...) > l.limit {
		return queueFull
	}
	return ok
}
