"""The JS values that Python has no type for."""

import enum
import traceback
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Final, TypeVar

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
    """A `DataView`, `Uint8ClampedArray` or `Float16Array`, as `kind` says. `numpy.asarray` gives its elements."""

    kind: str
    data: bytes | memoryview

    # One that has arrived has `_memory`, which numpy may change. Its `data` is `bytes`, and so a copy, made when it is read.

    @classmethod
    def _over(cls, kind: str, memory: memoryview) -> "View":
        view = cls.__new__(cls)
        vars(view).update(kind=kind, _memory=memory)
        return view

    def _contents(self) -> memoryview:
        return memoryview(vars(self)["_memory"] if "_memory" in vars(self) else self.data)

    if not TYPE_CHECKING:  # a checker would let any attribute pass

        def __getattr__(self, name: str) -> bytes:
            if name != "data" or "_memory" not in vars(self):
                return object.__getattribute__(self, name)
            data = self._contents().tobytes()
            return data if "_is_lent" in vars(self) else vars(self).setdefault("data", data)

    @property
    def __array_interface__(self) -> dict[str, object]:
        contents, is_float = self._contents(), self.kind == "Float16Array"
        if "_memory" in vars(self):  # from now on a copy can go out of date
            vars(self)["_is_lent"] = True
            vars(self).pop("data", None)
        shape, element = (contents.nbytes // 2, "=f2") if is_float else (contents.nbytes, "|u1")
        return {"version": 3, "data": contents, "shape": (shape,), "typestr": element}

    def __getstate__(self) -> dict[str, object]:
        return {"kind": self.kind, "data": self.data} if "_memory" in vars(self) else vars(self)


class JSError(Exception):
    """A JS error. It has `cause` only if it was given one. With a name that JS has no class for, it is sent as a DOMException."""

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
        """Returns an error with the name of the exception's class, its text, and its traceback as the stack."""
        if isinstance(error, JSError):
            return error
        return JSError(str(error), type(error).__name__, "".join(traceback.format_exception(error)))


class DOMException(JSError):
    """A JS `DOMException`. It has any name, a message, and no cause."""
