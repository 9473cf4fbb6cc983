package broadcasts

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"sync"
	"time"

	"niso/cmd/niso/internal/wire"
	"niso/core/relay"
)

// A sender publishes what the group broadcasts. Records that come together, and are of one topic, share a packet.
type sender struct {
	Config
	mu      sync.Mutex
	topics  map[string]sentSources // by key
	sources int
	ticks   uint64
	now     time.Time // of the records that are coming together; zero between those

	key    string // of the packet
	packet []byte // that is being filled, or empty
}

type sentSources map[relay.Source]*sentSource

// A sentSource is the number and the time of a source's latest broadcast.
type sentSource struct {
	number uint64
	at     time.Time
}

const (
	// A packet is published once it is this large.
	fullPacket = 128 << 10
	// Marks follow a source's last broadcast at intervals that double up to this many ticks, and for markLife.
	longestMarkInterval = 8
	markLife            = 10 * time.Minute
)

func (s *sender) add(record *relay.Record) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(record.Key) > s.MaxPacket/2 {
		s.Warn(fmt.Sprintf("dropped a broadcast, since its channel's name has more than %d bytes", s.MaxPacket/2))
		s.publishGap(relay.IDOf(record.Key))
		return
	}
	if s.now.IsZero() {
		s.now = s.Now()
	}
	e := entry{source: record.Source, number: record.Number, age: unknownAge}
	source := s.find(record)
	if source.number > 0 {
		e.age = s.now.Sub(source.at)
	}
	source.number, source.at = record.Number, s.now
	switch record.Kind {
	case relay.Message:
		s.writeMessage(record.Key, e, record.Data)
	case relay.Unreadable:
		e.kind = unreadableEntry
		s.write(record.Key, &e)
	default:
		e.kind = gapEntry
		s.write(record.Key, &e)
	}
}

func (s *sender) find(record *relay.Record) *sentSource {
	if source := s.topics[record.Key][record.Source]; source != nil {
		return source
	}
	for life := markLife / 2; s.sources >= maxSources; life /= 2 {
		s.markWhere(func(idle time.Duration) (isDue, isLast bool) { return idle >= life, true })
	}
	if s.topics[record.Key] == nil {
		s.topics[record.Key] = sentSources{}
	}
	s.sources++
	source := new(sentSource)
	s.topics[record.Key][record.Source] = source
	return source
}

func (s *sender) writeMessage(key string, e entry, data []byte) {
	most := min(s.MaxPacket-wire.EnvelopeSize-len(key)-2*entryOverhead, 2*fullPacket)
	e.size = uint64(len(data))
	for isDone := false; !isDone; isDone = len(data) == 0 {
		part := min(len(data), most)
		e.data, data = data[:part], data[part:]
		s.write(key, &e)
		e.offset += uint64(part)
	}
}

func (s *sender) write(key string, e *entry) {
	if key != s.key || len(s.packet) >= fullPacket || len(s.packet)+entryOverhead+len(e.data) > s.MaxPacket {
		s.publish()
	}
	if len(s.packet) == 0 {
		s.key, s.packet = key, wire.AppendBytes(append(s.packet, make([]byte, wire.EnvelopeSize)...), []byte(key))
	}
	s.packet = e.appendTo(s.packet)
}

func (s *sender) publish() {
	if len(s.packet) > 0 {
		wire.Seal(s.packet, s.ID)
		s.Carrier.Publish(relay.IDOf(s.key), s.packet)
		s.packet = s.packet[:0]
	}
}

func (s *sender) rest() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.publish()
	s.now = time.Time{}
}

func (s *sender) miss(topic relay.TopicID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.publishGap(topic)
}

// publishGap needs no key, and is behind all that has been written.
func (s *sender) publishGap(topic relay.TopicID) {
	s.publish()
	packet := binary.LittleEndian.AppendUint64(wire.AppendBytes(make([]byte, wire.EnvelopeSize), nil), uint64(topic))
	wire.Seal(packet, s.ID)
	s.Carrier.Publish(topic, packet)
}

// tick marks on a common beat, so that the sources of a topic share a packet.
func (s *sender) tick() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ticks++
	s.markWhere(func(idle time.Duration) (isDue, isLast bool) {
		interval := min(uint64(1)<<bits.Len64(uint64(idle/(2*TickInterval))), longestMarkInterval)
		return idle >= TickInterval/2 && s.ticks%interval == 0, idle >= markLife
	})
}

func (s *sender) leave() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.markWhere(func(time.Duration) (isDue, isLast bool) { return true, true })
}

// markWhere publishes a mark for each source that is due, and forgets those for which it is the last.
func (s *sender) markWhere(decide func(idle time.Duration) (isDue, isLast bool)) {
	now := s.Now()
	for key, sources := range s.topics {
		for id, source := range sources {
			e := entry{kind: markEntry, source: id, number: source.number, age: now.Sub(source.at)}
			isDue, isLast := decide(e.age)
			if isDue && isLast {
				e.kind = lastMarkEntry
				delete(sources, id)
				s.sources--
			}
			if isDue {
				s.write(key, &e)
			}
		}
		if len(sources) == 0 {
			delete(s.topics, key)
		}
	}
	s.publish()
}
