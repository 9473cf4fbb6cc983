// Code generated from the IDL by `make generate`. DO NOT EDIT.

package main

// #include "wrapper.gen.h"
import "C"

import (
	"unsafe"

	"niso/core"
)

// interfaceName returns the name of the object's interface, followed by a NUL.
func interfaceName(object core.Object) string {
	switch object.(type) {
	case *core.EventTarget:
		return "EventTarget\x00"
	case *core.Event:
		return "Event\x00"
	case *core.CustomEvent:
		return "CustomEvent\x00"
	case *core.AbortController:
		return "AbortController\x00"
	case *core.AbortSignal:
		return "AbortSignal\x00"
	case *core.MessagePort:
		return "MessagePort\x00"
	case *core.PortServer:
		return "PortServer\x00"
	case *core.MessageChannel:
		return "MessageChannel\x00"
	case *core.MessageEvent:
		return "MessageEvent\x00"
	case *core.BroadcastChannel:
		return "BroadcastChannel\x00"
	case *core.Window:
		return "Window\x00"
	case *core.WindowProxy:
		return "WindowProxy\x00"
	case *core.Worker:
		return "Worker\x00"
	case *core.WorkerGlobalScope:
		return "WorkerGlobalScope\x00"
	case *core.DedicatedWorkerGlobalScope:
		return "DedicatedWorkerGlobalScope\x00"
	case *core.ErrorEvent:
		return "ErrorEvent\x00"
	}
	return "Object\x00"
}

// inlineOf returns the object's [NisoInline] attribute and the number of its getter, or 0.
func inlineOf(object core.Object) (getter int32, bytes []byte) {
	if self, ok := object.(*core.MessageEvent); ok {
		return 1, self.Data()
	}
	return 0, nil
}

func readAddEventListenerOptionsStruct(c *call, name string, address uintptr) (value core.AddEventListenerOptions) {
	raw := readStruct(c, name, address, *(*rawAddEventListenerOptions)(unsafe.Pointer(&C.nisodefault_add_event_listener_options)))
	value.Capture = raw.Capture
	value.Passive = raw.Passive
	value.Once = raw.Once
	return value
}

func readEventListenerOptionsStruct(c *call, name string, address uintptr) (value core.EventListenerOptions) {
	raw := readStruct(c, name, address, *(*rawEventListenerOptions)(unsafe.Pointer(&C.nisodefault_event_listener_options)))
	value.Capture = raw.Capture
	return value
}

func readEventInitStruct(c *call, name string, address uintptr) (value core.EventInit) {
	raw := readStruct(c, name, address, *(*rawEventInit)(unsafe.Pointer(&C.nisodefault_event_init)))
	value.Bubbles = raw.Bubbles
	value.Cancelable = raw.Cancelable
	value.Composed = raw.Composed
	return value
}

func readCustomEventInitStruct(c *call, name string, address uintptr) (value core.CustomEventInit) {
	raw := readStruct(c, name, address, *(*rawCustomEventInit)(unsafe.Pointer(&C.nisodefault_custom_event_init)))
	value.Bubbles = raw.Bubbles
	value.Cancelable = raw.Cancelable
	value.Composed = raw.Composed
	value.Detail = c.readBytes("niso_custom_event_init.detail", raw.Detail)
	return value
}

func readListenOptionsStruct(c *call, name string, address uintptr) (value core.ListenOptions) {
	raw := readStruct(c, name, address, *(*rawListenOptions)(unsafe.Pointer(&C.nisodefault_listen_options)))
	value.AnyUser = raw.AnyUser
	value.MaxMessageSize = raw.MaxMessageSize
	value.MaxConnections = raw.MaxConnections
	return value
}

func readMessageEventInitStruct(c *call, name string, address uintptr) (value core.MessageEventInit) {
	raw := readStruct(c, name, address, *(*rawMessageEventInit)(unsafe.Pointer(&C.nisodefault_message_event_init)))
	value.Bubbles = raw.Bubbles
	value.Cancelable = raw.Cancelable
	value.Composed = raw.Composed
	value.Data = c.readBytes("niso_message_event_init.data", raw.Data)
	value.Origin = c.readString("niso_message_event_init.origin", raw.Origin)
	value.LastEventID = c.readString("niso_message_event_init.last_event_id", raw.LastEventId)
	value.Source = readObject[core.MessageEventSource](c, "niso_message_event_init.source", raw.Source, "(Window or WindowProxy or MessagePort)", true)
	value.Ports = readList(c, "niso_message_event_init.ports", raw.Ports, func(element uint64) *core.MessagePort {
		return readObject[*core.MessagePort](c, "niso_message_event_init.ports[#]", element, "MessagePort", false)
	})
	return value
}

func readErrorEventInitStruct(c *call, name string, address uintptr) (value core.ErrorEventInit) {
	raw := readStruct(c, name, address, *(*rawErrorEventInit)(unsafe.Pointer(&C.nisodefault_error_event_init)))
	value.Bubbles = raw.Bubbles
	value.Cancelable = raw.Cancelable
	value.Composed = raw.Composed
	value.Message = c.readString("niso_error_event_init.message", raw.Message)
	value.Filename = c.readString("niso_error_event_init.filename", raw.Filename)
	value.Lineno = raw.Lineno
	value.Colno = raw.Colno
	value.Error = c.readBytes("niso_error_event_init.error", raw.Error)
	return value
}

type foreignEventListener struct{ callback }

func readEventListenerCallback(c *call, name string, raw callback, nullable bool) core.EventListener {
	if !c.checkCallback(name, raw, nullable) {
		return nil
	}
	return &foreignEventListener{raw}
}

func (f *foreignEventListener) HandleEvent(inEvent core.AnyEvent) {
	cEvent := lendObject(f.dom, inEvent)
	defer f.dom.Handles().EndLoan(cEvent)
	C.nisocall_event_listener_fn(C.uintptr_t(f.fn), C.uintptr_t(f.userdata), C.uintptr_t(f.dom.id), C.niso_handle(cEvent))
}

type foreignEventHandlerNonNull struct{ callback }

func readEventHandlerNonNullCallback(c *call, name string, raw callback, nullable bool) core.EventHandlerNonNull {
	if !c.checkCallback(name, raw, nullable) {
		return nil
	}
	return &foreignEventHandlerNonNull{raw}
}

func (f *foreignEventHandlerNonNull) HandleEvent(inEvent core.AnyEvent) {
	cEvent := lendObject(f.dom, inEvent)
	defer f.dom.Handles().EndLoan(cEvent)
	C.nisocall_event_handler_non_null_fn(C.uintptr_t(f.fn), C.uintptr_t(f.userdata), C.uintptr_t(f.dom.id), C.niso_handle(cEvent))
}

//export nisogo_event_target_new
func nisogo_event_target_new(thread uint64, cDom uintptr, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result := c.dom.NewEventTarget()
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_event_target_add_event_listener
func nisogo_event_target_add_event_listener(thread uint64, cDom uintptr, cSelf uint64, cType uintptr, cTypeLen uintptr, cCallbackFn uintptr, cCallbackUserdata uintptr, cCallbackDrop uintptr, cOptions uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEventTarget](c, "self", cSelf, "EventTarget", false)
	inType := c.readString("type", span{cType, cTypeLen})
	inCallback := readEventListenerCallback(c, "callback_fn", callback{c.dom, cCallbackFn, cCallbackUserdata, cCallbackDrop}, true)
	inOptions := readAddEventListenerOptionsStruct(c, "options", cOptions)
	if c.failed() {
		return
	}
	self.AsEventTarget().AddEventListener(inType, inCallback, inOptions)
	return
}

//export nisogo_event_target_add_event_listener_until
func nisogo_event_target_add_event_listener_until(thread uint64, cDom uintptr, cSelf uint64, cType uintptr, cTypeLen uintptr, cCallbackFn uintptr, cCallbackUserdata uintptr, cCallbackDrop uintptr, cSignal uint64, cOptions uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEventTarget](c, "self", cSelf, "EventTarget", false)
	inType := c.readString("type", span{cType, cTypeLen})
	inCallback := readEventListenerCallback(c, "callback_fn", callback{c.dom, cCallbackFn, cCallbackUserdata, cCallbackDrop}, true)
	inSignal := readObject[*core.AbortSignal](c, "signal", cSignal, "AbortSignal", false)
	inOptions := readAddEventListenerOptionsStruct(c, "options", cOptions)
	if c.failed() {
		return
	}
	self.AsEventTarget().AddEventListenerUntil(inType, inCallback, inSignal, inOptions)
	return
}

//export nisogo_event_target_remove_event_listener
func nisogo_event_target_remove_event_listener(thread uint64, cDom uintptr, cSelf uint64, cType uintptr, cTypeLen uintptr, cCallbackFn uintptr, cCallbackUserdata uintptr, cOptions uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEventTarget](c, "self", cSelf, "EventTarget", false)
	inType := c.readString("type", span{cType, cTypeLen})
	inCallback := readEventListenerCallback(c, "callback_fn", callback{c.dom, cCallbackFn, cCallbackUserdata, 0}, true)
	inOptions := readEventListenerOptionsStruct(c, "options", cOptions)
	if c.failed() {
		return
	}
	self.AsEventTarget().RemoveEventListener(inType, inCallback, inOptions)
	return
}

