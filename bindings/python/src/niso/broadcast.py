"""Broadcast channels."""

from ._loading import native
from ._receiver import Receiver
from ._source import MailboxSource


class BroadcastChannel(Receiver, MailboxSource):
    """Sends each message to every other open channel of the same name and origin in the process."""

    _lasting_types = (b"message", b"messageerror")

    def __init__(self, name: str, *, origin: str = "") -> None:
        self._end = native().new_broadcast(name, origin)
        self._name = name

    @property
    def name(self) -> str:
        return self._name

    def post_message(self, value: object) -> None:
        """Queues a copy of the value for each other channel. Raises InvalidStateError once closed."""
        self._end.post(value)

    def post_bytes(self, data: bytes | bytearray | memoryview) -> None:
        """Is `post_message` for bytes that are sent as they are."""
        self._end.send(data if isinstance(data, bytes) else memoryview(data).tobytes(), ())
