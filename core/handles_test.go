package core

import (
	"testing"

	"niso/core/internal/handle"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// droppable returns the only handle of a new target, and the listener that shows when that ends.
func (s *scope) droppable() (Handle, *probe) {
	target, listener := s.NewEventTarget(), new(probe)
	handle := s.Handles().Own(target)
	listen(target, "ping", listener)
	return handle, listener
}

func (s *scope) assertInvalid(handle Handle) {
	s.t.Helper()
	assert.Nil(s.t, s.handles.Object(handle))
	_, err := s.handles.Retain(handle)
	assert.ErrorIs(s.t, err, TypeError)
	assert.ErrorIs(s.t, s.handles.Release(hostThread, handle), TypeError)
}

func TestObjectHasOneCountedHandle(t *testing.T) {
	s := countedScope(t)
	require.NoError(t, s.handles.CheckRoom())
	handle, listener := s.droppable()
	assert.Less(t, handle, Handle(1<<53), "it fits a double")
	target, err := s.handles.Retain(handle)
	require.NoError(t, err)
	assert.Equal(t, handle, s.handles.Own(target))
	for range 3 {
		assert.Same(t, target, s.handles.Object(handle))
		require.NoError(t, s.handles.Release(hostThread, handle))
	}
	assert.Equal(t, 1, listener.drops)
	s.assertInvalid(handle)
}

func TestStaleHandleMissesEveryLaterObjectInItsSlot(t *testing.T) {
	s := countedScope(t)
	stale, _ := s.droppable()
	require.NoError(t, s.handles.Release(hostThread, stale))
	for range 3 * handle.MostInARow {
		target := s.target()
		require.Equal(t, stale&MaxHandles, s.owned[target]&MaxHandles)
		s.assertInvalid(stale)
		s.release(target)
	}
}

func TestNullForeignAndInventedHandlesAreInvalid(t *testing.T) {
	s := countedScope(t)
	other := s.another()
	s.target()
	for _, handle := range []Handle{0, other.owned[other.target()], 1, MaxHandles, ^Handle(0)} {
		s.assertInvalid(handle)
	}
}

func TestHandleOfAHeldObjectIsInvalidWhileTheHostHasNoReference(t *testing.T) {
	s := countedScope(t)
	port := keep(s, keep(s, s.NewMessageChannel()).Port1())
	handle := s.owned[port]
	s.release(port)
	s.assertInvalid(handle)
	assert.Equal(t, handle, s.owned[keep(s, port)])
}

func TestBorrowedHandleEndsWithItsLoanUnlessRetained(t *testing.T) {
	s := countedScope(t)
	port1, port2 := s.channel()
	handles := map[string]Handle{}
	port2.SetOnMessage(Listen(func(e *MessageEvent) {
		handle := s.handles.Lend(e)
		defer s.handles.EndLoan(handle)
		handles[string(e.Data())] = handle
		s.handles.Pin(e, e.Data())
		assert.Same(t, e, s.handles.Object(handle))
		assert.ErrorIs(t, s.handles.Release(hostThread, handle), TypeError)
		if string(e.Data()) == "retained" {
			_, err := s.handles.Retain(handle)
			assert.NoError(t, err)
		}
	}))
	s.send(port1, "borrowed", "retained", "later")
	s.drain()
	s.assertInvalid(handles["borrowed"])
	assert.Equal(t, "retained", string(s.handles.Object(handles["retained"]).(*MessageEvent).Data()))
	assert.Equal(t, 1, s.handles.table.Pins())
	assert.NoError(t, s.handles.Release(hostThread, handles["retained"]))
}

func TestReleaseFromAnotherThreadFreesOnTheDomsTurn(t *testing.T) {
	s := countedScope(t)
	port1, port2 := s.channel()
	log, listener := record(port2), new(probe)
	listen(port1, "ping", listener)
	handle := s.owned[port1]
	delete(s.owned, port1)

	released := make(chan error)
	go func() { released <- s.handles.Release(otherThread, handle) }()
	require.NoError(t, <-released)
	s.assertInvalid(handle)
	assert.Zero(t, listener.drops)
	assert.True(t, s.readable())

	s.run()
	assert.Equal(t, 1, listener.drops)
	assert.Equal(t, journal{closeType}, *log)
	assert.False(t, s.readable())
}

func TestObjectOwnedAgainSurvivesAPendingRelease(t *testing.T) {
	s := countedScope(t)
	handle, listener := s.droppable()
	target := s.handles.Object(handle)
	require.NoError(t, s.handles.Release(otherThread, handle))
	keep(s, target)
	s.drain()
	assert.Zero(t, listener.drops)
	assert.Same(t, target, s.handles.Object(handle))
}

func TestChainOfDropsThatReleaseHandlesDoesNotRecurse(t *testing.T) {
	s := countedScope(t)
	depth := 0
	head, last := s.droppable()
	last.onDrop = func() { depth = stackDepth() }
	for range 1000 {
		next := head
		handle, listener := s.droppable()
		listener.onDrop = func() { assert.NoError(t, s.handles.Release(hostThread, next)) }
		head = handle
	}
	require.NoError(t, s.handles.Release(hostThread, head))
	assert.Equal(t, 1, last.drops)
	assert.InDelta(t, stackDepth(), depth, 30)
}

func TestDropsMayReleaseHandlesDuringFree(t *testing.T) {
	s := countedScope(t)
	handles, listeners := make([]Handle, 4), make([]*probe, 4)
	for i := range handles {
		handles[i], listeners[i] = s.droppable()
	}
	// One handle that Free has yet to reach, one that it has passed, the drop's own, and one from afar.
	for i, released := range []Handle{handles[1], handles[0], handles[2]} {
		listeners[i].onDrop = func() { assert.NoError(t, s.handles.Release(hostThread, released)) }
	}
	require.NoError(t, s.handles.Release(otherThread, handles[3]))
	require.NoError(t, s.Free())
	for _, listener := range listeners {
		assert.Equal(t, 1, listener.drops)
	}
}
