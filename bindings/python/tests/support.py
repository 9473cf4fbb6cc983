import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any

import niso
from niso._waiting import Deadline

ROOT = Path(__file__).resolve().parents[3]

# Only ends a test that hangs.
WATCHDOG = 120


def run(*command: object, **options: Any) -> str:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=2 * WATCHDOG, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def run_python(code: str, **options: Any) -> str:
    return run(sys.executable, "-c", code, **options)


def in_thread(function: Callable[[], Any]) -> "Future[Any]":
    result: Future[Any] = Future()

    def work() -> None:
        try:
            result.set_result(function())
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return result


def waiting_in_thread(function: Callable[[], Any]) -> "Future[Any]":
    """Returns once the function has found nothing to do, and has gone on to wait."""
    waiting = threading.Event()

    def note(frame: Any, event: str, argument: object) -> None:
        if frame.f_code is Deadline.wait.__code__:
            waiting.set()

    def work() -> Any:
        sys.setprofile(note)
        return function()

    result = in_thread(work)
    assert waiting.wait(WATCHDOG)
    return result


def pair() -> tuple[niso.MessagePort, niso.MessagePort]:
    channel = niso.MessageChannel()
    return channel.port1, channel.port2
