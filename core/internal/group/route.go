package group

import (
	"errors"
	"sync/atomic"

	"niso/core/internal/attachment"
	"niso/core/internal/link/frame"
	"niso/core/internal/queue"
	"niso/core/internal/status"
	"niso/core/internal/sys"
)

// A Route leads from a member to the others that have one topic open, and brings back what they send on it.
type Route struct {
	member *Member
	key    string
	file   string // that a member has in its folder if it receives
	slot   int

	source Source
	sent   uint64 // the number of the latest broadcast

	receivers []receiver
	isCurrent bool
	version   uint32 // of the news, when the receivers were found

	audience Audience
	history  history
	isClosed atomic.Bool
}

type receiver struct {
	*outlet
	misses bool // the record that is being sent
}

// An Audience is the channels of one topic in this process. One goroutine at a time calls it. No call waits, or runs the host's code:
// each leaves the alarms to its caller.
type Audience interface {
	// IsBusy reports whether a channel has no room for so much weight, but is taking messages and so soon will.
	IsBusy(weight uint64) bool
	// Deliver takes over a broadcast's attachments. It may keep the bytes if isGiven, and is only lent them otherwise.
	Deliver(data []byte, isGiven bool, attachments attachment.List, owed *[]queue.Alarm)
	// DeliverAll is lent several broadcasts.
	DeliverAll(run Run, owed *[]queue.Alarm)
	// Refuse stands for one broadcast that cannot be read here.
	Refuse(why string, owed *[]queue.Alarm)
	// ReportGap says that broadcasts are missing.
	ReportGap(why string, owed *[]queue.Alarm)
}

// A Run is consecutive broadcasts, laid out as the records of package queue.
type Run struct {
	Records []byte
	Count   int
	Weight  uint64
	Largest int // the size of one
}

func (m *Member) newRoute(key, file string) *Route {
	return &Route{member: m, key: key, file: file, slot: IDOf(key).slot()}
}

// RouteTo returns a route on which a relay forwards records with that key. It needs no closing. That of the empty key leads to
// every member of the moment.
func (m *Member) RouteTo(key string) *Route {
	if key == "" {
		return m.newRoute("", "")
	}
	return m.newRoute(key, hex(hash(key)))
}

// Open has the audience get whatever the other members send on the topic once it has returned.
func (m *Member) Open(key string, audience Audience) (*Route, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	r := m.RouteTo(key)
	err := sys.MakeFile(m.fileOf(m.name, r.file))
	if err != nil {
		return nil, explain(err)
	}
	m.fileUses[r.file]++
	m.openings++
	r.source, r.audience = Source{m.id, m.openings}, audience
	m.routesMu.Lock()
	m.routes[key] = r
	m.routesMu.Unlock()
	m.news.slots[r.slot].Add(1)
	// A relay that does not get this finds the file a moment later.
	_ = m.relays.send(&m.inbox, &Record{Kind: Opened, Key: key}, nil, nil, intakeLimit)
	return r, nil
}

// Close ends a route from [Member.Open]. It accepts nil.
func (r *Route) Close() {
	if r == nil {
		return
	}
	r.member.mu.Lock()
	defer r.member.mu.Unlock()
	if !r.isClosed.Load() {
		r.closeLocked()
	}
}

func (r *Route) closeLocked() {
	m := r.member
	r.isClosed.Store(true)
	m.routesMu.Lock()
	delete(m.routes, r.key)
	m.routesMu.Unlock()
	m.fileUses[r.file]--
	if m.fileUses[r.file] > 0 {
		return
	}
	delete(m.fileUses, r.file)
	sys.Remove(m.fileOf(m.name, r.file))
	m.news.slots[r.slot].Add(1)
}

// Broadcast sends a dom's message to the members that have the topic open. If it fails, it has sent nothing. It takes
// holds of its own on the attachments, and runs none of the host's code.
func (r *Route) Broadcast(sender *queue.Inbox, message queue.Segments, attachments attachment.List) error {
	r.member.mu.Lock()
	defer r.member.mu.Unlock()
	record := Record{Key: r.key, Source: r.source, Number: r.sent + 1}
	if !attachments.ArePortable() {
		record.Kind, message, attachments = Unreadable, queue.Segments{[]byte(cannotLeave)}, nil
	}
	err := r.send(sender, &record, message, attachments, sender.Limit())
	if err == nil {
		r.sent++
	}
	return err
}

