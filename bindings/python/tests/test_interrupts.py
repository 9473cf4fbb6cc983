"""Ctrl-C at each instruction of the package in turn. Afterwards niso works, and every message arrives once, in order."""

import asyncio
import contextlib
import ctypes
import dis
import functools
import gc
import itertools
import os
import signal
import sys
from datetime import datetime, timezone

import pytest
from support import WATCHDOG, in_thread, pair, run_python

import niso
from niso._waiting import Deadline

# An interrupt can come between the making of a coroutine and its await.
pytestmark = pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")

PACKAGE = os.path.dirname(niso.__file__)
SLEEPS = (Deadline.wait.__code__, Deadline.wait_async.__code__)
# A result that is on its way out passes only these, and Python runs no signal handler at any of them.
RETURNING = {"RETURN_VALUE", "END_SEND", "POP_BLOCK", "POP_TOP", "POP_ITER", "ROT_TWO", "SWAP", "NOP"}
# Decoding these runs Python code.
VALUES = [{"at": datetime(2020, 1, 1, tzinfo=timezone.utc)}, 1, niso.Map({niso.RegExp("a", "g"): 2**70})]


class Trial:
    """Raises KeyboardInterrupt at one instruction."""

    def __init__(self, instructions):
        self.left = instructions
        self.interrupt = None  # kept with its frames, as an interactive session does
        self.on_sleep = lambda: None
        self.is_returning = lambda: False

    def attempt(self, action):
        sys._getframe().f_trace_opcodes = True  # without which Python 3.12 reports none
        try:
            try:
                sys.settrace(self._enter)
                action()
            finally:
                sys.settrace(None)
            for _ in range(2):  # a postponed interrupt lands here at the latest
                pass
        except KeyboardInterrupt as interrupt:
            self.interrupt = interrupt
        assert (self.left < 0) == (self.interrupt is not None), "the interrupt was swallowed"

    def _enter(self, frame, event, argument):
        if not frame.f_code.co_filename.startswith(PACKAGE):
            return None
        if frame.f_code in SLEEPS:
            self.on_sleep()
        frame.f_trace_opcodes = True
        frame.f_trace = self._step
        return self._step

    def _step(self, frame, event, argument):
        name = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        if event == "opcode" and not (name in RETURNING and self.is_returning()):
            self.left -= 1
            if self.left == -1:
                raise KeyboardInterrupt
        return self._step


def trials():
    for instructions in itertools.count():
        trial = Trial(instructions)
        yield trial
        assert in_thread(lambda: niso.EventTarget().dispatch_event(niso.Event("x"))).result(WATCHDOG)
        niso.run(0)  # raises if anything is still listening
        if not trial.interrupt:
            assert instructions > 2
            gc.collect()  # the earlier trials' frames
            return


class Sender:
    """Posts the values once: at the start, when the receiver is about to sleep, or else when asked."""

    def __init__(self, trial, port, waits):
        self.port, self.amount = port, None
        trial.on_sleep = self.post
        trial.is_returning = lambda: self.amount is not None and port.buffered_amount < self.amount
        if not waits:
            self.post()

    def post(self):
        if self.amount is None:
            self.port.post_batch(VALUES)
            self.amount = self.port.buffered_amount


@pytest.fixture
def loop():
    with contextlib.closing(asyncio.new_event_loop()) as loop:
        yield loop


def finish_tasks(loop):
    """An interrupt in one of the loop's callbacks leaves the task waiting. It has to go on when the loop does."""
    for task in asyncio.all_tasks(loop):
        loop.run_until_complete(asyncio.wait_for(task, WATCHDOG))


# Each stores its result with no call between, as a program that must lose nothing does.
def receive(port, got, loop):
    got += [port.receive(WATCHDOG)]


def receive_batch(port, got, loop):
    got += port.receive_batch(timeout=WATCHDOG)


def iterate(port, got, loop):
    for event in port:
        got += [event]
        break


