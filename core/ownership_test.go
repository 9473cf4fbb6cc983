package core

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// churn sends messages of every size class, which overwrites any block that has been given up.
func (s *scope) churn() {
	other := countedScope(s.t)
	near, far := other.channel()
	far.Start()
	for size := 8; size < 2<<20; size += size/5 + 1 {
		for range 4 {
			require.NoError(s.t, near.Send(filled(size, 0xee)))
		}
		other.drain()
	}
}

func TestAKeptEventsBytesOutlastWhateverBecomesOfItsPort(t *testing.T) {
	fates := map[string]func(s *scope, far *MessagePort){
		"closed": func(_ *scope, far *MessagePort) { far.Close() },
		"reunited": func(s *scope, far *MessagePort) {
			needSockets(s.t)
			fd, err := far.ToFD()
			require.NoError(s.t, err)
			s.fromFD(int(fd))
			awaitLinks(processHub, 0)
		},
		"sent abroad": func(s *scope, far *MessagePort) {
			out, in := s.overSocket()
			require.NoError(s.t, out.Send(nil, far))
			s.await(record(s.awaitPort(in)), 900)
		},
	}
	for name, fate := range fates {
		t.Run(name, func(t *testing.T) {
			for _, size := range []int{100, 1<<20 + 1} {
				s := socketScope(t)
				near, far := s.channel()
				require.NoError(t, near.Send(filled(size, 'A')))
				for range 900 {
					require.NoError(t, near.Send(filled(1000, 'b')))
				}
				kept := keep(s, far.Receive())
				fate(s, far)
				s.churn()
				assert.True(t, bytes.Equal(filled(size, 'A'), kept.Data()), "size %d", size)
				s.finish()
			}
		})
	}
}

// The ways to get at a port's next message. Each returns an event that the test has kept.
var waysToReceive = map[string]func(s *scope, p *MessagePort) *MessageEvent{
	"by a listener": func(s *scope, p *MessagePort) (kept *MessageEvent) {
		p.SetOnMessage(Listen(func(e *MessageEvent) { kept = keep(s, e) }))
		s.drain()
		return kept
	},
	"by Receive": func(s *scope, p *MessagePort) *MessageEvent { return keep(s, p.Receive()) },
}

func TestAHandedOverBufferGoesBackOnceAndNeverUnderAKeptEvent(t *testing.T) {
	for name, receive := range waysToReceive {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(t *testing.T, s *scope) {
				near, far := s.channel()
				buffer := []byte("hello")
				owner := &probe{onDrop: func() { copy(buffer, "REUSE") }}
				require.NoError(t, near.HandOver(buffer, nil, []Attachment{{Drop: owner.Drop}}))
				kept := receive(s, far)
				far.Close()
				assert.Equal(t, "hello", string(kept.Data()))
				s.release(kept)
				assert.Equal(t, 1, owner.drops)
				s.finish()
				assert.Equal(t, 1, owner.drops)
			})
		})
	}
}

func TestAHandedOverBufferStaysUntilItsLastByteIsWritten(t *testing.T) {
	s := socketScope(t)
	pair := socketPair(t)
	near := s.fromFD(pair[0])
	buffer, dropped := filled(4<<20, 'A'), make(chan struct{})
	require.NoError(t, near.HandOver(buffer, nil, []Attachment{{Drop: func() {
		clear(buffer)
		close(dropped)
	}}}))
	require.ErrorIs(t, s.Flush(0), TimeoutError)

	assert.Equal(t, journal{string(filled(4<<20, 'A'))}, s.await(record(s.fromFDApart(pair[1])), 1))
	<-dropped
}
