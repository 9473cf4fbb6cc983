package core

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSegmentsArriveAsOneMessage(t *testing.T) {
	hereAndAbroad(t, 0, func(t *testing.T, s *scope, near, far *MessagePort) {
		for _, segments := range [][][]byte{nil, {nil, nil}, {filled(3, 1), nil, filled(2, 2)}, {filled(5, 1), filled(3<<20+1, 2), filled(1, 3)}} {
			require.NoError(t, near.SendSegments(segments, nil, nil))
			event := s.next(far)
			assert.True(t, bytes.Equal(bytes.Join(segments, nil), event.Data()))
			s.release(event)
		}
	})
}

func TestSegmentsCountTogetherTowardsTheLargestMessage(t *testing.T) {
	s := countedScope(t)
	near, _ := s.channel()
	segments, mebibyte := make([][]byte, 1025), make([]byte, 1<<20)
	for i := range segments {
		segments[i] = mebibyte
	}
	assert.ErrorContains(t, near.SendSegments(segments, nil, nil), "1074790400 bytes, above the limit")
}

func TestKeptBytesOutliveTheirMessageWhereTheyLie(t *testing.T) {
	hereAndAbroad(t, 0, func(t *testing.T, s *scope, near, far *MessagePort) {
		const size = 1 << 20
		require.NoError(t, near.Send(filled(size, 1)))
		require.NoError(t, near.Send(filled(size, 2)))
		event, batch := s.next(far), make([][]byte, 1)
		fromEvent, err := s.Keep(event, event.Data()[8:])
		require.NoError(t, err)
		defer fromEvent.Release()
		assert.Same(t, &event.Data()[8], &fromEvent.Bytes()[0])
		s.release(event)

		s.wait(far, -1)
		_, err = far.ReceiveBatch(batch, 0)
		require.NoError(t, err)
		fromBatch, err := s.Keep(nil, batch[0])
		require.NoError(t, err)
		defer fromBatch.Release()
		assert.Same(t, &batch[0][0], &fromBatch.Bytes()[0])
		_, err = far.ReceiveBatch(batch, 0) // which ends the loan
		require.NoError(t, err)

		for range 4 {
			require.NoError(t, near.Send(filled(size, 3)))
			s.release(s.next(far))
		}
		assert.True(t, bytes.Equal(filled(size-8, 1), fromEvent.Bytes()) && bytes.Equal(filled(size, 2), fromBatch.Bytes()))
	})
}

func TestKeepingWhatOthersMayReadMakesACopy(t *testing.T) {
	s := countedScope(t)
	sender, first, second := s.tune("kept"), s.tune("kept"), s.tune("kept")
	require.NoError(t, sender.SendSegments([][]byte{filled(1000, 1), filled(1000, 1)}, nil))
	event := keep(s, first.Receive())
	kept, err := s.Keep(event, event.Data())
	require.NoError(t, err)
	defer kept.Release()
	clear(kept.Bytes())
	assert.Equal(t, filled(2000, 1), keep(s, second.Receive()).Data())
}

func TestASteadyStreamOfLargeMessagesAllocatesNothing(t *testing.T) {
	if raceDetector {
		t.Skip("the race detector allocates")
	}
	s := countedScope(t)
	near, far := s.channel()
	far.SetOnMessage(Listen(func(*MessageEvent) {}))
	for _, size := range []int{1 << 16, 6 << 20, 40 << 20} {
		message := make([]byte, size)
		assert.Zero(t, testing.AllocsPerRun(10, func() {
			_ = near.Send(message)
			_, _ = s.Run(0)
		}), size)
	}
}
