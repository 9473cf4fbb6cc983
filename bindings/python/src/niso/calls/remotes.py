"""An object on the other side of a port. All of a Remote's attributes are that object's, so the rest is functions."""

import contextlib
import weakref
from collections.abc import Generator
from typing import Any

from .. import _tasks
from .._waiting import Deadline
from ..errors import ClosedError, Error
from ..events import MessageEvent
from ..ports import MessagePort
from ..streams import Stream
from . import _server, _wire
from ._client import Call, Client


class Remote:
    """Stands for an exposed object, or for a member of it. Each attribute or key is a Remote too.

    A call blocks, except in a running event loop, where it is sent at once and returns a coroutine. It raises JSError for
    what the function threw, ClosedError if the peer closes or dies, and TimeoutError.
    """

    __slots__ = ("_client", "_path", "_timeout")
    __iter__ = None  # otherwise Python would try each index, without end

    _client: Client
    _path: tuple[str, ...]
    _timeout: float | None

    def __init__(self) -> None:
        raise TypeError("a Remote comes from niso.wrap")

    def __getattr__(self, name: str) -> "Remote":
        if name.startswith("_"):  # Python and its tools probe for such names
            raise AttributeError(f"a Remote has no attribute {name!r}; remote[{name!r}] is the member of that name")
        return self[name]

    def __getitem__(self, name: str | int) -> "Remote":
        return _remote(self._client, (*self._path, str(name)), self._timeout)

    def __setattr__(self, name: str, value: object) -> None:
        if _tasks.can_await():
            raise TypeError("an assignment cannot be awaited; use `await niso.calls.assign(remote.member, value)`")
        assign(self[name], value)

    def __call__(self, *arguments: object, **keywords: object) -> Any:
        if keywords:
            raise TypeError("a remote function takes no keyword arguments, since JS has none")
        return _outcome(self, _send(self, "APPLY", argumentList=[_wire.to_wire(each) for each in arguments]))

    def __await__(self) -> Generator[Any, None, Any]:
        """`await remote.member` is `await get(remote.member)`."""
        return _result_async(self, _send(self, "GET"), Deadline(self._timeout)).__await__()

    def __enter__(self) -> "Remote":
        return self

    def __exit__(self, *details: object) -> None:
        release(self)

    def __repr__(self) -> str:
        return f"<Remote {'.'.join(self._path) or 'object'} on {self._client.port!r}>"


def wrap(port: MessagePort, *, timeout: float | None = None) -> Remote:
    """Returns the object that the port's peer exposes. Each call waits for its reply up to `timeout` seconds."""
    if not isinstance(port, MessagePort):
        raise TypeError(f"wrap takes a MessagePort, not a {type(port).__name__}")
    client = _client_of(port) or Client(port)
    vars(port)["_client"] = weakref.ref(client)
    return _remote(client, (), timeout)


def get(member: Remote) -> Any:
    """Returns a copy of a member's value, as a call does."""
    return _outcome(member, _send(member, "GET"))


def assign(member: Remote, value: object) -> Any:
    """Sets a member. It blocks or returns a coroutine, as a call does."""
    return _outcome(member, _send(member, "SET", value=_wire.to_wire(value)))


def construct(cls: Remote, *arguments: object) -> Any:
    """Is JS's `new`. It returns a Remote for the new object, as a call does."""
    return _outcome(cls, _send(cls, "CONSTRUCT", argumentList=[_wire.to_wire(each) for each in arguments]))


def with_timeout(remote: Remote, timeout: float | None) -> Remote:
    """Returns the same object or member with another timeout."""
    return _remote(remote._client, remote._path, timeout)


def release(remote: Remote) -> None:
    """Tells the peer that the object is no longer needed, and closes the port. Pending calls raise ClosedError."""
    _release_port(remote._client.port)


def _release_port(port: MessagePort) -> None:
    with contextlib.suppress(Error):  # the close says the same
        port.post_message({"type": "RELEASE", "id": "release"})
    port.close()


def _remote(client: Client, path: tuple[str, ...], timeout: float | None) -> Remote:
    remote = Remote.__new__(Remote)
    object.__setattr__(remote, "_client", client)
    object.__setattr__(remote, "_path", path)
    object.__setattr__(remote, "_timeout", timeout)
    return remote


def _client_of(port: MessagePort) -> Client | None:
    reference = vars(port).get("_client")
    return reference() if reference else None


def _adopt(port: MessagePort, timeout: float | None = None) -> Remote:
    """Wraps a proxy that has arrived. It is released when it is collected."""
    remote = wrap(port, timeout=timeout)
    weakref.finalize(remote._client, _release_port, port).atexit = False
    return remote


def _hand_over(port: MessagePort, reply: MessageEvent) -> None:
    if client := _client_of(port):
        client.hear(reply)


def _report_end(port: MessagePort) -> None:
    if client := _client_of(port):
        client.fail_all(ClosedError(port.failure or "the port has closed"))


def _send(remote: Remote, kind: str, **request: object) -> Call:
    request["type"], request["path"] = kind, remote._path
    return remote._client.send(".".join(remote._path) or "the call", request, _wire.Parcel(_server.Server))


def _outcome(remote: Remote, call: Call) -> Any:
    deadline = Deadline(remote._timeout)
    if _tasks.can_await():
        return _result_async(remote, call, deadline)
    return _result(remote, remote._client.wait(call, deadline))


async def _result_async(remote: Remote, call: Call, deadline: Deadline) -> Any:
    return _result(remote, await remote._client.wait_async(call, deadline))


def _result(remote: Remote, reply: MessageEvent) -> Any:
    result = _wire.from_wire(reply.data, lambda port: _adopt(port, remote._timeout))
    if isinstance(result, Stream):
        result.timeout = remote._timeout
    return result
