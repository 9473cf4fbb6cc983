package core

import (
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCallsOnAClosedDomSucceedAndDeliverNothing(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		old1, old2 := s.channel()
		oldLog := record(old2)
		s.send(old1, "queued")
		s.Close()
		s.Close()

		new1, new2 := s.channel()
		newLog := record(s.transferHere(new2))
		s.send(old1, "late")
		require.NoError(t, new1.Send(nil, old1))
		new1.Close()
		ran, err := s.Run(Forever)
		require.NoError(t, err)
		assert.Zero(t, ran)
		assert.Empty(t, *oldLog)
		assert.Empty(t, *newLog)
	})
}

func TestHandlerClosesItsDomMidBurst(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		port2.SetOnMessage(&probe{onCall: s.Close})
		s.send(port1, "a", "b")
		assert.Equal(t, 1, s.drain())
	})
}

func TestFreeDropsEveryListenerOnce(t *testing.T) {
	s := countedScope(t)
	owned, listening := s.channel()
	inChannel := keep(s, s.NewMessageChannel()).Port1()
	withBacklog, sender := s.channel()
	ports := []*MessagePort{owned, listening, inChannel, withBacklog}
	listeners := make([]probe, len(ports))
	for i, p := range ports {
		listen(p, "ping", &listeners[i])
	}
	listening.SetOnMessage(new(probe))
	withBacklog.Start()
	s.send(sender, "undelivered")
	s.release(listening, withBacklog)
	require.NoError(t, s.Free())
	for _, listener := range listeners {
		assert.Equal(t, probe{drops: 1}, listener)
	}
}

func TestFreedDomRefusesEveryCall(t *testing.T) {
	s := countedScope(t)
	handle, _ := s.droppable()
	require.NoError(t, s.Free())
	s.Leave()
	_, fdErr := s.FD()
	for _, err := range append(s.runAndFree(), fdErr, s.Wake(), s.Enter(hostThread), s.Enter(otherThread),
		s.handles.Release(hostThread, handle), s.handles.Release(otherThread, handle)) {
		assert.ErrorIs(t, err, ErrFreed)
	}
}

func TestFreeClosesTheDescriptor(t *testing.T) {
	s := countedScope(t)
	fd, err := s.FD()
	require.NoError(t, err)
	isOpen := watchDescriptor(t, fd)
	require.True(t, isOpen())
	require.NoError(t, s.Free())
	assert.False(t, isOpen())
}

// runAndFree returns the results of the calls that a callback may not make.
func (s *scope) runAndFree() []error {
	_, runErr := s.Run(0)
	_, oneErr := s.RunOne()
	_, contextErr := s.RunContext(s.t.Context())
	return []error{runErr, oneErr, contextErr, s.Free()}
}

func TestCallbackCannotRunOrFreeItsDom(t *testing.T) {
	callbacks := map[string]func(s *scope, callback func()){
		"listener in a run": func(s *scope, callback func()) {
			port1, port2 := s.channel()
			port2.SetOnMessage(&probe{onCall: callback})
			s.send(port1, "")
			s.drain()
		},
		"listener in a dispatch": func(s *scope, callback func()) {
			target := s.target()
			listen(target, "ping", &probe{onCall: callback})
			s.ping(target)
		},
		"drop in a release": func(s *scope, callback func()) {
			target := s.target()
			listen(target, "ping", &probe{onDrop: callback})
			s.Leave()
			s.release(target)
		},
		"drop in a setter": func(s *scope, callback func()) {
			port, _ := s.channel()
			port.SetOnClose(&probe{onDrop: func() {
				require.NoError(s.t, s.Enter(hostThread))
				defer s.Leave()
				callback()
			}})
			port.SetOnClose(nil)
		},
	}
	for name, provoke := range callbacks {
		t.Run(name, func(t *testing.T) {
			s := countedScope(t)
			var failures []error
			provoke(s, func() { failures = s.runAndFree() })
			require.NotEmpty(t, failures)
			for _, err := range failures {
				assert.ErrorIs(t, err, InvalidStateError)
			}
		})
	}
}

func TestFreeWaitsForAWakeCallbackOnAnotherThread(t *testing.T) {
	var receiver *scope
	var returned atomic.Bool
	inWake := make(chan struct{})
	receiver = newScope(t, Options{Wake: func() {
		close(inWake)
		for !receiver.freed.Load() {
			runtime.Gosched()
		}
		for range 100 { // a Free that does not wait has time to return
			runtime.Gosched()
		}
		returned.Store(true)
	}})
	near, far := receiver.another().channelTo(receiver)
	far.Start()
	sent := make(chan error)
	go func() { sent <- near.Send(nil) }()
	<-inWake
	require.NoError(t, receiver.Free())
	assert.True(t, returned.Load())
	assert.NoError(t, <-sent)
}

func TestExplainFindsTheStatusAndSentenceOfAnyError(t *testing.T) {
	cases := []struct {
		err      error
		status   Status
		sentence string
	}{
		{nil, OK, ""},
		{TypeError.Errorf("%d is wrong", 1), TypeError, "1 is wrong"},
		{fmt.Errorf("wrapped: %w", ErrFreed), InvalidStateError, "the dom has been freed"},
		{BusyError, BusyError, "BusyError"},
		{Status(-1), Status(-1), "UnknownError"},
		{errors.New("foreign"), InternalError, "foreign"},
	}
	for _, c := range cases {
		status, sentence := Explain(c.err)
		assert.Equal(t, c.status, status)
		assert.Equal(t, c.sentence, sentence)
	}
}
