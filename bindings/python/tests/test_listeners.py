import gc
import select
import sys
import weakref

import niso
import pytest
from support import WATCHDOG, in_thread, pair, waiting_in_thread


def test_started_ports_deliver_in_posting_order_and_then_close():
    (a, b), (c, d) = pair(), pair()
    log = []
    b.onmessage = d.onmessage = lambda event: log.append(event.data)
    b.onclose = lambda event: log.append(event.type)
    for n, port in enumerate([a, c, a, c]):
        port.post_message(n)
    a.close()
    c.close()
    niso.run(WATCHDOG)
    assert log == [0, 1, 2, 3, "close"]


def test_a_listener_does_not_start_a_port():
    a, b = pair()
    log = []
    b.add_event_listener("message", log.append, once=True)
    a.post_message(1)
    assert niso.run_once() == 0
    b.start()
    assert select.select([niso.fileno()], [], [], 0)[0]
    niso.run(WATCHDOG)  # ends, since the one listener is used up
    assert [event.data for event in log] == [1]


def test_a_listening_port_stays_until_its_peer_closes():
    a, b = pair()
    log = []
    b.onmessage = lambda event, cycle=b: log.append(event.data)
    alive = weakref.ref(b)
    del b
    gc.collect()
    a.post_message(1)
    with pytest.raises(TimeoutError):
        niso.run(0)
    assert log == [1]
    a.close()
    niso.run(WATCHDOG)
    gc.collect()
    assert alive() is None


def test_a_port_that_stops_listening_closes_when_dropped():
    a, b = pair()
    b.onmessage = print
    b.onmessage = None
    del b
    assert list(a) == []


def test_a_closed_port_still_delivers_what_was_queued():
    a, b = pair()
    log = []
    b.onmessage = lambda event: log.append(event.data)
    a.post_message(1)
    a.post_message(2)
    b.close()
    niso.run(WATCHDOG)
    assert log == [1, 2]


def test_an_exception_comes_out_of_run_and_loses_no_message():
    a, b = pair()
    log = []
    b.onmessage = lambda event: log.append(1 / event.data)
    a.post_message(0)
    a.post_message(1)
    a.close()
    with pytest.raises(ZeroDivisionError):
        niso.run(WATCHDOG)
    niso.run(WATCHDOG)
    assert log == [1]


def test_a_second_exception_is_printed(capsys):
    target = niso.EventTarget()
    target.add_event_listener("x", lambda event: 1 / 0)
    target.add_event_listener("x", lambda event: {}["second"])
    with pytest.raises(ZeroDivisionError):
        target.dispatch_event(niso.Event("x"))
    assert "KeyError: 'second'" in capsys.readouterr().err


def test_messageerror():
    a, b = pair()
    log = []
    b.onmessage = b.onmessageerror = lambda event: log.append((event.type, type(event.data)))
    a.post_bytes(b"junk")
    a.post_message(1)
    a.close()
    niso.run(WATCHDOG)
    assert log == [("messageerror", niso.MessageError), ("message", int)]


def test_a_running_handler_holds_up_no_sender():
    a, b = pair()
    b.onmessage = lambda event: in_thread(lambda: (b.post_message("from a thread"), b.close())).result(WATCHDOG)
    a.post_message(1)
    niso.run(WATCHDOG)
    assert [event.data for event in a] == ["from a thread"]


def test_a_handler_may_wait_but_not_run():
    (a, b), (c, d) = pair(), pair()
    log = []

    def handle(event):
        b.close()
        in_thread(lambda: c.post_message("reply"))
        log.append(d.receive(WATCHDOG).data)
        niso.run_once()

    b.onmessage = handle
    a.post_message(1)
    with pytest.raises(niso.InvalidStateError):
        niso.run(WATCHDOG)
    assert log == ["reply"]


@pytest.mark.parametrize("how", ["close", "export"])
def test_another_thread_ends_a_run(how):
    a, b = pair()
    b.onmessage = print
    running = waiting_in_thread(niso.run)
    getattr(b, how)()
    assert running.result(WATCHDOG) is None


def test_receive_goes_ahead_of_the_handler_only_while_it_waits():
    a, b = pair()
    log = []
    b.onmessage = lambda event: log.append(event.data)
    received = waiting_in_thread(b.receive)
    a.post_message(1)
    assert received.result(WATCHDOG).data == 1
    a.post_message(2)
    a.close()
    niso.run(WATCHDOG)
    assert log == [2]


def test_close_fires_although_receive_saw_it_first():
    a, b = pair()
    log = []
    b.onclose = log.append
    b.start()
    a.close()
    assert list(b) == []
    niso.run(WATCHDOG)
    assert [event.type for event in log] == ["close"]


def test_broadcast_handlers():
    log = []

    def hear(event):
        log.append(event.data)
        event.target.close()

    niso.BroadcastChannel("handlers").onmessage = hear
    niso.BroadcastChannel("handlers").add_event_listener("message", hear)
    running = waiting_in_thread(niso.run)
    niso.BroadcastChannel("handlers").post_message("hi")
    running.result(WATCHDOG)
    assert log == ["hi", "hi"]


def test_listener_order_identity_and_cancelling():
    target, log = niso.EventTarget(), []
    target.add_event_listener("x", log.append)
    target.add_event_listener("x", log.append)
    target.add_event_listener("x", lambda event: (event.prevent_default(), event.stop_immediate_propagation()))
    target.add_event_listener("x", lambda event: log.append("never"))
    target.add_event_listener("x", lambda event: log.append(event.detail), capture=True, once=True)
    event = niso.CustomEvent("x", "first", cancelable=True)
    assert not target.dispatch_event(event)
    assert log == ["first", event] and event.default_prevented and event.target is target
    target.remove_event_listener("x", log.append)
    assert target.dispatch_event(niso.Event("x"))
    assert len(log) == 2


def test_a_removed_listener_is_freed():
    def listener(event):
        pass

    target, alive = niso.EventTarget(), weakref.ref(listener)
    target.add_event_listener("x", listener)
    target.remove_event_listener("x", listener)
    del listener
    assert alive() is None


def test_what_cannot_be_a_listener():
    async def later(event):
        pass

    for listener in (later, 1):
        with pytest.raises(TypeError):
            niso.EventTarget().add_event_listener("x", listener)


def test_collecting_an_event_runs_no_python_in_which_ctrl_c_would_be_ignored():
    event = niso.Event("ping")
    niso.EventTarget().dispatch_event(event)
    calls = []
    sys.setprofile(lambda frame, kind, _: kind == "call" and calls.append(frame.f_code.co_name))
    del event
    sys.setprofile(None)
    assert calls == []
