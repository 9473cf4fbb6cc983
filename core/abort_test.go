package core

import (
	"runtime"
	"testing"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (s *scope) controller() (*AbortController, *AbortSignal) {
	c := keep(s, s.NewAbortController())
	return c, keep(s, c.Signal())
}

func (s *scope) anyOf(signals ...*AbortSignal) *AbortSignal {
	signal, err := s.AbortSignalAny(signals...)
	require.NoError(s.t, err)
	return keep(s, signal)
}

func TestAbortMarksEverySignalAndThenFiresAtEachOldestFirst(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		controller, root := s.controller()
		first := s.anyOf(root, root)
		second := s.anyOf(first)
		log := new(journal)
		second.SetOnAbort(log.note("second"))
		first.SetOnAbort(log.note("first"))
		root.SetOnAbort(Listen(func(e *Event) {
			assert.True(t, e.IsTrusted() && second.Aborted())
			log.add("root")
			controller.Abort([]byte("again"))
		}))
		assert.Zero(t, second.ReasonID())
		reason := []byte("why")
		controller.Abort(reason)
		reason[0] = 'W'
		assert.Equal(t, journal{"root", "first", "second"}, *log)
		assert.Equal(t, "why", string(second.Reason()))
		assert.Equal(t, root.ReasonID(), second.ReasonID())
	})
}

func TestAnyTakesTheReasonOfTheFirstThatHasAborted(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		_, pending := s.controller()
		signal := s.anyOf(pending, keep(s, s.AbortSignalAbort([]byte("a"))), keep(s, s.AbortSignalAbort([]byte("b"))))
		assert.Equal(t, "a", string(signal.Reason()))
		_, err := s.AbortSignalAny(pending, nil)
		assert.ErrorIs(t, err, TypeError)
	})
}

func TestSignalRemovesItsListenersBeforeItFires(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		controller, signal := s.controller()
		target, until, late, removed := keep(s, s.NewEventTarget()), new(probe), new(probe), new(probe)
		target.AddEventListenerUntil("a", until, signal, AddEventListenerOptions{})
		target.AddEventListenerUntil("a", removed, signal, AddEventListenerOptions{})
		target.RemoveEventListener("a", removed, EventListenerOptions{})
		listen(target, "a", removed)
		signal.SetOnAbort(Listen(func(AnyEvent) { assert.Equal(t, 1, until.drops) }))
		controller.Abort(nil)
		target.AddEventListenerUntil("a", late, signal, AddEventListenerOptions{})
		_, err := target.DispatchEvent(keep(s, s.NewEvent("a", EventInit{})))
		require.NoError(t, err)
		assert.Equal(t, []probe{{drops: 1}, {drops: 1}, {calls: 1, drops: 1}}, []probe{*until, *late, *removed})
	})
}

func TestDropMayAbortTheSignalOfAListenerThatIsEndingToo(t *testing.T) {
	s := countedScope(t)
	controller, signal := s.controller()
	target, second := keep(s, s.NewEventTarget()), new(probe)
	listen(target, "a", &probe{onDrop: func() { controller.Abort(nil) }})
	target.AddEventListenerUntil("a", second, signal, AddEventListenerOptions{})
	s.release(target)
	assert.Equal(t, 1, second.drops)
}

func TestListeningDependentLivesAsLongAsASource(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		aborting, source := s.controller()
		heard, dependent := new(probe), s.anyOf(source)
		dependent.SetOnAbort(heard)
		s.release(dependent)
		runtime.GC()
		aborting.Abort(nil)
		assert.Equal(t, 1, heard.calls)
	})
	s := countedScope(t)
	controller, source := s.controller()
	listener, dependent := new(probe), s.anyOf(source)
	dependent.SetOnAbort(listener)
	s.release(dependent, source)
	assert.Zero(t, listener.drops)
	s.release(controller)
	assert.Equal(t, probe{drops: 1}, *listener)
}

func TestLastingSignalDoesNotKeepTheSignalsThatWereMadeFromIt(t *testing.T) {
	s := newScope(t, Options{})
	_, lasting := s.controller()
	target, listener := s.NewEventTarget(), new(probe)
	made := func() weak.Pointer[AbortSignal] {
		dependent := s.anyOf(lasting)
		target.AddEventListenerUntil("a", listener, dependent, AddEventListenerOptions{})
		target.RemoveEventListener("a", listener, EventListenerOptions{})
		return weak.Make(dependent)
	}()
	runtime.GC()
	assert.Nil(t, made.Value())
	runtime.KeepAlive(lasting)
}

func TestTimeoutsAbortInOrderAndKeepAliveOnlyWhileAwaited(t *testing.T) {
	alive := 0
	s := newScope(t, Options{Counted: true, KeepAlive: func(_ AnyEventTarget, is bool) { alive += map[bool]int{true: 1, false: -1}[is] }})
	log, never := new(journal), keep(s, s.AbortSignalTimeout(1<<63))
	for _, name := range numbers(20) {
		signal := keep(s, s.AbortSignalTimeout(1))
		signal.SetOnAbort(Listen(func(AnyEvent) { log.add(name + " " + string(signal.Reason())) }))
		s.release(signal)
	}
	for alive > 0 {
		_, err := s.Run(Forever)
		require.NoError(t, err)
	}
	require.Len(t, *log, 20)
	for i, name := range numbers(20) {
		assert.Equal(t, name+" TimeoutError", (*log)[i])
	}
	s.anyOf(never).SetOnAbort(new(probe))
	assert.Equal(t, 2, alive, "the dependent, and the timer's signal for its sake")
	s.Close()
	assert.Zero(t, alive)
	assert.False(t, never.Aborted())
}
