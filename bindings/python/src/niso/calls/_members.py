"""Which members of an exposed object a path may reach."""

import sys
from collections.abc import Mapping
from types import FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any

_MISSING = object()


def follow(root: object, path: list[str]) -> Any:
    """Raises AttributeError, in the same words for a member that is private as for one that is missing."""
    found = root
    for depth, name in enumerate(path):
        found = _MISSING if name.startswith("_") else _member(found, name, depth == 0)
        if found is _MISSING:
            raise AttributeError(f"the exposed object has no public member {'.'.join(path[: depth + 1])!r}")
    return found


def assign(root: object, path: list[str], value: object) -> None:
    """Changes a member that exists and holds data. A peer can neither add members nor replace code."""
    if callable(follow(root, path)):
        raise TypeError(f"{'.'.join(path)} is a function, and cannot be set")
    parent, name = follow(root, path[:-1]), path[-1]
    if isinstance(parent, (Mapping, list, tuple)):
        parent[name if isinstance(parent, Mapping) else int(name)] = value  # type: ignore[index]
    else:
        setattr(parent, name, value)


def _member(parent: object, name: str, is_root: bool) -> object:
    if isinstance(parent, Mapping):
        return parent[name] if name in parent else _MISSING
    if isinstance(parent, (list, tuple)) and name.isdecimal():
        return parent[int(name)] if int(name) < len(parent) else _MISSING
    if isinstance(parent, ModuleType):
        return _export(parent, name) if is_root else _MISSING
    return getattr(parent, name, _MISSING) if is_root or _is_programs_own(parent, name) else _MISSING


def _export(module: ModuleType, name: str) -> object:
    """A module's public members are those in `__all__`. Without that, they are what it has not imported."""
    member = getattr(module, name, _MISSING)
    if hasattr(module, "__all__"):
        return member if name in module.__all__ else _MISSING
    is_imported = callable(member) and getattr(member, "__module__", None) != module.__name__
    return _MISSING if is_imported or isinstance(member, ModuleType) else member


def _is_programs_own(parent: object, name: str) -> bool:
    """The standard library's public names lead to private things: `gi_frame`, `f_globals`, `str.format`, `Path.open`."""
    if isinstance(parent, (type, FunctionType, MethodType)):
        return False
    owner = next((cls for cls in type(parent).__mro__ if name in vars(cls)), type(parent))
    package = owner.__module__.partition(".")[0]
    return owner is SimpleNamespace or (package not in sys.stdlib_module_names and package != "niso")
