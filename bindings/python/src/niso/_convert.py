"""The less common types, to and from the nodes of a niso_value tree. The extension does the rest."""

import array
import enum
import sys
from datetime import datetime, timedelta, timezone
from typing import Any

from .values import UNDEFINED, BigInt, DOMException, JSError, Map, RegExp, View


class Refusal(Exception):
    """Says why a value has no faithful mapping, in words that follow its place."""


class Node(enum.IntEnum):
    """The NISO_VALUE_ types that are met here."""

    NUMBER = 3
    BIGINT = 4
    DATE = 6
    REGEXP = 7
    OBJECT = 9
    MAP = 10
    SET = 11
    VIEW = 13
    ERROR = 14
    BOX = 17
    SPARSE_ARRAY = 18
    RESIZABLE_BUFFER = 19
    SLICE = 20
    DOM_EXCEPTION = 21
    HOST_OBJECT = 22


# A node's type, its subtype and its contents.
Lowered = tuple[Node, int, object]

_EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
_MILLISECOND = timedelta(milliseconds=1)
_REGEXP_FLAGS = {"d": 128, "g": 1, "i": 2, "m": 4, "s": 32, "u": 16, "v": 256, "y": 8}
_ERROR_NAMES = ("Error", "EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError", "URIError")

# By NISO_VIEW_ kind: the type code that `array` has for it, or else its name.
_TYPE_CODES = {0: "B", 1: "b", 3: "h", 4: "H", 5: "i", 6: "I", 8: "f", 9: "d", 10: "q", 11: "Q"}
_VIEW_NAMES = {2: "Uint8ClampedArray", 7: "Float16Array", 12: "DataView"}
_KIND_OF_NAME = {name: kind for kind, name in _VIEW_NAMES.items()}
_KIND_OF_CODE = {code: kind for kind, code in _TYPE_CODES.items()} | {"e": 7}
_KIND_OF_CODE |= {"l": 10, "L": 11} if array.array("l").itemsize == 8 else {"l": 5, "L": 6}
_NATIVE_ORDER = "@" + ("<" if sys.byteorder == "little" else ">")

_UNMAPPED: dict[int, str] = {
    Node.BOX: "a boxed primitive",
    Node.SPARSE_ARRAY: "an array with holes or named properties",
    Node.RESIZABLE_BUFFER: "a resizable ArrayBuffer",
}


def lower(value: object) -> Lowered:
    """Returns the node for a value. Containers are copied, since another thread may change them."""
    match value:
        case int() if not isinstance(value, BigInt) and abs(value) < 2**53:
            return Node.NUMBER, 0, float(value)
        case int():
            return Node.BIGINT, value < 0, abs(value).to_bytes((value.bit_length() + 7) // 8, "little")
        case dict():
            return Node.MAP if isinstance(value, Map) else Node.OBJECT, 0, dict(value.items())
        case set() | frozenset():
            return Node.SET, 0, tuple(value)
        case bytearray() | array.array() | memoryview():
            return _lower_buffer(memoryview(value))
        case View():
            if value.kind not in _KIND_OF_NAME:
                raise Refusal(f"has the kind {value.kind!r}, which is none of {', '.join(_KIND_OF_NAME)}")
            return Node.VIEW, _KIND_OF_NAME[value.kind], memoryview(value.data).tobytes()
        case datetime():
            return _lower_date(value)
        case RegExp():
            if len(_REGEXP_FLAGS.keys() & value.flags) != len(value.flags):
                raise Refusal(f"has the flags {value.flags!r}, which JS does not accept")
            return Node.REGEXP, sum(_REGEXP_FLAGS[flag] for flag in value.flags), str(value.source)
        case JSError():
            return _lower_error(value)
    raise Refusal(_explain(value))


def _lower_buffer(view: memoryview) -> Lowered:
    kind = _KIND_OF_CODE.get(view.format.lstrip(_NATIVE_ORDER))
    if kind is None or view.ndim != 1:
        raise Refusal(f"has the format {view.format!r} and the shape {view.shape}, which no typed array has")
    return Node.VIEW, kind, view.tobytes()


def _lower_date(moment: datetime) -> Lowered:
    if moment.utcoffset() is None:
        raise Refusal("is a datetime with no time zone, while a Date is an instant")
    milliseconds, rest = divmod(moment - _EPOCH, _MILLISECOND)
    if rest:
        raise Refusal("is a datetime with a fraction of a millisecond, which a Date cannot hold")
    return Node.DATE, 0, float(milliseconds)


def _lower_error(error: JSError) -> Lowered:
    stack = UNDEFINED if error.stack is None else error.stack
    cause = (error.cause,) if hasattr(error, "cause") else ()
    if isinstance(error, DOMException):
        if cause:
            raise Refusal("is a DOMException with a cause, which JS does not clone")
        return Node.DOM_EXCEPTION, 0, (error.name, error.message or "", stack)
    if error.name not in _ERROR_NAMES:
        raise Refusal(f"has the name {error.name!r}, which is none of {', '.join(_ERROR_NAMES)}")
    return Node.ERROR, 0, (error.name, UNDEFINED if error.message is None else error.message, stack, *cause)


def _explain(value: object) -> str:
    from .ports import MessagePort  # which imports this module, through the extension

    if isinstance(value, MessagePort):
        return "is a MessagePort that is not in the transfer list"
    advice = "; send niso.JSError.from_exception(error)" if isinstance(value, BaseException) else ""
    return f"is of type {type(value).__qualname__}, which has no JS counterpart{advice}"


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
        case Node.VIEW if subtype in _TYPE_CODES:
            return array.array(_TYPE_CODES[subtype], contents) if subtype else bytearray(contents)
        case Node.VIEW if subtype in _VIEW_NAMES:
            return View(_VIEW_NAMES[subtype], contents)
        case Node.SLICE if subtype in _TYPE_CODES or subtype in _VIEW_NAMES:
            buffer, offset, length = contents
            part: Any = memoryview(buffer)[offset : None if length is UNDEFINED else offset + length]
            return part.cast(_TYPE_CODES[subtype]) if subtype in _TYPE_CODES else View(_VIEW_NAMES[subtype], part)
        case Node.ERROR | Node.DOM_EXCEPTION:
            name, message, stack = (None if field is UNDEFINED else field for field in contents)
            return (JSError if node == Node.ERROR else DOMException)(message, str(name), stack)
        case Node.HOST_OBJECT:
            raise Refusal(f"is a {contents}, which has no Python counterpart")
    raise Refusal(f"is {_UNMAPPED.get(node, 'of a newer type')}, which has no Python counterpart")
