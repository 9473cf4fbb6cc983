package main

// #include "cursor.h"
import "C"

import (
	"time"
	"unsafe"

	"niso/core"
)

//export nisogo_dom_new
func nisogo_dom_new(_ uint64, options, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	raw, settings := c.readOptions(options)
	out := outParam[uintptr](c, "out", cOut)
	if c.failed() {
		return
	}
	c.register(newDom(raw, settings), out)
	return
}

//export nisogo_dom_new_frame
func nisogo_dom_new_frame(thread uint64, id, options, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, id)
	_, settings := c.readOptions(options)
	out := outParam[uintptr](c, "out", cOut)
	if !c.failed() {
		c.register(&dom{Dom: c.dom.NewFrame(settings), family: c.dom.family, isFrame: true}, out)
	}
	return
}

func (c *call) register(d *dom, out *uintptr) {
	c.fail(doms.add(d))
	if !c.failed() {
		d.members[d], *out = struct{}{}, d.id
		if !d.isFrame {
			d.UseLane(d.id)
			d.hooks.dom = C.uintptr_t(d.id)
		}
	}
}

//export nisogo_dom_close
func nisogo_dom_close(thread uint64, id uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, id)
	if !c.failed() {
		c.dom.Close()
	}
	return
}

//export nisogo_dom_free
func nisogo_dom_free(thread uint64, id uintptr) (status int32) {
	return freeDom(thread, id, (*core.Dom).Free)
}

//export nisogo_dom_free_without_flush
func nisogo_dom_free_without_flush(thread uint64, id uintptr) (status int32) {
	return freeDom(thread, id, (*core.Dom).FreeWithoutFlush)
}

func freeDom(thread uint64, id uintptr, free func(*core.Dom) error) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, id)
	if c.failed() {
		return
	}
	c.fail(free(c.dom.Dom))
	if c.failed() {
		return
	}
	C.nisort_forget_shortcut(C.uintptr_t(id))
	gone := c.dom.members
	if c.dom.isFrame {
		gone = map[*dom]struct{}{c.dom: {}}
	}
	for member := range gone {
		doms.remove(member)
		delete(member.members, member)
	}
	return
}

//export nisogo_dom_run
func nisogo_dom_run(thread uint64, id uintptr, timeoutMs int32, cStep uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, id)
	if timeout := c.readTimeout(timeoutMs); !c.failed() {
		cursor, err := c.dom.BeginRun(timeout)
		c.follow(cursor, err, cStep)
	}
	return
}

func (c *call) readTimeout(milliseconds int32) time.Duration {
	if milliseconds < -1 {
		c.refuse("timeout_ms is %d, but must be -1 or more", milliseconds)
	}
	return time.Duration(milliseconds) * time.Millisecond
}

//export nisogo_dom_run_one
func nisogo_dom_run_one(thread uint64, id, cStep uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, id)
	if !c.failed() {
		cursor, err := c.dom.BeginRunOne()
		c.follow(cursor, err, cStep)
	}
	return
}

//export nisogo_dom_spin
func nisogo_dom_spin(thread uint64, id, cReady uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, id)
	out := outParam[bool](c, "ready", cReady)
	if c.failed() {
		return
	}
	ready, err := c.dom.Spin()
	c.fail(err)
	if err == nil {
		*out = ready
	}
	return
}

//export nisogo_dom_wake
func nisogo_dom_wake(_ uint64, id uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.find(id)
	if !c.failed() {
		c.fail(c.dom.Wake())
	}
	return
}

//export nisogo_dom_report
func nisogo_dom_report(thread uint64, id, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, id)
	if out := outParam[span](c, "out", cOut); !c.failed() {
		*out = giveCopy(c.dom.Report().JSON())
	}
	return
}

//export nisogo_dom_poll_flush
func nisogo_dom_poll_flush(thread uint64, id, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, id)
	if out := outParam[bool](c, "out", cOut); !c.failed() {
		*out = c.dom.PollFlush()
	}
	return
}

//export nisogo_flush_all
func nisogo_flush_all(_ uint64, timeoutMs int32) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.fail(core.FlushAll(time.Duration(timeoutMs) * time.Millisecond))
	return
}

//export nisogo_retain
func nisogo_retain(thread uint64, id uintptr, self uint64) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, id)
	if c.failed() {
		return
	}
	object, err := c.dom.Handles().Retain(core.Handle(self))
	c.fail(err)
	if err == nil {
		// Bytes that a callback read without entering Go are now lent for longer than that callback.
		_, bytes := inlineOf(object)
		c.lend(object, bytes)
	}
	return
}

//export nisogo_release
func nisogo_release(thread uint64, id uintptr, self uint64) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.find(id)
	if !c.failed() {
		c.fail(c.dom.Handles().Release(core.Thread(thread), core.Handle(self)))
	}
	return
}

//export nisogo_interface_name
func nisogo_interface_name(thread uint64, id uintptr, self uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, id)
	object := readObject[core.Object](c, "self", self, "an object", false)
	out := outParam[uintptr](c, "out", cOut)
	if !c.failed() {
		*out = uintptr(unsafe.Pointer(unsafe.StringData(interfaceName(object)))) // a constant, so it never moves
	}
	return
}
