package core

import (
	"runtime"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (s *scope) window() *Window {
	s.t.Helper()
	w, err := s.CreateWindow()
	require.NoError(s.t, err)
	return keep(s, w)
}

func (s *scope) proxy(id WindowID) *WindowProxy {
	s.t.Helper()
	p, err := s.FindWindow(id)
	require.NoError(s.t, err)
	return keep(s, p)
}

func windowCount() int {
	windows.Lock()
	defer windows.Unlock()
	return len(windows.open)
}

func TestWindowSeesOnlyMessagesForItsOrigin(t *testing.T) {
	const a, b = "https://a.test", "https://b.test"
	cases := []struct {
		from, target, to string
		seen             bool
	}{
		{a, "*", b, true},
		{a, "*", "null", true},
		{a, "/", a, true},
		{"", "/", "", true},
		{"null:1", "/", "null:1", true},
		{a, b, b, true},
		{a, "HTTPS://user@B.test:443/path?query", b, true},
		{a, "blob:https://b.test/id", b, true},
		{a, "https://bücher.test", "https://xn--bcher-kva.test", true},
		{a, "/", b, false},
		{"null", "/", "null", false},
		{a, a, b, false},
		{a, "http://b.test", b, false},
		{a, "https://b.test:444", b, false},
		{a, "https://sub.b.test", b, false},
		{a, b, "", false},
		{a, "about:blank", "", false},
		{"null:1", "null:1", "null:1", false},
		{"file:///a", "file:///a", "file:///a", false},
	}
	for _, c := range cases {
		t.Run(c.from+" for "+c.target+" to "+c.to, func(t *testing.T) {
			inBothModes(t, func(t *testing.T, s *scope) {
				var got journal
				from := s.with(Options{Origin: c.from})
				to := s.with(Options{Origin: c.to, Deserialize: func(*MessageEvent) bool { got.add("read"); return true }})
				window := to.window()
				got.observe(window)
				window.SetOnMessage(Listen(func(e *MessageEvent) { keep(to, e.Ports()[0]) }))
				kept, lent := from.channel()
				got.observe(kept)
				kept.Start()
				var attachment probe
				require.NoError(t, from.proxy(window.ID()).SendWithAttachments([]byte("hello"), c.target,
					[]*MessagePort{lent}, []Attachment{{Drop: attachment.Drop}}))
				assert.Zero(t, from.drain(), "the origin is checked at delivery")
				to.drain()
				from.drain()
				if c.seen {
					assert.Equal(t, journal{"read", "hello"}, got)
				} else {
					assert.Equal(t, journal{closeType}, got)
				}
				assert.Equal(t, 1, attachment.drops)
			})
		})
	}
}

func TestInvalidTargetOriginIsASyntaxErrorAndMovesNothing(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		window := s.window()
		proxy := s.proxy(window.ID())
		port, _ := s.channel()
		var attachment probe
		for _, target := range []string{"", "null", "a.test", "**", " *", "/path", "https://", "https://a b"} {
			assert.ErrorIs(t, proxy.CheckTargetOrigin(target), SyntaxError, target)
			assert.ErrorIs(t, window.Send(nil, target, port, port), SyntaxError, target)
			assert.ErrorIs(t, proxy.SendWithAttachments(nil, target, []*MessagePort{port}, []Attachment{{Drop: attachment.Drop}}), SyntaxError)
		}
		for _, target := range []string{"*", "/", "https://a.test", "data:,"} {
			assert.NoError(t, proxy.CheckTargetOrigin(target), target)
		}
		assert.ErrorIs(t, proxy.Send(nil, "*", port, port), DataCloneError)
		assert.Zero(t, s.drain())
		assert.Zero(t, attachment.drops)
		assert.Equal(t, portOpen, port.state)
	})
}

func TestWindowsMessageNamesItsSenderWhoCanBeAnswered(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		page, popup := s.with(Options{Origin: "https://a.test"}), s.with(Options{Origin: "null"})
		opener, opened := page.window(), popup.window()
		proxy := page.proxy(opened.ID())
		var origins journal
		opened.SetOnMessage(Listen(func(e *MessageEvent) {
			origins.add(e.Origin())
			source := e.Source().(*WindowProxy)
			assert.Equal(t, opener.ID(), source.ID())
			assert.NoError(t, source.Send(nil, e.Origin()))
		}))
		opener.SetOnMessage(Listen(func(e *MessageEvent) {
			origins.add(e.Origin())
			assert.Same(t, proxy, e.Source(), "although that window is gone")
			assert.Same(t, opener, e.Target())
		}))
		require.NoError(t, proxy.Send(nil, "*"))
		popup.drain()
		popup.Close()
		page.drain()
		assert.Equal(t, journal{"https://a.test", "null"}, origins)
	})
}

