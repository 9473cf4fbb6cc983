"""How a thread that blocks for a reply waits, and answers the ports that it has lent meanwhile."""

import itertools
import math
import threading
from collections.abc import Callable
from typing import Any

from . import _lending, _tasks, selecting
from ._waiting import Deadline
from .ports import MessagePort

# JS releases a callback only when it collects it, so there may be thousands. A wait looks at the newest first, so that a
# quick call does not pay for the rest.
_NEWEST = 8
_NEWEST_ONLY_SECONDS = 0.02
# This also bounds the delay of a caller whose reply another thread has taken.
_QUICK_WAIT_SECONDS = 0.002
# Each call that is answered inside another takes some of Python's stack.
_MOST_NESTED_CALLS = 16


class _Thread(threading.local):
    answering: tuple[MessagePort, ...] = ()  # those whose plain functions are running


_thread = _Thread()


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
    lent, ready = _lending.lent_here(), []
    if _thread.answering or len(lent) > _NEWEST:
        ready = _wait([*own, *lent[-_NEWEST:]], Deadline(deadline.left(_NEWEST_ONLY_SECONDS)))
    for port in itertools.filterfalse(own.__contains__, ready or _wait([*own, *lent, *_unattended()], deadline)):
        _lending.serve_one(port)


def _unattended() -> list[MessagePort]:
    """Returns the ports that no run can answer, since this thread is inside an exposed function."""
    answering = _thread.answering
    own = [port for port in answering if not port.closed and len(answering) < _MOST_NESTED_CALLS]
    return own + _lending.lent_anywhere() if answering else []


def _wait(ports: list[MessagePort], deadline: Deadline) -> list[MessagePort]:
    loop = _tasks.idle_loop()
    if loop and _tasks.unfinished(loop):  # an async callback is at work
        return loop.run_until_complete(selecting.wait_async(ports, deadline.left(math.inf)))
    return selecting.wait(ports, deadline.left(math.inf))


def quick_wait(deadline: Deadline) -> float:
    """Returns how long a caller may wait for its own port alone, which is quicker, before it has to use `wait`."""
    return 0 if _lending.has_lent() else deadline.left(_QUICK_WAIT_SECONDS)
