package core

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (s *scope) wait(p *MessagePort, timeoutMs int32) uint16 {
	s.t.Helper()
	result, err := p.Wait(timeoutMs)
	require.NoError(s.t, err)
	return result
}

func TestWaitReportsMessagesAndThenTheClose(t *testing.T) {
	hereAndAbroad(t, 0, func(t *testing.T, s *scope, near, far *MessagePort) {
		assert.EqualValues(t, WaitNothing, s.wait(far, 0))
		assert.EqualValues(t, WaitNothing, s.wait(far, 1))
		s.send(near, "last")
		near.Close()
		for range 2 {
			assert.EqualValues(t, WaitMessage, s.wait(far, -1))
		}
		s.receiveOne(far)
		assert.EqualValues(t, WaitClosed, s.wait(far, -1))
	})
}

func TestWaitReportsACloseThatFiredForAnEarlierOwner(t *testing.T) {
	s := socketScope(t)
	near, far := s.channel()
	near.Close()
	s.await(record(far), 1)
	assert.EqualValues(t, WaitClosed, s.wait(far, -1))
	moved := s.transferHere(far)
	assert.EqualValues(t, WaitClosed, s.wait(far, -1), "it is detached")
	assert.EqualValues(t, WaitClosed, s.wait(moved, -1))
	out, in := s.overSocket()
	require.NoError(t, out.Send(nil, moved))
	assert.EqualValues(t, WaitClosed, s.wait(s.awaitPort(in), -1))
}

func TestWaitSleepsThroughOtherTasksUntilItsPortHasNews(t *testing.T) {
	for name, c := range map[string]struct {
		act  func(s *scope, peer *MessagePort)
		want uint16
	}{
		"a message": {func(s *scope, peer *MessagePort) { assert.NoError(s.t, peer.Send(nil)) }, WaitMessage},
		"a close":   {func(_ *scope, peer *MessagePort) { peer.Close() }, WaitClosed},
		"a wake":    {func(s *scope, _ *MessagePort) { assert.NoError(s.t, s.Wake()) }, WaitNothing},
	} {
		for _, started := range []bool{false, true} {
			t.Run(name, func(t *testing.T) {
				s := newScope(t, Options{})
				port, peer := s.channelTo(s.another())
				if started {
					port.Start()
				}
				sender, busy := s.channel()
				got := record(busy)
				s.send(sender, "for a run")
				s.whenAsleep(func() { c.act(s, peer) })
				assert.Equal(t, c.want, s.wait(port, -1))
				assert.Empty(t, *got)
			})
		}
	}
}

func TestWaitOnlyLooksFromAListener(t *testing.T) {
	s := countedScope(t)
	near, far := s.channel()
	far.SetOnMessage(Listen(func(*MessageEvent) {
		assert.EqualValues(t, WaitNothing, s.wait(far, 0))
		_, err := far.Wait(1)
		assert.ErrorIs(t, err, InvalidStateError)
	}))
	s.send(near, "")
	assert.Equal(t, 1, s.drain())
	_, err := far.Wait(-2)
	assert.ErrorIs(t, err, TypeError)
}

func TestAPortIsDisconnectedBeforeItsLastMessagesAreRead(t *testing.T) {
	hereAndAbroad(t, 0, func(t *testing.T, s *scope, near, far *MessagePort) {
		s.send(near, "last")
		require.False(t, near.Disconnected() || far.Disconnected())
		near.Close()
		assert.True(t, near.Disconnected())
		for !far.Disconnected() {
			runtime.Gosched()
		}
		assert.Equal(t, "last", string(s.next(far).Data()))
	})
}
