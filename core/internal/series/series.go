// Package series lists the messages whose listeners a foreign host can call without coming back to Go, and takes them from their
// queues afterwards. It knows nothing of events, and has no lock. Package core is its only user.
package series

import (
	"slices"
	"sync/atomic"

	"niso/core/internal/each"
	"niso/core/internal/handle"
	"niso/core/internal/queue"
)

// A Series is tasks that a foreign host runs by itself, one after another.
//
// Most messages carry nothing but bytes, and go to a port with one listener, which only reads the bytes. Making an event and dispatching
// it would then cost far more than the call. So the core only says what to call, and the host notes how far it has got. As soon as anything
// uses the dom, the core catches up: it counts the messages so far as delivered, and makes the event and the dispatch for
// the one that the host is at. So nothing can tell a series from ordinary tasks.
//
// For each message the host calls Deserialize, the listener and AfterTask, as far as it has them. It stops when a hook says no, when
// the series is no longer open, or when the next message's dom is closing. Then it sets the verdict and goes on with its cursor.
type Series struct {
	Progress Progress
	Spans    []Span
	// Event is the handle of the first message's event. Each further one's is greater by [handle.Step].
	Event handle.Handle
	// Guard, unless nil, lets the host end the run without coming back, if the series is still open after its last call. The
	// host then sets the progress to [RunEnded] and clears the lowest bit of this word, which leaves the dom. The cursor has its result already.
	Guard *atomic.Uint64
	// Shortcut may be offered along with the guard.
	Shortcut Shortcut

	first  queue.Message // taken already, so that its sender sees that at once
	passed int           // how many spans have been delivered whole
	width  int           // how many spans the next series may have
}

// Progress is the part of a [Series] that the host writes.
type Progress struct {
	Open   bool   // until the core has caught up
	Step   uint8  // one of the constants below
	At     uint32 // the number of the message, from 0
	Serial uint32 // tells this series from earlier ones
}

// Where the host is with a message.
const (
	InDeserialize = iota
	InListener
	InAfterTask
	// TaskEnded is for a host that has no AfterTask.
	TaskEnded
	RunEnded
)

// A Span is consecutive messages of a [Series] for one listener.
type Span struct {
	Listener any
	// First is the first message. Records has the others, each as its length in 8 little-endian bytes and its bytes, padded to 8.
	First, Records []byte
	Count          int
	// Closing is set, perhaps by another thread, when the messages may no longer be delivered.
	Closing *atomic.Bool
	// Target and TimeStamp are set if the host has Deserialize.
	Target    handle.Handle
	TimeStamp float64

	reader  *queue.Reader
	preview queue.Preview // behind this span
}

const (
	// MaxSpans is the most that a series has.
	MaxSpans = 32
	// maxWeight bounds how much a sender's buffered amount can be too high while a series lasts.
	maxWeight = 1 << 16
)

// Ports know what a task would do.
type Ports interface {
	// Describe reports whether a message with that envelope would cause nothing but one call of a listener. If so, it sets the span's
	// listener, and what else is not about the messages.
	Describe(r *queue.Reader, envelope queue.Envelope, span *Span) bool
}

// Begin starts a series with the task that has just been taken for the reader, and adds at most so many more. It returns the number of
// messages, or 0 if that task has to be an ordinary one. The caller then sets the event.
func (s *Series) Begin(ports Ports, r *queue.Reader, tasks *queue.Tasks, more int) int {
	next := r.End.Peek()
	s.Spans = s.Spans[:0]
	if next == nil || !next.IsPlain() {
		return 0
	}
	span := s.addSpan(ports, r, next.Envelope())
	if span == nil {
		return 0
	}
	r.End.Take(&s.first)
	span.First, span.Count = s.first.Data, 1
	s.Guard, s.Progress = nil, Progress{Open: true, Serial: s.Progress.Serial + 1}
	if more == 0 || !tasks.HasItem() {
		return 1
	}
	return 1 + s.extend(ports, tasks, min(more, handle.MostInARow-1))
}

// addSpan returns nil if the message cannot be in a series.
func (s *Series) addSpan(ports Ports, r *queue.Reader, envelope queue.Envelope) *Span {
	s.Spans = slices.Grow(s.Spans, 1)
	span := &s.Spans[:len(s.Spans)+1][len(s.Spans)]
	isPlain := ports.Describe(r, envelope, span)
	if !isPlain {
		return nil
	}
	s.Spans, span.reader = s.Spans[:len(s.Spans)+1], r
	return span
}

// extend adds the tasks that follow the first, as far as they are plain, and returns their number.
func (s *Series) extend(ports Ports, tasks *queue.Tasks, most int) (count int) {
	var stretch queue.Stretch
	var weight uint64
	for reader, left := range tasks.Upcoming {
		preview := s.previewOf(reader)
		for ; left > 0; left -= stretch.Count {
			found := count < most && len(s.Spans) < max(s.width, 2) && preview.Next(min(left, most-count), &stretch)
			weight += stretch.Weight
			if !found || weight > maxWeight {
				return count
			}
			span := s.addSpan(ports, reader, stretch.Envelope)
			if span == nil {
				return count
			}
			span.First, span.Records, span.Count, span.preview = stretch.First, stretch.Records, stretch.Count, preview
			count += stretch.Count
		}
	}
	return count
}

// previewOf returns the place behind the reader's messages that the series has already.
func (s *Series) previewOf(r *queue.Reader) queue.Preview {
	for i := len(s.Spans) - 1; i > 0; i-- {
		if s.Spans[i].reader == r {
			return s.Spans[i].preview
		}
	}
	return r.End.Preview()
}

// MayStayOpen reports whether nobody has to be told when a series that has just begun is over, and its message may stay in memory.
func (s *Series) MayStayOpen() bool {
	return !s.Spans[0].reader.End.IsWatermarkDue() && len(s.first.Data) < maxWeight
}

// End takes the messages that the host has got to, and returns how many those are besides the first. If the host is still within
// the last one's task, it also returns that one's reader, and puts it into m. [Series.TellSenders] must follow.
func (s *Series) End(tasks *queue.Tasks, m *queue.Message) (further int, within *queue.Reader) {
	s.Progress.Open = false
	further, isInTask := int(s.Progress.At), s.Progress.Step < InAfterTask
	*m, s.first = s.first, queue.Message{}
	if further > 0 || !isInTask {
		m.Block.Release()
	}
	last := 0
	for left := further; left > 0; {
		last++
		e, taken := s.Spans[last].reader.End, min(left, s.Spans[last].Count)
		left -= taken
		tasks.TakeItems(taken)
		if left > 0 || !isInTask {
			e.Pass(taken)
			continue
		}
		if taken > 1 {
			e.Pass(taken - 1)
		}
		e.Take(m)
	}
	if !isInTask {
		s.passed, s.width = last+1, min(2*len(s.Spans), MaxSpans)
		return further, nil
	}
	// A listener that uses the dom will do so again, and what was looked up beyond it was in vain.
	s.passed, s.width = last, last+1
	return further, s.Spans[last].reader
}

// TellSenders lets those who wait for a drain know of the messages that have been passed. It may run the host's code.
func (s *Series) TellSenders() {
	var alarms []queue.Alarm
	for i := range s.passed {
		alarm := s.Spans[i].reader.End.CheckWatermark()
		if !alarm.IsSilent() {
			alarms = append(alarms, alarm)
		}
	}
	clear(s.Spans) // so that the collector keeps nothing for them
	each.Finish(alarms, queue.Alarm.Ring)
}
