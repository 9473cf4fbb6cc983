//go:build unix

package broadcasts

import (
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	niso "niso/bindings/go"
	"niso/cmd/niso/internal/wire"
	"niso/core/relay"
)

const (
	key       = "\x00\x00\x00\x00news"
	maxPacket = 1 << 12
	silence   = 5 * time.Second
	lost      = "!" + lostOnTheWay
)

var farSource = relay.Source{Member: 1, Opening: 2}

// A scene has a channel of this process, a link of its group, and the senders of two bridges far away. The test carries each packet,
// and moves the clock.
type scene struct {
	t          *testing.T
	ctx        context.Context
	channel    *niso.Broadcast
	link       *Link
	far        [2]*sender
	published  chan []byte
	subscribed chan relay.TopicID
	dropped    chan relay.TopicID
	elapsed    atomic.Int64
}

func newScene(t *testing.T) *scene {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute) // which only ends a test that hangs
	t.Cleanup(cancel)
	s := &scene{t: t, ctx: ctx, published: make(chan []byte, 1<<12), subscribed: make(chan relay.TopicID, 10), dropped: make(chan relay.TopicID, 10)}
	config := Config{ID: 9, Group: fmt.Sprint(t.Name(), os.Getpid()), Carrier: s, MaxPacket: maxPacket, Silence: silence, MaxMemory: 1 << 20,
		Now: func() time.Time { return time.Unix(1, s.elapsed.Load()) }, Warn: func(string) {}}
	var err error
	s.link, err = Join(config)
	require.NoError(t, errors.Join(err, niso.JoinGroup(config.Group)))
	for i := range s.far {
		config.ID = wire.ID(i)
		s.far[i] = &sender{Config: config, topics: map[string]sentSources{}}
	}
	s.channel = niso.OpenBroadcast("news")
	require.Equal(t, relay.IDOf(key), <-s.subscribed)
	s.pass(time.Second)
	t.Cleanup(func() {
		assert.NoError(t, errors.Join(s.channel.Close(), niso.JoinGroup("")))
		s.link.Leave(0)
	})
	return s
}

func (s *scene) Publish(_ relay.TopicID, packet []byte) {
	assert.LessOrEqual(s.t, len(packet), maxPacket)
	s.published <- bytes.Clone(packet)
}

func (s *scene) Subscribe(topic relay.TopicID) (func(), error) {
	s.subscribed <- topic
	return func() { s.dropped <- topic }, nil
}

func (s *scene) pass(length time.Duration) { s.elapsed.Add(int64(length)) }

func (s *scene) takePublished() (packets [][]byte) {
	for len(s.published) > 0 {
		packets = append(packets, <-s.published)
	}
	return packets
}

// post returns the packets in which a far bridge publishes a broadcast.
func (s *scene) post(bridge int, number uint64, text string) [][]byte {
	s.far[bridge].add(&relay.Record{Key: key, Source: farSource, Number: number, Data: []byte(text)})
	s.far[bridge].rest()
	return s.takePublished()
}

func (s *scene) carry(packets [][]byte) {
	for _, packet := range packets {
		s.link.Receive(packet)
	}
}

// tick lets a second pass, and carries the first far bridge's marks.
func (s *scene) tick() (marks int) {
	s.pass(TickInterval)
	s.far[0].tick()
	packets := s.takePublished()
	s.carry(packets)
	s.link.Tick(true)
	return len(packets)
}

// requireHeard also shows that nothing else has come, by a last message from another source.
func (s *scene) requireHeard(want ...string) {
	s.far[1].add(&relay.Record{Key: key, Source: relay.Source{Member: rand.Uint64()}, Number: 1, Data: []byte("over")})
	s.far[1].rest()
	s.carry(s.takePublished())
	var got []string
	for {
		data, err := s.channel.ReceiveBytes(s.ctx)
		if _, isGap := errors.AsType[*niso.DecodeError](err); isGap {
			data, err = []byte("!"+err.Error()), nil
		}
		require.NoError(s.t, err)
		if string(data) == "over" {
			break
		}
		got = append(got, string(data))
	}
	require.Equal(s.t, want, got)
}

func TestAPacketKeepsItsBytes(t *testing.T) {
	packets := newScene(t).post(1, 300, "hi")
	assert.Equal(t, "01"+"f74e41c1"+"0100000000000000"+"08000000006e657773"+"00"+"0100000000000000"+"02"+"ac02"+"00"+"02"+"00"+"026869", hex.EncodeToString(packets[0]))
}

func TestLargeBroadcastsArriveWholeOrAsAGap(t *testing.T) {
	s, large := newScene(t), strings.Repeat("0123456789", 5000)
	s.carry(s.post(0, 1, ""))
	s.carry(s.post(0, 2, large))
	parts := s.post(0, 3, large)
	s.carry(append(parts[:4], parts[5:]...))
	s.carry(s.post(0, 4, "next"))
	s.carry(s.post(0, 5, strings.Repeat(large, 30))) // above the limit on memory
	s.carry(s.post(0, 6, large))
	s.requireHeard("", large, lost, "next", lost, large)
	assert.Zero(t, s.link.receiver.memory)
}

