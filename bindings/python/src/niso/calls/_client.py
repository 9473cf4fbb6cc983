"""Sending requests on a port, and leading each reply to the thread or task that waits for it.

Nobody reads the port all the time. Whoever waits reads it, and hands over the replies that are for others.
"""

import contextlib
import functools
import itertools
import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING

from .. import _blocking, _lending
from .._waiting import Deadline
from ..errors import ClosedError
from ..events import MessageEvent
from ..ports import MessageChannel, MessagePort
from . import _wire

if TYPE_CHECKING:
    import asyncio


class Call:
    """A request that is sent. Once nobody holds it, its reply is dropped."""

    __slots__ = ("__weakref__", "id", "name", "outcome", "wake")

    def __init__(self, id: str, name: str) -> None:
        self.id = id
        self.name = name
        self.outcome: MessageEvent | ClosedError | None = None
        self.wake: Callable[[], object] | None = None

    def settle(self, outcome: MessageEvent | ClosedError) -> None:
        self.outcome = outcome
        if wake := self.wake:
            with contextlib.suppress(RuntimeError):  # its loop has closed
                wake()

    def reply(self) -> MessageEvent:
        outcome, self.outcome = self.outcome, None  # a traceback must not keep the reply's ports open
        if outcome is None:
            raise TimeoutError(f"{self.name} has had no reply in time")
        if isinstance(outcome, ClosedError):
            raise type(outcome)(f"{self.name} has no reply: {outcome}")
        if outcome.type == "messageerror":
            raise outcome.data
        return outcome


class Client:
    def __init__(self, port: MessagePort) -> None:
        self.port = port
        self._ids = itertools.count(1)
        self._pending: weakref.WeakValueDictionary[object, Call] = weakref.WeakValueDictionary()
        self._readers: dict[asyncio.AbstractEventLoop, _Reader] = {}

    def send(self, name: str, request: dict[str, object], parcel: _wire.Parcel) -> Call:
        call = Call(f"py{next(self._ids)}", name)
        self._pending[call.id], request["id"] = call, call.id
        parcel.send(self.port, request)
        return call

    def hear(self, event: MessageEvent) -> None:
        reply = _wire.heading(event)
        if reply.get("type") not in _wire.REPLY_TYPES:  # the port may have an exposed object too
            _lending.deliver(self.port, event)
        elif isinstance(reply.get("id"), str) and (call := self._pending.pop(reply["id"], None)):
            call.settle(event)

    def fail_all(self, error: ClosedError) -> None:
        with contextlib.suppress(KeyError):
            while True:
                self._pending.popitem()[1].settle(error.with_traceback(None))

    def wait(self, call: Call, deadline: Deadline) -> MessageEvent:
        self._read(_blocking.quick_wait(deadline) if call.outcome is None and len(self._pending) == 1 else 0)
        if call.outcome is None:
            with MessageChannel() as bell:
                call.wake = bell.port1.close
                while call.outcome is None and not deadline.passed():
                    _blocking.wait([self.port, bell.port2], deadline)
                    self._read(0)
        return self._conclude(call)

    def _conclude(self, call: Call) -> MessageEvent:
        """A reply that has come in time counts, however late its caller looks."""
        while call.outcome is None and self._pending and self.port._end.is_ready():
            self._read(0)
        self._pending.pop(call.id, None)
        _lending.listen_to_lent()
        return call.reply()

    def _read(self, timeout: float) -> None:
        try:
            event = _lending.receive(self.port, timeout)
        except ClosedError as error:
            self.fail_all(error)
            return
        if event:
            self.hear(event)

    async def wait_async(self, call: Call, deadline: Deadline) -> MessageEvent:
        import asyncio  # slow to import, and loaded by now

        loop, woken = asyncio.get_running_loop(), asyncio.Event()
        call.wake = functools.partial(loop.call_soon_threadsafe, woken.set)
        reader = self._readers.get(loop)
        if not reader or reader.task.done():
            reader = self._readers[loop] = _Reader(loop.create_task(self._read_async()))
        reader.users += 1
        try:
            while call.outcome is None and not deadline.passed():
                woken.clear()
                await deadline.wait_for(woken)
        except asyncio.CancelledError:  # whose traceback may hold the call for long
            self._pending.pop(call.id, None)
            raise
        finally:
            reader.users -= 1
            if not reader.users:
                reader.task.cancel()
                if self._readers.get(loop) is reader:
                    del self._readers[loop]
        return self._conclude(call)

    async def _read_async(self) -> None:
        try:
            while True:
                self.hear(await _lending.receive_async(self.port))
        except ClosedError as error:
            self.fail_all(error)


class _Reader:
    """The task that reads the port for the calls of one loop."""

    def __init__(self, task: "asyncio.Task[None]") -> None:
        self.task = task
        self.users = 0