func TestMessageFromADomWithNoWindowHasNoSource(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		window := s.window()
		var sources []MessageEventSource
		window.SetOnMessage(Listen(func(e *MessageEvent) { sources = append(sources, e.Source()) }))
		require.NoError(t, s.another().proxy(window.ID()).Send(nil, "*"))
		require.NoError(t, s.spawn(Options{}).inner.proxy(window.ID()).Send(nil, "*"))
		s.drain()
		assert.Equal(t, []MessageEventSource{nil, nil}, sources)
	})
}

func TestOpaqueWindowCanSendToItself(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		page := s.with(Options{Origin: "null"})
		window := page.window()
		got := watch(window)
		window.SetOnMessage(Listen(func(e *MessageEvent) { assert.Same(t, page.proxy(window.ID()), e.Source()) }))
		require.NoError(t, window.Send([]byte("me"), "/"))
		assert.Empty(t, *got)
		page.drain()
		assert.Equal(t, journal{"me"}, *got)
	})
}

func TestWindowsMessageErrorKeepsOriginAndSource(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		page := s.with(Options{Origin: "https://a.test", Deserialize: func(*MessageEvent) bool { return false }})
		window := page.window()
		var got []any
		window.SetOnMessageError(Listen(func(e *MessageEvent) { got = []any{e.Origin(), e.Source().(*WindowProxy).ID()} }))
		require.NoError(t, window.Send(nil, "*"))
		page.drain()
		assert.Equal(t, []any{"https://a.test", window.ID()}, got)
	})
}

func TestMessageToAWindowThatIsGoneClosesItsPorts(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		popup := s.another()
		id := popup.window().ID()
		var got journal
		lend := func(from *scope) {
			kept, lent := s.channelTo(from)
			kept.SetOnClose(got.note(closeType))
			kept.Start()
			require.NoError(t, from.proxy(id).Send(nil, "*", lent))
		}
		lend(s)
		require.NoError(t, popup.Free())
		lend(s)
		lend(s.another()) // looks it up too late
		s.drain()
		assert.Equal(t, journal{closeType, closeType, closeType}, got)
	})
}

func TestClosedDomSendsToNoWindow(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		closed := s.another()
		proxy := closed.proxy(s.window().ID())
		closed.Close()
		assert.NoError(t, proxy.Send(nil, "*"))
		assert.Zero(t, s.drain())
	})
}

func TestFindWindowRefusesAnIDThatWasNeverIssued(t *testing.T) {
	s := newScope(t, Options{})
	for _, id := range []WindowID{0, s.window().ID() + 1} {
		_, err := s.FindWindow(id)
		assert.ErrorIs(t, err, TypeError)
	}
}

func TestWindowIDIsForgottenWithItsDomAndNeverReused(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		before, ids := windowCount(), map[WindowID]bool{}
		closed, freed, frame, late := s.another(), s.another(), s.frame(Options{}), s.another()
		for _, d := range []*scope{closed, freed, frame, freed.frame(Options{})} {
			ids[d.window().ID()] = true
		}
		assert.Equal(t, before+4, windowCount())
		closed.Close()
		require.NoError(t, freed.Free())
		require.NoError(t, frame.Free())
		late.Close()
		ids[late.window().ID()] = true
		assert.Equal(t, before, windowCount())
		assert.Len(t, ids, 5)
	})
}

func TestDomForgetsTheProxiesThatNobodyHolds(t *testing.T) {
	const senders, perCollection = 1000, 50
	inBothModes(t, func(t *testing.T, s *scope) {
		window := s.window()
		held := s.proxy(window.ID())
		for i := range senders {
			popup := newScope(t, Options{})
			popup.window()
			require.NoError(t, popup.proxy(window.ID()).Send(nil, "*"))
			s.drain()
			if i%perCollection == 0 {
				runtime.GC()
			}
		}
		assert.Less(t, s.proxies.Len(), 4*perCollection)
		assert.Same(t, held, s.proxy(window.ID()))
	})
}

func TestWindowHearsEachGoroutineInOrder(t *testing.T) {
	const senders, each = 4, 300
	inBothModes(t, func(t *testing.T, s *scope) {
		window := s.window()
		bySource, total := map[WindowID]journal{}, 0
		window.SetOnMessage(Listen(func(e *MessageEvent) {
			id := e.Source().(*WindowProxy).ID()
			bySource[id] = append(bySource[id], string(e.Data()))
			total++
		}))
		var group sync.WaitGroup
		for range senders {
			from := s.another()
			from.window()
			proxy := from.proxy(window.ID())
			group.Go(func() {
				for _, number := range numbers(each) {
					assert.NoError(t, proxy.Send([]byte("astray"), "https://elsewhere.test"))
					assert.NoError(t, proxy.Send([]byte(number), "/"))
				}
				assert.NoError(t, from.Free())
			})
		}
		s.runUntil(func() bool { return total == senders*each })
		group.Wait()
		assert.Len(t, bySource, senders)
		for _, got := range bySource {
			assert.Equal(t, numbers(each), got)
		}
	})
}
