"""The C ABI through ctypes. niso.h is its manual, and its rules on handles and threads apply."""

import ctypes

from .._loading import native
from . import base, idl

__all__ = ["base", "idl", "load"]


def load(*, release_gil: bool = True) -> idl.Library:
    """Returns the functions of the process's one copy of the library, which it loads if need be."""
    native()
    return idl.Library((ctypes.CDLL if release_gil else ctypes.PyDLL)("libniso.so.0"))