//export nisogo_event_target_dispatch_event
func nisogo_event_target_dispatch_event(thread uint64, cDom uintptr, cSelf uint64, cEvent uint64, cOut uintptr, cStep uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEventTarget](c, "self", cSelf, "EventTarget", false)
	inEvent := readObject[core.AnyEvent](c, "event", cEvent, "Event", false)
	outParam[bool](c, "out", cOut)
	if c.failed() {
		return
	}
	cursor, err := self.AsEventTarget().BeginDispatchEvent(inEvent)
	c.follow(cursor, err, cStep)
	return
}

//export nisogo_event_target_fire_event
func nisogo_event_target_fire_event(thread uint64, cDom uintptr, cSelf uint64, cEvent uint64, cOut uintptr, cStep uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEventTarget](c, "self", cSelf, "EventTarget", false)
	inEvent := readObject[core.AnyEvent](c, "event", cEvent, "Event", false)
	outParam[bool](c, "out", cOut)
	if c.failed() {
		return
	}
	cursor, err := self.AsEventTarget().BeginFireEvent(inEvent)
	c.follow(cursor, err, cStep)
	return
}

//export nisogo_event_target_listener_count
func nisogo_event_target_listener_count(thread uint64, cDom uintptr, cSelf uint64, cType uintptr, cTypeLen uintptr, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEventTarget](c, "self", cSelf, "EventTarget", false)
	inType := c.readString("type", span{cType, cTypeLen})
	out := outParam[uint32](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.AsEventTarget().ListenerCount(inType)
	*out = uint32(result)
	return
}

//export nisogo_event_target_remove_all_listeners
func nisogo_event_target_remove_all_listeners(thread uint64, cDom uintptr, cSelf uint64, cType uintptr, cTypeLen uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEventTarget](c, "self", cSelf, "EventTarget", false)
	inType := c.readString("type", span{cType, cTypeLen})
	if c.failed() {
		return
	}
	self.AsEventTarget().RemoveAllListeners(inType)
	return
}

//export nisogo_event_target_set_event_handler
func nisogo_event_target_set_event_handler(thread uint64, cDom uintptr, cSelf uint64, cType uintptr, cTypeLen uintptr, cHandlerFn uintptr, cHandlerUserdata uintptr, cHandlerDrop uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEventTarget](c, "self", cSelf, "EventTarget", false)
	inType := c.readString("type", span{cType, cTypeLen})
	inHandler := readEventHandlerNonNullCallback(c, "handler_fn", callback{c.dom, cHandlerFn, cHandlerUserdata, cHandlerDrop}, true)
	if c.failed() {
		return
	}
	self.AsEventTarget().SetEventHandler(inType, inHandler)
	return
}

//export nisogo_event_new
func nisogo_event_new(thread uint64, cDom uintptr, cType uintptr, cTypeLen uintptr, cEventInitDict uintptr, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inType := c.readString("type", span{cType, cTypeLen})
	inEventInitDict := readEventInitStruct(c, "event_init_dict", cEventInitDict)
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result := c.dom.NewEvent(inType, inEventInitDict)
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_event_get_type
func nisogo_event_get_type(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEvent](c, "self", cSelf, "Event", false)
	out := outParam[span](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.AsEvent().Type()
	*out = giveCopy(result)
	return
}

//export nisogo_event_get_target
func nisogo_event_get_target(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEvent](c, "self", cSelf, "Event", false)
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result := self.AsEvent().Target()
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_event_get_src_element
func nisogo_event_get_src_element(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEvent](c, "self", cSelf, "Event", false)
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result := self.AsEvent().SrcElement()
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_event_get_current_target
func nisogo_event_get_current_target(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEvent](c, "self", cSelf, "Event", false)
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result := self.AsEvent().CurrentTarget()
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_event_composed_path
func nisogo_event_composed_path(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEvent](c, "self", cSelf, "Event", false)
	out := outParam[span](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result := self.AsEvent().ComposedPath()
	*out = giveList(result, func(element core.AnyEventTarget) uint64 {
		return giveObject(c.dom, element)
	})
	return
}

//export nisogo_event_get_event_phase
func nisogo_event_get_event_phase(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEvent](c, "self", cSelf, "Event", false)
	out := outParam[uint16](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.AsEvent().EventPhase()
	*out = uint16(result)
	return
}

//export nisogo_event_stop_propagation
func nisogo_event_stop_propagation(thread uint64, cDom uintptr, cSelf uint64) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEvent](c, "self", cSelf, "Event", false)
	if c.failed() {
		return
	}
	self.AsEvent().StopPropagation()
	return
}

//export nisogo_event_get_cancel_bubble
func nisogo_event_get_cancel_bubble(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEvent](c, "self", cSelf, "Event", false)
	out := outParam[bool](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.AsEvent().CancelBubble()
	*out = bool(result)
	return
}

//export nisogo_event_set_cancel_bubble
func nisogo_event_set_cancel_bubble(thread uint64, cDom uintptr, cSelf uint64, cValue bool) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEvent](c, "self", cSelf, "Event", false)
	inValue := cValue
	if c.failed() {
		return
	}
	self.AsEvent().SetCancelBubble(inValue)
	return
}

//export nisogo_event_stop_immediate_propagation
func nisogo_event_stop_immediate_propagation(thread uint64, cDom uintptr, cSelf uint64) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEvent](c, "self", cSelf, "Event", false)
	if c.failed() {
		return
	}
	self.AsEvent().StopImmediatePropagation()
	return
}

//export nisogo_event_get_bubbles
func nisogo_event_get_bubbles(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEvent](c, "self", cSelf, "Event", false)
	out := outParam[bool](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.AsEvent().Bubbles()
	*out = bool(result)
	return
}

//export nisogo_event_get_cancelable
func nisogo_event_get_cancelable(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEvent](c, "self", cSelf, "Event", false)
	out := outParam[bool](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.AsEvent().Cancelable()
	*out = bool(result)
	return
}

//export nisogo_event_get_return_value
func nisogo_event_get_return_value(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEvent](c, "self", cSelf, "Event", false)
	out := outParam[bool](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.AsEvent().ReturnValue()
	*out = bool(result)
	return
}

//export nisogo_event_set_return_value
func nisogo_event_set_return_value(thread uint64, cDom uintptr, cSelf uint64, cValue bool) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEvent](c, "self", cSelf, "Event", false)
	inValue := cValue
	if c.failed() {
		return
	}
	self.AsEvent().SetReturnValue(inValue)
	return
}

//export nisogo_event_prevent_default
func nisogo_event_prevent_default(thread uint64, cDom uintptr, cSelf uint64) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEvent](c, "self", cSelf, "Event", false)
	if c.failed() {
		return
	}
	self.AsEvent().PreventDefault()
	return
}

//export nisogo_event_get_default_prevented
func nisogo_event_get_default_prevented(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEvent](c, "self", cSelf, "Event", false)
	out := outParam[bool](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.AsEvent().DefaultPrevented()
	*out = bool(result)
	return
}

//export nisogo_event_get_composed
func nisogo_event_get_composed(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEvent](c, "self", cSelf, "Event", false)
	out := outParam[bool](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.AsEvent().Composed()
	*out = bool(result)
	return
}

//export nisogo_event_get_is_trusted
func nisogo_event_get_is_trusted(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEvent](c, "self", cSelf, "Event", false)
	out := outParam[bool](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.AsEvent().IsTrusted()
	*out = bool(result)
	return
}

//export nisogo_event_get_time_stamp
func nisogo_event_get_time_stamp(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEvent](c, "self", cSelf, "Event", false)
	out := outParam[float64](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.AsEvent().TimeStamp()
	*out = float64(result)
	return
}

//export nisogo_event_init_event
func nisogo_event_init_event(thread uint64, cDom uintptr, cSelf uint64, cType uintptr, cTypeLen uintptr, cBubbles bool, cCancelable bool) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEvent](c, "self", cSelf, "Event", false)
	inType := c.readString("type", span{cType, cTypeLen})
	inBubbles := cBubbles
	inCancelable := cCancelable
	if c.failed() {
		return
	}
	self.AsEvent().InitEvent(inType, inBubbles, inCancelable)
	return
}

//export nisogo_event_uninitialize
func nisogo_event_uninitialize(thread uint64, cDom uintptr, cSelf uint64) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyEvent](c, "self", cSelf, "Event", false)
	if c.failed() {
		return
	}
	self.AsEvent().Uninitialize()
	return
}

