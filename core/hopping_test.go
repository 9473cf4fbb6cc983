package core

import (
	"context"
	"encoding/binary"
	"sync"
	"sync/atomic"
	"testing"

	"niso/core/internal/queue"

	"github.com/stretchr/testify/assert"
)

const (
	hoppingMessages = 5000 // each way
	hoppingWindow   = 40   // messages in flight each way
	messagesPerHop  = 7
)

// A hopper is the state of one end of a channel. It travels with the port, as an attachment.
type hopper struct {
	sent, received uint64
	finished       *atomic.Int32 // hoppers that have received everything
	closed         func()
}

func (h *hopper) send(t *testing.T, p *MessagePort) {
	if h.sent < hoppingMessages {
		message := binary.LittleEndian.AppendUint64(nil, h.sent)
		message = append(message, make([]byte, h.sent*h.sent%(queue.MaxPacked+200))...)
		h.sent++
		assert.NoError(t, p.Send(message))
	}
}

// settle answers each message that comes to p, and after a few sends p onward.
func (h *hopper) settle(t *testing.T, p, onward *MessagePort) {
	p.SetOnMessage(Listen(func(e *MessageEvent) {
		h.send(t, p)
		h.received++
		want := h.received - 1
		switch {
		case h.received == hoppingMessages && h.finished.Add(1) == 2:
			p.Close()
		case h.received%messagesPerHop == 0:
			assert.NoError(t, onward.SendWithAttachments(nil, []*MessagePort{p}, []Attachment{{Value: h}}))
		}
		// The data is read while another goroutine may already be draining the port.
		assert.Equal(t, want, binary.LittleEndian.Uint64(e.Data()))
	}))
	p.SetOnClose(Listen(func(AnyEvent) { h.closed() }))
}

func TestBothEndsHopBetweenDomsUnderTraffic(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		ring := []*scope{s, s.another(), countedScope(t), s.another()}
		outs, ins := make([]*MessagePort, len(ring)), make([]*MessagePort, len(ring))
		for i, from := range ring {
			next := (i + 1) % len(ring)
			outs[i], ins[next] = from.channelTo(ring[next])
		}
		for i, in := range ins {
			in.SetOnMessage(Listen(func(e *MessageEvent) {
				e.Attachments()[0].Value.(*hopper).settle(t, e.Ports()[0], outs[i])
			}))
		}

		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		finished := new(atomic.Int32)
		hoppers := []*hopper{{finished: finished, closed: stop}, {finished: finished, closed: stop}}
		near, far := s.channelTo(ring[2])
		for i, p := range []*MessagePort{near, far} {
			hoppers[i].settle(t, p, outs[2*i])
			for range hoppingWindow {
				hoppers[i].send(t, p)
			}
		}

		var runners sync.WaitGroup
		for i, member := range ring {
			context.AfterFunc(ctx, func() { _ = member.Wake() })
			runners.Go(func() {
				for ctx.Err() == nil {
					if i%2 == 0 {
						_, _ = member.Run(Forever)
					} else {
						_, _ = member.RunContext(ctx)
					}
				}
			})
		}
		runners.Wait()
		for _, h := range hoppers {
			assert.EqualValues(t, hoppingMessages, h.received)
		}
	})
}
