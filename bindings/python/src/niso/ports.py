"""Message ports and channels."""

import operator
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from . import _backpressure
from ._loading import native
from ._nodes import Default
from ._receiver import Receiver
from ._senders import Senders
from ._source import Source
from .attachments import Attachment, _holds_of
from .errors import DataCloneError, NotSupportedError
from .events import Event, MessageEvent
from .targets import EventHandler

if TYPE_CHECKING:
    import socket

    from typing_extensions import Buffer

    from ._native import Endpoint, Hold

# Which dom a port is in is this package's own business.
_PEER_PLACES = {
    **dict.fromkeys(("this dom", "other dom", "not started"), "peer in this process"),
    "other process": "peer in another process",
    "in a message": "peer in a message",
    "closed": "peer closed",
}


class MessagePort(Receiver):
    """One end of a channel. Any thread may use it. It closes when it is collected."""

    onclose = EventHandler[Event]()
    ondrain = EventHandler[Event]()

    def __init__(self) -> None:
        raise TypeError("a MessagePort comes from a MessageChannel, a message, a ticket or a socket")

    @classmethod
    def _of(cls, end: "Endpoint") -> "MessagePort":
        port = cls.__new__(cls)
        port._end = end
        return port

    def __repr__(self) -> str:
        try:
            place = self._end.peer_place()
            state = "closed" if place is None else _PEER_PLACES["closed" if self.peer_closed else place]
        except NotSupportedError:
            state = "unusable after a fork"
        return f"<MessagePort at {id(self):#x}, {state}>"

    def __reduce__(self) -> tuple[Any, ...]:
        from . import _multiprocessing  # which imports this module

        return _multiprocessing.reduce_port(self)

    def post_message(self, value: object, transfer: "Iterable[MessagePort]" = (), *, default: Default = None) -> None:
        """Queues a copy of the value for the peer, and moves the listed ports with it. It never waits.

        `default` gets each object of a type that cannot be sent, and returns what to send instead, or NotImplemented.
        Raises DataCloneError or QueueFullError, and then nothing moves. If either end is closed, it delivers nothing.
        """
        if transfer or default:
            ports = _check_ports(transfer or ())
            self._end.post_with(value, ports, list(_ends_of(ports)), default)
        else:
            self._end.post(value)

    def post_bytes(
        self, data: "Buffer", transfer: "Iterable[MessagePort]" = (), attachments: Iterable[Attachment] = ()
    ) -> None:
        """Is `post_message` for the bytes of any buffer, which are sent as they are."""
        if transfer or attachments != ():
            self._end.send(data, _ends_of(_check_ports(transfer or ())), _holds_of(attachments))
        else:
            self._end.send(data)

    async def post_message_async(
        self, value: object, transfer: "Iterable[MessagePort]" = (), *, default: Default = None
    ) -> None:
        """Is `post_message`, but waits for room in a full queue, behind the tasks that wait already.

        If it is cancelled, nothing is sent or transferred.
        """
        ports = _check_ports(transfer)
        await self._send_in_turn(
            lambda: self.post_message(value, ports, default=default),
            lambda: native().encode_with_holds(value, ports, default),
            ports,
        )

    async def post_bytes_async(
        self, data: "Buffer", transfer: "Iterable[MessagePort]" = (), attachments: Iterable[Attachment] = ()
    ) -> None:
        """Is `post_message_async` for the bytes of any buffer, which are sent as they are."""
        ports, attached = _check_ports(transfer), tuple(attachments)
        await self._send_in_turn(
            lambda: self.post_bytes(data, ports, attached), lambda: (_to_bytes(data), _holds_of(attached)), ports
        )

    @property
    def buffered_amount(self) -> int:
        """The bytes that the peer has yet to take, with 8 more for each message. It is 0 once either end has closed."""
        return self._end.buffered_amount()

    def drain(self, mark: int = 0, timeout: float | None = None) -> None:
        """Waits until `buffered_amount` is at most the mark. Raises TimeoutError after `timeout` seconds."""
        _backpressure.wait(self, mark, timeout)

    async def drain_async(self, mark: int = 0, timeout: float | None = None) -> None:
        """Is `drain` for asyncio."""
        await _backpressure.wait_async(self, mark, timeout)

    def watch_drain(self, mark: int = 0) -> None:
        """Has `niso.run` fire one `drain` event once `buffered_amount` is at most the mark.

        A second call before the event replaces the mark.
        """
        self._end.watch_drain(self, _backpressure.check_mark(mark))

    def post_batch(self, values: Iterable[object], *, default: Default = None) -> None:
        """Sends each value as a message of its own, without ports or attachments. If one cannot be sent, none is."""
        encode, no_holds = native().encode, _holds_of(())
        self._end.send_batch(tuple([encode(value, (), no_holds, default) for value in values]))

    def post_bytes_batch(self, messages: "Iterable[Buffer]") -> None:
        """Is `post_batch` for bytes that are sent as they are."""
        # An iterator may yield one buffer again and again, with other contents.
        self._end.send_batch(tuple(messages if isinstance(messages, (list, tuple)) else map(_to_bytes, messages)))

    def receive_batch(self, limit: int = 1024, timeout: float | None = None) -> list[MessageEvent]:
        """Waits for a message as `receive` does, and returns it with those that are ready behind it, `limit` at most.

        One that does not decode is a `messageerror` event, whose `data` is the MessageError.
        """
        _check_limit(limit)
        return self._end[self, self.raw, limit, timeout]

    def receive_bytes_batch(self, limit: int = 1024, timeout: float | None = None) -> list[MessageEvent]:
        """Is `receive_batch` without decoding: each event's `data` is bytes."""
        _check_limit(limit)
        return self._end[self, True, limit, timeout]

    async def receive_batch_async(self, limit: int = 1024, timeout: float | None = None) -> list[MessageEvent]:
        """Is `receive_batch` for asyncio. Cancelling it loses no message."""
        _check_limit(limit)
        return await self._take_async(self.raw, limit, timeout)

    def start(self) -> None:
        """Lets `niso.run` deliver to the listeners, the backlog first. Setting `onmessage` does this too."""
        self._end.start(self)

    def export(self) -> int:
        """Detaches the port, and returns a ticket for it that is good once, in any language in this process."""
        return self._end.export()

    @classmethod
    def from_ticket(cls, ticket: int) -> "MessagePort":
        """Uses up a ticket, and returns its port with its backlog. Raises InvalidStateError if it is used."""
        return cls._of(native().import_port(ticket))

    @staticmethod
    def discard_ticket(ticket: int) -> None:
        """Uses up a ticket by closing its port."""
        native().discard_ticket(ticket)

    @classmethod
    def from_fd(cls, fd: "int | socket.socket") -> "MessagePort":
        """Takes over a connected Unix stream socket, and detaches a socket object. After an error it is still yours."""
        if isinstance(fd, int):
            return cls._of(native().port_from_fd(fd))
        if not hasattr(fd, "getsockopt"):
            raise TypeError(f"from_fd takes a descriptor or a socket, not {type(fd).__name__}")
        port = cls.from_fd(fd.fileno())
        fd.detach()
        return port

    def to_fd(self) -> int:
        """Detaches a port whose peer is in this process, and returns a socket for `from_fd`, which you own."""
        return self._end.to_fd()

    @property
    def failure(self) -> str | None:
        """Why the channel to another process broke, once a receive or a `close` event has met its end."""
        return self._end.failure() or None

    @property
    def peer_closed(self) -> bool:
        """Whether a message would reach nobody: the peer has closed or died, or this end is closed or transferred.

        Messages that the peer sent before may still be waiting.
        """
        return self._end.is_disconnected()

    @property
    def peer_pid(self) -> int | None:
        """The id of the process that connected, for a port from a server, or that listened, for one from `connect`.

        It is None for any other port, for one that has been to another process since, and once this one is closed.
        """
        return self._end.peer()[0]

    @property
    def peer_uid(self) -> int | None:
        """The effective user id that the process of `peer_pid` had at the moment of connecting, or None."""
        return self._end.peer()[1]

    async def _send_in_turn(
        self,
        send_now: Callable[[], None],
        copy: "Callable[[], tuple[bytes, list[Hold]]]",
        ports: "tuple[MessagePort, ...]",
    ) -> None:
        """A message that has to wait is copied first, since other tasks may change what it is made of."""
        senders: Senders = vars(self).get("_senders") or vars(self).setdefault("_senders", Senders())
        if not senders.send_at_once(send_now):
            data, holds = copy()
            await senders.send(lambda: self._end.send(data, _ends_of(ports), holds), len(data), self.drain_async)

    def _handler_set(self, type: str) -> None:
        if type == "message":
            self.start()


