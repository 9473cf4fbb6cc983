package main

// #include "runtime.h"
import "C"

import (
	"math"
	"unsafe"

	"niso/core"
)

// C has a hold on a resource as a niso_attachment, whose userdata is the resource's number, and whose drop is this function.
var dropResource = uintptr(C.nisort_drop_resource)

func giveResource(r core.Resource) attachment {
	return attachment{uintptr(r.Number()), dropResource}
}

// resource returns nil for an attachment of the host's.
func (a attachment) resource() core.Resource {
	if a.drop != dropResource {
		return nil
	}
	return core.FindResource(uint64(a.userdata))
}

//export nisogo_drop_resource
func nisogo_drop_resource(_ uint64, number uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	core.FindResource(uint64(number)).Release()
	return
}

//export nisogo_shared_buffer_new
func nisogo_shared_buffer_new(_ uint64, size, cOut uintptr) (status int32) {
	return makeResource(cOut, func() (core.Resource, error) { return core.NewSharedBuffer(int(size)) })
}

//export nisogo_descriptor_new
func nisogo_descriptor_new(_ uint64, fd int32, cOut uintptr) (status int32) {
	return makeResource(cOut, func() (core.Resource, error) { return core.NewDescriptor(int(fd)) })
}

func makeResource(cOut uintptr, create func() (core.Resource, error)) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	out := outParam[attachment](c, "out", cOut)
	if !c.failed() {
		r, err := create()
		c.yieldResource(out, r, err)
	}
	return
}

func (c *call) yieldResource(out *attachment, r core.Resource, err error) {
	c.fail(err)
	if err == nil {
		*out = giveResource(r)
	}
}

//export nisogo_dom_keep
func nisogo_dom_keep(thread uint64, id uintptr, cEvent uint64, bytes, length, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, id)
	event := readObject[*core.MessageEvent](c, "event", cEvent, "MessageEvent", true)
	data, out := c.readBytes("bytes", span{bytes, length}), outParam[attachment](c, "out", cOut)
	if !c.failed() {
		kept, err := c.dom.Keep(event, data)
		c.yieldResource(out, kept, err)
	}
	return
}

//export nisogo_moved_new
func nisogo_moved_new(_ uint64, bytes, length, offset, cOwner, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	data := view[byte](c, "bytes", span{bytes, length}, math.MaxInt, "bytes")
	owner, out := outParam[attachment](c, "owner", cOwner), outParam[attachment](c, "out", cOut)
	if !c.failed() {
		*out = giveResource(core.NewMoved(data, int(offset), readAttachment(*owner)))
	}
	return
}

//export nisogo_attachment_retain
func nisogo_attachment_retain(_ uint64, cAttachment uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	a := outParam[attachment](c, "attachment", cAttachment)
	if c.failed() {
		return
	}
	if a.resource() == nil {
		c.refuse("the attachment is the host's own, whose holders niso does not count")
		return
	}
	c.retain(a.resource())
	return
}

func (c *call) retain(r core.Resource) {
	retained := r.Retain()
	if !retained {
		c.refuse("the attachment has been dropped by its last holder")
	}
}

//export nisogo_attachment_describe
func nisogo_attachment_describe(_ uint64, cAttachment, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	a, out := outParam[attachment](c, "attachment", cAttachment), outParam[C.niso_attachment_info](c, "out", cOut)
	if c.failed() {
		return
	}
	r := a.resource()
	if r != nil {
		c.retain(r)
	}
	if c.failed() {
		return
	}
	kind, fd, bytes := C.NISO_ATTACHMENT_HOST, -1, []byte(nil)
	*out = C.niso_attachment_info{}
	switch r := r.(type) {
	case *core.SharedBuffer:
		kind, fd, bytes = C.NISO_ATTACHMENT_SHARED_BUFFER, r.FD(), r.Bytes()
	case *core.Descriptor:
		kind, fd = C.NISO_ATTACHMENT_DESCRIPTOR, r.FD()
	case *core.Kept:
		kind, bytes = C.NISO_ATTACHMENT_KEPT, r.Bytes()
	case *core.Moved:
		kind, bytes, out.offset = C.NISO_ATTACHMENT_MOVED, r.Bytes(), C.size_t(r.Offset())
		*(*attachment)(unsafe.Pointer(&out.owner)) = giveAttachment(r.Owner())
	}
	out.kind, out.fd, out.len = C.uint32_t(kind), C.int32_t(fd), C.size_t(len(bytes))
	*(*uintptr)(unsafe.Pointer(&out.ptr)) = uintptr(unsafe.Pointer(cBytes(bytes)))
	if r != nil {
		r.Release()
	}
	return
}
