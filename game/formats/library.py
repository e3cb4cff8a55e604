"""The named patterns that ship in `patterns/`, one folder for each kind."""

from functools import cache
from pathlib import Path

from game.resources import PATTERNS

_FAVORITES = ("glider", "gosper-glider-gun", "acorn", "pulsar")
_KINDS = ("scenes", "spaceships", "guns", "growth", "methuselahs", "showpieces", "oscillators", "still-lifes")


@cache
def library_files() -> dict[str, Path]:
    """Each library pattern's file, by name."""
    return {path.stem: path for path in sorted(PATTERNS.glob("*/*.rle"))}


def is_showpiece(file: Path) -> bool:
    """Whether a file is one of the library's patterns that take HashLife and a billion generations to see."""
    return file.parent == PATTERNS / "showpieces"


def files_in_order() -> list[Path]:
    """The library's files in the order for browsing: a few favorites, and then kind by kind."""
    files = library_files()
    ranks = {kind: rank for rank, kind in enumerate(_KINDS)}
    by_kind = sorted(files.values(), key=lambda file: ranks.get(file.parent.name, len(ranks)))
    return list(dict.fromkeys([*(files[name] for name in _FAVORITES), *by_kind]))
