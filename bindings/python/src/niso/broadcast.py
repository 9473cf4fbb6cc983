"""Broadcast channels."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ._loading import native
from ._receiver import Receiver
from .attachments import Attachment, _holds_of

if TYPE_CHECKING:
    from typing_extensions import Buffer


class BroadcastChannel(Receiver):
    """Sends each message to every other open channel of the same name and origin in the process."""

    def __init__(self, name: str, *, origin: str = "") -> None:
        self._end = native().new_broadcast(name, origin)
        self._name = name

    @property
    def name(self) -> str:
        return self._name

    def post_message(self, value: object) -> None:
        """Queues a copy of the value for each other channel. Raises InvalidStateError once closed."""
        self._end.post(value)

    def post_bytes(self, data: "Buffer", attachments: Iterable[Attachment] = ()) -> None:
        """Is `post_message` for bytes that are sent as they are."""
        if attachments == ():
            self._end.send(data)
        else:
            self._end.send(data, (), _holds_of(attachments))
