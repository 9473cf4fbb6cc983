"""Message ports and channels."""

import operator
import weakref
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ._backpressure import Drain, DrainRequest, Senders
from ._listening import listening
from ._loading import native
from ._receiver import Receiver
from ._source import Source
from .errors import DataCloneError
from .events import Event, MessageEvent
from .targets import EventHandler

if TYPE_CHECKING:
    import socket

    from ._native import Endpoint, Message


class MessagePort(Receiver):
    """One end of a channel. Any thread may use it. It closes when it is collected."""

    onclose = EventHandler[Event]()
    ondrain = EventHandler[Event]()

    _lasting_types = (b"message", b"close")
    _drain_request: DrainRequest | None = None

    def __init__(self) -> None:
        raise TypeError("a MessagePort comes from a MessageChannel, a message, a ticket or a socket")

    @classmethod
    def _of(cls, end: "Endpoint") -> "MessagePort":
        port = cls.__new__(cls)
        port._end = end
        return port

    def post_message(self, value: object, transfer: "Iterable[MessagePort]" = ()) -> None:
        """Queues a copy of the value for the peer, and moves the listed ports with it. It never waits.

        Raises DataCloneError or QueueFullError, and then nothing moves. If either end is closed, it delivers nothing.
        """
        if transfer:
            ports = _check_ports(transfer)
            self._send_with_ports(native().encode(value, ports), ports)
        else:
            self._end.post(value)

    def post_bytes(self, data: bytes | bytearray | memoryview, transfer: "Iterable[MessagePort]" = ()) -> None:
        """Is `post_message` for bytes that are sent as they are."""
        if not isinstance(data, bytes):
            data = memoryview(data).tobytes()
        if transfer:
            self._send_with_ports(data, _check_ports(transfer))
        else:
            self._end.send(data, ())

    async def post_message_async(self, value: object, transfer: "Iterable[MessagePort]" = ()) -> None:
        """Is `post_message`, but waits for room in a full queue, behind the tasks that wait already.

        If it is cancelled, nothing is sent or transferred.
        """
        ports = _check_ports(transfer)
        await self.post_bytes_async(native().encode(value, ports), ports)

    async def post_bytes_async(
        self, data: bytes | bytearray | memoryview, transfer: "Iterable[MessagePort]" = ()
    ) -> None:
        """Is `post_message_async` for bytes that are sent as they are."""
        message, ports = data if isinstance(data, bytes) else memoryview(data).tobytes(), _check_ports(transfer)
        senders: Senders = vars(self).get("_senders") or vars(self).setdefault("_senders", Senders(self._end))
        await senders.send(lambda: self._send_with_ports(message, ports), len(message))

    @property
    def buffered_amount(self) -> int:
        """The bytes that the peer has yet to take, with 8 more for each message. It is 0 once either end has closed."""
        return self._end.buffered_amount()

    def drain(self, mark: int = 0, timeout: float | None = None) -> None:
        """Waits until `buffered_amount` is at most the mark. Raises TimeoutError after `timeout` seconds."""
        Drain(self._end, mark).wait(timeout)

    async def drain_async(self, mark: int = 0, timeout: float | None = None) -> None:
        """Is `drain` for asyncio."""
        await Drain(self._end, mark).wait_async(timeout)

    def watch_drain(self, mark: int = 0) -> None:
        """Has `niso.run` fire one `drain` event once `buffered_amount` is at most the mark.

        A second call before the event replaces the mark.
        """
        request = DrainRequest(self, mark)
        with listening.lock:
            replaced, self._drain_request = self._drain_request, request
            listening.update(request)
            if replaced:
                listening.update(replaced)

    def post_batch(self, values: Iterable[object]) -> None:
        """Sends each value as a message of its own, without ports. If one cannot be sent, none is."""
        encode = native().encode
        self._end.send_batch([encode(value, ()) for value in values])

    def post_bytes_batch(self, messages: Iterable[bytes | bytearray | memoryview]) -> None:
        """Is `post_batch` for bytes that are sent as they are."""
        self._end.send_batch([data if isinstance(data, bytes) else memoryview(data).tobytes() for data in messages])

    def receive_batch(self, limit: int = 1024, timeout: float | None = None) -> list[MessageEvent]:
        """Waits for a message as `receive` does, and returns it with those that are ready behind it, `limit` at most.

        One that does not decode is a `messageerror` event, whose `data` is the MessageError.
        """
        _check_limit(limit)
        return self._batch_from(self._end.take() or self._wait(timeout), limit, self.raw)

    def receive_bytes_batch(self, limit: int = 1024, timeout: float | None = None) -> list[MessageEvent]:
        """Is `receive_batch` without decoding: each event's `data` is bytes."""
        _check_limit(limit)
        return self._batch_from(self._end.take() or self._wait(timeout), limit, True)

    async def receive_batch_async(self, limit: int = 1024, timeout: float | None = None) -> list[MessageEvent]:
        """Is `receive_batch` for asyncio. Cancelling it loses no message."""
        _check_limit(limit)
        return self._batch_from(await self._take_async(timeout), limit, self.raw)

    def start(self) -> None:
        """Lets `niso.run` deliver to the listeners, the backlog first. Setting `onmessage` does this too."""
        self._end.start(weakref.ref(self))
        self._update_listening()

    def export(self) -> int:
        """Detaches the port, and returns a ticket for it that is good once, in any language in this process."""
        ticket = self._end.export()
        self._update_listening()
        return ticket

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
        fd = self._end.to_fd()
        self._update_listening()
        return fd

    @property
    def failure(self) -> str | None:
        """Why the channel to another process broke, once a receive or a `close` event has met its end."""
        return self._end.failure() or None

    def _batch_from(self, first: "Message", limit: int, raw: bool) -> list[MessageEvent]:
        events = [self._to_event_or_error(first, raw)]
        events += [self._to_event_or_error((data, (), ""), raw) for data in self._end.take_batch(limit - 1)]
        return events

    def _send_with_ports(self, data: bytes, ports: "tuple[MessagePort, ...]") -> None:
        self._end.send(data, tuple(port._end for port in ports))
        for port in ports:
            port._update_listening()

    def _deliver(self, message: "Message | bool") -> None:
        try:
            if isinstance(message, tuple):
                self._fire_message(message)
            elif message:
                self.dispatch_event(Event("close"))
        finally:
            if not self._end.may_deliver():
                self._update_listening()

    def _handler_set(self, type: str) -> None:
        if type == "message":
            self.start()

    def _adopt(self, ends: "tuple[Endpoint, ...]") -> "tuple[MessagePort, ...]":
        return tuple(map(self._of, ends))

    def _is_listening(self) -> bool:
        return self._has_lasting_listener and self._end.may_deliver()


class MessageChannel:
    """A pair of entangled ports. It keeps both alive, and as a context manager closes both."""

    def __init__(self) -> None:
        self.port1, self.port2 = map(MessagePort._of, native().new_channel())

    def __enter__(self) -> "MessageChannel":
        return self

    def __exit__(self, *details: object) -> None:
        self.port1.close()
        self.port2.close()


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
