"""The server of calls.mjs: on niso, or with an address on gRPC."""

import struct
import sys
from concurrent.futures import ThreadPoolExecutor

import niso


def add(a: float, b: float) -> float:
    return a + b


def serve_grpc(address: str) -> None:
    import grpc  # type: ignore[import-untyped]

    def answer(request: bytes, _context: object) -> bytes:
        return struct.pack("<d", add(*struct.unpack("<2d", request)))

    handler = grpc.method_handlers_generic_handler("Math", {"add": grpc.unary_unary_rpc_method_handler(answer)})
    server = grpc.server(ThreadPoolExecutor(1), [handler])
    server.add_insecure_port(address)
    server.start()
    print("listening", flush=True)
    sys.stdin.read()
    server.stop(None)


if port := niso.parent_port():
    niso.expose({"add": add}, port)
    niso.run()
else:
    serve_grpc(sys.argv[1])
