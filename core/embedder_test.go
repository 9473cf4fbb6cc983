package core

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFireEventIsTrustedAndDispatchEventIsNot(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		target, event := s.target(), keep(s, s.NewEvent("x", EventInit{Cancelable: true}))
		var trusted []bool
		listen(target, "x", Listen(func(e *Event) {
			trusted = append(trusted, e.IsTrusted())
			e.PreventDefault()
			_, err := target.FireEvent(e)
			assert.ErrorIs(t, err, InvalidStateError)
			assert.Equal(t, trusted[len(trusted)-1], e.IsTrusted(), "a refusal changes nothing")
		}))
		proceed, err := target.FireEvent(event)
		require.NoError(t, err)
		assert.False(t, proceed)
		s.dispatch(target, event)
		assert.Equal(t, []bool{true, false}, trusted)
		_, err = s.another().target().FireEvent(event)
		assert.ErrorIs(t, err, TypeError)
	})
}

func TestUninitializedEventCannotBeDispatchedUntilItIsReset(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		target := s.target()
		plain, custom := keep(s, s.NewEvent("", EventInit{})), keep(s, s.NewCustomEvent("", CustomEventInit{}))
		message := s.messageEvent(MessageEventInit{})
		for event, reset := range map[AnyEvent]func(){
			plain:   func() { plain.InitEvent("x", false, false) },
			custom:  func() { custom.InitCustomEvent("x", false, false, nil) },
			message: func() { require.NoError(t, message.InitMessageEvent("x", false, false, nil, "", "", nil, nil)) },
		} {
			event.AsEvent().Uninitialize()
			_, err := target.DispatchEvent(event)
			assert.ErrorIs(t, err, InvalidStateError)
			_, err = target.FireEvent(event)
			assert.ErrorIs(t, err, InvalidStateError)
			reset()
			assert.True(t, s.dispatch(target, event))
		}
	})
}

func TestRestoredEventIsADeliveredOneWithoutItsMessage(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		frame := s.frame(Options{})
		port, peer := frame.channel()
		got := record(peer)
		event := keep(s, frame.Restore(port, "https://a.test", 1234.567891))
		assert.Equal(t, []any{messageType, "https://a.test", 1234.567891}, []any{event.Type(), event.Origin(), event.TimeStamp()})
		assert.True(t, event.IsTrusted())
		assert.Nil(t, event.CurrentTarget())
		assert.Empty(t, event.Data())
		s.release(port)
		s.drain()
		assert.Same(t, port, event.Target())
		assert.Empty(t, *got, "the event holds its target")
	})
}

func TestSetEventHandlerKeepsOnePlaceForEachType(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		target := s.target()
		var got journal
		var replaced probe
		target.SetEventHandler("load", &replaced)
		listen(target, "load", got.note("listener"))
		target.SetEventHandler("other", got.note("other"))
		target.SetEventHandler("load", got.note("first"))
		s.dispatch(target, s.NewEvent("load", EventInit{}))
		target.SetEventHandler("load", nil)
		target.SetEventHandler("load", got.note("last"))
		s.dispatch(target, s.NewEvent("load", EventInit{}))
		assert.Equal(t, journal{"first", "listener", "listener", "last"}, got)
		assert.Equal(t, []int{0, 1}, []int{replaced.calls, replaced.drops})
	})
}

func TestSetEventHandlerIsTheAttributeButStartsNoPort(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		handler := new(probe)
		port2.SetEventHandler(messageType, handler)
		s.send(port1, "waits")
		assert.Same(t, handler, port2.OnMessage())
		assert.Zero(t, s.drain())
	})
}

func TestRemoveAllListenersClearsWhatListenerCountCounts(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port, _ := s.channel()
		var handler, plain, capturing probe
		port.SetOnMessage(&handler)
		listen(port, messageType, &plain)
		port.AddEventListener(messageType, &capturing, AddEventListenerOptions{Capture: true})
		listen(port, "other", new(probe))
		counts := func() []uint32 { return []uint32{port.ListenerCount(messageType), port.ListenerCount("other")} }
		assert.Equal(t, []uint32{3, 1}, counts())
		port.RemoveAllListeners(messageType)
		assert.Equal(t, []uint32{0, 1}, counts())
		assert.Equal(t, []int{1, 1, 1}, []int{handler.drops, plain.drops, capturing.drops})
		assert.Nil(t, port.OnMessage())
		assert.False(t, port.keptAlive)
	})
}

func TestRemoveAllListenersInADispatchSkipsTheRest(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		target := s.target()
		var first, second probe
		first.onCall = func() {
			target.RemoveAllListeners("x")
			assert.Zero(t, first.drops, "it is still running")
		}
		listen(target, "x", &first)
		listen(target, "x", &second)
		s.dispatch(target, s.NewEvent("x", EventInit{}))
		assert.Equal(t, []int{1, 0, 1}, []int{first.drops, second.calls, second.drops})
	})
}

func TestRemoveAllListenersSurvivesADropThatRemovesAndReleases(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		target := s.target()
		var first, second, third probe
		first.onDrop = func() {
			target.RemoveEventListener("x", &second, EventListenerOptions{})
			s.release(target)
		}
		for _, listener := range []*probe{&first, &second, &third} {
			listen(target, "x", listener)
		}
		target.RemoveAllListeners("x")
		assert.Equal(t, []int{1, 1, 1}, []int{first.drops, second.drops, third.drops})
	})
}
