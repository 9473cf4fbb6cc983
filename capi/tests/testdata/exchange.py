"""The exchange of exchange.cpp, through ctypes. The argument is the library's path."""

import ctypes
import itertools
import sys
from ctypes import POINTER, byref, c_char_p, c_int32, c_size_t, c_uint64, c_void_p


class Bytes(ctypes.Structure):
    _fields_ = (("ptr", c_void_p), ("len", c_size_t))


class Handles(ctypes.Structure):
    _fields_ = (("ptr", POINTER(c_uint64)), ("len", c_size_t))


Handler = ctypes.CFUNCTYPE(None, c_void_p, c_void_p, c_uint64)
Drop = ctypes.CFUNCTYPE(None, c_void_p)
SELF = (c_void_p, c_uint64)
OUT = POINTER(c_uint64)

niso = ctypes.CDLL(sys.argv[1])
niso.niso_status_name.restype = niso.niso_last_error.restype = c_char_p
niso.niso_handles_free.restype = None


class NisoError(Exception):
    """Its arguments are the status's name and the sentence."""


def check(status, _function, _arguments):
    if status != 0:
        name, sentence = niso.niso_status_name(status), niso.niso_last_error()
        raise NisoError(name.decode(), sentence.decode())


for symbol, parameters in {
    "niso_dom_new": (c_void_p, POINTER(c_void_p)),
    "niso_dom_free": (c_void_p,),
    "niso_dom_run": (c_void_p, c_int32, POINTER(c_size_t)),
    "niso_release": SELF,
    "niso_message_channel_new": (c_void_p, OUT),
    "niso_message_channel_get_port1": (*SELF, OUT),
    "niso_message_channel_get_port2": (*SELF, OUT),
    "niso_message_port_export": (*SELF, OUT),
    "niso_message_port_import": (c_void_p, c_uint64, OUT),
    "niso_message_port_send": (*SELF, c_char_p, c_size_t, POINTER(c_uint64), c_size_t),
    "niso_message_port_set_onmessage": (*SELF, Handler, c_void_p, Drop),
    "niso_message_event_get_data": (*SELF, POINTER(Bytes)),
    "niso_message_event_get_ports": (*SELF, POINTER(Handles)),
}.items():
    getattr(niso, symbol).argtypes = parameters
    getattr(niso, symbol).errcheck = check

# The userdata of a handler is its small key in this table.
handlers = {}
keys = itertools.count(1)


@Handler
def call_handler(key, _dom, event):
    handlers[key](event)


@Drop
def drop_handler(key):
    del handlers[key]
    print("dropped")


def result(kind, function, *arguments):
    out = kind()
    function(*arguments, byref(out))
    return out


class Dom:
    def __init__(self):
        self.raw = result(c_void_p, niso.niso_dom_new, None)

    def number(self, function, *arguments):
        return result(c_uint64, function, self.raw, *arguments).value

    def channel(self):
        channel = self.number(niso.niso_message_channel_new)
        port1 = self.number(niso.niso_message_channel_get_port1, channel)
        port2 = self.number(niso.niso_message_channel_get_port2, channel)
        niso.niso_release(self.raw, channel)
        return port1, port2

    def send(self, port, data, *transfer):
        ports = (c_uint64 * len(transfer))(*transfer)
        niso.niso_message_port_send(self.raw, port, data, len(data), ports, len(ports))

    def on_message(self, port, handler):
        key = next(keys)
        handlers[key] = handler
        niso.niso_message_port_set_onmessage(
            self.raw, port, call_handler, key, drop_handler
        )

    def read(self, event):
        """Print a message, and return its ports."""
        data = result(Bytes, niso.niso_message_event_get_data, self.raw, event)
        listed = result(Handles, niso.niso_message_event_get_ports, self.raw, event)
        ports = listed.ptr[: listed.len]
        niso.niso_handles_free(byref(listed))
        print(f"[{ctypes.string_at(data.ptr, data.len).decode()}] ports={len(ports)}")
        return ports

    def drain(self):
        while result(c_size_t, niso.niso_dom_run, self.raw, 0).value > 0:
            pass


def main():
    home, away = Dom(), Dom()
    line, leaving = home.channel()
    kept, cargo = home.channel()
    ticket = home.number(niso.niso_message_port_export, leaving)
    arrived = away.number(niso.niso_message_port_import, ticket)

    home.send(kept, b"backlog")
    home.send(line, b"")
    home.send(line, b"take this", cargo)
    try:
        home.send(line, b"again", cargo)
    except NisoError as error:
        print(error.args[0])

    def answer_on(port):
        def answer(queued):
            away.read(queued)
            away.send(port, b"answer")

        away.on_message(port, answer)

    def take_ports(event):
        for port in away.read(event):
            answer_on(port)

    away.on_message(arrived, take_ports)
    home.on_message(kept, home.read)
    away.drain()
    home.drain()
    niso.niso_dom_free(away.raw)
    niso.niso_dom_free(home.raw)


main()