const cannotLeave = "the message held an object that cannot leave its process"

// Forward is for a relay, and sends a record that comes from elsewhere. A member for which more than the limit is waiting misses it.
func (r *Route) Forward(record *Record, limit uint64) error {
	m := r.member
	m.mu.Lock()
	defer m.mu.Unlock()
	return r.send(&m.inbox, record, queue.Segments{record.Data}, nil, limit)
}

// send takes the record's data apart from it. The member is locked.
func (r *Route) send(sender *queue.Inbox, record *Record, data queue.Segments, attachments attachment.List, limit uint64) error {
	m := r.member
	if m.hasLeft.Load() {
		return nil
	}
	isPlain := record.Kind == Message && len(attachments) == 0
	isAdded := isPlain && r.version == r.readNews() && m.batch.add(r, sender, record, data)
	if isAdded {
		return nil
	}
	m.batch.send()
	err := r.findReceivers()
	if err != nil || len(r.receivers) == 0 {
		return explain(err)
	}
	capacity, ending := 0, len(record.Key)+trailerSize
	if isPlain {
		capacity = m.batch.capacityFor(data.Size(), limit)
	}
	err = r.admit(sender, max(data.Size(), capacity)+ending, attachments, limit)
	switch {
	case err != nil:
	case capacity > 0:
		m.batch.open(r, sender, record, capacity)
		m.batch.add(r, sender, record, data)
	default:
		r.emit(sender, record, m.encode(record, data, data.Size()+ending), attachments)
	}
	return err
}

// admit decides who misses the next record, which has that size.
func (r *Route) admit(sender *queue.Inbox, size int, attachments attachment.List, limit uint64) (err error) {
	if size > frame.MaxMessage {
		return status.QuotaExceededError.Errorf("with its channel's name the message has %d bytes, above the limit of %d", size, frame.MaxMessage)
	}
	// Only a dom can be asked to wait. A member's own records must not, or one slow receiver would hold up every topic.
	mayRefuse := sender != &r.member.inbox
	for i := range r.receivers {
		to := &r.receivers[i]
		to.misses, err = to.admit(size, attachments, limit)
		if err != nil && (mayRefuse || !errors.Is(err, status.ErrQueueFull)) {
			return err
		}
	}
	return nil
}

// emit gives an encoded record to the receivers, and tells those that miss it.
func (r *Route) emit(sender *queue.Inbox, record *Record, encoded []byte, attachments attachment.List) {
	for _, to := range r.receivers {
		switch {
		case !to.misses:
			to.add(sender, r.slot, encoded, record.Kind != batched && len(encoded) > queue.MaxPacked, attachments)
			to.gaps = nil
		case record.Kind != Opened:
			to.reportGap(sender, r.slot, record)
		}
	}
	if record.Kind != Opened {
		r.member.batch.noteSent()
	}
}

// encode returns a record in one piece. A small one is valid until the next call, and a large one is shared by its receivers.
func (m *Member) encode(record *Record, data queue.Segments, size int) []byte {
	if size > queue.MaxPacked {
		m.scratch = record.appendEnding(m.scratch[:0])
		return queue.Keep(append(append(queue.Segments(nil), data...), m.scratch))
	}
	m.scratch = m.scratch[:0]
	for _, segment := range data {
		m.scratch = append(m.scratch, segment...)
	}
	m.scratch = record.appendEnding(m.scratch)
	return m.scratch
}

// readNews returns a number that changes whenever the route's receivers do.
func (r *Route) readNews() uint32 {
	m := r.member
	version := m.news.slots[relaySlot].Load()
	if r != m.relays {
		version += m.news.slots[r.slot].Load()
	}
	return version
}

// findReceivers reads the members' folders if the news says that they may have changed.
func (r *Route) findReceivers() error {
	m, version := r.member, r.readNews()
	if r.isCurrent && version == r.version {
		return nil
	}
	members, err := m.others()
	if err != nil {
		return err
	}
	m.forgetEnded()
	var found []receiver
	for _, member := range members {
		if isRelay := m.isRelay(member); isRelay && m.tap == nil || !isRelay && r != m.relays && sys.Exists(m.fileOf(member, r.file)) {
			found = append(found, receiver{outlet: m.outletTo(member)})
		}
	}
	r.receivers, r.version, r.isCurrent = found, version, true
	return nil
}
