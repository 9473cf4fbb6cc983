"""What ports and broadcast channels share: receiving messages."""

from typing import TypeVar

from ._source import SINGLE, Source
from .errors import BrokenChannelError, ClosedError
from .events import MessageEvent
from .targets import EventHandler

_Self = TypeVar("_Self", bound="Receiver")


class Receiver(Source):
    onmessage = EventHandler[MessageEvent]()
    onmessageerror = EventHandler[MessageEvent]()

    raw = False
    """If true, an event's `data` is the message's bytes, which are not decoded."""

    def receive(self, timeout: float | None = None) -> MessageEvent:
        """Returns the next message, ahead of any listener. It waits up to `timeout` seconds.

        Raises TimeoutError, ClosedError if none can come, or MessageError if it does not decode.
        """
        return self._end[self, self.raw, SINGLE, timeout]

    def receive_bytes(self, timeout: float | None = None) -> MessageEvent:
        """Is `receive` without decoding: the event's `data` is bytes."""
        return self._end[self, True, SINGLE, timeout]

    async def receive_async(self, timeout: float | None = None) -> MessageEvent:
        """Is `receive` for asyncio. Cancelling it loses no message."""
        return await self._take_async(self.raw, SINGLE, timeout)

    async def receive_bytes_async(self, timeout: float | None = None) -> MessageEvent:
        """Is `receive_bytes` for asyncio."""
        return await self._take_async(True, SINGLE, timeout)

    def __iter__(self: _Self) -> _Self:
        return self

    def __next__(self) -> MessageEvent:
        try:
            return self.receive()
        except BrokenChannelError:
            raise
        except ClosedError:
            raise StopIteration from None

    def __aiter__(self: _Self) -> _Self:
        return self

    async def __anext__(self) -> MessageEvent:
        try:
            return await self.receive_async()
        except BrokenChannelError:
            raise
        except ClosedError:
            raise StopAsyncIteration from None
