"""The former home of this name, until its users import it from `parsing`."""

from game.formats.parsing import without_scripts

__all__ = ["without_scripts"]
