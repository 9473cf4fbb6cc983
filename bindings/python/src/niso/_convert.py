"""The less common types, to and from the nodes of a niso_value tree. The extension does the rest."""

import array
import sys
from datetime import datetime, timedelta, timezone
from typing import Any

from . import _buffers, _constants, _everyday, _numpy, registry
from ._nodes import Default, Lowered, Node, Ready, Refusal
from .arrays import NDArray
from .attachments import Attachment, Descriptor, SharedBuffer
from .ports import MessagePort
from .streams import STREAM_NAME, Stream
from .values import UNDEFINED, BigInt, DOMException, JSError, Map, RegExp, View

_EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
_MILLISECOND = timedelta(milliseconds=1)
_REGEXP_FLAGS = {
    "d": _constants.NISO_REGEXP_HAS_INDICES,
    "g": _constants.NISO_REGEXP_GLOBAL,
    "i": _constants.NISO_REGEXP_IGNORE_CASE,
    "m": _constants.NISO_REGEXP_MULTILINE,
    "s": _constants.NISO_REGEXP_DOT_ALL,
    "u": _constants.NISO_REGEXP_UNICODE,
    "v": _constants.NISO_REGEXP_UNICODE_SETS,
    "y": _constants.NISO_REGEXP_STICKY,
}
_ERROR_NAMES = ("Error", "EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError", "URIError")

_ATTACHED: dict[str, type[Attachment]] = {
    _constants.NISO_SHARED_BUFFER_NAME: SharedBuffer,
    _constants.NISO_DESCRIPTOR_NAME: Descriptor,
}
_UNMAPPED: dict[int, str] = {
    Node.BOX: "a boxed primitive",
    Node.SPARSE_ARRAY: "an array with holes or named properties",
    Node.RESIZABLE_BUFFER: "a resizable ArrayBuffer",
}


def lower(value: object, default: Default = None) -> Lowered:
    """Returns the node for a value. Containers are copied, since another thread may change them."""
    if registered := registry._type_of(value):
        return Node.HOST_OBJECT, 0, (registered.name, registered.serialize(value))
    if lowered := _lower_known(value):
        return lowered
    if (replacement := _everyday.replace(value)) is not NotImplemented:
        return Node.REPLACED, 0, replacement
    if default and (replacement := default(value)) is not NotImplemented:
        return Node.REPLACED, 0, replacement
    if isinstance(value, MessagePort):
        raise Refusal("is a MessagePort that is not in the transfer list")
    kind = type(value).__qualname__
    raise Refusal(f"is of type {kind}, which has no JS counterpart; see niso.register_type, or pass `default`")