//export nisogo_custom_event_new
func nisogo_custom_event_new(thread uint64, cDom uintptr, cType uintptr, cTypeLen uintptr, cEventInitDict uintptr, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inType := c.readString("type", span{cType, cTypeLen})
	inEventInitDict := readCustomEventInitStruct(c, "event_init_dict", cEventInitDict)
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result := c.dom.NewCustomEvent(inType, inEventInitDict)
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_custom_event_get_detail
func nisogo_custom_event_get_detail(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.CustomEvent](c, "self", cSelf, "CustomEvent", false)
	out := outParam[span](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.Detail()
	*out = c.lend(self, result)
	return
}

//export nisogo_custom_event_init_custom_event
func nisogo_custom_event_init_custom_event(thread uint64, cDom uintptr, cSelf uint64, cType uintptr, cTypeLen uintptr, cBubbles bool, cCancelable bool, cDetail uintptr, cDetailLen uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.CustomEvent](c, "self", cSelf, "CustomEvent", false)
	inType := c.readString("type", span{cType, cTypeLen})
	inBubbles := cBubbles
	inCancelable := cCancelable
	inDetail := c.readBytes("detail", span{cDetail, cDetailLen})
	if c.failed() {
		return
	}
	self.InitCustomEvent(inType, inBubbles, inCancelable, inDetail)
	return
}

//export nisogo_abort_controller_new
func nisogo_abort_controller_new(thread uint64, cDom uintptr, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result := c.dom.NewAbortController()
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_abort_controller_get_signal
func nisogo_abort_controller_get_signal(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.AbortController](c, "self", cSelf, "AbortController", false)
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result := self.Signal()
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_abort_controller_abort
func nisogo_abort_controller_abort(thread uint64, cDom uintptr, cSelf uint64, cReason uintptr, cReasonLen uintptr, cStep uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.AbortController](c, "self", cSelf, "AbortController", false)
	inReason := c.readBytes("reason", span{cReason, cReasonLen})
	if c.failed() {
		return
	}
	cursor, err := self.BeginAbort(inReason)
	c.follow(cursor, err, cStep)
	return
}

