"""Times the package beside NumPy and, if it is installed, python-lifelib."""

import functools
import importlib
import importlib.util
import timeit
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import lifeboard as lb

# The shape, the generations, and the calls that are timed together.
ROWS = [((32, 32), 1, 5000), ((100_000, 32, 32), 1, 1), ((10_000, 32, 32), 100, 1), ((4096, 4096), 100, 1)]


def with_numpy(boards: NDArray[Any], generations: int) -> NDArray[Any]:
    for _ in range(generations):
        columns = boards + np.roll(boards, 1, -2) + np.roll(boards, -1, -2)
        nine = columns + np.roll(columns, 1, -1) + np.roll(columns, -1, -1)
        boards = ((nine == 3) | (nine - boards == 3)).view(np.uint8)
    return boards


def milliseconds(work: Callable[[], object], calls: int = 1, rounds: int = 3) -> float:
    return 1000 * min(timeit.repeat(work, number=calls, repeat=rounds)) / calls


def beside_numpy() -> None:
    for shape, generations, calls in ROWS:
        boards = np.random.default_rng(1).integers(0, 2, shape, np.uint8)
        ours = functools.partial(lb.step, boards, generations, edges="wrap")
        theirs = functools.partial(with_numpy, boards, generations)
        assert (ours() == theirs()).all()
        print(
            f"{shape} for {generations}: {milliseconds(ours, calls):.3g} ms, NumPy {milliseconds(theirs, calls, 2):.3g} ms"
        )


def beside_lifelib() -> None:
    session = importlib.import_module("lifelib").load_rules("b3s23")
    soup = lb.soup((1024, 1024), seed=1).with_edges("none")
    for name, pattern, generations in [("1024x1024 soup", soup, 1000), ("acorn", lb.Pattern("acorn"), 10**6)]:
        # A tree remembers its results, so each gets a new one.
        copies = [session.lifetree().pattern(pattern.to_text()) for _ in range(4)]
        assert copies.pop()[generations].population == pattern.advance(generations).population
        ours = milliseconds(functools.partial(pattern.advance, generations))
        theirs = min(milliseconds(functools.partial(copy.advance, generations), rounds=1) for copy in copies)
        print(f"{name} for {generations}: {ours:.3g} ms, lifelib {theirs:.3g} ms")


if __name__ == "__main__":
    beside_numpy()
    if importlib.util.find_spec("lifelib"):
        beside_lifelib()
