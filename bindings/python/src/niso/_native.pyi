"""The C extension. Importing it loads the library."""

from collections.abc import Callable
from typing import Any, Literal, TypeAlias

from .ports import MessagePort

EXIT_FLUSH_SECONDS: int
QUEUE_LIMIT: int

# The bytes, or None if they could not cross from another process, the ports and the origin.
Message: TypeAlias = tuple[bytes | None, tuple[Endpoint, ...], str]

class Mailbox:
    def fileno(self) -> int:
        """Is readable when its endpoint has news, or has left."""
    def spin(self) -> bool:
        """Looks for news for a moment without the GIL, and returns whether there may be some."""

class Watch:
    def fileno(self) -> int:
        """Is readable when the port has moved, closed or fired a drain event since the last look."""
    def look(self) -> Literal[True] | Mailbox | None:
        """Returns True if the mark is reached, or else the port's mailbox, whose descriptor must be polled too."""

class Endpoint:
    def post(self, value: object, /) -> None:
        """Encodes and sends a value that has no ports."""
    def send(self, data: bytes, transfer: tuple[Endpoint, ...], /) -> None: ...
    def send_batch(self, messages: list[bytes], /) -> None: ...
    def buffered_amount(self) -> int: ...
    def watch(self, mark: int, /) -> Watch: ...
    def report(self) -> tuple[int, bool, bytes | None]:
        """Returns its handle, whether it is started, and its mailbox's report."""
    def export(self) -> int: ...
    def to_fd(self) -> int: ...
    def failure(self) -> str: ...
    def take(self) -> Message | None:
        """Returns the oldest message. It learns that the peer has closed only in a mailbox."""
    def take_batch(self, limit: int, /) -> list[bytes]:
        """Returns a port's oldest messages, up to the first that only `take` can return."""
    def mailbox(self) -> Mailbox:
        """Moves the endpoint to a dom of its own, unless it is in one."""
    def __enter__(self) -> None:
        """Begins a wait, during which the endpoint's handlers get nothing."""
    def __exit__(self, *details: object) -> None: ...
    def start(self, owner: Callable[[], MessagePort | None], /) -> None: ...
    def close(self) -> None: ...
    def is_closed(self) -> bool: ...
    def may_deliver(self) -> bool: ...

def encode(value: object, ports: tuple[object, ...], /) -> bytes: ...
def decode(data: bytes, ports: tuple[object, ...], /) -> Any: ...
def new_channel() -> tuple[Endpoint, Endpoint]: ...
def new_broadcast(name: str, origin: str, /) -> Endpoint: ...
def import_port(ticket: int, /) -> Endpoint: ...
def discard_ticket(ticket: int, /) -> None: ...
def describe_fd(fd: int, /) -> str: ...
def port_from_parent(value: bytes, /) -> Endpoint | None: ...
def port_from_fd(fd: int, /) -> Endpoint: ...
def connect_port(path: bytes, /) -> Endpoint: ...
def new_server(path: bytes, any_user: bool, /) -> Endpoint:
    """Each of its messages is a connection, with one port."""

def flush_within(timeout_ms: int, /) -> bool:
    """Waits without the GIL, and returns whether all that was sent to other processes has left this one."""

def spin_home() -> bool:
    """Is `Mailbox.spin` for started ports."""

def report_home() -> bytes: ...
def home_fileno() -> int:
    """Is readable when a started port has an event."""

def next_delivery() -> tuple[Callable[[], MessagePort | None], Message | bool] | None:
    """Returns the owner of a started port and its message, or else whether its peer has closed."""

def connect_listeners(call: Callable[[int], object], raised: list[BaseException], dropped: list[int], /) -> tuple[int, int]:
    """Returns the addresses of a listener and of its drop function, whose userdata is a token."""
