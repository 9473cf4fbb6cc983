package core

import (
	"context"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFloodCannotKeepRunFromReturning(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		port2.SetOnMessage(Listen(func(AnyEvent) { s.send(port1, "", "") }))
		s.send(port1, "")
		for _, want := range []int{1, 2, 4, 8} {
			assert.Equal(t, want, s.run())
		}
		port2.Close()
	})
}

func TestFloodThatTransfersItsPortCannotKeepRunFromReturning(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		sender, receiver := s.channel()
		var hop EventListener
		hop = Listen(func(AnyEvent) {
			s.send(sender, "")
			receiver = s.transferHere(receiver)
			receiver.SetOnMessage(hop)
		})
		receiver.SetOnMessage(hop)
		s.send(sender, "")
		for range 3 {
			assert.Equal(t, 1, s.run())
		}
		sender.Close()
		s.drain()
	})
}

func TestRunOneRunsAtMostOneTask(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		log := record(port2)
		s.send(port1, "a", "b")
		for _, want := range []struct{ ran, heard int }{{1, 1}, {1, 2}, {0, 2}} {
			ran, err := s.RunOne()
			require.NoError(t, err)
			assert.Equal(t, want.ran, ran)
			assert.Len(t, *log, want.heard)
		}
	})
}

func TestIdleRunReturnsAtItsTimeout(t *testing.T) {
	ran, err := countedScope(t).Run(time.Millisecond)
	require.NoError(t, err)
	assert.Zero(t, ran)
}

// whenAsleep calls act on another goroutine once a run is waiting.
func (s *scope) whenAsleep(act func()) {
	done := make(chan struct{})
	s.t.Cleanup(func() { <-done })
	go func() {
		defer close(done)
		for !s.inbox.IsWaiting() {
			runtime.Gosched()
		}
		act()
	}()
}

func inEveryWait(t *testing.T, test func(t *testing.T, s *scope, wait func() int)) {
	waits := map[string]func(*scope) (int, error){
		"without end":    func(s *scope) (int, error) { return s.Run(Forever) },
		"with a timeout": func(s *scope) (int, error) { return s.Run(time.Hour) },
		"with a context": func(s *scope) (int, error) { return s.RunContext(s.t.Context()) },
	}
	for name, wait := range waits {
		t.Run(name, func(t *testing.T) {
			s := countedScope(t)
			test(t, s, func() int {
				ran, err := wait(s)
				require.NoError(t, err)
				return ran
			})
		})
	}
}

func TestWaitingRunEndsWithAMessage(t *testing.T) {
	inEveryWait(t, func(t *testing.T, s *scope, wait func() int) {
		near, far := s.another().channelTo(s)
		log := record(far)
		s.whenAsleep(func() {
			assert.ErrorIs(t, s.Enter(otherThread), BusyError, "a waiting run counts as use")
			assert.NoError(t, near.Send([]byte("a")))
		})
		assert.Equal(t, 1, wait())
		assert.Equal(t, journal{"a"}, *log)
	})
}

func TestWaitingRunEndsWithARelease(t *testing.T) {
	inEveryWait(t, func(t *testing.T, s *scope, wait func() int) {
		handle, listener := s.droppable()
		s.whenAsleep(func() { assert.NoError(t, s.handles.Release(otherThread, handle)) })
		wait()
		assert.Equal(t, 1, listener.drops)
	})
}

func TestEarlyWakesEndOneWaitAndNoMore(t *testing.T) {
	inEveryWait(t, func(t *testing.T, s *scope, wait func() int) {
		require.NoError(t, s.Wake())
		require.NoError(t, s.Wake())
		assert.Zero(t, wait())

		slept := make(chan struct{}, 1)
		s.whenAsleep(func() {
			slept <- struct{}{}
			assert.NoError(t, s.Wake())
		})
		assert.Zero(t, wait())
		assert.Len(t, slept, 1)
	})
}

func TestRunContextReturnsTheErrorOfItsContext(t *testing.T) {
	s := newScope(t, Options{})
	ctx, cancel := context.WithCancel(t.Context())
	s.whenAsleep(cancel)
	_, err := s.RunContext(ctx)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestAfterTaskRunsBetweenTasksAndCanEndTheRun(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		var log journal
		s = s.with(Options{AfterTask: func() bool {
			log.add("after")
			return len(log) != 4
		}})
		sender, receiver := s.channel()
		log.observe(receiver)
		receiver.Start()
		s.send(sender, "1", "2", "3")
		assert.Equal(t, 2, s.run())
		assert.True(t, s.readable())
		assert.Equal(t, 1, s.run())
		assert.Equal(t, journal{"1", "after", "2", "after", "3", "after"}, log)
	})
}
