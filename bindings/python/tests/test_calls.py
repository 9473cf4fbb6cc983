"""Calls between Python and Python. test_comlink.py has JS on the other side."""

import asyncio
import gc
import sys
import types

import pytest
import service
from support import WATCHDOG, in_thread, pair

import niso
from niso import calls


@pytest.fixture(params=["run", "run_async"])
def child(request):
    with niso.spawn([sys.executable, "-W", "error", service.__file__, request.param]) as process:
        yield process
    assert process.returncode == getattr(process, "expected", 0)


@pytest.fixture
def remote(child):
    yield niso.wrap(child.port, timeout=WATCHDOG)
    gc.collect()  # a proxy that a traceback holds would keep the child running


def test_functions_and_members(remote):
    assert (remote.add(1, 2), remote.add_later("a", "b"), remote.table.twice(4)) == (3, "ab", 8)
    remote.level = 5
    remote.settings.name = "other"
    assert (calls.get(remote.level), calls.get(remote.settings)) == (5, {"name": "other"})
    with pytest.raises(TypeError, match="no keyword arguments"):
        remote.add(1, b=2)


@pytest.mark.parametrize(
    ("name", "error", "words"),
    [
        ("fail", "NoSuchUser", "nobody"),
        ("fail_later", "NoSuchUser", "nobody"),
        ("add", "TypeError", "missing 2 required"),
        ("level", "TypeError", "level is not a function"),
        ("missing", "AttributeError", "no public member 'missing'"),
        ("unsendable", "DataCloneError", r"value\[0\] is of type object.*niso.proxy"),
        ("cancel", "CancelledError", "CancelledError"),
    ],
)
def test_an_error_has_its_name(remote, name, error, words):
    with pytest.raises(niso.JSError, match=words) as raised:
        remote[name]()
    assert raised.value.name == error and "Traceback" in raised.value.stack
    assert remote.add(1, 1) == 2


def test_callbacks_need_no_run(remote):
    async def later(value):
        await asyncio.sleep(0)
        return value * 3

    assert remote.apply(lambda value: value * 2, 4) == remote.apply_later(lambda value: value * 2, 4) == 9
    assert remote.apply(later, 4) == 13
    with pytest.raises(niso.JSError, match="ZeroDivisionError"):
        remote.apply(lambda value: 1 / 0, 4)


def test_a_callback_may_call_the_server(remote):
    assert remote.apply_later(lambda value: remote.add(value, 10), 4) == 15
    assert remote.apply(lambda value: remote.add(value, 10), 4) == 15
    assert remote.first(remote.add(n, 1) for n in range(3)) == 1


def test_closing_the_port_ends_what_it_has_returned(child, remote):
    stream, counter = remote.count(5), remote.counter()
    assert stream.timeout == WATCHDOG
    child.port.close()
    assert child.wait(WATCHDOG) == 0
    for act in (counter.increment, lambda: next(stream)):
        with pytest.raises(niso.ClosedError):
            act()


def test_what_was_returned_outlives_a_release(remote):
    with remote:
        counter = remote.counter()
    assert counter.increment() == 1


def test_an_old_callback_is_served_behind_many_newer_ones(remote):
    remote.subscribe(str)
    keeper, kept = pair()
    for _ in range(20):
        with pytest.raises(TimeoutError):
            niso.wrap(keeper, timeout=0).keep(print)
    assert remote.emit(1) == "1"
    kept.close()


def test_results_by_reference(remote):
    assert remote.adder(1)(2) == 3
    with remote.counter() as counter:
        assert [counter.increment(), counter.increment()] == [1, 2]
    with pytest.raises(niso.ClosedError):
        counter.increment()
    assert calls.construct(remote.Counter, 5).increment() == 6


def test_ports_are_transferred_wherever_they_are(remote):
    near, far = pair()
    back = remote.greet({"port": far, "again": far})["port"]
    back.post_message("back")
    assert far.closed and [near.receive(WATCHDOG).data for _ in range(2)] == ["hello", "back"]


def test_a_stream_is_produced_on_demand_and_can_be_cancelled(remote):
    assert list(remote.nested()["letters"]) == ["a", "b"]
    stream = remote.count(1000)
    assert [next(stream), next(stream)] == calls.get(remote.log) == [0, 1]
    stream.close()
    while "ended" not in (log := calls.get(remote.log)):
        pass
    assert log == [0, 1, "ended"] and list(stream) == []


def test_dropping_a_stream_cancels_an_async_producer_that_waits(remote):
    stream = remote.count_later(1)
    assert next(stream) == 0
    stream.timeout = 0
    with pytest.raises(TimeoutError):
        next(stream)
    del stream
    assert remote.wait_for_gate() == "opened" and calls.get(remote.log) == ["ended"]


def test_a_stream_fails_with_its_producer(remote):
    stream = remote.count(1, True)
    assert next(stream) == 0
    with pytest.raises(niso.JSError, match="NoSuchUser: nobody"):
        next(stream)


def test_iterators_as_arguments(remote):
    assert remote.total(iter(range(5))) == 10
    assert list(remote.doubled(number for number in range(3))) == [0, 2, 4]
    assert remote.total(remote.count(4)) == 6


def test_a_death_fails_calls_and_streams(child, remote):
    child.expected = 1
    stream, waiting = remote.count(5), in_thread(remote.wait_for_gate)
    for act in (remote.die, lambda: waiting.result(WATCHDOG), lambda: next(stream), lambda: remote.add(1, 2)):
        with pytest.raises(niso.ClosedError):
            act()


def test_a_timeout_frees_the_callers_side(remote):
    with pytest.raises(TimeoutError, match="wait_for_gate"):
        calls.with_timeout(remote, 0.001).wait_for_gate()
    assert not remote._client._pending
    remote.open_gate()
    assert remote.add(1, 2) == 3


