package core

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/internal/link/frame/frametest"
)

// A trap is a callback of the host's that does not return until the test lets it.
type trap struct {
	entered, freed chan struct{}
	once           sync.Once
}

func newTrap() *trap { return &trap{entered: make(chan struct{}), freed: make(chan struct{})} }

func (t *trap) callback() {
	t.once.Do(func() { close(t.entered) })
	<-t.freed
}

// requireLinksWork has the pump, and no spinning dom, carry messages and a port both ways.
func requireLinksWork(s *scope) {
	s.options.NoSpin = true
	near, far := s.overSocket()
	kept, carried := s.channel()
	require.NoError(s.t, far.Send(moreThanASocketTakes, carried))
	s.send(s.awaitPort(near), "back")
	require.Equal(s.t, journal{"back"}, s.await(record(kept), 1))
	require.NoError(s.t, s.Flush(60_000))
}

func TestSlowWakeCallbacksHoldUpNoOtherLink(t *testing.T) {
	s := socketScope(t)
	for range 5 { // more than the pump has goroutines
		wake := newTrap()
		defer close(wake.freed)
		port, peer := s.with(Options{Wake: wake.callback}).withRawPeer()
		port.Start()
		peer.write(append(frametest.Greeting(), frametest.Message("wakes")...))
		<-wake.entered
	}
	requireLinksWork(s)
}

func TestSlowDropCallbacksHoldUpNoLink(t *testing.T) {
	s := socketScope(t)
	for range 5 {
		drop := newTrap()
		defer close(drop.freed)
		pair := socketPair(t)
		near := s.fromFD(pair[0])
		require.NoError(t, near.HandOver(moreThanASocketTakes, nil, []Attachment{{Drop: drop.callback}}))
		s.options.NoSpin = true
		got := record(s.fromFDApart(pair[1]))
		<-drop.entered
		s.send(near, "behind")
		assert.Equal(t, "behind", s.await(got, 2)[1])
	}
	requireLinksWork(s)
}

func TestTheTaskListDoesNotGrowWhenMessagesAreTakenOutOfTurn(t *testing.T) {
	s := countedScope(t)
	blocker, blocked := s.channel() // its task stays at the front, as the dom never runs
	got := record(blocked)
	s.send(blocker, "first")
	var senders, receivers [2]*MessagePort
	for i := range senders {
		senders[i], receivers[i] = s.channel()
		receivers[i].Start()
	}
	before := liveHeap()
	for i := range 100_000 {
		s.send(senders[i%2], "")
		s.receiveOne(receivers[i%2])
		if i%3 == 0 {
			receivers[0].Pause()
			receivers[0].Start()
		}
	}
	assert.Less(t, liveHeap()-before, 1<<16)
	assert.Equal(t, 1, s.drain())
	assert.Equal(t, journal{"first"}, *got)
}
