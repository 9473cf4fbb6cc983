"""The web's messaging layer: ports, broadcast channels and structured values, shared with JS and C."""

from . import calls as calls
from . import raw as raw
from ._exiting import flush
from ._loading import set_queue_limit
from .arrays import NDArray
from .attachments import Descriptor, SharedBuffer
from .broadcast import BroadcastChannel, join_group
from .calls import Remote, expose, proxy, wrap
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
    QueueFullError,
    QuotaExceededError,
)
from .events import CustomEvent, Event, MessageEvent
from .inspecting import PortReport, Report, report, version
from .ports import MessageChannel, MessagePort
from .registry import register_type
from .running import fileno, run, run_async, run_once
from .selecting import wait, wait_async
from .servers import PortServer, connect, connect_async, listen
from .streams import Stream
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
    "Descriptor",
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
    "NDArray",
    "NotAllowedError",
    "NotFoundError",
    "NotSupportedError",
    "PortReport",
    "PortServer",
    "QueueFullError",
    "QuotaExceededError",
    "RegExp",
    "Remote",
    "Report",
    "SharedBuffer",
    "Stream",
    "Undefined",
    "View",
    "connect",
    "connect_async",
    "decode",
    "encode",
    "expose",
    "fileno",
    "flush",
    "join_group",
    "listen",
    "parent_port",
    "proxy",
    "register_type",
    "report",
    "run",
    "run_async",
    "run_once",
    "set_queue_limit",
    "spawn",
    "version",
    "wait",
    "wait_async",
    "wrap",
]
