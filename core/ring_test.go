//go:build linux && !niso_portable

package core

import (
	"bytes"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/internal/attachment"
	"niso/core/internal/link"
	"niso/core/internal/link/ring"
)

func ringScope(t *testing.T) *scope {
	useRules(t, eagerRings)
	return socketScope(t)
}

func awaitRings(hub *link.Hub, want link.RingCount) {
	for hub.CountRings() != want {
		runtime.Gosched()
	}
}

func TestOnlyABusyChannelHasARingAndAnIdleOneGivesItBack(t *testing.T) {
	useRules(t, link.RingRules{Busy: link.Rules.Busy, Period: time.Hour})
	s := socketScope(t)
	near, far := s.overSocket()
	for range 100 {
		s.requireCrosses(near, far, []byte("now and then"))
	}
	assert.Zero(t, s.otherHubs[0].CountRings())
	idle := openDescriptors(t)

	s.earnRing(near, far)
	assert.Equal(t, link.RingCount{Out: 1, Bytes: ring.MinSize}, processHub.CountRings())
	for range 3 {
		for range 100 {
			s.requireCrosses(near, far, []byte("busy"))
		}
		s.endPeriods(1)
	}
	require.True(t, link.Of(near.end()).WritesToRing())

	s.endPeriods(2)
	awaitRings(processHub, link.RingCount{})
	awaitRings(s.otherHubs[0], link.RingCount{})
	for openDescriptors(t) > idle {
		runtime.Gosched()
	}
	s.requireCrosses(near, far, []byte("back on the socket"))
}

func TestMessagesOfEverySizeCrossARingThatGrowsToFitThem(t *testing.T) {
	s := ringScope(t)
	near, far := s.overRings()
	for size := 0; size < 2*ring.MaxSize; size += 1 + size/3 {
		s.requireCrosses(near, far, filled(size, size))
	}
	assert.Greater(t, processHub.CountRings().Bytes, 2*ring.MinSize)
}

func TestOneMessageThatIsLargerThanItsRingGetsARingThatFitsIt(t *testing.T) {
	s := ringScope(t)
	near, far := s.overRings()
	const size = 6 << 20
	s.requireCrosses(near, far, filled(size, 1))
	for count := 0; processHub.CountRings().Bytes < size; count++ {
		require.Less(t, count, 100_000, "the ring has not grown")
		s.requireCrosses(near, far, filled(8, count))
	}
}

func TestASteadyStreamThroughARingAllocatesNothing(t *testing.T) {
	if raceDetector {
		t.Skip("the race detector allocates")
	}
	s := ringScope(t)
	near, far := s.overRings()
	got := 0
	far.SetOnMessage(Listen(func(*MessageEvent) { got++ }))
	for _, size := range []int{64, 1 << 16, 6 << 20} {
		message := make([]byte, size)
		cross := func() {
			_ = near.Send(message)
			for before := got; got == before; {
				_, _ = s.Run(Forever)
			}
		}
		for range 40 { // until the ring has its size
			cross()
		}
		assert.Zero(t, testing.AllocsPerRun(50, cross), size)
	}
}

func TestARingKeepsToAQuarterOfEitherQueueLimit(t *testing.T) {
	s := ringScope(t)
	s.SetQueueLimit(8 * ring.MinSize)
	near, far := s.overSocket()
	for range 50 {
		s.requireCrosses(near, far, filled(6*ring.MinSize, 1))
		awaitNothingBuffered(near)
	}
	assert.LessOrEqual(t, processHub.CountRings().Bytes, 2*ring.MinSize)

	strict := s.with(Options{QueueLimit: 4*ring.MinSize - 1})
	pair := socketPair(t)
	sender, receiver := s.fromFDApart(pair[0]), strict.fromFD(pair[1])
	for range 50 {
		s.send(sender, "")
		strict.release(strict.next(receiver))
	}
	assert.Zero(t, s.otherHubs[1].CountRings())
}

