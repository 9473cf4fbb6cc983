"""niso as a guest in a process: loading, forks and signals. Also the raw layer."""

import ctypes
import shutil
import signal
import subprocess
import sys

import pytest
from support import ROOT, WATCHDOG, pair, run_python

import niso
from niso import raw

FORK = """
import multiprocessing, niso

def child():
    for attempt in (niso.MessageChannel, niso.run, lambda: niso.Event("x").prevent_default()):
        try:
            attempt()
            print("works", flush=True)
        except niso.NotSupportedError as error:
            print("fork" in str(error), flush=True)

for _ in range(2):
    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    channel = niso.MessageChannel()
"""


def test_fork_works_before_first_use_and_fails_clearly_after():
    assert run_python(FORK).split() == ["works"] * 3 + ["True"] * 3


def test_a_copy_that_is_loaded_already_is_the_one_used(tmp_path):
    copy = shutil.copy(ROOT / "build/lib/libniso.so.0", tmp_path)
    code = f"""
import ctypes, niso, niso.raw
ctypes.CDLL({copy!r})
niso.MessageChannel(), niso.raw.load()
print(*{{line.split()[-1] for line in open("/proc/self/maps") if "libniso" in line}})
"""
    assert run_python(code).split() == [copy]


INTERRUPTED = """
import asyncio, signal, sys, niso
signal.signal(signal.SIGINT, signal.default_int_handler)
channel = niso.MessageChannel()
channel.port1.onmessage = print

def announce_wait(frame, event, function):
    if event == "c_call" and function.__name__ == "poll":
        sys.setprofile(None)
        print("waiting", flush=True)

try:
    sys.setprofile(announce_wait)
    %s
except KeyboardInterrupt:
    channel.port1.post_message("interrupted, and still usable")
    print(channel.port2.receive(0).data)
"""


@pytest.mark.parametrize("call", ["channel.port2.receive()", "niso.run()", "asyncio.run(channel.port2.receive_async())"])
def test_ctrl_c_ends_a_wait(call):
    with subprocess.Popen([sys.executable, "-c", INTERRUPTED % call], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "waiting\n"
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=WATCHDOG)[0] == "interrupted, and still usable\n"
        finally:
            process.kill()


def test_the_raw_layer_declares_only_what_the_library_has():
    library = raw.load()
    names = [name for name in dir(library) if name.startswith("niso_")]
    assert "niso_message_port_send" in names
    assert all(callable(getattr(library, name)) for name in names)


def test_a_port_reaches_a_dom_of_the_raw_layer():
    library, dom, port, (a, b), got = raw.load(), ctypes.c_void_p(), raw.base.niso_handle(), pair(), []

    @raw.idl.niso_event_handler_non_null_fn
    def handler(userdata, dom, event):
        data = raw.base.niso_bytes()
        library.niso_message_event_get_data(dom, event, data)
        got.append(bytes(data))

    library.niso_dom_new(raw.base.niso_dom_options(), dom)
    library.niso_message_port_import(dom, b.export(), port)
    library.niso_message_port_set_onmessage(dom, port, handler, None, None)
    a.post_bytes(b"a\0b")
    library.niso_dom_run(dom, 0, None)
    library.niso_dom_free(dom)
    assert got == [b"a\0b"]
    with pytest.raises(niso.InvalidStateError):
        library.niso_message_port_start(dom, port)