//export nisogo_abort_signal_abort
func nisogo_abort_signal_abort(thread uint64, cDom uintptr, cReason uintptr, cReasonLen uintptr, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inReason := c.readBytes("reason", span{cReason, cReasonLen})
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result := c.dom.AbortSignalAbort(inReason)
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_abort_signal_timeout
func nisogo_abort_signal_timeout(thread uint64, cDom uintptr, cMilliseconds uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inMilliseconds := cMilliseconds
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result := c.dom.AbortSignalTimeout(inMilliseconds)
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_abort_signal_any
func nisogo_abort_signal_any(thread uint64, cDom uintptr, cSignals uintptr, cSignalsLen uintptr, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inSignals := readList(c, "signals", span{cSignals, cSignalsLen}, func(element uint64) *core.AbortSignal {
		return readObject[*core.AbortSignal](c, "signals[#]", element, "AbortSignal", false)
	})
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result, err := c.dom.AbortSignalAny(inSignals...)
	c.fail(err)
	if c.failed() {
		return
	}
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_abort_signal_get_aborted
func nisogo_abort_signal_get_aborted(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.AbortSignal](c, "self", cSelf, "AbortSignal", false)
	out := outParam[bool](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.Aborted()
	*out = bool(result)
	return
}

//export nisogo_abort_signal_get_reason
func nisogo_abort_signal_get_reason(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.AbortSignal](c, "self", cSelf, "AbortSignal", false)
	out := outParam[span](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.Reason()
	*out = c.lend(self, result)
	return
}

//export nisogo_abort_signal_get_reason_id
func nisogo_abort_signal_get_reason_id(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.AbortSignal](c, "self", cSelf, "AbortSignal", false)
	out := outParam[uint64](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.ReasonID()
	*out = uint64(result)
	return
}

//export nisogo_abort_signal_get_onabort
func nisogo_abort_signal_get_onabort(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.AbortSignal](c, "self", cSelf, "AbortSignal", false)
	out := outParam[uintptr](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.OnAbort()
	*out = giveUserdata(result)
	return
}

//export nisogo_abort_signal_set_onabort
func nisogo_abort_signal_set_onabort(thread uint64, cDom uintptr, cSelf uint64, cValueFn uintptr, cValueUserdata uintptr, cValueDrop uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.AbortSignal](c, "self", cSelf, "AbortSignal", false)
	inValue := readEventHandlerNonNullCallback(c, "value_fn", callback{c.dom, cValueFn, cValueUserdata, cValueDrop}, true)
	if c.failed() {
		return
	}
	self.SetOnAbort(inValue)
	return
}

//export nisogo_message_port_send
func nisogo_message_port_send(thread uint64, cDom uintptr, cSelf uint64, cMessage uintptr, cMessageLen uintptr, cTransfer uintptr, cTransferLen uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	inMessage := c.readBytes("message", span{cMessage, cMessageLen})
	inTransfer := readList(c, "transfer", span{cTransfer, cTransferLen}, func(element uint64) *core.MessagePort {
		return readObject[*core.MessagePort](c, "transfer[#]", element, "MessagePort", false)
	})
	if c.failed() {
		return
	}
	c.fail(self.Send(inMessage, inTransfer...))
	return
}

//export nisogo_message_port_send_with_attachments
func nisogo_message_port_send_with_attachments(thread uint64, cDom uintptr, cSelf uint64, cMessage uintptr, cMessageLen uintptr, cTransfer uintptr, cTransferLen uintptr, cAttachments uintptr, cAttachmentsLen uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	inMessage := c.readBytes("message", span{cMessage, cMessageLen})
	inTransfer := readList(c, "transfer", span{cTransfer, cTransferLen}, func(element uint64) *core.MessagePort {
		return readObject[*core.MessagePort](c, "transfer[#]", element, "MessagePort", false)
	})
	inAttachments := readList(c, "attachments", span{cAttachments, cAttachmentsLen}, func(element attachment) core.Attachment {
		return readAttachment(element)
	})
	if c.failed() {
		return
	}
	c.fail(self.SendWithAttachments(inMessage, inTransfer, inAttachments))
	return
}

//export nisogo_message_port_send_segments
func nisogo_message_port_send_segments(thread uint64, cDom uintptr, cSelf uint64, cSegments uintptr, cSegmentsLen uintptr, cTransfer uintptr, cTransferLen uintptr, cAttachments uintptr, cAttachmentsLen uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	inSegments := readList(c, "segments", span{cSegments, cSegmentsLen}, func(element span) []byte {
		return c.readBytes("segments[#]", element)
	})
	inTransfer := readList(c, "transfer", span{cTransfer, cTransferLen}, func(element uint64) *core.MessagePort {
		return readObject[*core.MessagePort](c, "transfer[#]", element, "MessagePort", false)
	})
	inAttachments := readList(c, "attachments", span{cAttachments, cAttachmentsLen}, func(element attachment) core.Attachment {
		return readAttachment(element)
	})
	if c.failed() {
		return
	}
	c.fail(self.SendSegments(inSegments, inTransfer, inAttachments))
	return
}

//export nisogo_message_port_hand_over
func nisogo_message_port_hand_over(thread uint64, cDom uintptr, cSelf uint64, cMessage uintptr, cMessageLen uintptr, cTransfer uintptr, cTransferLen uintptr, cOwners uintptr, cOwnersLen uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	inMessage := c.readBytes("message", span{cMessage, cMessageLen})
	inTransfer := readList(c, "transfer", span{cTransfer, cTransferLen}, func(element uint64) *core.MessagePort {
		return readObject[*core.MessagePort](c, "transfer[#]", element, "MessagePort", false)
	})
	inOwners := readList(c, "owners", span{cOwners, cOwnersLen}, func(element attachment) core.Attachment {
		return readAttachment(element)
	})
	if c.failed() {
		return
	}
	c.fail(self.HandOver(inMessage, inTransfer, inOwners))
	return
}

//export nisogo_message_port_transfer_here
func nisogo_message_port_transfer_here(thread uint64, cDom uintptr, cPorts uintptr, cPortsLen uintptr, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inPorts := readList(c, "ports", span{cPorts, cPortsLen}, func(element uint64) *core.MessagePort {
		return readObject[*core.MessagePort](c, "ports[#]", element, "MessagePort", false)
	})
	out := outParam[span](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result, err := c.dom.TransferHere(inPorts...)
	c.fail(err)
	if c.failed() {
		return
	}
	*out = giveList(result, func(element *core.MessagePort) uint64 {
		return giveObject(c.dom, element)
	})
	return
}

//export nisogo_message_port_export
func nisogo_message_port_export(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	out := outParam[uint64](c, "out", cOut)
	if c.failed() {
		return
	}
	result, err := self.Export()
	c.fail(err)
	if c.failed() {
		return
	}
	*out = uint64(result)
	return
}

//export nisogo_message_port_import
func nisogo_message_port_import(thread uint64, cDom uintptr, cTicket uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inTicket := core.Ticket(cTicket)
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result, err := c.dom.Import(inTicket)
	c.fail(err)
	if c.failed() {
		return
	}
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_message_port_discard_ticket
func nisogo_message_port_discard_ticket(thread uint64, cDom uintptr, cTicket uint64) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inTicket := core.Ticket(cTicket)
	if c.failed() {
		return
	}
	c.fail(c.dom.DiscardTicket(inTicket))
	return
}

//export nisogo_message_port_from_fd
func nisogo_message_port_from_fd(thread uint64, cDom uintptr, cFd int32, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inFd := cFd
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result, err := c.dom.FromFD(inFd)
	c.fail(err)
	if c.failed() {
		return
	}
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_message_port_to_fd
func nisogo_message_port_to_fd(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	out := outParam[int32](c, "out", cOut)
	if c.failed() {
		return
	}
	result, err := self.ToFD()
	c.fail(err)
	if c.failed() {
		return
	}
	*out = int32(result)
	return
}

//export nisogo_message_port_describe_fd
func nisogo_message_port_describe_fd(thread uint64, cDom uintptr, cFd int32, cChildFd int32, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inFd := cFd
	inChildFd := cChildFd
	out := outParam[span](c, "out", cOut)
	if c.failed() {
		return
	}
	result, err := c.dom.DescribeFD(inFd, inChildFd)
	c.fail(err)
	if c.failed() {
		return
	}
	*out = giveCopy(result)
	return
}

//export nisogo_message_port_from_parent
func nisogo_message_port_from_parent(thread uint64, cDom uintptr, cValue uintptr, cValueLen uintptr, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inValue := c.readString("value", span{cValue, cValueLen})
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result, err := c.dom.FromParent(inValue)
	c.fail(err)
	if c.failed() {
		return
	}
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_message_port_listen
func nisogo_message_port_listen(thread uint64, cDom uintptr, cPath uintptr, cPathLen uintptr, cOptions uintptr, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inPath := c.readString("path", span{cPath, cPathLen})
	inOptions := readListenOptionsStruct(c, "options", cOptions)
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result, err := c.dom.Listen(inPath, inOptions)
	c.fail(err)
	if c.failed() {
		return
	}
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_message_port_connect
func nisogo_message_port_connect(thread uint64, cDom uintptr, cPath uintptr, cPathLen uintptr, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inPath := c.readString("path", span{cPath, cPathLen})
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result, err := c.dom.Connect(inPath)
	c.fail(err)
	if c.failed() {
		return
	}
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_message_port_connect_within
func nisogo_message_port_connect_within(thread uint64, cDom uintptr, cPath uintptr, cPathLen uintptr, cTimeoutMs int32, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inPath := c.readString("path", span{cPath, cPathLen})
	inTimeoutMs := cTimeoutMs
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result, err := c.dom.ConnectWithin(inPath, inTimeoutMs)
	c.fail(err)
	if c.failed() {
		return
	}
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_message_port_flush
func nisogo_message_port_flush(thread uint64, cDom uintptr, cTimeoutMs int32) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inTimeoutMs := cTimeoutMs
	if c.failed() {
		return
	}
	c.fail(c.dom.Flush(inTimeoutMs))
	return
}

//export nisogo_message_port_get_failure
func nisogo_message_port_get_failure(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	out := outParam[span](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.Failure()
	*out = giveCopy(result)
	return
}

//export nisogo_message_port_get_peer_pid
func nisogo_message_port_get_peer_pid(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	out := outParam[int64](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.PeerPID()
	*out = int64(result)
	return
}

//export nisogo_message_port_get_disconnected
func nisogo_message_port_get_disconnected(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	out := outParam[bool](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.Disconnected()
	*out = bool(result)
	return
}

//export nisogo_message_port_get_peer_place
func nisogo_message_port_get_peer_place(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	out := outParam[span](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.PeerPlace()
	*out = giveCopy(result)
	return
}

//export nisogo_message_port_get_peer_uid
func nisogo_message_port_get_peer_uid(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	out := outParam[int64](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.PeerUID()
	*out = int64(result)
	return
}

//export nisogo_message_port_get_buffered_amount
func nisogo_message_port_get_buffered_amount(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	out := outParam[uint64](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.BufferedAmount()
	*out = uint64(result)
	return
}

//export nisogo_message_port_watch_drain
func nisogo_message_port_watch_drain(thread uint64, cDom uintptr, cSelf uint64, cMark uint64) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	inMark := cMark
	if c.failed() {
		return
	}
	self.WatchDrain(inMark)
	return
}

//export nisogo_message_port_add_drain_waiter
func nisogo_message_port_add_drain_waiter(thread uint64, cDom uintptr, cSelf uint64, cMark uint64, cWaiterFn uintptr, cWaiterUserdata uintptr, cWaiterDrop uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	inMark := cMark
	inWaiter := readEventListenerCallback(c, "waiter_fn", callback{c.dom, cWaiterFn, cWaiterUserdata, cWaiterDrop}, false)
	if c.failed() {
		return
	}
	self.AddDrainWaiter(inMark, inWaiter)
	return
}

//export nisogo_message_port_remove_drain_waiter
func nisogo_message_port_remove_drain_waiter(thread uint64, cDom uintptr, cSelf uint64, cWaiterFn uintptr, cWaiterUserdata uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	inWaiter := readEventListenerCallback(c, "waiter_fn", callback{c.dom, cWaiterFn, cWaiterUserdata, 0}, false)
	if c.failed() {
		return
	}
	self.RemoveDrainWaiter(inWaiter)
	return
}

//export nisogo_message_port_set_queue_limit
func nisogo_message_port_set_queue_limit(thread uint64, cDom uintptr, cBytes uint64) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inBytes := cBytes
	if c.failed() {
		return
	}
	c.dom.SetQueueLimit(inBytes)
	return
}

//export nisogo_message_port_get_ondrain
func nisogo_message_port_get_ondrain(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	out := outParam[uintptr](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.OnDrain()
	*out = giveUserdata(result)
	return
}

//export nisogo_message_port_set_ondrain
func nisogo_message_port_set_ondrain(thread uint64, cDom uintptr, cSelf uint64, cValueFn uintptr, cValueUserdata uintptr, cValueDrop uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	inValue := readEventHandlerNonNullCallback(c, "value_fn", callback{c.dom, cValueFn, cValueUserdata, cValueDrop}, true)
	if c.failed() {
		return
	}
	self.SetOnDrain(inValue)
	return
}

//export nisogo_message_port_start
func nisogo_message_port_start(thread uint64, cDom uintptr, cSelf uint64) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	if c.failed() {
		return
	}
	self.Start()
	return
}

//export nisogo_message_port_pause
func nisogo_message_port_pause(thread uint64, cDom uintptr, cSelf uint64) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	if c.failed() {
		return
	}
	self.Pause()
	return
}

//export nisogo_message_port_receive
func nisogo_message_port_receive(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result := self.Receive()
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_message_port_wait
func nisogo_message_port_wait(thread uint64, cDom uintptr, cSelf uint64, cTimeoutMs int32, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	inTimeoutMs := cTimeoutMs
	out := outParam[uint16](c, "out", cOut)
	if c.failed() {
		return
	}
	result, err := self.Wait(inTimeoutMs)
	c.fail(err)
	if c.failed() {
		return
	}
	*out = uint16(result)
	return
}

//export nisogo_message_port_close
func nisogo_message_port_close(thread uint64, cDom uintptr, cSelf uint64) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	if c.failed() {
		return
	}
	self.Close()
	return
}

//export nisogo_message_port_get_onmessage
func nisogo_message_port_get_onmessage(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	out := outParam[uintptr](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.OnMessage()
	*out = giveUserdata(result)
	return
}

//export nisogo_message_port_set_onmessage
func nisogo_message_port_set_onmessage(thread uint64, cDom uintptr, cSelf uint64, cValueFn uintptr, cValueUserdata uintptr, cValueDrop uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	inValue := readEventHandlerNonNullCallback(c, "value_fn", callback{c.dom, cValueFn, cValueUserdata, cValueDrop}, true)
	if c.failed() {
		return
	}
	self.SetOnMessage(inValue)
	return
}

//export nisogo_message_port_get_onmessageerror
func nisogo_message_port_get_onmessageerror(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	out := outParam[uintptr](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.OnMessageError()
	*out = giveUserdata(result)
	return
}

//export nisogo_message_port_set_onmessageerror
func nisogo_message_port_set_onmessageerror(thread uint64, cDom uintptr, cSelf uint64, cValueFn uintptr, cValueUserdata uintptr, cValueDrop uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	inValue := readEventHandlerNonNullCallback(c, "value_fn", callback{c.dom, cValueFn, cValueUserdata, cValueDrop}, true)
	if c.failed() {
		return
	}
	self.SetOnMessageError(inValue)
	return
}

//export nisogo_message_port_get_onclose
func nisogo_message_port_get_onclose(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	out := outParam[uintptr](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.OnClose()
	*out = giveUserdata(result)
	return
}

//export nisogo_message_port_set_onclose
func nisogo_message_port_set_onclose(thread uint64, cDom uintptr, cSelf uint64, cValueFn uintptr, cValueUserdata uintptr, cValueDrop uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessagePort](c, "self", cSelf, "MessagePort", false)
	inValue := readEventHandlerNonNullCallback(c, "value_fn", callback{c.dom, cValueFn, cValueUserdata, cValueDrop}, true)
	if c.failed() {
		return
	}
	self.SetOnClose(inValue)
	return
}

//export nisogo_port_server_start
func nisogo_port_server_start(thread uint64, cDom uintptr, cSelf uint64) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.PortServer](c, "self", cSelf, "PortServer", false)
	if c.failed() {
		return
	}
	self.Start()
	return
}

//export nisogo_port_server_accept
func nisogo_port_server_accept(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.PortServer](c, "self", cSelf, "PortServer", false)
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result := self.Accept()
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_port_server_close
func nisogo_port_server_close(thread uint64, cDom uintptr, cSelf uint64) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.PortServer](c, "self", cSelf, "PortServer", false)
	if c.failed() {
		return
	}
	self.Close()
	return
}

//export nisogo_port_server_get_onconnect
func nisogo_port_server_get_onconnect(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.PortServer](c, "self", cSelf, "PortServer", false)
	out := outParam[uintptr](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.OnConnect()
	*out = giveUserdata(result)
	return
}

//export nisogo_port_server_set_onconnect
func nisogo_port_server_set_onconnect(thread uint64, cDom uintptr, cSelf uint64, cValueFn uintptr, cValueUserdata uintptr, cValueDrop uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.PortServer](c, "self", cSelf, "PortServer", false)
	inValue := readEventHandlerNonNullCallback(c, "value_fn", callback{c.dom, cValueFn, cValueUserdata, cValueDrop}, true)
	if c.failed() {
		return
	}
	self.SetOnConnect(inValue)
	return
}

//export nisogo_message_channel_new
func nisogo_message_channel_new(thread uint64, cDom uintptr, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result := c.dom.NewMessageChannel()
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_message_channel_get_port1
func nisogo_message_channel_get_port1(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessageChannel](c, "self", cSelf, "MessageChannel", false)
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result := self.Port1()
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_message_channel_get_port2
func nisogo_message_channel_get_port2(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessageChannel](c, "self", cSelf, "MessageChannel", false)
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result := self.Port2()
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_message_event_new
func nisogo_message_event_new(thread uint64, cDom uintptr, cType uintptr, cTypeLen uintptr, cEventInitDict uintptr, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inType := c.readString("type", span{cType, cTypeLen})
	inEventInitDict := readMessageEventInitStruct(c, "event_init_dict", cEventInitDict)
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result, err := c.dom.NewMessageEvent(inType, inEventInitDict)
	c.fail(err)
	if c.failed() {
		return
	}
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_message_event_get_data
func nisogo_message_event_get_data(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessageEvent](c, "self", cSelf, "MessageEvent", false)
	out := outParam[span](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.Data()
	*out = c.lend(self, result)
	return
}

//export nisogo_message_event_get_origin
func nisogo_message_event_get_origin(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessageEvent](c, "self", cSelf, "MessageEvent", false)
	out := outParam[span](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.Origin()
	*out = giveCopy(result)
	return
}

//export nisogo_message_event_get_last_event_id
func nisogo_message_event_get_last_event_id(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessageEvent](c, "self", cSelf, "MessageEvent", false)
	out := outParam[span](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.LastEventID()
	*out = giveCopy(result)
	return
}

//export nisogo_message_event_get_source
func nisogo_message_event_get_source(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessageEvent](c, "self", cSelf, "MessageEvent", false)
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result := self.Source()
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_message_event_get_ports
func nisogo_message_event_get_ports(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessageEvent](c, "self", cSelf, "MessageEvent", false)
	out := outParam[span](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result := self.Ports()
	*out = giveList(result, func(element *core.MessagePort) uint64 {
		return giveObject(c.dom, element)
	})
	return
}

//export nisogo_message_event_get_attachments
func nisogo_message_event_get_attachments(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessageEvent](c, "self", cSelf, "MessageEvent", false)
	out := outParam[span](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.Attachments()
	*out = giveList(result, func(element core.Attachment) attachment {
		return giveAttachment(element)
	})
	return
}

//export nisogo_message_event_reject
func nisogo_message_event_reject(thread uint64, cDom uintptr, cSelf uint64) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessageEvent](c, "self", cSelf, "MessageEvent", false)
	if c.failed() {
		return
	}
	c.fail(self.Reject())
	return
}

//export nisogo_message_event_restore
func nisogo_message_event_restore(thread uint64, cDom uintptr, cTarget uint64, cOrigin uintptr, cOriginLen uintptr, cTimeStamp float64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inTarget := readObject[core.AnyEventTarget](c, "target", cTarget, "EventTarget", false)
	inOrigin := c.readString("origin", span{cOrigin, cOriginLen})
	inTimeStamp := readFinite(c, "time_stamp", cTimeStamp)
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result := c.dom.Restore(inTarget, inOrigin, inTimeStamp)
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_message_event_init_message_event
func nisogo_message_event_init_message_event(thread uint64, cDom uintptr, cSelf uint64, cType uintptr, cTypeLen uintptr, cBubbles bool, cCancelable bool, cData uintptr, cDataLen uintptr, cOrigin uintptr, cOriginLen uintptr, cLastEventId uintptr, cLastEventIdLen uintptr, cSource uint64, cPorts uintptr, cPortsLen uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.MessageEvent](c, "self", cSelf, "MessageEvent", false)
	inType := c.readString("type", span{cType, cTypeLen})
	inBubbles := cBubbles
	inCancelable := cCancelable
	inData := c.readBytes("data", span{cData, cDataLen})
	inOrigin := c.readString("origin", span{cOrigin, cOriginLen})
	inLastEventId := c.readString("last_event_id", span{cLastEventId, cLastEventIdLen})
	inSource := readObject[core.MessageEventSource](c, "source", cSource, "(Window or WindowProxy or MessagePort)", true)
	inPorts := readList(c, "ports", span{cPorts, cPortsLen}, func(element uint64) *core.MessagePort {
		return readObject[*core.MessagePort](c, "ports[#]", element, "MessagePort", false)
	})
	if c.failed() {
		return
	}
	c.fail(self.InitMessageEvent(inType, inBubbles, inCancelable, inData, inOrigin, inLastEventId, inSource, inPorts))
	return
}

//export nisogo_broadcast_channel_new
func nisogo_broadcast_channel_new(thread uint64, cDom uintptr, cName uintptr, cNameLen uintptr, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inName := c.readString("name", span{cName, cNameLen})
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result := c.dom.NewBroadcastChannel(inName)
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_broadcast_channel_get_name
func nisogo_broadcast_channel_get_name(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.BroadcastChannel](c, "self", cSelf, "BroadcastChannel", false)
	out := outParam[span](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.Name()
	*out = giveCopy(result)
	return
}

//export nisogo_broadcast_channel_send
func nisogo_broadcast_channel_send(thread uint64, cDom uintptr, cSelf uint64, cMessage uintptr, cMessageLen uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.BroadcastChannel](c, "self", cSelf, "BroadcastChannel", false)
	inMessage := c.readBytes("message", span{cMessage, cMessageLen})
	if c.failed() {
		return
	}
	c.fail(self.Send(inMessage))
	return
}

//export nisogo_broadcast_channel_send_with_attachments
func nisogo_broadcast_channel_send_with_attachments(thread uint64, cDom uintptr, cSelf uint64, cMessage uintptr, cMessageLen uintptr, cAttachments uintptr, cAttachmentsLen uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.BroadcastChannel](c, "self", cSelf, "BroadcastChannel", false)
	inMessage := c.readBytes("message", span{cMessage, cMessageLen})
	inAttachments := readList(c, "attachments", span{cAttachments, cAttachmentsLen}, func(element attachment) core.Attachment {
		return readAttachment(element)
	})
	if c.failed() {
		return
	}
	c.fail(self.SendWithAttachments(inMessage, inAttachments))
	return
}

//export nisogo_broadcast_channel_send_segments
func nisogo_broadcast_channel_send_segments(thread uint64, cDom uintptr, cSelf uint64, cSegments uintptr, cSegmentsLen uintptr, cAttachments uintptr, cAttachmentsLen uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.BroadcastChannel](c, "self", cSelf, "BroadcastChannel", false)
	inSegments := readList(c, "segments", span{cSegments, cSegmentsLen}, func(element span) []byte {
		return c.readBytes("segments[#]", element)
	})
	inAttachments := readList(c, "attachments", span{cAttachments, cAttachmentsLen}, func(element attachment) core.Attachment {
		return readAttachment(element)
	})
	if c.failed() {
		return
	}
	c.fail(self.SendSegments(inSegments, inAttachments))
	return
}

//export nisogo_broadcast_channel_receive
func nisogo_broadcast_channel_receive(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.BroadcastChannel](c, "self", cSelf, "BroadcastChannel", false)
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result := self.Receive()
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_broadcast_channel_close
func nisogo_broadcast_channel_close(thread uint64, cDom uintptr, cSelf uint64) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.BroadcastChannel](c, "self", cSelf, "BroadcastChannel", false)
	if c.failed() {
		return
	}
	self.Close()
	return
}

//export nisogo_broadcast_channel_get_closed
func nisogo_broadcast_channel_get_closed(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.BroadcastChannel](c, "self", cSelf, "BroadcastChannel", false)
	out := outParam[bool](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.Closed()
	*out = bool(result)
	return
}

//export nisogo_broadcast_channel_join_group
func nisogo_broadcast_channel_join_group(thread uint64, cDom uintptr, cName uintptr, cNameLen uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inName := c.readString("name", span{cName, cNameLen})
	if c.failed() {
		return
	}
	c.fail(c.dom.JoinGroup(inName))
	return
}

//export nisogo_broadcast_channel_get_onmessage
func nisogo_broadcast_channel_get_onmessage(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.BroadcastChannel](c, "self", cSelf, "BroadcastChannel", false)
	out := outParam[uintptr](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.OnMessage()
	*out = giveUserdata(result)
	return
}

//export nisogo_broadcast_channel_set_onmessage
func nisogo_broadcast_channel_set_onmessage(thread uint64, cDom uintptr, cSelf uint64, cValueFn uintptr, cValueUserdata uintptr, cValueDrop uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.BroadcastChannel](c, "self", cSelf, "BroadcastChannel", false)
	inValue := readEventHandlerNonNullCallback(c, "value_fn", callback{c.dom, cValueFn, cValueUserdata, cValueDrop}, true)
	if c.failed() {
		return
	}
	self.SetOnMessage(inValue)
	return
}

//export nisogo_broadcast_channel_get_onmessageerror
func nisogo_broadcast_channel_get_onmessageerror(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.BroadcastChannel](c, "self", cSelf, "BroadcastChannel", false)
	out := outParam[uintptr](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.OnMessageError()
	*out = giveUserdata(result)
	return
}

//export nisogo_broadcast_channel_set_onmessageerror
func nisogo_broadcast_channel_set_onmessageerror(thread uint64, cDom uintptr, cSelf uint64, cValueFn uintptr, cValueUserdata uintptr, cValueDrop uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.BroadcastChannel](c, "self", cSelf, "BroadcastChannel", false)
	inValue := readEventHandlerNonNullCallback(c, "value_fn", callback{c.dom, cValueFn, cValueUserdata, cValueDrop}, true)
	if c.failed() {
		return
	}
	self.SetOnMessageError(inValue)
	return
}

//export nisogo_window_create_window
func nisogo_window_create_window(thread uint64, cDom uintptr, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result, err := c.dom.CreateWindow()
	c.fail(err)
	if c.failed() {
		return
	}
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_window_send
func nisogo_window_send(thread uint64, cDom uintptr, cSelf uint64, cMessage uintptr, cMessageLen uintptr, cTargetOrigin uintptr, cTargetOriginLen uintptr, cTransfer uintptr, cTransferLen uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.Window](c, "self", cSelf, "Window", false)
	inMessage := c.readBytes("message", span{cMessage, cMessageLen})
	inTargetOrigin := c.readString("target_origin", span{cTargetOrigin, cTargetOriginLen})
	inTransfer := readList(c, "transfer", span{cTransfer, cTransferLen}, func(element uint64) *core.MessagePort {
		return readObject[*core.MessagePort](c, "transfer[#]", element, "MessagePort", false)
	})
	if c.failed() {
		return
	}
	c.fail(self.Send(inMessage, inTargetOrigin, inTransfer...))
	return
}

//export nisogo_window_get_id
func nisogo_window_get_id(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.Window](c, "self", cSelf, "Window", false)
	out := outParam[uint64](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.ID()
	*out = uint64(result)
	return
}

//export nisogo_window_get_onmessage
func nisogo_window_get_onmessage(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.Window](c, "self", cSelf, "Window", false)
	out := outParam[uintptr](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.OnMessage()
	*out = giveUserdata(result)
	return
}

//export nisogo_window_set_onmessage
func nisogo_window_set_onmessage(thread uint64, cDom uintptr, cSelf uint64, cValueFn uintptr, cValueUserdata uintptr, cValueDrop uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.Window](c, "self", cSelf, "Window", false)
	inValue := readEventHandlerNonNullCallback(c, "value_fn", callback{c.dom, cValueFn, cValueUserdata, cValueDrop}, true)
	if c.failed() {
		return
	}
	self.SetOnMessage(inValue)
	return
}

