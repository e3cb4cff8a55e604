"""What every mode's pause dialog has: all the keys, the assists that are on, and the way to the settings."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.store.settings import Preferences
from game.ui import theme
from game.ui.render.painter import CENTER
from game.ui.render.rect import Rect
from game.ui.widgets import legend
from game.ui.widgets.dialog import Choice, Dialog
from game.ui.widgets.widgets import Widgets

KeyHints = Callable[[], list[tuple[str, str]]]  # asked in each frame, as the device may change

_KEYS_HEIGHT, _LINE = 84, 24


def completed(dialog: Dialog, settings: Choice, chosen: Preferences, key_hints: KeyHints) -> Dialog:
    """Adds the common parts to a mode's own pause dialog."""
    choices = [*dialog.choices, settings]
    return replace(
        dialog,
        choices=choices,
        width=max(120 * len(choices), 600),
        body=partial(_draw_body, chosen, key_hints),
        body_height=_KEYS_HEIGHT + (legend.HEIGHT + 8) * chosen.color_glyphs + _LINE * bool(chosen.assists),
    )


def _draw_body(chosen: Preferences, key_hints: KeyHints, widgets: Widgets, rect: Rect) -> None:
    hints, x = key_hints(), rect.center[0]
    half = (len(hints) + 1) // 2
    for index, row in enumerate((hints[:half], hints[half:])):
        widgets.key_hints(row, (x, rect.y + 26 + 38 * index), has_backing=False)
    if chosen.color_glyphs:
        legend.draw_legend(widgets.painter, (x, rect.y + _KEYS_HEIGHT + 6 + legend.HEIGHT / 2))
    if chosen.assists:
        text = f"Assists: {', '.join(chosen.assists)}"
        widgets.painter.text(text, (x, rect.bottom - 8), 13, theme.DIM, align=CENTER)
