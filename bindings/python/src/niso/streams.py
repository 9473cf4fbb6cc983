"""Streams of values over a port, as the Streams standard transfers a ReadableStream.

The reader sends `pull`, the producer answers each with `chunk` or `close`, and either may send `error`.
https://streams.spec.whatwg.org/#abstract-opdef-setupcrossrealmtransformreadable
"""

import contextlib
from collections.abc import AsyncIterator, Iterator
from typing import TYPE_CHECKING, Any

from . import _blocking, _lending, _tasks
from ._waiting import Deadline
from .errors import ClosedError, Error, MessageError
from .events import MessageEvent
from .ports import MessagePort
from .values import UNDEFINED, JSError

if TYPE_CHECKING:
    import asyncio

STREAM_NAME = "niso.ReadableStream"

_END = object()


class Stream:
    """A ReadableStream, generator or iterator of the other side. Read it with `for` or `async for`, one reader at a time.

    The producer is asked for a value only when one is wanted. It stops when this is closed or collected.
    """

    timeout: float | None = None
    """How many seconds a read waits before it raises TimeoutError. The next read goes on from there."""

    _port: MessagePort
    _has_pulled = False

    def __init__(self) -> None:
        raise TypeError("a Stream comes from a call or a message; to send one, return a generator")

    @classmethod
    def _of(cls, port: MessagePort) -> "Stream":
        stream = cls.__new__(cls)
        stream._port = port
        return stream

    def __iter__(self) -> "Stream":
        return self

    def __next__(self) -> Any:
        deadline = Deadline(self.timeout)
        if not self._pull():
            raise StopIteration
        with self._explaining_loss():
            while not (event := _lending.receive(self._port, _blocking.quick_wait(deadline))):
                if deadline.passed():
                    raise TimeoutError(f"no value came in {self.timeout} seconds")
                _blocking.wait([self._port], deadline)
        _lending.listen_to_lent()
        if (value := self._open(event)) is _END:
            raise StopIteration
        return value

    def __aiter__(self) -> "Stream":
        return self

    async def __anext__(self) -> Any:
        if not self._pull():
            raise StopAsyncIteration
        with self._explaining_loss():
            event = await _lending.receive_async(self._port, self.timeout)
        if (value := self._open(event)) is _END:
            raise StopAsyncIteration
        return value

    def close(self, reason: object = UNDEFINED) -> None:
        """Cancels the stream, so that the producer stops. Closing twice does nothing."""
        self._port.post_message({"type": "error", "value": reason})
        self._port.close()

    async def aclose(self) -> None:
        """Is `close`, for `contextlib.aclosing`."""
        self.close()

    def __enter__(self) -> "Stream":
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def _pull(self) -> bool:
        if not self._has_pulled:
            self._port.post_message({"type": "pull", "value": UNDEFINED})
            self._has_pulled = True
        return not self._port.closed

    @contextlib.contextmanager
    def _explaining_loss(self) -> Iterator[None]:
        try:
            yield
        except ClosedError as error:
            raise type(error)(f"the stream was cut short: {error}") from None

    def _open(self, event: MessageEvent) -> object:
        self._has_pulled = False
        kind, value = _parts(event)
        if kind == "chunk":
            return value
        self.close()
        if kind == "close":
            return _END
        if kind == "error":
            raise as_exception(value)
        raise event.data if event.type == "messageerror" else MessageError("the stream's producer broke the protocol")


def as_exception(thrown: object) -> BaseException:
    """JS can throw any value."""
    return thrown if isinstance(thrown, JSError) else JSError(str(thrown), cause=thrown)


def _parts(event: MessageEvent) -> tuple[object, object]:
    data = event.data
    return (data.get("type"), data.get("value", UNDEFINED)) if isinstance(data, dict) else (None, None)


class Producer:
    """Answers the pulls on a port from an iterator."""

    def __init__(self, source: Iterator[object] | AsyncIterator[object], port: MessagePort) -> None:
        self._source: Any = source
        self._port = port
        self._pulls = 0
        self._is_busy = False  # in the iterator, which can then be neither advanced nor closed
        self._has_ended = False
        self._task: asyncio.Task[None] | None = None
        _lending.attach(port, self._hear, self._end)

    def _hear(self, event: MessageEvent) -> None:
        if _parts(event)[0] != "pull":
            self._end()
            return
        self._pulls += 1
        self._work()

    def _end(self) -> None:
        if self._has_ended:
            return
        self._finish()
        if self._is_busy and self._task:
            _tasks.cancel_soon(self._task)
        self._work()

    def _work(self) -> None:
        if self._is_busy:
            return
        self._is_busy = True
        if isinstance(self._source, AsyncIterator):
            self._task = _tasks.start(self._produce_async())
        else:
            _tasks.call_plainly(self._produce)

    def _produce(self) -> None:
        while self._takes_pull():
            with self._sending_failure():
                self._send(next(self._source, _END))
        self._is_busy = self._has_ended
        if self._has_ended and hasattr(self._source, "close"):
            self._source.close()

    async def _produce_async(self) -> None:
        try:
            while self._takes_pull():
                with self._sending_failure():
                    self._send(await anext(self._source, _END))
        finally:
            self._is_busy = self._has_ended
            if self._has_ended and hasattr(self._source, "aclose"):
                await self._source.aclose()

    def _takes_pull(self) -> bool:
        if self._has_ended or not self._pulls:
            return False
        self._pulls -= 1
        return True

    def _send(self, value: object) -> None:
        if value is _END:
            self._port.post_message({"type": "close", "value": UNDEFINED})
            self._finish()
        else:
            self._port.post_message({"type": "chunk", "value": value})

    @contextlib.contextmanager
    def _sending_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            with contextlib.suppress(Error):  # then the close tells the reader
                self._port.post_message({"type": "error", "value": error})
            self._finish()
            if not isinstance(error, Exception):
                raise

    def _finish(self) -> None:
        self._has_ended = True
        self._port.close()
