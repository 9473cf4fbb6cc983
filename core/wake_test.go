package core

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWakesAreCoalescedUntilTheDomHasRun(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		wakes := 0
		receiver := s.with(Options{Wake: func() { wakes++ }})
		near, far := s.channelTo(receiver)
		s.send(near, "a")
		assert.Zero(t, wakes, "the port is not started")
		far.Start()
		s.send(near, "b", "c")
		receiver.run()
		assert.Equal(t, 1, wakes)
		near.Close()
		assert.Equal(t, 2, wakes)
	})
}

func TestRunThatLeavesTasksBehindWakesAgain(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		wakes := 0
		s = s.with(Options{Wake: func() { wakes++ }})
		port1, port2 := s.channel()
		port1.Start()
		port2.SetOnMessage(Listen(func(AnyEvent) { s.send(port2, "reply") }))
		s.send(port1, "a", "b")
		_, err := s.RunOne()
		require.NoError(t, err)
		assert.Equal(t, 2, wakes)
		s.run()
		assert.Equal(t, 3, wakes)
		s.run()
		assert.Equal(t, 3, wakes)
	})
}

func TestFreeMakesNoWake(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		wakes := 0
		receiver := s.with(Options{Wake: func() { wakes++ }})
		near, far := s.channelTo(receiver)
		_, local := receiver.channel()
		far.Start()
		local.Start()
		require.NoError(t, receiver.Free())
		s.send(near, "late")
		assert.Zero(t, wakes)
	})
}

func TestDescriptorIsReadableWhileTasksAreReady(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		s.send(port1, "a", "b")
		assert.False(t, s.readable(), "the port is not started")
		port2.Start()
		for _, want := range []bool{true, true, false} {
			assert.Equal(t, want, s.readable())
			_, err := s.RunOne()
			require.NoError(t, err)
		}
		port1.Close()
		assert.True(t, s.readable())
		s.run()
		assert.False(t, s.readable())
	})
}

func TestDescriptorMadeLateShowsTheTasksThatAreReady(t *testing.T) {
	s := countedScope(t)
	port1, port2 := s.channel()
	port2.Start()
	s.send(port1, "a")
	assert.True(t, s.readable())
}

func TestDescriptorIsNotReadableOnceTheTasksAreTakenAway(t *testing.T) {
	removals := map[string]func(*scope, *MessagePort){
		"transferHere": func(s *scope, p *MessagePort) { s.transferHere(p) },
		"export":       func(s *scope, p *MessagePort) { s.redeem(s.export(p)) },
		"dom closed":   func(s *scope, _ *MessagePort) { s.Close() },
		"send": func(s *scope, p *MessagePort) {
			carrier, _ := s.channel()
			require.NoError(s.t, carrier.Send(nil, p))
		},
		"transfer in a listener": func(s *scope, p *MessagePort) {
			p.SetOnMessage(Listen(func(AnyEvent) { s.transferHere(p) }))
			s.run()
		},
	}
	for name, remove := range removals {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(t *testing.T, s *scope) {
				port1, port2 := s.channel()
				port2.Start()
				s.send(port1, "a", "b")
				require.True(t, s.readable())
				remove(s, port2)
				assert.False(t, s.readable())
			})
		})
	}
}

func TestDescriptorStaysReadableForTheTasksThatATransferLeaves(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		port1.Start()
		port2.Start()
		s.send(port1, "leaves")
		s.send(port2, "stays")
		s.transferHere(port2)
		assert.True(t, s.readable())
		assert.Equal(t, 1, s.drain())
	})
}

func TestDescriptorIsNotReadableIfTheWakeAfterARunTakesTheTasksAway(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		onWake := func() {}
		s = s.with(Options{Wake: func() { onWake() }})
		port1, port2 := s.channel()
		port2.Start()
		s.send(port1, "a", "b")
		onWake = s.Close
		_, err := s.RunOne()
		require.NoError(t, err)
		assert.False(t, s.readable())
	})
}
