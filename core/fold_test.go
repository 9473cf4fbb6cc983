package core

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A folder is a listener that goes through a message's followers, as a foreign host does.
type folder struct {
	s         *scope
	limit     int // followers to a crossing
	got       journal
	crossings int
	afterFold func(*MessageEvent, Handle)
}

func (f *folder) HandleEvent(event AnyEvent) {
	e := event.(*MessageEvent)
	handle := f.s.handles.Lend(e)
	defer f.s.handles.EndLoan(handle)
	f.crossings++
	f.got.add(string(e.Data()))
	records, count := f.s.Followers(e)
	if count == 0 {
		return
	}
	done := 0
	for offset := 0; done < min(count, f.limit) && offset < len(records); done++ {
		var data []byte
		data, offset = (&block{records: records}).read(offset)
		f.got.add(string(data))
	}
	if f.s.Fold(done, NoHook); f.afterFold != nil {
		f.afterFold(e, handle+Handle(done)*HandleStep)
	}
}

func TestFoldedMessagesArriveOnceInOrderAndCountAsTasks(t *testing.T) {
	const count = 3 * generationBatch
	for _, limit := range []int{0, 1, 7, count} {
		s := countedScope(t)
		port1, port2 := s.channel()
		f := &folder{s: s, limit: limit}
		handles := map[Handle]bool{}
		f.afterFold = func(e *MessageEvent, handle Handle) {
			assert.Equal(t, f.got[len(f.got)-1], string(e.Data()))
			assert.Same(t, e, s.handles.Object(handle))
			assert.Nil(t, s.handles.Object(handle-HandleStep))
			assert.False(t, handles[handle], "a handle was used twice")
			handles[handle] = true
		}
		port2.SetOnMessage(f)
		port2.SetOnClose(f.got.note(closeType))
		s.send(port1, numbers(count)...)
		port1.Close()
		assert.Equal(t, count+1, s.run())
		assert.Equal(t, append(numbers(count), closeType), f.got)
		assert.Equal(t, limit > 0, f.crossings < count)
	}
}

func TestFoldStopsAtAnotherPortsMessageAndAtOneWithCargo(t *testing.T) {
	s := countedScope(t)
	a1, a2 := s.channel()
	b1, b2 := s.channel()
	f := &folder{s: s, limit: 100}
	a2.SetOnMessage(f)
	b2.SetOnMessage(f)
	s.send(a1, "0", "1")
	s.send(b1, "2")
	s.send(a1, "3", "4")
	var attachment probe
	require.NoError(t, a1.SendWithAttachments([]byte("5"), nil, []Attachment{{Drop: attachment.Drop}}))
	s.send(a1, "6", "7")
	s.drain()
	assert.Equal(t, numbers(8), f.got)
	assert.Equal(t, 5, f.crossings)
	assert.Equal(t, 1, attachment.drops)
}

func TestReceiveAfterAFoldTakesTheNextMessage(t *testing.T) {
	s := countedScope(t)
	port1, port2 := s.channel()
	f := &folder{s: s, limit: 2}
	f.afterFold = func(*MessageEvent, Handle) { f.got.add(s.take(port2)) }
	port2.SetOnMessage(f)
	s.send(port1, numbers(12)...)
	assert.Equal(t, 9, s.drain())
	assert.Equal(t, numbers(12), f.got)
}

func TestNothingIsFoldedWhereThatWouldShow(t *testing.T) {
	const count = 5
	cases := map[string]func(s *scope) (receiver *scope, prepare func(*MessagePort)){
		"a Go program's dom": func(s *scope) (*scope, func(*MessagePort)) { return newScope(s.t, Options{}), nil },
		"a hook that the listener does not call": func(s *scope) (*scope, func(*MessagePort)) {
			return s.with(Options{Deserialize: func(*MessageEvent) bool { return true }}), nil
		},
		"a second listener": func(s *scope) (*scope, func(*MessagePort)) {
			return s, func(p *MessagePort) { listen(p, messageType, new(probe)) }
		},
		"a worker, which may be terminated": func(s *scope) (*scope, func(*MessagePort)) { return s.spawn(Options{}).inner, nil },
	}
	for name, setUp := range cases {
		t.Run(name, func(t *testing.T) {
			s := countedScope(t)
			receiver, prepare := setUp(s)
			near, far := s.channelTo(receiver)
			f := &folder{s: receiver, limit: count}
			if far.SetOnMessage(f); prepare != nil {
				prepare(far)
			}
			s.send(near, numbers(count)...)
			receiver.drain()
			assert.Equal(t, count, f.crossings)
		})
	}
}

func TestNothingIsFoldedForAOnceListenerOrIntoRunOne(t *testing.T) {
	s := countedScope(t)
	port1, port2 := s.channel()
	f := &folder{s: s, limit: 100}
	port2.SetOnMessage(f)
	s.send(port1, numbers(5)...)
	_, err := s.RunOne()
	require.NoError(t, err)
	port2.SetOnMessage(nil)
	port2.AddEventListener(messageType, f, AddEventListenerOptions{Once: true})
	s.drain()
	assert.Equal(t, numbers(2), f.got)
}

func TestEventThatAListenerDispatchesHasNoFollowers(t *testing.T) {
	s := countedScope(t)
	port1, port2 := s.channel()
	f, target := &folder{s: s, limit: 100}, s.target()
	listen(target, "own", f)
	port2.SetOnMessage(&probe{onCall: func() {
		event, err := s.NewMessageEvent("own", MessageEventInit{Data: []byte("own")})
		require.NoError(t, err)
		s.dispatch(target, event)
	}})
	s.send(port1, numbers(3)...)
	s.drain()
	assert.Equal(t, journal{"own", "own", "own"}, f.got)
}
