"""The named patterns that ship in `patterns/`, one folder for each kind."""

from functools import cache
from pathlib import Path

from game.resources import PATTERNS


@cache
def library_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(PATTERNS.glob("*/*.rle"))}
