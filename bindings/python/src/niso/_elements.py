"""The types of element that an array can have."""

import struct
import sys
from typing import NamedTuple

from . import _constants


class Element(NamedTuple):
    name: str
    """As numpy has it."""
    code: str
    """As the module `struct` has it."""
    size: int
    kind: int
    """The NISO_VIEW_ kind of the typed array that holds it."""


BOOL = Element("bool", "?", 1, _constants.NISO_VIEW_UINT8)
# numpy's int64 is C's long where that is wide enough, and it would give "q" another scalar type.
_INT64 = "l" if struct.calcsize("l") == 8 else "q"
_NUMBERS = (
    Element("int8", "b", 1, _constants.NISO_VIEW_INT8),
    Element("uint8", "B", 1, _constants.NISO_VIEW_UINT8),
    Element("int16", "h", 2, _constants.NISO_VIEW_INT16),
    Element("uint16", "H", 2, _constants.NISO_VIEW_UINT16),
    Element("int32", "i", 4, _constants.NISO_VIEW_INT32),
    Element("uint32", "I", 4, _constants.NISO_VIEW_UINT32),
    Element("int64", _INT64, 8, _constants.NISO_VIEW_BIGINT64),
    Element("uint64", _INT64.upper(), 8, _constants.NISO_VIEW_BIGUINT64),
    Element("float16", "e", 2, _constants.NISO_VIEW_FLOAT16),
    Element("float32", "f", 4, _constants.NISO_VIEW_FLOAT32),
    Element("float64", "d", 8, _constants.NISO_VIEW_FLOAT64),
)
BY_KIND = {element.kind: element for element in _NUMBERS}
BY_KIND[_constants.NISO_VIEW_UINT8_CLAMPED] = BY_KIND[_constants.NISO_VIEW_DATA_VIEW] = BY_KIND[BOOL.kind]

# The size of a code such as "l" depends on the machine and on the format's prefix, so a code says only what family it is of.
_BY_CODE_AND_SIZE = {
    (code, element.size): element
    for element in (BOOL, *_NUMBERS)
    for family in ("?", "bhilqn", "BHILQN", "efd")
    if element.code in family
    for code in family
}
_FOREIGN_ORDER = (">", "!") if sys.byteorder == "little" else ("<",)


def find(code: str, size: int) -> Element | None:
    """Takes a format of the buffer protocol, in any byte order."""
    return _BY_CODE_AND_SIZE.get((code.lstrip("@=<>!"), size))


def is_swapped(view: memoryview) -> bool:
    """Whether the bytes of each element are in another order than the machine's."""
    return view.itemsize > 1 and view.format.startswith(_FOREIGN_ORDER)
