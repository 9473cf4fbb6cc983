package core

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPortsThatAreOnlyInEachOthersQueuesAreClosed(t *testing.T) {
	for _, size := range []int{2, 3, 1000} {
		inBothModes(t, func(t *testing.T, s *scope) {
			senders, members, logs := make([]*MessagePort, size), make([]*MessagePort, size), make([]*journal, size)
			for i := range size {
				senders[i], members[i] = s.channel()
				logs[i] = record(senders[i])
			}
			for i := range size {
				assert.Zero(t, s.drain(), "the ring is not closed yet")
				require.NoError(t, senders[i].Send(nil, members[(i+1)%size]))
			}
			s.drain()
			for _, log := range logs {
				assert.Equal(t, journal{closeType}, *log)
			}
		})
	}
}

func TestARingThatTwoThreadsCloseAtOnceIsFreedOnce(t *testing.T) {
	for range 2000 {
		a, b := newScope(t, Options{}), newScope(t, Options{})
		toX, x := a.channelTo(b)
		toY, y := b.channelTo(a)
		var sending sync.WaitGroup
		sending.Go(func() { assert.NoError(t, toX.Send(nil, y)) })
		require.NoError(t, toY.Send(nil, x))
		sending.Wait()
		logA, logB := record(toX), record(toY)
		a.drain()
		b.drain()
		require.Equal(t, journal{closeType, closeType}, append(*logA, *logB...))
	}
}

func TestAPortThatLeftAQueueIsInNoRing(t *testing.T) {
	s := countedScope(t)
	toX, x := s.channel()
	toY, y := s.channel()
	require.NoError(t, toX.Send(nil, y))
	y = s.receivePort(x)
	require.NoError(t, toY.Send(nil, x))
	s.send(toX, "alive")
	got := record(s.receivePort(y))
	s.drain()
	assert.Equal(t, journal{"alive"}, *got)
}

func TestAListeningPairThatNobodyCanReachIsFreed(t *testing.T) {
	s := countedScope(t)
	port1, port2 := s.channel()
	first, second, closes := new(probe), new(probe), new(probe)
	port1.SetOnMessage(first)
	port2.SetOnMessage(second)
	port2.SetOnClose(closes)
	s.send(port1, "queued")
	s.release(port1, port2)
	assert.Zero(t, first.drops+second.drops, "a message is still to be delivered")
	s.drain()
	assert.Equal(t, []probe{{drops: 1}, {calls: 1, drops: 1}, {drops: 1}}, []probe{*first, *second, *closes})
	assert.Nil(t, s.ports.First())
}
