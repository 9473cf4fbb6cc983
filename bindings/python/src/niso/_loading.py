"""Loads the library on first use, since a process that has loaded it cannot use it after a fork."""

import functools
import operator
import sys
from typing import TYPE_CHECKING

from .errors import InvalidStateError

if TYPE_CHECKING:
    from . import _native

    class _Extension:
        EXIT_FLUSH_SECONDS: int
        QUEUE_LIMIT: int
        encode = staticmethod(_native.encode)
        decode = staticmethod(_native.decode)
        new_channel = staticmethod(_native.new_channel)
        new_broadcast = staticmethod(_native.new_broadcast)
        import_port = staticmethod(_native.import_port)
        discard_ticket = staticmethod(_native.discard_ticket)
        home_fileno = staticmethod(_native.home_fileno)
        spin_home = staticmethod(_native.spin_home)
        report_home = staticmethod(_native.report_home)
        describe_fd = staticmethod(_native.describe_fd)
        port_from_parent = staticmethod(_native.port_from_parent)
        port_from_fd = staticmethod(_native.port_from_fd)
        connect_port = staticmethod(_native.connect_port)
        new_server = staticmethod(_native.new_server)
        flush_within = staticmethod(_native.flush_within)
        next_delivery = staticmethod(_native.next_delivery)
        connect_listeners = staticmethod(_native.connect_listeners)


@functools.cache
def native() -> "_Extension":
    """The extension asks for the library by SONAME, so it gets a copy that is loaded already."""
    from . import _exiting, _native

    _exiting.cover_multiprocessing()
    return _native  # type: ignore[return-value]


queue_limit = 1 << 30
"""The extension reads it once, as it loads."""


def set_queue_limit(limit: int) -> None:
    """Sets how many bytes may wait for one receiver. It must come before any other use of niso."""
    global queue_limit
    if not 1 <= operator.index(limit) < 2**64:
        raise ValueError(f"the queue limit must be at least 1 and below 2**64, not {limit}")
    if limit != queue_limit and f"{__package__}._native" in sys.modules:
        raise InvalidStateError("the queue limit must be set before niso is first used")
    queue_limit = operator.index(limit)
