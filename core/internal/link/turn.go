package link

import (
	"sync"

	"niso/core/internal/each"
	"niso/core/internal/link/frame"
	"niso/core/internal/link/transport"
	"niso/core/internal/phrase"
	"niso/core/internal/queue"
	"niso/core/internal/sys"
)

// A turn is one goroutine's work on members. It collects what has to wait until their locks have been released, and
// lends them buffers, so that an idle link holds none.
type turn struct {
	locked  []*member
	touched []*member // have something to do once the locks have been released
	alarms  []queue.Alarm
	dropped []*queue.Cargo

	// These three are for a goroutine that serves members which are not its own.
	ready     []sys.Readiness
	errands   []errand
	hostCalls []hostCall

	pieces [transport.MaxPieces][]byte
	header [frame.HeaderSize]byte
	buffer *[readBufferSize]byte
}

const readBufferSize = 1 << 17

// An errand is a member that needs a turn, and its socket that is ready, if that is the reason.
type errand struct {
	member *member
	socket *socket
	what   sys.Interest
}

var turns = sync.Pool{New: func() any { return new(turn) }}

func newTurn() *turn { return turns.Get().(*turn) }

func (t *turn) free() { turns.Put(t) }

// emptied returns the list with no elements, and nothing for the collector to keep.
func emptied[T any](list []T) []T {
	const worthKeeping = 256
	if cap(list) > worthKeeping {
		return nil
	}
	clear(list)
	return list[:0]
}

func (t *turn) readBuffer() []byte {
	if t.buffer == nil {
		t.buffer = new([readBufferSize]byte)
	}
	return t.buffer[:]
}

// lock waits for a member's lock. That is allowed only as a turn's first, or for a member that nobody else can reach yet.
func (t *turn) lock(m *member) {
	m.mu.Lock()
	t.noteLocked(m)
}

// tryLock reports whether the turn has the member's lock, which it does not wait for.
func (t *turn) tryLock(m *member) bool {
	if m.turn.Load() == t {
		return true
	}
	locked := m.mu.TryLock()
	if locked {
		t.noteLocked(m)
	}
	return locked
}

func (t *turn) noteLocked(m *member) {
	m.turn.Store(t)
	t.locked = append(t.locked, m)
}

func (t *turn) unlockAll() {
	for _, m := range t.locked {
		m.turn.Store(nil)
		m.mu.Unlock()
	}
	t.locked = emptied(t.locked)
}

// touch has the member advanced before the turn ends.
func (t *turn) touch(m *member) { t.touched = append(t.touched, m) }

// owe rings the alarm after the locks have been released.
func (t *turn) owe(a queue.Alarm) {
	if !a.IsSilent() {
		t.alarms = append(t.alarms, a)
	}
}

// drop discards the cargo after the locks have been released. It accepts nil.
func (t *turn) drop(cargo *queue.Cargo) {
	if cargo != nil {
		t.dropped = append(t.dropped, cargo)
	}
}

// added takes the results of adding to a queue.
func (t *turn) added(a queue.Alarm, rejected []*queue.Cargo) {
	t.owe(a)
	t.dropped = append(t.dropped, rejected...)
}

// with locks the member for do, which may be nil, and advances it. Then it advances the members that this has touched.
func (t *turn) with(m *member, do func()) {
	t.step(m, do)
	t.advanceTouched()
}

func (t *turn) advanceTouched() {
	for i := 0; i < len(t.touched); i++ { // advancing one may touch more
		t.step(t.touched[i], nil)
	}
	t.touched = emptied(t.touched)
}

func (t *turn) step(m *member, do func()) {
	t.lock(m)
	defer t.unlockAll()
	defer t.confineFault(m)
	if do != nil {
		do()
	}
	m.self.advance(t)
}

// confineFault keeps a fault of niso's own to one channel. On the pump's goroutine it would end the process.
func (t *turn) confineFault(m *member) {
	cause := recover()
	if cause != nil {
		m.self.fail(t, explainFault(cause))
	}
}

func explainFault(cause any) string {
	return phrase.Sprintf("niso caught a fault of its own: %v", cause)
}

// finish ends a turn that a goroutine has taken for its own sake, and so runs the host's code there and then.
func (t *turn) finish() {
	t.unlockAll()
	t.advanceTouched()
	var few [4]queue.Alarm
	alarms, dropped := append(few[:0], t.alarms...), t.dropped
	t.alarms, t.dropped = emptied(t.alarms), nil
	t.free()

	defer queue.DiscardAll(dropped)
	each.Finish(alarms, queue.Alarm.Ring)
}

// runErrands gives each member its turn, and leaves the host's code in t.hostCalls.
func (t *turn) runErrands() {
	for _, e := range t.errands {
		t.runErrand(e)
		t.advanceTouched()
		t.setHostCallsAside(e.member)
	}
	t.errands = emptied(t.errands)
}

func (t *turn) runErrand(e errand) {
	t.lock(e.member)
	defer t.unlockAll()
	defer t.confineFault(e.member)
	settled := e.socket != nil && e.member.self.serve(t, e.socket, e.what)
	if !settled {
		e.member.self.advance(t)
	}
}

// A hostCall is code of the host's that has to run: an alarm, or a member's drops. Each can take any time, so none
// waits for another.
type hostCall struct {
	alarm queue.Alarm
	drops *dropQueue
}

func (c hostCall) run() {
	c.alarm.Ring()
	if c.drops != nil {
		c.drops.run()
	}
}

// setHostCallsAside follows a member's turn.
func (t *turn) setHostCallsAside(m *member) {
	for i := 0; i < len(t.alarms); i++ { // a forwarder adds to the list
		a := t.alarms[i]
		if f := a.Forwarder(); f != nil {
			t.alarms = f.Forward(t.alarms)
		} else if a.MayCallHost() {
			t.hostCalls = append(t.hostCalls, hostCall{alarm: a})
		} else {
			a.Ring()
		}
	}
	t.alarms = emptied(t.alarms)
	if len(t.dropped) == 0 {
		return
	}
	needsRunner := m.drops.add(t.dropped)
	if needsRunner {
		t.hostCalls = append(t.hostCalls, hostCall{drops: &m.drops})
	}
	t.dropped = nil
}

// startHostCalls runs each on a goroutine of its own.
func (t *turn) startHostCalls() {
	for _, call := range t.hostCalls {
		if call != (hostCall{}) {
			go call.run()
		}
	}
	t.hostCalls = emptied(t.hostCalls)
}

// A dropQueue is cargo that one member has to discard. One goroutine at a time works through it, so a slow drop
// callback takes up one thread however many messages follow.
type dropQueue struct {
	mu      sync.Mutex
	waiting []*queue.Cargo
	running bool
}

// add reports whether the caller has to have [dropQueue.run] called.
func (q *dropQueue) add(loads []*queue.Cargo) (needsRunner bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = append(q.waiting, loads...)
	needsRunner, q.running = !q.running, true
	return needsRunner
}

func (q *dropQueue) run() {
	for loads := q.take(); loads != nil; loads = q.take() {
		queue.DiscardAll(loads)
	}
}

func (q *dropQueue) take() (loads []*queue.Cargo) {
	q.mu.Lock()
	defer q.mu.Unlock()
	loads, q.waiting = q.waiting, nil
	q.running = loads != nil
	return loads
}
