"""Waiting for any of several ports."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ._loading import native
from ._source import Source
from ._waiting import Deadline, yield_to_loop
from .errors import ClosedError
from .ports import MessagePort

if TYPE_CHECKING:
    from ._native import Mailbox


def wait(ports: Iterable[MessagePort], timeout: float | None = None) -> list[MessagePort]:
    """Returns those of the ports whose `receive` would not wait, since each has a message or has ended.

    It waits up to `timeout` seconds for there to be one, and then returns an empty list. It takes no message.
    """
    listed, deadline = _check(ports), Deadline(timeout)
    while not (ready := _ready(listed)) and listed and not deadline.passed():
        for joint in _sleeps(listed, deadline):
            deadline.wait(joint.fileno())
    return ready


async def wait_async(ports: Iterable[MessagePort], timeout: float | None = None) -> list[MessagePort]:
    """Is `wait` for asyncio."""
    listed, deadline = _check(ports), Deadline(timeout)
    await yield_to_loop()  # a flood must not keep the loop's other tasks from running
    while not (ready := _ready(listed)) and listed and not deadline.passed():
        for joint in _sleeps(listed, deadline):
            await deadline.wait_async(joint.fileno(), joint)
    return ready


def _check(ports: Iterable[MessagePort]) -> list[MessagePort]:
    if isinstance(ports, Source):  # iterating over it would wait for messages
        raise TypeError("wait takes a list of ports")
    listed = list(dict.fromkeys(ports))
    for port in listed:
        if not isinstance(port, MessagePort):
            raise TypeError(f"wait takes only ports, not a {type(port).__name__}")
    return listed


def _ready(ports: list[MessagePort]) -> list[MessagePort]:
    return [port for port in ports if port._end.is_ready()]


def _sleeps(ports: list[MessagePort], deadline: Deadline) -> "Iterator[Mailbox]":
    """Yields a mailbox to sleep on until a port is ready or the time is up. Meanwhile the ports' listeners get nothing."""
    waits = [port._end.waits() for port in ports]
    while not deadline.passed() and not _ready(ports):
        try:
            mailboxes = [next(each) for each in waits]
        except ClosedError:
            return
        yield native().join_mailboxes(mailboxes)
