package core

// These let a listener of a foreign host go on to further messages. That was always the core's to offer, and it no longer does.

// A Hook is one of the [Options] that a host calls before or after its listener.
//
// Deprecated: Follow a [Cursor], and run its [Series].
type Hook uint8

// The hooks.
//
// Deprecated: See [Hook].
const (
	NoHook Hook = iota
	AfterTaskHook
	DeserializeHook
)

// TakeHooks returns false: the dom calls its hooks itself.
//
// Deprecated: See [Hook].
func (d *Dom) TakeHooks(Object) bool { return false }

// Followers returns no messages: the dom calls the listener for each.
//
// Deprecated: See [Hook].
func (d *Dom) Followers(Object) (records []byte, count int) { return nil, 0 }

// Fold does nothing.
//
// Deprecated: See [Hook].
func (d *Dom) Fold(int, Hook) {}

// EndInHook does nothing.
//
// Deprecated: See [Hook].
func (d *Dom) EndInHook(bool) {}
