"""niso as a guest in a process: loading, forks and signals."""

import shutil
import signal
import subprocess
import sys

import pytest
from support import ROOT, WATCHDOG, run_python

import niso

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


WITH_A_HELPER = """
import os, subprocess, niso
subprocess.Popen(["cat"], close_fds=False)  # lasts until the test closes its input
niso.parent_port().post_message("up")
niso.flush()
os._exit(1)
"""


def test_a_child_s_end_is_seen_although_a_program_that_it_started_has_its_socket():
    with niso.spawn([sys.executable, "-c", WITH_A_HELPER], stdin=subprocess.PIPE) as child:
        assert child.port.receive(WATCHDOG).data == "up"
        with pytest.raises(niso.ClosedError):
            child.port.receive(WATCHDOG)


FORK_DURING_SPAWN = f"""
import os, threading, niso

def fork():
    if os.fork() == 0:
        os.close(writer)
        os.read(reader, 1)  # lasts until this program ends
        os._exit(0)

class Variables(dict):
    def __iter__(self):
        return super().__iter__()

    def keys(self):  # spawn reads them while it has the child's socket
        thread = threading.Thread(target=fork)
        thread.start()
        thread.join()
        return super().keys()

reader, writer = os.pipe()
# With a preexec_fn, the child itself comes from a fork too.
with niso.spawn(["/bin/sh", "-c", "test -S /proc/self/fd/${{NISO_PARENT_FD%:*}}"], env=Variables(), preexec_fn=int) as child:
    try:
        child.port.receive({WATCHDOG})
    except niso.ClosedError:
        print(child.wait())
"""


def test_a_fork_of_another_thread_does_not_get_the_socket_of_a_child():
    assert run_python(FORK_DURING_SPAWN) == "0\n"
