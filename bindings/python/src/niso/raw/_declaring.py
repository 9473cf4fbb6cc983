"""What the generated declarations are made of."""

import ctypes
from collections.abc import Callable
from typing import Any, ClassVar

from ..errors import for_status


class Span(ctypes.Structure):
    """A pointer to bytes, and their number. `bytes(span)` copies them."""

    _fields_ = [("ptr", ctypes.c_char_p), ("len", ctypes.c_size_t)]

    def __bytes__(self) -> bytes:
        # Reading `ptr` would stop at the first NUL.
        return ctypes.string_at(ctypes.c_void_p.from_buffer(self), self.len)


class Dictionary(ctypes.Structure):
    """A struct that starts with its size, and with the defaults of the fields that are not given."""

    defaults: ClassVar[dict[str, object]] = {}

    def __init__(self, /, **fields: object) -> None:
        super().__init__(ctypes.sizeof(self), **(self.defaults | fields))


class Procedure:
    """Declares a C function that returns nothing. Its symbol is looked up on first use."""

    def __init__(self, *parameters: Any) -> None:
        self._parameters = parameters

    def __set_name__(self, owner: type, name: str) -> None:
        self._symbol = name

    def __get__(self, library: "Library", owner: type) -> Callable[..., Any]:
        function = library.dll[self._symbol]
        function.argtypes = self._parameters
        function.restype = self._result(library)
        setattr(library, self._symbol, function)
        return function

    def _result(self, library: "Library") -> Any:
        return None


class Function(Procedure):
    """Declares a C function that returns a status."""

    def _result(self, library: "Library") -> Callable[[int], None]:
        return library.check


class Query(Procedure):
    """Declares a C function that cannot fail, and returns a value of the given type."""

    def __init__(self, result: Any, *parameters: Any) -> None:
        super().__init__(*parameters)
        self._result_type = result

    def _result(self, library: "Library") -> Any:
        return self._result_type


class Library:
    """A loaded library. The generated subclasses declare its functions."""

    niso_last_error: ClassVar[Query]
    niso_last_error_reason: ClassVar[Query]

    def __init__(self, dll: ctypes.CDLL) -> None:
        self.dll = dll

    def check(self, status: int) -> None:
        """Raises the exception for a status, unless that is NISO_OK."""
        if status:
            raise for_status(status, self.niso_last_error().decode(errors="replace"), self.niso_last_error_reason())
