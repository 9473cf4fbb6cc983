// Code generated from the IDL by `make generate`. DO NOT EDIT.

package nisosobek

import (
	"github.com/grafana/sobek"

	"niso/core"
)

const version = "0.1.0"

const reasonQueueFull = 1

func toOptional[T any](value sobek.Value, convert func(sobek.Value) T) *T {
	if isNull(value) {
		return nil
	}
	return new(convert(value))
}

func fromOptional[T any](value *T, convert func(T) sobek.Value) sobek.Value {
	if value == nil {
		return sobek.Null()
	}
	return convert(*value)
}

func interfaceName(object core.Object) string {
	switch object.(type) {
	case *core.EventTarget:
		return "EventTarget"
	case *core.Event:
		return "Event"
	case *core.CustomEvent:
		return "CustomEvent"
	case *core.AbortController:
		return "AbortController"
	case *core.AbortSignal:
		return "AbortSignal"
	case *core.MessagePort:
		return "MessagePort"
	case *core.PortServer:
		return "PortServer"
	case *core.MessageChannel:
		return "MessageChannel"
	case *core.MessageEvent:
		return "MessageEvent"
	case *core.BroadcastChannel:
		return "BroadcastChannel"
	case *core.Window:
		return "Window"
	case *core.WindowProxy:
		return "WindowProxy"
	case *core.Worker:
		return "Worker"
	case *core.WorkerGlobalScope:
		return "WorkerGlobalScope"
	case *core.DedicatedWorkerGlobalScope:
		return "DedicatedWorkerGlobalScope"
	case *core.ErrorEvent:
		return "ErrorEvent"
	}
	return "Object"
}

func (h *Host) toAddEventListenerOptions(value sobek.Value) (fields core.AddEventListenerOptions) {
	if isNull(value) {
		return fields
	}
	fields.Capture = element(value, 0).ToBoolean()
	fields.Passive = element(value, 1).ToBoolean()
	fields.Once = element(value, 2).ToBoolean()
	return fields
}

func (h *Host) toEventListenerOptions(value sobek.Value) (fields core.EventListenerOptions) {
	if isNull(value) {
		return fields
	}
	fields.Capture = element(value, 0).ToBoolean()
	return fields
}

func (h *Host) toEventInit(value sobek.Value) (fields core.EventInit) {
	if isNull(value) {
		return fields
	}
	fields.Bubbles = element(value, 0).ToBoolean()
	fields.Cancelable = element(value, 1).ToBoolean()
	fields.Composed = element(value, 2).ToBoolean()
	return fields
}

func (h *Host) toCustomEventInit(value sobek.Value) (fields core.CustomEventInit) {
	if isNull(value) {
		return fields
	}
	fields.Bubbles = element(value, 0).ToBoolean()
	fields.Cancelable = element(value, 1).ToBoolean()
	fields.Composed = element(value, 2).ToBoolean()
	return fields
}

func (h *Host) toListenOptions(value sobek.Value) (fields core.ListenOptions) {
	if isNull(value) {
		return fields
	}
	fields.AnyUser = element(value, 0).ToBoolean()
	fields.MaxMessageSize = uint32(element(value, 1).ToInteger())
	fields.MaxConnections = uint32(element(value, 2).ToInteger())
	return fields
}

func (h *Host) toMessageEventInit(value sobek.Value) (fields core.MessageEventInit) {
	if isNull(value) {
		return fields
	}
	fields.Bubbles = element(value, 0).ToBoolean()
	fields.Cancelable = element(value, 1).ToBoolean()
	fields.Composed = element(value, 2).ToBoolean()
	fields.Origin = toWTF8(element(value, 4))
	fields.LastEventID = toWTF8(element(value, 5))
	fields.Source = toObject[core.MessageEventSource](h, element(value, 6), true)
	fields.Ports = toList(element(value, 7), func(each sobek.Value) *core.MessagePort { return toObject[*core.MessagePort](h, each, false) })
	return fields
}

func (h *Host) toErrorEventInit(value sobek.Value) (fields core.ErrorEventInit) {
	if isNull(value) {
		return fields
	}
	fields.Bubbles = element(value, 0).ToBoolean()
	fields.Cancelable = element(value, 1).ToBoolean()
	fields.Composed = element(value, 2).ToBoolean()
	fields.Message = toWTF8(element(value, 3))
	fields.Filename = toWTF8(element(value, 4))
	fields.Lineno = uint32(element(value, 5).ToInteger())
	fields.Colno = uint32(element(value, 6).ToInteger())
	return fields
}

type scriptEventListener struct{ callback }

func (h *Host) toEventListener(value sobek.Value) core.EventListener {
	if value.ToInteger() == 0 {
		return nil
	}
	return scriptEventListener{callback{h, value.ToInteger()}}
}

func (f scriptEventListener) HandleEvent(in0 core.AnyEvent) {
	h := f.host
	handle0 := lend(h, in0)
	defer h.dom.Handles().EndLoan(handle0)
	h.callScript(firstIDLCallback+0, h.vm.ToValue(f.id), h.fromHandle(handle0))
}

