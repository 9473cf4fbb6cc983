package core

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// attach sends a message with two attachments, and returns the count of the second's drops.
func (s *scope) attach(p *MessagePort) *int {
	s.t.Helper()
	drops := new(int)
	require.NoError(s.t, p.SendWithAttachments(nil, nil, []Attachment{
		{Value: "no drop"}, {Value: "counted", Drop: func() { *drops++ }},
	}))
	return drops
}

func TestAttachmentsLastThroughTheDispatch(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		var values []any
		drops := s.attach(port1)
		s.send(port1, "packed behind it, with none")
		s.transferHere(port2).SetOnMessage(Listen(func(e *MessageEvent) {
			for _, attachment := range e.Attachments() {
				values = append(values, attachment.Value)
				assert.Zero(t, *drops)
			}
		}))
		s.drain()
		assert.Equal(t, []any{"no drop", "counted"}, values)
		assert.Equal(t, 1, *drops)
	})
}

func TestQueuedAttachmentDropsExactlyOnce(t *testing.T) {
	fates := map[string]func(*scope, *MessagePort){
		"delivered to no listener": func(s *scope, p *MessagePort) { p.Start(); s.drain() },
		"delivered after close":    func(s *scope, p *MessagePort) { p.Start(); p.Close(); s.drain() },
		"port closed":              func(_ *scope, p *MessagePort) { p.Close() },
		"dom closed":               func(s *scope, p *MessagePort) { p.Start(); s.Close() },
		"dom closed mid-burst": func(s *scope, p *MessagePort) {
			p.SetOnMessage(&probe{onCall: s.Close})
			s.drain()
		},
		"dom freed":        func(s *scope, _ *MessagePort) { require.NoError(s.t, s.Free()) },
		"ticket discarded": func(s *scope, p *MessagePort) { require.NoError(s.t, s.DiscardTicket(s.export(p))) },
		"nested in a dropped message": func(s *scope, p *MessagePort) {
			carrier, receiver := s.channel()
			require.NoError(s.t, carrier.Send(nil, p))
			receiver.Close()
		},
		"not deserialized": func(s *scope, p *MessagePort) {
			picky := s.with(Options{Deserialize: func(*MessageEvent) bool { return false }})
			picky.redeem(s.export(p)).Start()
			picky.drain()
		},
		"listener panics": func(s *scope, p *MessagePort) {
			p.SetOnMessage(&probe{onCall: func() { panic("listener") }})
			for range 2 {
				assert.Panics(s.t, func() { s.run() })
			}
		},
	}
	for name, fate := range fates {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(t *testing.T, s *scope) {
				receiver := s.another()
				near, far := s.channelTo(receiver)
				first, second := s.attach(near), s.attach(near)
				assert.Zero(t, *first)
				fate(receiver, far)
				assert.Equal(t, []int{1, 1}, []int{*first, *second})
				receiver.finish()
				assert.Equal(t, []int{1, 1}, []int{*first, *second})
			})
		})
	}
}

func TestAttachmentWithNowhereToGoDropsAtOnce(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		closed, orphan := s.channel()
		detached, _ := s.channel()
		closed.Close()
		s.transferHere(detached)
		for _, p := range []*MessagePort{closed, orphan, detached} {
			assert.Equal(t, 1, *s.attach(p))
		}
	})
}

func TestFailedSendLeavesAttachmentsToTheCaller(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port, _ := s.channel()
		var attachment probe
		err := port.SendWithAttachments(nil, []*MessagePort{port}, []Attachment{{Drop: attachment.Drop}})
		assert.ErrorIs(t, err, DataCloneError)
		s.finish()
		assert.Zero(t, attachment.drops)
	})
}

func TestRetainedEventKeepsItsAttachmentsUntilReleasedOrFreed(t *testing.T) {
	s := countedScope(t)
	port1, port2 := s.channel()
	var events []*MessageEvent
	port2.SetOnMessage(Listen(func(e *MessageEvent) { events = append(events, keep(s, e)) }))
	released, freed := s.attach(port1), s.attach(port1)
	s.drain()
	assert.Equal(t, []int{0, 0}, []int{*released, *freed})
	s.release(events[0])
	assert.Equal(t, []int{1, 0}, []int{*released, *freed})
	require.NoError(t, s.Free())
	assert.Equal(t, []int{1, 1}, []int{*released, *freed})
}

func TestGoProgramsEventForgetsItsDroppedAttachments(t *testing.T) {
	s := newScope(t, Options{})
	port1, port2 := s.channel()
	var event *MessageEvent
	port2.SetOnMessage(Listen(func(e *MessageEvent) { event = e }))
	drops := s.attach(port1)
	s.drain()
	assert.Empty(t, event.Attachments())
	s.Handles().Own(event) // so that Free disposes of it
	require.NoError(t, s.Free())
	assert.Equal(t, 1, *drops)
}
