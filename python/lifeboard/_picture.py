"""Pictures that a notebook shows."""

import base64
import os
from typing import NamedTuple

from . import _native

FileName = str | os.PathLike[str]
MEDIA_TYPES = {"png": "image/png", "gif": "image/gif", "svg": "image/svg+xml"}


class Look(NamedTuple):
    """What a picture shows, and how."""

    generations: int = 0
    every: int = 1
    delay: float = 0.1
    cell_size: int | None = None
    fit: tuple[int, int] | None = None
    view: tuple[int, int, int, int] | None = None
    follow: bool = False
    seamless: bool = False


class Picture:
    """The bytes of a PNG, an SVG or a GIF, which a notebook shows."""

    def __init__(self, data: bytes, format: str) -> None:
        self.data = data
        self.format = format

    def save(self, path: FileName) -> None:
        """Write a file, whole or not at all. It never replaces a pattern."""
        _native.save_picture(path, self.data)

    def __bytes__(self) -> bytes:
        return self.data

    def __repr__(self) -> str:
        return f"<Picture: {self.format}, {len(self.data)} bytes>"

    def _repr_html_(self) -> str:
        source = f"data:{MEDIA_TYPES[self.format]};base64,{base64.b64encode(self.data).decode()}"
        return f'<img src="{source}" style="image-rendering: pixelated">'
