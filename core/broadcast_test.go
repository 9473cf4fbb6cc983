package core

import (
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"unsafe"

	"niso/core/internal/queue"
	"niso/core/internal/topic"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (s *scope) tune(name string) *BroadcastChannel { return keep(s, s.NewBroadcastChannel(name)) }

func (s *scope) broadcast(c *BroadcastChannel, messages ...string) {
	s.t.Helper()
	for _, message := range messages {
		require.NoError(s.t, c.Send([]byte(message)))
	}
}

func TestBroadcastReachesEveryOtherChannelOfItsName(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		other := s.another()
		from := s.tune("news")
		own, near, far, unrelated := watch(from), watch(s.tune("news")), watch(other.tune("news")), watch(s.tune("News"))
		s.broadcast(from, "a", "", "b")
		late := watch(s.tune("news"))
		assert.Empty(t, *near, "sending calls no listener")
		s.drain()
		other.drain()
		assert.Equal(t, journal{"a", "", "b"}, *near)
		assert.Equal(t, *near, *far)
		assert.Equal(t, []journal{nil, nil, nil}, []journal{*own, *unrelated, *late})
		assert.Equal(t, "news", from.Name())
	})
}

func TestBroadcastStaysWithinItsOrigin(t *testing.T) {
	cases := []struct {
		from, to string
		heard    journal // the event's origin
	}{
		{"", "", journal{""}},
		{"https://A.test:443/path", "https://a.test", journal{"https://a.test"}},
		{"null:1", "null:1", journal{"null"}},
		{"my app", "my app", journal{"my app"}},
		{"https://a.test", "http://a.test", nil},
		{"https://a.test", "", nil},
		{"null", "null", nil},
		{"null:1", "null:2", nil},
	}
	for _, c := range cases {
		t.Run(c.from+" to "+c.to, func(t *testing.T) {
			inBothModes(t, func(t *testing.T, s *scope) {
				from, to := s.with(Options{Origin: c.from}), s.with(Options{Origin: c.to})
				var heard journal
				to.tune("x").SetOnMessage(Listen(func(e *MessageEvent) {
					heard.add(e.Origin())
					assert.Nil(t, e.Source())
					assert.True(t, e.IsTrusted())
				}))
				sibling := watch(from.tune("x"))
				from.broadcast(from.tune("x"), "hello")
				from.drain()
				to.drain()
				assert.Equal(t, c.heard, heard)
				assert.Equal(t, journal{"hello"}, *sibling)
			})
		})
	}
}

func TestBroadcastReachesTheOldestChannelFirstAsOthersComeAndGo(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		var got journal
		var channels []*BroadcastChannel
		from := s.tune("x")
		for i, name := range numbers(12) {
			channels = append(channels, s.tune("x"))
			channels[i].SetOnMessage(got.note(name))
		}
		for i, c := range channels {
			if i%4 != 1 {
				c.Close()
			}
		}
		s.tune("x").SetOnMessage(got.note("new"))
		s.broadcast(from, "first", "second")
		s.drain()
		assert.Equal(t, journal{"1", "5", "9", "new", "1", "5", "9", "new"}, got)
	})
}

func TestBroadcastsAndPortMessagesKeepTheirOrder(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		got := record(port2)
		got.observe(s.tune("x"))
		from := s.tune("x")
		s.send(port1, "0")
		s.broadcast(from, "1")
		s.send(port1, "2")
		s.broadcast(from, "3")
		s.drain()
		assert.Equal(t, numbers(4), *got)
	})
}

func TestClosedBroadcastChannelRefusesToSendAndDropsItsQueue(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		from, to := s.tune("x"), s.tune("x")
		got := watch(to)
		listen(to, messageType, &probe{onCall: to.Close})
		s.broadcast(from, "seen", "queued")
		assert.False(t, to.Closed())
		s.drain()
		s.broadcast(from, "late")
		to.Close()
		assert.Zero(t, s.drain())
		assert.Equal(t, journal{"seen"}, *got)
		assert.True(t, to.Closed())

		var attachment probe
		assert.ErrorIs(t, to.Send(nil), InvalidStateError)
		assert.ErrorIs(t, to.SendWithAttachments(nil, []Attachment{{Drop: attachment.Drop}}), InvalidStateError)
		assert.Zero(t, attachment.drops)
	})
}

