package core

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTransferredPortsArriveInOrderUnstartedWithTheirBacklog(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		other := s.another()
		near, far := s.channelTo(other)
		a1, a2 := s.channel()
		b1, b2 := s.channel()
		peerLog, oldLog := record(a1), record(a2)
		s.send(a1, "a")
		s.send(b1, "b")
		require.NoError(t, near.Send(nil, a2, b2))

		var log journal
		var received []*MessagePort
		far.SetOnMessage(Listen(func(e *MessageEvent) {
			for _, p := range e.Ports() {
				received = append(received, keep(other, p))
				log.observe(p)
			}
		}))
		assert.Equal(t, 1, other.drain())
		for _, p := range received {
			p.Start()
			other.send(p, "reply")
		}
		other.drain()
		s.drain()
		assert.Equal(t, journal{"a", "b"}, log)
		assert.Equal(t, journal{"reply"}, *peerLog, "a transfer fires no close")
		assert.Empty(t, *oldLog)
	})
}

func TestBadTransferListMovesNothing(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		sender, receiver := s.channel()
		good, goodPeer := s.channel()
		closed, detached := s.channel()
		foreign, _ := s.another().channel()
		closed.Close()
		s.transferHere(detached)
		log := record(receiver)

		assert.ErrorIs(t, sender.Send(nil, good, sender), DataCloneError)
		for bad, want := range map[*MessagePort]Status{
			good: DataCloneError, closed: DataCloneError, detached: DataCloneError, foreign: TypeError, nil: TypeError,
		} {
			assert.ErrorIs(t, sender.Send(nil, good, bad), want)
			_, err := s.TransferHere(good, bad)
			assert.ErrorIs(t, err, want)
		}

		log.observe(goodPeer)
		goodPeer.Start()
		s.send(s.transferHere(good), "intact")
		s.drain()
		assert.Equal(t, journal{"intact"}, *log)
	})
}

func TestPortWhosePeerHasClosedTravelsWithItsCloseEvent(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		port2.Start()
		s.send(port1, "last")
		port1.Close()
		log := record(s.transferHere(port2))
		s.drain()
		assert.Equal(t, journal{"last", closeType}, *log)
	})
}

func TestDetachedPortHasNoEffectOnItsFormerEnd(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, old := s.channel()
		log, moved := record(port1), s.transferHere(old)
		s.send(port1, "waiting")
		s.send(old, "lost")
		old.Start()
		old.Close()
		s.release(old)
		assert.Zero(t, s.drain())
		s.send(moved, "still open")
		s.drain()
		assert.Equal(t, journal{"still open"}, *log)
	})
}

func TestMessageWithNowhereToGoDetachesAndClosesItsPorts(t *testing.T) {
	// Each case spoils the channel, and returns further ports to list.
	cases := map[string]func(s *scope, sender, peer *MessagePort) []*MessagePort{
		"sender closed":   func(_ *scope, sender, _ *MessagePort) []*MessagePort { sender.Close(); return nil },
		"sender detached": func(s *scope, sender, _ *MessagePort) []*MessagePort { s.transferHere(sender); return nil },
		"peer closed":     func(_ *scope, _, peer *MessagePort) []*MessagePort { peer.Close(); return nil },
		"peer listed":     func(_ *scope, _, peer *MessagePort) []*MessagePort { return []*MessagePort{peer} },
	}
	for name, spoil := range cases {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(t *testing.T, s *scope) {
				sender, peer := s.channel()
				listed, witness := s.channel()
				peerLog, witnessLog := record(peer), record(witness)
				require.NoError(t, sender.Send([]byte("lost"), append(spoil(s, sender, peer), listed)...))
				s.drain()
				assert.NotContains(t, *peerLog, "lost")
				assert.Equal(t, journal{closeType}, *witnessLog)
				_, err := listed.Export()
				assert.ErrorIs(t, err, DataCloneError)
			})
		})
	}
}

func TestPortTransferredAgainInTheTaskThatReceivedItKeepsItsBacklog(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		relay, last := s.another(), s.another()
		toRelay, relayIn := s.channelTo(relay)
		relayOut, lastIn := relay.channelTo(last)
		peer, traveller := s.channel()
		relayIn.SetOnMessage(Listen(func(e *MessageEvent) {
			s.send(peer, "2")
			e.Ports()[0].Start()
			require.NoError(t, relayOut.Send(nil, e.Ports()...))
			s.send(peer, "3")
		}))
		s.send(peer, "0")
		require.NoError(t, toRelay.Send(nil, traveller))
		s.send(peer, "1")
		assert.Equal(t, 1, relay.drain())
		log := record(last.receivePort(lastIn))
		s.send(peer, "4")
		last.drain()
		assert.Equal(t, numbers(5), *log)
	})
}

func TestPortTransferredAgainInALaterTaskKeepsItsBacklog(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		peer, traveller := s.channel()
		home, texts := s, numbers(10)
		for i := 0; i < len(texts); i += 2 {
			next := s.another()
			near, far := home.channelTo(next)
			s.send(peer, texts[i])
			require.NoError(t, near.Send(nil, traveller))
			s.send(peer, texts[i+1])
			home, traveller = next, next.receivePort(far)
		}
		log := record(traveller)
		home.drain()
		assert.Equal(t, texts, *log)
	})
}

func TestHandlerTransfersItsOwnPortMidBurst(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		var after *journal
		port2.SetOnMessage(Listen(func(e *MessageEvent) {
			if string(e.Data()) == "b" {
				after = record(s.transferHere(port2))
				s.release(port2)
			}
		}))
		before := record(port2)
		s.send(port1, "a", "b", "c", "d")
		port1.Close()
		assert.Equal(t, 2, s.run())
		s.drain()
		assert.Equal(t, journal{"a", "b"}, *before)
		assert.Equal(t, journal{"c", "d", closeType}, *after)
	})
}

func TestReceivedPortThatNoListenerTakesIsClosed(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		sender, receiver := s.channel()
		listed, witness := s.channel()
		log := record(witness)
		receiver.SetOnMessage(new(probe))
		require.NoError(t, sender.Send(nil, listed))
		s.drain()
		assert.Equal(t, journal{closeType}, *log)
	})
}
