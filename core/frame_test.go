package core

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFramesShareOneQueueThatAnyOfThemRuns(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		child := s.frame(Options{})
		grandchild := child.frame(Options{})
		near, far := s.channelTo(child)
		got := record(far)
		got.observe(s.tune("x"))
		window := grandchild.window()
		got.observe(window)
		for _, runner := range []*scope{s, child, grandchild} {
			*got = nil
			require.NoError(t, s.proxy(window.ID()).Send([]byte("0"), "*"))
			s.send(near, "1")
			from := child.tune("x")
			child.broadcast(from, "2")
			from.Close()
			require.NoError(t, window.Send([]byte("3"), "*"))
			s.send(near, "4")
			assert.True(t, runner.readable())
			assert.Equal(t, 5, runner.run())
			assert.Equal(t, numbers(5), *got)
		}
	})
}

func TestFrameHasItsOwnOriginAndCloseEventsAndItsDomsCallbacks(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		var got journal
		page := s.with(Options{Deserialize: func(*MessageEvent) bool { got.add("read"); return true }})
		frame := page.frame(Options{Origin: "https://a.test", NoCloseEvents: true, Wake: fault})
		got.observe(frame.tune("x"))
		page.broadcast(page.tune("x"), "other origin")
		near, far := page.channelTo(frame)
		got.observe(far)
		far.Start()
		page.send(near, "hello")
		near.Close()
		page.drain()
		assert.Equal(t, journal{"read", "hello"}, got)
	})
}

func TestFramesAcceptEachOthersObjects(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		frame := s.frame(Options{})
		port, _ := frame.channel()
		assert.Same(t, frame.Dom, port.Dom())
		assert.True(t, s.dispatch(s.target(), frame.messageEvent(MessageEventInit{Source: s.window()})))
		assert.Same(t, s.Dom, s.transferHere(port).Dom())
		assert.Same(t, s.Handles(), frame.Handles())

		foreign, _ := s.another().frame(Options{}).channel()
		_, err := frame.TransferHere(foreign)
		assert.ErrorIs(t, err, TypeError)
	})
}

func TestClosingAFrameOrItsDomLeavesTheOtherRunning(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		frame, sibling := s.frame(Options{}), s.frame(Options{})
		near, far := s.channelTo(frame)
		home, away := s.channelTo(sibling)
		nearGot, farGot, awayGot := record(near), record(far), record(away)
		w := frame.spawn(Options{})
		s.send(near, "dropped")
		frame.Close()
		s.drain()
		assert.True(t, w.global.Closing())
		s.send(home, "heard")
		s.Close()
		s.drain()
		assert.Equal(t, []journal{{closeType}, nil, {"heard", closeType}}, []journal{*nearGot, *farGot, *awayGot})
	})
}

func TestTerminatingAWorkerInAFrameClosesThatFrameAlone(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		outside, frame := s.createWorker(), s.frame(Options{})
		_, err := frame.Attach(outside.Ticket())
		require.NoError(t, err)
		near, _ := s.channelTo(frame)
		got := record(near)
		outside.Terminate()
		s.drain()
		assert.Equal(t, journal{closeType}, *got)
	})
}

func TestFreedFrameRefusesCallsAndItsObjectsLastUntilReleased(t *testing.T) {
	s := countedScope(t)
	frame := s.frame(Options{})
	window := frame.window()
	var listener probe
	window.SetOnError(&listener)
	require.NoError(t, frame.Free())
	for _, err := range append(frame.runAndFree(), frame.Wake(), frame.Enter(hostThread)) {
		assert.ErrorIs(t, err, ErrFreed)
	}
	assert.Empty(t, s.frames)
	assert.Same(t, window, s.Handles().Object(s.owned[window]))
	assert.Zero(t, listener.drops)
	s.release(window)
	assert.Equal(t, 1, listener.drops)
}

func TestFreeingADomFreesItsFrames(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		page := s.another()
		frame := page.frame(Options{}).frame(Options{})
		near, _ := s.channelTo(frame)
		got := record(near)
		require.NoError(t, page.Free())
		s.drain()
		assert.Equal(t, journal{closeType}, *got)
		assert.ErrorIs(t, frame.Free(), ErrFreed)
	})
}

func TestFrameCannotBeRunOrFreedFromItsDomsCallback(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		frame, target := s.frame(Options{}), s.target()
		var failures []error
		listen(target, "go", &probe{onCall: func() { failures = frame.runAndFree() }})
		s.dispatch(target, s.NewEvent("go", EventInit{}))
		require.NotEmpty(t, failures)
		for _, err := range failures {
			assert.ErrorIs(t, err, InvalidStateError)
		}
	})
}

func TestFrameIsBusyWhileAnotherThreadUsesItsDom(t *testing.T) {
	assert.ErrorIs(t, countedScope(t).NewFrame(Options{}).Enter(otherThread), BusyError)
}

func TestFramesTimeStampsCountFromItsOwnCreation(t *testing.T) {
	s := newScope(t, Options{})
	s.created += -1000 * time.Hour
	inFrame := s.NewFrame(Options{}).NewEvent("x", EventInit{})
	assert.GreaterOrEqual(t, s.NewEvent("x", EventInit{}).TimeStamp()-inFrame.TimeStamp(), float64(999*time.Hour/time.Millisecond))
}
