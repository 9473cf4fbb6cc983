import asyncio
import gc
import json
import subprocess
import sys
import weakref
from pathlib import Path

import pytest
from support import WATCHDOG, in_thread, pair, run_python, waiting_in_thread

import niso
from niso._loading import native

MESSAGE = bytes(92)  # counts as 100


def limited(scenario):
    """Runs a test in a process of its own, whose limit is three messages."""

    def test():
        call = f"import asyncio, {__name__} as m; asyncio.run(asyncio.wait_for(m.{scenario.__name__}.run(), {WATCHDOG}))"
        path = f"import sys; sys.path.insert(0, {str(Path(__file__).parent)!r})"
        run_python(f"{path}; import niso; niso.set_queue_limit(300); {call}")

    test.run = scenario
    return test


def backlog():
    sender, receiver = pair()
    sender.post_bytes_batch([MESSAGE] * 3)
    return sender, receiver


async def waiting(coroutine):
    task = asyncio.create_task(coroutine)
    for _ in range(5):
        await asyncio.sleep(0)
    assert not task.done()
    return task


@limited
async def test_a_full_queue_is_recognised_and_detaches_nothing():
    (sender, receiver), (kept, offered) = backlog(), pair()
    for _ in ("at home", "in a mailbox"):
        with pytest.raises(niso.QueueFullError, match="the queue is full") as raised:
            sender.post_message(offered, [offered])
        assert isinstance(raised.value, niso.QuotaExceededError)
        with pytest.raises(TimeoutError):
            sender.drain(timeout=0)
    offered.post_message("alive")
    assert (kept.receive().data, sender.buffered_amount, receiver.buffered_amount) == ("alive", 300, 0)


@limited
async def test_waiting_sends_keep_their_order_and_a_cancelled_one_moves_nothing():
    (sender, receiver), (_, offered) = backlog(), pair()
    cancelled = await waiting(sender.post_bytes_async(bytes(200), [offered]))
    large = await waiting(sender.post_bytes_async(b"L" * 200))
    receiver.receive_bytes()
    small = await waiting(sender.post_bytes_async(b"s"))
    cancelled.cancel()
    received = [(await receiver.receive_bytes_async()).data for _ in range(4)]
    await asyncio.gather(large, small)
    assert received == [MESSAGE, MESSAGE, b"L" * 200, b"s"]
    assert cancelled.cancelled() and not offered.closed and sender.buffered_amount == 0


@limited
async def test_any_close_ends_the_waiting_sends():
    for closed in (0, 1):
        for started in (False, True):
            ports = backlog()
            if started:
                ports[0].onmessage = print
            tasks = [await waiting(ports[0].post_message_async(n)) for n in range(2)]
            ports[closed].close()
            await asyncio.gather(*tasks, niso.run_async())


@limited
async def test_sends_wait_for_a_child_that_answers_meanwhile():
    code = "import niso\nport = niso.parent_port()\nfor event in port: port.post_message(event.data)"
    with niso.spawn([sys.executable, "-c", code]) as child:
        sends = asyncio.gather(*(child.port.post_message_async(n) for n in range(500)))
        for n in range(500):
            assert (await child.port.receive_async()).data == n
            assert child.port.buffered_amount <= 300
        await sends


