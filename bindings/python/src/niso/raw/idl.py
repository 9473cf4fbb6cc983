# Code generated from the IDL by `make generate`. DO NOT EDIT.
"""What the web's interfaces add to niso.h, under the same names."""

import ctypes

from . import base

NISO_EVENT_NONE = 0
NISO_EVENT_CAPTURING_PHASE = 1
NISO_EVENT_AT_TARGET = 2
NISO_EVENT_BUBBLING_PHASE = 3
NISO_MESSAGE_PORT_WAIT_NOTHING = 0
NISO_MESSAGE_PORT_WAIT_MESSAGE = 1
NISO_MESSAGE_PORT_WAIT_CLOSED = 2


class niso_add_event_listener_options(base.Dictionary):
    defaults = {}


class niso_event_listener_options(base.Dictionary):
    defaults = {}


class niso_event_init(base.Dictionary):
    defaults = {}


class niso_custom_event_init(base.Dictionary):
    defaults = {}


class niso_listen_options(base.Dictionary):
    defaults = {}


class niso_message_event_init(base.Dictionary):
    defaults = {"origin": (b"", 0), "last_event_id": (b"", 0)}


class niso_error_event_init(base.Dictionary):
    defaults = {"message": (b"", 0), "filename": (b"", 0)}


niso_add_event_listener_options._fields_ = [
    ("struct_size", ctypes.c_size_t),
    ("capture", ctypes.c_bool),
    ("passive", ctypes.c_bool),
    ("once", ctypes.c_bool),
]
niso_event_listener_options._fields_ = [
    ("struct_size", ctypes.c_size_t),
    ("capture", ctypes.c_bool),
]
niso_event_init._fields_ = [
    ("struct_size", ctypes.c_size_t),
    ("bubbles", ctypes.c_bool),
    ("cancelable", ctypes.c_bool),
    ("composed", ctypes.c_bool),
]
niso_custom_event_init._fields_ = [
    ("struct_size", ctypes.c_size_t),
    ("bubbles", ctypes.c_bool),
    ("cancelable", ctypes.c_bool),
    ("composed", ctypes.c_bool),
    ("detail", base.niso_bytes),
]
niso_listen_options._fields_ = [
    ("struct_size", ctypes.c_size_t),
    ("any_user", ctypes.c_bool),
    ("max_message_size", ctypes.c_uint32),
    ("max_connections", ctypes.c_uint32),
]
niso_message_event_init._fields_ = [
    ("struct_size", ctypes.c_size_t),
    ("bubbles", ctypes.c_bool),
    ("cancelable", ctypes.c_bool),
    ("composed", ctypes.c_bool),
    ("data", base.niso_bytes),
    ("origin", base.niso_string),
    ("last_event_id", base.niso_string),
    ("source", base.niso_handle),
    ("ports", base.niso_handles),
]
niso_error_event_init._fields_ = [
    ("struct_size", ctypes.c_size_t),
    ("bubbles", ctypes.c_bool),
    ("cancelable", ctypes.c_bool),
    ("composed", ctypes.c_bool),
    ("message", base.niso_string),
    ("filename", base.niso_string),
    ("lineno", ctypes.c_uint32),
    ("colno", ctypes.c_uint32),
    ("error", base.niso_bytes),
]
niso_event_listener_fn = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p, base.niso_handle)
niso_event_handler_non_null_fn = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p, base.niso_handle)


