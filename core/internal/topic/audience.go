package topic

import (
	"time"

	"niso/core/internal/attachment"
	"niso/core/internal/group"
	"niso/core/internal/queue"
)

// This file makes a topic the [group.Audience] of what other processes send. Each call may run the host's code.

// A Failure is the envelope of a notice that takes the place of messages. The notice's bytes are a sentence that says why.
type Failure struct{ *Topic }

// Deliver queues a message for each subscription that has room for it, or gets that.
func (t *Topic) Deliver(data []byte, attachments attachment.List) {
	t.deepest.Add(mostAdded(len(data), attachments))
	t.add(nil, queue.Segments{data}, attachments)
}

// Refuse queues a notice in the place of one message.
func (t *Topic) Refuse(why string) {
	for _, s := range *t.subscriptions.Load() {
		if to := s.end.Load(); to != nil && s.awaitRoom(to, len(why)) {
			t.addFailure(to, why)
		}
	}
}

// ReportGap queues a notice in the place of any number of messages.
func (t *Topic) ReportGap(why string) {
	for _, s := range *t.subscriptions.Load() {
		if to := s.end.Load(); to != nil {
			s.reportGap(to, why)
		}
	}
}

func (t *Topic) addFailure(to *queue.End, why string) {
	t.deepest.Add(mostAdded(len(why), nil))
	queue.FinishAdding(to.AddCopy([]byte(why), Failure{t}, nil))
}

// reportGap passes any limit, so it adds only one notice in a row.
func (s *Subscription) reportGap(to *queue.End, why string) {
	wasInGap := s.isInGap.Swap(true)
	if !wasInGap {
		s.topic.addFailure(to, why)
	}
}

// awaitRoom waits for as long as the queue is full and its dom goes on taking messages, which slows the senders down to
// its pace. If the dom takes none, it reports a gap and returns false.
func (s *Subscription) awaitRoom(to *queue.End, size int) bool {
	const firstPause, longestPause = 50 * time.Microsecond, 5 * time.Millisecond
	for pause := firstPause; !queue.Fits(to.Amount(), queue.Weight(size), to.Home().Limit()); pause = min(2*pause, longestPause) {
		isStalled := s.progress.IsStalled(to, group.Patience)
		if isStalled {
			s.reportGap(to, "broadcasts are missing, since this channel's queue was full and nothing was taken from it")
			return false
		}
		time.Sleep(pause)
	}
	if s.isInGap.Load() {
		s.isInGap.Store(false)
	}
	return true
}
