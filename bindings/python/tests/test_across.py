"""Ports whose peers are in other processes."""

import asyncio
import contextlib
import ctypes
import os
import signal
import socket
import subprocess
import sys

import pytest
from support import WATCHDOG, in_thread, pair, run, run_python, waiting_in_thread

import niso
from niso import raw

ECHO = "for event in port: port.post_message(event.data, event.ports)"
# More than a socket holds.
BURST = "for n in range(300): port.post_message([n, bytes(20_000)])"


def python(code, **options):
    return niso.spawn([sys.executable, "-c", f"import niso, os, sys\nport = niso.parent_port()\n{code}"], **options)


def numbers(port):
    return [event.data[0] for event in port]


@pytest.mark.parametrize("spin", ["0", "1"])
def test_round_trips_with_a_child(spin):
    with python(ECHO, env=os.environ | {"NISO_SPIN": spin}) as child:
        for n in range(2000):
            child.port.post_message(n)
            assert child.port.receive(WATCHDOG).data == n
    assert child.returncode == 0


def test_a_port_goes_to_a_child_and_comes_back_with_its_backlog():
    a, b = pair()
    a.post_message("first")
    with python(ECHO) as child:
        child.port.post_message(None, [b])
        a.post_message("second")
        (b,) = child.port.receive(WATCHDOG).ports
    assert [b.receive(WATCHDOG).data for _ in range(2)] == ["first", "second"]


@pytest.mark.parametrize("listeners", [False, True])
def test_threads_send_on_a_port_while_another_spins_on_it(listeners):
    with python(ECHO) as child:
        got = []
        if listeners:
            child.port.onmessage = lambda event: child.port.close() if event.data is None else got.append(event.data)
            reader = in_thread(niso.run)
        else:
            reader = in_thread(lambda: got.extend(iter(lambda: child.port.receive().data, None)))
        for n in range(5000):
            child.port.post_message(n)
            os.sched_yield()
        child.port.post_message(None)
        reader.result(WATCHDOG)
    assert got == list(range(5000))


def test_the_parent_port_is_taken_once_and_hidden_from_grandchildren():
    code = """
import subprocess
seen = subprocess.check_output([sys.executable, "-c", "import niso; print(niso.parent_port())"], text=True)
port.post_message([niso.parent_port() is port, seen])"""
    with python(code) as child:
        assert child.port.receive(WATCHDOG).data == [True, "None\n"]


@pytest.mark.parametrize("number", ["x", "1", "-1", "9" * 30])
def test_a_wrong_parent_descriptor_is_named(number):
    code = "import niso\ntry: niso.parent_port()\nexcept TypeError as error: print(error)"
    assert f'NISO_PARENT_FD is "{number}"' in run_python(code, env=os.environ | {"NISO_PARENT_FD": number})


def test_an_inherited_variable_is_no_parent():
    assert run_python("import niso; print(niso.parent_port())", env=os.environ | {"NISO_PARENT_FD": "1:1"}) == "None\n"


def test_a_failed_start_raises_and_closes_the_descriptor(tmp_path, monkeypatch):
    made, start = [], niso.ChildProcess.__init__

    def note(child, argv, **options):
        made.append(os.readlink(f"/proc/self/fd/{options['pass_fds'][0]}"))
        start(child, argv, **options)

    monkeypatch.setattr(niso.ChildProcess, "__init__", note)
    with pytest.raises(FileNotFoundError):
        niso.spawn([tmp_path / "missing"])
    assert made[0] not in [os.path.basename(os.path.realpath(entry)) for entry in os.scandir("/proc/self/fd")]


@pytest.mark.parametrize(
    "code",
    [
        BURST,
        f"port.receive()\n{BURST}",
        f"try: port.receive(0); port.receive(0)\nexcept TimeoutError: pass\n{BURST}\nport.close()",
        f"import atexit\natexit.register(exec, {BURST!r}, globals())",
        f"{BURST}\nniso.flush()\nos._exit(0)",
    ],
    ids=["at once", "after a receive", "from a closed mailbox", "from atexit", "flush"],
)
def test_send_then_exit_loses_nothing(code):
    with python(code) as child:
        child.port.post_message("go")
        assert numbers(child.port) == list(range(300))


