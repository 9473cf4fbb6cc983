"""A small C extension that does not load the library. Before Python 3.12, only C can give a class the buffer protocol."""

from typing_extensions import Buffer, Self

class Exporter:
    """Shows a contiguous buffer as elements in row-major order. It is writable if that is, and keeps that from being resized."""

    def __new__(cls, source: Buffer, code: str, item_size: int, shape: tuple[int, ...], /) -> Self:
        """Takes a type code of the module `struct`. Raises ValueError if the shape does not match the buffer's size."""
    def __buffer__(self, flags: int, /) -> memoryview: ...
