package core

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/internal/link"
)

const (
	hostThread  Thread = 1
	otherThread Thread = 2
)

// A scope is a dom under test. If that is counted, the scope acts as its host: it enters the dom,
// owns a handle to each object that the test keeps, and ends with a leak check.
type scope struct {
	*Dom
	t     *testing.T
	owned map[Object]Handle

	otherHubs []*link.Hub // that stand for other processes
}

func newScope(t *testing.T, options Options) *scope {
	t.Helper()
	watchProcess(t)
	s := &scope{Dom: NewDom(options), t: t, owned: map[Object]Handle{}}
	if options.Counted {
		require.NoError(t, s.Enter(hostThread))
	}
	t.Cleanup(s.finish)
	return s
}

func countedScope(t *testing.T) *scope { return newScope(t, Options{Counted: true}) }

// inBothModes runs a test on a Go program's dom and on a counted one.
func inBothModes(t *testing.T, test func(t *testing.T, s *scope)) {
	t.Run("plain", func(t *testing.T) { test(t, newScope(t, Options{})) })
	t.Run("counted", func(t *testing.T) { test(t, countedScope(t)) })
}

// another returns a second scope of the same mode.
func (s *scope) another() *scope { return s.with(Options{}) }

func (s *scope) with(options Options) *scope {
	options.Counted = s.options.Counted
	return newScope(s.t, options)
}

// frame returns a scope that shares this one's handles, and so its leak check.
func (s *scope) frame(options Options) *scope {
	return &scope{Dom: s.NewFrame(options), t: s.t, owned: s.owned}
}

func (s *scope) finish() {
	if s.freed.Load() {
		return
	}
	if s.options.Counted && !s.t.Failed() {
		s.checkLeaks()
	}
	assert.NoError(s.t, s.Free())
}

// checkLeaks gives up every handle, closes the ports that rightly outlive that, and expects nothing left.
func (s *scope) checkLeaks() {
	for o := range s.owned {
		s.release(o)
	}
	s.drain()
	for frame := range s.frames {
		s.checkEndpoints(frame)
	}
	s.checkEndpoints(s.Dom)
	assert.Zero(s.t, s.liveSlots(), "live slots")
	assert.Zero(s.t, s.handles.table.Pins())
}

func (s *scope) checkEndpoints(d *Dom) {
	if global := d.global; global != nil {
		d.global = nil
		global.abort()
		global.letGo()
		s.drain()
	}
	for p := d.ports.First(); p != nil && p.keptAlive; p = d.ports.First() {
		p.close()
		s.drain()
	}
	assert.Nil(s.t, d.ports.First(), "a port is left in the dom's list")
	assert.Zero(s.t, d.proxies.Len(), "window proxies")
}

func (s *scope) liveSlots() (live int) {
	for range s.handles.table.Objects {
		live++
	}
	return live
}

// keep holds an object until it is released or the test ends.
func keep[O Object](s *scope, o O) O {
	if _, kept := s.owned[o]; s.options.Counted && !kept {
		s.owned[o] = s.handles.Own(o)
	}
	return o
}

func (s *scope) release(objects ...Object) {
	for _, o := range objects {
		if handle, kept := s.owned[o]; kept {
			delete(s.owned, o)
			assert.NoError(s.t, s.handles.Release(hostThread, handle))
		}
	}
}

func (s *scope) channel() (port1, port2 *MessagePort) {
	c := keep(s, s.NewMessageChannel())
	defer s.release(c)
	return keep(s, c.Port1()), keep(s, c.Port2())
}

// channelTo returns a channel whose second port is in another scope.
func (s *scope) channelTo(other *scope) (near, far *MessagePort) {
	near, far = s.channel()
	return near, other.redeem(s.export(far))
}

func (s *scope) export(p *MessagePort) Ticket {
	s.t.Helper()
	ticket, err := p.Export()
	require.NoError(s.t, err)
	return ticket
}

func (s *scope) redeem(ticket Ticket) *MessagePort {
	s.t.Helper()
	p, err := s.Import(ticket)
	require.NoError(s.t, err)
	return keep(s, p)
}

func (s *scope) transferHere(p *MessagePort) *MessagePort {
	s.t.Helper()
	moved, err := s.TransferHere(p)
	require.NoError(s.t, err)
	return keep(s, moved[0])
}

// A sender is a port, a worker or a worker's scope.
type sender interface {
	Send(message []byte, transfer ...*MessagePort) error
}

func (s *scope) send(p sender, messages ...string) {
	s.t.Helper()
	for _, message := range messages {
		require.NoError(s.t, p.Send([]byte(message)))
	}
}

// run runs the tasks that are ready, and returns their number.
func (s *scope) run() int {
	s.t.Helper()
	ran, err := s.Run(0)
	require.NoError(s.t, err)
	return ran
}

// drain runs the dom until it has no tasks, and returns how many it ran.
func (s *scope) drain() (total int) {
	s.t.Helper()
	for ran := s.run(); ran > 0; ran = s.run() {
		total += ran
	}
	return total
}

// runUntil waits for tasks and runs them until done says so. Any goroutine may call it.
func (s *scope) runUntil(done func() bool) {
	for !done() {
		if _, err := s.Run(Forever); !assert.NoError(s.t, err) {
			return
		}
	}
}

// receivePort delivers what is ready, and returns the last port that came to p.
func (s *scope) receivePort(p *MessagePort) (received *MessagePort) {
	s.t.Helper()
	p.SetOnMessage(Listen(func(e *MessageEvent) { received = keep(s, e.Ports()[0]) }))
	s.drain()
	require.NotNil(s.t, received)
	return received
}

// readable polls the dom's descriptor without waiting.
func (s *scope) readable() bool {
	s.t.Helper()
	fd, err := s.FD()
	require.NoError(s.t, err)
	return isSignalled(s.t, fd)
}

// A journal notes what happened, in order.
type journal []string

func (j *journal) add(entry string) { *j = append(*j, entry) }

// note returns a listener that adds the entry.
func (j *journal) note(entry string) EventListener { return Listen(func(AnyEvent) { j.add(entry) }) }

// observe notes each message's text, and the type of other events. It does not start the port.
func (j *journal) observe(p AnyEventTarget) {
	listen(p, messageType, Listen(func(e *MessageEvent) { j.add(string(e.Data())) }))
	listen(p, messageErrorType, j.note(messageErrorType))
	listen(p, closeType, j.note(closeType))
}

// record starts the port, and returns a journal of its events.
func record(p *MessagePort) *journal {
	j := new(journal)
	j.observe(p)
	p.Start()
	return j
}

// watch returns a journal of the events of a target that is no port.
func watch(target AnyEventTarget) *journal {
	j := new(journal)
	j.observe(target)
	return j
}

func listen(target AnyEventTarget, eventType string, listener EventListener) {
	target.AsEventTarget().AddEventListener(eventType, listener, AddEventListenerOptions{})
}

// A probe is a listener that counts its calls and drops.
type probe struct {
	calls, drops   int
	onCall, onDrop func()
}

func (p *probe) HandleEvent(AnyEvent) {
	p.calls++
	if p.onCall != nil {
		p.onCall()
	}
}

func (p *probe) Drop() {
	p.drops++
	if p.onDrop != nil {
		p.onDrop()
	}
}

// numbers returns "0", "1" and so on.
func numbers(count int) journal {
	texts := make(journal, count)
	for i := range texts {
		texts[i] = strconv.Itoa(i)
	}
	return texts
}
