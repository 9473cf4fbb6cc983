"""Flushing before the process ends. The extension does it for an interpreter that finalizes."""

import contextlib
import math
import sys
import threading

from ._loading import native
from ._waiting import SIGNAL_CHECK_SECONDS, Deadline, patched_gevent

# The library's wait would stop every greenlet of the thread, so under gevent a flush only looks, this often.
_GEVENT_CHECK_SECONDS = 0.002


def flush(timeout: float | None = None) -> None:
    """Waits until what was sent to other processes has left this one, and would survive its end.

    Raises TimeoutError if they have not taken it all in `timeout` seconds. It is still being written then.
    """
    deadline, gevent = Deadline(timeout), patched_gevent()
    while not native().flush_within(0 if gevent else math.ceil(1000 * deadline.left(SIGNAL_CHECK_SECONDS))):
        if deadline.passed():
            raise TimeoutError(f"another process has not taken its messages in {timeout} seconds")
        if gevent:
            gevent.sleep(deadline.left(_GEVENT_CHECK_SECONDS))


def cover_multiprocessing() -> None:
    """Arranges a flush if this is or becomes a child of `multiprocessing`, which leaves through `os._exit`."""
    if "multiprocessing.util" not in sys.modules:
        return
    from multiprocessing import parent_process, util

    def register(_: object = None) -> None:
        util.Finalize(None, _finish_child, exitpriority=-sys.maxsize)

    if not parent_process():  # a child imports the main module first, and forgets its finalizers after that
        util.register_after_fork(flush, register)
        return
    register()
    if util.is_exiting():  # too late for a finalizer
        _finish_child()


def _finish_child() -> None:
    # A child waits for its threads only after its finalizers.
    if _sending_threads():
        _Flusher(daemon=False).start()
    else:
        _flush_for_exit()


class _Flusher(threading.Thread):
    def run(self) -> None:
        while threads := _sending_threads():
            threads[0].join()
        _flush_for_exit()


def _sending_threads() -> list[threading.Thread]:
    others = (thread for thread in threading.enumerate() if thread is not threading.main_thread())
    return [thread for thread in others if thread.is_alive() and not thread.daemon and not isinstance(thread, _Flusher)]


def _flush_for_exit() -> None:
    with contextlib.suppress(TimeoutError):
        flush(native().EXIT_FLUSH_SECONDS)
