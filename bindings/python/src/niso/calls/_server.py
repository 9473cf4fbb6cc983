"""Answering the requests on a port from an object."""

import inspect
import sys
import weakref
from collections.abc import Awaitable
from typing import TYPE_CHECKING, Any

from .. import _blocking, _lending, _tasks
from ..errors import Error
from ..events import MessageEvent
from ..ports import MessageChannel, MessagePort
from ..values import UNDEFINED
from . import _members, _wire, remotes

if TYPE_CHECKING:
    import asyncio


def expose(target: object, port: MessagePort) -> None:
    """Lets the port's peer call the public members of an object, a module or a dict, or a function itself.

    `niso.run` or `niso.run_async` answers until the port closes.
    """
    if not isinstance(port, MessagePort):
        raise TypeError(f"expose takes the object and then a MessagePort, not a {type(port).__name__}")
    Server(target, port)
    _lending.listen(port)


class Server:
    """Its port keeps it alive."""

    def __init__(self, target: object, port: MessagePort) -> None:
        self._target = target
        self._port = port
        self._running: set[asyncio.Task[None]] = set()
        self._lent: weakref.WeakSet[MessagePort] = weakref.WeakSet()
        _lending.attach(port, self._hear, self._end)

    def _hear(self, event: MessageEvent) -> None:
        request = _wire.heading(event)
        if request.get("type") in _wire.REPLY_TYPES:  # the port is wrapped too
            remotes._hand_over(self._port, event)
            return
        request_id = request.get("id", UNDEFINED)
        try:
            if event.type == "messageerror":
                raise event.data
            self._answer(request_id, request)
        except BaseException as error:
            self._fail(request_id, error)

    def _answer(self, request_id: object, request: dict[str, Any]) -> None:
        kind = request.get("type")
        if kind == "APPLY" or kind == "CONSTRUCT":
            result = _blocking.answer_plainly(self._port, self._function(request), _arguments(request))
            if kind == "CONSTRUCT":
                result = _wire.Proxy(result)
            if inspect.isawaitable(result) and not isinstance(result, remotes.Remote):
                task = _tasks.start(self._reply_later(request_id, result))
                self._running.add(task)
                task.add_done_callback(self._running.discard)
            else:
                self._reply(request_id, _wire.to_wire(result))
        elif kind == "GET":
            # Reading a member does not give it away, as returning a port or an iterator would.
            member = _members.follow(self._target, _member_path(request))
            if isinstance(member, _wire.Proxy):
                self._reply(request_id, _wire.to_wire(member))
            else:
                self._port.post_message({"type": "RAW", "value": member, "id": request_id})
        elif kind == "SET":
            value = _wire.from_wire(request.get("value"), remotes._adopt)
            _members.assign(self._target, _member_path(request), value)
            self._reply(request_id, _wire.to_wire(True))
        elif kind == "ENDPOINT":
            channel = MessageChannel()
            expose(self._target, channel.port1)
            self._reply(request_id, _wire.to_wire(channel.port2))
        elif kind == "RELEASE":
            self._reply(request_id, _wire.to_wire(UNDEFINED))
            self._lent.clear()  # a caller that releases this object may still use what it has returned
            self._end()
        else:
            raise TypeError("the request's type is none of GET, SET, APPLY, CONSTRUCT, ENDPOINT and RELEASE")

    def _function(self, request: dict[str, Any]) -> Any:
        path = _path(request)
        function = _members.follow(self._target, path)
        if not callable(function):
            raise TypeError(f"{'.'.join(path) or 'the exposed object'} is not a function")
        return function

    async def _reply_later(self, request_id: object, result: Awaitable[object]) -> None:
        try:
            self._reply(request_id, _wire.to_wire(await result))
        except BaseException as error:
            self._fail(request_id, error)

    def _reply(self, request_id: object, wire: dict[str, object]) -> None:
        wire["id"] = request_id
        if lent := _wire.Parcel(Server).send(self._port, wire):
            self._lent.update(lent)
            _lending.listen_to_lent()

    def _fail(self, request_id: object, error: BaseException) -> None:
        """Ctrl-C and an exit go on, once the caller has been told."""
        try:
            self._port.post_message({**_wire.error_to_wire(error), "id": request_id})
        except Error:  # the caller cannot be answered, and the close at least ends its wait
            self._end()
        if not isinstance(error, (Exception, getattr(sys.modules.get("asyncio"), "CancelledError", ()))):
            raise error

    def _end(self) -> None:
        self._port.close()
        self._target = None  # the port and its listeners are a cycle, which may stay for a while
        remotes._report_end(self._port)
        for task in tuple(self._running):
            _tasks.cancel_soon(task)
        for port in list(self._lent):
            _lending.end(port)


def _path(request: dict[str, Any]) -> list[str]:
    path = request.get("path", [])
    if not isinstance(path, list) or not all(isinstance(name, str) for name in path):
        raise TypeError("the request's path is not a list of strings")
    return path


def _member_path(request: dict[str, Any]) -> list[str]:
    if not (path := _path(request)):
        raise TypeError("the request's path names no member")
    return path


def _arguments(request: dict[str, Any]) -> list[object]:
    wires = request.get("argumentList", [])
    if not isinstance(wires, list):
        raise TypeError("the request's argumentList is not a list")
    return [_wire.from_wire(wire, remotes._adopt) for wire in wires]
