"""What is sent in the place of Python's everyday types, which JS does not have."""

import datetime
import enum
import os
import sys
from typing import Any


def replace(value: Any) -> object:
    """Returns NotImplemented for a value of any other type."""
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, (datetime.date, datetime.time)):
        return value.isoformat()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if _is_a(value, "uuid", "UUID") or _is_a(value, "decimal", "Decimal"):
        return str(value)
    if _is_a(value, "pydantic.main", "BaseModel"):
        return value.model_dump()
    if hasattr(type(value), "__dataclass_fields__"):
        return {field.name: getattr(value, field.name) for field in sys.modules["dataclasses"].fields(value)}
    return NotImplemented


def _is_a(value: object, module: str, name: str) -> bool:
    """No value is of a module's class unless the program has imported that module."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))
