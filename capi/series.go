package main

// #include "runtime.h"
import "C"

import "niso/core"

var _ [0]byte = [core.HandleStep - C.NISO_HANDLE_STEP]byte{}

// A series lets C call a listener for several messages in one crossing. The first call that the listener
// makes into Go ends it, so the core never works from stale state.
type series struct {
	progress *C.nisort_series
	open     bool
}

func (d *dom) beginSeries(event core.Object) (*C.nisort_series, []byte) {
	records, count := d.Followers(event)
	if count == 0 {
		return nil, nil
	}
	if d.series.progress == nil {
		d.series.progress = new(C.nisort_series)
	}
	*d.series.progress, d.series.open = C.nisort_series{count: C.size_t(count)}, true
	return d.series.progress, records
}

func (d *dom) endSeries() {
	if s := &d.series; s.open {
		s.open, s.progress.count = false, 0
		d.Fold(int(s.progress.done))
	}
}
