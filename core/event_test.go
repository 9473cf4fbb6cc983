package core

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEventHasAPathAndPhaseOnlyDuringDispatch(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port, _ := s.channel()
		e := keep(s, s.NewEvent("ping", EventInit{Bubbles: true, Composed: true}))
		assert.Equal(t, []bool{true, false, true}, []bool{e.Bubbles(), e.Cancelable(), e.Composed()})
		assert.Nil(t, e.Target())

		during := &probe{onCall: func() {
			assert.Same(t, port, e.CurrentTarget())
			assert.Equal(t, []AnyEventTarget{port}, e.ComposedPath())
			assert.EqualValues(t, PhaseAtTarget, e.EventPhase())
		}}
		port.AddEventListener("ping", during, inCapture)
		listen(port, "ping", during)
		s.dispatch(port, e)

		assert.Equal(t, 2, during.calls)
		assert.Same(t, port, e.Target())
		assert.Same(t, port, e.SrcElement())
		assert.Nil(t, e.CurrentTarget())
		assert.Empty(t, e.ComposedPath())
		assert.EqualValues(t, PhaseNone, e.EventPhase())
	})
}

func TestPropagationFlags(t *testing.T) {
	cases := map[string]struct {
		stop func(*Event)
		want journal
	}{
		"stopPropagation finishes the pass":     {(*Event).StopPropagation, journal{"capture"}},
		"stopImmediatePropagation ends at once": {(*Event).StopImmediatePropagation, nil},
		"cancelBubble true finishes the pass":   {func(e *Event) { e.SetCancelBubble(true) }, journal{"capture"}},
		"cancelBubble false stops nothing":      {func(e *Event) { e.SetCancelBubble(false) }, journal{"capture", "bubble"}},
		"cancelBubble false undoes nothing": {
			func(e *Event) { e.StopPropagation(); e.SetCancelBubble(false) }, journal{"capture"},
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			s := countedScope(t)
			var log journal
			target, e := s.target(), keep(s, s.NewEvent("ping", EventInit{}))
			target.AddEventListener("ping", Listen(c.stop), AddEventListenerOptions{Capture: true, Once: true})
			target.AddEventListener("ping", log.note("capture"), inCapture)
			listen(target, "ping", log.note("bubble"))
			s.dispatch(target, e)
			assert.Equal(t, c.want, log)

			log = nil
			s.dispatch(target, e)
			assert.Equal(t, journal{"capture", "bubble"}, log, "the flags end with the dispatch")
		})
	}
}

func TestEventStoppedBeforeDispatchReachesNoListener(t *testing.T) {
	s := countedScope(t)
	target, listener, e := s.target(), new(probe), keep(s, s.NewEvent("ping", EventInit{}))
	target.AddEventListener("ping", listener, inCapture)
	e.StopPropagation()
	assert.True(t, e.CancelBubble())
	s.dispatch(target, e)
	assert.Zero(t, listener.calls)
	assert.False(t, e.CancelBubble())
}

func TestCancelling(t *testing.T) {
	setFalse := func(e *Event) { e.SetReturnValue(false) }
	cases := map[string]struct {
		cancel                        func(*Event)
		cancelable, passive, canceled bool
	}{
		"preventDefault cancels":            {(*Event).PreventDefault, true, false, true},
		"returnValue false cancels":         {setFalse, true, false, true},
		"returnValue true undoes nothing":   {func(e *Event) { setFalse(e); e.SetReturnValue(true) }, true, false, true},
		"not unless cancelable":             {(*Event).PreventDefault, false, false, false},
		"not by preventDefault, if passive": {(*Event).PreventDefault, true, true, false},
		"not by returnValue, if passive":    {setFalse, true, true, false},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			s := countedScope(t)
			target, e := s.target(), keep(s, s.NewEvent("ping", EventInit{Cancelable: c.cancelable}))
			target.AddEventListener("ping", Listen(c.cancel), AddEventListenerOptions{Passive: c.passive})
			assert.Equal(t, !c.canceled, s.dispatch(target, e))
			assert.Equal(t, c.canceled, e.DefaultPrevented())
			assert.Equal(t, !c.canceled, e.ReturnValue())
		})
	}
}

func TestPassiveListenerDoesNotKeepTheNextFromCancelling(t *testing.T) {
	s := countedScope(t)
	target := s.target()
	target.AddEventListener("ping", new(probe), AddEventListenerOptions{Passive: true})
	listen(target, "ping", Listen((*Event).PreventDefault))
	assert.False(t, s.ping(target))
}

func TestRedispatchChangesTheTargetAndKeepsTheCanceledFlag(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		first, second := s.target(), s.target()
		e := keep(s, s.NewEvent("ping", EventInit{Cancelable: true}))
		listen(first, "ping", Listen((*Event).PreventDefault))
		s.dispatch(first, e)
		assert.False(t, s.dispatch(second, e))
		assert.Same(t, second, e.Target())
	})
}

