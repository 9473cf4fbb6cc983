"""Small messages between two threads: `ports.py niso|Pipe|pyzmq` prints nanoseconds per message."""

import json
import multiprocessing
import sys
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

MESSAGE = {"id": 1, "name": "resize", "data": b"\0" * 16}


class End(NamedTuple):
    send: Callable[[object], object]
    receive: Callable[[], object]


def niso_pair() -> list[End]:
    import niso

    channel = niso.MessageChannel()
    return [End(port.post_message, port.receive) for port in (channel.port1, channel.port2)]


def pipe_pair() -> list[End]:
    return [End(connection.send, connection.recv) for connection in multiprocessing.Pipe()]


def pyzmq_pair() -> list[End]:
    import zmq

    context = zmq.Context()
    sockets = [context.socket(zmq.PAIR), context.socket(zmq.PAIR)]
    sockets[0].bind("inproc://bench")
    sockets[1].connect("inproc://bench")
    return [End(socket.send_pyobj, socket.recv_pyobj) for socket in sockets]


def stream(near: End, far: End, count: int) -> float:
    def produce() -> None:
        for _ in range(count):
            far.send(MESSAGE)

    return measure(produce, near.receive, count)


def round_trip(near: End, far: End, count: int) -> float:
    def answer() -> None:
        for _ in range(count):
            far.receive()
            far.send(MESSAGE)

    def ask() -> None:
        near.send(MESSAGE)
        near.receive()

    return measure(answer, ask, count)


def measure(other_thread: Callable[[], None], step: Callable[[], object], count: int) -> float:
    thread = threading.Thread(target=other_thread)
    start = time.perf_counter_ns()
    thread.start()
    for _ in range(count):
        step()
    thread.join()
    return (time.perf_counter_ns() - start) / count


if __name__ == "__main__":
    near, far = {"niso": niso_pair, "Pipe": pipe_pair, "pyzmq": pyzmq_pair}[sys.argv[1]]()
    stream(near, far, 5_000)  # warms up
    print(json.dumps({"Stream": stream(near, far, 100_000), "Round trip": round_trip(near, far, 10_000)}))
