"""Waiting for a descriptor, on a thread, in a greenlet or in asyncio.

Of those that wait for the same one, only the first in line polls it, and wakes the next when it leaves. So one message
wakes two at most. What gevent patches is looked up at each use, since the patch may come after the import.
"""

import _thread
import math
import select
import sys
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ._loading import native

if TYPE_CHECKING:
    import asyncio

# A signal that lands on another thread, or just before the wait, does not end it.
SIGNAL_CHECK_SECONDS = 0.1
_LONGEST_POLL_SECONDS = 86400.0
_GEVENT_READ = 1

# A function that wakes, from any thread, and one that sleeps until then, as a lock's `acquire` does.
_Alarm = tuple[Callable[[], object], Callable[[bool, float], bool]]


def patched_gevent() -> Any:
    """Returns the module gevent if it has made polling a switch to other greenlets, or else None."""
    return sys.modules["gevent"] if getattr(select.poll, "__module__", None) == "gevent.select" else None


def current_hub() -> Any:
    gevent = patched_gevent()
    return gevent.get_hub() if gevent else None


def new_alarm() -> _Alarm:
    return _alarm_in(current_hub())


def _alarm_in(hub: Any) -> _Alarm:
    if hub is None:
        lock = _thread.allocate_lock()
        lock.acquire()
        return lock.release, lock.acquire
    semaphore = sys.modules["gevent._semaphore"].Semaphore(0)

    # gevent's timed waits use its Timeout, which Ctrl-C can leave running, to be raised in whatever waits next.
    def sleep(_blocking: bool, seconds: float) -> bool:
        with hub.loop.timer(seconds) as timer:
            timer.start(semaphore.release, update=True)
            semaphore.acquire()
            return bool(timer.active)

    return semaphore.release, sleep


def sleep_on(descriptor: int, seconds: float) -> None:
    Deadline(seconds).wait(descriptor)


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

    def wait(self, descriptor: int) -> None:
        """Returns when the descriptor is readable or the time is up, and perhaps earlier."""
        on_main = threading.current_thread() is threading.main_thread()
        limit = SIGNAL_CHECK_SECONDS if on_main else _LONGEST_POLL_SECONDS
        hub = current_hub()
        wake, sleep = _alarm_in(hub)
        # Each of gevent's hubs has lines of its own, as each loop has, so that one which is idle holds up no other.
        with native().join_line((id(hub), descriptor), wake) as is_first:
            if not is_first and not sleep(True, self.left(limit)):
                return
            if hub is not None:
                with hub.loop.io(descriptor, _GEVENT_READ) as watcher:
                    watcher.start(wake)
                    sleep(True, self.left(limit))
            else:
                poller = select.poll()
                poller.register(descriptor, select.POLLIN)
                poller.poll(1000 * self.left(limit))

    async def wait_async(self, descriptor: int, holder: object = None) -> None:
        """Is `wait` for the running loop. The descriptor stays open while its holder is alive."""
        import asyncio  # slow to import, and loaded by now

        loop, woken = asyncio.get_running_loop(), asyncio.Event()
        line, wake = (id(loop), descriptor), woken.set
        with native().join_line(line, wake) as is_first:
            if not is_first:
                await self.wait_for(woken)
                if native().first_in_line(line) is not wake:
                    return
                woken.clear()
            try:
                loop.add_reader(descriptor, _hear, woken, loop, descriptor, holder)
                await self.wait_for(woken)
            finally:
                loop.remove_reader(descriptor)

    async def wait_for(self, woken: "asyncio.Event") -> None:
        """Returns when the event is set. It sets that itself when the time is up, and perhaps earlier."""
        import asyncio

        loop = asyncio.get_running_loop()
        timer = None if self._end == math.inf else loop.call_later(self.left(_LONGEST_POLL_SECONDS), woken.set)
        try:
            await woken.wait()
        finally:
            if timer:
                timer.cancel()


def _hear(woken: "asyncio.Event", loop: "asyncio.AbstractEventLoop", descriptor: int, holder: object) -> None:
    if woken.is_set():  # Ctrl-C has kept the task from removing this reader
        loop.remove_reader(descriptor)
    woken.set()


async def yield_to_loop() -> None:
    import asyncio

    await asyncio.sleep(0)