func TestFiredEventIsTrustedUntilItIsDispatchedAgain(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		var events []AnyEvent
		collect := Listen(func(e AnyEvent) {
			events = append(events, keep(s, e))
			_, err := port1.DispatchEvent(e)
			assert.ErrorIs(t, err, InvalidStateError, "it is being dispatched")
		})
		port2.SetOnMessage(collect)
		port2.SetOnClose(collect)
		s.send(port1, "")
		port1.Close()
		s.drain()

		require.Len(t, events, 2)
		for _, e := range events {
			assert.True(t, e.AsEvent().IsTrusted())
			assert.Same(t, port2, e.AsEvent().Target())
			s.dispatch(port1, e)
			assert.False(t, e.AsEvent().IsTrusted())
		}
	})
}

func TestDispatchRefusesANilOrForeignEvent(t *testing.T) {
	s := countedScope(t)
	for _, e := range []AnyEvent{nil, s.another().NewEvent("ping", EventInit{})} {
		_, err := s.target().DispatchEvent(e)
		assert.ErrorIs(t, err, TypeError)
	}
}

func (s *scope) messageEvent(init MessageEventInit) *MessageEvent {
	s.t.Helper()
	e, err := s.NewMessageEvent("ping", init)
	require.NoError(s.t, err)
	return keep(s, e)
}

func TestListenersSeeTheWholeEventThoughItsBaseWasDispatched(t *testing.T) {
	s := countedScope(t)
	var seen AnyEvent
	target, e := s.target(), s.messageEvent(MessageEventInit{})
	listen(target, "ping", Listen(func(e AnyEvent) { seen = e }))
	s.dispatch(target, e.AsEvent())
	assert.Same(t, e, seen)
}

func TestNewMessageEventCopiesItsDataAndPortList(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		data, ports := []byte("data"), []*MessagePort{port2}
		e := s.messageEvent(MessageEventInit{Data: data, Origin: "origin", LastEventID: "id", Source: port1, Ports: ports})
		data[0], ports[0], e.Ports()[0] = 0, nil, nil
		assert.Equal(t, []string{"data", "origin", "id"}, []string{string(e.Data()), e.Origin(), e.LastEventID()})
		assert.Same(t, port1, e.Source())
		assert.Same(t, port2, e.Ports()[0])
		assert.False(t, e.IsTrusted())
	})
}

func TestMessageEventRefusesNilAndForeignPorts(t *testing.T) {
	s := countedScope(t)
	foreign, _ := s.another().channel()
	e := s.messageEvent(MessageEventInit{})
	for _, init := range []MessageEventInit{{Source: foreign}, {Ports: []*MessagePort{foreign}}, {Ports: []*MessagePort{nil}}} {
		_, err := s.NewMessageEvent("ping", init)
		assert.ErrorIs(t, err, TypeError)
		assert.ErrorIs(t, e.InitMessageEvent("pong", false, false, nil, "", "", init.Source, init.Ports), TypeError)
		assert.Equal(t, "ping", e.Type())
	}
}

func TestInitMessageEventResetsTheFlagsAndTheTarget(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		var e *MessageEvent
		port2.SetOnMessage(Listen(func(received *MessageEvent) { e = keep(s, received) }))
		s.send(port1, "old")
		s.drain()
		require.NoError(t, e.InitMessageEvent("ping", true, true, nil, "", "", nil, nil))
		assert.Equal(t, []bool{false, true, true}, []bool{e.IsTrusted(), e.Bubbles(), e.Cancelable()})
		assert.Nil(t, e.Target())

		e.PreventDefault()
		e.StopImmediatePropagation()
		require.NoError(t, e.InitMessageEvent("ping", false, false, []byte("new"), "origin", "id", port1, nil))
		assert.Equal(t, []string{"new", "origin", "id"}, []string{string(e.Data()), e.Origin(), e.LastEventID()})
		var log journal
		listen(port2, "ping", log.note("first"))
		listen(port2, "ping", log.note("second"))
		assert.True(t, s.dispatch(port2, e))
		assert.Equal(t, journal{"first", "second"}, log)
	})
}

func TestInitializingDoesNothingDuringDispatch(t *testing.T) {
	s := countedScope(t)
	target, e := s.target(), s.messageEvent(MessageEventInit{Data: []byte("old")})
	listener := &probe{onCall: func() {
		e.InitEvent("pong", true, true)
		assert.NoError(t, e.InitMessageEvent("pong", true, true, []byte("new"), "", "", nil, nil))
	}}
	listen(target, "ping", listener)
	s.dispatch(target, e)
	assert.Equal(t, 1, listener.calls)
	assert.Equal(t, []string{"ping", "old"}, []string{e.Type(), string(e.Data())})
}

func TestMessageEventHoldsItsPortsUntilItIsInitializedWithoutThem(t *testing.T) {
	s := countedScope(t)
	port1, port2 := s.channel()
	log := record(port2)
	e := s.messageEvent(MessageEventInit{Source: port1})
	s.release(port1)
	require.NoError(t, e.InitMessageEvent("ping", false, false, nil, "", "", nil, []*MessagePort{port1}))
	assert.Zero(t, s.drain())
	require.NoError(t, e.InitMessageEvent("ping", false, false, nil, "", "", nil, nil))
	s.drain()
	assert.Equal(t, journal{closeType}, *log)
}
