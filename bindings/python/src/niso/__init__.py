"""The web's messaging layer: ports, broadcast channels and structured values, shared with JS and C."""

from ._exiting import flush
from .broadcast import BroadcastChannel
from .children import ChildProcess, parent_port, spawn
from .codec import decode, encode
from .errors import (
    BrokenChannelError,
    ClosedError,
    DataCloneError,
    Error,
    InvalidStateError,
    MessageError,
    NotAllowedError,
    NotFoundError,
    NotSupportedError,
    QuotaExceededError,
)
from .events import CustomEvent, Event, MessageEvent
from .ports import MessageChannel, MessagePort
from .running import fileno, run, run_async, run_once
from .servers import PortServer, connect, listen
from .targets import EventHandler, EventTarget
from .values import UNDEFINED, BigInt, DOMException, JSError, Map, RegExp, Undefined, View

__all__ = [
    "UNDEFINED",
    "BigInt",
    "BroadcastChannel",
    "BrokenChannelError",
    "ChildProcess",
    "ClosedError",
    "CustomEvent",
    "DOMException",
    "DataCloneError",
    "Error",
    "Event",
    "EventHandler",
    "EventTarget",
    "InvalidStateError",
    "JSError",
    "Map",
    "MessageChannel",
    "MessageError",
    "MessageEvent",
    "MessagePort",
    "NotAllowedError",
    "NotFoundError",
    "NotSupportedError",
    "PortServer",
    "QuotaExceededError",
    "RegExp",
    "Undefined",
    "View",
    "connect",
    "decode",
    "encode",
    "fileno",
    "flush",
    "listen",
    "parent_port",
    "run",
    "run_async",
    "run_once",
    "spawn",
]
