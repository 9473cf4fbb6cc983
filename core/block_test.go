package core

import (
	"bytes"
	"sync"
	"testing"

	"niso/core/internal/queue"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sizesOfEveryClass returns the sizes around each boundary between kinds of block.
func sizesOfEveryClass() []int {
	sizes, largest := []int{0, 1, 7, 8, 9}, 22
	if raceDetector {
		largest = 16 // it takes seconds over the megabytes, and one goroutine has no race to find
	}
	for shift := 6; shift <= largest; shift++ {
		sizes = append(sizes, 1<<shift-queue.RecordHeader, 1<<shift-queue.RecordHeader+1, 1<<shift, 1<<shift+1)
	}
	return sizes
}

func filled(size, value int) []byte { return bytes.Repeat([]byte{byte(value)}, size) }

func TestRetainedDataStaysIntactWhileBlocksAreReused(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		const burst = 3
		port1, port2 := s.channel()
		for _, size := range sizesOfEveryClass() {
			// Each burst retains the message at another place, and the last retains none.
			retained, received := map[int]*MessageEvent{}, 0
			port2.SetOnMessage(Listen(func(e *MessageEvent) {
				require.True(t, bytes.Equal(filled(size, received), e.Data()), "size %d", size)
				if received%burst == received/burst {
					retained[received] = keep(s, e)
				}
				received++
			}))
			for sent := range (burst + 1) * burst {
				require.NoError(t, port1.Send(filled(size, sent)))
				if sent%burst == burst-1 {
					s.drain()
				}
			}
			require.Len(t, retained, burst)
			for value, e := range retained {
				assert.True(t, bytes.Equal(filled(size, value), e.Data()), "size %d", size)
				s.release(e)
			}
		}
	})
}

func TestMixedSizesArriveWholeAndInOrder(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		log := record(port2)
		var want journal
		for i := range 500 {
			want.add(string(filled(i*i%(2*queue.MaxPacked), i)))
		}
		s.send(port1, want...)
		s.drain()
		assert.Equal(t, want, *log)
	})
}

func TestAppendingToDataLeavesTheNextMessageAlone(t *testing.T) {
	s := countedScope(t)
	port1, port2 := s.channel()
	port2.SetOnMessage(Listen(func(e *MessageEvent) { _ = append(e.Data(), filled(32, 0xff)...) }))
	log := record(port2)
	s.send(port1, "a", "b")
	s.drain()
	assert.Equal(t, journal{"a", "b"}, *log)
}

func TestDataStaysIntactWhenItsPortMovesMidBlockToAnotherGoroutine(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		port1, port2 := s.channel()
		other := countedScope(t)
		var first *MessageEvent
		var rest *journal
		port2.SetOnMessage(Listen(func(e *MessageEvent) {
			ticket, done := s.export(port2), make(chan struct{})
			go func() {
				defer close(done)
				rest = record(other.redeem(ticket))
				other.drain()
				sender, receiver := other.channel()
				receiver.Start()
				for range 100 {
					other.send(sender, "overwritten")
					other.drain()
				}
			}()
			<-done
			first = keep(s, e)
		}))
		s.send(port1, "first", "second", "third")
		s.drain()
		assert.Equal(t, "first", string(first.Data()))
		assert.Equal(t, journal{"second", "third"}, *rest)
	})
}

func TestCountedDomAllocatesNothingPerSmallMessage(t *testing.T) {
	if raceDetector {
		t.Skip("pools drop items under the race detector")
	}
	for name, burst := range map[string]int{"one at a time": 1, "in bursts": 1000} {
		t.Run(name, func(t *testing.T) {
			s := newScope(t, Options{Counted: true, Wake: func() {}, Deserialize: func(*MessageEvent) bool { return true }})
			port1, port2 := s.channel()
			received := 0
			port2.SetOnMessage(Listen(func(e *MessageEvent) { // as a C host does
				handle := s.handles.Lend(e)
				s.handles.Pin(e, e.Data())
				s.handles.EndLoan(handle)
				received++
			}))
			const runs = 100
			message := filled(64, 1)
			assert.Zero(t, testing.AllocsPerRun(runs, func() {
				for range burst {
					_ = port1.Send(message)
				}
				_, _ = s.Run(0)
			}))
			assert.Equal(t, (runs+1)*burst, received)
		})
	}
}

func TestADrainedBurstIsGivenBack(t *testing.T) {
	givenBack := make(chan struct{})
	GiveBackMemory = sync.OnceFunc(func() { close(givenBack) })
	defer func() { GiveBackMemory = nil }()
	s := countedScope(t)
	port1, port2 := s.channel()
	for range 2 * queue.IdleWorthReclaiming / queue.MaxPacked {
		require.NoError(t, port1.Send(make([]byte, queue.MaxPacked)))
	}
	port2.Start()
	s.drain()
	<-givenBack
}
