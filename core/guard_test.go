package core

import (
	"runtime"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDomMovesToAnotherThreadOnlyAfterTheOutermostLeave(t *testing.T) {
	s := countedScope(t)
	require.NoError(t, s.Enter(hostThread))
	for range 2 {
		assert.ErrorIs(t, s.Enter(otherThread), BusyError)
		s.Leave()
	}
	require.NoError(t, s.Enter(otherThread))
	assert.ErrorIs(t, s.Enter(hostThread), BusyError)
	s.Leave()
}

func TestThreadsThatEnterNeverOverlap(t *testing.T) {
	const threads, turns = 4, 2000
	s := countedScope(t)
	s.Leave()
	drops := 0 // guarded by the dom alone
	var workers sync.WaitGroup
	for thread := Thread(1); thread <= threads; thread++ {
		workers.Go(func() {
			for range turns {
				enterWhenFree(t, s.Dom, thread)
				handle, listener := s.droppable()
				listener.onDrop = func() { drops++ }
				s.Leave()
				assert.NoError(t, s.handles.Release(thread, handle))
			}
		})
	}
	workers.Wait()
	require.NoError(t, s.Enter(hostThread))
	s.drain()
	assert.Equal(t, threads*turns, drops)
}

func TestReleaseOnTheLastThreadMakesAnotherThreadWaitInsteadOfFail(t *testing.T) {
	s := countedScope(t)
	handle, listener := s.droppable()
	s.Leave()
	entered, dropped := make(chan error), false
	listener.onDrop = func() {
		started := make(chan struct{})
		go func() {
			close(started)
			err := s.Enter(otherThread)
			assert.True(t, dropped)
			entered <- err
		}()
		<-started
		dropped = true
	}
	require.NoError(t, s.handles.Release(hostThread, handle))
	require.NoError(t, <-entered)
	s.Leave()
}

func TestReleasesRacingWithFreeSucceedOrFindTheDomFreed(t *testing.T) {
	s := countedScope(t)
	handles, listeners := make([]Handle, 1000), make([]*probe, 1000)
	for i := range handles {
		handles[i], listeners[i] = s.droppable()
	}
	var finalizer sync.WaitGroup
	started := make(chan struct{})
	finalizer.Go(func() {
		close(started)
		for _, handle := range handles {
			if err := s.handles.Release(otherThread, handle); err != nil {
				assert.ErrorIs(t, err, ErrFreed)
			}
		}
	})
	<-started
	require.NoError(t, s.Free())
	finalizer.Wait()
	for _, listener := range listeners {
		assert.Equal(t, 1, listener.drops)
	}
}

func enterWhenFree(t *testing.T, d *Dom, thread Thread) {
	for err := d.Enter(thread); err != nil; err = d.Enter(thread) {
		assert.ErrorIs(t, err, BusyError)
		runtime.Gosched()
	}
}
