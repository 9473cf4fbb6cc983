"""Broadcast channels."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ._loading import native
from ._nodes import Default
from ._receiver import Receiver
from .attachments import Attachment, _holds_of

if TYPE_CHECKING:
    from typing_extensions import Buffer


def join_group(name: str) -> None:
    """Has this process share its broadcasts with those of its user that are in the group. An empty name is no group.

    A process that has not called this by the time of its first channel joins the group that NISO_GROUP names.
    """
    if not isinstance(name, str):
        raise TypeError(f"the group's name must be a str, not {type(name).__name__}")
    native().join_group(name)


class BroadcastChannel(Receiver):
    """Sends each message to every other open channel of the same name and origin, in the process and its group.

    Where messages from other processes are missing, it has a MessageError that says why.
    """

    def __init__(self, name: str, *, origin: str = "") -> None:
        self._end = native().new_broadcast(name, origin)
        self._name = name

    def __repr__(self) -> str:
        return f"<BroadcastChannel {self._name!r}{', closed' if self.closed else ''}>"

    @property
    def name(self) -> str:
        return self._name

    def post_message(self, value: object, *, default: Default = None) -> None:
        """Queues a copy of the value for each other channel. Raises InvalidStateError once closed."""
        self._end.post_with(value, (), [], default)

    def post_bytes(self, data: "Buffer", attachments: Iterable[Attachment] = ()) -> None:
        """Is `post_message` for bytes that are sent as they are."""
        if attachments == ():
            self._end.send(data)
        else:
            self._end.send(data, (), _holds_of(attachments))
