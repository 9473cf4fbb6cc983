"""A worker of pool.js. It exposes this module's functions, and ends when its parent does."""

import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

import numpy

import niso


def brightness(frame: niso.NDArray, progress: Callable[[float], object]) -> float:
    """Averages a frame in two halves, and reports after each."""
    means: list[float] = []
    for half in numpy.array_split(numpy.asarray(frame), 2):
        means.append(half.mean())
        progress(len(means) / 2)
    return sum(means) / 2


def fade(frame: niso.NDArray) -> Iterator[Any]:
    """Yields ever darker frames, each when it is asked for, until the caller cancels."""
    pixels = numpy.asarray(frame)
    while True:
        pixels = pixels // 2
        yield pixels


def crash() -> None:
    os._exit(1)


if port := niso.parent_port():
    niso.expose(sys.modules[__name__], port)
    niso.run()
