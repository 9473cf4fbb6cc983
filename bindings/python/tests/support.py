import asyncio
import contextlib
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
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


PATHS = ("receive", "after a wait", "batch", "async", "listener", "with ports", "broadcast", "broadcast listener")


@contextlib.contextmanager
def path_of(name: str, raw: bool = False) -> Iterator[tuple[Any, Callable[[], niso.MessageEvent]]]:
    """Yields a sender, and a function that gets its next message by one of the PATHS."""
    near, far = (niso.BroadcastChannel("paths") for _ in range(2)) if "broadcast" in name else pair()
    far.raw = raw

    def listen() -> niso.MessageEvent:
        got: list[niso.MessageEvent] = []
        far.onmessage = far.onmessageerror = got.append
        while not got:
            niso.run_once(WATCHDOG)
        far.onmessage = far.onmessageerror = None
        return got.pop()

    def receive_async() -> niso.MessageEvent:
        with contextlib.closing(asyncio.new_event_loop()) as loop:  # asyncio.run would make a repr of the result
            return loop.run_until_complete(far.receive_async(WATCHDOG))

    ways = {
        "batch": lambda: far.receive_batch(timeout=WATCHDOG)[0],
        "async": receive_async,
        "listener": listen,
        "broadcast listener": listen,
    }
    if name == "after a wait":  # which moves the port to a mailbox
        with contextlib.suppress(TimeoutError):
            far.receive(1e-6)
    with near, far:
        yield WithPort(near) if name == "with ports" else near, ways.get(name, lambda: far.receive(WATCHDOG))


class WithPort:
    """Transfers a port with each message."""

    def __init__(self, port: Any) -> None:
        self.port = port

    def post_message(self, value: object) -> None:
        self.port.post_message(value, [pair()[0]])

    def post_bytes(self, data: object, **options: object) -> None:
        self.port.post_bytes(data, [pair()[0]], **options)


def child_running(code: str) -> niso.ChildProcess:
    """The code has the port to its parent as `port`."""
    return niso.spawn([sys.executable, "-c", f"import niso\nport = niso.parent_port()\n{code}"])


def host_object(name: str, data: bytes) -> bytes:
    """Returns the serialized form of a registered type, given that of its data."""
    return b'\\T"' + bytes([len(name)]) + name.encode() + data
