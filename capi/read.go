package main

// #include <string.h>
// #include "runtime.h"
import "C"

import (
	"math"
	"slices"
	"strings"
	"unsafe"

	"niso/core"
)

// A span is niso_bytes, niso_string or any list: an address and a length. structs.gen.go checks its layout.
type span struct{ address, length uintptr }

// view returns C's memory as a slice. It is valid until the export returns.
func view[T any](c *call, name string, s span, limit uintptr, unit string) []T {
	if c.failed() || s.length == 0 {
		return nil
	}
	if s.address == 0 || s.length > limit {
		c.refuseSpan(name, s, limit, unit)
		return nil
	}
	return unsafe.Slice(at[T](s.address), s.length)
}

func (c *call) refuseSpan(name string, s span, limit uintptr, unit string) {
	switch {
	case s.address == 0:
		c.refuse("%s is NULL, but its length is %d", name, s.length)
	case s.length == C.NISO_AUTO_LENGTH:
		c.fail(core.QuotaExceededError.Errorf("%s has %d %s, above the limit of %d; NISO_AUTO_LENGTH is only for strings", name, s.length, unit, limit))
	default:
		c.fail(core.QuotaExceededError.Errorf("%s has %d %s, above the limit of %d", name, s.length, unit, limit))
	}
}

// readBytes does not copy: the core copies what it keeps.
func (c *call) readBytes(name string, s span) []byte {
	return view[byte](c, name, s, core.MaxMessageSize, "bytes")
}

func (c *call) readString(name string, s span) string {
	if s.length == C.NISO_AUTO_LENGTH {
		if s.address == 0 {
			c.refuse("%s is NULL", name)
			return ""
		}
		s.length = uintptr(C.strlen(at[C.char](s.address)))
	}
	bytes := c.readBytes(name, s)
	const worthKeeping = 256
	if !c.entered || len(bytes) > worthKeeping {
		return string(bytes)
	}
	// A flood of messages to one origin would otherwise leave more garbage than the messages take.
	if c.dom.text != string(bytes) {
		c.dom.text = string(bytes)
	}
	return c.dom.text
}

func (c *call) readEnum(name string, s span, values ...string) string {
	value := c.readString(name, s)
	if !slices.Contains(values, value) {
		c.refuse("%s is %.100q, but must be one of %q", name, value, slices.Clone(values))
	}
	return value
}

func readFinite[T float32 | float64](c *call, name string, value T) T {
	if math.IsNaN(float64(value)) || math.IsInf(float64(value), 0) {
		c.refuse("%s is %v, but must be finite", name, value)
	}
	return value
}

func readOptional[T any](address uintptr, read func() T) *T {
	if address == 0 {
		return nil
	}
	return new(read())
}

func readObject[T core.Object](c *call, name string, handle uint64, expected string, nullable bool) (typed T) {
	if c.failed() || handle == 0 && nullable {
		return typed
	}
	object := c.dom.Handles().Object(core.Handle(handle))
	typed, ok := object.(T)
	if !ok {
		c.refuseObject(object, name, handle, expected)
	}
	return typed
}

// refuseObject is apart from readObject, of which the library has a copy for each type.
func (c *call) refuseObject(object core.Object, name string, handle uint64, expected string) {
	if object == nil {
		c.fail(core.InvalidHandle(core.Handle(handle), name))
	} else {
		c.refuse("%s has the type %s, but must be %s", name, strings.TrimSuffix(interfaceName(object), "\x00"), expected)
	}
}

// readList puts the index in place of the "[#]" in the name of an element that fails.
func readList[Stored, T any](c *call, name string, s span, read func(Stored) T) []T {
	elements := view[Stored](c, name, s, C.NISO_MAX_LIST_LENGTH, "elements")
	if len(elements) == 0 {
		return nil
	}
	list := make([]T, len(elements))
	for i, element := range elements {
		list[i] = read(element)
		if c.failed() {
			c.nameElement(i)
			return nil
		}
	}
	return list
}

func (c *call) nameElement(index int) {
	status, message := core.Explain(c.err)
	before, after, found := strings.Cut(message, "[#]")
	if found {
		c.err = status.Errorf("%s[%d]%s", before, index, after)
	}
}

// readStruct lays a caller's struct, which may be from an older or a newer header, over the defaults.
func readStruct[T any](c *call, name string, address uintptr, value T) T {
	if !c.failed() && address != 0 {
		c.layOver(unsafe.Slice((*byte)(unsafe.Pointer(&value)), unsafe.Sizeof(value)), name, address)
	}
	return value
}

func (c *call) layOver(defaults []byte, name string, address uintptr) {
	const smallest, largest = unsafe.Sizeof(address), 4096
	size := *at[uintptr](address)
	if size < smallest || size > largest || size%smallest != 0 {
		c.refuse("%s has a struct_size of %d; start from its NISO_..._DEFAULTS", name, size)
		return
	}
	given := unsafe.Slice(at[byte](address), size)
	known := copy(defaults, given)
	if slices.ContainsFunc(given[known:], func(b byte) bool { return b != 0 }) {
		c.fail(core.NotSupportedError.Errorf("%s sets a field that this version of niso does not have", name))
	}
}