def test_threads_share_a_remote(remote):
    gate = in_thread(remote.wait_for_gate)
    sums = [in_thread(lambda n=n: [remote.add(n, each) for each in range(50)]) for n in range(4)]
    assert [each.result(WATCHDOG) for each in sums] == [list(range(n, n + 50)) for n in range(4)]
    remote.open_gate()
    assert gate.result(WATCHDOG) == "opened"


def test_calls_in_a_loop(remote):
    async def numbers():
        yield 1
        yield 2

    async def main():
        gate, cancelled = (asyncio.create_task(remote.wait_for_gate()) for _ in range(2))
        assert await asyncio.gather(*(remote.add_later(n, 1) for n in range(100))) == list(range(1, 101))
        cancelled.cancel()
        assert await remote.apply(lambda value: value, 1) == 2
        assert await remote.total(numbers()) == 3
        assert [number async for number in await remote.count(3)] == [0, 1, 2]
        await calls.assign(remote.level, 2)
        with pytest.raises(TypeError, match="calls.assign"):
            remote.level = 3
        assert await remote.level == 2
        await remote.open_gate()
        assert await gate == "opened" and not remote._client._pending and not remote._client._readers

    asyncio.run(main())


def test_both_sides_in_one_loop_on_one_pair_of_ports():
    async def main():
        near, far = pair()
        niso.expose(service.Service(), far)
        niso.expose({"name": lambda: "near"}, near)
        running = asyncio.create_task(niso.run_async())
        assert await niso.wrap(near).apply(lambda value: value, 1) == 2
        assert await asyncio.gather(niso.wrap(far).name(), niso.wrap(near).add(1, 2)) == ["near", 3]
        waiting = niso.wrap(near).wait_for_gate()
        near.close()
        with pytest.raises(niso.ClosedError):
            await waiting
        await asyncio.wait_for(running, WATCHDOG)

    asyncio.run(main())


def test_a_server_on_another_thread_of_this_process():
    near, far = pair()
    niso.expose(service.Service(), far)
    running = in_thread(niso.run)

    async def in_a_loop():
        return await remote.apply(lambda value: value, 1)

    with near:
        remote = niso.wrap(near, timeout=WATCHDOG)
        assert remote.apply(lambda value: remote.apply(lambda inner: inner, value), 1) == 3
        assert list(remote.doubled(iter([1, 2]))) == [2, 4]
        assert asyncio.run(in_a_loop()) == 2
        remote.subscribe(str)
        assert in_thread(lambda: remote.emit(1)).result(WATCHDOG) == "1"
    while not running.done():  # a callback that a cycle holds would keep the run going
        gc.collect()
    running.result()


def reply_to(request, target=None, raw=False):
    near, far = pair()
    niso.expose(target or service.Service(), far)
    (near.post_bytes if raw else near.post_message)(request)
    near.post_message({"id": "next", "type": "RELEASE"})
    niso.run(WATCHDOG)
    first, second = [event.data for event in near]
    assert second["id"] == "next"
    return first


@pytest.mark.parametrize("kind", ["GET", "SET", "APPLY", "CONSTRUCT"])
@pytest.mark.parametrize(
    "path",
    "_secret _private __class__ __dict__ add.__globals__ add.__self__._secret table._hidden table.keys os.getpid os.environ "
    "paused.gi_frame paused.close folder.exists settings.name.format log.clear Counter.mro Counter.increment new".split(),
)
def test_no_path_leads_to_what_is_not_public(kind, path):
    reply = reply_to({"id": 1, "type": kind, "path": path.split("."), "value": {"type": "RAW", "value": 1}})
    assert reply["value"]["value"]["name"] == "AttributeError"


def test_a_module_exposes_what_is_its_own():
    module = types.ModuleType("tools")
    exec("import os\nfrom os import getpid\ndef one(): return 1\ndef two(): return 2", vars(module))

    def reachable():
        names = ("one", "two", "getpid", "os.getpid")
        return [name for name in names if reply_to({"type": "APPLY", "path": name.split(".")}, module)["type"] == "RAW"]

    assert reachable() == ["one", "two"]
    module.__all__ = ["one", "getpid"]
    assert reachable() == ["one", "getpid"]


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        (None, "type is none of"),
        ({"id": 7, "type": ["APPLY"]}, "type is none of"),
        ({"id": 7, "type": "GET", "path": "level"}, "not a list of strings"),
        ({"id": 7, "type": "GET", "path": [1]}, "not a list of strings"),
        ({"id": 7, "type": "GET"}, "names no member"),
        ({"id": 7, "type": "GET", "path": ["paused"]}, "is of type generator"),
        ({"id": 7, "type": "SET", "path": ["add"], "value": {"type": "RAW"}}, "cannot be set"),
        ({"id": 7, "type": "SET", "path": ["level"]}, "wire values"),
        ({"id": 7, "type": "APPLY", "path": ["add"], "argumentList": 1}, "not a list"),
        ({"id": 7, "type": "APPLY", "path": ["add"], "argumentList": [{"type": "HANDLER", "name": "URL"}]}, "'URL'"),
        ({"id": 7, "type": "APPLY", "path": ["add"], "argumentList": [{"type": "HANDLER", "name": "proxy"}]}, "wire values"),
    ],
)
def test_a_malformed_request_gets_an_error(request_, words):
    reply = reply_to(request_)
    assert reply["id"] == (7 if request_ else niso.UNDEFINED) and words in reply["value"]["value"]["message"]


def test_bytes_that_are_no_value_get_an_error():
    assert reply_to(b"junk", raw=True)["value"]["value"]["name"] == "MessageError"
