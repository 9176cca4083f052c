"""Patterns."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._arrays import LIFE, as_boards, as_states
from ._picture import MEDIA_TYPES, FileName, Look, Picture
from ._report import Report, fields_of

# Beyond so many cells along a side, a notebook gets pixels in place of shapes.
_MAX_SVG_SIDE = 200
_NOTEBOOK_PIXELS = (640, 640)
# Python refuses to print a number of over 4300 digits.
_MAX_PRINTED_BITS = 256


class Bounds(NamedTuple):
    """A rectangle by its top-left cell. x grows to the right, and y downward."""

    x: int
    y: int
    width: int
    height: int


class Pattern:
    """Cells with their rule, surface, generation and notes. It never changes: each method gives a new one.

    It is made from a name, an apgcode, or the text of any format. Two are equal if they have the same cells in the same
    places, and the same rule. `|`, `&`, `^` and `-` combine cells. Where a named method takes another pattern, a
    name or a text will do too.

    >>> scene = Pattern("glider") | Pattern("block").shift(10, 0)
    >>> scene.advance(4_000_000).bounds
    Bounds(x=10, y=0, width=999993, height=1000003)
    """

    __slots__ = ("_document",)
    _document: _native.Document

    def __init__(self, text: str | bytes = "!", *, rule: str | None = None) -> None:
        if not isinstance(text, str | bytes):
            raise TypeError("Pattern() takes a name or a text; there are also from_array(), from_cells() and load()")
        self._document = _native.parse(text.encode() if isinstance(text, str) else text, rule)

    @staticmethod
    def _of(document: _native.Document) -> Pattern:
        pattern = Pattern.__new__(Pattern)
        pattern._document = document
        return pattern

    def _beside(self, other: Pattern | str) -> _native.Document:
        return (other if isinstance(other, Pattern) else Pattern(other, rule=self.rule))._document

    @staticmethod
    def from_array(states: ArrayLike, *, rule: str = LIFE, edges: str = "none") -> Pattern:
        """The cells of an array, from (0, 0). They lie on the plane, unless `edges` makes the array a board."""
        board = as_boards(states)
        if board.ndim != 2:
            raise ValueError(f"a pattern has rows and columns, and the shape is {board.shape}")
        return Pattern._of(_native.from_array(as_states(board), rule, edges))

    @staticmethod
    def from_cells(cells: Iterable[Sequence[int]], *, rule: str = LIFE) -> Pattern:
        """The pattern whose cells are each (x, y), or (x, y, state)."""
        listed = [(*cell, 1) if len(cell) == 2 else tuple(cell) for cell in cells]
        return Pattern._of(_native.Document.from_cells(listed, rule))

    @property
    def rule(self) -> str:
        return self._document.rule()

    @property
    def edges(self) -> str:
        """What its edges do: "none" on the plane, "dead", "wrap" and so on."""
        return self._document.edges()

    @property
    def surface(self) -> str | None:
        """Its board in Golly's notation, such as "T80,50"."""
        return self._document.surface()

    @property
    def size(self) -> tuple[int, int] | None:
        """The width and the height of its board."""
        return self._document.size()

    @property
    def generation(self) -> int:
        return self._document.generation()

    @property
    def population(self) -> int:
        """The number of cells that are not 0."""
        return self._document.population()

    @property
    def bounds(self) -> Bounds | None:
        """The smallest rectangle around its cells, if it has any."""
        bounds = self._document.bounds()
        return None if bounds is None else Bounds(*bounds)

    @property
    def name(self) -> str | None:
        return self._document.notes()[0]

    @property
    def author(self) -> str | None:
        return self._document.notes()[1]

    @property
    def comments(self) -> tuple[str, ...]:
        return tuple(self._document.notes()[2])

    def cells(self) -> list[tuple[int, int]]:
        """The (x, y) of each cell that is not 0, row after row. `state` tells the states apart."""
        left, top, _, _ = self.bounds or (0, 0, 0, 0)
        return [(left + x, top + y) for x, y in self._document.offsets()]

    def state(self, x: int, y: int) -> int:
        """The state of a cell. Under B0 on the plane, 1 means that it differs from the background."""
        return self._document.state((x, y))

    def to_array(self, window: tuple[int, int, int, int] | None = None) -> NDArray[np.uint8]:
        """The true states in a window (x, y, width, height), or else in its board or its bounds."""
        return _native.to_array(self._document, window)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a pattern is not kept as an array, so it must be copied")
        return np.asarray(self.to_array(), dtype)

    def with_rule(self, rule: str) -> Pattern:
        return self._of(self._document.with_rule(rule))

    def with_edges(self, edges: str, size: tuple[int, int] | None = None) -> Pattern:
        """The pattern on another surface, as `step` names them, or on the plane with "none". A new size centres it."""
        return self._of(self._document.with_edges(edges, size))

    def with_notes(
        self, *, name: str | None = None, author: str | None = None, comments: Sequence[str] | None = None
    ) -> Pattern:
        """The pattern with those notes replaced that are given. An empty one is taken away."""
        name, author = self.name if name is None else name, self.author if author is None else author
        lines = self.comments if comments is None else [comments] if isinstance(comments, str) else comments
        return self._of(self._document.with_notes(name or None, author or None, list(lines)))

    def advance(self, generations: int = 1) -> Pattern:
        """The pattern so many generations later.

        It can go back if it is objects that have not met in that time. The generation then stops at 0.
        """
        return self._of(self._document.advance(generations))

    def shift(self, dx: int, dy: int) -> Pattern:
        """The pattern moved, across any joined edges. No cell may fall off a dead one."""
        return self._of(self._document.shift((dx, dy)))

    def transform(self, step: str) -> Pattern:
        """The pattern turned or flipped, with the top-left of its bounds where it was. A board turns as a whole.

        The steps are "rot90" (clockwise), "rot180", "rot270", "flip-horizontal", "flip-vertical", "flip-diagonal" and
        "flip-antidiagonal".
        """
        return self._of(self._document.transform(step))

    def crop(self, x: int, y: int, width: int, height: int) -> Pattern:
        """The cells within a rectangle, where they are."""
        return self._of(self._document.crop((x, y, width, height)))

    def __or__(self, other: Pattern) -> Pattern:
        return self._of(self._document.combine("|", other._document)) if isinstance(other, Pattern) else NotImplemented

    def __and__(self, other: Pattern) -> Pattern:
        return self._of(self._document.combine("&", other._document)) if isinstance(other, Pattern) else NotImplemented

    def __xor__(self, other: Pattern) -> Pattern:
        return self._of(self._document.combine("^", other._document)) if isinstance(other, Pattern) else NotImplemented

    def __sub__(self, other: Pattern) -> Pattern:
        return self._of(self._document.combine("-", other._document)) if isinstance(other, Pattern) else NotImplemented

    def identify(self, *, limit: int | None = None, full: bool = False) -> Report:
        """What it is, as `life identify` says: `kind`, `name`, `apgcode`, `period`, `speed` and so on.

        It gives up after `limit` generations, or else 100,000. `full` also measures an object.
        """
        return Report(**fields_of(_native.identify(self._document, limit, full)))

    def census(self, *, limit: int | None = None, places: bool = False) -> Report:
        """What it settles into, as `life census` says: `fate`, `lifespan`, `objects`, and that generation's `pattern`."""
        report, settled = _native.census(self._document, limit, places)
        return Report(**fields_of(report), pattern=self._of(settled))

    def split(self) -> list[Pattern]:
        """Its parts as it stands, where they lie. An object has its name, or else its apgcode, as `name`."""
        return [self._of(part) for part in _native.split(self._document)]

    def find(self, needle: Pattern | str, *, symmetry: bool = False, phase: bool = False) -> list[Pattern]:
        """The copies of `needle` that have no live cell next to them, in any orientation or phase if those are set."""
        return [self._of(copy) for copy in _native.find(self._document, self._beside(needle), (symmetry, phase))]

    def replace(
        self,
        old: Pattern | str,
        new: Pattern | str,
        *,
        symmetry: bool = False,
        phase: bool = False,
        offset: tuple[int, int] | None = None,
    ) -> Pattern:
        """The pattern with `new` in place of each copy that `find` gives, turned and advanced as the copy is.

        Its top-left lies where the copy's was, or else at `offset` from that of `old` before the two are turned.
        """
        up_to = symmetry, phase
        return self._of(_native.replace(self._document, self._beside(old), self._beside(new), up_to, offset))

    def fit(
        self, piece: Pattern | str, near: tuple[int, int] | None = None, *, reach: int = 6, limit: int | None = None
    ) -> list[Report]:
        """What a piece makes, destroys, stops and moves here, as `life fit` says.

        With `near`, it is tried within `reach` cells of there in each orientation and phase. There is a report for each
        distinct reaction, the cleanest first, with a `piece` that gives it and the `count` of those.
        """
        rows = _native.fit(self._document, self._beside(piece), near, reach, limit)
        return [Report(**fields_of(report), piece=self._of(placed), count=count) for report, placed, count in rows]

    def parent(self, generations: int = 1, *, margin: int | None = None) -> Pattern | None:
        """A pattern that becomes exactly this one, or None if none stays within `margin` cells of its bounds.

        The margin is by default the generations. `lifeboard.solve.parent` has more options.
        """
        question = _native.Question.parent(self._document, generations, generations if margin is None else margin)
        return next(map(self._of, question.ask("any", [], None, None)[1]), None)

    def to_text(self, format: str = "rle") -> str:
        """Its text in a format such as "rle", "mc", "cells" or "grid". It warns of what that cannot hold."""
        if format.lower() == "npy":
            raise ValueError("npy is no text; save() writes it")
        return _native.write(self._document, format, False).decode()

    def save(self, path: FileName, format: str | None = None, *, force: bool = False) -> None:
        """Write a file, whole or not at all, in the format of its extension, which may be a picture's.

        It warns of what the format cannot hold. If that would be lost from the file that the pattern was loaded from, it
        raises OSError, unless it is forced.
        """
        if (kind := (format or Path(path).suffix[1:]).lower()) in MEDIA_TYPES:
            if not force and self._document.is_loaded_from(path):
                advice = "write another file, or force=True replaces it all the same"
                raise OSError(f"{path}: this is the input, and was not replaced by a drawing of it; {advice}")
            self.picture(kind).save(path)
        else:
            _native.save(self._document, path, format, force)

    def picture(
        self, format: str = "png", *, cell_size: int | None = None, view: tuple[int, int, int, int] | None = None
    ) -> Picture:
        """A "png" or an "svg" of it, or of a view (x, y, width, height). `cell_size` is in pixels."""
        look = Look(cell_size=cell_size, view=view)
        return Picture(_native.render(self._document, format, look), format.lower())

    def animate(
        self,
        generations: int | None = None,
        *,
        every: int = 1,
        delay: float = 0.1,
        cell_size: int | None = None,
        view: tuple[int, int, int, int] | None = None,
        follow: bool = False,
    ) -> Picture:
        """A GIF of so many generations, or else of one period without a seam. `delay` is the seconds for each frame."""
        look = Look(generations or 0, every, delay, cell_size, None, view, follow, generations is None)
        return Picture(_native.render(self._document, "gif", look), "gif")

    def _is_small(self) -> bool:
        return max(self.size or (self.bounds or (0, 0, 0, 0))[2:]) <= _MAX_SVG_SIDE

    def _repr_svg_(self) -> str | None:
        return self.picture("svg").data.decode() if self._is_small() else None

    def _repr_png_(self) -> bytes | None:
        look = Look(fit=_NOTEBOOK_PIXELS)
        return None if self._is_small() else _native.render(self._document, "png", look)

    def __repr__(self) -> str:
        population, generation = (
            str(number) if number.bit_length() <= _MAX_PRINTED_BITS else f"about 2**{number.bit_length()}"
            for number in (self.population, self.generation)
        )
        name, surface = f" {self.name!r}" if self.name else "", f":{self.surface}" if self.surface else ""
        return f"<Pattern{name}: {population} cells, {self.rule}{surface}, generation {generation}>"

    def __bool__(self) -> bool:
        return self.bounds is not None

    def __eq__(self, other: object) -> bool:
        return self._document.has_cells_of(other._document) if isinstance(other, Pattern) else NotImplemented

    def __hash__(self) -> int:
        return self._document.hash_of_cells()

    def __getstate__(self) -> tuple[bytes, str | None, str | None, list[str]]:
        bare = self._document.with_notes(None, None, [])
        return _native.write(bare, "mc", True), *self._document.notes()

    def __setstate__(self, state: tuple[bytes, str | None, str | None, list[str]]) -> None:
        self._document = _native.parse(state[0], None).with_notes(*state[1:])


def load(path: FileName, *, rule: str | None = None) -> Pattern:
    """The pattern in a file of any format, under its own rule unless one is given."""
    return Pattern._of(_native.load(path, rule))
