package main

// #include "runtime.h"
import "C"

import (
	"unsafe"

	"niso/core"
)

// A callback is a C function and its userdata. The generated adapters embed it.
type callback struct {
	dom                *dom
	fn, userdata, drop uintptr
}

// Identity makes two callbacks the same listener if they have the same function and userdata.
func (f *callback) Identity() any { return [2]uintptr{f.fn, f.userdata} }

// Drop tells the host that its userdata is no longer needed.
func (f *callback) Drop() { attachment{f.userdata, f.drop}.release() }

func (f *callback) hostValue() uintptr { return f.userdata }

// checkCallback reports whether there is a function to call.
func (c *call) checkCallback(name string, raw callback, nullable bool) bool {
	if raw.fn == 0 && !nullable {
		c.refuse("%s is NULL", name)
	}
	return raw.fn != 0
}

func giveUserdata(value any) uintptr {
	if foreign, ok := value.(interface{ hostValue() uintptr }); ok {
		return foreign.hostValue()
	}
	return 0
}

// An attachment is niso_attachment.
type attachment struct{ userdata, drop uintptr }

// These compile only if Go and C agree on the struct's size, and on each field's offset and size.
var (
	_ [unsafe.Sizeof(attachment{})]byte = [C.sizeof_niso_attachment]byte{}

	_ [unsafe.Offsetof(attachment{}.userdata)][unsafe.Sizeof(attachment{}.userdata)]byte = [unsafe.Offsetof(C.niso_attachment{}.userdata)][unsafe.Sizeof(C.niso_attachment{}.userdata)]byte{}
	_ [unsafe.Offsetof(attachment{}.drop)][unsafe.Sizeof(attachment{}.drop)]byte         = [unsafe.Offsetof(C.niso_attachment{}.drop)][unsafe.Sizeof(C.niso_attachment{}.drop)]byte{}
)

func (a attachment) release() {
	if a.drop != 0 {
		C.nisort_drop(C.uintptr_t(a.drop), C.uintptr_t(a.userdata))
	}
}

func readAttachment(a attachment) core.Attachment {
	if r := a.resource(); r != nil {
		return core.Attachment{Value: r, Drop: r.Release}
	}
	return core.Attachment{Value: a, Drop: a.release}
}

// giveAttachment includes the drop function, by which a receiver can tell its own attachments from others'.
func giveAttachment(a core.Attachment) attachment {
	if r, ok := a.Value.(core.Resource); ok {
		return giveResource(r)
	}
	foreign, _ := a.Value.(attachment)
	return foreign
}
