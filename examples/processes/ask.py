"""Hands a port to Node, which passes it on to Rust and exits. Python and Rust then talk directly.

From the root of the repository:

    make python js
    (cd bindings/rust && cargo build --example count)
    PYTHONPATH=build/python/site python3 examples/processes/ask.py build/rust/debug/examples/count
"""

import sys
from pathlib import Path

import niso

channel = niso.MessageChannel()
counter = channel.port1
counter.post_message("sent before the port had left")  # it travels with the port

with niso.spawn(["node", Path(__file__).with_name("introduce.js")]) as node:
    node.port.post_message({"program": sys.argv[1]}, transfer=[channel.port2])
print("Node exited with status", node.returncode)

with counter:
    counter.post_message("nobody in between")
    for _ in range(2):
        answer = counter.receive().data
        print(f"Rust counted {answer['words']} words in {answer['text']!r}")
