import asyncio

import pytest
from support import WATCHDOG, pair, waiting_in_thread

import niso


def data(events):
    return [event.data for event in events]


def test_batches_keep_their_order_and_limit_and_come_before_the_close():
    a, b = pair()
    with a:
        a.post_batch({"n": n} for n in range(3))
        a.post_bytes_batch([b"", bytearray(b"x"), memoryview(b"yz")])
        a.post_batch([])
    assert data(b.receive_batch(1)) == [{"n": 0}]
    assert data(asyncio.run(b.receive_batch_async(2))) == [{"n": 1}, {"n": 2}]
    assert data(b.receive_bytes_batch(2**70)) == [b"", b"x", b"yz"]
    with pytest.raises(niso.ClosedError):
        b.receive_batch()


def test_a_message_with_ports_begins_a_batch():
    (a, b), (kept, sent) = pair(), pair()
    a.post_message(1)
    a.post_message(2, [sent])
    a.post_message(3)
    assert data(b.receive_batch()) == [1]
    events = b.receive_batch()
    assert data(events) == [2, 3]
    events[0].ports[0].post_message("through")
    assert kept.receive(WATCHDOG).data == "through"


def test_a_bad_message_costs_only_itself():
    a, b = pair()
    a.post_bytes_batch([b"junk", niso.encode(1), b"junk", niso.encode(2)])
    events = b.receive_batch()
    assert [event.type for event in events] == ["messageerror", "message"] * 2
    assert isinstance(events[2].data, niso.MessageError)
    assert data(events[1::2]) == [1, 2]


def test_bad_arguments_send_and_take_nothing():
    a, b = pair()
    with pytest.raises(niso.DataCloneError):
        a.post_batch([1, 2j])
    with pytest.raises(TypeError):
        a.post_bytes_batch([b"fine", "text"])
    a.post_message("only")
    with pytest.raises(ValueError, match="at least 1"):
        b.receive_batch(0)
    with pytest.raises(TypeError):
        b.receive_batch(1.5)
    assert data(b.receive_batch()) == ["only"]
    with pytest.raises(TimeoutError):
        b.receive_batch(timeout=0)


def test_a_batch_ends_a_wait():
    a, b = pair()
    received = waiting_in_thread(b.receive_batch)
    a.post_batch(range(100))
    assert data(received.result(WATCHDOG)) == list(range(100))
