"""The dom in which the core keeps Python's listeners and dispatches events to them.

It holds no ports, so a handler that is running keeps no thread from sending or receiving.
"""

import ctypes
import os
import sys
import threading
import weakref
from collections.abc import Callable
from typing import Any

from . import raw
from ._loading import native


class Handle:
    """Owns an object of the dom, which is released when the lock is next taken after this is collected.

    It has no `__del__`, since Python ignores a Ctrl-C that lands in one.
    """

    __slots__ = ("value", "__weakref__")

    def __init__(self, value: int) -> None:
        self.value = value


class Listener:
    """A callback of one target. Only the target holds it, so the collector can see a cycle through it."""

    __slots__ = ("callback", "token", "uses", "siblings", "__weakref__")

    def __init__(self, callback: Callable[[Any], object], token: int, siblings: "list[Listener]") -> None:
        self.callback = callback
        self.token = token
        self.uses = 0
        self.siblings = siblings


class Dispatcher:
    """Use it only inside `with dispatcher`, which holds its lock."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.dom = ctypes.c_void_p()
        self.events: list[object] = []  # those being dispatched, the innermost last
        self._listeners: weakref.WeakValueDictionary[int, Listener] = weakref.WeakValueDictionary()
        self._last_token = 0
        self._raised: list[BaseException] = []
        self._dropped: list[int] = []
        self._owned: dict[weakref.ref[Handle], int] = {}
        self._released: list[weakref.ref[Handle]] = []

    def __enter__(self) -> "Dispatcher":
        self.lock.acquire()
        try:
            if not self.dom:
                self._open()
            elif self._released and not self.events:
                self._release_handles()
        except BaseException:
            self.lock.release()
            raise
        return self

    def __exit__(self, *details: object) -> None:
        try:
            while self._dropped and not self.events:
                self._drop(self._dropped.pop())
        finally:
            self.lock.release()

    def _open(self) -> None:
        self.library = raw.load(release_gil=False)
        self.on_event, self.on_drop = native().connect_listeners(self._call, self._raised, self._dropped)
        self.library.niso_dom_new(None, self.dom)

    def _release_handles(self) -> None:
        self.library.niso_dom_run(self.dom, 0, None)  # claims the dom, so that the releases act at once
        while self._released:
            if value := self._owned.pop(self._released.pop(), 0):
                self.library.niso_release(self.dom, value)

    def make(self, constructor: Callable[..., None], *arguments: object) -> Handle:
        handle = raw.base.niso_handle()
        constructor(self.dom, *arguments, handle)
        owner = Handle(handle.value)
        self._owned[weakref.ref(owner, self._released.append)] = handle.value
        return owner

    def use(self, callback: Callable[[Any], object], listeners: list[Listener]) -> int:
        """Returns the userdata for one more registration of a callback. Equal callbacks share one."""
        listener = find(callback, listeners)
        if listener is None:
            self._last_token += 1
            listener = self._listeners[self._last_token] = Listener(callback, self._last_token, listeners)
            listeners.append(listener)
        listener.uses += 1
        return listener.token

    def has_dropped(self) -> bool:
        return bool(self._dropped)

    def _call(self, token: int) -> None:
        self._listeners[token].callback(self.events[-1])

    def _drop(self, token: int) -> None:
        if listener := self._listeners.get(token):
            listener.uses -= 1
            if not listener.uses:
                listener.siblings.remove(listener)

    def dispatch(self, function: Callable[..., None], target: Handle, handle: Handle, event: object) -> bool:
        """Calls every listener, and then raises the first exception of theirs. Later ones are printed."""
        outer = len(self._raised)
        proceed = ctypes.c_bool()
        self.events.append(event)
        try:
            function(self.dom, target.value, handle.value, proceed)
        finally:
            self.events.pop()
            raised = self._raised[outer:]
            del self._raised[outer:]
        if not raised:
            return proceed.value
        raised.sort(key=lambda error: isinstance(error, Exception))  # Ctrl-C and exit come first
        for error in raised[1:]:
            sys.excepthook(type(error), error, error.__traceback__)
        raise raised[0]


def find(callback: object, listeners: list[Listener]) -> Listener | None:
    return next((listener for listener in listeners if listener.callback == callback), None)


dispatcher = Dispatcher()

# The child has to reach the library to hear that it cannot use it, even if a lost thread held the lock.
os.register_at_fork(after_in_child=lambda: setattr(dispatcher, "lock", threading.RLock()))
