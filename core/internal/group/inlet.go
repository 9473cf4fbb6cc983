package group

import (
	"niso/core/internal/attachment"
	"niso/core/internal/queue"
	"niso/core/internal/sys"
)

// This file says what the intake does with each record of a connection, and at its end.

// An inlet is the receiving side of another member's outlet.
type inlet struct {
	reader queue.Reader
	sender string // its name
	number uint64 // which names its tally; 0 before its hello
	taken  [topicSlots]uint32

	// A record is as a rule of the same topic as the one before.
	record Record
	slot   int
	route  *Route
}

// A message above this size has its block to itself, so that can be left to the channels.
const ownBlock = 1 << 17

// passOn deals with the intake's message. It returns false, and has done nothing, if that has to wait for room.
func (in *intake) passOn() (isDone bool) {
	m, from := in.member, in.from
	record, previous := &from.record, from.record.Key
	isRecord := record.read(in.message.Data)
	if record.Key != previous {
		from.slot, from.route = IDOf(record.Key).slot(), nil
	}
	isDone, slot := true, from.slot
	switch {
	case !isRecord:
		in.miss(everyTopic, "broadcasts may be missing, since a member of the group sent something that is not one")
		return true
	case record.Kind == hello:
		from.sender, from.number, record.Data = record.Key, record.Number, nil
		return true
	case record.Kind > batched:
	case record.Kind == Opened && m.tap != nil:
		slot = m.relays.slot
		m.tap.Hear(record)
	case m.tap != nil:
		in.tell(m.tap, *record)
	case record.Key == "":
		named := TopicID(record.Source.Opening)
		in.miss(func(id TopicID) bool { return named == 0 || id == named }, string(record.Data))
	case record.Source.Member != m.id && from.findRoute(m) != nil:
		isDone = in.deliver(from.route, *record)
	}
	if isDone {
		from.taken[slot]++
	}
	record.Data = nil
	return isDone
}

func (in *intake) tell(tap Tap, record Record) {
	switch {
	case in.message.Cargo != nil:
		record.Kind, record.Data = Unreadable, []byte(cannotLeave)
	case record.Kind == batched:
		record.Kind = Message
		for data, rest, found := queue.CutRecord(record.Data); found; data, rest, found = queue.CutRecord(rest) {
			record.Data = data
			tap.Hear(&record)
			record.Number++
		}
		return
	}
	tap.Hear(&record)
}

func (from *inlet) findRoute(m *Member) *Route {
	if from.route == nil || from.route.isClosed.Load() {
		m.routesMu.Lock()
		defer m.routesMu.Unlock()
		from.route = m.routes[from.record.Key]
	}
	return from.route
}

// deliver returns what [intake.passOn] does.
func (in *intake) deliver(r *Route, record Record) (isDone bool) {
	isNew, showsGap := r.history.judge(&record, in.from.number)
	// Another relay may have brought the first of a batch already.
	for found := record.Kind == batched; found && !isNew; isNew, showsGap = r.history.judge(&record, in.from.number) {
		_, record.Data, found = queue.CutRecord(record.Data)
		record.Number++
	}
	run := Run{Count: 1, Weight: queue.Weight(len(record.Data))}
	if record.Kind == batched {
		run = runOf(record.Data)
	}
	switch {
	case !isNew || run.Count == 0:
		return true
	case r.audience.IsBusy(run.Weight):
		return false
	case showsGap:
		r.audience.ReportGap("broadcasts are missing, since they were lost on their way from another process or machine", &in.owed)
	}
	r.history.note(record.Source, record.Number+uint64(run.Count-1), in.from.number)
	switch record.Kind {
	case batched:
		r.audience.DeliverAll(run, &in.owed)
	case Message:
		in.giveMessage(r.audience)
	case Unreadable:
		r.audience.Refuse(string(record.Data), &in.owed)
	case Gap:
		r.audience.ReportGap(string(record.Data), &in.owed)
	}
	return true
}

// runOf returns the records that are whole.
func runOf(records []byte) (run Run) {
	size := 0
	for data, rest, found := queue.CutRecord(records); found; data, rest, found = queue.CutRecord(rest) {
		run.Count, run.Weight, run.Largest = run.Count+1, run.Weight+queue.Weight(len(data)), max(run.Largest, len(data))
		size = len(records) - len(rest)
	}
	run.Records = records[:size]
	return run
}

// giveMessage takes out of the intake's message whatever the channels keep.
func (in *intake) giveMessage(to Audience) {
	data, message := in.from.record.Data, &in.message
	var attachments attachment.List
	if message.Cargo != nil {
		attachments, _ = message.Cargo.Attachments.(attachment.List)
		message.Cargo.Attachments = nil
	}
	isGiven := len(data) > ownBlock && message.Block != nil
	if isGiven {
		message.Block = nil // it is never released, so the collector frees it
	}
	to.Deliver(data, isGiven, attachments, &in.owed)
}

// end follows a connection's last record.
func (in *intake) end(from *inlet) {
	m := in.member
	in.drop(&from.reader)
	if from.number == 0 {
		return
	}
	file := m.fileOf(m.name, tallyPrefix+hex(from.number))
	tally, _ := mapCounters(file) // without it there is no telling, so every topic is told
	defer tally.unmap()
	sys.Remove(file)
	in.miss(func(id TopicID) bool { return tally == nil || tally.slots[id.slot()].Load() != from.taken[id.slot()] },
		"broadcasts may be missing, since their sender ended before they had left it")
	if m.isRelay(from.sender) && !m.hasRelayBut(from.sender) {
		in.miss(everyTopic, "broadcasts from other machines may be missing from now on, since the group's bridge has ended")
	}
}

func (m *Member) hasRelayBut(ended string) bool {
	members, _ := m.others()
	for _, member := range members {
		if member != ended && m.isRelay(member) && !isGone(m.path(member)) {
			return true
		}
	}
	return false
}

func everyTopic(TopicID) bool { return true }

// miss reports a gap in each topic for which affects is true.
func (in *intake) miss(affects func(TopicID) bool, why string) {
	m := in.member
	if m.tap != nil {
		m.tap.Miss(affects)
		return
	}
	var audiences []Audience
	m.routesMu.Lock()
	for key, route := range m.routes {
		if affects(IDOf(key)) {
			audiences = append(audiences, route.audience)
		}
	}
	m.routesMu.Unlock()
	for _, audience := range audiences {
		audience.ReportGap(why, &in.owed)
	}
}
