//go:build unix && (!linux || niso_portable)

package sys

import (
	"math"
	"sync"
	"syscall"
	"time"
)

// A Poller watches descriptors and one timer. Any thread may ask what is ready, and several may wait for that. One of those at
// a time, the leader, sleeps in poll with a copy of the list, and a beacon tells it when that is out of date.
type Poller struct {
	mu        sync.Mutex
	turn      sync.Cond // for the waiting threads that do not lead
	watched   map[Key]pollRequest
	due       time.Duration // zero if the timer is not set
	isArmed   bool
	hasLeader bool
	changed   *Beacon
}

// A pollRequest is a struct pollfd.
type pollRequest struct {
	fd             int32
	wanted, actual int16
}

const (
	notOpen = 0x20 // POLLNVAL
	// hangUpDelay is how late a hang-up may be seen on a system that cannot sleep until one.
	hangUpDelay = 20 * time.Millisecond
)

// NewPoller returns a poller that is armed, and whose timer is not set.
func NewPoller() (*Poller, error) {
	Owned.beginChange()
	defer Owned.endChange()
	changed, err := NewBeacon()
	if err != nil {
		return nil, err
	}
	Owned.add(changed.reader)
	Owned.add(changed.writer)
	p := &Poller{watched: map[Key]pollRequest{}, isArmed: true, changed: changed}
	p.turn.L = &p.mu
	return p, nil
}

// Watch changes what a descriptor is watched for. No interest means that it is not watched.
func (p *Poller) Watch(fd int, key Key, _, after Interest) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if after == 0 {
		delete(p.watched, key)
	} else {
		p.watched[key] = pollRequest{fd: int32(fd), wanted: int16(after | HungUp)}
	}
	p.changed.Set(p.hasLeader)
	return nil
}

// SetTimer replaces the timer's setting. The delay is above zero.
func (p *Poller) SetTimer(delay time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.due = Now() + delay
	p.changed.Set(p.hasLeader)
}

func (p *Poller) isDueLocked() bool { return p.due != 0 && Now() >= p.due }

// listLocked returns the requests for one call of poll, and their keys. The first is the beacon's.
func (p *Poller) listLocked() (requests []pollRequest, keys []Key) {
	requests = append(make([]pollRequest, 0, 1+len(p.watched)), pollRequest{fd: int32(p.changed.FD()), wanted: int16(Readable)})
	keys = make([]Key, 1, cap(requests))
	for key, request := range p.watched {
		requests, keys = append(requests, request), append(keys, key)
	}
	return requests, keys
}

// Poll appends what is ready now. A timer that has run out is reported once.
func (p *Poller) Poll(ready []Readiness) []Readiness {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.isDueLocked() {
		p.due = 0
		ready = append(ready, Readiness{TimerKey, Readable})
	}
	requests, keys := p.listLocked()
	_, _ = poll(requests, 0) // under the lock, so that no descriptor is closed and its number reused meanwhile
	for i := 1; i < len(requests); i++ {
		what := Interest(requests[i].actual)
		if what&notOpen != 0 { // the host has closed it, as a read or a write will now find
			what = HungUp
		}
		if what != 0 {
			ready = append(ready, Readiness{keys[i], what})
		}
	}
	return ready
}

// Wait blocks until the poller is armed and something may be ready. That disarms it, so only one waiting thread returns.
// It fails only if the host has closed the poller's descriptors.
func (p *Poller) Wait() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	for {
		for !p.isArmed || p.hasLeader {
			p.turn.Wait()
		}
		isReady, err := p.leadLocked()
		if err != nil {
			p.turn.Signal()
			return err
		}
		if isReady && p.isArmed {
			p.isArmed = false
			return nil
		}
	}
}

// leadLocked gives up the lock while it sleeps, and reports whether something may be ready.
func (p *Poller) leadLocked() (isReady bool, _ error) {
	requests, _ := p.listLocked()
	due := p.due
	p.hasLeader = true
	p.mu.Unlock()
	count := sleepInPoll(requests, due)
	p.mu.Lock()
	p.hasLeader = false
	if requests[0].actual&notOpen != 0 {
		return false, syscall.EBADF
	}
	p.changed.Set(false)
	if requests[0].actual != 0 {
		count--
	}
	return count > 0 || p.isDueLocked(), nil
}

// sleepInPoll returns how many of the descriptors are ready. It may return early.
func sleepInPoll(requests []pollRequest, due time.Duration) int {
	count, errno := poll(requests, millisecondsUntil(due))
	if count > 0 || errno == syscall.EINTR {
		return count
	}
	// macOS takes the wish to hear of a hang-up for one to read, and returns at once with nothing if there are unread bytes. So it
	// sleeps for a little without that wish. If the system was short of memory instead, that is a pause before the next try.
	for i := range requests {
		requests[i].wanted &^= int16(HungUp)
	}
	if errno != 0 {
		requests = requests[:1]
	}
	count, _ = poll(requests, min(millisecondsUntil(due), int(hangUpDelay.Milliseconds())))
	return count
}

// millisecondsUntil rounds up, so that poll does not return before that time. Zero stands for none.
func millisecondsUntil(due time.Duration) int {
	if due == 0 {
		return math.MaxInt32
	}
	return int(min(max(due-Now()+time.Millisecond-1, 0).Milliseconds(), math.MaxInt32))
}

// Arm lets one [Poller.Wait] return.
func (p *Poller) Arm() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.isArmed = true
	p.turn.Signal()
}

// Disarm keeps [Poller.Wait] from returning.
func (p *Poller) Disarm() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.isArmed = false
}

// Placeholder returns a descriptor whose only use is to keep a number free, for when it is closed.
func (p *Poller) Placeholder() (int, error) { return Duplicate(p.changed.FD()) }

// Close frees the poller's own descriptors.
func (p *Poller) Close() {
	Close(p.changed.writer)
	Close(p.changed.reader)
}
