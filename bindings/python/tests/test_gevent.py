"""niso under gevent, which may patch the standard library before or after the import."""

import pytest
from support import WATCHDOG, run_python

PATCH = "from gevent import monkey; monkey.patch_all()"
PRELUDES = {
    "patched first": f"{PATCH}; import niso",
    "imported first": f"import niso; {PATCH}",
    "used first": f"import niso; niso.run(); niso.EventTarget().dispatch_event(niso.Event('x')); {PATCH}",
}

WAITS_YIELD = """
channel, server = niso.MessageChannel(), niso.listen(f"/tmp/niso-gevent-{os.getpid()}")
channel.port2.post_message("unread")
receivers = [gevent.spawn(channel.port2.receive) for _ in range(3)]
others = [gevent.spawn(channel.port2.drain), gevent.spawn(server.accept)]
gevent.idle()
receivers.pop(0).kill()  # the first in line
channel.port1.post_batch([1, 2])
assert sorted(each.get().data for each in receivers) == [1, 2]
channel.port1.receive()
client = niso.connect(f"/tmp/niso-gevent-{os.getpid()}")
gevent.joinall(others, raise_error=True)
"""

LISTENERS_INTERLEAVE = """
def dispatch(name):
    target = niso.EventTarget()
    target.add_event_listener("x", lambda event: gates[name].wait())
    target.add_event_listener("x", lambda event: {}[event.detail])
    try:
        target.dispatch_event(niso.CustomEvent("x", name))
    except KeyError as error:
        return error.args[0]

gates = {name: gevent.event.Event() for name in "abc"}
dispatches = {name: gevent.spawn(dispatch, name) for name in gates}
gevent.idle()
assert niso.run_once() == 0  # this greenlet is in no listener
for name in "bac":
    gates[name].set()
    assert dispatches[name].get() == name
"""

RUNS_KEEP_THE_ORDER = """
def hear(event):
    log.append(event.data)
    gevent.idle()
    log.append(event.data)

channel, log = niso.MessageChannel(), []
channel.port2.onmessage = hear
runs = [gevent.spawn(niso.run) for _ in range(3)]
gevent.idle()
with channel.port1 as port:
    port.post_batch(range(200))
gevent.joinall(runs, raise_error=True)
assert log == sorted(2 * list(range(200)))
"""

A_THREAD_TAKES_ITS_TURN = """
target, gate, log = niso.EventTarget(), gevent.event.Event(), []
target.add_event_listener("slow", lambda event: (gate.wait(), log.append("slow")))
target.add_event_listener("quick", lambda event: log.append("quick"))
slow = gevent.spawn(target.dispatch_event, niso.Event("slow"))
gevent.idle()
quick = gevent.get_hub().threadpool.spawn(target.dispatch_event, niso.Event("quick"))
gate.set()
assert slow.get() and quick.get() and log == ["slow", "quick"]
"""

A_CHILD_IS_AWAITED = """
code = "import sys, niso; sys.stdin.read(); niso.parent_port().receive_bytes(); sys.exit(3)"
with niso.spawn([sys.executable, "-c", code], stdin=-1) as child:
    child.port.post_bytes(bytes(8 << 20))
    waits = [gevent.spawn(child.wait), gevent.spawn(niso.flush)]
    gevent.idle()
    child.stdin.close()
    assert [each.get() for each in waits] == [3, None]
assert isinstance(child, niso.ChildProcess) and child.port.closed
"""

A_CHILD_IS_COLLECTED_QUIETLY = """
complaints = []
sys.unraisablehook = complaints.append
with niso.spawn([sys.executable, "-c", "pass"]) as child:
    pass
del child
gc.collect()
assert not complaints, complaints[0].exc_value
"""

# A timer that the interrupted wait had left running would be due before the end of the longer wait.
CTRL_C_LEAVES_NO_TIMER = """
def interrupt(frame, event, argument):
    global steps
    if event == "line" and gevent.getcurrent() is main and (steps := steps - 1) == 0:
        raise KeyboardInterrupt
    return interrupt

def times_out(seconds):
    try:
        channel.port2.receive(seconds)
    except TimeoutError:
        return True

channel, main = niso.MessageChannel(), gevent.getcurrent()
assert times_out(0.001)
for place in itertools.count(1):
    steps = place
    try:
        sys.settrace(interrupt)
        times_out(0.005)
        sys.settrace(None)
        break
    except KeyboardInterrupt:
        assert times_out(0.01)
"""

SCENARIOS = [
    "WAITS_YIELD",
    "LISTENERS_INTERLEAVE",
    "RUNS_KEEP_THE_ORDER",
    "A_THREAD_TAKES_ITS_TURN",
    "A_CHILD_IS_AWAITED",
    "A_CHILD_IS_COLLECTED_QUIETLY",
    "CTRL_C_LEAVES_NO_TIMER",
]


@pytest.mark.parametrize("prelude", PRELUDES)
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_greenlets(scenario, prelude):
    watchdog = f"import signal; signal.alarm({WATCHDOG})"
    run_python(f"{watchdog}\n{PRELUDES[prelude]}\nimport gc, gevent, gevent.event, itertools, os, sys\n{globals()[scenario]}")