MULTIPROCESSING = f"""
import multiprocessing, sys, threading, niso
path, method, where = sys.argv[1:]

if __name__ != "__main__" and where == "loaded early":
    niso.MessageChannel()

def send():
    if "thread" in where:
        threading.main_thread().join()
    port = niso.connect(path)
    {BURST}

def work():
    if where == "thread":
        niso.MessageChannel()
    threading.Thread(target=send).start() if "thread" in where else send()

if __name__ == "__main__":
    multiprocessing.set_forkserver_preload([])
    process = multiprocessing.get_context(method).Process(target=work)
    process.start()
    process.join()
"""


@pytest.mark.parametrize(
    "method, where",
    [("fork", "main"), ("fork", "thread"), ("fork", "thread, loaded late"), ("forkserver", "loaded early"), ("spawn", "main")],
)
def test_a_child_of_multiprocessing_flushes(tmp_path, method, where):
    (tmp_path / "main.py").write_text(MULTIPROCESSING)
    with niso.listen(tmp_path / "s") as server:
        run(sys.executable, tmp_path / "main.py", tmp_path / "s", method, where)
        assert numbers(server.accept(WATCHDOG)) == list(range(300))


def test_a_flush_covers_a_closed_port_whose_reader_is_stopped():
    with python("port.post_message('ready'); print(sum(1 for _ in port))", stdout=subprocess.PIPE) as child:
        child.port.receive(WATCHDOG)
        child.send_signal(signal.SIGSTOP)
        try:
            os.waitid(os.P_PID, child.pid, os.WSTOPPED)
            for _ in range(100):
                child.port.post_message(bytes(100_000))
            child.port.close()
            with pytest.raises(TimeoutError):
                niso.flush(0)
        finally:
            child.send_signal(signal.SIGCONT)
        niso.flush(WATCHDOG)
        assert child.stdout.read() == b"100\n"


def test_a_killed_child_is_a_plain_close():
    with python("port.post_message([7]); niso.flush(); os.kill(os.getpid(), 9)") as child:
        assert numbers(child.port) == [7]
        assert child.port.failure is None


def test_from_fd_takes_a_socket_or_a_number():
    left, right = socket.socketpair()
    with niso.MessagePort.from_fd(left) as a, niso.MessagePort.from_fd(right.detach()) as b:
        assert left.fileno() == -1
        a.post_message("over")
        assert b.receive(WATCHDOG).data == "over"


def test_from_fd_leaves_what_it_refuses_open():
    with socket.socket(socket.AF_UNIX) as unconnected:
        with pytest.raises(TypeError, match="connected Unix stream socket"):
            niso.MessagePort.from_fd(unconnected)
        os.fstat(unconnected.fileno())
    with pytest.raises(TypeError, match="not str"):
        niso.MessagePort.from_fd("3")


def test_a_broken_channel_says_why():
    ours, theirs = socket.socketpair()
    with theirs, niso.MessagePort.from_fd(ours) as port:
        theirs.sendall(b"this is not the protocol of niso at all" * 4)
        with pytest.raises(niso.BrokenChannelError) as caught:
            list(port)
        assert str(caught.value) == port.failure
        seen = []
        port.onclose = lambda event: seen.append(port.failure)
        port.start()
        niso.run(WATCHDOG)
        assert seen == [str(caught.value)]


@pytest.mark.parametrize("how", ["receive", "queued", "listener"])
def test_attachments_from_another_process_are_a_message_error(how):
    code = """
import ctypes
from niso import raw
library, dom, handle = raw.load(), ctypes.c_void_p(), raw.base.niso_handle()
library.niso_dom_new(None, dom)
library.niso_message_port_import(dom, port.export(), handle)
data = niso.encode("lost")
library.niso_message_port_send_with_attachments(dom, handle, data, len(data), None, 0, raw.base.niso_attachment(), 1)
library.niso_dom_free(dom)"""
    with python(code) as child:
        if how == "listener":
            seen = []
            child.port.onmessage = child.port.onmessageerror = lambda event: seen.append(event.type)
            child.port.onclose = lambda event: None
            niso.run(WATCHDOG)
            assert seen == ["messageerror"]
            return
        with pytest.raises(niso.MessageError, match="cannot leave its process"):
            while how == "queued":  # in the home dom, which a wait would make it leave
                with contextlib.suppress(TimeoutError):
                    child.port.receive_bytes(0)
            child.port.receive_bytes(WATCHDOG)


def client(path, text):
    run_python(f"import niso; niso.connect({str(path)!r}).post_message({text!r})")


