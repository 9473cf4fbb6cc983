"""Calling the listeners of started ports, broadcast channels and servers."""

from ._dispatch import dispatcher
from ._listening import listening
from ._loading import native
from ._waiting import Deadline, yield_to_loop
from .errors import InvalidStateError

# A flood must not keep a run from returning, or from seeing its timeout.
_ROUNDS_PER_TURN = 64


def run(timeout: float | None = None) -> None:
    """Calls listeners on this thread until none can be called any more. It raises what they raise.

    Raises TimeoutError if some are still listening after `timeout` seconds.
    """
    deadline = Deadline(timeout)
    ready, idle = listening.descriptors()
    while True:
        fired = _fire_ready()
        if _is_finished(deadline):
            return
        if not fired and not native().spin_home():
            deadline.wait(ready.fileno(), idle)


async def run_async(timeout: float | None = None) -> None:
    """Is `run` for asyncio. The listeners are called on the loop's thread."""
    deadline = Deadline(timeout)
    ready, idle = listening.descriptors()
    while True:
        fired = _fire_ready()
        if _is_finished(deadline):
            return
        await (yield_to_loop() if fired else deadline.wait_async(ready.fileno(), idle))


def run_once(timeout: float | None = 0) -> int:
    """Waits up to `timeout` seconds for an event, fires a batch of those that are ready, and counts them."""
    deadline = Deadline(timeout)
    ready, _ = listening.descriptors()
    while not (fired := _fire_ready()) and not deadline.passed():
        if not native().spin_home():
            deadline.wait(ready.fileno())
    return fired


def fileno() -> int:
    """Returns a descriptor that is readable when `run_once` has work. Do not read or close it."""
    return listening.descriptors()[0].fileno()


def _is_finished(deadline: Deadline) -> bool:
    if listening.receivers and deadline.passed():
        raise TimeoutError("ports or channels are still listening")
    return not listening.receivers


def _fire_ready() -> int:
    total = 0
    for _ in range(_ROUNDS_PER_TURN):
        # Taking and firing share the lock, so that two threads that run keep the order.
        with dispatcher:
            if dispatcher.events:
                raise InvalidStateError("niso cannot be run from inside a listener")
            fired = _fire_port_event() + _fire_mailboxes()
        if not fired:
            break
        total += fired
    return total


def _fire_port_event() -> int:
    delivery = native().next_delivery()
    if delivery is None:
        return 0
    owner, message = delivery
    if port := owner():
        port._deliver(message)
    return 1


def _fire_mailboxes() -> int:
    if not listening.by_descriptor:
        return 0
    ready = {descriptor for descriptor, _ in listening.descriptors()[0].poll(0)}
    origins = listening.by_descriptor.copy()
    return sum(origin._fire_next() for descriptor, origin in origins.items() if descriptor in ready)
