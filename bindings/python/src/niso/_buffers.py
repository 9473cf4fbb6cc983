"""Typed arrays, views and NDArrays, to and from nodes. Nothing here copies, unless a type or a layout demands it."""

import array
import struct
from typing import Any

from . import _constants, _elements
from ._loading import native
from ._nodes import Lowered, Node, Ready, Refusal
from .arrays import NDArray
from .attachments import Descriptor, SharedBuffer
from .values import UNDEFINED, Undefined, View

KINDS = _elements.BY_KIND.keys()
# An `array.array` has one dimension and memory of its own, so its type code says all.
KIND_OF_CODE = {code: found.kind for code in "bBhHiIlLqQfd" if (found := _elements.find(code, struct.calcsize(code)))}

# The NISO_VIEW_ kinds that the module `array` has no type for, and the type codes of the others.
_VIEW_NAMES = {
    _constants.NISO_VIEW_UINT8_CLAMPED: "Uint8ClampedArray",
    _constants.NISO_VIEW_FLOAT16: "Float16Array",
    _constants.NISO_VIEW_DATA_VIEW: "DataView",
}
_TYPE_CODES: dict[int, Any] = {kind: element.code for kind, element in _elements.BY_KIND.items()}
_TYPE_CODES |= {_constants.NISO_VIEW_BIGINT64: "q", _constants.NISO_VIEW_BIGUINT64: "Q"}
_KIND_OF_NAME = {name: kind for kind, name in _VIEW_NAMES.items()}


def lower_array(view: memoryview) -> Lowered:
    element = _elements.find(view.format, view.itemsize)
    if element is None:
        raise Refusal(f"has the format {view.format!r}, which no typed array has")
    elements = _lower_elements(element.kind, _swap(view) if _elements.is_swapped(view) else view)
    if view.ndim == 1 and element is not _elements.BOOL:
        return elements
    data = [Ready(elements), list(view.shape or ()), *(["bool"] if element is _elements.BOOL else [])]
    return Node.HOST_OBJECT, 0, (_constants.NISO_ND_ARRAY_NAME, data)


def lower_view(view: View) -> Lowered:
    if view.kind not in _KIND_OF_NAME:
        raise Refusal(f"has the kind {view.kind!r}, which is none of {', '.join(_KIND_OF_NAME)}")
    return _lower_elements(_KIND_OF_NAME[view.kind], view._contents())


def _lower_elements(kind: int, view: memoryview) -> Lowered:
    """They travel as a view of their shared buffer if they have one, and if a typed array can lie where they do."""
    shared = native().find_shared(view)
    if shared is None or shared[1] % _elements.BY_KIND[kind].size:
        return Node.VIEW, kind, view
    hold, offset = shared
    return Node.SLICE, kind, (Ready((Node.HOST_OBJECT, 0, hold)), offset, view.nbytes)


def _swap(view: memoryview) -> memoryview:
    swapped = array.array({2: "H", 4: "I", 8: "Q"}[view.itemsize])
    swapped.frombytes(view.cast("B") if view.c_contiguous and view.nbytes else view.tobytes())
    swapped.byteswap()
    return memoryview(swapped)


def lift_view(kind: int, contents: Any) -> object:
    if kind == _constants.NISO_VIEW_UINT8:
        return bytearray(contents)
    if kind in _VIEW_NAMES:
        return View._over(_VIEW_NAMES[kind], memoryview(contents))
    if isinstance(contents, bytes):
        return array.array(_TYPE_CODES[kind], contents)
    elements = array.array(_TYPE_CODES[kind])
    elements.frombytes(contents)
    return elements


def lift_slice(kind: int, buffer: Any, offset: int, length: int | Undefined) -> object:
    part = _part(buffer, offset, length, _elements.BY_KIND[kind].size)
    if not isinstance(buffer, SharedBuffer):
        part = part.toreadonly()
    return View(_VIEW_NAMES[kind], part) if kind in _VIEW_NAMES else part.cast(_TYPE_CODES[kind])


def lift_array(kind: int, contents: tuple[Any, int, int], shape: list[int], is_bool: bool) -> NDArray:
    element = _elements.BOOL if is_bool else _elements.BY_KIND[kind]
    return NDArray._over(_part(*contents, element.size), element, tuple(shape))


def _part(buffer: Any, offset: int, length: int | Undefined, item_size: int) -> memoryview:
    """The core cannot check a view of a host object, since it does not know that one's type or size."""
    if isinstance(buffer, (Descriptor, NDArray)):
        raise Refusal(f"is a view of a niso.{type(buffer).__name__}, which is no buffer")
    whole = memoryview(buffer)
    if length is UNDEFINED:
        length = max(len(whole) - offset, 0) // item_size * item_size
    if offset + length > len(whole):
        raise Refusal(f"is a view of the bytes {offset} to {offset + length} of a buffer that has {len(whole)}")
    return whole[offset : offset + length]