def test_a_server_accepts_in_every_way(tmp_path):
    path = tmp_path / "s"

    async def first(server):
        async for port in server:
            return (await port.receive_async(WATCHDOG)).data

    with niso.listen(path) as server:
        with pytest.raises(TimeoutError, match="no connection"):
            server.accept(0)
        for text in "abcd":
            client(path, text)
        got = [server.accept(WATCHDOG).receive(WATCHDOG).data, next(server).receive(WATCHDOG).data]
        got.append(asyncio.run(first(server)))

        def connected(event):
            got.append(event.ports[0].receive(WATCHDOG).data)
            server.close()

        server.onconnect = connected
        niso.run(WATCHDOG)
    assert got == list("abcd")
    assert not path.exists()


def test_closing_a_server_ends_its_waits(tmp_path):
    with niso.listen(tmp_path / "s") as server:
        waiting = waiting_in_thread(lambda: list(server))
    assert waiting.result(WATCHDOG) == []
    with pytest.raises(niso.ClosedError, match="server is closed"):
        server.accept()


def test_each_side_of_a_connection_knows_the_other_s_process(tmp_path):
    path = tmp_path / "s"
    code = f"own = niso.connect({str(path)!r}); own.post_message([own.peer_pid, own.peer_uid]); own.receive()"
    with niso.listen(path) as server, python(code) as child, server.accept(WATCHDOG) as port:
        assert port.receive(WATCHDOG).data == [os.getpid(), os.geteuid()]
        assert (child.port.peer_pid, child.port.peer_uid) == (None, None)
        port.post_message("end")
        assert list(port) == []
        assert (port.peer_pid, port.peer_uid) == (child.pid, os.geteuid())
    assert (port.peer_pid, port.peer_uid) == (None, None)


def test_a_message_above_the_server_s_limit_breaks_its_channel(tmp_path):
    with niso.listen(tmp_path / "s", max_message_size=100) as server, niso.connect(tmp_path / "s") as sender:
        for size in 100, 101:
            sender.post_bytes(bytes(size))
        port = server.accept(WATCHDOG)
        assert port.receive_bytes(WATCHDOG).data == bytes(100)
        with pytest.raises(niso.BrokenChannelError, match="101 bytes, above the server's limit of 100"):
            port.receive_bytes(WATCHDOG)


def test_a_full_server_refuses_a_client_until_a_connection_closes(tmp_path):
    path = tmp_path / "s"
    with niso.listen(path, max_connections=1) as server, niso.connect(path):
        with server.accept(WATCHDOG), pytest.raises(niso.BrokenChannelError, match="as many connections"):
            niso.connect(path).receive(WATCHDOG)
        later = niso.connect(path)
        server.accept(WATCHDOG).post_message("admitted")
        assert later.receive(WATCHDOG).data == "admitted"


@pytest.mark.parametrize("name", ["max_message_size", "max_connections"])
def test_a_bad_limit_is_named_and_starts_no_server(tmp_path, name):
    for error, values in (ValueError, [0, -1, 2**32]), (TypeError, [1.5, "1", True]):
        for value in values:
            with pytest.raises(error, match=f"{name} must be"):
                niso.listen(tmp_path / "s", **{name: value})
    assert not (tmp_path / "s").exists()


def test_errors_of_paths(tmp_path):
    with pytest.raises(niso.NotFoundError, match="nobody"):
        niso.connect(tmp_path / "nobody")
    with pytest.raises(FileNotFoundError):
        niso.listen(tmp_path / "missing/s")
    with pytest.raises(TypeError, match="limit"):
        niso.listen(tmp_path / ("s" * 200))
    with niso.listen(tmp_path / "s"), pytest.raises(niso.InvalidStateError, match="already"):
        niso.listen(tmp_path / "s")


def test_the_raw_flush_timeout_is_where_the_header_has_it():
    library, dom, port = raw.load(), ctypes.c_void_p(), raw.base.niso_handle()
    ours, theirs = socket.socketpair()
    library.niso_dom_new(raw.base.niso_dom_options(no_spin=True, flush_timeout_ms=3), dom)
    with theirs:
        library.niso_message_port_from_fd(dom, ours.detach(), port)
        library.niso_message_port_send(dom, port, bytes(10**7), 10**7, None, 0)
        with pytest.raises(TimeoutError, match="after 3 ms"):
            library.niso_message_port_flush(dom, -1)
    library.niso_dom_free(dom)