func TestTwoBridgesOfOneGroupDoubleNothingAndCoverForEachOther(t *testing.T) {
	s, large := newScene(t), strings.Repeat("x", 20_000)
	s.carry(s.post(0, 1, "one"))
	s.carry(s.post(1, 1, "one"))
	first, second := s.post(0, 2, large), s.post(1, 2, large)
	for i := range first {
		s.carry([][]byte{first[i], second[i]})
	}
	late := s.post(0, 3, "three")
	s.carry(s.post(1, 4, "four")) // it has missed one, which the other is about to bring
	s.carry(late)
	s.carry(s.post(0, 4, "four"))
	s.carry(s.post(1, 5, "five"))
	s.requireHeard("one", large, "three", "four", "five")
}

func TestALossAtTheEndShowsInAMark(t *testing.T) {
	s := newScene(t)
	s.carry(s.post(0, 1, "heard"))
	s.tick()
	s.post(0, 2, "lost")
	s.tick()
	s.tick()
	s.requireHeard("heard", lost)
}

func TestALossAtTheStartShowsOnlyIfTheChannelWasOpenByThen(t *testing.T) {
	s := newScene(t)
	s.post(0, 1, "lost")
	s.carry(s.post(0, 2, "heard"))
	s.requireHeard(lost, "heard")

	s.pass(-time.Hour)
	earlier := &relay.Record{Key: key, Source: relay.Source{Member: 3}, Number: 50}
	s.far[1].add(earlier)
	s.far[1].rest()
	s.takePublished()
	s.pass(time.Hour)
	earlier.Number, earlier.Data = 51, []byte("in the middle")
	s.far[1].add(earlier)
	s.requireHeard("in the middle")
}

func TestMarksThinOutAndEndWithoutAFalseAlarm(t *testing.T) {
	s, marks := newScene(t), 0
	s.carry(s.post(0, 1, "only"))
	for range markLife/TickInterval + 60 {
		marks += s.tick()
	}
	assert.InDelta(t, int(markLife/TickInterval)/longestMarkInterval, marks, 5)
	assert.Zero(t, s.far[0].sources+s.link.receiver.sources)
	s.requireHeard("only")
}

func TestABridgeThatFallsSilentIsReportedAndOneThatLeavesIsNot(t *testing.T) {
	s := newScene(t)
	s.carry(s.post(0, 1, "first"))
	s.far[0].leave()
	s.carry(s.takePublished())
	s.pass(time.Minute)
	s.link.Tick(true)
	s.carry(s.post(0, 2, "second"))
	s.pass(longestMarkInterval*TickInterval + silence + 1)
	s.link.Tick(true)
	s.requireHeard("first", "second", "!broadcasts may be missing, since contact with the bridge of their sender has been lost")
}

func TestTheGroupsOwnBroadcastsDoNotComeBack(t *testing.T) {
	s := newScene(t)
	require.NoError(t, s.channel.SendBytes(s.ctx, []byte("mine")))
	packet := <-s.published
	wire.Seal(packet, 77) // as a second bridge of this group would publish it
	s.link.Receive(packet)
	s.carry(s.post(0, 1, "theirs"))
	s.requireHeard("theirs")
	assert.Empty(t, s.published, "what has come from afar is not published again")
}

func TestASubscriptionEndsSoonAfterItsChannel(t *testing.T) {
	s := newScene(t)
	s.pass(time.Minute)
	s.link.Tick(true)
	assert.Empty(t, s.dropped)
	require.NoError(t, s.channel.Close())
	s.pass(linger + 1)
	s.link.Tick(true)
	assert.Len(t, s.dropped, 1)
}

func TestRandomEntriesAreAtWorstGaps(t *testing.T) {
	s, random := newScene(t), rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		packet := wire.AppendBytes(make([]byte, wire.EnvelopeSize), []byte(key))
		for range 5 {
			e := entry{entryKind(random.IntN(6)), relay.Source{Member: random.Uint64N(3)}, random.Uint64() >> random.IntN(65), time.Duration(random.Int64()),
				random.Uint64N(4), random.Uint64N(3), make([]byte, random.IntN(3))}
			packet = e.appendTo(packet)
		}
		packet = packet[:len(packet)-random.IntN(20)]
		wire.Seal(packet, wire.ID(random.IntN(2)))
		s.link.Receive(packet)
	}
	s.pass(time.Hour)
	s.link.Tick(true)
	assert.Zero(t, s.link.receiver.sources)
	assert.Zero(t, s.link.receiver.memory)
}

func TestWhatABridgeHasMissedOrCannotCarryIsAGapEvenBeforeAnyBroadcast(t *testing.T) {
	const told = "!broadcasts may be missing, since a bridge could not carry them from another machine"
	s := newScene(t)
	other := niso.OpenBroadcast(strings.Repeat("x", maxPacket))
	defer func() { assert.NoError(t, other.Close()) }()
	<-s.subscribed
	(*tap)(s.link).Miss(func(id relay.TopicID) bool { return id == relay.IDOf(key) })
	s.carry(s.takePublished())
	s.requireHeard(told)

	require.NoError(t, other.SendBytes(s.ctx, nil))
	s.link.Receive(<-s.published)
	_, err := other.ReceiveBytes(s.ctx)
	assert.EqualError(t, err, told[1:])
	s.requireHeard()
}
