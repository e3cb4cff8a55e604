"""What every mode's pause dialog has: all the keys, the assists that are on, and the way to the settings."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from game.ui import theme
from game.ui.input.bindings import LEVEL, Intent
from game.ui.render.painter import CENTER
from game.ui.render.rect import Rect
from game.ui.widgets import legend
from game.ui.widgets.dialog import Choice, Dialog
from game.ui.widgets.widgets import Widgets

if TYPE_CHECKING:
    from game.ui.screens.playing.screen import PlayScreen

_KEYS_HEIGHT, _LINE = 84, 24


def completed(dialog: Dialog, screen: "PlayScreen") -> Dialog:
    chosen = screen.app.settings.now
    settings = Choice("Settings", screen.app.navigation.settings, screen.key_for(Intent.SETTINGS))
    choices = [*dialog.choices, settings]
    return replace(
        dialog,
        choices=choices,
        width=max(120 * len(choices), 600),
        body=partial(_draw_body, screen),
        body_height=_KEYS_HEIGHT + (legend.HEIGHT + 8) * chosen.color_glyphs + _LINE * bool(chosen.assists),
    )


def _draw_body(screen: "PlayScreen", widgets: Widgets, rect: Rect) -> None:
    chosen, x = screen.app.settings.now, rect.center[0]
    hints = [*screen.verb_hints(screen.world.settings.verbs), (screen.key_for(Intent.HURRY, LEVEL), "hurry")]
    half = (len(hints) + 1) // 2
    for index, row in enumerate((hints[:half], hints[half:])):
        widgets.key_hints(row, (x, rect.y + 26 + 38 * index), has_backing=False)
    if chosen.color_glyphs:
        legend.draw_legend(widgets.painter, (x, rect.y + _KEYS_HEIGHT + 6 + legend.HEIGHT / 2))
    if chosen.assists:
        text = f"Assists: {', '.join(chosen.assists)}"
        widgets.painter.text(text, (x, rect.bottom - 8), 13, theme.DIM, align=CENTER)
