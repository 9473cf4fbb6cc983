package core

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestUnreadableMessageFiresMessageErrorInItsPlaceAndClosesItsPorts(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		s = s.with(Options{Deserialize: func(e *MessageEvent) bool { return len(e.Ports()) == 0 }})
		port1, port2 := s.channel()
		listed, witness := s.channel()
		log, witnessLog := record(port2), record(witness)
		var failure *MessageEvent
		port2.SetOnMessageError(Listen(func(e *MessageEvent) { failure = keep(s, e) }))
		s.send(port1, "a")
		require.NoError(t, port1.Send([]byte("unreadable"), listed))
		s.send(port1, "b")
		s.drain()
		assert.Equal(t, journal{"a", messageErrorType, "b"}, *log)
		assert.Equal(t, journal{closeType}, *witnessLog)
		assert.True(t, failure.IsTrusted())
		assert.Empty(t, failure.Data())
		assert.Empty(t, failure.Ports())
	})
}

func TestDeserializeSeesTheTargetButCannotReuseTheEvent(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		var target AnyEventTarget
		s = s.with(Options{Deserialize: func(e *MessageEvent) bool {
			target = e.Target()
			e.InitEvent("renamed", false, false)
			_, err := target.AsEventTarget().DispatchEvent(e)
			return assert.ErrorIs(t, err, InvalidStateError)
		}})
		port1, port2 := s.channel()
		log := record(port2)
		s.send(port1, "a")
		s.drain()
		assert.Same(t, port2, target)
		assert.Equal(t, journal{"a"}, *log)
	})
}

func TestDeserializeThatClosesTheDomStopsTheDelivery(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		s = s.with(Options{Deserialize: func(e *MessageEvent) bool { e.Dom().Close(); return true }})
		port1, port2 := s.channel()
		log := record(port2)
		s.send(port1, "a", "b")
		assert.Equal(t, 1, s.drain())
		assert.Empty(t, *log)
	})
}

func TestListenerCanRejectAMessage(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		sender, receiver := s.channel()
		cargo, cargoPeer := s.channel()
		var kept *MessageEvent
		listen(receiver, messageType, Listen(func(e *MessageEvent) {
			if string(e.Data()) == "bad" {
				kept = keep(s, e)
				assert.NoError(t, e.Reject())
			}
		}))
		log, cargoLog := record(receiver), record(cargoPeer)
		require.NoError(t, sender.Send([]byte("bad"), cargo))
		s.send(sender, "good")
		s.drain()
		assert.Equal(t, journal{messageErrorType, "good"}, *log)
		assert.Equal(t, journal{closeType}, *cargoLog)
		assert.ErrorIs(t, kept.Reject(), InvalidStateError)
	})
}
