package core

import (
	"niso/core/internal/queue"
	"niso/core/internal/series"
	"niso/core/internal/topic"
)

// A Series is tasks that a foreign host runs by itself, in answer to [CallSeries]. Package internal/series says how.
type Series = series.Series

// What the C wrapper has to agree on.
const (
	InDeserialize   = series.InDeserialize
	InListener      = series.InListener
	InAfterTask     = series.InAfterTask
	TaskEnded       = series.TaskEnded
	RunEnded        = series.RunEnded
	MaxSpans        = series.MaxSpans
	MaxShortcutRuns = series.MaxShortcutRuns
)

// Series returns the one that the host has been asked to run.
func (c *Cursor) Series() *Series { return &c.agent.run.series }

// Describe is [series.Ports.Describe].
func (r *run) Describe(reader *queue.Reader, envelope queue.Envelope, span *series.Span) bool {
	p := endpointOf(reader)
	_, isBroadcast := envelope.(*topic.Topic)
	sole := p.list.Sole(messageType)
	if sole == nil || envelope != nil && !isBroadcast || p.state != portOpen || p.mode != started || p.dom.inert() ||
		p.holds == selfHold && p.forgottenPeer() != nil {
		return false
	}
	span.Listener, span.Closing = sole.Listener, &p.dom.closing
	if p.dom.wants(CallDeserialize) {
		span.Target, span.TimeStamp = p.handle(), p.dom.toTimeStamp(p.dom.stampOfRun())
	}
	return true
}

// beginSeries reports whether the task that the run has just taken begins one.
func (r *run) beginSeries(reader *queue.Reader) bool {
	d, s := r.dom, &r.series
	count := s.Begin(r, reader, &d.tasks, r.limit-r.ran)
	if count == 0 {
		return false
	}
	isLast := count == 1 && (r.ran == r.limit || !d.tasks.HasItem())
	if isLast && !d.inbox.Watched() && d.guard.Depth() == 1 && s.MayStayOpen() {
		s.Guard, r.cursor.Result = d.guard.Word(), r.ran
		offered := d == d.top && !d.wants(CallDeserialize|CallAfterTask) && s.OfferShortcut(&d.tasks, &d.inbox)
		if offered {
			count += MaxShortcutRuns
		}
	}
	s.Event, r.cursor.Call.Kind = d.handles.table.Reserve(count), CallSeries
	return true
}

// catchUp ends the series, if one is open. It comes first in anything that uses the dom.
func (a *agent) catchUp() {
	if a.run.series.Progress.Open {
		a.run.endSeries()
	}
}

// endSeries leaves the run as if it had made each call so far itself.
func (r *run) endSeries() {
	d, s, c := r.dom, &r.series, &r.cursor
	if s.Shortcut.Lane != nil {
		runs := s.EndShortcut()
		d.handles.table.ReturnGenerations(MaxShortcutRuns - runs)
		d.counters.Runs += uint64(runs)
		if runs > 0 {
			d.counters.Tasks, r.ran = d.counters.Tasks+uint64(r.ran+runs-1), 1
		}
	}
	var message queue.Message
	further, within := s.End(&d.tasks, &message)
	r.ran += further
	switch step := s.Progress.Step; step {
	case InDeserialize, InListener:
		c.beginDeliveryOf(endpointOf(within), &message, s.Event+Handle(further)*HandleStep)
		c.Next()
		if step == InListener && c.Call.Kind == CallDeserialize {
			c.Call.Verdict = true
			c.Next()
		}
	case InAfterTask:
		r.step = inAfterTask
	case RunEnded:
		c.endInnermost()
	}
	s.TellSenders()
}
