"""Copying a pattern to the system's clipboard, and reading one from it."""

from dataclasses import replace

from game.errors import LifewakeError
from game.formats.files import RLE, parse_pattern, pattern_text
from game.formats.text import clean_text
from game.life.pattern import Pattern
from game.life.rules.rule import Rule
from game.ui.app.services import Services

# X11 hands over more than about this only in pieces, which pyglet cannot do.
_MOST_COPIED = 100_000  # cells
_MOST_PASTED = 1_000_000  # The stamp is moved under the pointer in every frame.


def copy_pattern(app: Services, pattern: Pattern) -> bool:
    """Copies a pattern as RLE, or says why not. Returns whether it did."""
    tell = app.notices.add
    if not 0 < len(pattern.cells) <= _MOST_COPIED:
        tell(f"Select from 1 to {_MOST_COPIED:,} live cells to copy. For more, save a file.")
        return False
    # Without its grid, whose edge would cut the moved cells.
    moved = replace(pattern.placed((0, 0)), rule=replace(pattern.rule, extent=None))
    app.clipboard.write(pattern_text(moved, RLE, tell))
    tell(f"Copied {len(pattern.cells):,} cells as RLE", is_good=True)
    return True


def pasted_pattern(app: Services, usual_rule: Rule) -> Pattern | None:
    """Reads the pattern on the clipboard, or says why it cannot."""
    tell = app.notices.add
    if not (text := app.clipboard.read()).strip():
        tell("The clipboard has no text, or more than can be passed. Open a large pattern as a file.")
        return None
    try:
        pattern = parse_pattern(
            clean_text(text),
            lambda notice: tell(f"The clipboard: {notice}"),
            usual_rule=replace(usual_rule, extent=None),
            memory_limit=app.settings.memory_limit,
        )
    except LifewakeError as error:
        tell(f"The clipboard has no pattern that can be read: {error}")
        return None
    if not 0 < len(pattern.cells) <= _MOST_PASTED:
        tell(f"A paste takes from 1 to {_MOST_PASTED:,} cells. For more, open a file.")
        return None
    return pattern
