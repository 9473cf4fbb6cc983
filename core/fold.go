package core

// A delivery is the task in progress.
//
// Calling a foreign listener costs more than all the rest of a delivery. So when one listener is all
// that a run of plain messages would reach, its host may call it for each of them in one crossing,
// and then fold them into this task. Nothing can tell the difference, provided that the host folds
// before it lets anything else use the dom.
type delivery struct {
	message
	port     *endpoint
	firing   *MessageEvent
	rejected bool

	event  *MessageEvent // set only if messages may be folded into this task
	room   int           // further tasks of this port that the run would go on to
	folded int
}

func (d *Dom) canFold() bool {
	current := &d.delivery
	if current.room == 0 || current.last || current.cargo != nil {
		return false
	}
	if !d.options.Counted || d.options.Deserialize != nil || d.options.AfterTask != nil {
		return false
	}
	if _, isWorker := d.globalObject().(*DedicatedWorkerGlobalScope); isWorker {
		return false // another thread may terminate it between any two messages
	}
	return current.port.lastingMessageListeners() == 1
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

// Fold says that the listener has gone on to the nth of the [Dom.Followers], whose event this now is.
func (d *Dom) Fold(n int) {
	current := &d.delivery
	var removed uint64
	for range n {
		current.port.end.next(&current.message)
		removed += weight(len(current.data))
	}
	current.port.end.removed.Add(removed)
	current.folded = n
	current.event.data = current.data
	d.handles.slot(current.event.slot).generation += uint32(n)
	current.event = nil
}