def _lower_known(value: object) -> Lowered | None:
    match value:
        case int() if not isinstance(value, BigInt) and abs(value) < 2**53:
            return Node.NUMBER, 0, float(value)
        case int():
            return Node.BIGINT, value < 0, abs(value).to_bytes((value.bit_length() + 7) // 8, "little")
        case dict():
            return Node.MAP if isinstance(value, Map) else Node.OBJECT, 0, dict(value.items())
        case set() | frozenset():
            return Node.SET, 0, tuple(value)
        case bytearray():
            return Node.VIEW, _constants.NISO_VIEW_UINT8, value
        case array.array() if value.typecode in _buffers.KIND_OF_CODE:
            return Node.VIEW, _buffers.KIND_OF_CODE[value.typecode], value
        case array.array() | memoryview() | NDArray():
            return _buffers.lower_array(memoryview(value))
        case View():
            return _buffers.lower_view(value)
        case datetime():
            return _lower_date(value)
        case RegExp():
            if len(_REGEXP_FLAGS.keys() & value.flags) != len(value.flags):
                raise Refusal(f"has the flags {value.flags!r}, which JS does not accept")
            return Node.REGEXP, sum(_REGEXP_FLAGS[flag] for flag in value.flags), str(value.source)
        case BaseException():
            return _lower_error(JSError.from_exception(value))
        case Ready():
            return value.lowered
        case SharedBuffer() | Descriptor():
            hold = value._hold
            if hold is None:
                raise Refusal("is a Descriptor that is closed")
            return Node.HOST_OBJECT, 0, hold
    numpy = sys.modules.get("numpy")  # no value is numpy's unless the program has imported it
    if isinstance(value, getattr(numpy, "ndarray", ())):
        return _numpy.lower_array(value, numpy)
    if isinstance(value, getattr(numpy, "generic", ())):
        number = _numpy.to_python(value)
        if isinstance(number, bool):
            return Node.BOOLEAN, 0, number
        return lower(number) if isinstance(number, int) else (Node.NUMBER, 0, number)
    return None


def _lower_date(moment: datetime) -> Lowered:
    """A datetime with no time zone is local time, as everywhere in Python."""
    try:
        instant = moment.astimezone() if moment.utcoffset() is None else moment
    except (ValueError, OverflowError, OSError):
        raise Refusal("is a datetime with no time zone, in a year for which local time is not known") from None
    return Node.DATE, 0, float((instant - _EPOCH) // _MILLISECOND)


def _lower_error(error: JSError) -> Lowered:
    """Only a DOMException is cloned with a name of its own, and only the other errors with a cause."""
    name, message = error.name, UNDEFINED if error.message is None else error.message
    stack = UNDEFINED if error.stack is None else error.stack
    cause = (error.cause,) if hasattr(error, "cause") else ()
    if cause and isinstance(error, DOMException):
        raise Refusal("is a DOMException with a cause, which JS does not clone")
    if name in _ERROR_NAMES and not isinstance(error, DOMException):
        return Node.ERROR, 0, (name, message, stack, *cause)
    if cause:
        return Node.ERROR, 0, ("Error", str(error), stack, *cause)
    return Node.DOM_EXCEPTION, 0, (name, message or "", stack)


def lift(node: int, subtype: int, contents: Any) -> object:
    """Returns the value for a node."""
    match node:
        case Node.BIGINT:
            return BigInt(int.from_bytes(contents, "little") * (-1 if subtype else 1))
        case Node.DATE:
            try:
                return _EPOCH + int(contents) * _MILLISECOND
            except (ValueError, OverflowError):
                raise Refusal("is a Date that is invalid, or outside the years 1 to 9999") from None
        case Node.REGEXP:
            return RegExp(contents, "".join(flag for flag, bit in _REGEXP_FLAGS.items() if subtype & bit))
        case Node.VIEW if subtype in _buffers.KINDS:
            return _buffers.lift_view(subtype, contents)
        case Node.SLICE if subtype in _buffers.KINDS:
            return _buffers.lift_slice(subtype, *contents)
        case Node.ERROR | Node.DOM_EXCEPTION:
            name, message, stack = (None if field is UNDEFINED else field for field in contents)
            return (JSError if node == Node.ERROR else DOMException)(message, str(name), stack)
        case Node.HOST_OBJECT:
            return _lift_host_object(*contents)
    raise Refusal(f"is {_UNMAPPED.get(node, 'of a newer type')}, which has no Python counterpart")


def _lift_host_object(name: str, data: Any, attachments: tuple[object, ...], ports: tuple[MessagePort, ...]) -> object:
    if name == _constants.NISO_ND_ARRAY_NAME:
        return _buffers.lift_array(*data)
    if name == STREAM_NAME:
        if not (type(data) is int and 0 <= data < len(ports)):
            raise Refusal("is a ReadableStream whose port did not come with the message")
        return Stream._of(ports[data])
    if name not in _ATTACHED:
        return registry._deserialize(name, data)
    attached = attachments[data] if type(data) is int and 0 <= data < len(attachments) else UNDEFINED
    if attached is None:
        raise Refusal(f"is a {name} that belongs to another language's runtime, and has no Python counterpart")
    if not isinstance(attached, _ATTACHED[name]):
        raise Refusal(f"is a {name} that did not come with the message")
    return attached
