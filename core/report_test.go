package core

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A reporter is a window or a worker's scope.
type reporter interface {
	ReportException(event *ErrorEvent) error
}

func (s *scope) throw(at reporter, message string) {
	s.t.Helper()
	require.NoError(s.t, at.ReportException(s.NewErrorEvent(errorType, ErrorEventInit{Message: message})))
}

// onError notes "place: message", and cancels the event if the message is "handled by place".
func (j *journal) onError(place string) EventListener {
	return Listen(func(e *ErrorEvent) {
		j.add(place + ": " + e.Message())
		if e.Message() == "handled by "+place {
			e.PreventDefault()
		}
	})
}

// hostOptions note what reaches the host.
func (j *journal) hostOptions() Options {
	return Options{ReportError: func(_ AnyEventTarget, e *ErrorEvent) { j.add("host: " + e.Message()) }}
}

func TestErrorClimbsThroughNestedWorkersUntilItIsHandled(t *testing.T) {
	places := []string{"inner scope", "inner worker", "outer scope", "outer worker", "window", "host"}
	for last, handler := range places {
		t.Run(handler, func(t *testing.T) {
			inBothModes(t, func(t *testing.T, s *scope) {
				var got, want journal
				page := s.with(got.hostOptions())
				outer := page.spawn(got.hostOptions())
				inner := outer.inner.spawn(got.hostOptions())
				inner.global.SetOnError(got.onError(places[0]))
				inner.SetOnError(got.onError(places[1]))
				outer.global.SetOnError(got.onError(places[2]))
				outer.SetOnError(got.onError(places[3]))
				page.window().SetOnError(got.onError(places[4]))

				inner.inner.throw(inner.global, "handled by "+handler)
				outer.inner.drain()
				page.drain()
				for _, place := range places[:last+1] {
					want.add(place + ": handled by " + handler)
				}
				assert.Equal(t, want, got)
			})
		})
	}
}

func TestParentGetsACancelableErrorEventWithoutTheThrownValue(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		w := s.attachTo(s.createWorker(), Options{})
		var thrown journal
		listener := Listen(func(e *ErrorEvent) {
			thrown.add(string(e.Error()))
			assert.Equal(t, []any{"boom", "a.js", uint32(3), uint32(4)}, []any{e.Message(), e.Filename(), e.Lineno(), e.Colno()})
			assert.True(t, e.Cancelable() && e.IsTrusted())
		})
		w.global.SetOnError(listener)
		w.SetOnError(listener)
		assert.Equal(t, []EventListener{listener, listener}, []EventListener{w.global.OnError(), w.OnError()})
		require.NoError(t, w.global.ReportException(w.inner.NewErrorEvent(errorType,
			ErrorEventInit{Message: "boom", Filename: "a.js", Lineno: 3, Colno: 4, Error: []byte("value")})))
		s.drain()
		assert.Equal(t, journal{"value", ""}, thrown)
		assert.False(t, w.global.Closing(), "an error does not end a worker")
	})
}

func TestErrorWithNoScopeHandlerKeepsItsPlaceAmongMessages(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		w := s.spawn(Options{})
		got := watch(w.Worker)
		w.SetOnError(got.onError("worker"))
		s.send(w.global, "before")
		w.inner.throw(w.global, "boom")
		s.send(w.global, "after")
		w.global.Close()
		w.inner.throw(w.global, "while closing")
		w.inner.drain()
		s.drain()
		assert.Equal(t, journal{"before", "worker: boom", "after", "worker: while closing"}, *got)
	})
}

func TestErrorInAnErrorListenerSkipsTheListenersAndEachGoesOnOnce(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		var got journal
		page := s.with(got.hostOptions())
		w, window := page.spawn(Options{}), page.window()
		w.global.SetOnError(&probe{onCall: func() { w.inner.throw(w.global, "from the handler") }})
		w.SetOnError(got.onError("worker"))
		for range 2 {
			got = nil
			w.inner.throw(w.global, "boom")
			page.drain()
			assert.Equal(t, journal{"worker: from the handler", "host: from the handler", "worker: boom", "host: boom"}, got)
		}

		got = nil
		window.SetOnError(&probe{onCall: func() { page.throw(window, "from the handler") }})
		page.throw(window, "boom")
		assert.Equal(t, journal{"host: from the handler", "host: boom"}, got)
	})
}

func TestScopeHearsErrorsAgainAfterItsListenerPanicked(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		window, listener := s.window(), &probe{onCall: fault}
		window.SetOnError(listener)
		for range 2 {
			assert.Panics(t, func() { s.throw(window, "boom") })
		}
		assert.Equal(t, 2, listener.calls)
	})
}

func TestHostIsToldTheGlobalScopeOrElseTheWorker(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		var target AnyEventTarget
		page := s.with(Options{ReportError: func(at AnyEventTarget, _ *ErrorEvent) { target = at }})
		w := page.spawn(Options{})
		w.inner.throw(w.global, "boom")
		page.drain()
		assert.Same(t, w.Worker, target)
		window := page.window()
		w.inner.throw(w.global, "boom")
		page.drain()
		assert.Same(t, window, target)
	})
}

func TestHostsReportCannotRunOrFreeTheDom(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		var page *scope
		var failures []error
		page = s.with(Options{ReportError: func(AnyEventTarget, *ErrorEvent) { failures = page.runAndFree() }})
		page.throw(page.window(), "boom")
		require.NotEmpty(t, failures)
		for _, err := range failures {
			assert.ErrorIs(t, err, InvalidStateError)
		}
	})
}

func TestTerminateDropsErrorsOnTheirWay(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		var got journal
		page := s.with(got.hostOptions())
		w := page.spawn(got.hostOptions())
		w.SetOnError(got.onError("worker"))
		w.inner.throw(w.global, "before")
		w.Terminate()
		w.inner.throw(w.global, "after")
		page.drain()
		assert.Empty(t, got)
	})
}

func TestScriptThatFailsToLoadFiresAPlainErrorAtTheWorkerAlone(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		var got journal
		page := s.with(got.hostOptions())
		page.window().SetOnError(got.note("window"))
		w := page.attachTo(page.createWorker(), Options{})
		peer := page.lend(w)
		w.SetOnError(Listen(func(e AnyEvent) {
			got.add("worker")
			assert.IsType(t, new(Event), e)
			assert.False(t, e.AsEvent().Cancelable())
		}))
		w.global.Fail()
		assert.True(t, w.global.Closing())
		w.inner.drain()
		page.drain()
		assert.Equal(t, journal{"worker"}, got)
		assert.Equal(t, journal{closeType}, *peer)
	})
}

func TestReportExceptionRefusesWhatCannotBeDispatched(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		window := s.window()
		assert.ErrorIs(t, window.ReportException(nil), TypeError)
		assert.ErrorIs(t, window.ReportException(s.another().NewErrorEvent(errorType, ErrorEventInit{})), TypeError)
		var again error
		window.SetOnError(Listen(func(e *ErrorEvent) { again = window.ReportException(e) }))
		s.throw(window, "boom")
		assert.ErrorIs(t, again, InvalidStateError)
	})
}
