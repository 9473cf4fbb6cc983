"""Loads and starts the library on first use, since a process that has started it cannot use it after a fork."""

import functools
import operator
import os
import sys
from typing import TYPE_CHECKING

from ._constants import NISO_DEFAULT_QUEUE_LIMIT
from .errors import InvalidStateError, NotSupportedError

if TYPE_CHECKING:
    from . import _native

    class _Extension:
        EXIT_FLUSH_SECONDS: int
        queue_limit = staticmethod(_native.queue_limit)
        encode = staticmethod(_native.encode)
        encode_with_holds = staticmethod(_native.encode_with_holds)
        new_shared_buffer = staticmethod(_native.new_shared_buffer)
        new_descriptor = staticmethod(_native.new_descriptor)
        find_shared = staticmethod(_native.find_shared)
        decode = staticmethod(_native.decode)
        new_channel = staticmethod(_native.new_channel)
        new_broadcast = staticmethod(_native.new_broadcast)
        join_group = staticmethod(_native.join_group)
        import_port = staticmethod(_native.import_port)
        discard_ticket = staticmethod(_native.discard_ticket)
        spin_home = staticmethod(_native.spin_home)
        report_home = staticmethod(_native.report_home)
        port_from_parent = staticmethod(_native.port_from_parent)
        port_from_fd = staticmethod(_native.port_from_fd)
        connect_port = staticmethod(_native.connect_port)
        new_server = staticmethod(_native.new_server)
        flush_within = staticmethod(_native.flush_within)
        join_mailboxes = staticmethod(_native.join_mailboxes)
        join_line = staticmethod(_native.join_line)
        first_in_line = staticmethod(_native.first_in_line)
        new_target = staticmethod(_native.new_target)
        is_prevented = staticmethod(_native.is_prevented)
        prevent_default = staticmethod(_native.prevent_default)
        stop_propagation = staticmethod(_native.stop_propagation)
        stop_immediate_propagation = staticmethod(_native.stop_immediate_propagation)
        run_descriptors = staticmethod(_native.run_descriptors)
        is_listening = staticmethod(_native.is_listening)
        fire_ready = staticmethod(_native.fire_ready)


_queue_limit = NISO_DEFAULT_QUEUE_LIMIT


@functools.cache
def native() -> "_Extension":
    """Raises QuotaExceededError if the process's limits refuse the start, and then the next call tries again.

    The extension asks for the library by SONAME, so it gets a copy that is loaded already.
    """
    if sys.platform == "win32":
        raise NotSupportedError("on Windows, Python has only niso.raw, since niso's classes wait on descriptors")
    from . import _exiting, _native

    _native.start(_queue_limit)
    os.register_at_fork(after_in_child=_native.close_foreign_child_sockets)
    _exiting.cover_multiprocessing()
    return _native  # type: ignore[return-value]


def set_queue_limit(limit: int) -> None:
    """Sets how many bytes may wait for one receiver. It must come before any other use of niso."""
    global _queue_limit
    if not 1 <= operator.index(limit) < 2**64:
        raise ValueError(f"the queue limit must be at least 1 and below 2**64, not {limit}")
    extension = sys.modules.get(f"{__package__}._native")
    if extension and extension.queue_limit() not in (0, limit):
        raise InvalidStateError("the queue limit must be set before niso is first used")
    _queue_limit = operator.index(limit)
