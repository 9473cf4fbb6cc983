"""Costs that must not grow with the number of listeners or waits. They are counted, not timed."""

import asyncio
import contextlib
import dataclasses
import functools
import gc
import os
import queue
import sys
import threading
import tracemalloc

import pytest
from support import WATCHDOG, in_thread, pair, waiting_in_thread

import niso
from niso._waiting import Deadline

MANY = 10_000


@contextlib.contextmanager
def counting_calls():
    """Yields a list that gets each call of the package's or this file's functions, and each resumption."""
    calls, places = [], (os.path.dirname(niso.__file__), __file__)

    def note(frame, event, argument):
        if event == "call" and frame.f_code.co_filename.startswith(places):
            calls.append(frame.f_code.co_name)

    gc.collect()  # so that no earlier test's objects are released meanwhile
    sys.setprofile(note)
    try:
        yield calls
    finally:
        sys.setprofile(None)


class Callback:
    """Comparing it is a call, and so is counted."""

    def __call__(self, event):
        pass

    def __eq__(self, other):
        return self is other

    def __hash__(self):
        return id(self)


@pytest.mark.parametrize("once", [False, True])
def test_one_more_listener_costs_the_same_beside_many(once):
    def cost(others):
        port, _ = pair()
        for _ in range(others):
            port.add_event_listener("message", Callback(), once=once)
        listener = Callback()
        with counting_calls() as calls:
            port.add_event_listener("message", listener, once=once)
            port.remove_event_listener("message", listener)
        return len(calls)

    assert cost(MANY) < 2 * cost(10)


def test_equal_listeners_are_one_even_without_a_hash():
    @dataclasses.dataclass
    class Named:
        name: str

        def __call__(self, event):
            heard.append(self.name)

    target, heard = niso.EventTarget(), []
    for name in "abac":
        target.add_event_listener("ping", Named(name))
    target.remove_event_listener("ping", Named("b"))
    target.dispatch_event(niso.Event("ping"))
    assert heard == ["a", "c"]


async def turns():
    for _ in range(5):
        await asyncio.sleep(0)


@pytest.mark.parametrize("started", [False, True])
def test_one_more_drain_costs_the_same_beside_many_and_takes_no_descriptor(started, monkeypatch):
    monkeypatch.setattr(niso._backpressure, "_STARTED_PORT_CHECK_SECONDS", WATCHDOG)  # it would be counted

    async def cost(others):
        sender, receiver = pair()
        sender.post_message("unread")
        if started:
            sender.start()
        gc.collect()
        descriptors = len(os.listdir("/proc/self/fd"))
        tasks = [asyncio.create_task(sender.drain_async()) for _ in range(others)]
        await turns()
        assert len(os.listdir("/proc/self/fd")) - descriptors < 10  # the Go runtime may open a few meanwhile
        with counting_calls() as calls:
            last = asyncio.create_task(sender.drain_async())
            await turns()
            last.cancel()
            await turns()
        assert last.cancelled() and not any(task.done() for task in tasks)
        receiver.close()
        niso.run_once()
        await asyncio.wait_for(asyncio.gather(*tasks), WATCHDOG)
        return len(calls)

    assert asyncio.run(cost(MANY)) < 2 * asyncio.run(cost(10))


def test_a_mark_that_is_reached_wakes_no_other_task():
    async def cost(others):
        sender, receiver = pair()
        sender.post_bytes_batch([bytes(92)] * 2)
        tasks = [asyncio.create_task(sender.drain_async(mark)) for mark in [0] * others + [100]]
        await turns()
        with counting_calls() as calls:
            receiver.receive_bytes()
            await asyncio.wait_for(tasks[-1], WATCHDOG)
            await turns()
        receiver.receive_bytes()
        await asyncio.wait_for(asyncio.gather(*tasks), WATCHDOG)
        return len(calls)

    assert asyncio.run(cost(1000)) < 2 * asyncio.run(cost(10))


@pytest.mark.parametrize("way", ["receive", "run"])
def test_a_message_costs_the_same_beside_many_tasks_that_wait(way):
    async def cost(count):
        (sender, receiver), got = pair(), asyncio.Queue()

        async def receive():
            async for event in receiver:
                got.put_nowait(event)

        if way == "run":
            receiver.onmessage = got.put_nowait
        gc.collect()
        descriptors = len(os.listdir("/proc/self/fd"))
        tasks = [asyncio.create_task(receive() if way == "receive" else niso.run_async()) for _ in range(count)]
        await turns()
        assert len(os.listdir("/proc/self/fd")) - descriptors < 10
        with counting_calls() as calls:
            for number in range(5):
                sender.post_message(number)
                await asyncio.wait_for(got.get(), WATCHDOG)
                await turns()
        sender.close()
        await asyncio.wait_for(asyncio.gather(*tasks), WATCHDOG)
        return len(calls)

    assert asyncio.run(cost(1000)) < 2 * asyncio.run(cost(10))


def test_one_of_the_threads_that_wait_for_a_port_polls_it():
    (sender, receiver), asleep, counted = pair(), queue.SimpleQueue(), threading.local()

    def note(frame, event, function):
        if event == "c_call" and frame.f_code is Deadline.wait.__code__ and not vars(counted):
            if function.__name__ == "acquire" or function.__qualname__ == "poll.poll":
                counted.done = True
                asleep.put(function.__name__)

    def receive():
        sys.setprofile(note)
        return receiver.receive(WATCHDOG).data

    results = [in_thread(receive) for _ in range(20)]
    assert [asleep.get(timeout=WATCHDOG) for _ in results].count("poll") == 1
    sender.post_batch(range(20))
    assert sorted(result.result(WATCHDOG) for result in results) == list(range(20))


def test_an_event_costs_the_same_beside_many_idle_listeners():
    def cost(count):
        (sender, receiver), idle = pair(), [niso.BroadcastChannel(f"idle {number}") for number in range(count)]
        for each in [receiver, *idle]:
            each.onmessage = id
        niso.run_once()
        sender.post_message(1)
        with counting_calls() as calls:
            tracemalloc.start()
            assert niso.run_once() == 1
            _, allocated = tracemalloc.get_traced_memory()
            tracemalloc.stop()
        for each in [receiver, *idle]:
            each.close()
        niso.run(WATCHDOG)
        return len(calls), allocated

    assert all(many < 2 * few for many, few in zip(cost(500), cost(5)))


@pytest.mark.parametrize("moves", [False, True])
def test_one_of_the_threads_that_wait_for_a_drain_polls_the_port(moves):
    sender, receiver = pair()
    sender.post_bytes_batch([bytes(92)] * 10)
    mailbox = next(sender._end.waits())
    holders = sys.getrefcount(mailbox)  # each bell that polls it is one more
    drains = [waiting_in_thread(functools.partial(sender.drain, 100 * mark)) for mark in (8, 0, 1, 2, 3, 4, 5, 6, 7, 9)]
    assert sys.getrefcount(mailbox) == holders + 1
    del mailbox
    if moves:
        sender.start()
    for drain in drains[9], drains[0], *drains[8:0:-1]:
        assert not drain.done()
        receiver.receive_bytes()
        drain.result(WATCHDOG)
