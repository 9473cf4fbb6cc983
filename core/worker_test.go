package core

import (
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A worker is both sides of one, and the dom of its thread.
type worker struct {
	*Worker
	inner  *scope
	global *DedicatedWorkerGlobalScope
}

func (s *scope) createWorker() *Worker { return keep(s, s.CreateWorker("name")) }

// attachTo gives a worker a dom, and does not start it.
func (s *scope) attachTo(outside *Worker, options Options) *worker {
	s.t.Helper()
	inner := s.with(options)
	global, err := inner.Attach(outside.Ticket())
	require.NoError(s.t, err)
	return &worker{outside, inner, keep(inner, global)}
}

// spawn returns a worker whose script has run.
func (s *scope) spawn(options Options) *worker {
	s.t.Helper()
	w := s.attachTo(s.createWorker(), options)
	w.global.Start()
	return w
}

// lend sends one port of a new channel, and returns the journal of the other.
func (s *scope) lend(via sender) *journal {
	s.t.Helper()
	kept, lent := s.channel()
	require.NoError(s.t, via.Send([]byte("port"), lent))
	return record(kept)
}

func TestWorkerHoldsMessagesUntilItsScriptHasRun(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		outside := s.createWorker()
		s.send(outside, "before attach")
		w := s.attachTo(outside, Options{})
		s.send(w, "before start")
		got := watch(w.global)
		w.global.SetOnMessage(new(probe))
		assert.Zero(t, w.inner.drain(), "onmessage does not start a scope")
		w.global.Start()
		s.send(w, "after")
		w.inner.drain()
		assert.Equal(t, journal{"before attach", "before start", "after"}, *got)
		assert.Equal(t, "name", w.global.Name())
		assert.False(t, w.global.Closing())
	})
}

func TestWorkerCanSendWhileItsScriptRuns(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		w := s.attachTo(s.createWorker(), Options{})
		got := watch(w.Worker)
		s.send(w.global, "early")
		s.drain()
		assert.Equal(t, journal{"early"}, *got)
	})
}

func TestWorkerAndScopeAreTheTargetsOfTheirMessages(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		w := s.spawn(Options{Origin: "https://a.test"})
		var targets []AnyEventTarget
		var attachment probe
		listener := Listen(func(e *MessageEvent) {
			targets = append(targets, e.Target())
			assert.Len(t, e.Ports(), 1)
			assert.Len(t, e.Attachments(), 1)
			assert.Empty(t, e.Origin())
			assert.Nil(t, e.Source())
		})
		w.SetOnMessage(listener)
		w.global.SetOnMessage(listener)
		down, up := s.channelTo(w.inner)
		require.NoError(t, w.SendWithAttachments(nil, []*MessagePort{down}, []Attachment{{Drop: attachment.Drop}}))
		require.NoError(t, w.global.SendWithAttachments(nil, []*MessagePort{up}, []Attachment{{Drop: attachment.Drop}}))
		w.inner.drain()
		s.drain()
		require.Len(t, targets, 2)
		assert.Same(t, w.global, targets[0])
		assert.Same(t, w.Worker, targets[1])
		assert.Same(t, &w.global.WorkerGlobalScope, w.global.AsWorkerGlobalScope())
		assert.Equal(t, 2, attachment.drops)
		assert.ErrorIs(t, w.Send(nil, down), DataCloneError)
		assert.ErrorIs(t, w.global.Send(nil, up), DataCloneError)
	})
}

func TestWorkerFiresMessageErrorForWhatItCannotDeserialize(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		picky := Options{Deserialize: func(*MessageEvent) bool { return false }}
		parent := s.with(picky)
		w := parent.spawn(picky)
		outside, inside := watch(w.Worker), watch(w.global)
		s.send(w, "down")
		s.send(w.global, "up")
		w.inner.drain()
		parent.drain()
		assert.Equal(t, []journal{{messageErrorType}, {messageErrorType}}, []journal{*outside, *inside})
	})
}

func TestWorkersTalkDirectlyOnceTheyHaveTheirPorts(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		left, right := s.spawn(Options{}), s.spawn(Options{})
		port1, port2 := s.channel()
		require.NoError(t, left.Send(nil, port1))
		require.NoError(t, right.Send(nil, port2))
		left.global.SetOnMessage(Listen(func(e *MessageEvent) { s.send(keep(left.inner, e.Ports()[0]), "direct") }))
		var got *journal
		right.global.SetOnMessage(Listen(func(e *MessageEvent) { got = record(e.Ports()[0]) }))
		left.inner.drain()
		right.inner.drain()
		assert.Equal(t, &journal{"direct"}, got)
		assert.Zero(t, s.drain(), "tasks of the parent")
	})
}

