"""The ports of the callbacks and streams that a thread has sent.

Their listeners answer under `niso.run`. But a caller need not run, and its peer may use them before it replies. So a
thread that blocks for a reply answers them meanwhile, and in a loop each has a task.
"""

import itertools
import math
import threading
import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import _tasks, selecting
from ._waiting import Deadline
from .errors import ClosedError, MessageError
from .events import Event, MessageEvent
from .ports import MessagePort

if TYPE_CHECKING:
    import asyncio

# JS releases a callback only when it collects it, so there may be thousands. A wait looks at the newest first, so that a
# quick call does not pay for the rest.
_NEWEST = 8
_NEWEST_ONLY_SECONDS = 0.02
# This also bounds the delay of a caller whose reply another thread has taken.
_QUICK_WAIT_SECONDS = 0.002
# Each call that is answered inside another takes some of Python's stack.
_MOST_NESTED_CALLS = 16


class _Thread(threading.local):
    def __init__(self) -> None:
        self.lent: weakref.WeakKeyDictionary[MessagePort, None] = weakref.WeakKeyDictionary()  # oldest first
        self.sweep_at = _NEWEST
        self.answering: tuple[MessagePort, ...] = ()  # those whose plain functions are running


_thread = _Thread()
_servers: "set[asyncio.Task[None]]" = set()  # a loop does not keep its tasks alive


def listen(port: MessagePort, hear: Callable[[MessageEvent], object], hear_end: Callable[[], object]) -> None:
    port.add_event_listener("message", hear)
    port.add_event_listener("messageerror", hear)
    port.add_event_listener("close", lambda _: hear_end())
    port.start()


def lend(port: MessagePort) -> None:
    """Has this thread call the port's listeners also when it does not run."""
    lent = _thread.lent
    lent[port] = None
    if len(lent) > _thread.sweep_at:
        for ended in [each for each in lent if each.peer_closed]:
            while _serve_one(ended):
                pass
        _thread.sweep_at = 2 * len(lent) + _NEWEST
    if _tasks.can_await() and (loop := _tasks.running_loop()):
        server = loop.create_task(_serve_async(port))
        _servers.add(server)
        server.add_done_callback(_servers.discard)


def answer_plainly(port: MessagePort, function: Callable[..., Any], arguments: list[object]) -> Any:
    """Calls an exposed function. If that waits long for a callback, the port's next requests are answered meanwhile.

    The callback may be waiting for one of those.
    """
    outer = _thread.answering
    try:
        _thread.answering = (*outer, port)
        return _tasks.call_plainly(function, *arguments)
    finally:
        _thread.answering = outer


def wait(own: list[MessagePort], deadline: Deadline) -> None:
    """Serves the lent ports until one of the caller's own is ready or the time is up, and perhaps not as long."""
    lent, answering = list(_thread.lent), _thread.answering
    others = [port for port in answering if not port.closed and len(answering) < _MOST_NESTED_CALLS]
    ready = []
    if others or len(lent) > _NEWEST:
        ready = _wait([*own, *lent[-_NEWEST:]], Deadline(deadline.left(_NEWEST_ONLY_SECONDS)))
    for port in itertools.filterfalse(own.__contains__, ready or _wait([*own, *lent, *others], deadline)):
        _serve_one(port)


def _wait(ports: list[MessagePort], deadline: Deadline) -> list[MessagePort]:
    loop = _tasks.idle_loop()
    if loop and _tasks.unfinished(loop):  # an async callback is at work
        return loop.run_until_complete(selecting.wait_async(ports, deadline.left(math.inf)))
    return selecting.wait(ports, deadline.left(math.inf))


def quick_wait(deadline: Deadline) -> float:
    """Returns how long a caller may wait for its own port alone, which is quicker, before it has to use `wait`."""
    return 0 if _thread.lent else deadline.left(_QUICK_WAIT_SECONDS)


def receive(port: MessagePort, timeout: float) -> MessageEvent | None:
    """Is `port.receive`, with None for a timeout and an event for a message that does not decode."""
    try:
        return port.receive(timeout)
    except TimeoutError:
        return None
    except MessageError as error:
        return MessageEvent("messageerror", error)


async def receive_async(port: MessagePort, timeout: float | None = None) -> MessageEvent:
    try:
        return await port.receive_async(timeout)
    except MessageError as error:
        return MessageEvent("messageerror", error)


def _serve_one(port: MessagePort) -> bool:
    try:
        event = receive(port, 0)
    except ClosedError:
        end(port)
        return False
    if event:
        port.dispatch_event(event)
    return event is not None


async def _serve_async(port: MessagePort) -> None:
    try:
        while True:
            port.dispatch_event(await receive_async(port))
    except ClosedError:
        end(port)


def end(port: MessagePort) -> None:
    """Closes a port, and tells its listeners, as a close of its peer would."""
    _thread.lent.pop(port, None)
    port.close()
    port.dispatch_event(Event("close"))
