"""Calls over a port, in the protocol of Comlink 4."""

from ._server import expose
from ._wire import proxy
from .remotes import Remote, assign, construct, get, release, with_timeout, wrap

__all__ = ["Remote", "assign", "construct", "expose", "get", "proxy", "release", "with_timeout", "wrap"]