func TestWorkersTicketIsGoodOnceAndOnlyForAttaching(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		outside, other := s.createWorker(), s.another()
		_, err := other.Import(outside.Ticket())
		assert.ErrorIs(t, err, TypeError)
		port, _ := s.channel()
		ticket := s.export(port)
		_, err = other.Attach(ticket)
		assert.ErrorIs(t, err, TypeError)
		other.redeem(ticket)

		s.attachTo(outside, Options{})
		_, err = other.Attach(outside.Ticket())
		assert.ErrorIs(t, err, InvalidStateError)
	})
}

func TestDomHasAtMostOneGlobalScope(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		s.window()
		waiting := s.createWorker()
		for _, d := range []*scope{s, s.spawn(Options{}).inner} {
			_, err := d.Attach(waiting.Ticket())
			assert.ErrorIs(t, err, InvalidStateError)
			_, err = d.CreateWindow()
			assert.ErrorIs(t, err, InvalidStateError)
		}
		assert.NoError(t, s.DiscardTicket(waiting.Ticket()), "a refusal leaves the ticket unused")
	})
}

func TestWorkerEndedBeforeAttachClosesWhatWasSentAndAttachesClosing(t *testing.T) {
	for name, end := range map[string]func(*scope, *Worker){
		"terminated":    func(_ *scope, w *Worker) { w.Terminate() },
		"parent closed": func(parent *scope, _ *Worker) { parent.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(t *testing.T, s *scope) {
				parent := s.another()
				outside := parent.createWorker()
				kept, lent := s.channelTo(parent)
				var attachment probe
				require.NoError(t, outside.SendWithAttachments(nil, []*MessagePort{lent}, []Attachment{{Drop: attachment.Drop}}))
				end(parent, outside)
				peer := record(kept)
				s.drain()
				assert.Equal(t, journal{closeType}, *peer)

				w := s.attachTo(outside, Options{})
				assert.True(t, w.global.Closing())
				got := watch(w.global)
				w.global.Start()
				s.send(w.global, "unheard")
				w.inner.drain()
				assert.Empty(t, *got)
				assert.Zero(t, parent.drain())
				assert.Equal(t, 1, attachment.drops)
			})
		})
	}
}

func TestWorkerOfAClosedDomNeverRuns(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		s.Close()
		assert.True(t, s.spawn(Options{}).global.Closing())
	})
}

func TestWorkerEndsWhenItsTicketIsDiscardedOrGoesToAClosedDom(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		discarded, stillborn, closed := s.createWorker(), s.createWorker(), s.another()
		first, second := s.lend(discarded), s.lend(stillborn)
		require.NoError(t, s.DiscardTicket(discarded.Ticket()))
		closed.Close()
		global, err := closed.Attach(stillborn.Ticket())
		require.NoError(t, err)
		s.drain()
		assert.True(t, global.Closing())
		assert.Equal(t, []journal{{closeType}, {closeType}}, []journal{*first, *second})
		assert.False(t, discarded.keptAlive || stillborn.keptAlive)
	})
}

func TestTerminateDropsBothDirectionsAndClosesTheWorkersPorts(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		w := s.spawn(Options{})
		outside, inside := watch(w.Worker), watch(w.global)
		peer, owned := s.channelTo(w.inner)
		ownedGot, peerGot, queuedGot := record(owned), record(peer), s.lend(w)
		s.send(peer, "to its port")
		s.send(w.global, "up")
		w.Terminate()
		w.Terminate()
		assert.True(t, w.global.Closing())
		s.send(w, "late")
		s.send(w.global, "late")
		w.inner.drain()
		s.drain()
		assert.Equal(t, []journal{nil, nil, nil}, []journal{*outside, *inside, *ownedGot})
		assert.Equal(t, []journal{{closeType}, {closeType}}, []journal{*peerGot, *queuedGot})
	})
}

func TestTerminateInTheParentsListenerDropsTheRestOfTheBurst(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		w := s.spawn(Options{})
		got := watch(w.Worker)
		w.SetOnMessage(&probe{onCall: w.Terminate})
		s.send(w.global, numbers(5)...)
		s.drain()
		assert.Equal(t, numbers(1), *got)
	})
}

func TestTerminateFromAnotherGoroutineEndsABurstAfterItsCurrentTask(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		w := s.spawn(Options{})
		busy, terminated := make(chan struct{}), make(chan struct{})
		w.global.SetOnMessage(Listen(func(e *MessageEvent) {
			if string(e.Data()) == "2" {
				close(busy)
				<-terminated
			}
		}))
		got := watch(w.global)
		s.send(w, numbers(100)...)
		var thread sync.WaitGroup
		thread.Go(func() { w.inner.runUntil(w.global.Closing) })
		<-busy
		w.Terminate()
		close(terminated)
		thread.Wait()
		assert.Equal(t, numbers(3), *got)
	})
}

