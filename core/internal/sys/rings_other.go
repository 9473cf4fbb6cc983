//go:build !linux || niso_portable

package sys

import (
	"errors"
	"sync/atomic"
	"time"
)

// HasSeals says that another process can shrink shared memory, and so make a read of it fatal. Links therefore have no rings
// here. The rest of this file is what only rings use, and is never reached.
const HasSeals = false

// Allocate is for a ring's memory.
func Allocate(_, _ int) error { return errors.ErrUnsupported }

// KeepFromChildren is for a ring's memory.
func KeepFromChildren([]byte) {}

// Words are for sleeping on rings.
type Words struct{}

// CanSleepOnWords returns false.
func CanSleepOnWords() bool { return false }

// Reset does nothing.
func (*Words) Reset() {}

// Add does nothing.
func (*Words) Add(*atomic.Uint32, uint32) {}

// AddShared does nothing.
func (*Words) AddShared(*atomic.Uint32, uint32) {}

// Sleep returns at once.
func (*Words) Sleep(time.Duration) {}

// SleepOnWords is never called.
var SleepOnWords func(list uintptr, count int, deadline time.Duration)

// RouseOtherProcess does nothing.
func RouseOtherProcess(*atomic.Uint32) {}
