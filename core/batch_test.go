package core

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBatchesAndSingleMessagesMixInOrder(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		random := rand.New(rand.NewPCG(1, 1))
		near, far := s.channel()
		var want journal
		got := record(far)
		for range 2000 {
			batch := make([][]byte, random.IntN(40))
			switch random.IntN(4) {
			case 0:
				for i := range batch {
					batch[i] = filled(random.IntN(1<<random.IntN(16)), len(want))
					want.add(string(batch[i]))
				}
				require.NoError(t, near.SendBatch(batch))
			case 1:
				want.add("single")
				s.send(near, "single")
			case 2:
				count, err := far.ReceiveBatch(batch, 0)
				require.NoError(t, err)
				for _, message := range batch[:count] {
					got.add(string(message))
				}
			default:
				_, err := s.RunOne()
				require.NoError(t, err)
			}
		}
		s.drain()
		assert.Equal(t, want, *got)
		assert.Zero(t, far.end().Amount())
	})
}

func TestReceiveBatchWaitsForAStartedPort(t *testing.T) {
	s, other := newScope(t, Options{}), newScope(t, Options{})
	near, far := s.channelTo(other)
	near.Start()
	sent := make(chan struct{})
	defer func() { <-sent }() // before its dom is freed
	go func() {
		defer close(sent)
		for !s.inbox.IsWaiting() {
			runtime.Gosched()
		}
		assert.NoError(t, far.Send([]byte("late")))
	}()
	into := make([][]byte, 2)
	count, err := near.ReceiveBatch(into, Forever)
	require.NoError(t, err)
	assert.Equal(t, [][]byte{[]byte("late")}, into[:count])
	assert.False(t, s.readable())
}

func TestHandedOverBytesCrossToAnotherProcess(t *testing.T) {
	s := socketScope(t)
	near, far := s.overSocket()
	sender, traveller := s.channel()
	dropped := make(chan struct{}, 3)
	owners := []Attachment{{Drop: func() { dropped <- struct{}{} }}}
	require.NoError(t, sender.HandOver([]byte("in a backlog"), nil, owners))
	require.NoError(t, near.HandOver([]byte("with a port"), []*MessagePort{traveller}, owners))
	assert.Equal(t, journal{"in a backlog"}, s.await(record(s.awaitPort(far)), 1))
	far.SetOnMessage(nil)
	got := record(far)
	require.NoError(t, near.HandOver([]byte("alone"), nil, owners))
	assert.Equal(t, journal{"alone"}, s.await(got, 1))
	for range cap(dropped) {
		<-dropped
	}
	awaitNothingBuffered(near)
	awaitNothingBuffered(sender)
}

func TestALaneOpensOnlyWhileNobodyHasToBeWoken(t *testing.T) {
	s, receiver := countedScope(t), newScope(t, Options{Counted: true, Wake: func() {}})
	s.UseLane(1)
	near, far := s.channelTo(receiver)
	isOpen := func() bool { return s.laneUser.Lane() != nil && s.laneUser.Lane().Room > 0 }
	s.send(near, numbers(100)...)
	assert.False(t, isOpen(), "the peer is not started")
	far.Start()
	s.send(near, numbers(100)...)
	assert.True(t, isOpen())
	receiver.drain()
	assert.False(t, isOpen(), "the next message has to wake the receiver")
}

func TestABatchLendsHandedOverBytesUntilTheNext(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		near, far := s.channel()
		owner, into := new(probe), make([][]byte, 3)
		require.NoError(t, near.HandOver([]byte("owned"), nil, []Attachment{{Drop: owner.Drop}}))
		s.send(near, "copied")
		count, err := far.ReceiveBatch(into, 0)
		require.NoError(t, err)
		assert.Equal(t, [][]byte{[]byte("owned"), []byte("copied")}, into[:count])
		assert.Zero(t, owner.drops)
		_, err = far.ReceiveBatch(into, 0)
		require.NoError(t, err)
		assert.Equal(t, 1, owner.drops)
	})
}