//export nisogo_window_get_onmessageerror
func nisogo_window_get_onmessageerror(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.Window](c, "self", cSelf, "Window", false)
	out := outParam[uintptr](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.OnMessageError()
	*out = giveUserdata(result)
	return
}

//export nisogo_window_set_onmessageerror
func nisogo_window_set_onmessageerror(thread uint64, cDom uintptr, cSelf uint64, cValueFn uintptr, cValueUserdata uintptr, cValueDrop uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.Window](c, "self", cSelf, "Window", false)
	inValue := readEventHandlerNonNullCallback(c, "value_fn", callback{c.dom, cValueFn, cValueUserdata, cValueDrop}, true)
	if c.failed() {
		return
	}
	self.SetOnMessageError(inValue)
	return
}

//export nisogo_window_report_exception
func nisogo_window_report_exception(thread uint64, cDom uintptr, cSelf uint64, cEvent uint64, cStep uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.Window](c, "self", cSelf, "Window", false)
	inEvent := readObject[*core.ErrorEvent](c, "event", cEvent, "ErrorEvent", false)
	if c.failed() {
		return
	}
	cursor, err := self.BeginReportException(inEvent)
	c.follow(cursor, err, cStep)
	return
}

//export nisogo_window_get_onerror
func nisogo_window_get_onerror(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.Window](c, "self", cSelf, "Window", false)
	out := outParam[uintptr](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.OnError()
	*out = giveUserdata(result)
	return
}

