package series

import (
	"niso/core/internal/handle"
	"niso/core/internal/queue"
)

// A Shortcut lets a host make further runs without entering Go, after it has ended one by itself; see [Series.Guard].
//
// It is for a dom that gets one small message at a time through a lane. While nothing else has happened to the dom, such a message
// is all that the next run would deliver, and it goes to the same listener. So the host enters the dom, moves the message from the
// lane into the buffer, and goes on with the series. To the queue it is as if that message had never been sent.
type Shortcut struct {
	// Lane is nil if there is no shortcut. The host takes from it only if it has exactly one message.
	Lane *queue.Lane
	// Changes must still be equal to Seen while the host has locked the lane.
	Changes *uint32
	Seen    uint32
	// Buffer takes the message's record.
	Buffer []byte

	block *queue.Block // of the buffer
}

// MaxShortcutRuns is how many runs a host may make by one shortcut.
const MaxShortcutRuns = 255

// OfferShortcut reports whether there is one, for a series of one message that the host may end by itself.
func (s *Series) OfferShortcut(tasks *queue.Tasks, inbox *queue.Inbox) bool {
	lane, seen := tasks.LaneTo(s.Spans[0].reader.End)
	if lane == nil || tasks.Ready() || s.Spans[0].reader.End.HasWatermark() {
		return false
	}
	shortcut := &s.Shortcut
	if shortcut.block == nil {
		shortcut.block = queue.NewBuffer(queue.RecordSize(queue.MaxPacked))
	}
	shortcut.Lane, shortcut.Changes, shortcut.Seen, shortcut.Buffer = lane, inbox.Changes(), seen, shortcut.block.Buffer()
	return true
}

// EndShortcut returns how many runs the host has made by it. If it is within the last of them, that one's message replaces the series' first.
func (s *Series) EndShortcut() (runs int) {
	runs = int(s.Progress.At)
	s.Shortcut.Lane, s.Progress.At, s.Event = nil, 0, s.Event+handle.Handle(runs)*handle.Step
	if runs > 0 && s.Progress.Step == InListener {
		block := s.Shortcut.block
		s.first.Block.Release()
		block.Extend(len(block.Spare()))
		s.first, s.Shortcut.block = queue.Message{Data: block.First(), Block: block}, nil
	}
	return runs
}
