"""Times the echo of a numpy array through a child process.   usage: arrays.py niso|zmq|pipe

Prints one JSON object: workload -> nanoseconds per round trip, the median of five rounds.
"""

import json
import multiprocessing
import os
import statistics
import sys
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

import numpy
from numpy.typing import NDArray

WORKLOADS = {"frame-6m": ((1080, 1920, 3), "uint8", 20), "embedding-3k": ((768,), "float32", 2000)}

Array = NDArray[Any]
SendAndReceive = tuple[Callable[[Array], None], Callable[[], Array]]
Opener = Callable[[str, bool, Connection], SendAndReceive]


def open_niso(name: str, listens: bool, pipe: Connection) -> SendAndReceive:
    import niso

    if listens:
        server = niso.listen(f"@{name}")
        pipe.send("ready")
        port = server.accept()
    else:
        pipe.recv()
        port = niso.connect(f"@{name}")
    return lambda array: port.post_message({"array": array}), lambda: numpy.asarray(port.receive().data["array"])


def open_zmq(name: str, listens: bool, pipe: Connection) -> SendAndReceive:
    import zmq

    socket: Any = zmq.Context.instance().socket(zmq.PAIR)
    (socket.bind if listens else socket.connect)(f"ipc://@{name}")

    def send(array: Array) -> None:
        socket.send_json({"dtype": str(array.dtype), "shape": array.shape}, zmq.SNDMORE)
        socket.send(array, copy=False)

    def receive() -> Array:
        head = socket.recv_json()
        return numpy.frombuffer(socket.recv(copy=False), head["dtype"]).reshape(head["shape"])

    return send, receive


def open_pipe(name: str, listens: bool, pipe: Connection) -> SendAndReceive:
    return lambda array: pipe.send({"array": array}), lambda: pipe.recv()["array"]


def echo(opener: Opener, name: str, pipe: Connection) -> None:
    send, receive = opener(name, False, pipe)
    while (array := receive()).size:
        send(array)


def main() -> None:
    opener, name = {"niso": open_niso, "zmq": open_zmq, "pipe": open_pipe}[sys.argv[1]], f"yardstick-{os.getpid()}"
    context = multiprocessing.get_context("spawn")
    near, far = context.Pipe()
    child = context.Process(target=echo, args=[opener, name, far], daemon=True)
    child.start()
    send, receive = opener(name, True, near)
    result = {}
    for workload, (shape, dtype, count) in WORKLOADS.items():
        array, rounds = numpy.ones(shape, dtype), []
        for _ in range(6):
            start = time.perf_counter_ns()
            for number in range(count):
                array.flat[-1] = number % 200
                send(array)
                back: Any = receive()
                assert (back.shape, back.dtype, back.flat[-1]) == (shape, dtype, number % 200)
            rounds.append((time.perf_counter_ns() - start) / count)
        result[workload] = round(statistics.median(rounds[1:]))
    send(numpy.ones(0))
    child.join()
    print(json.dumps(result))


if __name__ == "__main__":
    main()
