"""Starting a process with a port to it. Parent and child may be in any language that niso binds."""

import fcntl
import os
import subprocess
import threading
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ._loading import native
from .ports import MessageChannel, MessagePort

_PARENT_FD = "NISO_PARENT_FD"

_parent_lock = threading.Lock()
_parent: MessagePort | None = None


class ChildProcess(subprocess.Popen[Any]):
    """A process that `spawn` started. A `with` block closes the port, and then waits for the process."""

    port: MessagePort
    """The peer of the child's parent port."""

    def __exit__(self, *details: Any) -> None:
        self.port.close()
        super().__exit__(*details)


def spawn(
    argv: Sequence[str | os.PathLike[str]],
    *,
    env: Mapping[str, str] | None = None,
    pass_fds: Iterable[int] = (),
    **options: Any,
) -> ChildProcess:
    """Starts a program with a port to it. It takes the options of `subprocess.Popen`, and raises what that does."""
    channel = MessageChannel()
    try:
        fd = _above_stdio(channel.port2.to_fd())
        try:
            variables = {**(os.environ if env is None else env), _PARENT_FD: native().describe_fd(fd)}
            child = ChildProcess(argv, env=variables, pass_fds=(*pass_fds, fd), **options)
        finally:
            os.close(fd)
    except BaseException:
        channel.port1.close()
        raise
    child.port = channel.port1
    return child


def parent_port() -> MessagePort | None:
    """Returns the port to the process that spawned this one, the same each time, or None if niso did not start it."""
    global _parent
    with _parent_lock:
        if _parent is None and (value := os.environ.get(_PARENT_FD)) is not None:
            end = native().port_from_parent(os.fsencode(value))
            _parent = None if end is None else MessagePort._of(end)
            del os.environ[_PARENT_FD]
        return _parent


def _above_stdio(fd: int) -> int:
    """A process with a closed standard stream gets its number, which the child's own stream would replace."""
    if fd > 2:
        return fd
    try:
        return fcntl.fcntl(fd, fcntl.F_DUPFD_CLOEXEC, 3)
    finally:
        os.close(fd)
