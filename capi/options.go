package main

// #include "runtime.h"
import "C"

import (
	"time"
	"unsafe"

	"niso/core"
)

// rawOptions is niso_dom_options, with numbers for its pointers.
type rawOptions struct {
	_                                                              uintptr // struct_size
	origin                                                         span
	userdata, wake, keepAlive, deserialize, reportError, afterTask C.uintptr_t
	noCloseEvents, noSpin                                          bool
	flushTimeoutMs                                                 uint32
	queueLimit                                                     uint64
}

var _ [unsafe.Sizeof(rawOptions{})]byte = [C.sizeof_niso_dom_options]byte{}

// readOptions also returns those that are not callbacks in the core's form.
func (c *call) readOptions(address uintptr) (rawOptions, core.Options) {
	raw := readStruct(c, "options", address, rawOptions{})
	return raw, core.Options{
		Origin: c.readString("options.origin", raw.origin), Counted: true, NoCloseEvents: raw.noCloseEvents, NoSpin: raw.noSpin,
		ListenersCallHooks: true, FlushTimeout: time.Duration(raw.flushTimeoutMs) * time.Millisecond, QueueLimit: raw.queueLimit,
	}
}

func newDom(raw rawOptions, options core.Options) *dom {
	d := &dom{family: &family{members: map[*dom]struct{}{}}}
	d.series.hooks = C.nisort_hooks{userdata: raw.userdata, after_task: raw.afterTask, deserialize: raw.deserialize}
	if raw.wake != 0 {
		options.Wake = func() { C.nisort_wake(raw.wake, raw.userdata) }
	}
	if raw.keepAlive != 0 {
		options.KeepAlive = func(target core.AnyEventTarget, alive bool) {
			handle := d.Handles().Lend(target)
			defer d.Handles().EndLoan(handle)
			C.nisort_keep_alive(raw.keepAlive, raw.userdata, C.uintptr_t(d.id), C.niso_handle(handle), C.bool(alive))
		}
	}
	if raw.deserialize != 0 {
		options.Deserialize = func(event *core.MessageEvent) bool {
			handles := d.Handles()
			self, target := handles.Lend(event), handles.Lend(event.Target())
			defer handles.EndLoan(self)
			defer handles.EndLoan(target)
			getter, data := inlineOf(event)
			return bool(C.nisort_deserialize(raw.deserialize, raw.userdata, C.uintptr_t(d.id),
				C.niso_handle(self), C.niso_handle(target), C.size_t(len(event.Ports())), C.size_t(len(event.Attachments())),
				C.double(event.TimeStamp()), C.bool(event.CanRejectLater()), C.int32_t(getter), cBytes(data), C.size_t(len(data))))
		}
	}
	if raw.afterTask != 0 {
		options.AfterTask = func() bool { return bool(C.nisort_after_task(raw.afterTask, raw.userdata, C.uintptr_t(d.id))) }
	}
	if raw.reportError != 0 {
		options.ReportError = func(object core.AnyEventTarget, failure *core.ErrorEvent) {
			handles := d.Handles()
			target, event := handles.Lend(object), handles.Lend(failure)
			defer handles.EndLoan(target)
			defer handles.EndLoan(event)
			C.nisort_report_error(raw.reportError, raw.userdata, C.uintptr_t(d.id), C.niso_handle(target), C.niso_handle(event))
		}
	}
	d.Dom = core.NewDom(options)
	return d
}
