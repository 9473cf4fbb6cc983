package main

import "C"

import "niso/core"

//export nisogo_dom_fd
func nisogo_dom_fd(thread uint64, id, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, id)
	out := outParam[int32](c, "out", cOut)
	if c.failed() {
		return
	}
	fd, err := c.dom.FD()
	c.fail(err)
	if err == nil {
		*out = int32(fd)
	}
	return
}

// withOther runs a call that uses two doms.
func withOther(thread uint64, id, otherID uintptr, use func(c *call, other *core.Dom)) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, id)
	if otherID == 0 {
		c.refuseNull("other")
	}
	if c.failed() {
		return
	}
	var other call
	other.enter(thread, otherID)
	c.fail(other.err)
	if other.entered {
		defer other.dom.Leave()
		use(c, other.dom.Dom)
	}
	return
}

//export nisogo_dom_fd_add
func nisogo_dom_fd_add(thread uint64, id, otherID, key uintptr) (status int32) {
	return withOther(thread, id, otherID, func(c *call, other *core.Dom) {
		if key == 0 {
			c.refuseNull("key")
		} else {
			c.fail(c.dom.AddToFD(other, key))
		}
	})
}

//export nisogo_dom_fd_remove
func nisogo_dom_fd_remove(thread uint64, id, otherID uintptr) (status int32) {
	return withOther(thread, id, otherID, func(c *call, other *core.Dom) { c.dom.RemoveFromFD(other) })
}

//export nisogo_dom_fd_next_ready
func nisogo_dom_fd_next_ready(thread uint64, id, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, id)
	if out := outParam[uintptr](c, "out", cOut); !c.failed() {
		*out = c.dom.NextReady()
	}
	return
}

//export nisogo_dom_fd_force
func nisogo_dom_fd_force(thread uint64, id uintptr, readable bool) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, id)
	if !c.failed() {
		c.dom.ForceFD(readable)
	}
	return
}
