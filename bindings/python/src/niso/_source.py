"""What ports, broadcast channels and servers share: waiting and closing."""

from typing import TYPE_CHECKING, Any, Final, Literal, TypeVar, overload

from ._loading import native
from ._waiting import Deadline, yield_to_loop
from .targets import EventTarget

if TYPE_CHECKING:
    from ._native import Endpoint, Target
    from .events import MessageEvent
    from .ports import MessagePort
    from .servers import PortServer

_Self = TypeVar("_Self", bound="Source")

# A flood must not keep the loop's other tasks from running.
_MESSAGES_PER_TURN = 64

# The limit that asks an endpoint for one event, and not for a list.
SINGLE: Final = 0


class Source(EventTarget):
    """What `self._end[...]` yields has to be returned with no call between, or a Ctrl-C could lose it."""

    _end: "Endpoint"
    _awaited = "message"
    _taken_this_turn = 0

    @property
    def closed(self) -> bool:
        """Whether this end was closed or transferred. It says nothing of a peer."""
        return self._end.is_closed()

    def close(self) -> None:
        """Closes this end, and ends the waits on it. Closing twice does nothing."""
        self._end.close()

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    @overload
    async def _take_async(  # type: ignore[misc]
        self: "PortServer", raw: bool, limit: int, timeout: float | None
    ) -> "MessagePort": ...
    @overload
    async def _take_async(  # type: ignore[overload-overlap]
        self, raw: bool, limit: Literal[0], timeout: float | None
    ) -> "MessageEvent": ...
    @overload
    async def _take_async(self, raw: bool, limit: int, timeout: float | None) -> "list[MessageEvent]": ...
    async def _take_async(self, raw: bool, limit: int, timeout: float | None) -> Any:
        self._taken_this_turn += 1
        if self._taken_this_turn > _MESSAGES_PER_TURN:
            self._taken_this_turn = 0
            await yield_to_loop()
        try:
            return self._end[self, raw, limit, 0]
        except TimeoutError:
            pass
        deadline = Deadline(timeout)
        for mailbox in () if deadline.passed() else self._end.waits():
            await deadline.wait_async(mailbox.fileno(), mailbox)
            self._taken_this_turn = 0
            try:
                return self._end[self, raw, limit, 0]
            except TimeoutError:
                if deadline.passed():
                    break
        raise TimeoutError(f"no {self._awaited} came in {timeout} seconds")

    def _new_target(self) -> "Target":
        return native().new_target(self, self._end)
