package group

import (
	"errors"
	"math/rand/v2"

	"niso/core/internal/attachment"
	"niso/core/internal/link"
	"niso/core/internal/link/transport"
	"niso/core/internal/link/unixsock"
	"niso/core/internal/queue"
	"niso/core/internal/sys"
)

// An outlet is a member's connection to one other. All topics share it, so one sender's order holds among them. Records go only one way.
type outlet struct {
	member *Member
	name   string
	end    *queue.End // nil while it is not connected
	link   *link.Link
	// tally counts the records that were queued, in a file of the receiver's. So that can tell whether the sender ended with some unwritten.
	tally    *counters
	progress Progress
	gaps     map[string]bool // the topics in which it has been told of a gap since its last record
	hasEnded bool
}

const (
	// Above this backlog, nothing more is queued for a member that has stalled.
	stalledLimit = 64 << 20
	// Below this backlog, nobody looks at the clock.
	worthTiming = 1 << 20
)

func (m *Member) outletTo(name string) *outlet {
	if m.outlets[name] == nil {
		m.outlets[name] = &outlet{member: m, name: name}
	}
	return m.outlets[name]
}

// forgetEnded drops the outlets to members that have left or died.
func (m *Member) forgetEnded() {
	for name, o := range m.outlets {
		if (o.end == nil || o.end.Disconnected()) && isGone(m.path(name)) {
			o.disconnect()
			o.hasEnded = true
			delete(m.outlets, name)
		}
	}
}

// admit connects if need be, and reports whether the other member has to miss a record of that size. If it is only slow, the
// error says that its queue is full.
func (o *outlet) admit(size int, attachments attachment.List, limit uint64) (misses bool, _ error) {
	if o.end == nil || o.end.Disconnected() {
		err := o.connect()
		if o.end == nil {
			return true, explain(err)
		}
	}
	weight := queue.Weight(size)
	amount := o.end.Peer().Amount()
	fits := queue.Fits(amount, weight, limit)
	// The other member may itself be waiting for one of its channels, so it gets twice the patience.
	isStalled := (!fits || amount > worthTiming) && o.progress.IsStalled(o.end.Peer(), 2)
	switch {
	case isStalled && (!fits || amount > stalledLimit):
		return true, nil
	case !fits:
		return true, queue.ErrFull(amount, weight, limit)
	}
	var err error
	if len(attachments) > 0 {
		_, err = o.link.Prepare(size, nil, attachments) // with no ports, there is nothing to commit
	}
	return false, err
}

// connect leaves the outlet without an end, and does not fail, if the other member cannot be reached through no fault of this one.
func (o *outlet) connect() error {
	o.disconnect()
	if o.hasEnded {
		return nil
	}
	m, number := o.member, rand.Uint64()|1
	socket, tallyFile := m.path(o.name), m.fileOf(o.name, tallyPrefix+hex(number))
	tally, err := mapCounters(tallyFile)
	if err == nil {
		o.end, err = m.hub.Open(&m.inbox, func() (transport.Conn, bool, error) {
			conn, err := unixsock.Dial(socket)
			return conn, false, err
		})
	}
	if err == nil {
		o.link, o.tally, o.progress, o.gaps = link.Of(o.end), tally, Progress{}, nil
		first := (&Record{Kind: hello, Key: m.name, Number: number}).appendEnding(nil)
		queue.FinishAdding(o.end.Peer().AddCopy(first, nil, nil))
		return nil
	}
	tally.unmap()
	sys.Remove(tallyFile)
	switch {
	case errors.Is(err, sys.ErrNoFile) || isGone(socket):
		o.hasEnded = true
		removeMember(socket)
		return nil
	case errors.Is(err, sys.ErrAgain) || errors.Is(err, sys.ErrRefused): // it is stopped, and the system holds no more connections for it
		return sys.MakeFile(m.fileOf(o.name, missedFile))
	}
	return err
}

func (o *outlet) disconnect() {
	if o.end != nil {
		o.end.Shut()
		o.tally.unmap()
		o.end, o.tally = nil, nil
	}
}

// add queues a record, which it copies unless the bytes are the collector's and may be shared. It does nothing without an end.
func (o *outlet) add(sender *queue.Inbox, slot int, record []byte, isShared bool, attachments attachment.List) {
	if o.end == nil {
		return
	}
	to := o.end.Peer()
	o.link.NoteSender(sender)
	o.tally.slots[slot].Add(1)
	var cargo *queue.Cargo
	if len(attachments) > 0 {
		cargo = &queue.Cargo{Attachments: attachments.HoldAgain()}
	}
	if isShared {
		queue.FinishAdding(to.Add(queue.Refer(record, nil, nil, cargo)))
	} else {
		queue.FinishAdding(to.AddCopy(record, nil, cargo))
	}
}

const fellBehind = "broadcasts are missing, since this process fell too far behind their sender"

// reportGap stands in for a record that the other member misses. It passes any limit, so it is sent only once in a row.
func (o *outlet) reportGap(sender *queue.Inbox, slot int, missed *Record) {
	if o.end == nil || o.gaps[missed.Key] {
		return
	}
	if o.gaps == nil {
		o.gaps = map[string]bool{}
	}
	o.gaps[missed.Key] = true
	gap := Record{Kind: Gap, Key: missed.Key, Source: missed.Source, Number: missed.Number}
	o.add(sender, slot, gap.appendEnding([]byte(fellBehind)), false, nil)
}
