package core

import (
	"encoding/binary"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/internal/handle"
	"niso/core/internal/queue"
)

// A seriesHost follows cursors and runs their series, as the C wrapper does.
type seriesHost struct {
	*scope
	got    journal
	steps  int
	within func(data string, event Handle) // is called as the listener of a series
}

func newSeriesHost(t *testing.T) *seriesHost {
	return &seriesHost{scope: newScope(t, Options{Counted: true, CursorCalls: CallSeries})}
}

func (h *seriesHost) HandleEvent(event AnyEvent) { h.got.add(string(event.(*MessageEvent).Data())) }

// listening returns the sending side of a channel whose other side has the host as its listener.
func (h *seriesHost) listening() (sender, receiver *MessagePort) {
	sender, receiver = h.channel()
	receiver.SetOnMessage(h)
	h.t.Cleanup(receiver.Close)
	return sender, receiver
}

func (h *seriesHost) follow(c *Cursor, err error) int {
	require.NoError(h.t, err)
	for c.Next() {
		h.steps++
		if c.Call.Kind == CallSeries {
			h.runSeries(c.Series())
		} else {
			c.Call.Listener.HandleEvent(c.Call.Event)
		}
	}
	return c.Result
}

func (h *seriesHost) runSeries(s *Series) {
	var at uint32
	for _, span := range s.Spans {
		for i := range span.Count {
			if i > 0 {
				span.First = span.Records[queue.RecordHeader:][:binary.LittleEndian.Uint64(span.Records)]
				span.Records = span.Records[queue.RecordSize(len(span.First)):]
			}
			s.Progress.At, s.Progress.Step = at, InListener
			h.got.add(string(span.First))
			if h.within != nil {
				h.within(string(span.First), s.Event+Handle(at)*HandleStep)
			}
			if !s.Progress.Open {
				return
			}
			s.Progress.Step = TaskEnded
			at++
		}
	}
}

// use makes a call on the dom, as a listener of a foreign host would.
func (h *seriesHost) use(do func()) {
	require.NoError(h.t, h.Enter(hostThread))
	defer h.Leave()
	do()
}

func TestMessagesOfASeriesArriveOnceInOrderAndCountAsTasks(t *testing.T) {
	const count = 3 * handle.MostInARow
	for _, ports := range []int{1, 3, 2 * MaxSpans} {
		h := newSeriesHost(t)
		var senders []*MessagePort
		for range ports {
			sender, _ := h.listening()
			senders = append(senders, sender)
		}
		for i, text := range numbers(count) {
			h.send(senders[i*i/7%ports], text)
		}
		assert.Equal(t, count, h.follow(h.BeginRun(0)))
		assert.Equal(t, numbers(count), h.got)
		assert.Less(t, h.steps, count/10)
		for _, sender := range senders {
			assert.Zero(t, sender.BufferedAmount())
		}
	}
}

func TestAListenerThatUsesTheDomFindsItsEventBeingDispatched(t *testing.T) {
	for _, every := range []int{1, 2, 7} {
		h := newSeriesHost(t)
		a, _ := h.listening()
		b, _ := h.listening()
		seen := map[Handle]bool{}
		h.within = func(data string, handle Handle) {
			assert.False(t, seen[handle], "a handle was used twice")
			seen[handle] = true
			if len(h.got)%every > 0 {
				return
			}
			h.use(func() {
				event := h.handles.Object(handle).(*MessageEvent)
				assert.Equal(t, data, string(event.Data()))
				assert.EqualValues(t, PhaseAtTarget, event.EventPhase())
				assert.Nil(t, h.handles.Object(handle-HandleStep))
			})
		}
		for i, text := range numbers(100) {
			h.send([]*MessagePort{a, b}[i/5%2], text)
		}
		assert.Equal(t, 100, h.follow(h.BeginRun(0)))
		assert.Equal(t, numbers(100), h.got)
	}
}

func TestReceiveWithinASeriesTakesTheNextMessage(t *testing.T) {
	h := newSeriesHost(t)
	sender, receiver := h.listening()
	h.within = func(string, Handle) {
		if len(h.got)%4 == 3 {
			h.use(func() { h.got.add(h.take(receiver)) })
		}
	}
	h.send(sender, numbers(12)...)
	assert.Equal(t, 9, h.follow(h.BeginRun(0)))
	assert.Equal(t, numbers(12), h.got)
}

func TestAMessageWhoseTaskDoesMoreThanOneCallIsInNoSeries(t *testing.T) {
	var dropped probe
	owners := []Attachment{{Drop: dropped.Drop}}
	for name, send := range map[string]func(h *seriesHost, sender, receiver *MessagePort) error{
		"it has attachments": func(_ *seriesHost, p, _ *MessagePort) error { return p.SendWithAttachments([]byte("1"), nil, owners) },
		"it is handed over":  func(_ *seriesHost, p, _ *MessagePort) error { return p.HandOver([]byte("1"), nil, owners) },
		"there is a second listener": func(_ *seriesHost, p, receiver *MessagePort) error {
			listen(receiver, messageType, new(probe))
			return p.Send([]byte("1"))
		},
		"the listener is used up": func(h *seriesHost, p, receiver *MessagePort) error {
			receiver.SetOnMessage(nil)
			receiver.AddEventListener(messageType, h, AddEventListenerOptions{Once: true})
			return p.Send([]byte("1"))
		},
		"its port has closed": func(_ *seriesHost, p, receiver *MessagePort) error {
			defer receiver.Close()
			return p.Send([]byte("1"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := newSeriesHost(t)
			var inSeries journal
			h.within = func(data string, _ Handle) { inSeries.add(data) }
			plain, _ := h.listening()
			sender, receiver := h.listening()
			h.send(plain, "0")
			require.NoError(t, send(h, sender, receiver))
			h.send(plain, "2")
			h.follow(h.BeginRun(0))
			assert.Equal(t, numbers(3), h.got)
			assert.Equal(t, journal{"0", "2"}, inSeries)
		})
	}
	assert.Equal(t, 2, dropped.drops)
}

func TestRunOneBeginsASeriesOfOne(t *testing.T) {
	h := newSeriesHost(t)
	sender, _ := h.listening()
	h.send(sender, numbers(5)...)
	assert.Equal(t, 1, h.follow(h.BeginRunOne()))
	assert.Equal(t, numbers(1), h.got)
	assert.Equal(t, 4, h.follow(h.BeginRun(0)))
}

func TestOnlyARunThatNobodyWatchesMayBeEndedByItsHost(t *testing.T) {
	for name, watch := range map[string]func(h *seriesHost, sender *MessagePort){
		"nobody":         func(*seriesHost, *MessagePort) {},
		"a descriptor":   func(h *seriesHost, _ *MessagePort) { h.readable() },
		"a drain waiter": func(_ *seriesHost, sender *MessagePort) { sender.WatchDrain(0) },
	} {
		h := newSeriesHost(t)
		sender, _ := h.listening()
		h.send(sender, "alone")
		watch(h, sender)
		c, err := h.BeginRun(0)
		require.NoError(t, err)
		require.True(t, c.Next())
		assert.Equal(t, name == "nobody", c.Series().Guard != nil, name)
		h.runSeries(c.Series())
		assert.False(t, c.Next())
	}
}
