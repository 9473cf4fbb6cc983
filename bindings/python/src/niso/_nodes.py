"""What the conversions between values and the nodes of a niso_value tree share."""

import enum
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from . import _constants


class Refusal(Exception):
    """Says why a value has no faithful mapping, in words that follow its place."""


class Node(enum.IntEnum):
    """The NISO_VALUE_ types that the Python layer meets."""

    BOOLEAN = _constants.NISO_VALUE_BOOLEAN
    NUMBER = _constants.NISO_VALUE_NUMBER
    BIGINT = _constants.NISO_VALUE_BIGINT
    DATE = _constants.NISO_VALUE_DATE
    REGEXP = _constants.NISO_VALUE_REGEXP
    OBJECT = _constants.NISO_VALUE_OBJECT
    MAP = _constants.NISO_VALUE_MAP
    SET = _constants.NISO_VALUE_SET
    VIEW = _constants.NISO_VALUE_VIEW
    ERROR = _constants.NISO_VALUE_ERROR
    BOX = _constants.NISO_VALUE_BOX
    SPARSE_ARRAY = _constants.NISO_VALUE_SPARSE_ARRAY
    RESIZABLE_BUFFER = _constants.NISO_VALUE_RESIZABLE_BUFFER
    SLICE = _constants.NISO_VALUE_SLICE
    DOM_EXCEPTION = _constants.NISO_VALUE_DOM_EXCEPTION
    HOST_OBJECT = _constants.NISO_VALUE_HOST_OBJECT
    PORT = _constants.NISO_VALUE_PORT
    REPLACED = 0xFFFF  # is not in the tree: the contents are a value to send instead


# A node's type, its subtype and its contents.
Lowered = tuple[Node, int, object]
# A sender's function that gives a replacement for a value of an unknown type.
Default = Callable[[Any], object] | None


@dataclass
class Ready:
    """Stands for a node that is lowered already, among the items of another."""

    lowered: Lowered
