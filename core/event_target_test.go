package core

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (s *scope) target() *EventTarget { return keep(s, s.NewEventTarget()) }

func (s *scope) dispatch(target AnyEventTarget, event AnyEvent) bool {
	s.t.Helper()
	proceed, err := target.AsEventTarget().DispatchEvent(event)
	require.NoError(s.t, err)
	return proceed
}

// ping dispatches a new cancelable event of type "ping".
func (s *scope) ping(target AnyEventTarget) bool {
	s.t.Helper()
	return s.dispatch(target, s.NewEvent("ping", EventInit{Cancelable: true}))
}

var inCapture = AddEventListenerOptions{Capture: true}

func TestCapturingListenersRunFirstAndEachPassInOrderOfAddition(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		var log journal
		target := s.target()
		listen(target, "ping", log.note("bubble 1"))
		target.AddEventListener("ping", log.note("capture 1"), inCapture)
		listen(target, "Ping", log.note("another type"))
		listen(target, "ping", nil)
		listen(target, "ping", log.note("bubble 2"))
		target.AddEventListener("ping", log.note("capture 2"), inCapture)
		assert.True(t, s.ping(target))
		assert.Equal(t, journal{"capture 1", "capture 2", "bubble 1", "bubble 2"}, log)
	})
}

func TestDuplicateListenerIsIgnoredWhateverItsOnceAndPassive(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		var log journal
		target, listener := s.target(), log.note("call")
		listen(target, "ping", listener)
		target.AddEventListener("ping", listener, AddEventListenerOptions{Once: true, Passive: true})
		s.ping(target)
		s.ping(target)
		assert.Len(t, log, 2)
	})
}

func TestListenerIsAddedAndRemovedPerTypeAndPhase(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		target, listener := s.target(), new(probe)
		listen(target, "ping", listener)
		target.AddEventListener("ping", listener, inCapture)
		target.RemoveEventListener("pong", listener, EventListenerOptions{})
		target.RemoveEventListener("ping", nil, EventListenerOptions{})
		s.ping(target)
		assert.Equal(t, 2, listener.calls)

		for range 2 {
			target.RemoveEventListener("ping", listener, EventListenerOptions{Capture: true})
		}
		s.ping(target)
		assert.Equal(t, 3, listener.calls)
		assert.Equal(t, 1, listener.drops)
	})
}

type namedProbe struct {
	probe
	name string
}

func (p *namedProbe) Identity() any { return p.name }

func TestIdentityDecidesWhichListenersAreTheSame(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		target := s.target()
		first, duplicate, key := &namedProbe{name: "a"}, &namedProbe{name: "a"}, &namedProbe{name: "a"}
		listen(target, "ping", first)
		listen(target, "ping", duplicate)
		assert.Equal(t, probe{drops: 1}, duplicate.probe, "a refused listener is dropped at once")
		s.ping(target)
		target.RemoveEventListener("ping", key, EventListenerOptions{})
		assert.Equal(t, probe{calls: 1, drops: 1}, first.probe)
		assert.Zero(t, key.probe)
	})
}

type bareFunc func()

func (f bareFunc) HandleEvent(AnyEvent) { f() }

func TestIncomparableListenerEqualsNothing(t *testing.T) {
	s, calls := countedScope(t), 0
	target, listener := s.target(), bareFunc(func() { calls++ })
	listen(target, "ping", listener)
	listen(target, "ping", listener)
	target.RemoveEventListener("ping", listener, EventListenerOptions{})
	s.ping(target)
	assert.Equal(t, 2, calls)
}

func TestListenTakesEventsThatAreOrEmbedItsType(t *testing.T) {
	s := countedScope(t)
	var log journal
	target := s.target()
	listen(target, "ping", Listen(func(*MessageEvent) { log.add("MessageEvent") }))
	listen(target, "ping", Listen(func(*Event) { log.add("Event") }))
	s.ping(target)
	assert.Equal(t, journal{"Event"}, log)

	log = nil
	s.dispatch(target, s.messageEvent(MessageEventInit{}))
	assert.Equal(t, journal{"MessageEvent", "Event"}, log)
}

