package broadcasts

import (
	"bytes"
	"maps"
	"slices"
	"sync"
	"time"

	"niso/cmd/niso/internal/wire"
	"niso/core/relay"
)

// A receiver subscribes to the topics that the group has open, and forwards what the other bridges publish on them.
type receiver struct {
	Config
	relay *relay.Relay

	mu      sync.Mutex
	topics  map[relay.TopicID]*subscription
	sources int
	memory  uint64 // of all the parts
}

type subscription struct {
	unsubscribe     func()
	since, wantedAt time.Time
	route           *relay.Route // for the key, which as a rule is the only one with this ID
	key             string
	sources         map[relay.Source]*heardSource
}

// A heardSource is one on another machine, or, if isLocal, one of this group that a second bridge has published.
type heardSource struct {
	key     string
	isLocal bool
	number  uint64 // the latest that the group has been given, or told of
	heardAt time.Time
	// The bridge that brought the latest broadcast, and when.
	bridge    wire.ID
	broughtAt time.Time
	partials  map[wire.ID]*partial
}

// A partial is a broadcast of which some parts have come.
type partial struct {
	number, size uint64
	parts        [][]byte
}

const (
	// linger keeps a subscription for a program that opens and closes its channel again and again.
	linger = 5 * time.Second
	// settling is how long a subscription may take to reach every server, and how far apart two bridges of one group may be.
	settling   = 250 * time.Millisecond
	earlyMarks = 5 * time.Second
	// memberLimit is how much may wait for one member of the group.
	memberLimit = 256 << 20
)

const lostOnTheWay = "broadcasts are missing, since they were lost on their way from another machine"

func (r *receiver) open(id relay.TopicID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.want(id)
}

func (r *receiver) subscribed() []relay.TopicID {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Collect(maps.Keys(r.topics))
}

func (r *receiver) want(id relay.TopicID) {
	now := r.Now()
	if r.topics[id] == nil {
		unsubscribe, err := r.Carrier.Subscribe(id)
		if err != nil {
			r.Warn("cannot subscribe to a broadcast channel: " + err.Error())
			return
		}
		r.topics[id] = &subscription{unsubscribe: unsubscribe, since: now, sources: map[relay.Source]*heardSource{}}
	}
	r.topics[id].wantedAt = now
}

// followGroup brings the subscriptions up to date. The receiver is locked.
func (r *receiver) followGroup() {
	open, err := r.relay.Topics()
	if err != nil {
		r.Warn(err.Error())
		return
	}
	for _, id := range open {
		r.want(id)
	}
	now := r.Now()
	for id, topic := range r.topics {
		if now.Sub(topic.wantedAt) > linger {
			topic.unsubscribe()
			for source := range topic.sources {
				r.forget(topic, source)
			}
			delete(r.topics, id)
		}
	}
}

func (r *receiver) tick() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.followGroup()
	now := r.Now()
	for _, topic := range r.topics {
		for id, source := range topic.sources {
			if now.Sub(source.heardAt) <= longestMarkInterval*TickInterval+r.Silence {
				continue
			}
			r.forget(topic, id)
			if !source.isLocal {
				r.pass(topic, &relay.Record{Kind: relay.Gap, Key: source.key,
					Data: []byte("broadcasts may be missing, since contact with the bridge of their sender has been lost")})
			}
		}
	}
}

func (r *receiver) forget(topic *subscription, id relay.Source) {
	source := topic.sources[id]
	for bridge := range source.partials {
		r.dropPartial(source, bridge)
	}
	delete(topic.sources, id)
	r.sources--
}

func (r *receiver) receive(packet []byte) {
	from, reader, err := wire.Open(packet)
	if err != nil {
		r.Warn("dropped a packet, since " + err.Error())
		return
	}
	key := string(reader.Bytes())
	r.mu.Lock()
	defer r.mu.Unlock()
	defer r.relay.Rest()
	if key == "" {
		if id := relay.TopicID(reader.Fixed()); r.topics[id] != nil {
			r.check(r.relay.ReportGap(id, "broadcasts may be missing, since a bridge could not carry them from another machine"))
		}
		return
	}
	topic, now := r.topics[relay.IDOf(key)], r.Now()
	for topic != nil && from != r.ID && reader.HasMore() {
		e := readEntry(&reader)
		switch {
		case reader.IsBroken():
			r.pass(topic, &relay.Record{Kind: relay.Gap, Key: key, Data: []byte(lostOnTheWay)})
		case e.kind <= lastMarkEntry && e.number > 0:
			r.take(topic, key, from, &e, now)
		}
	}
}

