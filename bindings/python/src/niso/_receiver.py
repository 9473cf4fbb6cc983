"""What ports and broadcast channels share: receiving messages."""

from typing import TYPE_CHECKING, TypeVar

from ._loading import native
from ._source import Source
from .errors import BrokenChannelError, ClosedError, MessageError
from .events import MessageEvent
from .targets import EventHandler

if TYPE_CHECKING:
    from ._native import Endpoint, Message
    from .ports import MessagePort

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
        return self._to_event(self._end.take() or self._wait(timeout), self.raw)

    def receive_bytes(self, timeout: float | None = None) -> MessageEvent:
        """Is `receive` without decoding: the event's `data` is bytes."""
        return self._to_event(self._end.take() or self._wait(timeout), True)

    async def receive_async(self, timeout: float | None = None) -> MessageEvent:
        """Is `receive` for asyncio. Cancelling it loses no message."""
        return self._to_event(await self._take_async(timeout), self.raw)

    async def receive_bytes_async(self, timeout: float | None = None) -> MessageEvent:
        """Is `receive_bytes` for asyncio."""
        return self._to_event(await self._take_async(timeout), True)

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

    def _to_event(self, message: "Message", raw: bool) -> MessageEvent:
        data, ends, origin = message
        ports = self._adopt(ends) if ends else ()
        try:
            if data is None:
                raise MessageError("the message held an object that cannot leave its process, such as shared memory")
            event = MessageEvent("message", data if raw else native().decode(data, ports), ports, origin)
        except MessageError:
            for port in ports:
                port.close()
            raise
        event.target = self
        return event

    def _to_event_or_error(self, message: "Message", raw: bool) -> MessageEvent:
        try:
            return self._to_event(message, raw)
        except MessageError as error:
            event = MessageEvent("messageerror", error.with_traceback(None), (), message[2])
            event.target = self
            return event

    def _fire_message(self, message: "Message") -> None:
        self.dispatch_event(self._to_event_or_error(message, self.raw))

    def _adopt(self, ends: "tuple[Endpoint, ...]") -> "tuple[MessagePort, ...]":
        return ()
