"""Async sends that wait for room in a full queue, in turn."""

import functools
from collections.abc import Awaitable, Callable

from ._constants import NISO_MESSAGE_OVERHEAD
from ._loading import native
from ._waiting import yield_to_loop
from .errors import QueueFullError

# A sender that always finds room must not keep the loop's other tasks from running.
_SENDS_PER_TURN = 64


class Senders:
    """The tasks that wait to send on one port, oldest first. They may be of several loops."""

    def __init__(self) -> None:
        self._sent_this_turn = 0

    def send_at_once(self, attempt: Callable[[], None]) -> bool:
        """Returns False if the message has to go through `send`."""
        self._sent_this_turn += 1
        return self._sent_this_turn <= _SENDS_PER_TURN and not native().first_in_line(self) and _fits(attempt)

    async def send(self, attempt: Callable[[], None], size: int, drain: Callable[[int], Awaitable[None]]) -> None:
        import asyncio  # slow to import, and loaded by now

        turn = asyncio.Event()
        wake = functools.partial(asyncio.get_running_loop().call_soon_threadsafe, turn.set)
        with native().join_line(self, wake) as is_first:
            await (yield_to_loop() if is_first else turn.wait())
            self._sent_this_turn = 0
            while not _fits(attempt):
                await drain(max(native().queue_limit() - size - NISO_MESSAGE_OVERHEAD, 0))


def _fits(attempt: Callable[[], None]) -> bool:
    try:
        attempt()
    except QueueFullError:
        return False
    return True