func (r *receiver) take(topic *subscription, key string, from wire.ID, e *entry, now time.Time) {
	source := topic.sources[e.source]
	isNew := source == nil
	if isNew {
		source = r.meet(topic, key, e, now)
	}
	source.heardAt = now
	// A member may be behind although this bridge is not, if it has been waiting for another. So it gets the first few marks.
	isEarlyMark := e.kind == markEntry && e.age < earlyMarks && e.number == source.number
	if !source.isLocal && (isNew || e.number > source.number || isEarlyMark) {
		r.advance(topic, source, from, e, now)
	}
	// Past the limit a source is known only to the members, which still drop repeats and notice jumps.
	if e.kind == lastMarkEntry || isNew && r.sources > maxSources {
		r.forget(topic, e.source)
	}
}

// latestBefore returns the number of the broadcast that an entry follows.
func (e *entry) latestBefore() uint64 {
	if e.kind == messageEntry || e.kind == unreadableEntry {
		return e.number - 1
	}
	return e.number
}

// meet takes a new source to be up to date, unless its latest broadcast is younger than the subscription.
func (r *receiver) meet(topic *subscription, key string, e *entry, now time.Time) *heardSource {
	source := &heardSource{key: key, isLocal: r.relay.Has(e.source), number: e.latestBefore()}
	isBehind := e.kind == gapEntry || e.age >= 0 && now.Add(-e.age).After(topic.since.Add(settling))
	if isBehind && source.number > 0 {
		source.number--
	}
	topic.sources[e.source] = source
	r.sources++
	return source
}

// advance passes on what an entry has that is new.
func (r *receiver) advance(topic *subscription, source *heardSource, from wire.ID, e *entry, now time.Time) {
	record := relay.Record{Kind: relay.Gap, Key: source.key, Source: e.source, Number: e.latestBefore(), Data: []byte(lostOnTheWay)}
	if record.Number > source.number {
		if from != source.bridge && now.Sub(source.broughtAt) < settling {
			return // another bridge of that group is about to bring what is missing
		}
		source.number = record.Number
		r.pass(topic, &record)
	}
	record.Number = e.number
	switch e.kind {
	case messageEntry:
		var isWhole bool
		record.Kind = relay.Message
		record.Data, isWhole = r.assemble(source, from, e)
		if !isWhole {
			source.bridge, source.broughtAt = from, now
			return
		}
	case unreadableEntry:
		record.Kind, record.Data = relay.Unreadable, []byte("the message held an object that cannot leave its machine")
	default: // a member may know the source from before this bridge was started
		record.Kind, record.Data = relay.Mark, nil
	}
	if e.number > source.number {
		source.number, source.bridge, source.broughtAt = e.number, from, now
	}
	r.pass(topic, &record)
}

// assemble returns a message once its last part has come. One that lacks a part, or does not fit the limit, never is. Its source's next entry then shows the gap.
func (r *receiver) assemble(source *heardSource, from wire.ID, e *entry) (_ []byte, isWhole bool) {
	p, size := source.partials[from], uint64(len(e.data))
	if p == nil || p.number != e.number || p.size != e.offset {
		r.dropPartial(source, from)
		if e.offset == 0 && size == e.size {
			return e.data, true
		}
		p = &partial{number: e.number}
	}
	if p.size != e.offset || size == 0 || r.memory+size > r.MaxMemory {
		r.dropPartial(source, from)
		return nil, false
	}
	if source.partials == nil {
		source.partials = map[wire.ID]*partial{}
	}
	p.parts, p.size, r.memory, source.partials[from] = append(p.parts, bytes.Clone(e.data)), p.size+size, r.memory+size, p
	if p.size < e.size {
		return nil, false
	}
	for bridge := range source.partials {
		r.dropPartial(source, bridge)
	}
	return slices.Concat(p.parts...), true
}

func (r *receiver) dropPartial(source *heardSource, from wire.ID) {
	if p := source.partials[from]; p != nil {
		r.memory -= p.size
		delete(source.partials, from)
	}
}

func (r *receiver) pass(topic *subscription, record *relay.Record) {
	if topic.key != record.Key {
		topic.key, topic.route = record.Key, r.relay.RouteTo(record.Key)
	}
	r.check(topic.route.Forward(record, memberLimit))
}

func (r *receiver) check(failureToForward error) {
	if failureToForward != nil {
		r.Warn("dropped a broadcast: " + failureToForward.Error()) // the members notice that at the source's next
	}
}
