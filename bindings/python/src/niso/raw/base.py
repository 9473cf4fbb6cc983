# Code generated from the IDL by `make generate`. DO NOT EDIT.
"""The part of niso.h that no web standard describes, under the same names."""

import ctypes

from .._constants import *  # noqa: F403
from . import _declaring
from ._declaring import Dictionary as Dictionary
from ._declaring import Function as Function
from ._declaring import Procedure as Procedure

niso_handle = ctypes.c_uint64


class niso_handles(ctypes.Structure):
    "A list of handles. An empty one that niso makes has a NULL ptr."


class niso_bytes(_declaring.Span):
    "A buffer. One that niso makes never has a NULL ptr, even if it is empty."


class niso_string(_declaring.Span):
    "UTF-8 text. One that niso makes has a ptr even if it is empty, and ends in a NUL, which len does not count."


class niso_attachment(ctypes.Structure):
    "Something that travels with a message by reference: the host's own, for which drop may be NULL, or a hold on one of niso's."


class niso_attachments(ctypes.Structure):
    "A list of attachments. An empty one that niso makes has a NULL ptr."


class niso_delivery(ctypes.Structure):
    "A message that is about to fire. The handles are borrowed, and the data is lent with the event."


class niso_dom_options(Dictionary):
    "How a dom is set up."


class niso_values(ctypes.Structure):
    "A list of nodes. len counts nodes, so it is twice the number of an OBJECT's or a MAP's entries."


class niso_value_as(ctypes.Union):
    "The contents of a node. Its type says which member holds them."


class niso_value(ctypes.Structure):
    "One node of a tree."


class niso_segments(ctypes.Structure):
    "The bytes of a message, in pieces that follow each other."


class niso_attachment_info(ctypes.Structure):
    "What an attachment holds. It is valid for as long as the attachment is."


niso_handles._fields_ = [
    ("ptr", ctypes.POINTER(niso_handle)),
    ("len", ctypes.c_size_t),
]
niso_attachment._fields_ = [
    ("userdata", ctypes.c_void_p),
    ("drop", ctypes.c_void_p),
]
niso_attachments._fields_ = [
    ("ptr", ctypes.POINTER(niso_attachment)),
    ("len", ctypes.c_size_t),
]
niso_delivery._fields_ = [
    ("event", niso_handle),
    ("target", niso_handle),
    ("data", niso_bytes),
    ("port_count", ctypes.c_size_t),
    ("attachment_count", ctypes.c_size_t),
    ("time_stamp", ctypes.c_double),
    ("can_reject_later", ctypes.c_bool),
]
niso_dom_options._fields_ = [
    ("struct_size", ctypes.c_size_t),
    ("origin", niso_string),
    ("userdata", ctypes.c_void_p),
    ("wake", ctypes.c_void_p),
    ("keep_alive", ctypes.c_void_p),
    ("deserialize", ctypes.c_void_p),
    ("report_error", ctypes.c_void_p),
    ("after_task", ctypes.c_void_p),
    ("no_close_events", ctypes.c_bool),
    ("no_spin", ctypes.c_bool),
    ("takes_moved", ctypes.c_bool),
    ("reserved", ctypes.c_uint8 * 1),
    ("flush_timeout_ms", ctypes.c_uint32),
    ("queue_limit", ctypes.c_uint64),
]
niso_values._fields_ = [
    ("ptr", ctypes.POINTER(niso_value)),
    ("len", ctypes.c_size_t),
]
niso_value_as._fields_ = [
    ("boolean", ctypes.c_bool),
    ("number", ctypes.c_double),
    ("string", niso_string),
    ("bytes", niso_bytes),
    ("items", niso_values),
    ("index", ctypes.c_uint32),
]
niso_value._fields_ = [
    ("type", ctypes.c_uint16),
    ("subtype", ctypes.c_uint16),
    ("id", ctypes.c_uint32),
    ("as_", niso_value_as),
]
niso_segments._fields_ = [
    ("ptr", ctypes.POINTER(niso_bytes)),
    ("len", ctypes.c_size_t),
]
niso_attachment_info._fields_ = [
    ("kind", ctypes.c_uint32),
    ("fd", ctypes.c_int32),
    ("ptr", ctypes.c_void_p),
    ("len", ctypes.c_size_t),
    ("offset", ctypes.c_size_t),
    ("owner", niso_attachment),
]
niso_drop_fn = ctypes.CFUNCTYPE(None, ctypes.c_void_p)
niso_wake_fn = ctypes.CFUNCTYPE(None, ctypes.c_void_p)
niso_keep_alive_fn = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p, niso_handle, ctypes.c_bool)
niso_deserialize_fn = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(niso_delivery))
niso_report_error_fn = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p, niso_handle, niso_handle)
niso_after_task_fn = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_void_p, ctypes.c_void_p)


