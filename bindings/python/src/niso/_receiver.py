"""What ports and broadcast channels share: receiving, iterating and closing."""

from typing import TYPE_CHECKING, ClassVar, TypeVar

from ._listening import listening
from ._loading import native
from ._waiting import Deadline, yield_to_loop
from .errors import ClosedError, MessageError
from .events import MessageEvent
from .targets import EventHandler, EventTarget

if TYPE_CHECKING:
    from ._native import Endpoint, Mailbox, Message
    from .ports import MessagePort

_Self = TypeVar("_Self", bound="Receiver")

# A flood must not keep the loop's other tasks from running.
_MESSAGES_PER_TURN = 64


class Receiver(EventTarget):
    onmessage = EventHandler[MessageEvent]()
    onmessageerror = EventHandler[MessageEvent]()

    raw = False
    """If true, an event's `data` is the message's bytes, which are not decoded."""

    _end: "Endpoint"
    _lasting_types: ClassVar[tuple[bytes, ...]]  # a listener for one of these keeps it alive
    _has_lasting_listener = False
    _taken_this_turn = 0

    @property
    def closed(self) -> bool:
        """Whether this end was closed or transferred. It says nothing of a peer."""
        return self._end.is_closed()

    def close(self) -> None:
        """Closes this end, and ends the waits on it. Closing twice does nothing."""
        self._end.close()
        self._update_listening()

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

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def __iter__(self: _Self) -> _Self:
        return self

    def __next__(self) -> MessageEvent:
        try:
            return self.receive()
        except ClosedError:
            raise StopIteration from None

    def __aiter__(self: _Self) -> _Self:
        return self

    async def __anext__(self) -> MessageEvent:
        try:
            return await self.receive_async()
        except ClosedError:
            raise StopAsyncIteration from None

    def _wait(self, timeout: float | None) -> "Message":
        deadline = Deadline(timeout)
        with self._end:
            while True:
                mailbox = self._end.mailbox()
                if message := self._end.take():
                    return message
                if deadline.passed():
                    raise TimeoutError(f"no message came in {timeout} seconds")
                deadline.wait(mailbox.fileno())

    async def _take_async(self, timeout: float | None) -> "Message":
        self._taken_this_turn += 1
        if self._taken_this_turn > _MESSAGES_PER_TURN:
            self._taken_this_turn = 0
            await yield_to_loop()
        if message := self._end.take():
            return message
        deadline = Deadline(timeout)
        with self._end:
            while True:
                mailbox = self._end.mailbox()
                if message := self._end.take():
                    return message
                if deadline.passed():
                    raise TimeoutError(f"no message came in {timeout} seconds")
                await deadline.wait_async(mailbox.fileno())
                self._taken_this_turn = 0

    def _to_event(self, message: "Message", raw: bool) -> MessageEvent:
        data, ends, origin = message
        ports = self._adopt(ends) if ends else ()
        try:
            event = MessageEvent("message", data if raw else native().decode(data, ports), ports, origin)
        except MessageError:
            for port in ports:
                port.close()
            raise
        event.target = self
        return event

    def _fire_message(self, message: "Message") -> None:
        try:
            event = self._to_event(message, self.raw)
        except MessageError as error:
            event = MessageEvent("messageerror", error.with_traceback(None), (), message[2])
        self.dispatch_event(event)

    def _listeners_changed(self) -> None:
        self._has_lasting_listener = self._listens_to(*self._lasting_types)
        listening.update(self)

    def _update_listening(self) -> None:
        if self._has_lasting_listener:
            listening.update(self)

    def _adopt(self, ends: "tuple[Endpoint, ...]") -> "tuple[MessagePort, ...]":
        return ()

    def _is_listening(self) -> bool:
        raise NotImplementedError

    def _delivers_from(self) -> "Mailbox | None":
        return None
