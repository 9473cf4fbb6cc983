"""Every wait hears that the peer has closed, and none uses the `close` event up."""

import asyncio
import os

import pytest
from support import WATCHDOG, pair, waiting_in_thread

import niso


def seen_by_nobody(port, peer):
    peer.close()


def seen_by_a_receive(port, peer):
    peer.close()
    assert list(port) == []


def seen_by_a_waiting_receive(port, peer):
    waiting = waiting_in_thread(lambda: list(port))
    peer.close()
    assert waiting.result(WATCHDOG) == []


def seen_by_a_drain(port, peer):
    port.post_message("unread")
    waiting = waiting_in_thread(port.drain)
    peer.close()
    waiting.result(WATCHDOG)


def seen_by_a_listener(port, peer):
    peer.close()
    assert close_events(port) == 1


def close_events(port):
    events = []
    port.onclose = events.append
    port.start()
    niso.run(WATCHDOG)
    return len(events)


def transferred(port):
    sender, receiver = pair()
    sender.post_message(None, [port])
    return receiver.receive(WATCHDOG).ports[0]


async def collected(port):
    return [event async for event in port]


WAITS = [seen_by_nobody, seen_by_a_receive, seen_by_a_waiting_receive, seen_by_a_drain]


@pytest.mark.parametrize("moves", [False, True])
@pytest.mark.parametrize("close", [*WAITS, seen_by_a_listener])
def test_every_way_of_waiting_reports_the_close(close, moves):
    port, peer = pair()
    close(port, peer)
    port = transferred(port) if moves else port
    for receive in port.receive, port.receive_bytes, port.receive_batch, port.receive_bytes_batch:
        with pytest.raises(niso.ClosedError, match="peer"):
            receive(timeout=0)
    for receive in port.receive_async, port.receive_bytes_async, port.receive_batch_async:
        with pytest.raises(niso.ClosedError, match="peer"):
            asyncio.run(receive(timeout=0))
    assert list(port) == asyncio.run(collected(port)) == []


@pytest.mark.parametrize("moves", [False, True])
@pytest.mark.parametrize("close", WAITS)
def test_a_wait_leaves_the_close_event_to_the_listeners(close, moves):
    port, peer = pair()
    close(port, peer)
    port = transferred(port) if moves else port
    assert close_events(port) == 1
    assert close_events(transferred(port)) == 0


def test_the_listeners_of_a_started_port_hear_the_close_that_ends_a_wait():
    (port, peer), events = pair(), []
    port.onclose = events.append
    port.start()
    seen_by_a_waiting_receive(port, peer)
    niso.run(WATCHDOG)
    assert len(events) == 1


def test_a_port_that_has_met_the_end_keeps_no_descriptor():
    port, peer = pair()
    descriptor = next(port._end.waits()).fileno()
    seen_by_a_receive(port, peer)
    with pytest.raises(OSError, match="Bad file descriptor"):
        os.fstat(descriptor)
