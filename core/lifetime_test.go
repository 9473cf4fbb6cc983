package core

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestListeningPortWithNoHandleLeftStillReceives(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		log := record(port2)
		s.release(port2)
		runtime.GC()
		for _, text := range []string{"a", "b"} {
			s.send(port1, text)
			s.drain()
		}
		port1.Close()
		s.drain()
		assert.Equal(t, journal{"a", "b", closeType}, *log)
	})
}

func TestReleasingAPortThatIsNotListeningClosesIt(t *testing.T) {
	cases := map[string]func(*MessagePort, EventListener){
		"not started":                  func(p *MessagePort, l EventListener) { listen(p, messageType, l) },
		"only a messageerror listener": func(p *MessagePort, l EventListener) { p.SetOnMessageError(l); p.Start() },
		"handler cleared":              func(p *MessagePort, l EventListener) { p.SetOnMessage(l); p.SetOnMessage(nil) },
	}
	for name, prepare := range cases {
		t.Run(name, func(t *testing.T) {
			s := countedScope(t)
			port1, port2 := s.channel()
			log, listener := record(port2), new(probe)
			prepare(port1, listener)
			s.send(port1, "last")
			s.release(port1)
			assert.Equal(t, 1, listener.drops)
			s.drain()
			assert.Equal(t, journal{"last", closeType}, *log)
		})
	}
}

func TestReleasedPortEndsOnceItsOnceListenerHasRun(t *testing.T) {
	s := countedScope(t)
	port1, port2 := s.channel()
	log, listener := record(port1), new(probe)
	port2.AddEventListener(messageType, listener, AddEventListenerOptions{Once: true})
	port2.Start()
	s.release(port2)
	s.send(port1, "a", "b")
	s.drain()
	assert.Equal(t, probe{calls: 1, drops: 1}, *listener)
	assert.Equal(t, journal{closeType}, *log)
}

func TestReleasedPortWithMessagesToDeliverEndsAfterTheLast(t *testing.T) {
	s := newScope(t, Options{Counted: true, Deserialize: func(*MessageEvent) bool { return false }})
	port1, port2 := s.channel()
	listener := new(probe)
	port2.SetOnMessageError(listener)
	port2.Start()
	s.send(port1, "a", "b")
	s.release(port2)
	s.drain()
	assert.Equal(t, probe{calls: 2, drops: 1}, *listener)
}

func TestLiveChannelHoldsItsPorts(t *testing.T) {
	s := countedScope(t)
	c := keep(s, s.NewMessageChannel())
	log := record(c.Port2())
	s.release(keep(s, c.Port1()))
	assert.Zero(t, s.drain())
	s.release(c)
	s.drain()
	assert.Equal(t, journal{closeType}, *log)
}

func TestRetainedEventHoldsItsPorts(t *testing.T) {
	s := countedScope(t)
	sender, receiver := s.channel()
	listed, witness := s.channel()
	log := record(witness)
	var event *MessageEvent
	receiver.SetOnMessage(Listen(func(e *MessageEvent) { event = keep(s, e) }))
	require.NoError(t, sender.Send(nil, listed))
	s.drain()
	assert.Empty(t, *log)
	s.release(event)
	s.drain()
	assert.Equal(t, journal{closeType}, *log)
}

func TestKeepAliveSignalBeginsWithListeningAndEndsOnce(t *testing.T) {
	endings := map[string]func(s *scope, port, peer *MessagePort){
		"handler cleared": func(_ *scope, port, _ *MessagePort) { port.SetOnMessage(nil) },
		"port closed":     func(_ *scope, port, _ *MessagePort) { port.Close() },
		"transferred":     func(s *scope, port, _ *MessagePort) { s.transferHere(port) },
		"peer closed":     func(s *scope, _, peer *MessagePort) { peer.Close(); s.drain() },
		"dom closed":      func(s *scope, _, _ *MessagePort) { s.Close() },
		"dom freed":       func(s *scope, _, _ *MessagePort) { require.NoError(s.t, s.Free()) },
	}
	for name, end := range endings {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(t *testing.T, s *scope) {
				var port, peer *MessagePort
				var signals []bool
				s = s.with(Options{KeepAlive: func(target AnyEventTarget, alive bool) {
					assert.Same(t, port, target)
					signals = append(signals, alive)
				}})
				port, peer = s.channel()
				port.Start()
				assert.Empty(t, signals)
				port.SetOnMessage(new(probe))
				port.SetOnMessage(new(probe))
				assert.Equal(t, []bool{true}, signals)
				end(s, port, peer)
				assert.Equal(t, []bool{true, false}, signals)
			})
		})
	}
}

func TestKeepAliveEndsOnlyAfterTheLastDelivery(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		var log journal
		s = s.with(Options{KeepAlive: func(_ AnyEventTarget, alive bool) {
			log.add(map[bool]string{true: "begin", false: "end"}[alive])
		}})
		port1, port2 := s.channel()
		log.observe(port2)
		port2.Start()
		s.send(port1, "a", "b")
		port2.Close()
		s.drain()
		assert.Equal(t, journal{"begin", "a", "b", "end"}, log)
	})
}

func TestCloseListenerKeepsAPortAliveOnlyIfCloseCanFire(t *testing.T) {
	for _, silent := range []bool{false, true} {
		s := newScope(t, Options{Counted: true, NoCloseEvents: silent})
		port, _ := s.channel()
		listener := new(probe)
		port.SetOnClose(listener)
		port.Start()
		s.release(port)
		assert.Equal(t, silent, listener.drops == 1)
	}
}

func TestKeepAliveCallbackMayReleaseAndCloseThePort(t *testing.T) {
	var s *scope
	var signals []bool
	s = newScope(t, Options{Counted: true, KeepAlive: func(target AnyEventTarget, alive bool) {
		signals = append(signals, alive)
		s.release(target)
		target.(*MessagePort).Close()
	}})
	port, _ := s.channel()
	listener := new(probe)
	port.SetOnMessage(listener)
	assert.Equal(t, []bool{true, false}, signals)
	assert.Equal(t, 1, listener.drops)
}
