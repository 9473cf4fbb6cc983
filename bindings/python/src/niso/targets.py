"""EventTarget, and attributes such as `onmessage`."""

import inspect
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ._loading import native
from .events import Event

if TYPE_CHECKING:
    from ._native import Target

_Event = TypeVar("_Event", bound=Event)


class EventTarget:
    """Keeps listeners and dispatches events to them."""

    _handle: "Target | None" = None

    def add_event_listener(
        self,
        type: str,
        listener: Callable[[Any], object],
        *,
        capture: bool = False,
        once: bool = False,
        passive: bool = False,
    ) -> None:
        """Appends a listener, unless an equal one is there already. It does not start a port."""
        _check_listener(listener)
        self._in_core().add(type.encode(), listener, _key(listener), capture, once, passive)

    def remove_event_listener(self, type: str, listener: Callable[[Any], object], *, capture: bool = False) -> None:
        """Removes a listener, if it is there."""
        self._in_core().remove(type.encode(), _key(listener), capture)

    def dispatch_event(self, event: Event) -> bool:
        """Calls the listeners now, and returns False if one cancelled the event. It raises what they raise."""
        return self._in_core().dispatch(self, event)

    def _in_core(self) -> "Target":
        # Of two threads that get here at once, one's is kept.
        return self._handle or vars(self).setdefault("_handle", self._new_target())

    def _new_target(self) -> "Target":
        return native().new_target()

    def _handler_set(self, type: str) -> None:
        """Is called after an attribute such as `onmessage` is assigned."""


class EventHandler(Generic[_Event]):
    """Declares an attribute named `on` and a type of event, which holds one listener or None."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._type = name.removeprefix("on")
        self._key = f"_{name}"

    def __get__(self, target: EventTarget | None, owner: type) -> Callable[[_Event], object] | None:
        return getattr(target, self._key, None)

    def __set__(self, target: EventTarget, handler: Callable[[_Event], object] | None) -> None:
        if handler is not None:
            _check_listener(handler)
        target._in_core().set_handler(self._type.encode(), handler, _key(handler), target, self._key)
        target._handler_set(self._type)


class _Unhashable:
    """Stands for a callback that has no hash, and so can only be compared with each of the others that have none."""

    def __init__(self, callback: object) -> None:
        self.callback = callback

    def __hash__(self) -> int:
        return 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Unhashable) and self.callback == other.callback


def _key(callback: object) -> Hashable:
    """Returns what a target finds the callback by."""
    try:
        hash(callback)
    except TypeError:
        return _Unhashable(callback)
    return callback


def _check_listener(listener: object) -> None:
    if not callable(listener):
        raise TypeError(f"a listener must be callable, not {type(listener).__name__}")
    if inspect.iscoroutinefunction(listener):
        raise TypeError("nothing would await an async listener; use `async for event in port`")
