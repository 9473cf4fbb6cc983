"""What large messages cost a process: its peak of memory, and its page faults."""

import json

import pytest
from support import WATCHDOG, run_python

MIB = 1 << 20

# Both processes run this. The parent does `lead`, and the child does `follow`.
PROGRAM = """
import json, re, resource, sys, numpy, niso

def status(name):
    with open("/proc/self/status") as file:
        return 1024 * int(re.search(name + r":\\s*(\\d+)", file.read())[1])

def faults():
    return resource.getrusage(resource.RUSAGE_SELF).ru_minflt

{functions}

if port := niso.parent_port():
    port.post_message("ready")
    port.post_message(follow(port))
else:
    with niso.spawn(sys.orig_argv) as child:
        child.port.receive({watchdog})
        print(json.dumps([lead(child.port), child.port.receive({watchdog}).data]))
"""


def on_both_sides(functions):
    return json.loads(run_python(PROGRAM.format(functions=functions, watchdog=WATCHDOG)))


PEAK = """
def lead(port):
    before, size = status("VmRSS"), 100 << 20
    port.post_message({{"data": {value}}})
    assert port.receive().data == size
    return status("VmHWM") - before

def follow(port):
    before = status("VmRSS")
    port.post_message(memoryview(port.receive().data["data"]).nbytes)
    return status("VmHWM") - before
"""


@pytest.mark.parametrize(
    ("value", "received_copies"),
    [("b'x' * size", 2), ("numpy.ones(size // 4, 'float32')", 2), ("numpy.ones((size // 1024, 1024), 'uint8')", 1)],
)
def test_the_peak_of_a_100_mib_message(value, received_copies):
    sender, receiver = on_both_sides(PEAK.format(value=value))
    assert 100 * MIB < sender < 250 * MIB
    assert 90 * MIB < receiver < (received_copies + 0.5) * 100 * MIB


STREAM = """
def count(step):
    counts = []
    for _ in range(100):
        before = faults()
        step()
        counts.append(faults() - before)
    return sorted(counts)[74]

def lead(port):
    frame = numpy.ones({shape}, "{dtype}")
    return count(lambda: (port.post_message(frame), numpy.asarray(port.receive().data).max()))

def follow(port):
    return count(lambda: port.post_message(numpy.asarray(port.receive().data)))
"""


@pytest.mark.parametrize(("shape", "dtype"), [((1080, 1920, 3), "uint8"), (1500 * 1024, "float32")])
def test_a_steady_stream_faults_in_no_new_pages(shape, dtype):
    # A message has 1,500 pages. A quarter of the steps may fault: the ring and the pool have to grow first.
    assert max(on_both_sides(STREAM.format(shape=shape, dtype=dtype))) < 5
