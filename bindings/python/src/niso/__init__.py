"""The web's messaging layer: ports, broadcast channels and structured values, shared with JS and C."""

from .broadcast import BroadcastChannel
from .codec import decode, encode
from .errors import (
    ClosedError,
    DataCloneError,
    Error,
    InvalidStateError,
    MessageError,
    NotSupportedError,
    QuotaExceededError,
)
from .events import CustomEvent, Event, MessageEvent
from .ports import MessageChannel, MessagePort
from .running import fileno, run, run_async, run_once
from .targets import EventHandler, EventTarget
from .values import UNDEFINED, BigInt, DOMException, JSError, Map, RegExp, Undefined, View

__all__ = [
    "UNDEFINED",
    "BigInt",
    "BroadcastChannel",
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
    "NotSupportedError",
    "QuotaExceededError",
    "RegExp",
    "Undefined",
    "View",
    "decode",
    "encode",
    "fileno",
    "run",
    "run_async",
    "run_once",
]
