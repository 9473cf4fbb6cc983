package group

import (
	"niso/core/internal/attachment"
	"niso/core/internal/link"
	"niso/core/internal/queue"
	"niso/core/internal/sys"
)

// An intake is the goroutine that accepts a member's connections and passes their records on. It reads its inbox as a dom does.
type intake struct {
	member   *Member
	server   *link.Server
	tasks    queue.Tasks
	arrivals queue.Reader // of connections
	inlets   map[*queue.Reader]*inlet
}

// An inlet is the receiving side of another member's outlet.
type inlet struct {
	reader queue.Reader
	sender string // its name
	tally  string // the name of its file
	taken  [topicSlots]uint32

	// A record is as a rule of the same topic as the one before.
	record Record
	slot   int
	route  *Route
}

func (in *intake) run() {
	m := in.member
	in.inlets = map[*queue.Reader]*inlet{}
	in.arrivals.End = in.server.End()
	in.arrivals.Attach(false)
	for !m.hasLeft.Load() {
		ready := m.inbox.EmptyInto(&in.tasks)
		if ready {
			in.runTasks()
		} else {
			m.inbox.SleepGoroutine(nil)
		}
	}
	in.server.Close()
	in.drop(&in.arrivals)
	for reader := range in.inlets {
		in.drop(reader)
	}
}

func (in *intake) drop(reader *queue.Reader) {
	delete(in.inlets, reader)
	reader.Detach(&in.tasks)
	reader.End.Shut()
}

func (in *intake) runTasks() {
	defer in.confineFault()
	for job := in.tasks.TakeJob(); job != nil; job = in.tasks.TakeJob() {
		job.RunJob()
	}
	var from *inlet
	for reader := in.tasks.TakeItem(); reader != nil; reader = in.tasks.TakeItem() {
		if from == nil || &from.reader != reader {
			from = in.inlets[reader]
		}
		var message queue.Message
		switch isMessage := reader.End.Take(&message); {
		case from == nil:
			in.accept(message.Cargo.Ends[0])
		case isMessage:
			in.take(from, &message)
		default:
			in.end(from)
		}
		message.Block.Release()
		reader.End.CheckWatermark().Ring()
	}
	if tap := in.member.tap; tap != nil {
		tap.Rest()
	}
}

// confineFault keeps a fault of niso's own from ending the process.
func (in *intake) confineFault() {
	if recover() != nil {
		in.miss(everyTopic, "broadcasts are missing, since niso caught a fault of its own")
	}
}

func (in *intake) accept(e *queue.End) {
	e.Unload()
	from := &inlet{slot: IDOf("").slot()}
	from.reader.End, in.inlets[&from.reader] = e, from
	from.reader.Attach(false)
	if l := link.Of(e); l != nil {
		l.Received()
	}
	m := in.member
	wasTurnedAway := sys.Remove(m.fileOf(m.name, missedFile))
	if wasTurnedAway {
		in.miss(everyTopic, fellBehind)
	}
}

func (in *intake) take(from *inlet, message *queue.Message) {
	record, previous := &from.record, from.record.Key
	isRecord := record.read(message.Data)
	if record.Key != previous {
		from.slot, from.route = IDOf(record.Key).slot(), nil
	}
	switch {
	case !isRecord:
		in.miss(everyTopic, "broadcasts may be missing, since a member of the group sent something that is not one")
	case record.Kind == hello:
		from.sender, from.tally = record.Key, tallyPrefix+hex(record.Number)
	case record.Kind == Opened && in.member.tap != nil:
		from.taken[in.member.relays.slot]++
		in.member.tap.Hear(record)
	default:
		from.taken[from.slot]++
		in.passOn(from, message.Cargo)
	}
	record.Data = nil
	message.Cargo.Discard()
}

// passOn takes the attachments out of the cargo, which may be nil, if it delivers them.
func (in *intake) passOn(from *inlet, cargo *queue.Cargo) {
	m, record := in.member, &from.record
	switch {
	case record.Kind > Mark:
	case m.tap != nil:
		if cargo != nil {
			record.Kind, record.Data = Unreadable, []byte(cannotLeave)
		}
		m.tap.Hear(record)
	case record.Key == "":
		in.miss(everyTopic, string(record.Data))
	case record.Source.Member != m.id:
		if from.route == nil || from.route.isClosed.Load() {
			m.mu.Lock()
			from.route = m.routes[record.Key]
			m.mu.Unlock()
		}
		if from.route != nil {
			from.route.deliver(record, cargo)
		}
	}
}

func (r *Route) deliver(record *Record, cargo *queue.Cargo) {
	isNew, showsGap := r.history.note(record)
	if showsGap {
		r.audience.ReportGap("broadcasts are missing, since they were lost on their way from another process or machine")
	}
	switch {
	case !isNew:
	case record.Kind == Message:
		var attachments attachment.List
		if cargo != nil {
			attachments, _ = cargo.Attachments.(attachment.List)
			cargo.Attachments = nil
		}
		r.audience.Deliver(record.Data, attachments)
	case record.Kind == Unreadable:
		r.audience.Refuse(string(record.Data))
	case record.Kind == Gap:
		r.audience.ReportGap(string(record.Data))
	}
}

// end follows a connection's last record.
func (in *intake) end(from *inlet) {
	m := in.member
	in.drop(&from.reader)
	if from.tally == "" {
		return
	}
	file := m.fileOf(m.name, from.tally)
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
	m.mu.Lock()
	for key, route := range m.routes {
		if affects(IDOf(key)) {
			audiences = append(audiences, route.audience)
		}
	}
	m.mu.Unlock()
	for _, audience := range audiences {
		audience.ReportGap(why)
	}
}