func TestBroadcastOutlivesItsSender(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		got, other := watch(s.tune("x")), s.another()
		other.broadcast(other.tune("x"), "last words")
		require.NoError(t, other.Free())
		s.drain()
		assert.Equal(t, journal{"last words"}, *got)
	})
}

func TestBroadcastFromAnEndedDomSucceedsAndReachesNobody(t *testing.T) {
	for name, end := range map[string]func(*worker){
		"closed":     func(w *worker) { w.inner.Close() },
		"terminated": func(w *worker) { w.Terminate() },
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(t *testing.T, s *scope) {
				w := s.spawn(Options{})
				open, closed := w.inner.tune("x"), w.inner.tune("x")
				closed.Close()
				got := watch(s.tune("x"))
				end(w)
				var attachment probe
				for _, c := range []*BroadcastChannel{open, closed, w.inner.tune("x")} {
					assert.False(t, c.Closed())
					assert.NoError(t, c.SendWithAttachments(nil, []Attachment{{Drop: attachment.Drop}}))
				}
				assert.Equal(t, 3, attachment.drops)
				s.drain()
				assert.Empty(t, *got)
			})
		})
	}
}

func TestBroadcastFromATerminatedWorkerSucceedsThoughAReceiverIsFull(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		w := s.spawn(Options{})
		w.inner.SetQueueLimit(1)
		from, got := w.inner.tune("x"), watch(s.tune("x"))
		require.NoError(t, from.Send([]byte("fills the queue")))
		require.ErrorIs(t, from.Send(nil), ErrQueueFull)
		w.Terminate()
		assert.NoError(t, from.Send(nil))
		s.drain()
		assert.Equal(t, journal{"fills the queue"}, *got)
	})
}

func TestBroadcastThatCannotBeDeserializedIsAnErrorOnlyThere(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		const site = "https://a.test"
		home := s.with(Options{Origin: site})
		picky := s.with(Options{Origin: site, Deserialize: func(*MessageEvent) bool { return false }})
		var failures journal
		picky.tune("x").SetOnMessageError(Listen(func(e *MessageEvent) { failures.add(e.Origin() + string(e.Data())) }))
		got := watch(home.tune("x"))
		home.broadcast(home.tune("x"), "hello")
		picky.drain()
		home.drain()
		assert.Equal(t, journal{site}, failures)
		assert.Equal(t, journal{"hello"}, *got)
	})
}

func TestALargeBroadcastStoresItsBytesOnceAndNeverReusesThem(t *testing.T) {
	for _, size := range []int{topic.MaxCopied + 1, queue.MaxPacked, 1 << 20} {
		inBothModes(t, func(t *testing.T, s *scope) {
			doms := []*scope{s, s.another(), s.another()}
			message, copies := filled(size, 7), map[*byte]int{}
			for _, d := range doms {
				for range 3 {
					d.tune("x").SetOnMessage(Listen(func(e *MessageEvent) {
						copies[unsafe.SliceData(e.Data())]++
						assert.Equal(t, filled(size, 7), e.Data())
					}))
				}
			}
			require.NoError(t, s.tune("x").Send(message))
			clear(message)
			port, _ := s.channel()
			for _, d := range doms {
				d.drain()
				require.NoError(t, port.Send(message)) // would take a block that had been recycled
			}
			require.Len(t, copies, 1)
			for _, readers := range copies {
				assert.Equal(t, 9, readers)
			}
		})
	}
}

func TestBroadcastAttachmentsDropOnceAfterTheLastReceiver(t *testing.T) {
	fates := map[string]func(*scope, *BroadcastChannel){
		"delivered":      func(s *scope, _ *BroadcastChannel) { s.drain() },
		"channel closed": func(_ *scope, c *BroadcastChannel) { c.Close() },
		"dom closed":     func(s *scope, _ *BroadcastChannel) { s.Close() },
		"dom freed":      func(s *scope, _ *BroadcastChannel) { require.NoError(s.t, s.Free()) },
	}
	for name, fate := range fates {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(t *testing.T, s *scope) {
				slow := s.another()
				last := slow.tune("x")
				var values []any
				s.tune("x").SetOnMessage(Listen(func(e *MessageEvent) {
					for _, attachment := range e.Attachments() {
						values = append(values, attachment.Value)
					}
				}))
				var first, second probe
				require.NoError(t, s.tune("x").SendWithAttachments(nil, []Attachment{{Value: 1, Drop: first.Drop}, {Value: 2, Drop: nil}, {Value: 3, Drop: second.Drop}}))
				s.drain()
				assert.Equal(t, []any{1, 2, 3}, values)
				assert.Equal(t, []int{0, 0}, []int{first.drops, second.drops})
				fate(slow, last)
				assert.Equal(t, []int{1, 1}, []int{first.drops, second.drops})
				slow.finish()
				assert.Equal(t, []int{1, 1}, []int{first.drops, second.drops})
			})
		})
	}
}

