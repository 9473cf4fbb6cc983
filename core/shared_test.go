package core

import (
	"io"
	"os"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/internal/attachment"
)

func (s *scope) sharedBuffer(size int) *SharedBuffer {
	b, err := NewSharedBuffer(size)
	require.NoError(s.t, err)
	return b
}

func (s *scope) sendWith(p *MessagePort, message string, transfer []*MessagePort, values ...any) {
	s.t.Helper()
	attachments := make([]Attachment, len(values))
	for i, value := range values {
		attachments[i].Value = value
	}
	require.NoError(s.t, p.SendWithAttachments([]byte(message), transfer, attachments))
}

// next waits for a message. The caller releases its event.
func (s *scope) next(p *MessagePort) *MessageEvent {
	s.t.Helper()
	require.EqualValues(s.t, WaitMessage, s.wait(p, -1), p.Failure())
	return keep(s, p.Receive())
}

// awaitNoResources lets time pass for a ring, whose reader may remember a buffer.
func (s *scope) awaitNoResources() {
	for attachment.CountResources() > 0 {
		s.endPeriods(1)
		runtime.Gosched()
	}
}

func TestASharedBufferIsOneMemoryAndEndsWithItsLastHolder(t *testing.T) {
	hereAndAbroad(t, 0, func(t *testing.T, s *scope, near, far *MessagePort) {
		buffer := s.sharedBuffer(3 << 20)
		bytes := buffer.Bytes()
		s.sendWith(near, "twice", nil, buffer, buffer)
		buffer.Release()

		event := s.next(far)
		require.Len(t, event.Attachments(), 2)
		arrived := event.Attachments()[0].Value.(*SharedBuffer)
		assert.Same(t, arrived, event.Attachments()[1].Value)
		assert.Equal(t, "twice", string(event.Data()))
		assert.Len(t, arrived.Bytes(), len(bytes))
		require.True(t, arrived.Retain())
		s.release(event)

		arrived.Bytes()[len(bytes)-1] = 7
		s.sendWith(far, "", nil, arrived)
		arrived.Release()
		event = s.next(near)
		assert.EqualValues(t, 7, event.Attachments()[0].Value.(*SharedBuffer).Bytes()[len(bytes)-1])
		s.release(event)
		s.awaitNoResources()
		assert.Nil(t, arrived.Bytes())
		assert.ErrorContains(t, near.SendWithAttachments(nil, nil, []Attachment{{Value: arrived}}), "index 0 has been freed")
	})
}

func TestDescriptorsKeepTheirPlacesBesidePortsAndInABacklog(t *testing.T) {
	hereAndAbroad(t, 0, func(t *testing.T, s *scope, near, far *MessagePort) {
		reader, writer, err := os.Pipe()
		require.NoError(t, err)
		descriptor, err := NewDescriptor(int(writer.Fd()))
		require.NoError(t, err)
		require.NoError(t, writer.Close())
		empty := s.sharedBuffer(0)
		stays, leaves := s.channel()
		s.sendWith(stays, "inner", nil, descriptor)
		s.sendWith(near, "outer", []*MessagePort{leaves}, empty, descriptor)
		descriptor.Release()
		empty.Release()

		outer := s.next(far)
		require.Len(t, outer.Ports(), 1)
		assert.Empty(t, outer.Attachments()[0].Value.(*SharedBuffer).Bytes())
		inner := s.next(outer.Ports()[0])
		for _, event := range []*MessageEvent{inner, outer} {
			attachments := event.Attachments()
			_, err = writeTo(attachments[len(attachments)-1].Value.(*Descriptor).FD(), event.Data())
			require.NoError(t, err)
			s.release(event)
		}
		text, err := io.ReadAll(reader) // ends when no writer is left
		require.NoError(t, err)
		assert.Equal(t, "innerouter", string(text))
		require.NoError(t, reader.Close())
	})
}

func TestAResourceThatCannotBeMadeSaysWhy(t *testing.T) {
	_, err := NewDescriptor(-1)
	assert.EqualError(t, err, "TypeError: descriptor -1 is not open")
	_, err = NewSharedBuffer(MaxSharedBufferSize + 1)
	assert.ErrorIs(t, err, QuotaExceededError)
}

func TestASharedBufferCountsOnceTowardsItsQueuesLimit(t *testing.T) {
	s := newScope(t, Options{Counted: true, QueueLimit: 1 << 20})
	near, far := s.channel()
	one, other := s.sharedBuffer(3<<19), s.sharedBuffer(3<<19)
	defer one.Release()
	defer other.Release()
	for range 100 {
		s.sendWith(near, "", nil, one)
	}
	s.sendWith(near, "", nil, other)
	require.ErrorIs(t, near.Send(nil), ErrQueueFull)
	for range 101 {
		s.release(s.next(far))
	}
	assert.Zero(t, near.BufferedAmount())
}

func TestAHostsAttachmentKeepsTheOthersInTheProcessToo(t *testing.T) {
	s := socketScope(t)
	near, far := s.overSocket()
	buffer := s.sharedBuffer(1)
	s.sendWith(near, "lost", nil, buffer, "the host's")
	buffer.Release()
	assert.Equal(t, journal{messageErrorType}, s.await(record(far), 1))
	s.awaitNoResources()
}
