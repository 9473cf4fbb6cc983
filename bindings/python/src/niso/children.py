"""Starting a process with a port to it. Parent and child may be in any language that niso binds."""

import contextlib
import functools
import os
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ._loading import native
from .ports import MessageChannel, MessagePort

_PARENT_FD = "NISO_PARENT_FD"

_claimed: dict[str, MessagePort] = {}  # its setdefault gives two threads the same port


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
        socket, fd, description = channel.port2._end.to_child_socket()
        try:
            variables = {**(os.environ if env is None else env), _PARENT_FD: description}
            child = _child_class(subprocess.Popen)(argv, env=variables, pass_fds=(*pass_fds, fd), **options)
        finally:
            socket.close()
    except BaseException:
        channel.port1.close()
        raise
    child.port = channel.port1
    return child


def parent_port() -> MessagePort | None:
    """Returns the port to the process that spawned this one, the same each time, or None if niso did not start it."""
    value = os.environ.get(_PARENT_FD)
    if value is not None and _PARENT_FD not in _claimed:
        if end := native().port_from_parent(os.fsencode(value)):
            _claimed.setdefault(_PARENT_FD, MessagePort._of(end))
        with contextlib.suppress(KeyError):
            del os.environ[_PARENT_FD]
    return _claimed.get(_PARENT_FD)


@functools.cache
def _child_class(popen: Any) -> type[ChildProcess]:
    """gevent may have replaced `Popen` since the import, and only its own waits yield to other greenlets."""
    if not getattr(popen, "__module__", "").startswith("gevent.") or issubclass(ChildProcess, popen):
        return ChildProcess

    class PatchedChildProcess(popen, ChildProcess):  # type: ignore[misc]
        def __exit__(self, *details: Any) -> None:
            self.port.close()
            super().__exit__(*details)

        def __del__(self) -> None:
            """gevent reaps its children itself. The finalizer of the original `Popen` would call it wrongly."""

    return PatchedChildProcess
