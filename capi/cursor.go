package main

// #include "cursor.h"
import "C"

import (
	"unsafe"

	"niso/core"
)

// An export that would call listeners does not. It describes the first call in a step, and returns. capi/cursor.c makes that call,
// and then asks for the next step.
//
// A step has addresses of Go's memory as numbers. That memory does not move, and the cursor keeps it alive until the next step.

// These compile only if C and Go agree.
var (
	_ [core.HandleStep]byte      = [C.NISO_HANDLE_STEP]byte{}
	_ [core.MaxSpans]byte        = [C.NISO_MAX_SPANS]byte{}
	_ [core.MaxShortcutRuns]byte = [C.NISO_MAX_SHORTCUT_RUNS]byte{}

	_ [core.CallListener][core.CallDeserialize][core.CallAfterTask][core.CallReportError][core.CallSeries]byte = [C.NISO_CALL_LISTENER][C.NISO_CALL_DESERIALIZE][C.NISO_CALL_AFTER_TASK][C.NISO_CALL_REPORT_ERROR][C.NISO_CALL_SERIES]byte{}
	_ [core.InDeserialize][core.InListener][core.InAfterTask][core.TaskEnded][core.RunEnded]byte               = [C.NISO_IN_DESERIALIZE][C.NISO_IN_LISTENER][C.NISO_IN_AFTER_TASK][C.NISO_TASK_ENDED][C.NISO_RUN_ENDED]byte{}

	_ [unsafe.Offsetof(core.Series{}.Progress.Open)]byte   = [unsafe.Offsetof(C.nisort_progress{}.open)]byte{}
	_ [unsafe.Offsetof(core.Series{}.Progress.Step)]byte   = [unsafe.Offsetof(C.nisort_progress{}.step)]byte{}
	_ [unsafe.Offsetof(core.Series{}.Progress.At)]byte     = [unsafe.Offsetof(C.nisort_progress{}.at)]byte{}
	_ [unsafe.Offsetof(core.Series{}.Progress.Serial)]byte = [unsafe.Offsetof(C.nisort_progress{}.serial)]byte{}
)

// follow takes the results of a method that begins a cursor, and fills in the first step.
func (c *call) follow(cursor *core.Cursor, err error, cStep uintptr) {
	if err != nil {
		c.fail(err)
		return
	}
	step := at[C.nisort_step](cStep)
	step.owner, step.cursor = C.uintptr_t(c.dom.id), C.uint32_t(cursor.Number())
	c.advance(cursor, step)
}

//export nisogo_next_step
func nisogo_next_step(_ uint64, cStep uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	step := at[C.nisort_step](cStep)
	c.find(uintptr(step.owner)) // it cannot have been freed, and is still entered
	c.entered = true
	cursor := c.dom.Cursor(int(step.cursor))
	cursor.Call.Verdict = bool(step.verdict)
	c.advance(cursor, step)
	return
}

// advance leaves the dom entered if there is another step.
func (c *call) advance(cursor *core.Cursor, step *C.nisort_step) {
	c.cursor = cursor
	more := cursor.Next()
	step.kind, step.result = C.uint8_t(cursor.Call.Kind), C.size_t(cursor.Result)
	switch {
	case !more:
	case cursor.Call.Kind == core.CallSeries:
		c.dom.describeSeries(cursor.Series(), step)
	default:
		c.dom.describeCall(&cursor.Call, step)
	}
	c.cursor, c.entered = nil, !more
}

// abandon is for a cursor in which niso has caught a fault of its own.
func (c *call) abandon() {
	defer func() { _ = recover() }() // the first fault is the one to report
	c.cursor.Abandon()
}

func (d *dom) describeCall(call *core.Call, step *C.nisort_step) {
	step.hooks, step.event = addressOf(&d.hooks), C.niso_handle(call.EventHandle)
	if call.Kind == core.CallAfterTask {
		return
	}
	span := at[C.nisort_span](uintptr(step.spans))
	getter, data := inlineOf(call.Event)
	step.getter, span.target = C.int32_t(getter), C.niso_handle(call.TargetHandle)
	span.data, span.data_len = addressOf(cBytes(data)), C.size_t(len(data))
	switch call.Kind {
	case core.CallListener:
		describeListener(call.Listener, span)
	case core.CallDeserialize:
		message := call.Event.(*core.MessageEvent)
		step.port_count, step.attachment_count = C.size_t(len(message.Ports())), C.size_t(len(message.Attachments()))
		step.can_reject_later, span.time_stamp = C.bool(message.CanRejectLater()), C.double(message.TimeStamp())
	default:
	}
}

// dataGetter is the number of the getter that answers with a message's bytes.
var dataGetter, _ = inlineOf(new(core.MessageEvent))

func (d *dom) describeSeries(series *core.Series, step *C.nisort_step) {
	step.hooks, step.event, step.getter = addressOf(&d.hooks), C.niso_handle(series.Event), C.int32_t(dataGetter)
	step.progress, step.guard, step.span_count = addressOf(&series.Progress), addressOf(series.Guard), C.size_t(len(series.Spans))
	shortcut := &series.Shortcut
	step.shortcut = C.nisort_shortcut{
		lane: addressOf(shortcut.Lane), changes: addressOf(shortcut.Changes), buffer: addressOf(unsafe.SliceData(shortcut.Buffer)),
		seen: C.uint32_t(shortcut.Seen), serial: C.uint32_t(series.Progress.Serial),
	}
	spans := at[[C.NISO_MAX_SPANS]C.nisort_span](uintptr(step.spans))
	for i := range series.Spans {
		from, span := &series.Spans[i], &spans[i]
		describeListener(from.Listener, span)
		span.data, span.data_len = addressOf(cBytes(from.First)), C.size_t(len(from.First))
		span.records, span.count, span.closing = addressOf(unsafe.SliceData(from.Records)), C.size_t(from.Count), addressOf(from.Closing)
		span.target, span.time_stamp = C.niso_handle(from.Target), C.double(from.TimeStamp)
	}
}

func describeListener(listener any, span *C.nisort_span) {
	var f *callback
	if handler, isHandler := listener.(*foreignEventHandlerNonNull); isHandler {
		f = &handler.callback
	} else {
		f = &listener.(*foreignEventListener).callback
	}
	span.fn, span.userdata, span.dom = C.uintptr_t(f.fn), C.uintptr_t(f.userdata), C.uintptr_t(f.dom.id)
}

func addressOf[T any](pointer *T) C.uintptr_t { return C.uintptr_t(uintptr(unsafe.Pointer(pointer))) }
