package core

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// hereAndAbroad runs a test on a channel within the process, and on one over a socket.
func hereAndAbroad(t *testing.T, limit uint64, test func(t *testing.T, s *scope, near, far *MessagePort)) {
	for name, open := range map[string]func(*scope) (*MessagePort, *MessagePort){"here": (*scope).channel, "abroad": (*scope).overSocket, "on rings": (*scope).overRings} {
		t.Run(name, func(t *testing.T) {
			if name == "on rings" {
				useRules(t, eagerRings)
			}
			s := socketScope(t)
			near, far := open(s)
			s.SetQueueLimit(limit)
			test(t, s, near, far)
		})
	}
}

func drains(p *MessagePort) *journal {
	j := new(journal)
	p.SetOnDrain(j.note(drainType))
	return j
}

func (s *scope) receiveOne(p *MessagePort) {
	for p.end().Backlog() == 0 {
		_, _ = s.Spin()
	}
	s.release(keep(s, p.Receive()))
}

func TestDrainFiresOnceTheAmountIsDownToTheMark(t *testing.T) {
	hereAndAbroad(t, 0, func(t *testing.T, s *scope, near, far *MessagePort) {
		got := drains(near)
		s.send(near, "12", "12", "12")
		assert.EqualValues(t, 30, near.BufferedAmount())
		near.WatchDrain(10)
		s.receiveOne(far)
		for near.BufferedAmount() > 20 {
			s.run()
		}
		s.drain()
		assert.Empty(t, *got)

		s.send(near, "12") // which moves the goal
		s.receiveOne(far)
		s.receiveOne(far)
		s.await(got, 1)
		assert.EqualValues(t, 10, near.BufferedAmount())
		s.receiveOne(far)
		awaitNothingBuffered(near)
		s.drain()
		assert.Len(t, *got, 1)

		near.WatchDrain(0)
		assert.Len(t, *got, 1, "it is a task, even if there is nothing to wait for")
		s.await(got, 2)
	})
}

func TestDrainFiresWhenWaitingCanNoLongerHelp(t *testing.T) {
	for name, spoil := range map[string]func(s *scope, near, far *MessagePort){
		"the peer closes": func(_ *scope, _, far *MessagePort) { far.Close() },
		"the port closes": func(_ *scope, near, _ *MessagePort) { near.Close() },
		"the port leaves": func(s *scope, near, _ *MessagePort) { s.transferHere(near) },
	} {
		t.Run(name, func(t *testing.T) {
			hereAndAbroad(t, 0, func(t *testing.T, s *scope, near, far *MessagePort) {
				got := drains(near)
				s.send(near, "unread")
				near.WatchDrain(0)
				spoil(s, near, far)
				s.release(near)
				assert.Equal(t, journal{drainType}, s.await(got, 1))
			})
		})
	}
}

func TestADrainListenerThatAsksAgainIsCalledOncePerRun(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port, _ := s.channel()
		listener := &probe{onCall: func() { port.WatchDrain(0) }}
		port.SetOnDrain(listener)
		port.WatchDrain(0)
		port.WatchDrain(0)
		for runs := 1; runs <= 4; runs++ {
			assert.Equal(t, 1, s.run())
			assert.Equal(t, runs, listener.calls)
		}
		listener.onCall = nil
	})
}

func TestAWatchFollowsThePeerAbroadAndBack(t *testing.T) {
	s := socketScope(t)
	out, in := s.overSocket()
	near, far := s.channel()
	got := drains(near)
	s.send(near, "a", "b")
	near.WatchDrain(0)
	require.NoError(t, out.Send(nil, far))
	far = s.awaitPort(in)
	s.receiveOne(far)
	require.NoError(t, in.Send(nil, far))
	far = s.awaitPort(out)
	awaitLinks(processHub, 1) // the one that carried it
	s.drain()
	assert.Empty(t, *got)
	assert.EqualValues(t, 9, near.BufferedAmount())
	s.receiveOne(far)
	s.await(got, 1)
}

func TestAFullQueueRefusesAndDetachesNothing(t *testing.T) {
	hereAndAbroad(t, 10_000, func(t *testing.T, s *scope, near, far *MessagePort) {
		witness, listed := s.channel()
		require.NoError(t, near.Send(make([]byte, 20_000)), "an empty queue takes any message")
		for _, err := range []error{
			near.Send(nil), near.Send(make([]byte, 5000)), near.Send(nil, listed), near.SendBatch([][]byte{nil}), near.HandOver(nil, nil, nil),
		} {
			assert.ErrorIs(t, err, QuotaExceededError)
			assert.ErrorContains(t, err, "the queue is full: 20008 bytes are waiting for the receiver, and the limit is 10000")
		}
		assert.NoError(t, near.SendBatch(nil))
		s.send(listed, "still usable")
		assert.Equal(t, journal{"still usable"}, s.await(record(witness), 1))

		s.receiveOne(far)
		awaitNothingBuffered(near)
		for range 10_000 / 8 {
			require.NoError(t, near.Send(nil))
		}
		assert.ErrorIs(t, near.Send(nil), QuotaExceededError)
	})
}

func TestABroadcastIsRefusedWholeIfAnyQueueIsFull(t *testing.T) {
	sender, slow := newScope(t, Options{QueueLimit: 100}), newScope(t, Options{})
	from, quick, stuck := sender.tune("limit"), watch(sender.tune("limit")), watch(slow.tune("limit"))
	for range 10 {
		require.NoError(t, from.Send([]byte("12")))
		sender.drain()
	}
	assert.ErrorContains(t, from.Send([]byte("12")), QueueFull)
	slow.drain()
	require.NoError(t, from.Send([]byte("12")))
	sender.drain()
	slow.drain()
	assert.Len(t, *quick, 11)
	assert.Len(t, *stuck, 11)
}
