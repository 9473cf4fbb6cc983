"""The ports of the callbacks and streams that a thread has sent.

Their listeners answer under `niso.run`. But a caller need not run, and its peer may use them before it replies. So a
thread that blocks for a reply answers them meanwhile, in `_blocking`, and in a loop each has a task.

The peer may be a listener on another thread, and while that runs nobody else can add listeners or dispatch events. So those
waits call a port's functions directly, and its listeners are added only once the call is over.
"""

import threading
import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING

from . import _tasks
from .errors import ClosedError, MessageError
from .events import MessageEvent
from .ports import MessagePort

if TYPE_CHECKING:
    import asyncio

# So many ports may be lent before the ended ones are looked for.
_FEW = 8


class _Thread(threading.local):
    def __init__(self) -> None:
        self.lent: weakref.WeakKeyDictionary[MessagePort, None] = weakref.WeakKeyDictionary()  # oldest first
        self.sweep_at = _FEW
        self.without_listeners: list[MessagePort] = []
        self.is_serving = False


_thread = _Thread()
_lent_by_any_thread: "weakref.WeakKeyDictionary[MessagePort, None]" = weakref.WeakKeyDictionary()
_servers: "set[asyncio.Task[None]]" = set()  # a loop does not keep its tasks alive


def attach(port: MessagePort, hear: Callable[[MessageEvent], object], hear_end: Callable[[], object]) -> None:
    """Gives a port the functions that answer its messages and its end."""
    vars(port)["_hear"], vars(port)["_hear_end"] = hear, hear_end


def listen(port: MessagePort) -> None:
    """Has `niso.run` call the functions that are attached."""
    port.add_event_listener("message", vars(port)["_hear"])
    port.add_event_listener("messageerror", vars(port)["_hear"])
    port.add_event_listener("close", lambda event: end(event.target))
    port.start()


def listen_to_lent() -> None:
    """Follows a call or a reply. Inside a callback it does nothing, since the outer call is not over."""
    while _thread.without_listeners and not _thread.is_serving:
        if not (port := _thread.without_listeners.pop()).closed:
            listen(port)


def deliver(port: MessagePort, event: MessageEvent) -> None:
    outer = _thread.is_serving
    try:
        _thread.is_serving = True
        if hear := vars(port).get("_hear"):
            hear(event)
    finally:
        _thread.is_serving = outer


def lend(port: MessagePort) -> None:
    """Has this thread call the port's functions also when it does not run."""
    lent = _thread.lent
    lent[port] = _lent_by_any_thread[port] = None
    _thread.without_listeners.append(port)
    if len(lent) > _thread.sweep_at:
        for ended in [each for each in lent if each.peer_closed]:
            while serve_one(ended):
                pass
        _thread.sweep_at = 2 * len(lent) + _FEW
    if _tasks.can_await() and (loop := _tasks.running_loop()):
        server = loop.create_task(_serve_async(port))
        _servers.add(server)
        server.add_done_callback(_servers.discard)


def lent_here() -> list[MessagePort]:
    """Returns this thread's, oldest first."""
    return list(_thread.lent)


def has_lent() -> bool:
    return bool(_thread.lent)


def lent_anywhere() -> list[MessagePort]:
    return [port for each in _lent_by_any_thread.keyrefs() if (port := each()) and not port.closed]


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


def serve_one(port: MessagePort) -> bool:
    try:
        event = receive(port, 0)
    except ClosedError:
        end(port)
        return False
    if event:
        deliver(port, event)
    return event is not None


async def _serve_async(port: MessagePort) -> None:
    try:
        while True:
            deliver(port, await receive_async(port))
    except ClosedError:
        end(port)


def end(port: MessagePort) -> None:
    """Closes a port, and says so to its function, as a close of its peer would."""
    _thread.lent.pop(port, None)
    port.close()
    if hear_end := vars(port).pop("_hear_end", None):
        hear_end()
