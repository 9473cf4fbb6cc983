"""Events. Their flags are the core's, and are made there only when something needs them."""

import ctypes
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import raw
from ._dispatch import Handle, dispatcher

if TYPE_CHECKING:
    from .ports import MessagePort
    from .targets import EventTarget


class Event:
    """Tells listeners that something happened."""

    type: str
    cancelable = False
    target: "EventTarget | None" = None
    """Where the event is or was last dispatched or received."""
    _handle: Handle | None = None

    def __init__(self, type: str, *, cancelable: bool = False) -> None:
        self.type = type
        self.cancelable = cancelable

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.type!r})"

    @property
    def default_prevented(self) -> bool:
        """Whether the event was cancelled."""
        prevented = ctypes.c_bool()
        with dispatcher as d:
            d.library.niso_event_get_default_prevented(d.dom, self._in_core().value, prevented)
        return prevented.value

    def prevent_default(self) -> None:
        """Cancels the event, if it is cancelable and the listener is not passive."""
        with dispatcher as d:
            d.library.niso_event_prevent_default(d.dom, self._in_core().value)

    def stop_propagation(self) -> None:
        """Lets the listeners with the current `capture` finish, and calls no others."""
        with dispatcher as d:
            d.library.niso_event_stop_propagation(d.dom, self._in_core().value)

    def stop_immediate_propagation(self) -> None:
        """Calls no further listener."""
        with dispatcher as d:
            d.library.niso_event_stop_immediate_propagation(d.dom, self._in_core().value)

    def _in_core(self) -> Handle:
        if self._handle is None:
            name = self.type.encode()
            options = raw.idl.niso_event_init(cancelable=True) if self.cancelable else None
            self._handle = dispatcher.make(dispatcher.library.niso_event_new, name, len(name), options)
        return self._handle


class CustomEvent(Event):
    """An event with data of the program's choice, which is not copied."""

    def __init__(self, type: str, detail: Any = None, *, cancelable: bool = False) -> None:
        super().__init__(type, cancelable=cancelable)
        self.detail = detail


class MessageEvent(Event):
    """Delivers one message. In a `messageerror` event, `data` is the `MessageError`."""

    def __init__(
        self, type: str, data: Any = None, ports: "Iterable[MessagePort]" = (), origin: str = ""
    ) -> None:
        self.type = type
        self.data = data
        self.ports = tuple(ports)
        self.origin = origin

    def __repr__(self) -> str:
        return f"MessageEvent({self.type!r}, data={self.data!r}, ports={self.ports!r})"
