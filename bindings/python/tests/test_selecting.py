"""Waiting for several ports or for a server, and what a port says about itself."""

import asyncio
import copy
import os
import pickle
import sys

import pytest
from support import WATCHDOG, child_running, pair, run, waiting_in_thread

import niso


def test_wait_returns_the_ready_ports_and_takes_nothing():
    nears, fars = zip(*(pair() for _ in range(4)), strict=True)
    assert niso.wait(fars, 0) == niso.wait(fars, 0.001) == niso.wait([]) == []
    nears[1].post_message("one")
    nears[3].close()
    assert niso.wait(fars) == [fars[1], fars[3]]
    assert fars[1].receive(0).data == "one"


@pytest.mark.parametrize("act", [lambda near, far: near.post_message(1), lambda near, far: near.close(), lambda near, far: far.close()])
def test_wait_wakes(act):
    idle, (near, far) = pair(), pair()
    waiting = waiting_in_thread(lambda: niso.wait([idle[0], far]))
    act(near, far)
    assert waiting.result(WATCHDOG) == [far]


def test_wait_async_beside_a_receive():
    async def main():
        idle, (near, far) = pair(), pair()
        tasks = [asyncio.create_task(each) for each in (idle[0].receive_async(), niso.wait_async([idle[0], far]))]
        for _ in range(3):
            await asyncio.sleep(0)
        near.post_message(1)
        assert await tasks[1] == [far]
        idle[1].post_message(2)
        assert (await tasks[0]).data == 2

    asyncio.run(main())


def test_listeners_go_on_after_a_wait():
    (near, far), got = pair(), []
    far.onmessage = got.append
    assert niso.wait([far], 0.001) == []
    near.post_message(1)
    near.close()
    niso.run(WATCHDOG)
    assert [event.data for event in got] == [1]


def test_wait_takes_a_list_of_ports():
    for wrong in (pair()[0], [1]):
        with pytest.raises(TypeError, match="wait takes"):
            niso.wait(wrong)


def test_peer_closed_and_repr():
    near, far = pair()
    assert not far.peer_closed and "peer in this process" in repr(far)
    near.post_message("last")
    near.close()
    assert far.peer_closed and not far.closed and "peer closed" in repr(far)
    assert far.receive(0).data == "last" and repr(near).endswith(", closed>")
    with child_running("port.receive()") as child:
        assert not child.port.peer_closed and "peer in another process" in repr(child.port)
        child.kill()
        assert niso.wait([child.port], WATCHDOG) and child.port.peer_closed


def test_connect_waits_for_a_server(tmp_path):
    path = tmp_path / "late.sock"
    with pytest.raises(niso.NotFoundError):
        niso.connect(path, timeout=0.001)

    async def main():
        connecting = asyncio.create_task(niso.connect_async(path, timeout=None))
        await asyncio.sleep(0)
        with niso.listen(path) as server:
            (await connecting).post_message("hello")
            assert server.accept(WATCHDOG).receive(WATCHDOG).data == "hello"

    asyncio.run(main())


def test_a_network_address_is_explained(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(TypeError, match="network address"):
        niso.listen("127.0.0.1:5555")
    assert os.listdir() == []


PROCESSES = """
import multiprocessing, os, sys, niso

def relay(port, depth):
    if depth:  # now the port's peer is in another process
        child = multiprocessing.Process(target=relay, args=(port, depth - 1))
        child.start()
        child.join()
    else:
        port.post_message(port.receive().data + 1)

class Fatal:
    def __reduce__(self):
        return os._exit, (1,)

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    channel = niso.MessageChannel()
    channel.port1.post_message(1)
    child = multiprocessing.Process(target=relay, args=(channel.port2, 1))
    child.start()
    print([event.data for event in channel.port1], channel.port2.closed)
    child.join()

    channel = niso.MessageChannel()
    child = multiprocessing.Process(target=relay, args=(Fatal(), channel.port2))
    child.start()
    try:
        channel.port1.receive()
    except niso.ClosedError:
        print("closed")
"""


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_a_port_goes_to_a_multiprocessing_child_and_its_death_is_seen(method, tmp_path):
    (tmp_path / "main.py").write_text(PROCESSES)
    assert run(sys.executable, tmp_path / "main.py", method) == "[2] True\nclosed\n"


@pytest.mark.parametrize("duplicate", [pickle.dumps, copy.copy, copy.deepcopy])
def test_a_port_is_not_pickled_otherwise(duplicate):
    port = pair()[0]
    with pytest.raises(TypeError, match="multiprocessing.Process"):
        duplicate(port)
    assert not port.closed
