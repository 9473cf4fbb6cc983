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

func TestADomWithNoSpinNeverSpins(t *testing.T) {
	s := newScope(t, Options{NoSpin: true})
	near, far := s.channel()
	far.Start()
	for range 100 {
		_, err := s.Spin()
		require.NoError(t, err)
		s.send(near, "")
		s.drain()
	}
	assert.Zero(t, s.Report().Counters.Spins)
}

func TestTakingAMessageOutOfTurnEndsAWait(t *testing.T) {
	if runtime.NumCPU() == 1 {
		t.Skip("no dom spins on one core")
	}
	s := newScope(t, Options{})
	near, far := s.channel()
	for i := 0; i < 1e6 && s.Report().Counters.Spins == 0; i++ { // until one wait has been short
		_, err := s.Spin()
		require.NoError(t, err)
		s.send(near, "")
		require.NotNil(t, far.Receive())
	}
	assert.NotZero(t, s.Report().Counters.Spins)
}
