package tunnel

import (
	"context"
	"errors"
	"sync"
	"time"

	"niso/cmd/niso/internal/wire"
	"niso/core"
)

// A Carrier moves packets between bridges. It calls [Tunnel.Receive] with those for this one.
type Carrier interface {
	// Send is lent a packet. It may wait, and may lose the packet.
	Send(to wire.ID, packet []byte)
	// Find returns one of the bridges that export a service. Its error becomes a port's failure.
	Find(ctx context.Context, service string) (wire.ID, error)
}

// Limits are a bridge's own, and need not be the same at the other side.
type Limits struct {
	// Grace is the longest time without contact that a channel is sure to outlast.
	Grace time.Duration
	// MaxChannels is how many channels may be open with one other bridge.
	MaxChannels uint64
	// MaxMemory is how many bytes from one other bridge may wait for receivers here.
	MaxMemory uint64
}

// Config sets up a [Tunnel].
type Config struct {
	Limits
	ID         wire.ID
	Carrier    Carrier
	PacketSize int               // the most that the carrier takes, or is to be given; at least [MinPacketSize]
	Exports    map[string]string // the local path of each service
	Warn       func(problem string)
}

// TickInterval is how often [Tunnel.Tick] is to be called.
const TickInterval = 100 * time.Millisecond

const (
	// queueLimit is how much a local program can make wait for one port of the bridge.
	queueLimit = 4 << 20
	// maxSessions bounds what strangers can make a bridge keep.
	maxSessions = 4096
	// flushTimeout is how long a bridge that stops waits for local programs to take what it has for them.
	flushTimeout = 2 * time.Second
)

// A Tunnel is one bridge's side of all its channels. It is safe from any goroutine.
type Tunnel struct {
	Config
	ctx      context.Context
	stop     context.CancelFunc
	hasTasks chan struct{}

	mu  sync.Mutex
	dom *core.Dom
	now time.Time // of the latest tick

	servers     []*core.PortServer
	channels    map[*channel]struct{}
	refused     []*channel // that look for a bridge again at the next tick
	sessions    map[sessionKey]*session
	lastSession uint64
	accounts    map[wire.ID]*account
	busy        []*session // that have something to send before the lock is released

	outbox    []delivery
	isSending bool
	spare     [][]byte
	lent      [64][]byte
}

// An account is what one other bridge has taken of this one's limits.
type account struct {
	peer             wire.ID
	channels, memory uint64
}

// New returns a tunnel whose clock starts at that time.
func New(config Config, now time.Time) *Tunnel {
	t := &Tunnel{Config: config, now: now, hasTasks: make(chan struct{}, 1), channels: map[*channel]struct{}{},
		sessions: map[sessionKey]*session{}, accounts: map[wire.ID]*account{}}
	t.ctx, t.stop = context.WithCancel(context.Background())
	t.dom = core.NewDom(core.Options{Wake: t.wake, NoSpin: true, QueueLimit: queueLimit, FlushTimeout: flushTimeout})
	go t.runTasks()
	return t
}

func (t *Tunnel) wake() {
	select {
	case t.hasTasks <- struct{}{}:
	default:
	}
}

func (t *Tunnel) runTasks() {
	for {
		select {
		case <-t.hasTasks:
			t.do(func() {})
		case <-t.ctx.Done():
			return
		}
	}
}

// do runs a step under the lock, then the dom's tasks, and then sends what those have led to. It does nothing once the tunnel is closed.
func (t *Tunnel) do(step func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.ctx.Err() != nil {
		return
	}
	step()
	_, _ = t.dom.Run(0) // it fails only inside a listener
	for _, s := range t.busy {
		s.flush()
	}
	t.busy = t.busy[:0]
	t.emptyOutbox()
}

// Receive takes over a packet. One that is not a bridge's is dropped, as if it had been lost.
func (t *Tunnel) Receive(packet []byte) {
	from, r, err := wire.Open(packet)
	h := readHeader(&r)
	if err == nil && r.IsBroken() {
		err = errors.New("it is too short")
	}
	if err != nil {
		t.Warn("dropped a packet, since " + err.Error())
		return
	}
	t.do(func() {
		if s := t.sessionFor(from, h); s != nil {
			s.receive(h, r.Rest())
		}
	})
}

// sessionFor returns nil if the packet is of no session, and then tells its sender so.
func (t *Tunnel) sessionFor(from wire.ID, h header) *session {
	key := sessionKey{from, h.flags&fromInitiator == 0}
	s := t.sessions[key]
	reason := "it has given the connection up, or has been restarted"
	switch {
	case s != nil && s.number == h.session:
		return s
	case h.flags&endsSession != 0:
		return nil
	case key.isInitiator || h.ack > 0 || s != nil && s.number > h.session:
	case s != nil:
		s.fail("the bridge at the other side has given the connection up")
		fallthrough
	case len(t.sessions) < maxSessions:
		return t.newSession(key, h.session)
	default:
		reason = "it is connected to as many bridges as it admits"
	}
	t.postWithoutFrames(from, header{flags: key.flags() | endsSession, session: h.session}, reason)
	return nil
}

// Tick sets the clock, and does what is due. It may wait for the carrier, and further calls then do not.
func (t *Tunnel) Tick(now time.Time) {
	t.do(func() {
		if now.After(t.now) {
			t.now = now
		}
		for _, s := range t.sessions {
			s.tick()
		}
		for _, c := range t.refused {
			go c.find()
		}
		t.refused = nil
	})
}

// StopListening refuses new connections to the imported services.
func (t *Tunnel) StopListening() {
	t.do(func() {
		for _, server := range t.servers {
			server.Close()
		}
	})
}

// IsIdle reports whether the other bridges have acknowledged all that this one has read from its ports.
func (t *Tunnel) IsIdle() bool {
	t.do(func() {})
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, s := range t.sessions {
		if len(s.unacked) > 0 {
			return false
		}
	}
	return true
}

// Close ends every channel with a failure, at both sides.
func (t *Tunnel) Close() {
	const stopped = "the bridge that carried the channel was stopped"
	t.do(func() {
		t.stop()
		t.dom.SetQueueLimit(1 << 62) // what has arrived is delivered without waiting for room
		for _, s := range t.sessions {
			s.end("it was stopped", stopped)
		}
		for c := range t.channels {
			c.beginClosing(stopped)
			c.finish()
		}
	})
	t.mu.Lock()
	defer t.mu.Unlock()
	_ = t.dom.Free() // it fails only the second time
}
