"""Comlink's wire values, and the message that carries them with all that they refer to."""

import re
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from typing import TYPE_CHECKING, Any

from .. import _lending
from .._nodes import Node, Ready, Refusal
from .._source import Source
from ..errors import DataCloneError, MessageError
from ..events import MessageEvent
from ..ports import MessageChannel, MessagePort
from ..streams import STREAM_NAME, Producer, Stream, as_exception
from ..values import UNDEFINED, JSError

if TYPE_CHECKING:
    from .._native import Endpoint

REPLY_TYPES = ("RAW", "HANDLER")


class Proxy:
    """An object that stays where it is, and is exposed to whoever gets it."""

    __slots__ = ("_target",)

    def __init__(self, target: object) -> None:
        self._target = target


def proxy(target: object) -> Any:
    """Marks an argument or a result to be exposed, and not copied. A function needs no mark."""
    return Proxy(target)


def heading(event: MessageEvent) -> dict[str, Any]:
    """Returns the properties of a message, or those that could be read if it does not decode."""
    data = event.data._heading if event.type == "messageerror" else event.data
    return data if isinstance(data, dict) else {}


def to_wire(value: object) -> dict[str, object]:
    if isinstance(value, Proxy):
        return {"type": "HANDLER", "name": "proxy", "value": value}
    if callable(value):
        return to_wire(Proxy(value))
    return {"type": "RAW", "value": value}


def error_to_wire(error: BaseException) -> dict[str, object]:
    thrown = JSError.from_exception(error)
    fields = {"name": thrown.name, "message": thrown.message or "", "stack": thrown.stack or UNDEFINED}
    return {"type": "HANDLER", "name": "throw", "value": {"isError": True, "value": fields}}


def from_wire(wire: Any, wrap: Callable[[MessagePort], object]) -> Any:
    """Returns a wire value's value, or raises what it says was thrown."""
    match wire:
        case {"type": "RAW"}:
            return wire.get("value", UNDEFINED)
        case {"type": "HANDLER", "name": "proxy", "value": MessagePort() as port}:
            return wrap(port)
        case {"type": "HANDLER", "name": "throw", "value": {"isError": True, "value": dict() as fields}}:
            stack = fields.get("stack") or None
            raise JSError(str(fields.get("message") or ""), str(fields.get("name") or "Error"), stack)
        case {"type": "HANDLER", "name": "throw", "value": dict() as thrown}:
            raise as_exception(thrown.get("value", UNDEFINED))
        case {"type": "HANDLER", "name": str() as name} if name not in ("proxy", "throw"):
            raise MessageError(f"the value needs the transfer handler {name!r}, which Python does not have")
    raise MessageError("the message has something that is not one of Comlink's wire values")


def _without_envelope(refusal: str) -> str:
    """Names a place as the caller knows it, and leaves out the advice that only a plain send can follow."""
    refusal = re.sub(r"^value\['argumentList'\](\[\d+\])\['value'\]", r"arguments\1", refusal)
    return re.sub(r"^value\['value'\]", "value", refusal).replace("or pass `default`", "or niso.proxy")


class Parcel:
    """One message. Its ports are transferred, and its proxies and iterators get ports that are served once it is sent."""

    def __init__(self, expose: Callable[[object, MessagePort], object]) -> None:
        self._expose = expose
        self._ends: list[Endpoint] = []
        self._served: list[tuple[Callable[[Any, MessagePort], object], object, MessagePort]] = []

    def send(self, port: MessagePort, message: dict[str, object]) -> list[MessagePort]:
        """Returns the ports that it has begun to serve."""
        try:
            port._end.post_with(message, (), self._ends, self._replace)
        except DataCloneError as error:
            raise DataCloneError(_without_envelope(str(error))) from None
        for serve, source, near in self._served:
            serve(source, near)
            _lending.lend(near)
        return [near for _, _, near in self._served]

    def _replace(self, value: object) -> object:
        if isinstance(value, MessagePort):
            return Ready((Node.PORT, 0, self._attach(value)))
        if isinstance(value, Proxy):
            return Ready((Node.PORT, 0, self._serve(self._expose, value._target)))
        if isinstance(value, Stream) and not value._has_pulled:  # the receiver can read it from its producer
            return Ready((Node.HOST_OBJECT, 0, (STREAM_NAME, self._attach(value._port))))
        if isinstance(value, (Iterator, AsyncIterator)) and not isinstance(value, Source):
            return Ready((Node.HOST_OBJECT, 0, (STREAM_NAME, self._serve(Producer, value))))
        if isinstance(value, Coroutine):
            raise Refusal("is a coroutine, which has to be awaited first")
        return NotImplemented

    def _attach(self, port: MessagePort) -> int:
        self._ends.append(port._end)
        return len(self._ends) - 1

    def _serve(self, serve: Callable[[Any, MessagePort], object], source: object) -> int:
        channel = MessageChannel()
        self._served.append((serve, source, channel.port1))
        return self._attach(channel.port2)
