package core

import (
	"bytes"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A movingMessage is "<", a moved part, "|", another, and ">". It counts the owners that have been dropped.
type movingMessage struct {
	parts   [2][]byte
	dropped atomic.Int32
}

func newMovingMessage() *movingMessage {
	return &movingMessage{parts: [2][]byte{filled(70_001, 1), filled(3<<20, 2)}}
}

func (m *movingMessage) whole() []byte {
	return slices.Concat([]byte("<"), m.parts[0], []byte("|"), m.parts[1], []byte(">"))
}

func (m *movingMessage) send(t *testing.T, p *MessagePort, transfer ...*MessagePort) {
	var attachments []Attachment
	for i, part := range m.parts {
		moved := NewMoved(part, i+1, Attachment{Drop: func() { m.dropped.Add(1) }})
		defer moved.Release()
		attachments = append(attachments, Attachment{Value: moved})
	}
	require.NoError(t, p.SendSegments([][]byte{[]byte("<|"), []byte(">")}, transfer, attachments))
}

func TestADomThatTakesMovedPartsGetsThemWhereTheyLie(t *testing.T) {
	s := newScope(t, Options{Counted: true, TakesMoved: true})
	near, far := s.channel()
	m := newMovingMessage()
	m.send(t, near)
	event := s.next(far)
	assert.Equal(t, "<|>", string(event.Data()))
	require.Len(t, event.Attachments(), 2)
	for i, a := range event.Attachments() {
		assert.Same(t, &m.parts[i][0], &a.Value.(*Moved).Bytes()[0])
		assert.Equal(t, i+1, a.Value.(*Moved).Offset())
	}
	assert.Zero(t, m.dropped.Load())
	s.release(event)
	assert.EqualValues(t, 2, m.dropped.Load())
}

func TestEveryOtherReceiverGetsMovedPartsWithinTheMessage(t *testing.T) {
	hereAndAbroad(t, 0, func(t *testing.T, s *scope, near, far *MessagePort) {
		m := newMovingMessage()
		m.send(t, near)
		event := s.next(far)
		assert.True(t, bytes.Equal(m.whole(), event.Data()))
		assert.Empty(t, event.Attachments())
		assert.EqualValues(t, 2, m.dropped.Load())

		m.send(t, near)
		s.wait(far, -1)
		batch := make([][]byte, 2)
		count, err := far.ReceiveBatch(batch, 0)
		require.NoError(t, err)
		assert.True(t, count == 1 && bytes.Equal(m.whole(), batch[0]))
		s.run()
		assert.EqualValues(t, 4, m.dropped.Load())
		awaitNothingBuffered(near)
	})
}

func TestMovedPartsFollowTheirPortToAnotherProcess(t *testing.T) {
	s := socketScope(t)
	carrier, abroad := s.overSocket()
	near, far := s.channel()
	inner, _ := s.channel()
	m := newMovingMessage()
	m.send(t, near)
	m.send(t, near, inner)
	require.NoError(t, carrier.Send(nil, far))
	arrived := s.awaitPort(abroad)
	for ports := range 2 {
		event := s.next(arrived)
		assert.True(t, bytes.Equal(m.whole(), event.Data()))
		assert.Len(t, event.Ports(), ports)
		s.release(event)
	}
	awaitNothingBuffered(near)
	s.requireCrosses(near, arrived, filled(10, 1)) // so no receipt has been for more than was sent
}

func TestMovedPartsCountTowardsNoLimit(t *testing.T) {
	s := newScope(t, Options{Counted: true, QueueLimit: 1 << 16})
	near, far := s.channel()
	m := newMovingMessage()
	for range 10 {
		m.send(t, near)
	}
	assert.Less(t, near.BufferedAmount(), uint64(1000))
	far.Close()
	assert.EqualValues(t, 20, m.dropped.Load())
}

func TestAMessageThatIsTooLargeToJoinIsAMessageError(t *testing.T) {
	untouched, err := NewSharedBuffer(MaxMessageSize + 1)
	require.NoError(t, err)
	t.Cleanup(untouched.Release)
	huge := untouched.Bytes()
	s := socketScope(t)
	moved := NewMoved(huge, 0, Attachment{})
	defer moved.Release()
	attachments := []Attachment{{Value: moved}}

	near, far := s.channel()
	for range 2 {
		require.NoError(t, near.SendWithAttachments([]byte("rest"), nil, attachments))
	}
	assert.Equal(t, "messageerror", s.next(far).Type())
	carrier, abroad := s.overSocket()
	assert.ErrorContains(t, carrier.SendWithAttachments(nil, nil, attachments), "above the limit")
	require.NoError(t, carrier.Send(nil, far))
	assert.Equal(t, "messageerror", s.next(s.awaitPort(abroad)).Type())
	awaitNothingBuffered(near)
}

func TestMovedPartsMustBeInOrderAndCannotBeBroadcast(t *testing.T) {
	s := countedScope(t)
	near, _ := s.channel()
	early, late := NewMoved([]byte("a"), 1, Attachment{}), NewMoved([]byte("b"), 2, Attachment{})
	defer early.Release()
	defer late.Release()
	assert.ErrorContains(t, near.SendWithAttachments([]byte("12"), nil, []Attachment{{Value: late}, {Value: early}}), "offset 1, which is not from 2 to 2")
	assert.ErrorContains(t, near.SendWithAttachments([]byte("1"), nil, []Attachment{{Value: late}}), "offset 2, which is not from 0 to 1")
	assert.ErrorContains(t, s.tune("moved").SendWithAttachments([]byte("1"), []Attachment{{Value: early}}), "cannot have moved bytes")
}