//export nisogo_window_set_onerror
func nisogo_window_set_onerror(thread uint64, cDom uintptr, cSelf uint64, cValueFn uintptr, cValueUserdata uintptr, cValueDrop uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.Window](c, "self", cSelf, "Window", false)
	inValue := readEventHandlerNonNullCallback(c, "value_fn", callback{c.dom, cValueFn, cValueUserdata, cValueDrop}, true)
	if c.failed() {
		return
	}
	self.SetOnError(inValue)
	return
}

//export nisogo_window_proxy_find_window
func nisogo_window_proxy_find_window(thread uint64, cDom uintptr, cId uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inId := core.WindowID(cId)
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result, err := c.dom.FindWindow(inId)
	c.fail(err)
	if c.failed() {
		return
	}
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_window_proxy_send_with_attachments
func nisogo_window_proxy_send_with_attachments(thread uint64, cDom uintptr, cSelf uint64, cMessage uintptr, cMessageLen uintptr, cTargetOrigin uintptr, cTargetOriginLen uintptr, cTransfer uintptr, cTransferLen uintptr, cAttachments uintptr, cAttachmentsLen uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.WindowProxy](c, "self", cSelf, "WindowProxy", false)
	inMessage := c.readBytes("message", span{cMessage, cMessageLen})
	inTargetOrigin := c.readString("target_origin", span{cTargetOrigin, cTargetOriginLen})
	inTransfer := readList(c, "transfer", span{cTransfer, cTransferLen}, func(element uint64) *core.MessagePort {
		return readObject[*core.MessagePort](c, "transfer[#]", element, "MessagePort", false)
	})
	inAttachments := readList(c, "attachments", span{cAttachments, cAttachmentsLen}, func(element attachment) core.Attachment {
		return readAttachment(element)
	})
	if c.failed() {
		return
	}
	c.fail(self.SendWithAttachments(inMessage, inTargetOrigin, inTransfer, inAttachments))
	return
}

//export nisogo_window_proxy_send_segments
func nisogo_window_proxy_send_segments(thread uint64, cDom uintptr, cSelf uint64, cSegments uintptr, cSegmentsLen uintptr, cTargetOrigin uintptr, cTargetOriginLen uintptr, cTransfer uintptr, cTransferLen uintptr, cAttachments uintptr, cAttachmentsLen uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.WindowProxy](c, "self", cSelf, "WindowProxy", false)
	inSegments := readList(c, "segments", span{cSegments, cSegmentsLen}, func(element span) []byte {
		return c.readBytes("segments[#]", element)
	})
	inTargetOrigin := c.readString("target_origin", span{cTargetOrigin, cTargetOriginLen})
	inTransfer := readList(c, "transfer", span{cTransfer, cTransferLen}, func(element uint64) *core.MessagePort {
		return readObject[*core.MessagePort](c, "transfer[#]", element, "MessagePort", false)
	})
	inAttachments := readList(c, "attachments", span{cAttachments, cAttachmentsLen}, func(element attachment) core.Attachment {
		return readAttachment(element)
	})
	if c.failed() {
		return
	}
	c.fail(self.SendSegments(inSegments, inTargetOrigin, inTransfer, inAttachments))
	return
}

//export nisogo_window_proxy_check_target_origin
func nisogo_window_proxy_check_target_origin(thread uint64, cDom uintptr, cSelf uint64, cTargetOrigin uintptr, cTargetOriginLen uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.WindowProxy](c, "self", cSelf, "WindowProxy", false)
	inTargetOrigin := c.readString("target_origin", span{cTargetOrigin, cTargetOriginLen})
	if c.failed() {
		return
	}
	c.fail(self.CheckTargetOrigin(inTargetOrigin))
	return
}

