"""Values to and from the bytes of a message, without a port."""

from collections.abc import Iterable
from typing import Any

from ._loading import native
from .ports import MessagePort, _check_ports


def encode(value: object, ports: Iterable[MessagePort] = ()) -> bytes:
    """Returns the bytes that `post_message` would send. A port is written as its index in `ports`."""
    return native().encode(value, _check_ports(ports))


def decode(data: bytes | bytearray | memoryview, ports: Iterable[MessagePort] = ()) -> Any:
    """Returns the value in a message's bytes. Raises MessageError."""
    return native().decode(data if isinstance(data, bytes) else memoryview(data).tobytes(), _check_ports(ports))
