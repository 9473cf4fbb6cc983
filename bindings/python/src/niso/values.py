"""The JS values that Python has no type for."""

import enum
import traceback
from dataclasses import dataclass
from typing import Any, Final, TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class Undefined(enum.Enum):
    """The type of `UNDEFINED`."""

    UNDEFINED = enum.auto()

    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return "UNDEFINED"

    __str__ = __repr__


UNDEFINED: Final = Undefined.UNDEFINED
_NO_CAUSE: Final = object()


class BigInt(int):
    """An integer that is a BigInt in JS, however small it is."""

    __slots__ = ()


class Map(dict[_Key, _Value]):
    """A dict that is a Map in JS, even if all its keys are strings."""

    __slots__ = ()


@dataclass(frozen=True)
class RegExp:
    """A regular expression in JS's syntax, which is not that of `re`."""

    source: str
    flags: str = ""


@dataclass(frozen=True)
class View:
    """A `DataView`, `Uint8ClampedArray` or `Float16Array`, as `kind` says."""

    kind: str
    data: bytes | memoryview


class JSError(Exception):
    """A JS error. `name` is one of the seven standard ones. It has `cause` only if it was given one."""

    cause: Any

    def __init__(
        self, message: str | None = None, name: str = "Error", stack: str | None = None, *, cause: object = _NO_CAUSE
    ) -> None:
        super().__init__(message, name)
        self.message = message
        self.name = name
        self.stack = stack
        if cause is not _NO_CAUSE:
            self.cause = cause

    def __str__(self) -> str:
        return f"{self.name}: {self.message}" if self.message else self.name

    @staticmethod
    def from_exception(error: BaseException) -> "JSError":
        """Returns an `Error` with the exception's text as its message, and its traceback as the stack."""
        return JSError(str(error), stack="".join(traceback.format_exception(error)))


class DOMException(JSError):
    """A JS `DOMException`. It has any name, a message, and no cause."""
