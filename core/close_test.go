package core

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCloseNeverOvertakesAMessage(t *testing.T) {
	causes := map[string]func(*scope, *MessagePort){
		"close":      func(_ *scope, p *MessagePort) { p.Close(); p.Close() },
		"dom closed": func(s *scope, _ *MessagePort) { s.Close() },
		"dom freed":  func(s *scope, _ *MessagePort) { require.NoError(s.t, s.Free()) },
		"ticket discarded": func(s *scope, p *MessagePort) {
			require.NoError(s.t, s.DiscardTicket(s.export(p)))
		},
		"carrying message dropped": func(s *scope, p *MessagePort) {
			carrier, receiver := s.channel()
			require.NoError(s.t, carrier.Send(nil, p))
			receiver.Close()
		},
	}
	for name, cause := range causes {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(t *testing.T, s *scope) {
				sender := s.another()
				near, far := sender.channelTo(s)
				log := record(far)
				sender.send(near, numbers(100)...)
				cause(sender, near)
				s.drain()
				assert.Equal(t, append(numbers(100), closeType), *log)
			})
		})
	}
}

func TestCloseWaitsForAnUnstartedPortToStart(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		var log journal
		port1, port2 := s.channel()
		log.observe(port2)
		s.send(port1, "a")
		port1.Close()
		assert.Zero(t, s.drain())
		port2.Start()
		s.drain()
		assert.Equal(t, journal{"a", closeType}, log)
	})
}

func TestCloseFiresOnceAndOnlyOnThePeer(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		log1, log2 := record(port1), record(port2)
		port1.Close()
		s.drain()
		port2.Start()
		moved := s.transferHere(port2)
		movedLog := record(moved)
		moved.Close()
		assert.Zero(t, s.drain())
		assert.Empty(t, *log1)
		assert.Equal(t, journal{closeType}, *log2)
		assert.Empty(t, *movedLog)
	})
}

func TestStartedPortDeliversWhatWasQueuedBeforeItsOwnClose(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		log1, log2 := record(port1), record(port2)
		s.send(port1, "a", "b")
		port2.Close()
		s.send(port1, "too late")
		s.send(port2, "too late")
		s.drain()
		assert.Equal(t, journal{"a", "b"}, *log2)
		assert.Equal(t, journal{closeType}, *log1)
	})
}

func TestUnstartedPortDropsItsQueueOnClose(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		s.send(port1, "dropped")
		port2.Close()
		port2.Start()
		assert.Zero(t, s.drain())
	})
}

func TestHandlerClosesItsOwnPortMidBurst(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		port2.SetOnMessage(Listen(func(AnyEvent) {
			port2.Close()
			s.release(port2)
			s.send(port1, "too late")
		}))
		log1, log2 := record(port1), record(port2)
		s.send(port1, "a", "b", "c")
		s.drain()
		assert.Equal(t, journal{"a", "b", "c"}, *log2)
		assert.Equal(t, journal{closeType}, *log1)
	})
}

func TestNoCloseEventsSilencesClose(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		s = s.with(Options{NoCloseEvents: true})
		port1, port2 := s.channel()
		log := record(port2)
		s.send(port1, "a")
		port1.Close()
		s.drain()
		assert.Equal(t, journal{"a"}, *log)
	})
}

func stackDepth() int { return runtime.Callers(0, make([]uintptr, 1000)) }

func TestClosingAChainOf100000NestedPortsDoesNotRecurse(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		depth := 0
		innermost := s.with(Options{Wake: func() { depth = stackDepth() }})
		witness, outermost := innermost.channelTo(s)
		log := record(witness)
		for range 100_000 {
			c := s.NewMessageChannel()
			handle := s.handles.Own(c)
			if err := c.Port1().Send(nil, outermost); err != nil {
				require.NoError(t, err)
			}
			s.release(outermost)
			outermost = keep(s, c.Port2())
			if err := s.handles.Release(hostThread, handle); err != nil {
				require.NoError(t, err)
			}
		}
		outermost.Close()
		innermost.drain()
		assert.Equal(t, journal{closeType}, *log)
		assert.InDelta(t, stackDepth(), depth, 30)
	})
}
