"""Types of the program's own that arrive as themselves. They match those of `registerType` in JS by their names."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from . import _constants
from ._nodes import Refusal

_Value = TypeVar("_Value")

# The data of a registered type is made of these.
_BASIC_CLASSES = (object, type(None), bool, int, float, str, bytes, list, tuple, dict)


class _Registered(NamedTuple):
    name: str
    serialize: Callable[[Any], object]
    deserialize: Callable[[Any], object]


_BY_CLASS: dict[type, _Registered] = {}  # the extension reads it too
_BY_NAME: dict[str, _Registered] = {}


def register_type(
    name: str, cls: type[_Value], serialize: Callable[[_Value], object], deserialize: Callable[[Any], _Value]
) -> None:
    """Sends each instance of a class, or of a subclass, as the name and what `serialize` returns for it.

    The receiver has to register the same name. If its `deserialize` raises, the message is a MessageError.
    """
    if not isinstance(name, str) or not name:
        raise TypeError("a registered type needs a name")
    if not isinstance(cls, type) or cls in _BASIC_CLASSES:
        raise TypeError(f"{cls!r} is not a class that can be registered")
    if not callable(serialize) or not callable(deserialize):
        raise TypeError("serialize and deserialize must be callable")
    if name in _BY_NAME or name.startswith("niso.") or name == _constants.NISO_SHARED_BUFFER_NAME:
        raise ValueError(f"the name {name!r} is taken")
    if cls in _BY_CLASS:
        raise ValueError(f"{cls.__qualname__} is registered already, as {_BY_CLASS[cls].name!r}")
    _BY_NAME[name] = _BY_CLASS[cls] = _Registered(name, serialize, deserialize)


def _type_of(value: object) -> _Registered | None:
    """Returns that of the value's nearest registered class."""
    return next((_BY_CLASS[cls] for cls in type(value).__mro__ if cls in _BY_CLASS), None) if _BY_CLASS else None


def _deserialize(name: str, data: object) -> object:
    if name not in _BY_NAME:
        raise Refusal(f"is a {name}, which has no Python counterpart; see niso.register_type")
    try:
        return _BY_NAME[name].deserialize(data)
    except Exception as error:
        raise Refusal(f"is a {name} whose deserialize raised {error!r}") from error
