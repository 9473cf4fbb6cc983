"""Giving a port to a `multiprocessing.Process` as an argument.

A port whose peer is in another process has no socket to hand over. So each port goes as the only message of a carrier:
a new channel whose socket the child inherits.
"""

import os
import threading
import time
import weakref
from multiprocessing import context, reduction
from typing import Any

from .ports import MessageChannel, MessagePort

_START_CHECK_SECONDS = 0.005


def reduce_port(port: MessagePort) -> tuple[Any, ...]:
    starter = context.get_spawning_popen()
    if starter is None:
        raise TypeError(
            "a MessagePort cannot be pickled or copied, except as an argument of a multiprocessing.Process that is "
            "started by spawn or forkserver; transfer it in a message instead"
        )
    with MessageChannel() as carrier:
        carrier.port1.post_message(None, [port])
        fd = carrier.port2.to_fd()
    threading.Thread(target=_close_once_started, args=(weakref.ref(starter), fd), daemon=True).start()
    return _rebuild_port, (reduction.DupFd(fd),)


def _close_once_started(starter: "weakref.ref[Any]", fd: int) -> None:
    """A copy that stayed here would hide the child's death. multiprocessing has no hook for the end of a start."""
    while starter() is not None and not hasattr(starter(), "pid"):
        time.sleep(_START_CHECK_SECONDS)
    os.close(fd)


def _rebuild_port(inherited: Any) -> MessagePort:
    with MessagePort.from_fd(inherited.detach()) as carrier:
        return carrier.receive().ports[0]