def receive_async(port, got, loop):
    async def main():
        got[:] = [await port.receive_async(WATCHDOG)]

    loop.run_until_complete(main())


def receive_batch_async(port, got, loop):
    async def main():
        got[:] = await port.receive_batch_async(timeout=WATCHDOG)

    loop.run_until_complete(main())


@pytest.mark.parametrize("started", [False, True])
@pytest.mark.parametrize("waits", [False, True])
@pytest.mark.parametrize("way", [receive, receive_batch, iterate, receive_async, receive_batch_async])
def test_a_receive_loses_no_message(way, waits, started, loop):
    for trial in trials():
        (near, far), got = pair(), []
        if started:
            far.onmessage = got.append
        sender = Sender(trial, near, waits)
        trial.attempt(lambda: way(far, got, loop))
        sender.post()
        finish_tasks(loop)
        if started:
            near.close()
            niso.run(WATCHDOG)
        while len(got) < len(VALUES) and not started:
            way(far, rest := [], loop)
            got += rest
        assert [event.data for event in got] == VALUES


@pytest.mark.parametrize("waits", [False, True])
@pytest.mark.parametrize("is_async", [False, True])
@pytest.mark.parametrize("kind", ["port", "broadcast"])
def test_a_run_loses_no_event(kind, is_async, waits, loop):
    for trial in trials():
        near, far = pair() if kind == "port" else (niso.BroadcastChannel("interrupts") for _ in range(2))
        first, second, unsent = [], [], list(VALUES)

        def post():
            while unsent:
                near.post_message(unsent.pop(0))

        far.add_event_listener("message", first.append)
        far.onmessage = lambda event: second.append(event)
        trial.on_sleep = post
        if not waits:
            post()
        far.add_event_listener("message", lambda event: len(second) == len(VALUES) and far._end.close())
        trial.attempt(lambda: loop.run_until_complete(niso.run_async(WATCHDOG)) if is_async else niso.run(WATCHDOG))
        post()
        finish_tasks(loop)
        niso.run(WATCHDOG)
        near.close()
        assert [event.data for event in first] == [event.data for event in second] == VALUES


@pytest.mark.parametrize("error", [KeyboardInterrupt, SystemExit])
@pytest.mark.parametrize("method", ["__init__", "__hash__"])
def test_many_interrupts_while_one_message_decodes_are_raised_as_one(method, error, monkeypatch):
    (near, far), got, left = pair(), [], [error(number) for number in range(5)]
    near.post_batch(VALUES)
    original = getattr(niso.RegExp, method)

    def interrupted(*arguments):
        if left:
            raise left.pop(0)
        return original(*arguments)

    monkeypatch.setattr(niso.RegExp, method, interrupted)
    with pytest.raises(error, match="0"):
        got += far.receive_batch()
        for _ in range(2):  # the postponed interrupt lands here at the latest
            pass
    assert ([event.data for event in got], left) == (VALUES, [])


@pytest.mark.parametrize("way", [receive, receive_batch, receive_async])
def test_a_receive_loses_no_attachment_and_no_large_array(way, loop, tmp_path):
    shared, pixels = niso.SharedBuffer(8), niso.NDArray(bytes(range(256)) * 256, (256, 256))
    with open(tmp_path / "file", "wb") as file, niso.Descriptor(file) as descriptor:
        for trial in trials():
            (near, far), got = pair(), []
            near.post_message([shared, pixels, descriptor])
            trial.is_returning = lambda: near.buffered_amount == 0
            trial.attempt(lambda: way(far, got, loop))
            finish_tasks(loop)
            (event,) = got or [far.receive(0)]
            assert event.data[:2] == [shared, pixels] and near.buffered_amount == 0
            assert os.path.sameopenfile(event.data[2].fileno(), file.fileno())


