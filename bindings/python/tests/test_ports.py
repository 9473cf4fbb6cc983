import os

import pytest
from support import WATCHDOG, in_thread, pair, waiting_in_thread

import niso


def test_three_lines():
    channel = niso.MessageChannel()
    channel.port1.post_message({"id": 1, "data": b"\0"}, transfer=[])
    event = channel.port2.receive(timeout=1)
    assert (event.type, event.data, event.ports) == ("message", {"id": 1, "data": b"\0"}, ())
    assert event.target is channel.port2


def test_a_post_from_another_thread_ends_a_wait():
    a, b = pair()
    received = waiting_in_thread(b.receive)
    a.post_message(None)
    assert received.result(WATCHDOG).data is None


@pytest.mark.parametrize("timeout", [0, -1, 0.001])
def test_timeout_leaves_the_port_usable(timeout):
    a, b = pair()
    with pytest.raises(TimeoutError):
        b.receive(timeout)
    a.post_message(1)
    assert b.receive(timeout).data == 1


def test_messages_come_before_the_close():
    a, b = pair()
    with a:
        a.post_message(1)
        a.post_message(2)
    assert [event.data for event in b] == [1, 2]
    with pytest.raises(niso.ClosedError, match="peer"):
        b.receive()
    assert a.closed and not b.closed


def test_a_dropped_port_closes_on_any_thread():
    *held, b = pair()
    in_thread(held.clear).result(WATCHDOG)
    with pytest.raises(EOFError):
        b.receive(0)


@pytest.mark.parametrize("how", ["close", "export", "peer"])
def test_every_waiter_hears_of_the_end(how):
    a, b = pair()
    waiters = [waiting_in_thread(b.receive) for _ in range(3)]
    {"close": b.close, "export": b.export, "peer": a.close}[how]()
    assert [type(waiter.exception(WATCHDOG)) for waiter in waiters] == [niso.ClosedError] * 3


def test_threads_share_both_ends():
    a, b = pair()
    readers = [in_thread(lambda: [event.data for event in b]) for _ in range(3)]
    writers = [in_thread(lambda w=w: [a.post_message([w, n]) for n in range(3000)]) for w in range(3)]
    for writer in writers:
        writer.result(WATCHDOG)
    a.close()
    got = [message for reader in readers for message in reader.result(WATCHDOG)]
    assert sorted(got) == [[w, n] for w in range(3) for n in range(3000)]


@pytest.mark.parametrize("waited", [(), (0,), (1,), (2,), (0, 1, 2)])
def test_a_port_travels_in_a_value_with_its_backlog(waited):
    (a, b), (c, d) = pair(), pair()
    for index in waited:  # which moves the port to another dom
        with pytest.raises(TimeoutError):
            (a, b, d)[index].receive(0)
    c.post_message("backlog")
    a.post_message({"reply": d, "again": d}, [d])
    event = b.receive(0)
    assert d.closed
    assert event.data["reply"] is event.data["again"] is event.ports[0]
    assert event.ports[0].receive(0).data == "backlog"
    event.ports[0].post_message("answer")
    assert c.receive(0).data == "answer"


def test_a_refused_post_moves_nothing():
    (a, b), (c, d), (closed, _) = pair(), pair(), pair()
    closed.close()
    for value, transfer, words in [
        (1, [d, a], r"transfer\[1\] is the sending port"),
        (1, [d, d], "twice"),
        (1, [d, closed], "closed"),
        (1, [d, b""], "only ports"),
        ([c], [d], r"value\[0\] is a MessagePort that is not in the transfer list"),
    ]:
        with pytest.raises(niso.DataCloneError, match=words):
            a.post_message(value, transfer)
    with pytest.raises(TypeError):
        a.post_message(1, d)
    c.post_message("still here")
    assert d.receive(0).data == "still here"
    with pytest.raises(TimeoutError):
        b.receive(0)


def test_posting_on_a_closed_port_closes_the_listed_ones():
    (a, _), (c, d) = pair(), pair()
    a.close()
    a.post_message(1, [d])
    assert list(c) == []


def test_raw_bytes():
    a, b = pair()
    for data in (b"", bytearray(b"\0x"), memoryview(b"abcd")[::2]):
        a.post_bytes(data)
        assert b.receive_bytes(0).data == bytes(data)
    b.raw = True
    a.post_message(7)
    assert b.receive(0).data == niso.encode(7)
    with pytest.raises(TypeError):
        a.post_bytes(3)


def test_bytes_that_do_not_decode_raise_and_close_their_ports():
    (a, b), (c, d) = pair(), pair()
    a.post_bytes(b"junk", [d])
    a.post_message("next")
    with pytest.raises(niso.MessageError):
        b.receive(0)
    assert b.receive(0).data == "next"
    assert list(c) == []


def test_tickets():
    a, b = pair()
    a.post_message("backlog")
    ticket = b.export()
    port = in_thread(lambda: niso.MessagePort.from_ticket(ticket)).result(WATCHDOG)
    assert port.receive(0).data == "backlog"
    with pytest.raises(niso.InvalidStateError):
        niso.MessagePort.from_ticket(ticket)
    with pytest.raises(niso.DataCloneError):
        b.export()
    niso.MessagePort.discard_ticket(port.export())
    assert list(a) == []


def test_ports_that_have_waited_leave_no_descriptors():
    before = len(os.listdir("/proc/self/fd"))
    for _ in range(20):
        with niso.MessageChannel() as channel, pytest.raises(TimeoutError):
            channel.port1.receive(0.001)
    assert len(os.listdir("/proc/self/fd")) < before + 10


def test_broadcast_reaches_the_others_of_its_name_and_origin():
    sender, first, second = (niso.BroadcastChannel("news", origin="https://a.example") for _ in range(3))
    strangers = [niso.BroadcastChannel("news"), niso.BroadcastChannel("other", origin="https://a.example")]
    received = waiting_in_thread(first.receive)
    sender.post_message({"n": 1})
    assert received.result(WATCHDOG).origin == "https://a.example"
    assert second.receive(0).data == {"n": 1}
    for channel in (sender, *strangers):
        with pytest.raises(TimeoutError):
            channel.receive(0)


def test_a_closed_broadcast_channel():
    channel = niso.BroadcastChannel("closing")
    waiter = waiting_in_thread(lambda: list(channel))
    channel.close()
    assert waiter.result(WATCHDOG) == []
    with pytest.raises(niso.InvalidStateError):
        channel.post_message(1)
