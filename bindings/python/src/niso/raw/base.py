"""The part of niso.h that no IDL describes, and what the generated declarations are made of."""

import ctypes
from collections.abc import Callable
from ctypes import POINTER, c_bool, c_char_p, c_int32, c_size_t, c_void_p
from typing import Any, ClassVar

from ..errors import for_status

niso_handle = ctypes.c_uint64
niso_drop_fn = ctypes.CFUNCTYPE(None, c_void_p)


class _Span(ctypes.Structure):
    _fields_ = [("ptr", c_char_p), ("len", c_size_t)]

    def __bytes__(self) -> bytes:
        # Reading `ptr` would stop at the first NUL.
        return ctypes.string_at(c_void_p.from_buffer(self), self.len)


class niso_string(_Span):
    """UTF-8 text. `bytes(string)` copies it."""


class niso_bytes(_Span):
    """A buffer. `bytes(buffer)` copies it."""


class niso_handles(ctypes.Structure):
    _fields_ = [("ptr", POINTER(niso_handle)), ("len", c_size_t)]


class niso_attachment(ctypes.Structure):
    _fields_ = [("userdata", c_void_p), ("drop", c_void_p)]


class niso_attachments(ctypes.Structure):
    _fields_ = [("ptr", POINTER(niso_attachment)), ("len", c_size_t)]


class Dictionary(ctypes.Structure):
    """A struct that starts with its size, and with the defaults of the fields that are not given."""

    defaults: ClassVar[dict[str, object]] = {}

    def __init__(self, /, **fields: object) -> None:
        super().__init__(ctypes.sizeof(self), **(self.defaults | fields))


class niso_dom_options(Dictionary):
    _fields_ = [
        ("struct_size", c_size_t),
        ("origin", niso_string),
        ("userdata", c_void_p),
        ("wake", c_void_p),
        ("keep_alive", c_void_p),
        ("deserialize", c_void_p),
        ("report_error", c_void_p),
        ("after_task", c_void_p),
        ("no_close_events", c_bool),
        ("no_spin", c_bool),
        ("reserved", ctypes.c_uint8 * 2),
        ("flush_timeout_ms", ctypes.c_uint32),
        ("queue_limit", ctypes.c_uint64),
    ]


class Procedure:
    """Declares a C function that returns nothing. Its symbol is looked up on first use."""

    def __init__(self, *parameters: Any) -> None:
        self._parameters = parameters

    def __set_name__(self, owner: type, name: str) -> None:
        self._symbol = name

    def __get__(self, library: "Library", owner: type) -> Callable[..., None]:
        function = library.dll[self._symbol]
        function.argtypes = self._parameters
        function.restype = self._result(library)
        setattr(library, self._symbol, function)
        return function

    def _result(self, library: "Library") -> Callable[[int], None] | None:
        return None


class Function(Procedure):
    """Declares a C function that returns a status."""

    def _result(self, library: "Library") -> Callable[[int], None]:
        return library.check


class Library:
    """The functions for doms and handles."""

    def __init__(self, dll: ctypes.CDLL) -> None:
        self.dll = dll
        self._last_error = dll["niso_last_error"]
        self._last_error.restype = c_char_p
        self.niso_version = dll["niso_version"]
        self.niso_version.restype = c_char_p

    def check(self, status: int) -> None:
        if status:
            raise for_status(status, self._last_error().decode(errors="replace"))

    niso_dom_new = Function(POINTER(niso_dom_options), POINTER(c_void_p))
    niso_dom_new_frame = Function(c_void_p, POINTER(niso_dom_options), POINTER(c_void_p))
    niso_dom_close = Function(c_void_p)
    niso_dom_free = Function(c_void_p)
    niso_dom_run = Function(c_void_p, c_int32, POINTER(c_size_t))
    niso_dom_run_one = Function(c_void_p, POINTER(c_size_t))
    niso_dom_spin = Function(c_void_p, POINTER(c_bool))
    niso_dom_wake = Function(c_void_p)
    niso_dom_fd = Function(c_void_p, POINTER(c_int32))
    niso_dom_report = Function(c_void_p, POINTER(niso_string))
    niso_retain = Function(c_void_p, niso_handle)
    niso_release = Function(c_void_p, niso_handle)
    niso_interface_name = Function(c_void_p, niso_handle, POINTER(c_char_p))
    niso_handles_free = Procedure(POINTER(niso_handles))
    niso_attachments_free = Procedure(POINTER(niso_attachments))
    niso_string_free = Procedure(POINTER(niso_string))
    niso_bytes_free = Procedure(POINTER(niso_bytes))
    niso_message_port_send_batch = Function(c_void_p, niso_handle, POINTER(niso_bytes), c_size_t)
    niso_message_port_receive_batch = Function(c_void_p, niso_handle, c_int32, POINTER(niso_bytes), c_size_t, POINTER(c_size_t))
    niso_flush_all = Function(c_int32)
    niso_adopt_signal_handlers = Procedure()
