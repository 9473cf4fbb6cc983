package main

// #include "runtime.h"
import "C"

import "niso/core"

var _ [0]byte = [core.HandleStep - C.NISO_HANDLE_STEP]byte{}
var _ [0]byte = [core.AfterTaskHook - C.NISO_IN_AFTER_TASK]byte{}
var _ [0]byte = [core.DeserializeHook - C.NISO_IN_DESERIALIZE]byte{}

// A series lets C call a listener for several messages in one crossing. The first call that the listener
// or a hook makes into Go ends it, so the core never works from stale state.
type series struct {
	progress *C.nisort_series
	hooks    C.nisort_hooks
}

func (d *dom) beginSeries(event core.Object) (*C.nisort_series, []byte) {
	records, count := d.Followers(event)
	if !d.TakeHooks(event) && count == 0 {
		return nil, nil
	}
	if d.series.progress == nil {
		d.series.progress = new(C.nisort_series)
	}
	*d.series.progress = C.nisort_series{open: true, count: C.size_t(count), hooks: d.series.hooks}
	if d.series.hooks.deserialize != 0 {
		message := event.(*core.MessageEvent)
		d.series.progress.target = C.niso_handle(d.Handles().Lend(message.Target()))
		d.series.progress.time_stamp = C.double(message.TimeStamp())
	}
	return d.series.progress, records
}

func (d *dom) endSeries() {
	if progress := d.series.progress; progress != nil && progress.open {
		progress.open = false
		d.Fold(int(progress.done), core.Hook(progress.in))
	}
}

// leaveSeries follows the crossing. It accepts nil.
func (d *dom) leaveSeries(progress *C.nisort_series) {
	if progress == nil {
		return
	}
	d.endSeries()
	d.Handles().EndLoan(core.Handle(progress.target))
	if progress.in != C.NISO_IN_LISTENER {
		d.EndInHook(bool(progress.verdict))
	}
}