func TestBroadcastAttachmentWithNoReceiverDropsAtOnce(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		var attachment probe
		require.NoError(t, s.tune("x").SendWithAttachments(nil, []Attachment{{Drop: attachment.Drop}}))
		assert.Equal(t, 1, attachment.drops)
	})
}

func TestBroadcastAboveTheLimitIsRefused(t *testing.T) {
	s := newScope(t, Options{})
	s.tune("x")
	assert.ErrorIs(t, s.tune("x").SendWithAttachments(nil, make([]Attachment, MaxTransfer+1)), QuotaExceededError)
	assert.Zero(t, s.drain())
}

func TestOnlyAListeningBroadcastChannelLivesWithoutAHandle(t *testing.T) {
	s := countedScope(t)
	hears, hearsErrors, deaf := s.tune("x"), s.tune("x"), s.tune("x")
	var listener probe
	hears.SetOnMessage(&listener)
	hearsErrors.SetOnMessageError(new(probe))
	s.release(hears, hearsErrors, deaf)
	assert.Equal(t, []bool{false, false, true}, []bool{hears.Closed(), hearsErrors.Closed(), deaf.Closed()})
	s.broadcast(s.tune("x"), "hello")
	s.drain()
	hears.Close()
	assert.Equal(t, []int{1, 1}, []int{listener.calls, listener.drops})
}

func TestUnreadBroadcastsDoNotKeepAChannelThatHasNoListener(t *testing.T) {
	s := newScope(t, Options{Counted: true, QueueLimit: 1})
	from, deaf := s.tune("x"), s.tune("x")
	var attachment probe
	require.NoError(t, from.SendWithAttachments(nil, []Attachment{{Drop: attachment.Drop}}))
	s.release(deaf)
	assert.Equal(t, 1, attachment.drops)
	assert.NoError(t, from.Send(nil), "its full queue is gone")
	assert.Zero(t, s.run())
}

func TestTopicEndsWithItsLastChannel(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		before := topic.Count()
		closed, freed, frame := s.another(), s.another(), s.frame(Options{})
		own := s.tune("shared")
		for i, d := range []*scope{closed, freed, frame, freed.frame(Options{})} {
			d.tune("shared")
			d.tune(strconv.Itoa(i))
		}
		assert.Equal(t, before+5, topic.Count())
		closed.Close()
		require.NoError(t, freed.Free())
		require.NoError(t, frame.Free())
		closed.tune("made too late")
		freed.NewFrame(Options{}).NewBroadcastChannel("made too late")
		assert.Equal(t, before+1, topic.Count())
		own.Close()
		assert.Equal(t, before, topic.Count())
	})
}

func TestGoroutinesBroadcastToEachOtherWhileChannelsComeAndGo(t *testing.T) {
	const members, each = 4, 300
	inBothModes(t, func(t *testing.T, s *scope) {
		var group sync.WaitGroup
		var drops atomic.Int32
		attachments := []Attachment{{Drop: func() { drops.Add(1) }}}
		start := make(chan struct{})
		for member := range members {
			d := s.another()
			channel, bySender, total := d.tune("x"), map[string]journal{}, 0
			channel.SetOnMessage(Listen(func(e *MessageEvent) {
				from, number, _ := strings.Cut(string(e.Data()), " ")
				bySender[from] = append(bySender[from], number)
				total++
			}))
			group.Go(func() {
				<-start
				for _, number := range numbers(each) {
					passing := d.tune("x")
					message := []byte(strconv.Itoa(member) + " " + number)
					assert.NoError(t, channel.SendWithAttachments(message, attachments))
					runtime.Gosched()
					passing.Close()
				}
				d.runUntil(func() bool { return total == (members-1)*each })
				assert.Len(t, bySender, members-1)
				for _, got := range bySender {
					assert.Equal(t, numbers(each), got)
				}
			})
		}
		close(start)
		group.Wait()
		assert.EqualValues(t, members*each, drops.Load())
	})
}