//export nisogo_window_proxy_send
func nisogo_window_proxy_send(thread uint64, cDom uintptr, cSelf uint64, cMessage uintptr, cMessageLen uintptr, cTargetOrigin uintptr, cTargetOriginLen uintptr, cTransfer uintptr, cTransferLen uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.WindowProxy](c, "self", cSelf, "WindowProxy", false)
	inMessage := c.readBytes("message", span{cMessage, cMessageLen})
	inTargetOrigin := c.readString("target_origin", span{cTargetOrigin, cTargetOriginLen})
	inTransfer := readList(c, "transfer", span{cTransfer, cTransferLen}, func(element uint64) *core.MessagePort {
		return readObject[*core.MessagePort](c, "transfer[#]", element, "MessagePort", false)
	})
	if c.failed() {
		return
	}
	c.fail(self.Send(inMessage, inTargetOrigin, inTransfer...))
	return
}

//export nisogo_window_proxy_get_id
func nisogo_window_proxy_get_id(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.WindowProxy](c, "self", cSelf, "WindowProxy", false)
	out := outParam[uint64](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.ID()
	*out = uint64(result)
	return
}

//export nisogo_worker_create_worker
func nisogo_worker_create_worker(thread uint64, cDom uintptr, cName uintptr, cNameLen uintptr, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inName := c.readString("name", span{cName, cNameLen})
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result := c.dom.CreateWorker(inName)
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_worker_get_ticket
func nisogo_worker_get_ticket(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.Worker](c, "self", cSelf, "Worker", false)
	out := outParam[uint64](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.Ticket()
	*out = uint64(result)
	return
}

//export nisogo_worker_get_failure
func nisogo_worker_get_failure(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.Worker](c, "self", cSelf, "Worker", false)
	out := outParam[span](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.Failure()
	*out = giveCopy(result)
	return
}

//export nisogo_worker_terminate
func nisogo_worker_terminate(thread uint64, cDom uintptr, cSelf uint64) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.Worker](c, "self", cSelf, "Worker", false)
	if c.failed() {
		return
	}
	self.Terminate()
	return
}

//export nisogo_worker_get_onerror
func nisogo_worker_get_onerror(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.Worker](c, "self", cSelf, "Worker", false)
	out := outParam[uintptr](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.OnError()
	*out = giveUserdata(result)
	return
}

//export nisogo_worker_set_onerror
func nisogo_worker_set_onerror(thread uint64, cDom uintptr, cSelf uint64, cValueFn uintptr, cValueUserdata uintptr, cValueDrop uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.Worker](c, "self", cSelf, "Worker", false)
	inValue := readEventHandlerNonNullCallback(c, "value_fn", callback{c.dom, cValueFn, cValueUserdata, cValueDrop}, true)
	if c.failed() {
		return
	}
	self.SetOnError(inValue)
	return
}

//export nisogo_worker_send
func nisogo_worker_send(thread uint64, cDom uintptr, cSelf uint64, cMessage uintptr, cMessageLen uintptr, cTransfer uintptr, cTransferLen uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.Worker](c, "self", cSelf, "Worker", false)
	inMessage := c.readBytes("message", span{cMessage, cMessageLen})
	inTransfer := readList(c, "transfer", span{cTransfer, cTransferLen}, func(element uint64) *core.MessagePort {
		return readObject[*core.MessagePort](c, "transfer[#]", element, "MessagePort", false)
	})
	if c.failed() {
		return
	}
	c.fail(self.Send(inMessage, inTransfer...))
	return
}

//export nisogo_worker_send_with_attachments
func nisogo_worker_send_with_attachments(thread uint64, cDom uintptr, cSelf uint64, cMessage uintptr, cMessageLen uintptr, cTransfer uintptr, cTransferLen uintptr, cAttachments uintptr, cAttachmentsLen uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.Worker](c, "self", cSelf, "Worker", false)
	inMessage := c.readBytes("message", span{cMessage, cMessageLen})
	inTransfer := readList(c, "transfer", span{cTransfer, cTransferLen}, func(element uint64) *core.MessagePort {
		return readObject[*core.MessagePort](c, "transfer[#]", element, "MessagePort", false)
	})
	inAttachments := readList(c, "attachments", span{cAttachments, cAttachmentsLen}, func(element attachment) core.Attachment {
		return readAttachment(element)
	})
	if c.failed() {
		return
	}
	c.fail(self.SendWithAttachments(inMessage, inTransfer, inAttachments))
	return
}

//export nisogo_worker_send_segments
func nisogo_worker_send_segments(thread uint64, cDom uintptr, cSelf uint64, cSegments uintptr, cSegmentsLen uintptr, cTransfer uintptr, cTransferLen uintptr, cAttachments uintptr, cAttachmentsLen uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.Worker](c, "self", cSelf, "Worker", false)
	inSegments := readList(c, "segments", span{cSegments, cSegmentsLen}, func(element span) []byte {
		return c.readBytes("segments[#]", element)
	})
	inTransfer := readList(c, "transfer", span{cTransfer, cTransferLen}, func(element uint64) *core.MessagePort {
		return readObject[*core.MessagePort](c, "transfer[#]", element, "MessagePort", false)
	})
	inAttachments := readList(c, "attachments", span{cAttachments, cAttachmentsLen}, func(element attachment) core.Attachment {
		return readAttachment(element)
	})
	if c.failed() {
		return
	}
	c.fail(self.SendSegments(inSegments, inTransfer, inAttachments))
	return
}

//export nisogo_worker_get_onmessage
func nisogo_worker_get_onmessage(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.Worker](c, "self", cSelf, "Worker", false)
	out := outParam[uintptr](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.OnMessage()
	*out = giveUserdata(result)
	return
}

//export nisogo_worker_set_onmessage
func nisogo_worker_set_onmessage(thread uint64, cDom uintptr, cSelf uint64, cValueFn uintptr, cValueUserdata uintptr, cValueDrop uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.Worker](c, "self", cSelf, "Worker", false)
	inValue := readEventHandlerNonNullCallback(c, "value_fn", callback{c.dom, cValueFn, cValueUserdata, cValueDrop}, true)
	if c.failed() {
		return
	}
	self.SetOnMessage(inValue)
	return
}

//export nisogo_worker_get_onmessageerror
func nisogo_worker_get_onmessageerror(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.Worker](c, "self", cSelf, "Worker", false)
	out := outParam[uintptr](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.OnMessageError()
	*out = giveUserdata(result)
	return
}

//export nisogo_worker_set_onmessageerror
func nisogo_worker_set_onmessageerror(thread uint64, cDom uintptr, cSelf uint64, cValueFn uintptr, cValueUserdata uintptr, cValueDrop uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.Worker](c, "self", cSelf, "Worker", false)
	inValue := readEventHandlerNonNullCallback(c, "value_fn", callback{c.dom, cValueFn, cValueUserdata, cValueDrop}, true)
	if c.failed() {
		return
	}
	self.SetOnMessageError(inValue)
	return
}

//export nisogo_worker_global_scope_report_exception
func nisogo_worker_global_scope_report_exception(thread uint64, cDom uintptr, cSelf uint64, cEvent uint64, cStep uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyWorkerGlobalScope](c, "self", cSelf, "WorkerGlobalScope", false)
	inEvent := readObject[*core.ErrorEvent](c, "event", cEvent, "ErrorEvent", false)
	if c.failed() {
		return
	}
	cursor, err := self.AsWorkerGlobalScope().BeginReportException(inEvent)
	c.follow(cursor, err, cStep)
	return
}

//export nisogo_worker_global_scope_get_onerror
func nisogo_worker_global_scope_get_onerror(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyWorkerGlobalScope](c, "self", cSelf, "WorkerGlobalScope", false)
	out := outParam[uintptr](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.AsWorkerGlobalScope().OnError()
	*out = giveUserdata(result)
	return
}

//export nisogo_worker_global_scope_set_onerror
func nisogo_worker_global_scope_set_onerror(thread uint64, cDom uintptr, cSelf uint64, cValueFn uintptr, cValueUserdata uintptr, cValueDrop uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[core.AnyWorkerGlobalScope](c, "self", cSelf, "WorkerGlobalScope", false)
	inValue := readEventHandlerNonNullCallback(c, "value_fn", callback{c.dom, cValueFn, cValueUserdata, cValueDrop}, true)
	if c.failed() {
		return
	}
	self.AsWorkerGlobalScope().SetOnError(inValue)
	return
}

//export nisogo_dedicated_worker_global_scope_attach
func nisogo_dedicated_worker_global_scope_attach(thread uint64, cDom uintptr, cTicket uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inTicket := core.Ticket(cTicket)
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result, err := c.dom.Attach(inTicket)
	c.fail(err)
	if c.failed() {
		return
	}
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_dedicated_worker_global_scope_start
func nisogo_dedicated_worker_global_scope_start(thread uint64, cDom uintptr, cSelf uint64) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.DedicatedWorkerGlobalScope](c, "self", cSelf, "DedicatedWorkerGlobalScope", false)
	if c.failed() {
		return
	}
	self.Start()
	return
}

