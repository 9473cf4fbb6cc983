"""What ports, broadcast channels and servers share: waiting, listening and closing."""

from typing import TYPE_CHECKING, ClassVar, TypeVar

from ._listening import listening
from ._waiting import Deadline, yield_to_loop
from .errors import ClosedError
from .targets import EventTarget

if TYPE_CHECKING:
    from ._native import Endpoint, Mailbox, Message

_Self = TypeVar("_Self", bound="Source")

# A flood must not keep the loop's other tasks from running.
_MESSAGES_PER_TURN = 64


class Source(EventTarget):
    _end: "Endpoint"
    _lasting_types: ClassVar[tuple[bytes, ...]]  # a listener for one of these keeps it alive
    _awaited = "message"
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

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def _wait(self, timeout: float | None) -> "Message":
        deadline = Deadline(timeout)
        with self._end:
            while True:
                mailbox = self._end.mailbox()
                if message := self._end.take():
                    return message
                if deadline.passed():
                    raise TimeoutError(f"no {self._awaited} came in {timeout} seconds")
                if not mailbox.spin():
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
                    raise TimeoutError(f"no {self._awaited} came in {timeout} seconds")
                await deadline.wait_async(mailbox.fileno())
                self._taken_this_turn = 0

    def _listeners_changed(self) -> None:
        self._has_lasting_listener = self._listens_to(*self._lasting_types)
        listening.update(self)

    def _update_listening(self) -> None:
        if self._has_lasting_listener:
            listening.update(self)

    def _fire_next(self) -> bool:
        try:
            message = self._end.take()
        except ClosedError:
            return False
        if message:
            self._fire_message(message)
        return bool(message)

    def _fire_message(self, message: "Message") -> None:
        raise NotImplementedError

    def _is_listening(self) -> bool:
        raise NotImplementedError

    def _delivers_from(self) -> "Mailbox | None":
        return None


class MailboxSource(Source):
    """Never leaves its mailbox, and needs no `start`."""

    def _is_listening(self) -> bool:
        return self._has_lasting_listener and not self.closed

    def _delivers_from(self) -> "Mailbox | None":
        try:
            return self._end.mailbox()
        except ClosedError:  # by another thread, which is about to say so
            return None
