package core

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func fault() { panic("fault") }

func TestPanickingListenerLeavesTheDomUsable(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		log, listener := record(port2), &probe{onCall: fault}
		port2.AddEventListener(messageType, listener, AddEventListenerOptions{Once: true})
		port2.SetOnClose(&probe{onCall: fault})
		s.send(port1, "a", "b")
		port1.Close()

		assert.PanicsWithValue(t, "fault", func() { s.run() })
		assert.Equal(t, 1, listener.drops)
		assert.True(t, s.readable())
		assert.PanicsWithValue(t, "fault", func() { s.run() })
		assert.False(t, s.readable())
		assert.Equal(t, journal{"a", "b", closeType}, *log)
	})
}

func TestPanickingListenerLeavesTheEventUsable(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		target, e := s.target(), keep(s, s.NewEvent("ping", EventInit{Cancelable: true}))
		target.AddEventListener("ping", &probe{onCall: fault}, AddEventListenerOptions{Once: true, Passive: true})
		assert.Panics(t, func() { s.dispatch(target, e) })
		e.PreventDefault()
		assert.False(t, s.dispatch(target, e))
	})
}

func TestPanickingDeserializeLosesOnlyItsMessage(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		s = s.with(Options{Deserialize: func(e *MessageEvent) bool { return e.Data()[0] != 0 }})
		port1, port2 := s.channel()
		log := record(port2)
		s.send(port1, "", "next")
		assert.Panics(t, func() { s.run() })
		s.drain()
		assert.Equal(t, journal{"next"}, *log)
	})
}

func TestTransferIsCompletedThoughTheReceiversWakePanics(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		receiver := s.with(Options{Wake: fault})
		near, far := s.channelTo(receiver)
		far.Start()
		listed, peer := s.channel()
		listed.SetOnMessage(new(probe))
		s.send(peer, "backlog")
		assert.Panics(t, func() { _ = near.Send(nil, listed) })
		assert.False(t, s.readable())
		assert.False(t, listed.keptAlive)
		require.NoError(t, receiver.Free())
	})
}

func TestPanickingDropDoesNotKeepOtherAttachmentsFromDropping(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		var next probe
		require.NoError(t, port1.SendWithAttachments(nil, nil, []Attachment{{Drop: fault}, {Drop: next.Drop}}))
		later := s.attach(port1)
		assert.PanicsWithValue(t, "fault", port2.Close)
		assert.Equal(t, []int{1, 1}, []int{next.drops, *later})
	})
}

func TestPanickingDropDoesNotKeepOtherListenersFromDropping(t *testing.T) {
	s := countedScope(t)
	handle, faulty := s.droppable()
	faulty.onDrop = fault
	sibling := new(probe)
	listen(s.handles.Object(handle).(*EventTarget), "ping", sibling)
	laterHandle, later := s.droppable()
	require.NoError(t, s.handles.Release(otherThread, handle))
	require.NoError(t, s.handles.Release(otherThread, laterHandle))
	assert.PanicsWithValue(t, "fault", func() { s.run() })
	assert.Equal(t, []int{1, 1, 1}, []int{faulty.drops, sibling.drops, later.drops})
}
