"""Meeting another process at a path."""

import os
from typing import TYPE_CHECKING

from ._loading import native
from ._source import MailboxSource
from .errors import ClosedError
from .events import MessageEvent
from .ports import MessagePort
from .targets import EventHandler

if TYPE_CHECKING:
    from ._native import Message


class PortServer(MailboxSource):
    """Gets a port for each process that connects. Closing it removes its file, and leaves accepted ports open."""

    onconnect = EventHandler[MessageEvent]()

    _lasting_types = (b"connect",)
    _awaited = "connection"

    def __init__(self) -> None:
        raise TypeError("a PortServer comes from niso.listen")

    def accept(self, timeout: float | None = None) -> MessagePort:
        """Returns the port of the next connection. Raises TimeoutError, or ClosedError once the server is closed."""
        return _port_in(self._wait(timeout))

    async def accept_async(self, timeout: float | None = None) -> MessagePort:
        """Is `accept` for asyncio. Cancelling it loses no connection."""
        return _port_in(await self._take_async(timeout))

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

    def _fire_message(self, message: "Message") -> None:
        self.dispatch_event(MessageEvent("connect", None, [_port_in(message)]))


def listen(path: str | bytes | os.PathLike[str], *, any_user: bool = False) -> PortServer:
    """Returns a server at a path, or at an abstract name that starts with `@`. It admits only this user by default."""
    server = PortServer.__new__(PortServer)
    server._end = native().new_server(os.fsencode(path), any_user)
    return server


def connect(path: str | bytes | os.PathLike[str]) -> MessagePort:
    """Returns a port whose peer goes to the server at a path. Raises NotFoundError if nothing listens there."""
    return MessagePort._of(native().connect_port(os.fsencode(path)))


def _port_in(connection: "Message") -> MessagePort:
    _, (end,), _ = connection
    return MessagePort._of(end)
