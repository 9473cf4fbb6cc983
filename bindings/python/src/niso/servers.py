"""Meeting another process at a path."""

import operator
import os
import time

from ._loading import native
from ._source import SINGLE, Source
from ._waiting import Deadline
from .errors import ClosedError, NotFoundError
from .events import MessageEvent
from .ports import MessagePort
from .targets import EventHandler

_CONNECT_CHECK_SECONDS = 0.01


class PortServer(Source):
    """Gets a port for each process that connects. Closing it removes its file, and leaves accepted ports open."""

    onconnect = EventHandler[MessageEvent]()

    _awaited = "connection"

    def __init__(self) -> None:
        raise TypeError("a PortServer comes from niso.listen")

    def accept(self, timeout: float | None = None) -> MessagePort:
        """Returns the port of the next connection. Raises TimeoutError, or ClosedError once the server is closed."""
        return self._end[self, False, SINGLE, timeout]

    async def accept_async(self, timeout: float | None = None) -> MessagePort:
        """Is `accept` for asyncio. Cancelling it loses no connection."""
        return await self._take_async(False, SINGLE, timeout)

    def __iter__(self) -> "PortServer":
        return self

    def __next__(self) -> MessagePort:
        try:
            return self.accept()
        except ClosedError:
            raise StopIteration from None

    def __aiter__(self) -> "PortServer":
        return self

    async def __anext__(self) -> MessagePort:
        try:
            return await self.accept_async()
        except ClosedError:
            raise StopAsyncIteration from None


def listen(
    path: str | bytes | os.PathLike[str],
    *,
    any_user: bool = False,
    max_message_size: int | None = None,
    max_connections: int | None = None,
) -> PortServer:
    """Returns a server at a path, or at an abstract name that starts with `@`. It admits only this user by default.

    A message of more than `max_message_size` bytes from a client breaks its channel. While `max_connections` are open,
    accepted or not, a further client is refused.
    """
    limits = _check_limit("max_message_size", max_message_size), _check_limit("max_connections", max_connections)
    server = PortServer.__new__(PortServer)
    server._end = native().new_server(os.fsencode(path), any_user, *limits)
    return server


def connect(path: str | bytes | os.PathLike[str], *, timeout: float | None = 0) -> MessagePort:
    """Returns a port whose peer goes to the server at a path. It waits up to `timeout` seconds for one to listen there.

    Raises NotFoundError if none does.
    """
    deadline = Deadline(timeout)
    while not (port := _try_to_connect(path, deadline)):
        time.sleep(deadline.left(_CONNECT_CHECK_SECONDS))
    return port


async def connect_async(path: str | bytes | os.PathLike[str], *, timeout: float | None = 0) -> MessagePort:
    """Is `connect` for asyncio."""
    import asyncio  # slow to import, and loaded by now

    deadline = Deadline(timeout)
    while not (port := _try_to_connect(path, deadline)):
        await asyncio.sleep(deadline.left(_CONNECT_CHECK_SECONDS))
    return port


def _try_to_connect(path: str | bytes | os.PathLike[str], deadline: Deadline) -> MessagePort | None:
    """The core's own wait would keep out Ctrl-C, tasks and greenlets."""
    try:
        return MessagePort._of(native().connect_port(os.fsencode(path)))
    except NotFoundError:
        if deadline.passed():
            raise
        return None


def _check_limit(name: str, limit: int | None) -> int:
    """Returns it as the core takes it, to which 0 is no limit."""
    if limit is None:
        return 0
    if isinstance(limit, bool) or not hasattr(limit, "__index__"):
        raise TypeError(f"{name} must be an integer or None, not {type(limit).__name__}")
    if not 1 <= operator.index(limit) < 2**32:
        raise ValueError(f"{name} must be from 1 to {2**32 - 1}, or None for no limit, not {limit}")
    return operator.index(limit)
