"""Conway's Game of Life: arrays at full speed, and patterns to build, analyse and solve for.

>>> import lifeboard as lb
>>> lb.nextGen([[0, 1, 0], [0, 1, 0], [0, 1, 0]])
[[0, 0, 0], [1, 1, 1], [0, 0, 0]]
>>> lb.Pattern("R-pentomino").census().lifespan
1103

Bad input raises ValueError, TypeError or OSError, and lack of memory MemoryError. Long calls let other threads run, and
stop on Ctrl+C.
"""

import os
import sys
from importlib.metadata import version

from . import _native, solve
from ._arrays import nextGen, step
from ._pattern import Bounds, Pattern, load
from ._picture import Picture
from ._report import Report
from ._searches import SearchResult, collide, merge, search, soup

__all__ = [
    "Bounds",
    "Pattern",
    "Picture",
    "Report",
    "SearchResult",
    "collide",
    "configure",
    "life",
    "load",
    "merge",
    "nextGen",
    "search",
    "solve",
    "soup",
    "step",
]
__version__ = version("lifeboard")

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_native.forget_calls)


def life() -> None:
    """Ask for a file of 0 and 1, print its generations, and offer to save the last, as the `life` program does."""
    _native.life()


def configure(*, threads: int | None = None, memory: float | None = None) -> None:
    """Limit the threads, and the bytes that the algorithms may take. A call gets its share among those under way.

    By default there is a thread for each core, and the memory follows what is free. Neither changes a result.
    """
    if any(limit is not None and not 1 <= limit <= sys.maxsize for limit in (threads, memory)):
        raise ValueError("threads and memory must be from 1 to sys.maxsize")
    _native.configure(threads or 0, int(memory or 0))
