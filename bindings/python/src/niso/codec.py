"""Values to and from the bytes of a message, without a port."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ._loading import native
from ._nodes import Default
from .attachments import Attachment, _holds_of
from .ports import MessagePort, _check_ports

if TYPE_CHECKING:
    from typing_extensions import Buffer


def encode(
    value: object, ports: Iterable[MessagePort] = (), attachments: Iterable[Attachment] = (), *, default: Default = None
) -> bytes:
    """Returns the bytes that `post_message` would send. A port or an attachment is written as its index in its list."""
    return native().encode(value, _check_ports(ports), [] if attachments == () else _holds_of(attachments), default)


def decode(data: "Buffer", ports: Iterable[MessagePort] = (), attachments: Iterable[Attachment | None] = ()) -> Any:
    """Returns the value in a message's bytes, which shares no memory with them. Raises MessageError."""
    return native().decode(data, _check_ports(ports), tuple(attachments))
