package main

// #include "runtime.h"
import "C"

import (
	"errors"
	"unsafe"

	"niso/core"
)

// A call is one use of an export. The first failure sticks, and makes the later steps do nothing.
type call struct {
	dom     *dom
	status  *int32
	entered bool
	err     error
	cursor  *core.Cursor // that is being advanced
}

// fail, like refuse, would otherwise be copied into nearly every export.
//
//go:noinline
func (c *call) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

//go:noinline
func (c *call) refuse(format string, args ...any) { c.fail(core.TypeError.Errorf(format, args...)) }

func (c *call) failed() bool { return c.err != nil }

// find looks the dom up, for what is safe from any thread.
func (c *call) find(id uintptr) { c.dom, c.err = doms.find(id) }

// enter also claims the dom for the thread.
func (c *call) enter(thread uint64, id uintptr) {
	c.find(id)
	if c.failed() {
		return
	}
	c.err = c.dom.Enter(core.Thread(thread))
	c.entered = !c.failed()
}

func (c *call) needHandles() {
	if !c.failed() {
		c.err = c.dom.Handles().CheckRoom()
	}
}

// reportTo returns what every export defers. A deferred call with arguments would cost each of them a function of its own.
func (c *call) reportTo(status *int32) (finish func()) {
	// By way of a number, the compiler does not move the status to the heap. No call comes between, so the stack stays where it is.
	address := uintptr(unsafe.Pointer(status))
	c.status = *(**int32)(unsafe.Pointer(&address))
	return c.finish
}

// finish reports the outcome, and keeps a panic from the host.
func (c *call) finish() {
	if cause := recover(); cause != nil {
		c.err = core.InternalError.Errorf("niso caught a fault of its own: %v", cause)
		if c.cursor != nil {
			c.abandon()
		}
	}
	if c.entered {
		c.dom.Leave()
	}
	if c.failed() {
		kind, message := core.Explain(c.err)
		C.nisort_set_error(cChars(message), C.size_t(len(message)), reasonFor(c.err))
		*c.status = int32(kind)
	}
}

// reasonFor returns what niso_last_error_reason says of a failure.
func reasonFor(err error) C.uint32_t {
	if errors.Is(err, core.ErrQueueFull) {
		return C.NISO_REASON_QUEUE_FULL
	}
	return C.NISO_REASON_NONE
}

// at turns the address of C memory back into a pointer. One in the first page, such as that of a field of a NULL struct,
// fails the call. No handler would turn a fault there into a panic.
func at[T any](address uintptr) *T {
	if address-1 < 4095 {
		panic("invalid memory address")
	}
	return *(**T)(unsafe.Pointer(&address))
}

func outParam[T any](c *call, name string, address uintptr) *T {
	if address == 0 {
		c.refuseNull(name)
	}
	return at[T](address)
}

// refuseNull would otherwise be copied into nearly every export.
//
//go:noinline
func (c *call) refuseNull(name string) { c.refuse("%s is NULL", name) }

// empty stands in for no bytes, since C's memcpy and Rust's slices forbid NULL even then.
var empty [1]byte

func cChars(text string) *C.char {
	return (*C.char)(unsafe.Pointer(cBytes(unsafe.Slice(unsafe.StringData(text), len(text)))))
}

func cBytes(bytes []byte) *C.uint8_t {
	if len(bytes) == 0 {
		bytes = empty[:]
	}
	return (*C.uint8_t)(&bytes[0])
}
