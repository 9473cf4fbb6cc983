"""numpy's arrays and scalars, to nodes. This never imports numpy, and uses only the module that the program has."""

from typing import Any

from . import _buffers, _elements
from ._nodes import Lowered, Refusal


def lower_array(array: Any, numpy: Any) -> Lowered:
    # A subclass can hold meaning beside its elements, such as a mask or a unit. A memmap only keeps them in a file.
    if type(array) is not numpy.ndarray and type(array) is not numpy.memmap:
        name = type(array).__qualname__
        raise Refusal(f"is of type {name}, which is more than its elements; numpy.asarray of it sends those alone")
    dtype = _check(array.dtype, "an array")
    if not (dtype.isnative and array.flags.c_contiguous):
        array = array.astype(dtype.newbyteorder("="), order="C")
    return _buffers.lower_array(memoryview(array))


def to_python(scalar: Any) -> object:
    """Returns a `bool`, an `int` or a `float`."""
    _check(scalar.dtype, "a scalar")
    return scalar.item()


def _check(dtype: Any, what: str) -> Any:
    if dtype.kind not in "biuf" or not _elements.find(dtype.char, dtype.itemsize):
        name = f"{dtype} (longdouble)" if dtype.char == "g" else str(dtype)
        raise Refusal(f"is {what} with the element type {name}, which has no JS counterpart")
    return dtype
