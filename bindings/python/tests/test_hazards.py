"""What a host does to niso: start methods, late signal handlers, threads that end, and exit."""

import sys

import pytest
from support import WATCHDOG, in_thread, pair, run, run_python

START_METHOD = f"""
import multiprocessing, sys, niso

def child(path):
    try:
        port = niso.connect(path)
    except niso.NotSupportedError:
        sys.exit(7)
    port.post_message(port.receive({WATCHDOG}).data * 2)

if __name__ == "__main__":
    path = sys.argv[2]
    server = niso.listen(path)
    process = multiprocessing.get_context(sys.argv[1]).Process(target=child, args=[path])
    process.start()
    if sys.argv[1] == "fork":
        process.join()
        child_side = niso.connect(path)
        child_side.post_message("the parent is unharmed")
    port = server.accept({WATCHDOG})
    port.post_message(21)
    print(port.receive({WATCHDOG}).data)
    process.join()
    print(process.exitcode)
"""


@pytest.mark.parametrize(
    ("method", "output"), [("spawn", "42\n0\n"), ("forkserver", "42\n0\n"), ("fork", "the parent is unharmed\n7\n")]
)
def test_each_start_method_with_a_parent_that_uses_niso(tmp_path, method, output):
    (tmp_path / "main.py").write_text(START_METHOD)
    assert run(sys.executable, tmp_path / "main.py", method, tmp_path / "socket") == output


LATE_HANDLER = """
import signal, niso
channel, handled = niso.MessageChannel(), []
signal.signal(signal.SIGALRM, lambda *_: handled.append(1))
signal.setitimer(signal.ITIMER_REAL, 0.0005, 0.0005)
value = list(range(10_000))
while len(handled) < 200:
    channel.port1.post_message(value)
    assert channel.port2.receive().data == value
signal.setitimer(signal.ITIMER_REAL, 0)
print("survived")
"""


def test_a_handler_that_is_installed_late_takes_signals_during_traffic():
    assert run_python(LATE_HANDLER) == "survived\n"


def test_threads_that_end_lose_no_message():
    a, b = pair()
    for n in range(100):
        in_thread(lambda n=n: a.post_message(n)).result(WATCHDOG)
    assert [b.receive(WATCHDOG).data for _ in range(100)] == list(range(100))


BUSY_DAEMONS = """
import sys, threading, niso
idle, listening, busy = niso.MessageChannel(), niso.MessageChannel(), niso.MessageChannel()
working = threading.Event()
listening.port2.onmessage = lambda event: working.set()

def exchange():
    while True:
        busy.port1.post_message([1, 2, 3])
        listening.port1.post_message(busy.port2.receive().data)

for work in (idle.port1.receive, niso.run, exchange):
    threading.Thread(target=work, daemon=True).start()
working.wait()
print("exiting")
"""


def test_the_interpreter_exits_while_daemon_threads_wait_and_work():
    for _ in range(3):
        assert run_python(BUSY_DAEMONS) == "exiting\n"
