"""Calling the listeners of started ports, broadcast channels and servers."""

from typing import TYPE_CHECKING

from . import _tasks
from ._loading import native
from ._waiting import Deadline, patched_gevent, yield_to_loop

if TYPE_CHECKING:
    import asyncio


def run(timeout: float | None = None) -> None:
    """Calls listeners on this thread until none can be called any more. It raises what they raise.

    Raises TimeoutError if some are still listening after `timeout` seconds.
    """
    deadline = Deadline(timeout)
    _, ready_or_idle = native().run_descriptors()
    while True:
        fired = native().fire_ready()
        if not _is_listening(deadline):
            loop = _tasks.idle_loop()
            if not loop or not (tasks := _unfinished(loop, deadline)):
                return
            loop.run_until_complete(_tasks.wait_a_while(tasks, deadline))
        elif not fired and not native().spin_home():
            _tasks.sleep_on(ready_or_idle, deadline)
        elif gevent := patched_gevent():  # a flood must not keep other greenlets from running
            gevent.sleep(0)
        else:
            _tasks.step()


async def run_async(timeout: float | None = None) -> None:
    """Is `run` for asyncio. The listeners are called on the loop's thread."""
    deadline = Deadline(timeout)
    _, ready_or_idle = native().run_descriptors()
    while True:
        fired = native().fire_ready()
        if _is_listening(deadline):
            await (yield_to_loop() if fired else deadline.wait_async(ready_or_idle))
        elif tasks := _unfinished(_tasks.running_loop(), deadline):
            await _tasks.wait_a_while(tasks, deadline)
        else:
            return


def run_once(timeout: float | None = 0) -> int:
    """Waits up to `timeout` seconds for an event, fires a batch of those that are ready, and counts them."""
    deadline = Deadline(timeout)
    ready, _ = native().run_descriptors()
    while not (fired := native().fire_ready()) and not deadline.passed():
        if not native().spin_home():
            _tasks.sleep_on(ready, deadline)
    _tasks.step()
    return fired


def fileno() -> int:
    """Returns a descriptor that is readable when `run_once` has work. Do not read or close it."""
    return native().run_descriptors()[0]


def _is_listening(deadline: Deadline) -> bool:
    is_listening = native().is_listening()
    if is_listening and deadline.passed():
        raise TimeoutError("ports or channels are still listening")
    return is_listening


def _unfinished(loop: "asyncio.AbstractEventLoop | None", deadline: Deadline) -> "list[asyncio.Task[None]]":
    tasks = _tasks.unfinished(loop)
    if tasks and deadline.passed():
        raise TimeoutError("exposed functions are still running")
    return tasks
