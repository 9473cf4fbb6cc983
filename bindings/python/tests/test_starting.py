"""What the import and the first use take from a process, and from which interpreter."""

import sys

import pytest
from support import WATCHDOG, run, run_python

FOOTPRINT = """
import os

def footprint():
    with open("/proc/self/status") as status:
        lines = [line for line in status if line.startswith(("Threads", "SigBlk", "SigIgn", "SigCgt"))]
    return lines, os.listdir("/proc/self/fd")

before = footprint()
import niso
niso.version(), niso.parent_port(), niso.EventTarget(), niso.Event("x"), niso.set_queue_limit(1000)
assert footprint() == before
if os.fork() == 0:
    os.setsid()
    os.closerange(3, 1024)
    channel = niso.MessageChannel()
    channel.port1.post_message("a daemon")
    print(channel.port2.receive().data)
else:
    os.wait()
"""


def test_the_import_takes_nothing_and_a_daemon_can_follow_it():
    assert run_python(FOOTPRINT) == "a daemon\n"


REFUSED = """
import resource, niso
former = resource.getrlimit(resource.RLIMIT_AS)
resource.setrlimit(resource.RLIMIT_AS, (512 << 20, former[1]))
for use in niso.MessageChannel, niso.run, lambda: niso.encode(1), lambda: niso.EventTarget().add_event_listener("x", print):
    try:
        use()
    except niso.QuotaExceededError as error:
        print("ulimit -v" in str(error))
resource.setrlimit(resource.RLIMIT_AS, former)
niso.set_queue_limit(100)
channel = niso.MessageChannel()
port = channel.port1
port.post_bytes(bytes(90))
try:
    port.post_bytes(bytes(90))
except niso.QueueFullError:
    print("started")
"""


def test_a_start_that_is_refused_names_the_limit_and_can_be_tried_again():
    assert run_python(REFUSED).split() == ["True"] * 4 + ["started"]


EXCHANGE = """
import niso
channel, got = niso.MessageChannel(), []
channel.port1.post_batch([niso.UNDEFINED, niso.Map({1: 2})])
channel.port1.close()
channel.port2.onmessage = got.append
assert next(channel.port2).data is niso.UNDEFINED
niso.run()
assert type(got[0].data) is niso.Map and list(channel.port2) == []
"""

SUBINTERPRETERS = f"""
import sys, _testcapi
for place in sys.argv[1:]:
    if place == "main":
        exec({EXCHANGE!r})
    else:
        assert _testcapi.run_in_subinterp({EXCHANGE!r}) == 0
import niso
channel = niso.MessageChannel()
code = f"import niso; port = niso.MessagePort.from_ticket({{channel.port2.export()}})"
assert _testcapi.run_in_subinterp(code + "; port.onmessage = print; port.post_message('left open')") == 0
assert channel.port1.receive({WATCHDOG}).data == "left open" and list(channel.port1) == []
"""


@pytest.mark.parametrize("order", ["main sub sub main", "sub main"])
def test_each_legacy_subinterpreter_has_its_own_objects_and_closes_its_ports(order):
    pytest.importorskip("_testcapi")
    run(sys.executable, "-c", SUBINTERPRETERS, *order.split())


OWN_GIL = """
from concurrent import interpreters
import contextlib, niso

with contextlib.closing(interpreters.create()) as interpreter:
    try:
        interpreter.exec("import niso; niso.MessageChannel()")
    except interpreters.ExecutionFailed as failure:
        print(failure.excinfo.type.__name__)
channel = niso.MessageChannel()
channel.port1.post_message("usable")
print(channel.port2.receive().data)
"""


def test_a_subinterpreter_with_its_own_gil_is_refused():
    pytest.importorskip("concurrent.interpreters")
    assert run_python(OWN_GIL).split() == ["ImportError", "usable"]


FORKSERVER = """
import multiprocessing, sys, niso

def child():
    try:
        niso.MessageChannel()
    except niso.NotSupportedError:
        sys.exit(7)

if sys.argv[1] != "guarded":
    niso.MessageChannel()

if __name__ == "__main__":
    niso.MessageChannel()
    if sys.argv[1] == "not preloaded":
        multiprocessing.set_forkserver_preload([])
    process = multiprocessing.get_context("forkserver").Process(target=child)
    process.start()
    process.join()
    print(process.exitcode)
"""


@pytest.mark.parametrize("main", ["guarded", "not preloaded"])
def test_the_advice_on_a_forkserver_holds(tmp_path, main):
    (tmp_path / "main.py").write_text(FORKSERVER.replace("sys.argv[1]", repr(main)))
    assert run(sys.executable, tmp_path / "main.py") == "0\n"


def test_a_result_of_none_or_a_bool_comes_with_its_reference():
    # Before Python 3.12 these are counted, and the process aborts when a count reaches zero.
    code = """
import niso
channel = niso.MessageChannel()
for _ in range(20_000):
    channel.port1.drain(), channel.port1.post_bytes(b""), channel.port2.receive_bytes()
"""
    run_python(code)
