"""Soups, searches of many soups, and collisions."""

import os
import re
import secrets
import warnings
from collections.abc import Iterable
from typing import Any, NamedTuple

from . import _native
from ._arrays import LIFE
from ._pattern import Pattern
from ._picture import FileName
from ._report import Report, fields_of


def soup(
    size: tuple[int, int] | str,
    *,
    seed: int | None = None,
    density: float = 0.5,
    rule: str = LIFE,
    edges: str = "dead",
    symmetry: str = "C1",
) -> Pattern:
    """A random board of (width, height), as `life soup` makes it from a seed, which its comment gives.

    Given the id of a search's soup in place of a size, it gives that soup back, on the plane. Only that has a symmetry.
    """
    if isinstance(size, str):
        if re.fullmatch(r"\d+x\d+", size) or (seed, density, edges) != (None, 0.5, "dead"):
            raise ValueError("a text is the id of a search's soup; for a random board, give (width, height)")
        return Pattern._of(_native.soup_of_search(size, symmetry, rule))
    if symmetry != "C1":
        raise ValueError("only the soup of a search has a symmetry; give its id in place of a size")
    (width, height), seed = size, secrets.randbits(64) if seed is None else seed
    board = Pattern._of(_native.random_soup((width, height), seed, density, rule, edges))
    return board.with_notes(comments=f"life soup {width}x{height} --seed {seed} --density {density}")


class SearchResult(Report):
    """What some soups have left, as `life search` says: `soups`, `objects`, `longest`, `unsettled` and so on."""

    __slots__ = ("_hauls",)

    def __init__(self, hauls: _native.Hauls) -> None:
        super().__init__(**fields_of(hauls.report()))
        self._hauls = hauls

    def save(self, path: FileName) -> None:
        """Write the file that `merge` and `life merge` read. It replaces no result that has soups which this lacks."""
        self._hauls.save(path)

    def __reduce__(self) -> tuple[Any, ...]:
        return _read_result, (self._hauls.write(),)


def _read_result(text: bytes) -> SearchResult:
    return SearchResult(_native.Hauls.read(text))


def search(
    seed: str,
    soups: int,
    *,
    shard: tuple[int, int] = (1, 1),
    rule: str = LIFE,
    symmetry: str = "C1",
    limit: int | None = None,
) -> SearchResult:
    """Count the objects that so many of Catagolue's soups leave. A soup's id is the seed followed by its number.

    `shard=(i, k)` does only the i-th of k parts, counted from 1, and `merge` adds those up. A soup is listed as unsettled
    after `limit` generations, or else 100,000. A rule whose soups explode raises ValueError.
    """
    return SearchResult(_native.search(seed, soups, shard, rule, symmetry, limit))


def merge(results: Iterable[SearchResult | FileName], *, any_seed: bool = False) -> SearchResult:
    """Add up the shards of a search, or their files. With `any_seed`, also searches that differ only in their seeds.

    It warns if shards are missing, and lists them as `missing`.
    """
    results = [results] if isinstance(results, str | os.PathLike) else results
    parts = [result._hauls if isinstance(result, SearchResult) else _native.Hauls.load(result) for result in results]
    total = SearchResult(_native.Hauls.sum(parts, any_seed))
    if total.missing:
        warnings.warn(f"only {total.soups} of {total.total} soups are there; see .missing for the shards", stacklevel=2)
    return total


class Setup(NamedTuple):
    """What is to collide."""

    ships: int
    ship: _native.Document
    target: _native.Document | None
    makes: _native.Document | None
    spread: int
    shard: tuple[int, int]
    limit: int | None


def collide(
    gliders: int,
    *,
    ship: Pattern | str = "glider",
    target: Pattern | str | None = None,
    makes: Pattern | str | None = None,
    rule: str | None = None,
    spread: int = 12,
    shard: tuple[int, int] = (1, 1),
    limit: int | None = None,
) -> list[Report]:
    """Every distinct collision of some gliders or other ships, with a `target` if one is given, as `life collide` has them.

    Each is a census, with the `pattern` just before anything touches. `makes` keeps only those that leave just that, in
    any place, orientation and phase; `Pattern()` keeps those that vanish.
    """
    first = Pattern(ship, rule=rule) if isinstance(ship, str) else ship.with_rule(rule) if rule else ship
    others = [None if other is None else first._beside(other) for other in (target, makes)]
    rows = _native.collide(Setup(gliders, first._document, others[0], others[1], spread, shard, limit))
    return [Report(**fields_of(census), pattern=Pattern._of(start)) for census, start in rows]
