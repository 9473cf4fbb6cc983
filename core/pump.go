package core

import (
	"sync"
	"sync/atomic"
	"time"

	"niso/core/internal/sys"
)

// The pump is the goroutine that serves sockets while no dom does, and its timer. It runs while there is a station.
type pump struct {
	mu        sync.Mutex    // none is taken under it, so a sender can use it while the switchboard is busy
	poller    *sys.Poller   // changed with the switchboard's lock held too
	stopped   chan struct{} // closed once the latest goroutine and all before it have ended
	reliefs   int           // doms that are polling in the pump's place
	due       map[station]time.Duration
	timerAt   time.Duration // zero if the timer is not set
	hasUrgent atomic.Bool
}

// How long a station's work may be put off.
const (
	// soon is for messages, which wait this long at most for others to share their write.
	soon = 200 * time.Microsecond
	// eventually is for small receipts, and for trying again after a shortage of descriptors.
	eventually = 5 * time.Millisecond
)

func (p *pump) start() error {
	poller, err := sys.NewPoller()
	if err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	previous, stopped := p.stopped, make(chan struct{})
	p.poller, p.stopped, p.due = poller, stopped, map[station]time.Duration{}
	go func() {
		defer close(stopped)
		for p.turn(poller, poller.Wait()) {
		}
		if poller.Close(); previous != nil {
			<-previous
		}
	}()
	return nil
}

func (p *pump) turn(poller *sys.Poller, err error) (goOn bool) {
	wire.lock()
	defer wire.unlock()
	switch {
	case p.poller != poller:
		return false
	case err != nil:
		for s := range wire.stations {
			s.fail("the host has closed one of niso's own descriptors")
		}
		return false
	}
	wire.poll()
	return true
}

func (p *pump) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.poller.Mute(false)
	p.poller.SetTimer(1)
	p.poller, p.due, p.reliefs, p.timerAt = nil, nil, 0, 0
	p.hasUrgent.Store(false)
}

// schedule has the station advanced within the delay. It is safe from any thread.
func (p *pump) schedule(s station, delay time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if current, listed := p.due[s]; p.poller == nil || listed && current <= delay {
		return
	}
	if p.due[s] = delay; delay == soon {
		p.hasUrgent.Store(true)
	}
	if at := sinceLoad() + delay; p.timerAt == 0 || at < p.timerAt {
		p.timerAt = at
		p.poller.SetTimer(delay)
	}
}

// takeAll appends every scheduled station, since being early does no harm.
func (p *pump) takeAll(list []station) []station {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timerAt = 0
	return p.take(list, eventually)
}

func (p *pump) takeUrgent(list []station) []station {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.take(list, soon)
}

func (p *pump) take(list []station, within time.Duration) []station {
	many := len(p.due) > 64
	for s, delay := range p.due {
		if delay <= within {
			list = append(list, s)
			delete(p.due, s)
		}
	}
	if many && len(p.due) == 0 {
		p.due = map[station]time.Duration{} // going through a map takes as long as when it was fullest
	}
	p.hasUrgent.Store(false)
	return list
}

// relieve lets the pump sleep through what arrives, for a dom that will poll until it calls resume. Waking
// the pump would cost more than a round trip. It returns nil if the pump is not running.
func (p *pump) relieve() *sys.Poller {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.poller != nil {
		if p.reliefs++; p.reliefs == 1 {
			p.poller.Mute(true)
		}
	}
	return p.poller
}

func (p *pump) resume(relieved *sys.Poller) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.poller == relieved {
		if p.reliefs--; p.reliefs == 0 {
			p.poller.Mute(false)
		}
	}
}
