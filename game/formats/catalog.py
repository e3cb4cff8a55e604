"""The former home of these names, until their users import them from `files`."""

from game.formats.files import (
    PATTERN_SUFFIXES,
    RLE,
    WRITERS,
    Writer,
    exercise_readers,
    parse_pattern,
    pattern_text,
)

__all__ = [
    "PATTERN_SUFFIXES",
    "RLE",
    "WRITERS",
    "Writer",
    "exercise_readers",
    "parse_pattern",
    "pattern_text",
]
