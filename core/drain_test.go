package core

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEachDrainWaiterIsCalledOnceAtItsOwnMark(t *testing.T) {
	hereAndAbroad(t, 0, func(t *testing.T, s *scope, near, far *MessagePort) {
		got := drains(near)
		s.send(near, "12", "12", "12")
		near.AddDrainWaiter(0, got.note("empty"))
		near.AddDrainWaiter(10, got.note("older"))
		near.AddDrainWaiter(20, got.note("first"))
		near.AddDrainWaiter(15, got.note("newer"))
		near.WatchDrain(0)
		for _, want := range []journal{{"first"}, {"older", "newer"}, {drainType, "empty"}} {
			s.drain()
			assert.Empty(t, *got)
			s.receiveOne(far)
			assert.Equal(t, want, s.await(got, len(want)))
			*got = nil
		}
	})
}

func TestADrainWaiterIsDroppedOnceHoweverItsWaitEnds(t *testing.T) {
	for name, c := range map[string]struct {
		end   func(s *scope, near, far *MessagePort, waiter *probe)
		calls int
	}{
		"the queue drains": {func(s *scope, _, far *MessagePort, _ *probe) { s.receiveOne(far) }, 1},
		"the peer closes":  {func(_ *scope, _, far *MessagePort, _ *probe) { far.Close() }, 1},
		"the port closes":  {func(_ *scope, near, _ *MessagePort, _ *probe) { near.Close() }, 1},
		"the port leaves":  {func(s *scope, near, _ *MessagePort, _ *probe) { s.transferHere(near) }, 1},
		"the dom closes":   {func(s *scope, _, _ *MessagePort, _ *probe) { s.Close() }, 0},
		"it is removed":    {func(_ *scope, near, _ *MessagePort, waiter *probe) { near.RemoveDrainWaiter(waiter) }, 0},
		"it is removed when it is due": {func(s *scope, near, far *MessagePort, waiter *probe) {
			s.receiveOne(far)
			near.RemoveDrainWaiter(waiter)
		}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			s := countedScope(t)
			near, far := s.channel()
			s.send(near, "unread")
			waiter := new(probe)
			near.AddDrainWaiter(0, waiter)
			c.end(s, near, far, waiter)
			s.release(near)
			s.drain()
			assert.Equal(t, []int{c.calls, 1}, []int{waiter.calls, waiter.drops})
		})
	}
}

func TestAddingADrainWaiterAgainChangesItsMark(t *testing.T) {
	s := countedScope(t)
	near, _ := s.channel()
	s.send(near, "unread")
	waiter := new(probe)
	near.AddDrainWaiter(0, waiter)
	near.AddDrainWaiter(100, waiter)
	s.drain()
	assert.Equal(t, []int{1, 2}, []int{waiter.calls, waiter.drops})
	assert.False(t, near.keptAlive)
}

func TestADrainWaiterMayRemoveALaterOneAndWaitAgain(t *testing.T) {
	s := countedScope(t)
	near, far := s.channel()
	first, second := new(probe), new(probe)
	first.onCall = func() {
		first.onCall = nil
		near.RemoveDrainWaiter(second)
		s.send(near, "more")
		near.AddDrainWaiter(0, first)
	}
	near.AddDrainWaiter(0, first)
	near.AddDrainWaiter(0, second)
	s.drain()
	assert.Equal(t, []int{1, 0}, []int{first.calls, second.calls})
	s.receiveOne(far)
	s.drain()
	assert.Equal(t, 2, first.calls)
}