type scriptEventHandlerNonNull struct{ callback }

func (h *Host) toEventHandlerNonNull(value sobek.Value) core.EventHandlerNonNull {
	if value.ToInteger() == 0 {
		return nil
	}
	return scriptEventHandlerNonNull{callback{h, value.ToInteger()}}
}

func (f scriptEventHandlerNonNull) HandleEvent(in0 core.AnyEvent) {
	h := f.host
	handle0 := lend(h, in0)
	defer h.dom.Handles().EndLoan(handle0)
	h.callScript(firstIDLCallback+1, h.vm.ToValue(f.id), h.fromHandle(handle0))
}

var idlFunctions = map[string]native{
	"event_target_new": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return own(h, h.toDom(call.Argument(0)).NewEventTarget())
	},
	"event_target_add_event_listener": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[core.AnyEventTarget](h, call.Argument(0), false).AsEventTarget().AddEventListener(toWTF8(call.Argument(1)), h.toEventListener(call.Argument(2)), h.toAddEventListenerOptions(call.Argument(3)))
		return sobek.Undefined()
	},
	"event_target_add_event_listener_until": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[core.AnyEventTarget](h, call.Argument(0), false).AsEventTarget().AddEventListenerUntil(toWTF8(call.Argument(1)), h.toEventListener(call.Argument(2)), toObject[*core.AbortSignal](h, call.Argument(3), false), h.toAddEventListenerOptions(call.Argument(4)))
		return sobek.Undefined()
	},
	"event_target_remove_event_listener": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[core.AnyEventTarget](h, call.Argument(0), false).AsEventTarget().RemoveEventListener(toWTF8(call.Argument(1)), h.toEventListener(call.Argument(2)), h.toEventListenerOptions(call.Argument(3)))
		return sobek.Undefined()
	},
	"event_target_dispatch_event": func(h *Host, call sobek.FunctionCall) sobek.Value {
		result, err := toObject[core.AnyEventTarget](h, call.Argument(0), false).AsEventTarget().DispatchEvent(toObject[core.AnyEvent](h, call.Argument(1), false))
		h.check(err)
		return h.vm.ToValue(result)
	},
	"event_target_fire_event": func(h *Host, call sobek.FunctionCall) sobek.Value {
		result, err := toObject[core.AnyEventTarget](h, call.Argument(0), false).AsEventTarget().FireEvent(toObject[core.AnyEvent](h, call.Argument(1), false))
		h.check(err)
		return h.vm.ToValue(result)
	},
	"event_target_listener_count": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(toObject[core.AnyEventTarget](h, call.Argument(0), false).AsEventTarget().ListenerCount(toWTF8(call.Argument(1))))
	},
	"event_target_remove_all_listeners": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[core.AnyEventTarget](h, call.Argument(0), false).AsEventTarget().RemoveAllListeners(toWTF8(call.Argument(1)))
		return sobek.Undefined()
	},
	"event_target_set_event_handler": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[core.AnyEventTarget](h, call.Argument(0), false).AsEventTarget().SetEventHandler(toWTF8(call.Argument(1)), h.toEventHandlerNonNull(call.Argument(2)))
		return sobek.Undefined()
	},
	"event_new": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return own(h, h.toDom(call.Argument(0)).NewEvent(toWTF8(call.Argument(1)), h.toEventInit(call.Argument(2))))
	},
	"event_get_type": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromWTF8(toObject[core.AnyEvent](h, call.Argument(0), false).AsEvent().Type())
	},
	"event_get_target": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return own(h, toObject[core.AnyEvent](h, call.Argument(0), false).AsEvent().Target())
	},
	"event_get_src_element": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return own(h, toObject[core.AnyEvent](h, call.Argument(0), false).AsEvent().SrcElement())
	},
	"event_get_current_target": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return own(h, toObject[core.AnyEvent](h, call.Argument(0), false).AsEvent().CurrentTarget())
	},
	"event_composed_path": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return fromList(h, toObject[core.AnyEvent](h, call.Argument(0), false).AsEvent().ComposedPath(), func(each core.AnyEventTarget) sobek.Value { return own(h, each) })
	},
	"event_get_event_phase": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(toObject[core.AnyEvent](h, call.Argument(0), false).AsEvent().EventPhase())
	},
	"event_stop_propagation": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[core.AnyEvent](h, call.Argument(0), false).AsEvent().StopPropagation()
		return sobek.Undefined()
	},
	"event_get_cancel_bubble": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(toObject[core.AnyEvent](h, call.Argument(0), false).AsEvent().CancelBubble())
	},
	"event_set_cancel_bubble": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[core.AnyEvent](h, call.Argument(0), false).AsEvent().SetCancelBubble(call.Argument(1).ToBoolean())
		return sobek.Undefined()
	},
	"event_stop_immediate_propagation": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[core.AnyEvent](h, call.Argument(0), false).AsEvent().StopImmediatePropagation()
		return sobek.Undefined()
	},
	"event_get_bubbles": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(toObject[core.AnyEvent](h, call.Argument(0), false).AsEvent().Bubbles())
	},
	"event_get_cancelable": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(toObject[core.AnyEvent](h, call.Argument(0), false).AsEvent().Cancelable())
	},
	"event_get_return_value": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(toObject[core.AnyEvent](h, call.Argument(0), false).AsEvent().ReturnValue())
	},
	"event_set_return_value": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[core.AnyEvent](h, call.Argument(0), false).AsEvent().SetReturnValue(call.Argument(1).ToBoolean())
		return sobek.Undefined()
	},
	"event_prevent_default": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[core.AnyEvent](h, call.Argument(0), false).AsEvent().PreventDefault()
		return sobek.Undefined()
	},
	"event_get_default_prevented": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(toObject[core.AnyEvent](h, call.Argument(0), false).AsEvent().DefaultPrevented())
	},
	"event_get_composed": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(toObject[core.AnyEvent](h, call.Argument(0), false).AsEvent().Composed())
	},
	"event_get_is_trusted": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(toObject[core.AnyEvent](h, call.Argument(0), false).AsEvent().IsTrusted())
	},
	"event_get_time_stamp": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(toObject[core.AnyEvent](h, call.Argument(0), false).AsEvent().TimeStamp())
	},
	"event_init_event": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[core.AnyEvent](h, call.Argument(0), false).AsEvent().InitEvent(toWTF8(call.Argument(1)), call.Argument(2).ToBoolean(), call.Argument(3).ToBoolean())
		return sobek.Undefined()
	},
	"event_uninitialize": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[core.AnyEvent](h, call.Argument(0), false).AsEvent().Uninitialize()
		return sobek.Undefined()
	},
	"custom_event_new": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return own(h, h.toDom(call.Argument(0)).NewCustomEvent(toWTF8(call.Argument(1)), h.toCustomEventInit(call.Argument(2))))
	},
	"custom_event_get_detail": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.copyBytes(toObject[*core.CustomEvent](h, call.Argument(0), false).Detail())
	},
	"custom_event_init_custom_event": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.CustomEvent](h, call.Argument(0), false).InitCustomEvent(toWTF8(call.Argument(1)), call.Argument(2).ToBoolean(), call.Argument(3).ToBoolean(), nil)
		return sobek.Undefined()
	},
	"abort_controller_new": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return own(h, h.toDom(call.Argument(0)).NewAbortController())
	},
	"abort_controller_get_signal": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return own(h, toObject[*core.AbortController](h, call.Argument(0), false).Signal())
	},
	"abort_controller_abort": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.AbortController](h, call.Argument(0), false).Abort(nil)
		return sobek.Undefined()
	},
	"abort_signal_abort": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return own(h, h.toDom(call.Argument(0)).AbortSignalAbort(nil))
	},
	"abort_signal_timeout": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return own(h, h.toDom(call.Argument(0)).AbortSignalTimeout(uint64(call.Argument(1).ToInteger())))
	},
	"abort_signal_any": func(h *Host, call sobek.FunctionCall) sobek.Value {
		result, err := h.toDom(call.Argument(0)).AbortSignalAny(toList(call.Argument(1), func(each sobek.Value) *core.AbortSignal { return toObject[*core.AbortSignal](h, each, false) })...)
		h.check(err)
		return own(h, result)
	},
	"abort_signal_get_aborted": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(toObject[*core.AbortSignal](h, call.Argument(0), false).Aborted())
	},
	"abort_signal_get_reason": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.copyBytes(toObject[*core.AbortSignal](h, call.Argument(0), false).Reason())
	},
	"abort_signal_get_reason_id": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(toObject[*core.AbortSignal](h, call.Argument(0), false).ReasonID())
	},
	"abort_signal_get_onabort": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromCallback(toObject[*core.AbortSignal](h, call.Argument(0), false).OnAbort())
	},
	"abort_signal_set_onabort": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.AbortSignal](h, call.Argument(0), false).SetOnAbort(h.toEventHandlerNonNull(call.Argument(1)))
		return sobek.Undefined()
	},
	"message_port_send": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(toObject[*core.MessagePort](h, call.Argument(0), false).Send(toBytes(call.Argument(1)), toList(call.Argument(2), func(each sobek.Value) *core.MessagePort { return toObject[*core.MessagePort](h, each, false) })...))
		return sobek.Undefined()
	},
	"message_port_send_with_attachments": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(toObject[*core.MessagePort](h, call.Argument(0), false).SendWithAttachments(toBytes(call.Argument(1)), toList(call.Argument(2), func(each sobek.Value) *core.MessagePort { return toObject[*core.MessagePort](h, each, false) }), toList(call.Argument(3), func(each sobek.Value) core.Attachment { return toAttachment(each) })))
		return sobek.Undefined()
	},
	"message_port_send_segments": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(toObject[*core.MessagePort](h, call.Argument(0), false).SendSegments(toList(call.Argument(1), func(each sobek.Value) []byte { return toBytes(each) }), toList(call.Argument(2), func(each sobek.Value) *core.MessagePort { return toObject[*core.MessagePort](h, each, false) }), toList(call.Argument(3), func(each sobek.Value) core.Attachment { return toAttachment(each) })))
		return sobek.Undefined()
	},
	"message_port_hand_over": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(toObject[*core.MessagePort](h, call.Argument(0), false).HandOver(toBytes(call.Argument(1)), toList(call.Argument(2), func(each sobek.Value) *core.MessagePort { return toObject[*core.MessagePort](h, each, false) }), toList(call.Argument(3), func(each sobek.Value) core.Attachment { return toAttachment(each) })))
		return sobek.Undefined()
	},
	"message_port_transfer_here": func(h *Host, call sobek.FunctionCall) sobek.Value {
		result, err := h.toDom(call.Argument(0)).TransferHere(toList(call.Argument(1), func(each sobek.Value) *core.MessagePort { return toObject[*core.MessagePort](h, each, false) })...)
		h.check(err)
		return fromList(h, result, func(each *core.MessagePort) sobek.Value { return own(h, each) })
	},
	"message_port_export": func(h *Host, call sobek.FunctionCall) sobek.Value {
		result, err := toObject[*core.MessagePort](h, call.Argument(0), false).Export()
		h.check(err)
		return h.vm.ToValue(uint64(result))
	},
	"message_port_import": func(h *Host, call sobek.FunctionCall) sobek.Value {
		result, err := h.toDom(call.Argument(0)).Import(core.Ticket(call.Argument(1).ToInteger()))
		h.check(err)
		return own(h, result)
	},
	"message_port_discard_ticket": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(h.toDom(call.Argument(0)).DiscardTicket(core.Ticket(call.Argument(1).ToInteger())))
		return sobek.Undefined()
	},
	"message_port_from_fd": func(h *Host, call sobek.FunctionCall) sobek.Value {
		result, err := h.toDom(call.Argument(0)).FromFD(int32(call.Argument(1).ToInteger()))
		h.check(err)
		return own(h, result)
	},
	"message_port_to_fd": func(h *Host, call sobek.FunctionCall) sobek.Value {
		result, err := toObject[*core.MessagePort](h, call.Argument(0), false).ToFD()
		h.check(err)
		return h.vm.ToValue(result)
	},
	"message_port_describe_fd": func(h *Host, call sobek.FunctionCall) sobek.Value {
		result, err := h.toDom(call.Argument(0)).DescribeFD(int32(call.Argument(1).ToInteger()), int32(call.Argument(2).ToInteger()))
		h.check(err)
		return h.fromWTF8(result)
	},
	"message_port_from_parent": func(h *Host, call sobek.FunctionCall) sobek.Value {
		result, err := h.toDom(call.Argument(0)).FromParent(toWTF8(call.Argument(1)))
		h.check(err)
		return own(h, result)
	},
	"message_port_listen": func(h *Host, call sobek.FunctionCall) sobek.Value {
		result, err := h.toDom(call.Argument(0)).Listen(toWTF8(call.Argument(1)), h.toListenOptions(call.Argument(2)))
		h.check(err)
		return own(h, result)
	},
	"message_port_connect": func(h *Host, call sobek.FunctionCall) sobek.Value {
		result, err := h.toDom(call.Argument(0)).Connect(toWTF8(call.Argument(1)))
		h.check(err)
		return own(h, result)
	},
	"message_port_connect_within": func(h *Host, call sobek.FunctionCall) sobek.Value {
		result, err := h.toDom(call.Argument(0)).ConnectWithin(toWTF8(call.Argument(1)), int32(call.Argument(2).ToInteger()))
		h.check(err)
		return own(h, result)
	},
	"message_port_flush": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(h.toDom(call.Argument(0)).Flush(int32(call.Argument(1).ToInteger())))
		return sobek.Undefined()
	},
	"message_port_get_failure": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromWTF8(toObject[*core.MessagePort](h, call.Argument(0), false).Failure())
	},
	"message_port_get_peer_pid": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(toObject[*core.MessagePort](h, call.Argument(0), false).PeerPID())
	},
	"message_port_get_disconnected": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(toObject[*core.MessagePort](h, call.Argument(0), false).Disconnected())
	},
	"message_port_get_peer_place": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromWTF8(toObject[*core.MessagePort](h, call.Argument(0), false).PeerPlace())
	},
	"message_port_get_peer_uid": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(toObject[*core.MessagePort](h, call.Argument(0), false).PeerUID())
	},
	"message_port_get_buffered_amount": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(toObject[*core.MessagePort](h, call.Argument(0), false).BufferedAmount())
	},
	"message_port_watch_drain": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.MessagePort](h, call.Argument(0), false).WatchDrain(uint64(call.Argument(1).ToInteger()))
		return sobek.Undefined()
	},
	"message_port_add_drain_waiter": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.MessagePort](h, call.Argument(0), false).AddDrainWaiter(uint64(call.Argument(1).ToInteger()), h.toEventListener(call.Argument(2)))
		return sobek.Undefined()
	},
	"message_port_remove_drain_waiter": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.MessagePort](h, call.Argument(0), false).RemoveDrainWaiter(h.toEventListener(call.Argument(1)))
		return sobek.Undefined()
	},
	"message_port_set_queue_limit": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.toDom(call.Argument(0)).SetQueueLimit(uint64(call.Argument(1).ToInteger()))
		return sobek.Undefined()
	},
	"message_port_get_ondrain": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromCallback(toObject[*core.MessagePort](h, call.Argument(0), false).OnDrain())
	},
	"message_port_set_ondrain": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.MessagePort](h, call.Argument(0), false).SetOnDrain(h.toEventHandlerNonNull(call.Argument(1)))
		return sobek.Undefined()
	},
	"message_port_start": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.MessagePort](h, call.Argument(0), false).Start()
		return sobek.Undefined()
	},
	"message_port_pause": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.MessagePort](h, call.Argument(0), false).Pause()
		return sobek.Undefined()
	},
	"message_port_receive": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return own(h, toObject[*core.MessagePort](h, call.Argument(0), false).Receive())
	},
	"message_port_wait": func(h *Host, call sobek.FunctionCall) sobek.Value {
		result, err := toObject[*core.MessagePort](h, call.Argument(0), false).Wait(int32(call.Argument(1).ToInteger()))
		h.check(err)
		return h.vm.ToValue(result)
	},
	"message_port_close": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.MessagePort](h, call.Argument(0), false).Close()
		return sobek.Undefined()
	},
	"message_port_get_onmessage": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromCallback(toObject[*core.MessagePort](h, call.Argument(0), false).OnMessage())
	},
	"message_port_set_onmessage": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.MessagePort](h, call.Argument(0), false).SetOnMessage(h.toEventHandlerNonNull(call.Argument(1)))
		return sobek.Undefined()
	},
	"message_port_get_onmessageerror": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromCallback(toObject[*core.MessagePort](h, call.Argument(0), false).OnMessageError())
	},
	"message_port_set_onmessageerror": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.MessagePort](h, call.Argument(0), false).SetOnMessageError(h.toEventHandlerNonNull(call.Argument(1)))
		return sobek.Undefined()
	},
	"message_port_get_onclose": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromCallback(toObject[*core.MessagePort](h, call.Argument(0), false).OnClose())
	},
	"message_port_set_onclose": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.MessagePort](h, call.Argument(0), false).SetOnClose(h.toEventHandlerNonNull(call.Argument(1)))
		return sobek.Undefined()
	},
	"port_server_start": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.PortServer](h, call.Argument(0), false).Start()
		return sobek.Undefined()
	},
	"port_server_accept": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return own(h, toObject[*core.PortServer](h, call.Argument(0), false).Accept())
	},
	"port_server_close": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.PortServer](h, call.Argument(0), false).Close()
		return sobek.Undefined()
	},
	"port_server_get_onconnect": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromCallback(toObject[*core.PortServer](h, call.Argument(0), false).OnConnect())
	},
	"port_server_set_onconnect": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.PortServer](h, call.Argument(0), false).SetOnConnect(h.toEventHandlerNonNull(call.Argument(1)))
		return sobek.Undefined()
	},
	"message_channel_new": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return own(h, h.toDom(call.Argument(0)).NewMessageChannel())
	},
	"message_channel_get_port1": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return own(h, toObject[*core.MessageChannel](h, call.Argument(0), false).Port1())
	},
	"message_channel_get_port2": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return own(h, toObject[*core.MessageChannel](h, call.Argument(0), false).Port2())
	},
	"message_event_new": func(h *Host, call sobek.FunctionCall) sobek.Value {
		result, err := h.toDom(call.Argument(0)).NewMessageEvent(toWTF8(call.Argument(1)), h.toMessageEventInit(call.Argument(2)))
		h.check(err)
		return own(h, result)
	},
	"message_event_get_data": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.copyBytes(toObject[*core.MessageEvent](h, call.Argument(0), false).Data())
	},
	"message_event_get_origin": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromWTF8(toObject[*core.MessageEvent](h, call.Argument(0), false).Origin())
	},
	"message_event_get_last_event_id": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromWTF8(toObject[*core.MessageEvent](h, call.Argument(0), false).LastEventID())
	},
	"message_event_get_source": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return own(h, toObject[*core.MessageEvent](h, call.Argument(0), false).Source())
	},
	"message_event_get_ports": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return fromList(h, toObject[*core.MessageEvent](h, call.Argument(0), false).Ports(), func(each *core.MessagePort) sobek.Value { return own(h, each) })
	},
	"message_event_get_attachments": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return fromList(h, toObject[*core.MessageEvent](h, call.Argument(0), false).Attachments(), func(each core.Attachment) sobek.Value { return h.fromAttachment(each) })
	},
	"message_event_reject": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(toObject[*core.MessageEvent](h, call.Argument(0), false).Reject())
		return sobek.Undefined()
	},
	"message_event_restore": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return own(h, h.toDom(call.Argument(0)).Restore(toObject[core.AnyEventTarget](h, call.Argument(1), false), toWTF8(call.Argument(2)), call.Argument(3).ToFloat()))
	},
	"message_event_init_message_event": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(toObject[*core.MessageEvent](h, call.Argument(0), false).InitMessageEvent(toWTF8(call.Argument(1)), call.Argument(2).ToBoolean(), call.Argument(3).ToBoolean(), nil, toWTF8(call.Argument(5)), toWTF8(call.Argument(6)), toObject[core.MessageEventSource](h, call.Argument(7), true), toList(call.Argument(8), func(each sobek.Value) *core.MessagePort { return toObject[*core.MessagePort](h, each, false) })))
		return sobek.Undefined()
	},
	"broadcast_channel_new": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return own(h, h.toDom(call.Argument(0)).NewBroadcastChannel(toWTF8(call.Argument(1))))
	},
	"broadcast_channel_get_name": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromWTF8(toObject[*core.BroadcastChannel](h, call.Argument(0), false).Name())
	},
	"broadcast_channel_send": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(toObject[*core.BroadcastChannel](h, call.Argument(0), false).Send(toBytes(call.Argument(1))))
		return sobek.Undefined()
	},
	"broadcast_channel_send_with_attachments": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(toObject[*core.BroadcastChannel](h, call.Argument(0), false).SendWithAttachments(toBytes(call.Argument(1)), toList(call.Argument(2), func(each sobek.Value) core.Attachment { return toAttachment(each) })))
		return sobek.Undefined()
	},
	"broadcast_channel_send_segments": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(toObject[*core.BroadcastChannel](h, call.Argument(0), false).SendSegments(toList(call.Argument(1), func(each sobek.Value) []byte { return toBytes(each) }), toList(call.Argument(2), func(each sobek.Value) core.Attachment { return toAttachment(each) })))
		return sobek.Undefined()
	},
	"broadcast_channel_receive": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return own(h, toObject[*core.BroadcastChannel](h, call.Argument(0), false).Receive())
	},
	"broadcast_channel_close": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.BroadcastChannel](h, call.Argument(0), false).Close()
		return sobek.Undefined()
	},
	"broadcast_channel_get_closed": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(toObject[*core.BroadcastChannel](h, call.Argument(0), false).Closed())
	},
	"broadcast_channel_join_group": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(h.toDom(call.Argument(0)).JoinGroup(toWTF8(call.Argument(1))))
		return sobek.Undefined()
	},
	"broadcast_channel_get_onmessage": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromCallback(toObject[*core.BroadcastChannel](h, call.Argument(0), false).OnMessage())
	},
	"broadcast_channel_set_onmessage": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.BroadcastChannel](h, call.Argument(0), false).SetOnMessage(h.toEventHandlerNonNull(call.Argument(1)))
		return sobek.Undefined()
	},
	"broadcast_channel_get_onmessageerror": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromCallback(toObject[*core.BroadcastChannel](h, call.Argument(0), false).OnMessageError())
	},
	"broadcast_channel_set_onmessageerror": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.BroadcastChannel](h, call.Argument(0), false).SetOnMessageError(h.toEventHandlerNonNull(call.Argument(1)))
		return sobek.Undefined()
	},
	"window_create_window": func(h *Host, call sobek.FunctionCall) sobek.Value {
		result, err := h.toDom(call.Argument(0)).CreateWindow()
		h.check(err)
		return own(h, result)
	},
	"window_send": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(toObject[*core.Window](h, call.Argument(0), false).Send(toBytes(call.Argument(1)), toWTF8(call.Argument(2)), toList(call.Argument(3), func(each sobek.Value) *core.MessagePort { return toObject[*core.MessagePort](h, each, false) })...))
		return sobek.Undefined()
	},
	"window_get_id": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(uint64(toObject[*core.Window](h, call.Argument(0), false).ID()))
	},
	"window_get_onmessage": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromCallback(toObject[*core.Window](h, call.Argument(0), false).OnMessage())
	},
	"window_set_onmessage": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.Window](h, call.Argument(0), false).SetOnMessage(h.toEventHandlerNonNull(call.Argument(1)))
		return sobek.Undefined()
	},
	"window_get_onmessageerror": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromCallback(toObject[*core.Window](h, call.Argument(0), false).OnMessageError())
	},
	"window_set_onmessageerror": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.Window](h, call.Argument(0), false).SetOnMessageError(h.toEventHandlerNonNull(call.Argument(1)))
		return sobek.Undefined()
	},
	"window_report_exception": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(toObject[*core.Window](h, call.Argument(0), false).ReportException(toObject[*core.ErrorEvent](h, call.Argument(1), false)))
		return sobek.Undefined()
	},
	"window_get_onerror": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromCallback(toObject[*core.Window](h, call.Argument(0), false).OnError())
	},
	"window_set_onerror": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.Window](h, call.Argument(0), false).SetOnError(h.toEventHandlerNonNull(call.Argument(1)))
		return sobek.Undefined()
	},
	"window_proxy_find_window": func(h *Host, call sobek.FunctionCall) sobek.Value {
		result, err := h.toDom(call.Argument(0)).FindWindow(core.WindowID(call.Argument(1).ToInteger()))
		h.check(err)
		return own(h, result)
	},
	"window_proxy_send_with_attachments": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(toObject[*core.WindowProxy](h, call.Argument(0), false).SendWithAttachments(toBytes(call.Argument(1)), toWTF8(call.Argument(2)), toList(call.Argument(3), func(each sobek.Value) *core.MessagePort { return toObject[*core.MessagePort](h, each, false) }), toList(call.Argument(4), func(each sobek.Value) core.Attachment { return toAttachment(each) })))
		return sobek.Undefined()
	},
	"window_proxy_send_segments": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(toObject[*core.WindowProxy](h, call.Argument(0), false).SendSegments(toList(call.Argument(1), func(each sobek.Value) []byte { return toBytes(each) }), toWTF8(call.Argument(2)), toList(call.Argument(3), func(each sobek.Value) *core.MessagePort { return toObject[*core.MessagePort](h, each, false) }), toList(call.Argument(4), func(each sobek.Value) core.Attachment { return toAttachment(each) })))
		return sobek.Undefined()
	},
	"window_proxy_check_target_origin": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(toObject[*core.WindowProxy](h, call.Argument(0), false).CheckTargetOrigin(toWTF8(call.Argument(1))))
		return sobek.Undefined()
	},
	"window_proxy_send": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(toObject[*core.WindowProxy](h, call.Argument(0), false).Send(toBytes(call.Argument(1)), toWTF8(call.Argument(2)), toList(call.Argument(3), func(each sobek.Value) *core.MessagePort { return toObject[*core.MessagePort](h, each, false) })...))
		return sobek.Undefined()
	},
	"window_proxy_get_id": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(uint64(toObject[*core.WindowProxy](h, call.Argument(0), false).ID()))
	},
	"worker_create_worker": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return own(h, h.toDom(call.Argument(0)).CreateWorker(toWTF8(call.Argument(1))))
	},
	"worker_get_ticket": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(uint64(toObject[*core.Worker](h, call.Argument(0), false).Ticket()))
	},
	"worker_get_failure": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromWTF8(toObject[*core.Worker](h, call.Argument(0), false).Failure())
	},
	"worker_terminate": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.Worker](h, call.Argument(0), false).Terminate()
		return sobek.Undefined()
	},
	"worker_get_onerror": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromCallback(toObject[*core.Worker](h, call.Argument(0), false).OnError())
	},
	"worker_set_onerror": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.Worker](h, call.Argument(0), false).SetOnError(h.toEventHandlerNonNull(call.Argument(1)))
		return sobek.Undefined()
	},
	"worker_send": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(toObject[*core.Worker](h, call.Argument(0), false).Send(toBytes(call.Argument(1)), toList(call.Argument(2), func(each sobek.Value) *core.MessagePort { return toObject[*core.MessagePort](h, each, false) })...))
		return sobek.Undefined()
	},
	"worker_send_with_attachments": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(toObject[*core.Worker](h, call.Argument(0), false).SendWithAttachments(toBytes(call.Argument(1)), toList(call.Argument(2), func(each sobek.Value) *core.MessagePort { return toObject[*core.MessagePort](h, each, false) }), toList(call.Argument(3), func(each sobek.Value) core.Attachment { return toAttachment(each) })))
		return sobek.Undefined()
	},
	"worker_send_segments": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(toObject[*core.Worker](h, call.Argument(0), false).SendSegments(toList(call.Argument(1), func(each sobek.Value) []byte { return toBytes(each) }), toList(call.Argument(2), func(each sobek.Value) *core.MessagePort { return toObject[*core.MessagePort](h, each, false) }), toList(call.Argument(3), func(each sobek.Value) core.Attachment { return toAttachment(each) })))
		return sobek.Undefined()
	},
	"worker_get_onmessage": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromCallback(toObject[*core.Worker](h, call.Argument(0), false).OnMessage())
	},
	"worker_set_onmessage": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.Worker](h, call.Argument(0), false).SetOnMessage(h.toEventHandlerNonNull(call.Argument(1)))
		return sobek.Undefined()
	},
	"worker_get_onmessageerror": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromCallback(toObject[*core.Worker](h, call.Argument(0), false).OnMessageError())
	},
	"worker_set_onmessageerror": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.Worker](h, call.Argument(0), false).SetOnMessageError(h.toEventHandlerNonNull(call.Argument(1)))
		return sobek.Undefined()
	},
	"worker_global_scope_report_exception": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(toObject[core.AnyWorkerGlobalScope](h, call.Argument(0), false).AsWorkerGlobalScope().ReportException(toObject[*core.ErrorEvent](h, call.Argument(1), false)))
		return sobek.Undefined()
	},
	"worker_global_scope_get_onerror": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromCallback(toObject[core.AnyWorkerGlobalScope](h, call.Argument(0), false).AsWorkerGlobalScope().OnError())
	},
	"worker_global_scope_set_onerror": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[core.AnyWorkerGlobalScope](h, call.Argument(0), false).AsWorkerGlobalScope().SetOnError(h.toEventHandlerNonNull(call.Argument(1)))
		return sobek.Undefined()
	},
	"dedicated_worker_global_scope_attach": func(h *Host, call sobek.FunctionCall) sobek.Value {
		result, err := h.toDom(call.Argument(0)).Attach(core.Ticket(call.Argument(1).ToInteger()))
		h.check(err)
		return own(h, result)
	},
	"dedicated_worker_global_scope_start": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.DedicatedWorkerGlobalScope](h, call.Argument(0), false).Start()
		return sobek.Undefined()
	},
	"dedicated_worker_global_scope_fail": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.DedicatedWorkerGlobalScope](h, call.Argument(0), false).Fail()
		return sobek.Undefined()
	},
	"dedicated_worker_global_scope_fail_with": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.DedicatedWorkerGlobalScope](h, call.Argument(0), false).FailWith(toWTF8(call.Argument(1)))
		return sobek.Undefined()
	},
	"dedicated_worker_global_scope_get_name": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromWTF8(toObject[*core.DedicatedWorkerGlobalScope](h, call.Argument(0), false).Name())
	},
	"dedicated_worker_global_scope_close": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.DedicatedWorkerGlobalScope](h, call.Argument(0), false).Close()
		return sobek.Undefined()
	},
	"dedicated_worker_global_scope_get_closing": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(toObject[*core.DedicatedWorkerGlobalScope](h, call.Argument(0), false).Closing())
	},
	"dedicated_worker_global_scope_send": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(toObject[*core.DedicatedWorkerGlobalScope](h, call.Argument(0), false).Send(toBytes(call.Argument(1)), toList(call.Argument(2), func(each sobek.Value) *core.MessagePort { return toObject[*core.MessagePort](h, each, false) })...))
		return sobek.Undefined()
	},
	"dedicated_worker_global_scope_send_with_attachments": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(toObject[*core.DedicatedWorkerGlobalScope](h, call.Argument(0), false).SendWithAttachments(toBytes(call.Argument(1)), toList(call.Argument(2), func(each sobek.Value) *core.MessagePort { return toObject[*core.MessagePort](h, each, false) }), toList(call.Argument(3), func(each sobek.Value) core.Attachment { return toAttachment(each) })))
		return sobek.Undefined()
	},
	"dedicated_worker_global_scope_send_segments": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.check(toObject[*core.DedicatedWorkerGlobalScope](h, call.Argument(0), false).SendSegments(toList(call.Argument(1), func(each sobek.Value) []byte { return toBytes(each) }), toList(call.Argument(2), func(each sobek.Value) *core.MessagePort { return toObject[*core.MessagePort](h, each, false) }), toList(call.Argument(3), func(each sobek.Value) core.Attachment { return toAttachment(each) })))
		return sobek.Undefined()
	},
	"dedicated_worker_global_scope_get_onmessage": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromCallback(toObject[*core.DedicatedWorkerGlobalScope](h, call.Argument(0), false).OnMessage())
	},
	"dedicated_worker_global_scope_set_onmessage": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.DedicatedWorkerGlobalScope](h, call.Argument(0), false).SetOnMessage(h.toEventHandlerNonNull(call.Argument(1)))
		return sobek.Undefined()
	},
	"dedicated_worker_global_scope_get_onmessageerror": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromCallback(toObject[*core.DedicatedWorkerGlobalScope](h, call.Argument(0), false).OnMessageError())
	},
	"dedicated_worker_global_scope_set_onmessageerror": func(h *Host, call sobek.FunctionCall) sobek.Value {
		toObject[*core.DedicatedWorkerGlobalScope](h, call.Argument(0), false).SetOnMessageError(h.toEventHandlerNonNull(call.Argument(1)))
		return sobek.Undefined()
	},
	"error_event_new": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return own(h, h.toDom(call.Argument(0)).NewErrorEvent(toWTF8(call.Argument(1)), h.toErrorEventInit(call.Argument(2))))
	},
	"error_event_get_message": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromWTF8(toObject[*core.ErrorEvent](h, call.Argument(0), false).Message())
	},
	"error_event_get_filename": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.fromWTF8(toObject[*core.ErrorEvent](h, call.Argument(0), false).Filename())
	},
	"error_event_get_lineno": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(toObject[*core.ErrorEvent](h, call.Argument(0), false).Lineno())
	},
	"error_event_get_colno": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(toObject[*core.ErrorEvent](h, call.Argument(0), false).Colno())
	},
	"error_event_get_error": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.copyBytes(toObject[*core.ErrorEvent](h, call.Argument(0), false).Error())
	},
}