class Library(base.Library):
    """The functions of niso.h. One that fails raises the exception for its status."""

    # ---- EventTarget
    # (dom, out)
    niso_event_target_new = base.Function(ctypes.c_void_p, ctypes.POINTER(base.niso_handle))
    # (dom, self, type, type_len, callback_fn, callback_userdata, callback_drop, options)
    niso_event_target_add_event_listener = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(niso_add_event_listener_options))
    # (dom, self, type, type_len, callback_fn, callback_userdata, callback_drop, signal, options)
    niso_event_target_add_event_listener_until = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p, base.niso_handle, ctypes.POINTER(niso_add_event_listener_options))
    # (dom, self, type, type_len, callback_fn, callback_userdata, options)
    niso_event_target_remove_event_listener = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(niso_event_listener_options))
    # (dom, self, event, out)
    niso_event_target_dispatch_event = base.Function(ctypes.c_void_p, base.niso_handle, base.niso_handle, ctypes.POINTER(ctypes.c_bool))
    # (dom, self, event, out)
    niso_event_target_fire_event = base.Function(ctypes.c_void_p, base.niso_handle, base.niso_handle, ctypes.POINTER(ctypes.c_bool))
    # (dom, self, type, type_len, out)
    niso_event_target_listener_count = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(ctypes.c_uint32))
    # (dom, self, type, type_len)
    niso_event_target_remove_all_listeners = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t)
    # (dom, self, type, type_len, handler_fn, handler_userdata, handler_drop)
    niso_event_target_set_event_handler = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)

    # ---- Event
    # (dom, type, type_len, event_init_dict, out)
    niso_event_new = base.Function(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(niso_event_init), ctypes.POINTER(base.niso_handle))
    # (dom, self, out)
    niso_event_get_type = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_string))
    # (dom, self, out)
    niso_event_get_target = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_handle))
    # (dom, self, out)
    niso_event_get_src_element = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_handle))
    # (dom, self, out)
    niso_event_get_current_target = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_handle))
    # (dom, self, out)
    niso_event_composed_path = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_handles))
    # (dom, self, out)
    niso_event_get_event_phase = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_uint16))
    # (dom, self)
    niso_event_stop_propagation = base.Function(ctypes.c_void_p, base.niso_handle)
    # (dom, self, out)
    niso_event_get_cancel_bubble = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_bool))
    # (dom, self, value)
    niso_event_set_cancel_bubble = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_bool)
    # (dom, self)
    niso_event_stop_immediate_propagation = base.Function(ctypes.c_void_p, base.niso_handle)
    # (dom, self, out)
    niso_event_get_bubbles = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_bool))
    # (dom, self, out)
    niso_event_get_cancelable = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_bool))
    # (dom, self, out)
    niso_event_get_return_value = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_bool))
    # (dom, self, value)
    niso_event_set_return_value = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_bool)
    # (dom, self)
    niso_event_prevent_default = base.Function(ctypes.c_void_p, base.niso_handle)
    # (dom, self, out)
    niso_event_get_default_prevented = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_bool))
    # (dom, self, out)
    niso_event_get_composed = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_bool))
    # (dom, self, out)
    niso_event_get_is_trusted = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_bool))
    # (dom, self, out)
    niso_event_get_time_stamp = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_double))
    # (dom, self, type, type_len, bubbles, cancelable)
    niso_event_init_event = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_bool, ctypes.c_bool)
    # (dom, self)
    niso_event_uninitialize = base.Function(ctypes.c_void_p, base.niso_handle)

    # ---- CustomEvent
    # (dom, type, type_len, event_init_dict, out)
    niso_custom_event_new = base.Function(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(niso_custom_event_init), ctypes.POINTER(base.niso_handle))
    # (dom, self, out)
    niso_custom_event_get_detail = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_bytes))
    # (dom, self, type, type_len, bubbles, cancelable, detail, detail_len)
    niso_custom_event_init_custom_event = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_bool, ctypes.c_bool, ctypes.c_void_p, ctypes.c_size_t)

    # ---- AbortController
    # (dom, out)
    niso_abort_controller_new = base.Function(ctypes.c_void_p, ctypes.POINTER(base.niso_handle))
    # (dom, self, out)
    niso_abort_controller_get_signal = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_handle))
    # (dom, self, reason, reason_len)
    niso_abort_controller_abort = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t)

    # ---- AbortSignal
    # (dom, reason, reason_len, out)
    niso_abort_signal_abort = base.Function(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(base.niso_handle))
    # (dom, milliseconds, out)
    niso_abort_signal_timeout = base.Function(ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(base.niso_handle))
    # (dom, signals, signals_len, out)
    niso_abort_signal_any = base.Function(ctypes.c_void_p, ctypes.POINTER(base.niso_handle), ctypes.c_size_t, ctypes.POINTER(base.niso_handle))
    # (dom, self, out)
    niso_abort_signal_get_aborted = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_bool))
    # (dom, self, out)
    niso_abort_signal_get_reason = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_bytes))
    # (dom, self, out)
    niso_abort_signal_get_reason_id = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_uint64))
    # (dom, self, out)
    niso_abort_signal_get_onabort = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_void_p))
    # (dom, self, value_fn, value_userdata, value_drop)
    niso_abort_signal_set_onabort = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)

    # ---- MessagePort
    # (dom, self, message, message_len, transfer, transfer_len)
    niso_message_port_send = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(base.niso_handle), ctypes.c_size_t)
    # (dom, self, message, message_len, transfer, transfer_len, attachments, attachments_len)
    niso_message_port_send_with_attachments = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(base.niso_handle), ctypes.c_size_t, ctypes.POINTER(base.niso_attachment), ctypes.c_size_t)
    # (dom, self, segments, segments_len, transfer, transfer_len, attachments, attachments_len)
    niso_message_port_send_segments = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_bytes), ctypes.c_size_t, ctypes.POINTER(base.niso_handle), ctypes.c_size_t, ctypes.POINTER(base.niso_attachment), ctypes.c_size_t)
    # (dom, self, message, message_len, transfer, transfer_len, owners, owners_len)
    niso_message_port_hand_over = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(base.niso_handle), ctypes.c_size_t, ctypes.POINTER(base.niso_attachment), ctypes.c_size_t)
    # (dom, ports, ports_len, out)
    niso_message_port_transfer_here = base.Function(ctypes.c_void_p, ctypes.POINTER(base.niso_handle), ctypes.c_size_t, ctypes.POINTER(base.niso_handles))
    # (dom, self, out)
    niso_message_port_export = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_uint64))
    # (dom, ticket, out)
    niso_message_port_import = base.Function(ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(base.niso_handle))
    # (dom, ticket)
    niso_message_port_discard_ticket = base.Function(ctypes.c_void_p, ctypes.c_uint64)
    # (dom, fd, out)
    niso_message_port_from_fd = base.Function(ctypes.c_void_p, ctypes.c_int32, ctypes.POINTER(base.niso_handle))
    # (dom, self, out)
    niso_message_port_to_fd = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_int32))
    # (dom, fd, child_fd, out)
    niso_message_port_describe_fd = base.Function(ctypes.c_void_p, ctypes.c_int32, ctypes.c_int32, ctypes.POINTER(base.niso_string))
    # (dom, value, value_len, out)
    niso_message_port_from_parent = base.Function(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(base.niso_handle))
    # (dom, path, path_len, options, out)
    niso_message_port_listen = base.Function(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(niso_listen_options), ctypes.POINTER(base.niso_handle))
    # (dom, path, path_len, out)
    niso_message_port_connect = base.Function(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(base.niso_handle))
    # (dom, path, path_len, timeout_ms, out)
    niso_message_port_connect_within = base.Function(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int32, ctypes.POINTER(base.niso_handle))
    # (dom, timeout_ms)
    niso_message_port_flush = base.Function(ctypes.c_void_p, ctypes.c_int32)
    # (dom, self, out)
    niso_message_port_get_failure = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_string))
    # (dom, self, out)
    niso_message_port_get_peer_pid = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_int64))
    # (dom, self, out)
    niso_message_port_get_disconnected = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_bool))
    # (dom, self, out)
    niso_message_port_get_peer_place = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_string))
    # (dom, self, out)
    niso_message_port_get_peer_uid = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_int64))
    # (dom, self, out)
    niso_message_port_get_buffered_amount = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_uint64))
    # (dom, self, mark)
    niso_message_port_watch_drain = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_uint64)
    # (dom, self, mark, waiter_fn, waiter_userdata, waiter_drop)
    niso_message_port_add_drain_waiter = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_uint64, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
    # (dom, self, waiter_fn, waiter_userdata)
    niso_message_port_remove_drain_waiter = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_void_p)
    # (dom, bytes)
    niso_message_port_set_queue_limit = base.Function(ctypes.c_void_p, ctypes.c_uint64)
    # (dom, self, out)
    niso_message_port_get_ondrain = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_void_p))
    # (dom, self, value_fn, value_userdata, value_drop)
    niso_message_port_set_ondrain = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
    # (dom, self)
    niso_message_port_start = base.Function(ctypes.c_void_p, base.niso_handle)
    # (dom, self)
    niso_message_port_pause = base.Function(ctypes.c_void_p, base.niso_handle)
    # (dom, self, out)
    niso_message_port_receive = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_handle))
    # (dom, self, timeout_ms, out)
    niso_message_port_wait = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_int32, ctypes.POINTER(ctypes.c_uint16))
    # (dom, self)
    niso_message_port_close = base.Function(ctypes.c_void_p, base.niso_handle)
    # (dom, self, out)
    niso_message_port_get_onmessage = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_void_p))
    # (dom, self, value_fn, value_userdata, value_drop)
    niso_message_port_set_onmessage = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
    # (dom, self, out)
    niso_message_port_get_onmessageerror = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_void_p))
    # (dom, self, value_fn, value_userdata, value_drop)
    niso_message_port_set_onmessageerror = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
    # (dom, self, out)
    niso_message_port_get_onclose = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_void_p))
    # (dom, self, value_fn, value_userdata, value_drop)
    niso_message_port_set_onclose = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)

    # ---- PortServer
    # (dom, self)
    niso_port_server_start = base.Function(ctypes.c_void_p, base.niso_handle)
    # (dom, self, out)
    niso_port_server_accept = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_handle))
    # (dom, self)
    niso_port_server_close = base.Function(ctypes.c_void_p, base.niso_handle)
    # (dom, self, out)
    niso_port_server_get_onconnect = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_void_p))
    # (dom, self, value_fn, value_userdata, value_drop)
    niso_port_server_set_onconnect = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)

    # ---- MessageChannel
    # (dom, out)
    niso_message_channel_new = base.Function(ctypes.c_void_p, ctypes.POINTER(base.niso_handle))
    # (dom, self, out)
    niso_message_channel_get_port1 = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_handle))
    # (dom, self, out)
    niso_message_channel_get_port2 = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_handle))

    # ---- MessageEvent
    # (dom, type, type_len, event_init_dict, out)
    niso_message_event_new = base.Function(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(niso_message_event_init), ctypes.POINTER(base.niso_handle))
    # (dom, self, out)
    niso_message_event_get_data = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_bytes))
    # (dom, self, out)
    niso_message_event_get_origin = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_string))
    # (dom, self, out)
    niso_message_event_get_last_event_id = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_string))
    # (dom, self, out)
    niso_message_event_get_source = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_handle))
    # (dom, self, out)
    niso_message_event_get_ports = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_handles))
    # (dom, self, out)
    niso_message_event_get_attachments = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_attachments))
    # (dom, self)
    niso_message_event_reject = base.Function(ctypes.c_void_p, base.niso_handle)
    # (dom, target, origin, origin_len, time_stamp, out)
    niso_message_event_restore = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_double, ctypes.POINTER(base.niso_handle))
    # (dom, self, type, type_len, bubbles, cancelable, data, data_len, origin, origin_len, last_event_id, last_event_id_len, source, ports, ports_len)
    niso_message_event_init_message_event = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_bool, ctypes.c_bool, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_size_t, base.niso_handle, ctypes.POINTER(base.niso_handle), ctypes.c_size_t)

    # ---- BroadcastChannel
    # (dom, name, name_len, out)
    niso_broadcast_channel_new = base.Function(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(base.niso_handle))
    # (dom, self, out)
    niso_broadcast_channel_get_name = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_string))
    # (dom, self, message, message_len)
    niso_broadcast_channel_send = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t)
    # (dom, self, message, message_len, attachments, attachments_len)
    niso_broadcast_channel_send_with_attachments = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(base.niso_attachment), ctypes.c_size_t)
    # (dom, self, segments, segments_len, attachments, attachments_len)
    niso_broadcast_channel_send_segments = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_bytes), ctypes.c_size_t, ctypes.POINTER(base.niso_attachment), ctypes.c_size_t)
    # (dom, self, out)
    niso_broadcast_channel_receive = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_handle))
    # (dom, self)
    niso_broadcast_channel_close = base.Function(ctypes.c_void_p, base.niso_handle)
    # (dom, self, out)
    niso_broadcast_channel_get_closed = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_bool))
    # (dom, name, name_len)
    niso_broadcast_channel_join_group = base.Function(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)
    # (dom, self, out)
    niso_broadcast_channel_get_onmessage = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_void_p))
    # (dom, self, value_fn, value_userdata, value_drop)
    niso_broadcast_channel_set_onmessage = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
    # (dom, self, out)
    niso_broadcast_channel_get_onmessageerror = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_void_p))
    # (dom, self, value_fn, value_userdata, value_drop)
    niso_broadcast_channel_set_onmessageerror = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)

    # ---- Window
    # (dom, out)
    niso_window_create_window = base.Function(ctypes.c_void_p, ctypes.POINTER(base.niso_handle))
    # (dom, self, message, message_len, target_origin, target_origin_len, transfer, transfer_len)
    niso_window_send = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(base.niso_handle), ctypes.c_size_t)
    # (dom, self, out)
    niso_window_get_id = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_uint64))
    # (dom, self, out)
    niso_window_get_onmessage = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_void_p))
    # (dom, self, value_fn, value_userdata, value_drop)
    niso_window_set_onmessage = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
    # (dom, self, out)
    niso_window_get_onmessageerror = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_void_p))
    # (dom, self, value_fn, value_userdata, value_drop)
    niso_window_set_onmessageerror = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
    # (dom, self, event)
    niso_window_report_exception = base.Function(ctypes.c_void_p, base.niso_handle, base.niso_handle)
    # (dom, self, out)
    niso_window_get_onerror = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_void_p))
    # (dom, self, value_fn, value_userdata, value_drop)
    niso_window_set_onerror = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)

    # ---- WindowProxy
    # (dom, id, out)
    niso_window_proxy_find_window = base.Function(ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(base.niso_handle))
    # (dom, self, message, message_len, target_origin, target_origin_len, transfer, transfer_len, attachments, attachments_len)
    niso_window_proxy_send_with_attachments = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(base.niso_handle), ctypes.c_size_t, ctypes.POINTER(base.niso_attachment), ctypes.c_size_t)
    # (dom, self, segments, segments_len, target_origin, target_origin_len, transfer, transfer_len, attachments, attachments_len)
    niso_window_proxy_send_segments = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_bytes), ctypes.c_size_t, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(base.niso_handle), ctypes.c_size_t, ctypes.POINTER(base.niso_attachment), ctypes.c_size_t)
    # (dom, self, target_origin, target_origin_len)
    niso_window_proxy_check_target_origin = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t)
    # (dom, self, message, message_len, target_origin, target_origin_len, transfer, transfer_len)
    niso_window_proxy_send = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(base.niso_handle), ctypes.c_size_t)
    # (dom, self, out)
    niso_window_proxy_get_id = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_uint64))

    # ---- Worker
    # (dom, name, name_len, out)
    niso_worker_create_worker = base.Function(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(base.niso_handle))
    # (dom, self, out)
    niso_worker_get_ticket = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_uint64))
    # (dom, self, out)
    niso_worker_get_failure = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_string))
    # (dom, self)
    niso_worker_terminate = base.Function(ctypes.c_void_p, base.niso_handle)
    # (dom, self, out)
    niso_worker_get_onerror = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_void_p))
    # (dom, self, value_fn, value_userdata, value_drop)
    niso_worker_set_onerror = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
    # (dom, self, message, message_len, transfer, transfer_len)
    niso_worker_send = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(base.niso_handle), ctypes.c_size_t)
    # (dom, self, message, message_len, transfer, transfer_len, attachments, attachments_len)
    niso_worker_send_with_attachments = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(base.niso_handle), ctypes.c_size_t, ctypes.POINTER(base.niso_attachment), ctypes.c_size_t)
    # (dom, self, segments, segments_len, transfer, transfer_len, attachments, attachments_len)
    niso_worker_send_segments = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_bytes), ctypes.c_size_t, ctypes.POINTER(base.niso_handle), ctypes.c_size_t, ctypes.POINTER(base.niso_attachment), ctypes.c_size_t)
    # (dom, self, out)
    niso_worker_get_onmessage = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_void_p))
    # (dom, self, value_fn, value_userdata, value_drop)
    niso_worker_set_onmessage = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
    # (dom, self, out)
    niso_worker_get_onmessageerror = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_void_p))
    # (dom, self, value_fn, value_userdata, value_drop)
    niso_worker_set_onmessageerror = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)

    # ---- WorkerGlobalScope
    # (dom, self, event)
    niso_worker_global_scope_report_exception = base.Function(ctypes.c_void_p, base.niso_handle, base.niso_handle)
    # (dom, self, out)
    niso_worker_global_scope_get_onerror = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_void_p))
    # (dom, self, value_fn, value_userdata, value_drop)
    niso_worker_global_scope_set_onerror = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)

    # ---- DedicatedWorkerGlobalScope
    # (dom, ticket, out)
    niso_dedicated_worker_global_scope_attach = base.Function(ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(base.niso_handle))
    # (dom, self)
    niso_dedicated_worker_global_scope_start = base.Function(ctypes.c_void_p, base.niso_handle)
    # (dom, self)
    niso_dedicated_worker_global_scope_fail = base.Function(ctypes.c_void_p, base.niso_handle)
    # (dom, self, cause, cause_len)
    niso_dedicated_worker_global_scope_fail_with = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t)
    # (dom, self, out)
    niso_dedicated_worker_global_scope_get_name = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_string))
    # (dom, self)
    niso_dedicated_worker_global_scope_close = base.Function(ctypes.c_void_p, base.niso_handle)
    # (dom, self, out)
    niso_dedicated_worker_global_scope_get_closing = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_bool))
    # (dom, self, message, message_len, transfer, transfer_len)
    niso_dedicated_worker_global_scope_send = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(base.niso_handle), ctypes.c_size_t)
    # (dom, self, message, message_len, transfer, transfer_len, attachments, attachments_len)
    niso_dedicated_worker_global_scope_send_with_attachments = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(base.niso_handle), ctypes.c_size_t, ctypes.POINTER(base.niso_attachment), ctypes.c_size_t)
    # (dom, self, segments, segments_len, transfer, transfer_len, attachments, attachments_len)
    niso_dedicated_worker_global_scope_send_segments = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_bytes), ctypes.c_size_t, ctypes.POINTER(base.niso_handle), ctypes.c_size_t, ctypes.POINTER(base.niso_attachment), ctypes.c_size_t)
    # (dom, self, out)
    niso_dedicated_worker_global_scope_get_onmessage = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_void_p))
    # (dom, self, value_fn, value_userdata, value_drop)
    niso_dedicated_worker_global_scope_set_onmessage = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
    # (dom, self, out)
    niso_dedicated_worker_global_scope_get_onmessageerror = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_void_p))
    # (dom, self, value_fn, value_userdata, value_drop)
    niso_dedicated_worker_global_scope_set_onmessageerror = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)

    # ---- ErrorEvent
    # (dom, type, type_len, event_init_dict, out)
    niso_error_event_new = base.Function(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(niso_error_event_init), ctypes.POINTER(base.niso_handle))
    # (dom, self, out)
    niso_error_event_get_message = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_string))
    # (dom, self, out)
    niso_error_event_get_filename = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_string))
    # (dom, self, out)
    niso_error_event_get_lineno = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_uint32))
    # (dom, self, out)
    niso_error_event_get_colno = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(ctypes.c_uint32))
    # (dom, self, out)
    niso_error_event_get_error = base.Function(ctypes.c_void_p, base.niso_handle, ctypes.POINTER(base.niso_bytes))
