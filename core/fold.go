package core

// A delivery is the task in progress.
//
// Calling a foreign listener costs more than all the rest of a delivery. So when one listener is all
// that a run of plain messages would reach, its host may call it for each of them in one crossing,
// and then fold them into this task. Nothing can tell the difference, provided that the host folds
// before it lets anything else use the dom. The host calls the dom's hooks in that crossing too, even for one message.
type delivery struct {
	message
	port     *endpoint
	firing   *MessageEvent
	rejected bool

	event  *MessageEvent // set only if messages may be folded into this task
	room   int           // further tasks of this port that the run would go on to
	folded int

	hooksDue bool // the listener is to call them

	lastHook Hook // where the host left off, if not in the listener
	verdict  bool // what that hook returned
	stopped  bool // it stopped the event's propagation
}

// A Hook is one of the [Options] that a host calls before or after its listener.
type Hook uint8

// The hooks, in the order of their calls.
const (
	NoHook Hook = iota
	AfterTaskHook
	DeserializeHook
)

// offerToListener decides how much of the task, and of the next ones, the event's listener may do.
func (d *Dom) offerToListener(event *MessageEvent) {
	current := &d.delivery
	if current.last || current.cargo != nil {
		current.room = 0
	}
	hasHooks := d.options.Deserialize != nil || d.options.AfterTask != nil
	worthwhile := current.room > 0
	if hasHooks {
		worthwhile = d.options.ListenersCallHooks && event.eventType == messageType && len(event.ports)+len(event.attachments) == 0
	}
	if worthwhile && d.canFold() {
		current.event, current.hooksDue = event, hasHooks
	}
}

func (d *Dom) canFold() bool {
	current := &d.delivery
	if !d.options.Counted {
		return false
	}
	if _, isWorker := d.globalObject().(*DedicatedWorkerGlobalScope); isWorker {
		return false // another thread may terminate it between any two messages
	}
	return current.port.lastingMessageListeners() == 1
}

// TakeHooks reports whether the event's listener has to call [Options.Deserialize] before each message and
// [Options.AfterTask] after it. It does so until it folds, which it must even if the event has no followers.
func (d *Dom) TakeHooks(event Object) bool {
	current := &d.delivery
	due := current.hooksDue && event == Object(current.event)
	current.hooksDue = current.hooksDue && !due
	return due
}

// Followers is for a listener that has just been lent its event's handle. It returns the messages that
// would be the listener's next calls: at most count records, each an 8-byte little-endian length and
// that many bytes, padded to 8. The event of the nth has this one's handle plus n times [HandleStep].
func (d *Dom) Followers(event Object) (records []byte, count int) {
	current := &d.delivery
	if current.event == nil || event != Object(current.event) {
		return nil, 0
	}
	// Only the first listener is asked: one that it adds would not be all that a message reaches.
	room := current.room
	if current.room = 0; room == 0 {
		return nil, 0
	}
	return current.block.records[current.port.end.offset:], d.handles.reserveGenerations(room)
}

// Fold says that the host has gone on to the nth of the [Dom.Followers], whose event this now is. If it is in a
// hook, it must call [Dom.EndInHook] next, and not the listener.
func (d *Dom) Fold(n int, in Hook) {
	current := &d.delivery
	event := current.event
	current.lastHook, event.atTarget = in, in == NoHook
	if current.event = nil; n == 0 {
		return
	}
	var removed uint64
	for range n {
		current.port.end.next(&current.message)
		removed += weight(len(current.data))
	}
	current.port.end.removed.Add(removed)
	current.folded = n
	event.data = current.data
	d.handles.slot(event.slot).generation += uint32(n)
}

// EndInHook takes the result of the hook that [Dom.Fold] was told of. The task goes on from there.
func (d *Dom) EndInHook(verdict bool) {
	d.delivery.verdict, d.delivery.stopped = verdict, d.delivery.firing.stopped
	d.delivery.firing.StopImmediatePropagation()
}

// takeVerdict returns what a hook returned to the host, if that is where the host left off.
func (current *delivery) takeVerdict(of Hook) (verdict, called bool) {
	if called = current.lastHook == of; called {
		current.lastHook = NoHook
	}
	return current.verdict, called
}
