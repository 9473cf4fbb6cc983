"""EventTarget, and attributes such as `onmessage`."""

import ctypes
import inspect
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from . import raw
from ._dispatch import Handle, Listener, dispatcher, find
from .events import Event

_Event = TypeVar("_Event", bound=Event)


class EventTarget:
    """Keeps listeners and dispatches events to them."""

    _handle: Handle | None = None
    _listeners: list[Listener]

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
        name = type.encode()
        options = raw.idl.niso_add_event_listener_options(capture=capture, once=once, passive=passive)
        with dispatcher as d:
            handle = self._in_core().value
            token = d.use(listener, self._listeners)
            d.library.niso_event_target_add_event_listener(
                d.dom, handle, name, len(name), d.on_event, token, d.on_drop, options
            )
            self._listeners_changed()

    def remove_event_listener(self, type: str, listener: Callable[[Any], object], *, capture: bool = False) -> None:
        """Removes a listener, if it is there."""
        name = type.encode()
        options = raw.idl.niso_event_listener_options(capture=capture)
        with dispatcher as d:
            handle = self._in_core().value
            if found := find(listener, self._listeners):
                d.library.niso_event_target_remove_event_listener(
                    d.dom, handle, name, len(name), d.on_event, found.token, options
                )
                self._listeners_changed()

    def dispatch_event(self, event: Event) -> bool:
        """Calls the listeners now, and returns False if one cancelled the event. It raises what they raise."""
        with dispatcher as d:
            handle = event._in_core()
            if event not in d.events:  # which the core refuses
                event.target = self
            try:
                return d.dispatch(d.library.niso_event_target_dispatch_event, self._in_core(), handle, event)
            finally:
                if d.has_dropped():
                    self._listeners_changed()

    def _in_core(self) -> Handle:
        if self._handle is None:
            self._listeners = []
            self._handle = dispatcher.make(dispatcher.library.niso_event_target_new)
        return self._handle

    def _listens_to(self, *types: bytes) -> bool:
        count = ctypes.c_uint32()
        for name in types:
            dispatcher.library.niso_event_target_listener_count(
                dispatcher.dom, self._in_core().value, name, len(name), count
            )
            if count.value:
                return True
        return False

    def _listeners_changed(self) -> None:
        """Is called with the dispatcher's lock held."""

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
        name = self._type.encode()
        with dispatcher as d:
            handle = target._in_core().value
            callback = (None,) * 3 if handler is None else (d.on_event, d.use(handler, target._listeners), d.on_drop)
            d.library.niso_event_target_set_event_handler(d.dom, handle, name, len(name), *callback)
            setattr(target, self._key, handler)
            target._listeners_changed()
            target._handler_set(self._type)


def _check_listener(listener: object) -> None:
    if not callable(listener):
        raise TypeError(f"a listener must be callable, not {type(listener).__name__}")
    if inspect.iscoroutinefunction(listener):
        raise TypeError("nothing would await an async listener; use `async for event in port`")
