package core

import (
	"testing"

	"niso/core/internal/attachment"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// take receives a message, which must be there, and returns its text.
func (s *scope) take(from interface{ Receive() *MessageEvent }) string {
	s.t.Helper()
	event := from.Receive()
	require.NotNil(s.t, event)
	defer s.release(keep(s, event))
	return string(event.Data())
}

func TestReceiveTakesTheOldestMessageWithoutFiringIt(t *testing.T) {
	for name, prepare := range map[string]func(*MessagePort){
		"unstarted": func(*MessagePort) {}, "started": (*MessagePort).Start, "paused": (*MessagePort).Pause,
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(t *testing.T, s *scope) {
				port1, port2 := s.channel()
				got := watch(port2)
				prepare(port2)
				assert.Nil(t, port2.Receive())
				s.send(port1, "a", "b")
				assert.Equal(t, journal{"a", "b"}, journal{s.take(port2), s.take(port2)})
				assert.False(t, s.readable())
				s.send(port1, "c", "d")
				port1.Close()
				assert.Equal(t, "c", s.take(port2))
				port2.Start()
				assert.Equal(t, 2, s.drain())
				assert.Equal(t, journal{"d", closeType}, *got)
			})
		})
	}
}

func TestReceivedEventHasTheWholeMessageAndSkipsDeserialize(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		picky := s.with(Options{Deserialize: func(*MessageEvent) bool { panic("called") }})
		near, far := s.channelTo(picky)
		peer := s.lend(near)
		event := keep(picky, far.Receive())
		assert.Same(t, far, event.Target())
		assert.True(t, event.IsTrusted())
		assert.Equal(t, messageType, event.Type())
		picky.send(event.Ports()[0], "answer")
		s.drain()
		assert.Equal(t, journal{"answer"}, *peer)
	})
}

func TestReceivedAttachmentsAreDroppedOnReleaseOrByAGoProgram(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		drops := s.attach(port1)
		event := keep(s, port2.Receive())
		assert.Zero(t, *drops)
		s.release(event)
		if !s.options.Counted {
			attachment.List(event.Attachments()).Drop()
		}
		assert.Equal(t, 1, *drops)
		s.finish()
		assert.Equal(t, 1, *drops)
	})
}

func TestReceivedDataOutlastsLaterTraffic(t *testing.T) {
	s := countedScope(t)
	port1, port2 := s.channel()
	port2.Start()
	s.send(port1, "kept", "delivered from the same block")
	event := keep(s, port2.Receive())
	for range 3 {
		s.drain()
		s.send(port1, "overwritten")
	}
	assert.Equal(t, "kept", string(event.Data()))
}

func TestReceiveLeavesTheOrderAcrossPortsAsItWas(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		a1, a2 := s.channel()
		b1, b2 := s.channel()
		got := record(a2)
		got.observe(b2)
		b2.Start()
		s.send(a1, "taken")
		s.send(b1, "0")
		s.send(a1, "taken too", "1")
		s.send(b1, "2")
		s.send(a1, "3")
		s.take(a2)
		s.take(a2)
		assert.Equal(t, 4, s.run())
		assert.Equal(t, numbers(4), *got)
	})
}

func TestReceiveInAListenerTakesTheNextMessageFromTheRun(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		var got journal
		port2.SetOnMessage(Listen(func(e *MessageEvent) {
			next := s.take(port2)
			got.add(string(e.Data()) + "+" + next)
		}))
		s.send(port1, numbers(6)...)
		assert.Equal(t, 3, s.run())
		assert.Equal(t, journal{"0+1", "2+3", "4+5"}, got)
		assert.False(t, s.readable())
	})
}

func TestPortTransferredAfterReceiveDeliversTheRest(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		port2.Start()
		s.send(port1, "taken", "0", "1")
		s.take(port2)
		got := record(s.transferHere(port2))
		s.drain()
		assert.Equal(t, numbers(2), *got)
	})
}

func TestClosedPortYieldsItsBacklogAndThenEnds(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		record(port2)
		s.send(port1, "queued")
		port2.Close()
		assert.Equal(t, "queued", s.take(port2))
		assert.Nil(t, port2.Receive())
		assert.False(t, port2.keptAlive)
	})
}

func TestReceiveYieldsNothingWhenDetachedOrOnceTheDomHasEnded(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		w := s.spawn(Options{})
		near, far := s.channelTo(w.inner)
		s.send(near, "unread")
		moved := w.inner.transferHere(far)
		assert.Nil(t, far.Receive())
		w.Terminate()
		assert.Nil(t, moved.Receive())
		w.inner.drain()
		assert.Nil(t, moved.Receive())
	})
}

func TestReceiveFromABroadcastChannelLeavesOthersTheirCopy(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		taker := s.tune("x")
		got := watch(taker)
		s.tune("x").SetOnMessage(got.note("other"))
		s.broadcast(s.tune("x"), "a", "b")
		assert.Equal(t, "a", s.take(taker))
		s.drain()
		assert.Equal(t, journal{"other", "b", "other"}, *got)
		assert.Nil(t, taker.Receive())
	})
}

func TestPauseHoldsTheRestOfABurstUntilStart(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		got := record(port2)
		port2.AddEventListener(messageType, &probe{onCall: port2.Pause}, AddEventListenerOptions{Once: true})
		s.send(port1, "0", "1")
		s.drain()
		s.send(port1, "2")
		assert.False(t, s.readable())
		assert.Equal(t, numbers(1), *got)
		port2.Start()
		assert.True(t, s.readable())
		port2.Pause()
		assert.False(t, s.readable())
		port2.Start()
		s.drain()
		assert.Equal(t, numbers(3), *got)
	})
}

func TestPausedPortFiresCloseOnceNoMessageIsAhead(t *testing.T) {
	for name, closesFirst := range map[string]bool{"peer closes, then pause": true, "pause, then peer closes": false} {
		for _, backlog := range []journal{nil, {"a"}, {"a", "b"}} {
			t.Run(name, func(t *testing.T) {
				inBothModes(t, func(t *testing.T, s *scope) {
					port1, port2 := s.channel()
					got := watch(port2)
					s.send(port1, backlog...)
					if closesFirst {
						port1.Close()
					}
					port2.Pause()
					port1.Close()
					for _, want := range backlog {
						s.drain()
						assert.Empty(t, *got)
						assert.Equal(t, want, s.take(port2))
					}
					assert.Nil(t, port2.Receive())
					s.drain()
					port2.Start()
					s.drain()
					assert.Equal(t, journal{closeType}, *got)
				})
			})
		}
	}
}

func TestClosingAPausedPortDropsItsBacklog(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		port2.Pause()
		drops := s.attach(port1)
		port2.Close()
		assert.Equal(t, 1, *drops)
		assert.Nil(t, port2.Receive())
	})
}
