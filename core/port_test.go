package core

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMessagesGoBothWaysInOrderAndOnlyInsideARun(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		log1, log2 := record(port1), record(port2)
		s.send(port1, numbers(3000)...)
		s.send(port2, "", "back")
		assert.Empty(t, *log2)
		assert.Equal(t, 3002, s.run())
		assert.Equal(t, numbers(3000), *log2)
		assert.Equal(t, journal{"", "back"}, *log1)
	})
}

func TestSendCopiesTheBytes(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		log, message := record(port2), []byte("sent")
		require.NoError(t, port1.Send(message))
		clear(message)
		s.drain()
		assert.Equal(t, journal{"sent"}, *log)
	})
}

func TestOnlyStartAndOnMessageStartAPort(t *testing.T) {
	starters := map[string]func(*MessagePort){
		"start":          (*MessagePort).Start,
		"start twice":    func(p *MessagePort) { p.Start(); p.Start() },
		"onmessage":      func(p *MessagePort) { p.SetOnMessage(new(probe)) },
		"null onmessage": func(p *MessagePort) { p.SetOnMessage(nil) },
	}
	for name, start := range starters {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(t *testing.T, s *scope) {
				var log journal
				port1, port2 := s.channel()
				log.observe(port2)
				port2.SetOnMessageError(new(probe))
				port2.SetOnClose(new(probe))
				s.send(port1, "a", "b")
				assert.Zero(t, s.drain())
				start(port2)
				s.drain()
				assert.Equal(t, journal{"a", "b"}, log)
			})
		})
	}
}

func TestStartedPortWithoutAListenerLosesItsMessages(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		port2.Start()
		s.send(port1, "lost")
		assert.Equal(t, 1, s.drain())
		log := record(port2)
		s.send(port1, "heard")
		s.drain()
		assert.Equal(t, journal{"heard"}, *log)
	})
}

func TestPostingOrderHoldsAcrossStartedPorts(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		var log journal
		receiver := s.another()
		senders := make([]*MessagePort, 3)
		for i := range senders {
			near, far := s.channelTo(receiver)
			senders[i] = near
			log.observe(far)
			far.Start()
		}
		want := numbers(3000)
		for i, text := range want {
			s.send(senders[i*i/3%len(senders)], text)
			if i%3 != 0 && i < 300 { // so that new tasks join a list that is partly done
				_, err := receiver.RunOne()
				require.NoError(t, err)
			}
		}
		receiver.drain()
		assert.Equal(t, want, log)
	})
}

func TestHandlerReplacesItselfMidBurst(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		first, second := new(probe), new(probe)
		first.onCall = func() {
			port2.SetOnMessage(second)
			assert.Zero(t, first.drops, "it is still running")
		}
		port2.SetOnMessage(first)
		s.send(port1, "a", "b", "c")
		s.run()
		assert.Equal(t, []int{1, 1}, []int{first.calls, first.drops})
		assert.Equal(t, probe{calls: 2}, *second)
	})
}

func TestSendRefusesWhatIsAboveTheLimits(t *testing.T) {
	s := countedScope(t)
	port1, port2 := s.channel()
	port2.Start()
	assert.ErrorIs(t, port1.Send(nil, make([]*MessagePort, MaxTransfer+1)...), QuotaExceededError)
	assert.ErrorIs(t, port1.SendWithAttachments(nil, nil, make([]Attachment, MaxTransfer+1)), QuotaExceededError)
	if !raceDetector { // which would touch the memory
		assert.ErrorIs(t, port1.Send(make([]byte, MaxMessageSize+1)), QuotaExceededError)
	}
	assert.Zero(t, s.drain())
}

func TestMessageEventsOfOneRunShareItsTimeStamp(t *testing.T) {
	s := countedScope(t)
	port1, port2 := s.channel()
	var stamps []float64
	port2.SetOnMessage(Listen(func(e *MessageEvent) { stamps = append(stamps, e.TimeStamp()) }))
	s.send(port1, "a", "b")
	s.run()
	require.Len(t, stamps, 2)
	assert.Equal(t, stamps[0], stamps[1])
}