class Library(_declaring.Library):
    """The functions for doms, handles, batches and values."""

    # ()
    niso_version = _declaring.Query(ctypes.c_char_p)
    # (status)
    niso_status_name = _declaring.Query(ctypes.c_char_p, ctypes.c_int32)
    # ()
    niso_last_error = _declaring.Query(ctypes.c_char_p)
    # ()
    niso_last_error_reason = _declaring.Query(ctypes.c_uint32)
    # (list)
    niso_handles_free = Procedure(ctypes.POINTER(niso_handles))
    # (list)
    niso_attachments_free = Procedure(ctypes.POINTER(niso_attachments))
    # (string)
    niso_string_free = Procedure(ctypes.POINTER(niso_string))
    # (bytes)
    niso_bytes_free = Procedure(ctypes.POINTER(niso_bytes))
    # (dom, self)
    niso_retain = Function(ctypes.c_void_p, niso_handle)
    # (dom, self)
    niso_release = Function(ctypes.c_void_p, niso_handle)
    # (dom, self, out)
    niso_interface_name = Function(ctypes.c_void_p, niso_handle, ctypes.POINTER(ctypes.c_char_p))
    # (options, out)
    niso_dom_new = Function(ctypes.POINTER(niso_dom_options), ctypes.POINTER(ctypes.c_void_p))
    # (dom, options, out)
    niso_dom_new_frame = Function(ctypes.c_void_p, ctypes.POINTER(niso_dom_options), ctypes.POINTER(ctypes.c_void_p))
    # (dom)
    niso_dom_close = Function(ctypes.c_void_p)
    # (dom)
    niso_dom_free = Function(ctypes.c_void_p)
    # (dom)
    niso_dom_free_without_flush = Function(ctypes.c_void_p)
    # (dom, out)
    niso_dom_poll_flush = Function(ctypes.c_void_p, ctypes.POINTER(ctypes.c_bool))
    # (dom, timeout_ms, ran)
    niso_dom_run = Function(ctypes.c_void_p, ctypes.c_int32, ctypes.POINTER(ctypes.c_size_t))
    # (dom, ran)
    niso_dom_run_one = Function(ctypes.c_void_p, ctypes.POINTER(ctypes.c_size_t))
    # (dom, ready)
    niso_dom_spin = Function(ctypes.c_void_p, ctypes.POINTER(ctypes.c_bool))
    # (dom)
    niso_dom_wake = Function(ctypes.c_void_p)
    # (dom, out)
    niso_dom_fd = Function(ctypes.c_void_p, ctypes.POINTER(ctypes.c_int32))
    # (dom, other, key)
    niso_dom_fd_add = Function(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
    # (dom, other)
    niso_dom_fd_remove = Function(ctypes.c_void_p, ctypes.c_void_p)
    # (dom, out)
    niso_dom_fd_next_ready = Function(ctypes.c_void_p, ctypes.POINTER(ctypes.c_void_p))
    # (dom, readable)
    niso_dom_fd_force = Function(ctypes.c_void_p, ctypes.c_bool)
    # (dom, out)
    niso_dom_report = Function(ctypes.c_void_p, ctypes.POINTER(niso_string))
    # (dom, self, messages, messages_len)
    niso_message_port_send_batch = Function(ctypes.c_void_p, niso_handle, ctypes.POINTER(niso_bytes), ctypes.c_size_t)
    # (dom, self, timeout_ms, messages, messages_len, out)
    niso_message_port_receive_batch = Function(ctypes.c_void_p, niso_handle, ctypes.c_int32, ctypes.POINTER(niso_bytes), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
    # (value, out)
    niso_value_encode = Function(ctypes.POINTER(niso_value), ctypes.POINTER(niso_bytes))
    # (bytes, len, out)
    niso_value_decode = Function(ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(ctypes.POINTER(niso_value)))
    # (value, out)
    niso_value_encode_segments = Function(ctypes.POINTER(niso_value), ctypes.POINTER(niso_segments))
    # (list)
    niso_segments_free = Procedure(ctypes.POINTER(niso_segments))
    # (bytes, len, out)
    niso_value_decode_in_place = Function(ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(ctypes.POINTER(niso_value)))
    # (value)
    niso_value_free = Procedure(ctypes.POINTER(niso_value))
    # (json, len, out)
    niso_value_from_json = Function(ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(niso_bytes))
    # (bytes, len, out)
    niso_value_to_json = Function(ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(niso_string))
    # (size, out)
    niso_shared_buffer_new = Function(ctypes.c_size_t, ctypes.POINTER(niso_attachment))
    # (fd, out)
    niso_descriptor_new = Function(ctypes.c_int32, ctypes.POINTER(niso_attachment))
    # (dom, event, bytes, len, out)
    niso_dom_keep = Function(ctypes.c_void_p, niso_handle, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(niso_attachment))
    # (bytes, len, offset, owner, out)
    niso_moved_new = Function(ctypes.c_void_p, ctypes.c_size_t, ctypes.c_size_t, ctypes.POINTER(niso_attachment), ctypes.POINTER(niso_attachment))
    # (attachment, out)
    niso_attachment_describe = Function(ctypes.POINTER(niso_attachment), ctypes.POINTER(niso_attachment_info))
    # (attachment)
    niso_attachment_retain = Function(ctypes.POINTER(niso_attachment))
    # (attachment)
    niso_attachment_drop = Procedure(ctypes.POINTER(niso_attachment))
    # (timeout_ms)
    niso_flush_all = Function(ctypes.c_int32)
    # (number)
    niso_defer_signal = Function(ctypes.c_int32)
    # ()
    niso_adopt_signal_handlers = Procedure()
