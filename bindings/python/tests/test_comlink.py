"""Unmodified Comlink in Node as the other side of calls."""

import asyncio
import os
import sys

import pytest
from support import ROOT, WATCHDOG, pair, run

import niso
from niso import calls

SCRIPTS = ROOT / "testdata/calls"


@pytest.mark.parametrize("way", ["run", "run_async"])
def test_comlink_calls_python(way):
    run("node", SCRIPTS / "client.mjs", sys.executable, ROOT / "bindings/python/tests/service.py", way)


@pytest.fixture
def remote():
    with niso.spawn(["node", SCRIPTS / "server.mjs"]) as child:
        yield niso.wrap(child.port, timeout=WATCHDOG)
        child.kill()


def test_python_calls_comlink(remote):
    assert (remote.add(1, 2), remote.addLater(1, 2), calls.get(remote.settings.name)) == (3, 3, "service")
    assert remote.applyTo(lambda value: value * 2, 4) == 9
    assert calls.construct(remote.Counter, 5).increment() == 6
    near, far = pair()
    remote.greet(far)
    assert near.receive(WATCHDOG).data == "hello"


def test_what_js_throws(remote):
    with pytest.raises(niso.JSError, match="NoSuchUser: nobody"):
        remote.fail()
    with pytest.raises(niso.JSError) as raised:
        remote.throwValue({"code": 4})
    assert raised.value.cause == {"code": 4}
    with pytest.raises(niso.MessageError, match="an array with holes"):
        remote.sparse()
    with pytest.raises(niso.ClosedError):
        remote.die()


def test_streams_both_ways(remote):
    assert list(remote.count(3)) == [0, 1, 2]
    assert remote.total(iter(range(5))) == 10
    with remote.count(10**9) as stream:
        assert next(stream) == 0
    assert remote.cancelled() < 5

    async def main():
        return [number async for number in await remote.count(2)]

    assert asyncio.run(main()) == [0, 1]


def test_the_pool_example():
    lines = run("node", ROOT / "examples/pool/pool.js", env=os.environ | {"PYTHON": sys.executable}).splitlines()
    assert lines == [
        *("50% done", "100% done", "brightness 200"),
        *("faded to 100 in 480 x 640 x 3", "faded to 50 in 480 x 640 x 3"),
        *("crashed: ClosedError", "brightness 10 20 30 40"),
    ]
