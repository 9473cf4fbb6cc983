package main

// #include "runtime.h"
import "C"

import (
	"slices"
	"strconv"
	"unsafe"

	"niso/core"
)

// maxKeptBatch bounds the list that a dom keeps between calls, and so also how many messages one call receives.
const maxKeptBatch = C.NISO_MAX_RECEIVE_BATCH

// borrowBatch takes the dom's list, so that a call from a wake callback cannot use it too.
func (d *dom) borrowBatch(length int) [][]byte {
	list := slices.Grow(d.batch, length)[:length]
	d.batch = nil
	return list
}

func (d *dom) returnBatch(list [][]byte) {
	if len(list) <= maxKeptBatch {
		clear(list)
		d.batch = list[:0]
	}
}

//export nisogo_message_port_send_batch
func nisogo_message_port_send_batch(thread uint64, id uintptr, self uint64, cMessages, length uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, id)
	port := readObject[*core.MessagePort](c, "self", self, "MessagePort", false)
	spans := view[span](c, "messages", span{cMessages, length}, C.NISO_MAX_LIST_LENGTH, "elements")
	if c.failed() {
		return
	}
	messages := c.dom.borrowBatch(len(spans))
	defer c.dom.returnBatch(messages)
	for i, s := range spans {
		if s.address == 0 && s.length > 0 || s.length > core.MaxMessageSize {
			c.readBytes("messages["+strconv.Itoa(i)+"]", s) // which words the failure
			return
		}
		messages[i] = nil
		if s.length > 0 { // the address of no bytes may be anything, and Go must not see it
			messages[i] = unsafe.Slice(at[byte](s.address), s.length)
		}
	}
	c.fail(port.SendBatch(messages))
	return
}

//export nisogo_message_port_receive_batch
func nisogo_message_port_receive_batch(thread uint64, id uintptr, self uint64, timeoutMs int32, cMessages, length, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, id)
	port := readObject[*core.MessagePort](c, "self", self, "MessagePort", false)
	timeout := c.readTimeout(timeoutMs)
	spans := view[span](c, "messages", span{cMessages, length}, C.NISO_MAX_LIST_LENGTH, "elements")
	out := outParam[uintptr](c, "out", cOut)
	if c.failed() {
		return
	}
	messages := c.dom.borrowBatch(min(len(spans), maxKeptBatch))
	count, err := port.ReceiveBatch(messages, timeout)
	defer c.dom.returnBatch(messages[:count])
	c.fail(err)
	if err != nil {
		return
	}
	for i, message := range messages[:count] {
		spans[i] = span{uintptr(unsafe.Pointer(cBytes(message))), uintptr(len(message))}
	}
	*out = uintptr(count)
	return
}