func TestTerminateWakesAWorkerThatIsWaiting(t *testing.T) {
	inEveryWait(t, func(t *testing.T, s *scope, wait func() int) {
		outside := s.another().createWorker()
		global, err := s.Attach(outside.Ticket())
		require.NoError(t, err)
		terminated := make(chan struct{})
		s.whenAsleep(func() {
			outside.Terminate()
			close(terminated)
		})
		wait()
		<-terminated
		assert.True(t, global.Closing())
		assert.True(t, s.closed)
	})
}

func TestScopeCloseLetsItsTaskFinishAndSend(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		w := s.spawn(Options{})
		peer, owned := s.channelTo(w.inner)
		w.global.SetOnMessage(&probe{onCall: func() {
			w.global.Close()
			assert.True(t, w.global.Closing())
			s.send(w.global, "to the parent")
			s.send(owned, "to the peer")
		}})
		inside, got := watch(w.global), record(peer)
		got.observe(w.Worker)
		s.send(w, "stop", "never seen")
		w.inner.drain()
		s.drain()
		assert.Equal(t, journal{"stop"}, *inside, "later listeners of the task still run")
		assert.Equal(t, journal{"to the parent", "to the peer", closeType}, *got)
	})
}

func TestEndOfAParentEndsItsWorkersAndTheirs(t *testing.T) {
	for name, end := range map[string]func(*worker){
		"terminated": func(w *worker) { w.Terminate(); w.inner.drain() },
		"closed":     func(w *worker) { w.global.Close(); w.inner.drain() },
		"dom closed": func(w *worker) { w.inner.Close() },
		"dom freed":  func(w *worker) { require.NoError(w.inner.t, w.inner.Free()) },
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(t *testing.T, s *scope) {
				parent := s.spawn(Options{})
				child := parent.inner.spawn(Options{})
				grandchild := child.inner.spawn(Options{})
				peer, _ := s.channelTo(grandchild.inner)
				got := record(peer)
				end(parent)
				assert.True(t, child.global.Closing())
				child.inner.drain()
				assert.True(t, grandchild.global.Closing())
				grandchild.inner.drain()
				s.drain()
				assert.Equal(t, journal{closeType}, *got)
			})
		})
	}
}

func TestWorkerLivesWithoutAHandleUntilItsScopeEnds(t *testing.T) {
	var alive []bool
	s := newScope(t, Options{Counted: true, KeepAlive: func(_ AnyEventTarget, is bool) { alive = append(alive, is) }})
	w := s.spawn(Options{})
	s.release(w.Worker)
	assert.False(t, w.global.Closing(), "it needs no listener")
	var listener probe
	w.SetOnMessage(&listener)
	s.send(w.global, "last")
	w.inner.Close()
	s.drain()
	assert.Equal(t, []int{1, 1}, []int{listener.calls, listener.drops})
	assert.Equal(t, []bool{true, false}, alive)
}

func TestTerminateRacesWithAttachAndTraffic(t *testing.T) {
	const rounds, each = 200, 5
	inBothModes(t, func(t *testing.T, s *scope) {
		var sent, dropped atomic.Int32
		attachment := func() []Attachment {
			sent.Add(1)
			return []Attachment{{Drop: func() { dropped.Add(1) }}}
		}
		var threads sync.WaitGroup
		for round := range rounds {
			outside, inner := s.createWorker(), s.another()
			var answers probe
			outside.SetOnMessage(&answers)
			threads.Go(func() {
				global, err := inner.Attach(outside.Ticket())
				if !assert.NoError(t, err) {
					return
				}
				global.SetOnMessage(&probe{onCall: func() { assert.NoError(t, global.SendWithAttachments(nil, nil, attachment())) }})
				global.Start()
				inner.runUntil(global.Closing)
				assert.NoError(t, inner.Free())
			})
			for range each {
				require.NoError(t, outside.SendWithAttachments(nil, nil, attachment()))
			}
			s.runUntil(func() bool { return answers.calls >= round%each })
			outside.Terminate()
		}
		threads.Wait()
		assert.Zero(t, s.drain())
		assert.Equal(t, sent.Load(), dropped.Load())
	})
}

func TestWorkerKnowsWhyItsScriptDidNotLoad(t *testing.T) {
	parent, inside := newScope(t, Options{}), newScope(t, Options{})
	worker, log := parent.CreateWorker(""), new(journal)
	worker.SetOnError(Listen(func(AnyEvent) { log.add(worker.Failure()) }))
	global, err := inside.Attach(worker.Ticket())
	require.NoError(t, err)
	global.FailWith("no such file")
	parent.drain()
	assert.Equal(t, journal{"no such file"}, *log)
}
