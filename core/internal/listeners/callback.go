// Package listeners keeps the callbacks that wait for something: those of an event target in order, and drain waiters by their marks.
// L is the type of a listener. The package calls none.
package listeners

import "reflect"

// Identity returns what tells the listener from others.
func Identity(listener any) any {
	identity := listener
	if identified, ok := listener.(interface{ Identity() any }); ok {
		identity = identified.Identity()
	}
	if identity != nil && !reflect.ValueOf(identity).Comparable() {
		return new(byte) // equal to nothing, where == would panic
	}
	return identity
}

// Drop tells a listener that wants to know that it is no longer needed. It accepts nil.
func Drop(listener any) {
	if dropper, ok := listener.(interface{ Drop() }); ok {
		dropper.Drop()
	}
}

// A Callback is a listener in a target's care. It is dropped when it is retired and not running.
type Callback[L any] struct {
	Listener L
	// Retiring, unless nil, is called when the listener leaves its list.
	Retiring func()
	running  int32
	retired  bool
	Flags    Flags
}

// Flags are the options of a listener in one byte, and whether it is a handler attribute.
type Flags uint8

// The flags.
const (
	Capturing Flags = 1 << iota
	Passive
	Once
	Attribute
)

// Is reports whether the callback has the flag.
func (c *Callback[L]) Is(flag Flags) bool { return c.Flags&flag != 0 }

// Enter counts a call as running until [Callback.Leave].
func (c *Callback[L]) Enter() { c.running++ }

// Leave may drop the listener.
func (c *Callback[L]) Leave() {
	c.running--
	if c.running == 0 && c.retired {
		Drop(c.Listener)
	}
}

// Retire drops the listener, now or after its calls.
func (c *Callback[L]) Retire() {
	c.retired = true
	if c.Retiring != nil {
		defer c.Retiring()
	}
	if c.running == 0 {
		Drop(c.Listener)
	}
}
