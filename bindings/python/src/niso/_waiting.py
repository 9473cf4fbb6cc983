"""Waiting for descriptors, on a thread or in asyncio. No lock is held meanwhile."""

import math
import os
import select
import threading
import time

# A signal that lands on another thread, or just before the wait, does not end it.
SIGNAL_CHECK_SECONDS = 0.1
_LONGEST_POLL_SECONDS = 86400.0


class Deadline:
    """The end of a timeout in seconds. None never ends."""

    __slots__ = ("_end",)

    def __init__(self, timeout: float | None) -> None:
        if timeout is not None and math.isnan(timeout):
            raise ValueError("the timeout is not a number")
        self._end = math.inf if timeout is None else time.monotonic() + timeout

    def passed(self) -> bool:
        return time.monotonic() >= self._end

    def left(self, limit: float) -> float:
        return max(min(self._end - time.monotonic(), limit), 0)

    def wait(self, *descriptors: int) -> None:
        """Returns when a descriptor is readable or the time is up, and perhaps earlier."""
        on_main = threading.current_thread() is threading.main_thread()
        poller = select.poll()
        for descriptor in descriptors:
            poller.register(descriptor, select.POLLIN)
        poller.poll(1000 * self.left(SIGNAL_CHECK_SECONDS if on_main else _LONGEST_POLL_SECONDS))

    async def wait_async(self, *descriptors: int) -> None:
        """Is `wait` for the running loop."""
        import asyncio  # slow to import, and loaded by now

        loop = asyncio.get_running_loop()
        woken = asyncio.Event()
        timer = None if self._end == math.inf else loop.call_later(self.left(_LONGEST_POLL_SECONDS), woken.set)
        copies: list[int] = []  # a loop has one reader for each descriptor, and other tasks may wait too
        try:
            for descriptor in descriptors:
                copies.append(os.dup(descriptor))
                loop.add_reader(copies[-1], woken.set)
            await woken.wait()
        finally:
            if timer:
                timer.cancel()
            for copy in copies:
                loop.remove_reader(copy)
                os.close(copy)


async def yield_to_loop() -> None:
    import asyncio

    await asyncio.sleep(0)
