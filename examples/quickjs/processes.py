"""Starts Node and the little runtime, and gives the latter a port to the former.

From the root of the repository:

    make python js build/bin/tiny
    PYTHONPATH=build/python/site python3 examples/quickjs/processes.py build/bin/tiny
"""

import sys
from pathlib import Path

import niso

here = Path(__file__).parent
with (
    niso.spawn(["node", here / "processes-node.js"]) as node,
    niso.spawn([sys.argv[1], here / "processes.js"]) as quickjs,
):
    quickjs.port.post_message({"primes": [2, 3, 5], "large": 2**70}, transfer=[node.port])
    message = quickjs.port.receive()
    print("Python got from QuickJS:", message.data)
    with message.ports[0] as way_to_node:
        print("Python got from Node:", way_to_node.receive().data)
sys.exit(node.returncode or quickjs.returncode)