@limited
async def test_a_waiting_send_ends_with_a_child_that_never_reads():
    with niso.spawn([sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE) as child:
        child.port.post_bytes(bytes(300))
        send = await waiting(child.port.post_message_async("more"))
        child.stdin.close()
        await send


def test_the_limit_is_set_before_first_use():
    pair()
    with pytest.raises(niso.InvalidStateError, match="before niso is first used"):
        niso.set_queue_limit(5)
    with pytest.raises(ValueError, match="at least 1"):
        niso.set_queue_limit(0)
    with pytest.raises(ValueError, match="negative"):
        pair()[0].drain(-1)


@pytest.mark.parametrize("started", [False, True])
def test_threads_wait_for_their_own_marks_and_take_no_message(started):
    sender, receiver = backlog()
    receiver.post_message("untouched")
    if started:
        sender.start()
    high, low = waiting_in_thread(lambda: sender.drain(200)), waiting_in_thread(sender.drain)
    receiver.receive_bytes()
    high.result(WATCHDOG)
    assert not low.done()
    receiver.close()
    low.result(WATCHDOG)
    assert [event.data for event in sender] == ["untouched"]


@pytest.mark.parametrize("move", ["none", "start", "receive"])
@pytest.mark.parametrize("started", [False, True])
def test_tasks_wait_for_their_own_marks_wherever_the_port_moves(started, move):
    async def main():
        sender, receiver = backlog()
        if started:
            sender.start()
        tasks = [await waiting(sender.drain_async(mark, WATCHDOG)) for mark in (200, 100, 0)]
        if move == "start":
            sender.start()
        elif move == "receive":
            with pytest.raises(TimeoutError):
                await sender.receive_async(0.001)
        while tasks:
            assert not any(task.done() for task in tasks)
            receiver.receive_bytes()
            await tasks.pop(0)

    asyncio.run(main())


@pytest.mark.parametrize("started", [False, True])
def test_a_wait_that_times_out_leaves_no_waiter(started):
    sender, receiver = backlog()
    if started:
        sender.start()
    with pytest.raises(TimeoutError):
        sender.drain(timeout=0)
    with pytest.raises(TimeoutError):
        asyncio.run(sender.drain_async(timeout=0.001))
    handle, _, _, mailbox = sender._end.report()
    ports = json.loads(mailbox or native().report_home())["ports"]
    assert ["drain" in port["keptAliveBy"] for port in ports if port["handle"] == handle] == [False]


def test_a_receive_and_a_drain_wait_on_one_port():
    sender, receiver = backlog()
    received, drained = waiting_in_thread(sender.receive), waiting_in_thread(sender.drain)
    receiver.receive_bytes_batch()
    drained.result(WATCHDOG)
    receiver.post_message("heard")
    assert received.result(WATCHDOG).data == "heard"


def test_listeners_hear_a_port_while_it_waits_to_drain():
    sender, receiver = backlog()
    sender.onmessage = lambda event: receiver.close()
    drained = waiting_in_thread(sender.drain)
    receiver.post_message("heard")
    niso.run(WATCHDOG)
    drained.result(WATCHDOG)


@pytest.mark.parametrize("started", [False, True])
def test_one_drain_event_fires_at_the_last_mark_and_keeps_the_port(started):
    (sender, receiver), amounts = backlog(), []
    if started:
        sender.start()
    sender.ondrain = lambda event: amounts.append(event.target.buffered_amount)
    sender.watch_drain(200)
    sender.watch_drain(100)
    del sender
    gc.collect()
    receiver.receive_bytes()
    niso.run_once()
    assert amounts == []
    running = in_thread(niso.run)
    receiver.receive_bytes()
    running.result(WATCHDOG)
    assert amounts == [100]


def test_a_listening_pair_without_references_lives_until_it_is_closed():
    ports = pair()
    ports[0].onmessage = ports[1].onmessage = print
    first = weakref.ref(ports[0])
    del ports
    gc.collect()
    (entry,) = (entry for entry in niso.report().ports if entry.object is first())
    assert (entry.state, entry.peer, entry.listening) == ("started", "this process", True)
    entry.object.close()
    niso.run(WATCHDOG)


def test_the_report_lists_what_is_held_in_any_dom():
    (sender, receiver), (closed, _) = backlog(), pair()
    closed.close()
    with pytest.raises(TimeoutError):
        sender.receive(0.001)
    with niso.BroadcastChannel("report") as channel:
        report = niso.report()
    entries = {entry.object: entry for entry in report.ports}
    assert (entries[sender].state, entries[sender].buffered_amount) == ("unstarted", 300)
    assert (entries[receiver].queued, entries[receiver].listening) == (3, False)
    assert entries[channel].peer == "many" and closed not in entries
    assert report.process["ends"] >= 2


def test_the_version_is_the_header_s():
    header = Path(__file__).parents[3] / "include/niso.h"
    assert f'#define NISO_VERSION "{niso.version()}"' in header.read_text()
