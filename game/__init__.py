"""Lifewake's public API is the names exported here. The subpackages are internal."""

from importlib import import_module
from typing import TYPE_CHECKING

from game.errors import LifewakeError

if TYPE_CHECKING:
    from game.api import census, identify, load, parse, save
    from game.board import Board

__all__ = ["Board", "LifewakeError", "census", "identify", "load", "parse", "save"]

# These bring in numba, which `lifewake --help` and the title menu should not wait for.
_HOMES = {"Board": "game.board"} | dict.fromkeys(("census", "identify", "load", "parse", "save"), "game.api")


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
