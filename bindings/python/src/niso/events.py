"""Events. Their flags are the core's, and are made there only when something needs them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ._loading import native

if TYPE_CHECKING:
    from .attachments import Attachment
    from .ports import MessagePort
    from .targets import EventTarget


class Event:
    """Tells listeners that something happened."""

    type: str
    cancelable = False
    target: "EventTarget | None" = None
    """Where the event is or was last dispatched or received."""
    _handle: object = None  # the extension's

    def __init__(self, type: str, *, cancelable: bool = False) -> None:
        self.type = type
        self.cancelable = cancelable

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.type!r})"

    @property
    def default_prevented(self) -> bool:
        """Whether the event was cancelled."""
        return native().is_prevented(self)

    def prevent_default(self) -> None:
        """Cancels the event, if it is cancelable and the listener is not passive."""
        native().prevent_default(self)

    def stop_propagation(self) -> None:
        """Lets the listeners with the current `capture` finish, and calls no others."""
        native().stop_propagation(self)

    def stop_immediate_propagation(self) -> None:
        """Calls no further listener."""
        native().stop_immediate_propagation(self)


class CustomEvent(Event):
    """An event with data of the program's choice, which is not copied."""

    def __init__(self, type: str, detail: Any = None, *, cancelable: bool = False) -> None:
        super().__init__(type, cancelable=cancelable)
        self.detail = detail


class MessageEvent(Event):
    """Delivers one message. In a `messageerror` event, `data` is the `MessageError`."""

    attachments: "tuple[Attachment | None, ...]" = ()
    """The shared buffers and descriptors that came with the message. None stands for another language's own object."""

    def __init__(
        self, type: str, data: Any = None, ports: "Iterable[MessagePort]" = (), origin: str = ""
    ) -> None:
        self.type = type
        self.data = data
        self.ports = tuple(ports)
        self.origin = origin

    def __repr__(self) -> str:
        return f"MessageEvent({self.type!r}, data={self.data!r}, ports={self.ports!r})"
