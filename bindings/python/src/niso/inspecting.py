"""What the program holds, and which library is loaded."""

import gc
from typing import Any, NamedTuple

from ._loading import native
from ._source import Source


class PortReport(NamedTuple):
    """A port, broadcast channel or server that can still receive or send."""

    object: Source
    state: str
    """`unstarted`, `started`, `closing` or `ended`."""
    peer: str
    """`this process`, `other process`, `in a message`, `not started`, `closed` or `many`."""
    queued: int
    queued_bytes: int
    buffered_amount: int
    listening: bool
    """Whether it keeps `niso.run` from returning, and lives without a reference."""


class Report(NamedTuple):
    ports: list[PortReport]
    process: dict[str, int]
    """How many `doms`, `ends`, `tickets`, `links` and `servers` are alive, in any language."""


def report() -> Report:
    """Describes every port, broadcast channel and server that Python holds. It changes nothing."""
    import json  # slow to import

    # Searching for them now spares each port the cost of being listed.
    sources = [each for each in gc.get_objects() if issubclass(type(each), Source) and hasattr(each, "_end")]
    home = json.loads(native().report_home())
    at_home = _by_handle(home)
    ports = []
    for source in sources:
        handle, started, is_listening, mailbox = source._end.report()
        entries = _by_handle(json.loads(mailbox)) if mailbox else at_home
        if handle and handle in entries:
            ports.append(_describe(source, started, is_listening, entries[handle]))
    return Report(ports, home["process"])


def version() -> str:
    """Returns the release of the library that is loaded, such as "0.1.0"."""
    from . import _native  # which does not start the library

    return _native.version()


def _by_handle(dom: dict[str, Any]) -> dict[int, dict[str, Any]]:
    return {entry["handle"]: entry for entry in dom["ports"]}


def _describe(source: Source, started: bool, is_listening: bool, entry: dict[str, Any]) -> PortReport:
    # Which dom a port is in, and whether a wait has started it there, are this package's own business.
    state = entry["state"] if entry["state"] in ("closing", "ended") else "started" if started else "unstarted"
    peer = "this process" if entry["peer"] in ("this dom", "other dom") else entry["peer"]
    return PortReport(source, state, peer, entry["queued"], entry["queuedBytes"], entry["bufferedAmount"], is_listening)
