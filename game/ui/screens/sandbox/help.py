"""The list of the sandbox's keys."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.life.analysis.isolated_run import unbounded
from game.life.rules.rule import LIFE
from game.sim.commands import Verb
from game.ui import theme
from game.ui.input.bindings import COLORS, DIRECTIONS, SANDBOX, SANDBOX_WITH_CHARACTER, Intent
from game.ui.render.rect import Rect
from game.ui.screens.sandbox.rule_panel import in_words
from game.ui.widgets.dialog import Choice, Dialog
from game.ui.widgets.widgets import Widgets

if TYPE_CHECKING:
    from game.ui.screens.sandbox.screen import SandboxScreen

Columns = dict[str, list[tuple[list[str], str]]]

_ROW = 29


def _columns(screen: "SandboxScreen") -> Columns:
    def keys(*intents: Intent) -> list[str]:
        return [screen.key_for(intent, SANDBOX) for intent in intents]

    return {
        "Time and view": [
            (keys(Intent.PLAY), "play or pause"),
            (keys(Intent.STEP), "step"),
            (keys(Intent.STEP_BACK), "step back"),
            (keys(Intent.SLOWER, Intent.FASTER), "speed"),
            (keys(Intent.RESET), "reset"),
            (keys(Intent.GO_TO), "go to"),
            ([screen.keys_for(DIRECTIONS, SANDBOX)], "pan"),
            (keys(Intent.ZOOM_OUT, Intent.ZOOM_IN), "zoom"),
            (keys(Intent.FIT, Intent.FOLLOW), "fit, follow"),
            (keys(Intent.EXPORT), "export"),
            (keys(Intent.HOST), "host"),
        ],
        "Editing": [
            (keys(Intent.USE_TOOL), "use the tool"),
            (keys(Intent.QUICK_ERASE), "erase"),
            (keys(Intent.DRAW, Intent.ERASE, Intent.PAN), "draw, erase, pan"),
            ([screen.keys_for(COLORS, SANDBOX)], "color"),
            (keys(Intent.BRUSH, Intent.BLEND), "brush, blend"),
            (keys(Intent.LINE, Intent.RECTANGLE), "line, rectangle"),
            (keys(Intent.WALL, Intent.CRATE), "walls, crates"),
            (keys(Intent.UNDO), "undo"),
            (keys(Intent.SEARCH), "find a pattern"),
            (keys(Intent.CLEAR), "clear"),
            (keys(Intent.RULE), "change the rule"),
        ],
        "Selections": [
            (keys(Intent.SELECT), "select"),
            (keys(Intent.COPY), "copy"),
            (keys(Intent.PASTE), "paste"),
            (keys(Intent.TURN_LEFT, Intent.TURN_RIGHT), "turn"),
            (keys(Intent.FLIP_ACROSS, Intent.FLIP_DOWN), "flip"),
            (keys(Intent.RECOLOR), "recolor"),
            (keys(Intent.DELETE), "delete"),
            (keys(Intent.FILL), "random fill"),
            (keys(Intent.IDENTIFY, Intent.CENSUS), "identify, census"),
            (keys(Intent.MAKE_LEVEL), "make a level"),
        ],
        "The character": [
            (keys(Intent.CHARACTER), "drop in, lift out"),
            *(([key], deed) for key, deed in screen.verb_hints(set(Verb))),
            ([screen.key_for(Intent.STEP, SANDBOX_WITH_CHARACTER)], "step"),
            (keys(Intent.HEALTH, Intent.ARMOR), "health, armor"),
            (keys(Intent.HARDY), "hardy"),
        ],
    }


def help_dialog(screen: "SandboxScreen") -> Dialog:
    rule = screen.sandbox.grid.rule
    life = "A cell with two or three neighbors lives on. An empty place with exactly three gives birth."
    message = f"{life if unbounded(rule) == LIFE else in_words(rule)} A newborn mixes its parents' colors."
    return keys_dialog(screen, "The sandbox", message, partial(_columns, screen))


def keys_dialog(
    screen: "SandboxScreen", title: str, message: str, columns: Columns | Callable[[], Columns]
) -> Dialog:
    """Given as a function, the keys follow a visit to the settings."""
    present = columns if callable(columns) else lambda: columns
    return Dialog(
        title,
        [Choice("Close", screen.close_dialog), Choice("Settings", screen.window.navigation.settings)],
        on_back=screen.close_dialog,
        message=message,
        width=940,
        body=lambda widgets, rect: _draw_keys(present(), widgets, rect),
        body_height=44 + _ROW * max(map(len, present().values())),
    )


def _draw_keys(columns: Columns, widgets: Widgets, rect: Rect) -> None:
    for column, (heading, rows) in enumerate(columns.items()):
        left = rect.x + 10 + column * rect.width / len(columns)
        widgets.painter.text(heading, (left, rect.y + 26), 14, theme.ACCENT, bold=True)
        for row, (keys, deed) in enumerate(rows):
            x, y = left, rect.y + 56 + _ROW * row
            for key in keys:
                x += widgets.key_cap(key, (x, y)) + 4
            widgets.painter.text(deed, (max(left + 92, x + 2), y), color=theme.DIM)