def test_accepting_loses_no_connection(tmp_path):
    with niso.listen(tmp_path / "socket") as server:
        for trial in trials():
            clients, got = [], []

            def connect():
                if not clients:
                    clients.append(niso.connect(tmp_path / "socket"))
                    clients[0].post_message("knock")

            def accept():
                got[:] = [server.accept(WATCHDOG)]

            trial.on_sleep = connect
            trial.is_returning = lambda: clients
            trial.attempt(accept)
            connect()
            assert (got[0] if got else server.accept(WATCHDOG)).receive(WATCHDOG).data == "knock"


def test_changing_listeners_can_be_done_again():
    for trial in trials():
        (near, far), (moved, _), got = pair(), pair(), []
        moved.onmessage = print

        def change():
            far.add_event_listener("close", print)
            far.remove_event_listener("close", print)
            far.add_event_listener("own", lambda event: event.prevent_default(), once=True)
            far.dispatch_event(niso.Event("own", cancelable=True))
            far.onmessage = got.append
            if not moved.closed:
                near.post_message("once", [moved])
            near.close()

        trial.attempt(change)
        change()
        niso.run(WATCHDOG)
        assert [event.data for event in got] == ["once"]


@pytest.mark.parametrize("started", [False, True])
@pytest.mark.parametrize("way", ["drain", "drain_async", "watch_drain"])
def test_a_drain_can_be_done_again(way, started, loop, monkeypatch):
    monkeypatch.setattr(niso._backpressure, "_STARTED_PORT_CHECK_SECONDS", 0)  # so that each trial takes the same steps
    for trial in trials():
        near, far = pair()
        near.post_message("unread")
        if started:
            near.start()

        def read():
            with contextlib.suppress(TimeoutError):
                far._end[far, True, 0, 0]  # runs none of the code that is being interrupted

        def drain():
            if way == "drain_async":
                loop.call_soon(loop.call_soon, loop.call_soon, loop.call_soon, read)
                loop.run_until_complete(near.drain_async())
            else:
                getattr(near, way)()
                niso.run(WATCHDOG)

        trial.on_sleep = read
        trial.attempt(drain)
        read()
        finish_tasks(loop)
        drain()
        assert near.buffered_amount == 0


def test_an_async_send_holds_up_no_later_one(loop, monkeypatch):
    monkeypatch.setattr(niso._senders, "_SENDS_PER_TURN", 0)  # so that each joins the line
    for trial in trials():
        near, far = pair()
        trial.attempt(lambda: loop.run_until_complete(near.post_message_async("first")))
        loop.run_until_complete(asyncio.wait_for(near.post_message_async("second"), WATCHDOG))
        assert [event.data for event in far.receive_batch()] in (["first", "second"], ["second"])


def test_a_signal_that_is_pending_does_not_keep_the_next_listener_from_its_event():
    target, got = niso.EventTarget(), []
    target.add_event_listener("x", functools.partial(ctypes.PyDLL(None)["raise"], signal.SIGINT))  # runs no Python code
    target.add_event_listener("x", lambda event: got.append(event))
    event = niso.Event("x")
    event._as_parameter_ = 0  # lets ctypes pass it
    former = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            target.dispatch_event(event)
    finally:
        signal.signal(signal.SIGINT, former)
    assert got == [event]


REAL_SIGNALS = """
import signal, niso
signal.signal(signal.SIGALRM, signal.default_int_handler)
channel, got, sent = niso.MessageChannel(), [], 0
for interrupt in range(500):
    channel.port1.post_batch(range(sent, len(got) + 500))
    sent = len(got) + 500
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.00001 * (1 + interrupt % 30))
        while True:
            got += [channel.port2.receive().data]
            got += channel.port2.receive_batch(3)
    except KeyboardInterrupt:
        pass
print([getattr(each, "data", each) for each in got] == list(range(len(got))))
"""


@pytest.mark.skipif(sys.version_info < (3, 11), reason="Python 3.10 runs handlers as any function returns")
def test_real_signals_lose_no_message():
    assert run_python(REAL_SIGNALS) == "True\n"
