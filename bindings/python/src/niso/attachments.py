"""What travels with a message by reference, to any thread or process: shared memory and descriptors."""

import operator
import os
from collections.abc import Iterable
from typing import IO, TYPE_CHECKING, Any

from ._exporter import Exporter
from ._loading import native
from .errors import DataCloneError

if TYPE_CHECKING:
    import socket

    from _typeshed import FileDescriptorLike

    from ._native import Hold


class SharedBuffer(Exporter):
    """Zeroed memory that every holder sees. Use it through `memoryview` or `numpy.frombuffer`.

    It is freed when no object, view, message or process has it. Two are equal if they are the same memory.
    """

    __slots__ = ("__weakref__", "_hold")
    _hold: "Hold"

    def __new__(cls, size: int) -> "SharedBuffer":
        if not 0 <= operator.index(size) < 2**63:
            raise ValueError(f"a shared buffer's size must be at least 0 and below 2**63, not {size}")
        return cls._of(native().new_shared_buffer(operator.index(size)))

    @classmethod
    def _of(cls, hold: "Hold") -> "SharedBuffer":
        self = Exporter.__new__(cls, hold, "B", 1, (len(memoryview(hold)),))
        self._hold = hold
        return self

    def __len__(self) -> int:
        return len(memoryview(self))

    def __eq__(self, other: object) -> bool:
        return self._hold is other._hold if isinstance(other, SharedBuffer) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._hold)

    def __repr__(self) -> str:
        return f"<SharedBuffer of {len(self)} bytes>"


class Descriptor:
    """An open file, socket or the like that can be sent. It closes at the end of a `with` block, or when it is collected."""

    __slots__ = ("__weakref__", "_hold")
    _hold: "Hold | None"

    def __init__(self, file: "FileDescriptorLike") -> None:
        """Duplicates a descriptor, or that of an object with `fileno`. The original stays yours to close."""
        self._hold = native().new_descriptor(file)

    @classmethod
    def _of(cls, hold: "Hold") -> "Descriptor":
        self = cls.__new__(cls)
        self._hold = hold
        return self

    @property
    def closed(self) -> bool:
        return self._hold is None

    def close(self) -> None:
        """Closing twice does nothing. A message that has been sent keeps the file open for its receiver."""
        self._hold = None

    def fileno(self) -> int:
        """Lends the number until this is closed. Do not close that yourself."""
        return self._open_hold().fileno()

    def to_fd(self) -> int:
        """Closes this, and returns a descriptor for the same file, which you own."""
        hold = self._open_hold()  # so that another thread's close does not free the number meanwhile
        fd = os.dup(hold.fileno())
        self.close()
        return fd

    def to_file(self, mode: str = "rb", **options: Any) -> IO[Any]:
        """Is `to_fd` for a file object. It takes the options of `open`, and never truncates."""
        hold = self._open_hold()
        file = open("<niso.Descriptor>", mode, opener=lambda *_: os.dup(hold.fileno()), **options)
        self.close()
        return file

    def to_socket(self) -> "socket.socket":
        """Is `to_fd` for a socket object, which blocks if the sender's did. After an error this is still open."""
        import socket  # slow to import

        hold = self._open_hold()
        blocks, fd = os.get_blocking(hold.fileno()), os.dup(hold.fileno())
        try:
            result = socket.socket(fileno=fd)
        except OSError:
            os.close(fd)
            raise
        if not blocks and result.gettimeout() is None:
            result.setblocking(False)
        self.close()
        return result

    def __enter__(self) -> "Descriptor":
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return "<Descriptor, closed>" if self.closed else "<Descriptor>"

    def _open_hold(self) -> "Hold":
        hold = self._hold
        if hold is None:
            raise ValueError("the Descriptor is closed")
        return hold


Attachment = SharedBuffer | Descriptor


def _holds_of(attachments: Iterable[Attachment]) -> "list[Hold]":
    holds = []
    for index, attachment in enumerate(attachments):
        if not isinstance(attachment, (SharedBuffer, Descriptor)):
            kind = type(attachment).__name__
            raise DataCloneError(f"attachments[{index}] is of type {kind}, and not a SharedBuffer or Descriptor")
        hold = attachment._hold
        if hold is None:
            raise DataCloneError(f"attachments[{index}] is a Descriptor that is closed")
        holds.append(hold)
    return holds


def _wrap_holds(holds: "tuple[Hold | None, ...]") -> tuple[Attachment | None, ...]:
    """The extension calls this for a message that has arrived."""
    return tuple([None if hold is None else _wrap(hold) for hold in holds])


def _wrap(hold: "Hold") -> Attachment:
    return Descriptor._of(hold) if hold.is_descriptor() else SharedBuffer._of(hold)
