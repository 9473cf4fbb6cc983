package core

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSpinReportsReadyTasksWithoutRunningThem(t *testing.T) {
	s := newScope(t, Options{})
	near, far := s.channel()
	got := record(far)
	ready, err := s.Spin()
	require.NoError(t, err)
	assert.False(t, ready)
	s.send(near, "x")
	ready, err = s.Spin()
	require.NoError(t, err)
	assert.True(t, ready)
	assert.Empty(t, *got)
}

func TestSpinningInVainBacksOff(t *testing.T) {
	for _, noSpin := range []bool{false, true} {
		s := newScope(t, Options{NoSpin: noSpin})
		skipped := 0
		for range 100 {
			skipped += int(min(s.spinner.skip, 1))
			s.spinner.waiting, s.spinner.promising = false, true
			assert.False(t, s.spin())
		}
		if noSpin || cores == 1 {
			assert.Zero(t, s.spinner.backoff, "it never spun")
		} else {
			assert.Greater(t, skipped, 90)
		}
	}
}

// Both threads alternate between spinning and sleeping, and no message may fall between the two.
func TestRoundTripsSurviveTheEndOfASpin(t *testing.T) {
	const trips = 3000
	s, other := newScope(t, Options{}), newScope(t, Options{})
	near, far := s.channelTo(other)
	echoed, done := 0, make(chan struct{})
	far.SetOnMessage(Listen(func(*MessageEvent) {
		for until := other.now() + spinBudget*99/100; echoed%8 == 0 && other.now() < until; {
			runtime.Gosched()
		}
		echoed++
		assert.NoError(t, far.Send(nil))
	}))
	go func() {
		defer close(done)
		other.runUntil(func() bool { return echoed == trips })
	}()
	got := record(near)
	for trip := range trips {
		s.spinner.skip, s.spinner.promising = 0, true
		s.send(near, "")
		s.await(got, trip+1)
	}
	<-done
	assert.Len(t, *got, trips)
}
