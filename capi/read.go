package main

// #include <string.h>
// #include "runtime.h"
import "C"

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"niso/core"
)

// A span is niso_bytes, niso_string or any list: an address and a length.
type span struct{ address, length uintptr }

// view returns C's memory as a slice. It is valid until the export returns.
func view[T any](c *call, name string, s span, limit uintptr, unit string) []T {
	switch {
	case c.failed() || s.length == 0:
	case s.address == 0:
		c.refuse("%s is NULL, but its length is %d", name, s.length)
	case s.length == C.NISO_AUTO_LENGTH:
		c.fail(core.QuotaExceededError.Errorf("%s has %d %s, above the limit of %d; NISO_AUTO_LENGTH is only for strings", name, s.length, unit, limit))
	case s.length > limit:
		c.fail(core.QuotaExceededError.Errorf("%s has %d %s, above the limit of %d", name, s.length, unit, limit))
	default:
		return unsafe.Slice(at[T](s.address), s.length)
	}
	return nil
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
	return string(c.readBytes(name, s))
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
	switch {
	case object == nil:
		c.fail(core.InvalidHandle(core.Handle(handle), name))
	case !ok:
		c.refuse("%s has the type %s, but must be %s", name, strings.TrimSuffix(interfaceName(object), "\x00"), expected)
	}
	return typed
}

// readList puts the index in place of the "[#]" in the name of an element that fails.
func readList[Stored, T any](c *call, name string, s span, read func(Stored) T) []T {
	elements := view[Stored](c, name, s, C.NISO_MAX_LIST, "elements")
	if len(elements) == 0 {
		return nil
	}
	list := make([]T, len(elements))
	for i, element := range elements {
		if list[i] = read(element); c.failed() {
			status, message := core.Explain(c.err)
			c.err = status.Errorf("%s", strings.Replace(message, "[#]", "["+strconv.Itoa(i)+"]", 1))
			return nil
		}
	}
	return list
}

// readStruct lays a caller's struct, which may be from an older or a newer header, over the defaults.
func readStruct[T any](c *call, name string, address uintptr, value T) T {
	if c.failed() || address == 0 {
		return value
	}
	const smallest, largest = unsafe.Sizeof(address), 4096
	size := *at[uintptr](address)
	if size < smallest || size > largest || size%smallest != 0 {
		c.refuse("%s has a struct_size of %d; start from its NISO_..._DEFAULTS", name, size)
		return value
	}
	given := unsafe.Slice(at[byte](address), size)
	known := copy(unsafe.Slice((*byte)(unsafe.Pointer(&value)), unsafe.Sizeof(value)), given)
	if slices.ContainsFunc(given[known:], func(b byte) bool { return b != 0 }) {
		c.fail(core.NotSupportedError.Errorf("%s sets a field that this version of niso does not have", name))
	}
	return value
}
