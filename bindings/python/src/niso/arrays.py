"""Arrays of any rank."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

from . import _elements
from ._exporter import Exporter

if TYPE_CHECKING:
    from typing_extensions import Buffer


class NDArray(Exporter):
    """Elements in row-major order, with a shape. `memoryview` and `numpy.asarray` use its memory without a copy."""

    __slots__ = ("__weakref__", "_element")
    _element: _elements.Element

    def __new__(cls, data: "Buffer", shape: Iterable[int]) -> "NDArray":
        """Gives a shape to the elements of a contiguous buffer, such as an `array.array`, and does not copy them."""
        view = memoryview(data)
        element = _elements.find(view.format, view.itemsize)
        if element is None or _elements.is_swapped(view):
            raise TypeError(f"an NDArray cannot have elements of the format {view.format!r}")
        if not view.c_contiguous:
            raise ValueError("an NDArray's data has to be contiguous, in row-major order")
        return cls._over(view, element, tuple(shape))

    @classmethod
    def _over(cls, memory: "Buffer", element: _elements.Element, shape: tuple[int, ...]) -> "NDArray":
        self = Exporter.__new__(cls, memory, element.code, element.size, shape)
        self._element = element
        return self

    @property
    def shape(self) -> tuple[int, ...]:
        return memoryview(self).shape or ()

    @property
    def dtype(self) -> str:
        """The type of the elements by numpy's name, such as "float32" or "bool"."""
        return self._element.name

    @property
    def data(self) -> memoryview:
        """The elements, in one dimension."""
        return memoryview(self._over(self, self._element, (math.prod(self.shape),)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, NDArray):
            return NotImplemented
        return (self.dtype, self.shape) == (other.dtype, other.shape) and self.data == other.data

    def __repr__(self) -> str:
        return f"<NDArray of {self.dtype} with the shape {self.shape}>"

    def __reduce__(self) -> tuple[object, ...]:
        return self._over, (bytearray(self), self._element, self.shape)