class MessageChannel:
    """A pair of entangled ports. It keeps both alive, and as a context manager closes both."""

    def __init__(self) -> None:
        self.port1, self.port2 = map(MessagePort._of, native().new_channel())

    def __enter__(self) -> "MessageChannel":
        return self

    def __exit__(self, *details: object) -> None:
        self.port1.close()
        self.port2.close()


def _ends_of(ports: tuple[MessagePort, ...]) -> "tuple[Endpoint, ...]":
    return tuple([port._end for port in ports])


def _to_bytes(data: "Buffer") -> bytes:
    return data if isinstance(data, bytes) else memoryview(data).tobytes()


def _check_limit(limit: int) -> None:
    if operator.index(limit) < 1:
        raise ValueError(f"a batch's limit must be at least 1, not {limit}")


def _check_ports(transfer: Iterable[MessagePort]) -> tuple[MessagePort, ...]:
    if isinstance(transfer, Source):  # iterating over it would wait for messages
        raise TypeError("transfer takes a list of ports")
    ports = tuple(transfer)
    seen = set()
    for index, port in enumerate(ports):
        if not isinstance(port, MessagePort):
            raise DataCloneError(f"transfer[{index}] is of type {type(port).__name__}; only ports can be transferred")
        if port in seen:
            raise DataCloneError(f"transfer[{index}] is listed twice")
        seen.add(port)
    return ports