//export nisogo_dedicated_worker_global_scope_fail
func nisogo_dedicated_worker_global_scope_fail(thread uint64, cDom uintptr, cSelf uint64) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.DedicatedWorkerGlobalScope](c, "self", cSelf, "DedicatedWorkerGlobalScope", false)
	if c.failed() {
		return
	}
	self.Fail()
	return
}

//export nisogo_dedicated_worker_global_scope_fail_with
func nisogo_dedicated_worker_global_scope_fail_with(thread uint64, cDom uintptr, cSelf uint64, cCause uintptr, cCauseLen uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.DedicatedWorkerGlobalScope](c, "self", cSelf, "DedicatedWorkerGlobalScope", false)
	inCause := c.readString("cause", span{cCause, cCauseLen})
	if c.failed() {
		return
	}
	self.FailWith(inCause)
	return
}

//export nisogo_dedicated_worker_global_scope_get_name
func nisogo_dedicated_worker_global_scope_get_name(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.DedicatedWorkerGlobalScope](c, "self", cSelf, "DedicatedWorkerGlobalScope", false)
	out := outParam[span](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.Name()
	*out = giveCopy(result)
	return
}

//export nisogo_dedicated_worker_global_scope_close
func nisogo_dedicated_worker_global_scope_close(thread uint64, cDom uintptr, cSelf uint64) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.DedicatedWorkerGlobalScope](c, "self", cSelf, "DedicatedWorkerGlobalScope", false)
	if c.failed() {
		return
	}
	self.Close()
	return
}

//export nisogo_dedicated_worker_global_scope_get_closing
func nisogo_dedicated_worker_global_scope_get_closing(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.DedicatedWorkerGlobalScope](c, "self", cSelf, "DedicatedWorkerGlobalScope", false)
	out := outParam[bool](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.Closing()
	*out = bool(result)
	return
}

//export nisogo_dedicated_worker_global_scope_send
func nisogo_dedicated_worker_global_scope_send(thread uint64, cDom uintptr, cSelf uint64, cMessage uintptr, cMessageLen uintptr, cTransfer uintptr, cTransferLen uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.DedicatedWorkerGlobalScope](c, "self", cSelf, "DedicatedWorkerGlobalScope", false)
	inMessage := c.readBytes("message", span{cMessage, cMessageLen})
	inTransfer := readList(c, "transfer", span{cTransfer, cTransferLen}, func(element uint64) *core.MessagePort {
		return readObject[*core.MessagePort](c, "transfer[#]", element, "MessagePort", false)
	})
	if c.failed() {
		return
	}
	c.fail(self.Send(inMessage, inTransfer...))
	return
}

//export nisogo_dedicated_worker_global_scope_send_with_attachments
func nisogo_dedicated_worker_global_scope_send_with_attachments(thread uint64, cDom uintptr, cSelf uint64, cMessage uintptr, cMessageLen uintptr, cTransfer uintptr, cTransferLen uintptr, cAttachments uintptr, cAttachmentsLen uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.DedicatedWorkerGlobalScope](c, "self", cSelf, "DedicatedWorkerGlobalScope", false)
	inMessage := c.readBytes("message", span{cMessage, cMessageLen})
	inTransfer := readList(c, "transfer", span{cTransfer, cTransferLen}, func(element uint64) *core.MessagePort {
		return readObject[*core.MessagePort](c, "transfer[#]", element, "MessagePort", false)
	})
	inAttachments := readList(c, "attachments", span{cAttachments, cAttachmentsLen}, func(element attachment) core.Attachment {
		return readAttachment(element)
	})
	if c.failed() {
		return
	}
	c.fail(self.SendWithAttachments(inMessage, inTransfer, inAttachments))
	return
}

//export nisogo_dedicated_worker_global_scope_send_segments
func nisogo_dedicated_worker_global_scope_send_segments(thread uint64, cDom uintptr, cSelf uint64, cSegments uintptr, cSegmentsLen uintptr, cTransfer uintptr, cTransferLen uintptr, cAttachments uintptr, cAttachmentsLen uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.DedicatedWorkerGlobalScope](c, "self", cSelf, "DedicatedWorkerGlobalScope", false)
	inSegments := readList(c, "segments", span{cSegments, cSegmentsLen}, func(element span) []byte {
		return c.readBytes("segments[#]", element)
	})
	inTransfer := readList(c, "transfer", span{cTransfer, cTransferLen}, func(element uint64) *core.MessagePort {
		return readObject[*core.MessagePort](c, "transfer[#]", element, "MessagePort", false)
	})
	inAttachments := readList(c, "attachments", span{cAttachments, cAttachmentsLen}, func(element attachment) core.Attachment {
		return readAttachment(element)
	})
	if c.failed() {
		return
	}
	c.fail(self.SendSegments(inSegments, inTransfer, inAttachments))
	return
}

//export nisogo_dedicated_worker_global_scope_get_onmessage
func nisogo_dedicated_worker_global_scope_get_onmessage(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.DedicatedWorkerGlobalScope](c, "self", cSelf, "DedicatedWorkerGlobalScope", false)
	out := outParam[uintptr](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.OnMessage()
	*out = giveUserdata(result)
	return
}

//export nisogo_dedicated_worker_global_scope_set_onmessage
func nisogo_dedicated_worker_global_scope_set_onmessage(thread uint64, cDom uintptr, cSelf uint64, cValueFn uintptr, cValueUserdata uintptr, cValueDrop uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.DedicatedWorkerGlobalScope](c, "self", cSelf, "DedicatedWorkerGlobalScope", false)
	inValue := readEventHandlerNonNullCallback(c, "value_fn", callback{c.dom, cValueFn, cValueUserdata, cValueDrop}, true)
	if c.failed() {
		return
	}
	self.SetOnMessage(inValue)
	return
}

//export nisogo_dedicated_worker_global_scope_get_onmessageerror
func nisogo_dedicated_worker_global_scope_get_onmessageerror(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.DedicatedWorkerGlobalScope](c, "self", cSelf, "DedicatedWorkerGlobalScope", false)
	out := outParam[uintptr](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.OnMessageError()
	*out = giveUserdata(result)
	return
}

//export nisogo_dedicated_worker_global_scope_set_onmessageerror
func nisogo_dedicated_worker_global_scope_set_onmessageerror(thread uint64, cDom uintptr, cSelf uint64, cValueFn uintptr, cValueUserdata uintptr, cValueDrop uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.DedicatedWorkerGlobalScope](c, "self", cSelf, "DedicatedWorkerGlobalScope", false)
	inValue := readEventHandlerNonNullCallback(c, "value_fn", callback{c.dom, cValueFn, cValueUserdata, cValueDrop}, true)
	if c.failed() {
		return
	}
	self.SetOnMessageError(inValue)
	return
}

//export nisogo_error_event_new
func nisogo_error_event_new(thread uint64, cDom uintptr, cType uintptr, cTypeLen uintptr, cEventInitDict uintptr, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	inType := c.readString("type", span{cType, cTypeLen})
	inEventInitDict := readErrorEventInitStruct(c, "event_init_dict", cEventInitDict)
	out := outParam[uint64](c, "out", cOut)
	c.needHandles()
	if c.failed() {
		return
	}
	result := c.dom.NewErrorEvent(inType, inEventInitDict)
	*out = giveObject(c.dom, result)
	return
}

//export nisogo_error_event_get_message
func nisogo_error_event_get_message(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.ErrorEvent](c, "self", cSelf, "ErrorEvent", false)
	out := outParam[span](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.Message()
	*out = giveCopy(result)
	return
}

//export nisogo_error_event_get_filename
func nisogo_error_event_get_filename(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.ErrorEvent](c, "self", cSelf, "ErrorEvent", false)
	out := outParam[span](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.Filename()
	*out = giveCopy(result)
	return
}

//export nisogo_error_event_get_lineno
func nisogo_error_event_get_lineno(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.ErrorEvent](c, "self", cSelf, "ErrorEvent", false)
	out := outParam[uint32](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.Lineno()
	*out = uint32(result)
	return
}

//export nisogo_error_event_get_colno
func nisogo_error_event_get_colno(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.ErrorEvent](c, "self", cSelf, "ErrorEvent", false)
	out := outParam[uint32](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.Colno()
	*out = uint32(result)
	return
}

//export nisogo_error_event_get_error
func nisogo_error_event_get_error(thread uint64, cDom uintptr, cSelf uint64, cOut uintptr) (status int32) {
	c := new(call)
	defer c.reportTo(&status)()
	c.enter(thread, cDom)
	self := readObject[*core.ErrorEvent](c, "self", cSelf, "ErrorEvent", false)
	out := outParam[span](c, "out", cOut)
	if c.failed() {
		return
	}
	result := self.Error()
	*out = c.lend(self, result)
	return
}
