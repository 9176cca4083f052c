"""Boards as NumPy arrays."""

import functools
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

LIFE = "B3/S23"
# An array that is not contiguous bytes is converted in pieces of about so many cells, or else a board at a time.
_PIECE = 1 << 22
_BYTE = np.dtype(np.uint8)


def as_boards(boards: ArrayLike) -> NDArray[Any]:
    """An array of numbers with two axes or more, none of them empty."""
    if hasattr(boards, "_document"):
        raise TypeError("a Pattern has its own rule and edges; use its advance(), or else numpy.asarray() of it")
    try:
        array = np.asarray(boards)
    except ValueError as error:
        raise ValueError("the rows are not all of one length") from error
    if array.dtype.kind not in "buif":
        raise ValueError(f"cells must be booleans, integers or floats, and not {array.dtype}")
    if array.ndim < 2 or array.size == 0:
        raise ValueError(f"a board needs rows and columns, and no axis may be empty; the shape is {array.shape}")
    return array


def as_states(boards: NDArray[Any]) -> NDArray[np.uint8]:
    """The same numbers as contiguous bytes."""
    if boards.size > _PIECE:
        _native.ensure_memory(2 * boards.size)
    with np.errstate(invalid="ignore"):
        states = np.ascontiguousarray(boards, _BYTE)
    if boards.dtype.kind != "b" and boards.dtype != _BYTE and (differs := states != boards).any():
        value = boards[np.unravel_index(differs.argmax(), boards.shape)]
        raise ValueError(f"a cell has the value {value}, but a state is a whole number from 0 to 255")
    return states


_remembered_batch = functools.lru_cache(maxsize=32)(_native.Batch)


def _batch(rule: str, edges: str, boards: NDArray[Any]) -> _native.Batch:
    size = boards.shape[-1], boards.shape[-2]
    batch = _remembered_batch(rule, edges, size)
    # The file of a rule may have been edited since.
    batch = _native.Batch(rule, edges, size) if batch.has_definition else batch
    if batch.highest_state > 1 and np.array(batch.highest_state).astype(boards.dtype) != batch.highest_state:
        raise ValueError(f"{boards.dtype} cannot hold the states of {rule}, which go up to {batch.highest_state}")
    return batch


def _advance(batch: _native.Batch, boards: NDArray[Any], generations: int, later: NDArray[Any]) -> None:
    if boards.dtype == _BYTE and boards.flags.c_contiguous:
        batch.advance(boards, generations, later)
    elif boards.ndim > 2 and boards.size > _PIECE:
        count = _PIECE // boards[0].size
        for first in range(0, len(boards), count or 1):
            piece = slice(first, first + count) if count else first
            _advance(batch, boards[piece], generations, later[piece])
    elif later.itemsize == 1:
        batch.advance(as_states(boards), generations, later.view(_BYTE))
    else:
        states = np.empty(boards.shape, _BYTE)
        batch.advance(as_states(boards), generations, states)
        later[...] = states


def _new(shape: tuple[int, ...], like: NDArray[Any], frames: int) -> NDArray[Any]:
    # NumPy takes pages only as they are written, and by then the system would end the process.
    if frames * like.nbytes > _PIECE:
        _native.ensure_memory(frames * like.nbytes)
    return np.empty(shape, like.dtype)


def step(
    boards: ArrayLike, generations: int = 1, *, rule: str = LIFE, edges: str = "dead", every: int | None = None
) -> NDArray[Any]:
    """The boards so many generations later, as a new array of the same shape and dtype.

    The last two axes are the rows and columns of a board, and any before them are a batch. Cells are true states, under
    B0 too. `edges` is "dead", "wrap", "klein", "cross", "sphere", "shifted", or Golly's notation such as "T80+3,50".
    With `every`, the result has a first axis of time: the start, every so many generations, and the last.

    >>> step([[0, 1, 0]] * 3, 2, every=1)[:, 1].tolist()
    [[0, 1, 0], [1, 1, 1], [0, 1, 0]]
    """
    given = as_boards(boards)
    batch = _batch(rule, edges, given)
    if every is None:
        later = _new(given.shape, given, 1)
        _advance(batch, given, generations, later)
        return later
    generations, every = operator.index(generations), operator.index(every)
    if every < 1 or generations < 0:
        raise ValueError("every must be at least 1, and generations must not be negative")
    count = -(-generations // every) + 1
    frames = _new((count, *given.shape), given, count)
    _advance(batch, given, 0, frames[0])
    for index in range(count - 1):
        _advance(batch, frames[index], min(every, generations - index * every), frames[index + 1])
    return frames


def nextGen(rows: Sequence[Sequence[int]]) -> list[list[int]]:
    """The next generation of a grid of 0 and 1, beyond whose edges all is dead."""
    following: list[list[int]] = step(rows).tolist()
    return following
