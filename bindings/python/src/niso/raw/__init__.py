"""The C ABI through ctypes. niso.h is its manual, and its rules on handles and threads apply."""

import ctypes
import sys
from pathlib import Path

from .._loading import native
from . import base, idl

__all__ = ["base", "idl", "load"]


def load(*, release_gil: bool = True) -> idl.Library:
    """Returns the functions of the process's one copy of the library, which it loads if need be."""
    if sys.platform == "win32":
        name = str(Path(__file__).parent.with_name("niso.dll"))
    else:
        native()
        name = "@rpath/libniso.0.dylib" if sys.platform == "darwin" else "libniso.so.0"
    return idl.Library((ctypes.CDLL if release_gil else ctypes.PyDLL)(name))
