"""Search a box for a pattern that does something, or prove that it has none, as `life solve` does.

Each function takes the `Options`, and gives a report. Its `answer` is "found", "none" or "unknown", and its `pattern` is
the first that was found. With "none", `proof` says what was proved.

>>> periodic((3, 3), 2).pattern.identify().name
'blinker'
>>> periodic((3, 3), 3).proof
'no oscillator that has period 3 lies in the 3x3 box at 0,0'
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, TypedDict

from . import _native
from ._arrays import LIFE
from ._pattern import Pattern
from ._report import Report

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Options", "catalyst", "grid", "parent", "periodic"]


class Options(TypedDict, total=False):
    """What every search takes.

    `goal` is "any" by default. With "smallest" the report's `smallest` says whether that is proved. With "all" it has
    `patterns`, and with "all" or "count" a `count` of every place and phase. `symmetry` is steps of `Pattern.transform`,
    about the middle of the box. After `seconds` a search gives up, and reports what it has.
    """

    goal: Literal["any", "smallest", "all", "count"]
    symmetry: str | Sequence[str]
    max_population: int | None
    seconds: float | None


def _ask(
    question: _native.Question,
    goal: str = "any",
    symmetry: str | Sequence[str] = (),
    max_population: int | None = None,
    seconds: float | None = None,
) -> Report:
    steps = [symmetry] if isinstance(symmetry, str) else list(symmetry)
    is_done, found, count, proof = question.ask(goal, steps, max_population, seconds)
    patterns, is_listing = [Pattern._of(document) for document in found], goal in ("all", "count")
    answer = "found" if count and (is_done or not is_listing) else "none" if is_done else "unknown"
    return Report(
        answer=answer,
        pattern=patterns[0] if patterns else None,
        patterns=patterns if goal == "all" else None,
        count=count if is_listing and is_done else None,
        smallest=is_done if goal == "smallest" and patterns else None,
        proof=proof if answer == "none" else None,
    )


def _document(pattern: Pattern | str) -> _native.Document:
    return (pattern if isinstance(pattern, Pattern) else Pattern(pattern))._document


def parent(
    pattern: Pattern | str,
    generations: int = 1,
    *,
    margin: int | None = None,
    outside: Literal["dead", "free"] = "dead",
    **options: Unpack[Options],
) -> Report:
    """A pattern that becomes exactly this one, and stays within `margin` cells of its bounds, or else `generations`.

    If the outside is free, only the bounds are prescribed, so "none" proves a Garden of Eden.
    """
    if outside not in ("dead", "free") or (outside == "free" and margin is not None):
        raise ValueError('outside is "dead", or else "free" with no margin')
    margin = None if outside == "free" else generations if margin is None else margin
    return _ask(_native.Question.parent(_document(pattern), generations, margin), **options)


def periodic(
    box: tuple[int, int] | str | Pattern,
    period: int = 1,
    *,
    move: tuple[int, int] = (0, 0),
    margin: int = 0,
    rule: str | None = None,
    **options: Unpack[Options],
) -> Report:
    """A still life, an oscillator or a spaceship of exactly this period, whose phases all lie in a box.

    The box is (width, height), or gives the known cells of phase 0: a picture with ? for unknown, or LifeHistory with
    state 2. `margin` adds unknown cells around those.
    """
    if isinstance(box, str | Pattern):
        text = box if isinstance(box, str) else box.to_text()
        return _ask(_native.Question.periodic_from(text, margin, period, move, rule), **options)
    if margin:
        raise ValueError("a margin goes around known cells; give a larger box")
    return _ask(_native.Question.periodic_in_box(box, period, move, rule or LIFE), **options)


def catalyst(
    pattern: Pattern | str,
    region: tuple[int, int, int, int],
    generations: int,
    *,
    clean: bool = False,
    **options: Unpack[Options],
) -> Report:
    """The pattern with a still life in a region (x, y, width, height) that loses a cell, and is whole again in time.

    If it is clean, nothing else is left by then.
    """
    return _ask(_native.Question.catalyst(_document(pattern), region, generations, clean), **options)


def grid(text: str, *, rule: str = LIFE, **options: Unpack[Options]) -> Report:
    """The first generation of a grid of Logic Life Search."""
    return _ask(_native.Question.grid(text, rule), **options)
