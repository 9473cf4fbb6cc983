"""Loads the library on first use, since a process that has loaded it cannot use it after a fork."""

import functools
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from . import _native

    class _Extension:
        EXIT_FLUSH_SECONDS: int
        encode = staticmethod(_native.encode)
        decode = staticmethod(_native.decode)
        new_channel = staticmethod(_native.new_channel)
        new_broadcast = staticmethod(_native.new_broadcast)
        import_port = staticmethod(_native.import_port)
        discard_ticket = staticmethod(_native.discard_ticket)
        home_fileno = staticmethod(_native.home_fileno)
        spin_home = staticmethod(_native.spin_home)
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
