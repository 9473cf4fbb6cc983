"""Running the coroutines of exposed functions: on the thread's running loop, or else on one that `niso.run` drives."""

import sys
import threading
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

from ._waiting import SIGNAL_CHECK_SECONDS, Deadline, yield_to_loop

if TYPE_CHECKING:
    import asyncio


class _Thread(threading.local):
    def __init__(self) -> None:
        self.own_loop: _OwnLoop | None = None
        self.tasks: set[asyncio.Task[None]] = set()
        self.plain_caller: object = self  # the task, or None, from which a plain function is being called


class _OwnLoop:
    """Closes its loop when its thread ends."""

    def __init__(self) -> None:
        import asyncio

        self.loop = asyncio.new_event_loop()

    def __del__(self) -> None:
        self.loop.close()


_thread = _Thread()


def running_loop() -> "asyncio.AbstractEventLoop | None":
    module = sys.modules.get("asyncio.events")
    return module._get_running_loop() if module else None


def _current_task() -> object:
    return sys.modules["asyncio"].current_task()


def can_await() -> bool:
    """Returns whether the caller is in a running loop, other than in a plain function that `call_plainly` has called."""
    return running_loop() is not None and _current_task() is not _thread.plain_caller


def call_plainly(function: Callable[..., Any], *arguments: object) -> Any:
    """Calls a function whose own calls have to block, since it cannot await them."""
    if running_loop() is None:
        return function(*arguments)
    outer, _thread.plain_caller = _thread.plain_caller, _current_task()
    try:
        return function(*arguments)
    finally:
        _thread.plain_caller = outer


def start(coroutine: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
    """A run does not return before the task is done."""
    loop = running_loop()
    if loop is None:
        _thread.own_loop = _thread.own_loop or _OwnLoop()
        loop = _thread.own_loop.loop
    task = loop.create_task(coroutine)
    _thread.tasks.add(task)
    task.add_done_callback(_thread.tasks.discard)
    return task


def cancel_soon(task: "asyncio.Task[None]") -> None:
    """Cancels it from any thread, after its first step."""
    if not task.done() and not task.get_loop().is_closed():
        task.get_loop().call_soon_threadsafe(task.cancel)


def idle_loop() -> "asyncio.AbstractEventLoop | None":
    """Returns the thread's own loop, if it has one that the caller has to drive."""
    own = _thread.own_loop
    return own.loop if own and running_loop() is None else None


def unfinished(loop: "asyncio.AbstractEventLoop | None") -> "list[asyncio.Task[None]]":
    return [task for task in _thread.tasks if task.get_loop() is loop]


def step() -> None:
    """Lets each task of the thread's own loop that can go on do so."""
    if loop := idle_loop():
        loop.run_until_complete(yield_to_loop())


def sleep_on(descriptor: int, deadline: Deadline) -> None:
    """Is `Deadline.wait`, while the thread's own loop runs."""
    if loop := idle_loop():
        sleep = loop.create_task(deadline.wait_async(descriptor))
        try:
            loop.run_until_complete(sleep)
        finally:
            sleep.cancel()
    else:
        deadline.wait(descriptor)


async def wait_a_while(tasks: "list[asyncio.Task[None]]", deadline: Deadline) -> None:
    """The caller looks for other work after it, since a task may have begun to listen."""
    import asyncio

    await asyncio.wait(tasks, timeout=deadline.left(SIGNAL_CHECK_SECONDS))
