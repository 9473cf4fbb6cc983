"""Waiting until a port's peer has taken what was sent."""

import contextlib
import operator
import select
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from ._listening import listening
from ._loading import native
from ._waiting import Deadline, yield_to_loop
from .errors import QueueFullError
from .events import Event

if TYPE_CHECKING:
    import asyncio

    from ._native import Endpoint, Mailbox
    from .ports import MessagePort

# What the library counts for a message beyond its bytes.
_MESSAGE_OVERHEAD = 8
# Only a run fires the drain event of a started port, and a wait cannot count on one.
_STARTED_PORT_CHECK_SECONDS = 0.005
# A sender that always finds room must not keep the loop's other tasks from running.
_SENDS_PER_TURN = 64


class Drain:
    """One wait for a mark. Its descriptor is readable when it is worth looking again."""

    def __init__(self, end: "Endpoint", mark: int) -> None:
        if operator.index(mark) < 0:
            raise ValueError(f"a mark cannot be negative, as {mark} is")
        self._watch = end.watch(min(operator.index(mark), 2**64 - 1))
        self._mailbox: Mailbox | None = None
        self._news = select.epoll()
        self._news.register(self._watch, select.EPOLLIN)

    def fileno(self) -> int:
        return self._news.fileno()

    def is_over(self) -> bool:
        mailbox = self._watch.look()
        if mailbox is True:
            return True
        if mailbox is not self._mailbox:
            if self._mailbox:
                self._news.unregister(self._mailbox)
            if mailbox:
                self._news.register(mailbox, select.EPOLLIN)
            self._mailbox = mailbox
        return False

    def wait(self, timeout: float | None) -> None:
        deadline = Deadline(timeout)
        while not self.is_over():
            self._next_look(deadline).wait(self.fileno())

    async def wait_async(self, timeout: float | None) -> None:
        deadline = Deadline(timeout)
        while not self.is_over():
            await self._next_look(deadline).wait_async(self.fileno())

    def _next_look(self, deadline: Deadline) -> Deadline:
        if deadline.passed():
            raise TimeoutError("the peer has not taken enough messages in time")
        return deadline if self._mailbox else Deadline(deadline.left(_STARTED_PORT_CHECK_SECONDS))


class DrainRequest:
    """A port's request for a `drain` event, which keeps a run going and the port alive."""

    def __init__(self, port: "MessagePort", mark: int) -> None:
        self._port = port
        self._drain = Drain(port._end, mark)

    def _is_listening(self) -> bool:
        return self._port._drain_request is self

    def _delivers_from(self) -> Drain:
        return self._drain

    def _fire_next(self) -> bool:
        with listening.lock:
            if not (self._is_listening() and self._drain.is_over()):
                return False
            self._port._drain_request = None
            listening.update(self)
        self._port.dispatch_event(Event("drain"))
        return True


class Senders:
    """The tasks that wait to send on one port, oldest first. They may be of several loops."""

    def __init__(self, end: "Endpoint") -> None:
        self._end = end
        self._line: deque[tuple[asyncio.AbstractEventLoop, asyncio.Event]] = deque()
        self._sent_this_turn = 0

    async def send(self, attempt: Callable[[], None], size: int) -> None:
        self._sent_this_turn += 1
        if not self._line and self._sent_this_turn <= _SENDS_PER_TURN and _fits(attempt):
            return
        import asyncio  # slow to import, and loaded by now

        place = asyncio.get_running_loop(), asyncio.Event()
        self._line.append(place)
        try:
            await (yield_to_loop() if self._line[0] is place else place[1].wait())
            self._sent_this_turn = 0
            while not _fits(attempt):
                await Drain(self._end, max(native().QUEUE_LIMIT - size - _MESSAGE_OVERHEAD, 0)).wait_async(None)
        finally:
            self._line.remove(place)
            with contextlib.suppress(IndexError, RuntimeError):  # nobody is next, or their loop has closed
                loop, turn = self._line[0]
                loop.call_soon_threadsafe(turn.set)


def _fits(attempt: Callable[[], None]) -> bool:
    try:
        attempt()
    except QueueFullError:
        return False
    return True
