package main

// #include "cursor.h"
import "C"

import (
	"time"

	"niso/core"
)

// readOptions also returns those that are not callbacks in the core's form.
func (c *call) readOptions(address uintptr) (rawDomOptions, core.Options) {
	raw := readStruct(c, "options", address, rawDomOptions{})
	return raw, core.Options{
		Origin: c.readString("options.origin", raw.Origin), Counted: true, NoCloseEvents: raw.NoCloseEvents, NoSpin: raw.NoSpin, TakesMoved: raw.TakesMoved,
		CursorCalls: core.CallSeries, FlushTimeout: time.Duration(raw.FlushTimeoutMs) * time.Millisecond, QueueLimit: raw.QueueLimit,
	}
}

func newDom(raw rawDomOptions, options core.Options) *dom {
	d := &dom{family: &family{members: map[*dom]struct{}{}}}
	d.hooks = C.nisort_hooks{userdata: raw.Userdata, after_task: raw.AfterTask, deserialize: raw.Deserialize, report_error: raw.ReportError}
	if raw.Wake != 0 {
		options.Wake = func() { C.nisort_wake(raw.Wake, raw.Userdata) }
	}
	if raw.KeepAlive != 0 {
		options.KeepAlive = func(target core.AnyEventTarget, alive bool) {
			handle := d.Handles().Lend(target)
			defer d.Handles().EndLoan(handle)
			C.nisort_keep_alive(raw.KeepAlive, raw.Userdata, C.uintptr_t(d.id), C.niso_handle(handle), C.bool(alive))
		}
	}
	if raw.Deserialize != 0 {
		options.CursorCalls |= core.CallDeserialize
	}
	if raw.AfterTask != 0 {
		options.CursorCalls |= core.CallAfterTask
	}
	if raw.ReportError != 0 {
		options.CursorCalls |= core.CallReportError
	}
	d.Dom = core.NewDom(options)
	return d
}
