package core

import (
	"sync"

	"niso/core/internal/frame"
	"niso/core/internal/sys"
)

// The switchboard is the process's one place for sockets. Its lock covers every link and every hand-over, so
// an end is always either wholly here or wholly in a frame: there is no transfer in progress to race with.
//
// No call that is made under the lock waits, and none runs the host's code: that is put off until unlock.
type switchboard struct {
	mu       sync.Mutex
	stations map[station]struct{}
	watched  map[int]*socket
	byToken  map[frame.Token]*link

	touched  []station // have something to do before the lock is released
	alarms   []alarm
	dropped  []*cargo
	progress chan struct{} // closed when a link has written everything; nil while no flush waits

	ready    []readiness
	inbound  *readBuffer // shared, like outbound, so that an idle link holds no buffer
	outbound []byte

	pump  pump
	apart bool // no ends are reunited, so that a test can be both sides of a socket
}

var wire switchboard

// A station is a link or a server: something that has sockets.
type station interface {
	// serve deals with a socket that is ready.
	serve(s *socket, what sys.Interest)
	// advance does what can be done without waiting, and says what its sockets are to be watched for.
	advance()
	// fail ends the station.
	fail(reason string)
}

type readiness struct {
	socket *socket
	what   sys.Interest
}

func (w *switchboard) lock() { w.mu.Lock() }

func (w *switchboard) unlock() {
	for i := 0; i < len(w.touched); i++ { // advancing one may touch more
		w.protect(w.touched[i], station.advance)
	}
	clear(w.touched)
	if w.touched = w.touched[:0]; len(w.stations) == 0 {
		w.rest()
	}
	var few [4]alarm
	alarms, dropped := append(few[:0], w.alarms...), w.dropped
	clear(w.alarms)
	w.alarms, w.dropped = w.alarms[:0], nil
	w.mu.Unlock()

	defer finishEach(dropped, (*cargo).discard)
	finishEach(alarms, alarm.ring)
}

// protect confines a fault of niso's own to one channel. On the pump's goroutine it would end the process.
func (w *switchboard) protect(s station, do func(station)) {
	defer func() {
		if cause := recover(); cause != nil {
			_, reason := Explain(InternalError.Errorf("niso caught a fault of its own: %v", cause))
			s.fail(reason)
		}
	}()
	do(s)
}

// open makes ready for a first station.
func (w *switchboard) open() error {
	if w.stations != nil {
		return nil
	}
	if err := w.pump.start(); err != nil {
		return outOfDescriptors(err)
	}
	w.stations, w.watched, w.byToken = map[station]struct{}{}, map[int]*socket{}, map[frame.Token]*link{}
	w.inbound = new(readBuffer)
	return nil
}

// rest gives back the goroutine, the descriptors and the memory once the last station has gone.
func (w *switchboard) rest() {
	if w.stations != nil {
		w.pump.stop()
		w.stations, w.watched, w.byToken, w.touched, w.inbound, w.outbound = nil, nil, nil, nil, nil, nil
	}
}

func outOfDescriptors(cause error) error {
	return QuotaExceededError.Errorf("the system refused a descriptor for a channel to another process: %v", cause)
}

func (w *switchboard) touch(s station) { w.touched = append(w.touched, s) }

// owe rings the alarm after the lock has been released.
func (w *switchboard) owe(a alarm) {
	if a.bell != nil {
		w.alarms = append(w.alarms, a)
	}
}

// drop discards the cargo after the lock has been released.
func (w *switchboard) drop(load *cargo) {
	if load != nil {
		w.dropped = append(w.dropped, load)
	}
}

// post is [end.post] under the lock.
func (w *switchboard) post(to *end, data []byte, load *cargo) {
	a, accepted := to.enqueueBlock(blockOf(data, load), 1, weight(len(data)))
	w.owe(a)
	w.drop(load.undeliverable(accepted))
}

// poll serves the sockets that are ready, and the stations whose time has come.
func (w *switchboard) poll() {
	if w.stations == nil {
		return
	}
	// Descriptors are looked up first, because serving one may close and reopen another's number.
	timerRanOut := w.pump.poller.Poll(func(fd int, what sys.Interest) {
		if s := w.watched[fd]; s != nil {
			w.ready = append(w.ready, readiness{s, what})
		}
	})
	for _, r := range w.ready {
		if owner := r.socket.owner; owner != nil {
			w.protect(owner, func(owner station) { owner.serve(r.socket, r.what) })
			w.touch(owner)
		}
	}
	clear(w.ready)
	if w.ready = w.ready[:0]; timerRanOut {
		w.touched = w.pump.takeAll(w.touched)
	}
}

// writeDue writes now what was put off in the hope of more. A dom calls it when it has sent all it will for a while.
func (w *switchboard) writeDue() {
	if w.pump.hasUrgent.Load() {
		w.lock()
		defer w.unlock()
		w.touched = w.pump.takeUrgent(w.touched)
	}
}
