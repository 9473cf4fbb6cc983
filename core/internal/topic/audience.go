package topic

import (
	"niso/core/internal/attachment"
	"niso/core/internal/group"
	"niso/core/internal/queue"
)

// This file makes a topic the [group.Audience] of what other processes send.

// A Failure is the envelope of a notice that takes the place of messages. The notice's bytes are a sentence that says why.
type Failure struct{ *Topic }

// IsBusy is true for as long as a queue is full and its dom goes on taking messages. That slows the senders down to its pace.
func (t *Topic) IsBusy(weight uint64) bool {
	for _, s := range *t.subscriptions.Load() {
		to := s.end.Load()
		isFull := to != nil && !queue.Fits(to.Amount(), weight, to.Home().Limit())
		if isFull != s.isFull.Load() {
			s.isFull.Store(isFull)
		}
		if isFull && !s.progress.IsStalled(to, 1) {
			return true
		}
	}
	return false
}

// admit follows [Topic.IsBusy]. It returns the end, unless the subscription is over or has no room. The latter is a gap.
func (s *Subscription) admit(owed *[]queue.Alarm) *queue.End {
	if s.isFull.Load() {
		s.reportGap("broadcasts are missing, since this channel's queue was full and nothing was taken from it", owed)
		return nil
	}
	if s.isInGap.Load() {
		s.isInGap.Store(false)
	}
	return s.end.Load()
}

// Deliver queues a message for each subscription that has room.
func (t *Topic) Deliver(data []byte, isGiven bool, attachments attachment.List, owed *[]queue.Alarm) {
	t.deepest.Add(mostAdded(len(data), attachments))
	b := broadcast{t, data, attachment.Share(attachments)}
	defer b.shared.Release() // attachments from another process have no drop of the host's
	if !isGiven && !b.isCopied(len(data)) {
		b.bytes = queue.Keep(queue.Segments{data})
	}
	for _, s := range *t.subscriptions.Load() {
		if to := s.admit(owed); to != nil {
			alarm, rejected := b.addTo(to)
			owe(alarm, owed)
			queue.DiscardAll(rejected)
		}
	}
}

// DeliverAll is [Topic.Deliver] for each message.
func (t *Topic) DeliverAll(run group.Run, owed *[]queue.Alarm) {
	all := *t.subscriptions.Load()
	if len(all) > 1 && run.Largest > MaxCopied {
		for data, rest, found := queue.CutRecord(run.Records); found; data, rest, found = queue.CutRecord(rest) {
			t.Deliver(data, false, nil, owed)
		}
		return
	}
	t.deepest.Add(run.Weight + uint64(run.Count)*mostAdded(0, nil))
	for _, s := range all {
		if to := s.admit(owed); to != nil {
			owe(to.AddRecords(run.Records, run.Count, run.Weight, t), owed)
		}
	}
}

// Refuse queues a notice in the place of one message.
func (t *Topic) Refuse(why string, owed *[]queue.Alarm) {
	for _, s := range *t.subscriptions.Load() {
		if to := s.admit(owed); to != nil {
			owe(t.addFailure(to, why), owed)
		}
	}
}

// ReportGap queues a notice in the place of any number of messages.
func (t *Topic) ReportGap(why string, owed *[]queue.Alarm) {
	for _, s := range *t.subscriptions.Load() {
		s.reportGap(why, owed)
	}
}

// reportGap passes any limit, so it adds only one notice in a row.
func (s *Subscription) reportGap(why string, owed *[]queue.Alarm) {
	to, wasInGap := s.end.Load(), s.isInGap.Swap(true)
	if to != nil && !wasInGap {
		owe(s.topic.addFailure(to, why), owed)
	}
}

func (t *Topic) addFailure(to *queue.End, why string) queue.Alarm {
	t.deepest.Add(mostAdded(len(why), nil))
	alarm, _ := to.AddCopy([]byte(why), Failure{t}, nil) // with no cargo, there is nothing to reject
	return alarm
}

func owe(alarm queue.Alarm, owed *[]queue.Alarm) {
	if !alarm.IsSilent() {
		*owed = append(*owed, alarm)
	}
}
