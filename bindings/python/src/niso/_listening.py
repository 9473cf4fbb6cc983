"""The ports, channels and servers whose listeners may yet be called. Being here keeps them alive."""

import os
import select
import threading
from typing import Protocol

from ._loading import native


class Readable(Protocol):
    def fileno(self) -> int: ...


class Origin(Protocol):
    """Somewhere that events come from."""

    def _is_listening(self) -> bool: ...

    def _delivers_from(self) -> Readable | None:
        """Returns what is readable when `_fire_next` has work, or None for the home dom."""

    def _fire_next(self) -> bool: ...


class Listening:
    def __init__(self) -> None:
        self.receivers: dict[Origin, Readable | None] = {}
        self.by_descriptor: dict[int, Origin] = {}  # those that deliver outside the home dom
        self.lock = threading.RLock()
        self._descriptors: tuple[select.epoll, int] | None = None

    def descriptors(self) -> "tuple[select.epoll, int]":
        """Returns one that is readable when an event is ready, and one that is when nothing listens."""
        home = native().home_fileno()  # fails in the child of a fork, which shares the other two
        with self.lock:
            if self._descriptors is None:
                ready = select.epoll()
                ready.register(home, select.EPOLLIN)
                self._descriptors = ready, os.eventfd(1, os.EFD_CLOEXEC | os.EFD_NONBLOCK)
            return self._descriptors

    def update(self, receiver: Origin) -> None:
        with self.lock:
            wanted = receiver._is_listening()
            if wanted and receiver not in self.receivers:
                self._add(receiver)
            elif not wanted and receiver in self.receivers:
                self._remove(receiver)

    def _add(self, receiver: Origin) -> None:
        ready, idle = self.descriptors()
        if mailbox := receiver._delivers_from():
            ready.register(mailbox, select.EPOLLIN)
            self.by_descriptor[mailbox.fileno()] = receiver
        if not self.receivers:
            os.eventfd_read(idle)
        self.receivers[receiver] = mailbox

    def _remove(self, receiver: Origin) -> None:
        ready, idle = self.descriptors()
        if mailbox := self.receivers.pop(receiver):
            ready.unregister(mailbox)
            del self.by_descriptor[mailbox.fileno()]
        if not self.receivers:
            os.eventfd_write(idle, 1)


listening = Listening()

os.register_at_fork(after_in_child=lambda: setattr(listening, "lock", threading.RLock()))