// The receiver has stopped reading at its limit, so the ring is full, and ends in the middle of a message.
func TestAnEndMovesWithWhatItsRingHolds(t *testing.T) {
	s := ringScope(t)
	slow := s.with(Options{QueueLimit: 4 * ring.MinSize})
	pair := socketPair(t)
	sender, receiver := s.fromFDApart(pair[0]), slow.fromFD(pair[1])
	for !link.Of(sender.end()).WritesToRing() {
		s.send(sender, "")
		slow.release(slow.next(receiver))
	}
	const count, size = 40, 100_001
	for i := range count {
		require.NoError(t, sender.Send(filled(size, i)))
	}
	require.ErrorIs(t, s.otherHubs[0].Flush(link.Flush{Timeout: time.Millisecond}), TimeoutError)
	for !link.Of(receiver.end()).IsPaused() {
		runtime.Gosched()
	}

	pair = socketPair(t)
	road, arrival := slow.fromFD(pair[0]), s.fromFDApart(pair[1])
	require.NoError(t, road.Send(nil, receiver))
	moved := s.awaitPort(arrival)
	sender.Close()
	for i := range count {
		event := s.next(moved)
		require.True(t, bytes.Equal(filled(size, i), event.Data()), i)
		s.release(event)
	}
	assert.EqualValues(t, WaitClosed, s.wait(moved, -1))
	assert.Empty(t, moved.Failure())
}

func TestEndsThatMeetAgainGiveUpTheirRings(t *testing.T) {
	s := ringScope(t)
	near, far := s.overRings()
	pair := socketPair(t)
	abroad := s.otherHubs[0]
	s.hub = abroad
	road := s.fromFD(pair[0])
	s.hub = processHub
	arrival := s.fromFD(pair[1])
	s.send(near, "before")
	require.NoError(t, road.Send(nil, far))
	s.send(near, "during")
	moved := s.awaitPort(arrival)
	road.Close()
	awaitLinks(processHub, 0)
	s.send(near, "after")
	assert.Equal(t, journal{"before", "during", "after"}, s.await(record(moved), 3))
}

func TestARecurringSharedBufferIsRememberedOnlyWhileItIsSent(t *testing.T) {
	s := ringScope(t)
	near, far := s.overRings()
	buffer := s.sharedBuffer(1 << 20)
	cross := func() {
		s.sendWith(near, "look", nil, buffer)
		event := s.next(far)
		require.Equal(t, "look", string(event.Data()))
		require.Same(t, buffer, event.Attachments()[0].Value)
		s.release(event)
	}
	cross()
	cross()
	if !raceDetector { // a container would take dozens
		assert.Less(t, testing.AllocsPerRun(100, cross), 25.0)
	}
	buffer.Release()
	assert.Equal(t, 1, attachment.CountResources())
	for attachment.CountResources() > 0 {
		s.requireCrosses(near, far, nil)
		s.requireCrosses(far, near, nil)
		s.endPeriods(1)
	}
	assert.True(t, link.Of(near.end()).WritesToRing())
}

func TestASleepingDomIsWokenThroughItsRingAndByItsOwnProcess(t *testing.T) {
	s := ringScope(t)
	sleeper := s.with(Options{NoSpin: true})
	pair := socketPair(t)
	sender, receiver := s.fromFDApart(pair[0]), sleeper.fromFD(pair[1])
	got := record(receiver)
	for !link.Of(sender.end()).WritesToRing() {
		s.send(sender, "")
		sleeper.await(got, len(*got)+1)
	}
	sleeper.whenAsleep(func() { assert.NoError(t, sender.Send([]byte("awake"))) })
	assert.Equal(t, "awake", sleeper.await(got, len(*got)+1)[len(*got)-1])
	sleeper.whenAsleep(func() { assert.NoError(t, sleeper.Wake()) })
	ran, err := sleeper.Run(Forever)
	require.NoError(t, err)
	assert.Zero(t, ran)
	ran, err = sleeper.Run(time.Millisecond)
	require.NoError(t, err)
	assert.Zero(t, ran)
}