func TestOnceListenerIsRemovedBeforeItsCallAndDroppedAfter(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		target, listener := s.target(), new(probe)
		listener.onCall = func() {
			s.ping(target)
			assert.Zero(t, listener.drops)
		}
		target.AddEventListener("ping", listener, AddEventListenerOptions{Once: true})
		s.ping(target)
		s.ping(target)
		assert.Equal(t, 1, listener.calls)
		assert.Equal(t, 1, listener.drops)
	})
}

func TestOnceListenerCanAddItselfAgain(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		target, listener := s.target(), new(probe)
		listener.onCall = func() { target.AddEventListener("ping", listener, AddEventListenerOptions{Once: true}) }
		listener.onCall()
		s.ping(target)
		s.ping(target)
		assert.Equal(t, 2, listener.calls)
	})
}

func TestListenerRemovedDuringDispatchIsNotCalledEvenIfAddedAgain(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		var log journal
		target, second := s.target(), log.note("second")
		target.AddEventListener("ping", Listen(func(AnyEvent) {
			target.RemoveEventListener("ping", second, EventListenerOptions{})
			listen(target, "ping", second)
		}), AddEventListenerOptions{Once: true})
		listen(target, "ping", second)
		listen(target, "ping", log.note("third"))
		s.ping(target)
		s.ping(target)
		assert.Equal(t, journal{"third", "third", "second"}, log)
	})
}

func TestListenerAddedDuringDispatchJoinsOnlyALaterPass(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		var log journal
		target := s.target()
		target.AddEventListener("ping", Listen(func(AnyEvent) {
			target.AddEventListener("ping", log.note("same pass"), inCapture)
			listen(target, "ping", log.note("next pass"))
		}), inCapture)
		s.ping(target)
		assert.Equal(t, journal{"next pass"}, log)
	})
}

func TestListenerThatRemovesItselfIsDroppedWhenItsOutermostCallReturns(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		target, listener := s.target(), new(probe)
		listener.onCall = func() {
			if listener.calls == 1 {
				s.ping(target)
			}
			target.RemoveEventListener("ping", listener, EventListenerOptions{})
			assert.Zero(t, listener.drops)
		}
		listen(target, "ping", listener)
		s.ping(target)
		assert.Equal(t, 2, listener.calls)
		assert.Equal(t, 1, listener.drops)
	})
}

func TestTargetReleasedByItsListenerLastsThroughTheDispatch(t *testing.T) {
	s := countedScope(t)
	target, second := s.target(), new(probe)
	listen(target, "ping", Listen(func(AnyEvent) { s.release(target) }))
	listen(target, "ping", second)
	s.ping(target)
	assert.Equal(t, probe{calls: 1, drops: 1}, *second)
}

func TestHandlerAttributeKeepsItsPlaceUntilCleared(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		var log journal
		port1, port2 := s.channel()
		port2.SetOnMessage(log.note("replaced"))
		listen(port2, messageType, log.note("listener"))
		port2.SetOnMessage(log.note("handler"))
		s.send(port1, "")
		s.drain()

		port2.SetOnMessage(nil)
		port2.SetOnMessage(log.note("new handler"))
		s.send(port1, "")
		s.drain()
		assert.Equal(t, journal{"handler", "listener", "listener", "new handler"}, log)
	})
}

func TestHandlerAttributesDropWhatTheyReplaceOrClear(t *testing.T) {
	attributes := map[string]struct {
		get func(*MessagePort) EventListener
		set func(*MessagePort, EventListener)
	}{
		messageType:      {(*MessagePort).OnMessage, (*MessagePort).SetOnMessage},
		messageErrorType: {(*MessagePort).OnMessageError, (*MessagePort).SetOnMessageError},
		closeType:        {(*MessagePort).OnClose, (*MessagePort).SetOnClose},
	}
	for eventType, attribute := range attributes {
		t.Run(eventType, func(t *testing.T) {
			s := countedScope(t)
			port, _ := s.channel()
			first, second := new(probe), new(probe)
			attribute.set(port, first)
			attribute.set(port, second)
			assert.Equal(t, probe{drops: 1}, *first)
			assert.Same(t, second, attribute.get(port))

			port.RemoveEventListener(eventType, second, EventListenerOptions{}) // a handler is no listener
			s.dispatch(port, s.NewEvent(eventType, EventInit{}))
			attribute.set(port, nil)
			assert.Equal(t, probe{calls: 1, drops: 1}, *second)
			assert.Nil(t, attribute.get(port))
		})
	}
}
