"""The list of the sandbox's keys."""

from game.play.command import Verb
from game.ui import theme
from game.ui.drawing.dialog import Choice, Dialog
from game.ui.drawing.rect import Rect
from game.ui.drawing.widgets import Action, Widgets
from game.ui.input.bindings import SANDBOX, Device, Intent, verb_hints, verb_label

_ROW = 29


def _keys(*intents: Intent) -> list[str]:
    return [SANDBOX[intent].label for intent in intents]


_COLUMNS = {
    "Time and view": [
        (_keys(Intent.PLAY), "play or pause"),
        (_keys(Intent.STEP), "step"),
        (_keys(Intent.STEP_BACK), "step back"),
        (_keys(Intent.SLOWER, Intent.FASTER), "speed"),
        (_keys(Intent.RESET), "reset"),
        (_keys(Intent.GO_TO), "go to"),
        ([verb_label(Verb.MOVE, Device.MOUSE)], "pan"),
        (_keys(Intent.EXPORT), "export"),
        (_keys(Intent.ZOOM_OUT, Intent.ZOOM_IN), "zoom"),
        (_keys(Intent.FIT, Intent.FOLLOW), "fit, follow"),
    ],
    "Editing": [
        (["Drag"], "draw"),
        (["Right drag"], "erase"),
        (_keys(Intent.DRAW, Intent.ERASE, Intent.PAN), "draw, erase, pan"),
        (["1 to 7"], "color"),
        (_keys(Intent.BRUSH, Intent.BLEND), "brush, blend"),
        (_keys(Intent.LINE, Intent.RECTANGLE), "line, rectangle"),
        (_keys(Intent.WALL, Intent.CRATE), "walls, crates"),
        (_keys(Intent.UNDO), "undo"),
        (_keys(Intent.SEARCH), "find a pattern"),
        (_keys(Intent.CLEAR), "clear"),
    ],
    "Selections": [
        (_keys(Intent.SELECT), "select"),
        (_keys(Intent.COPY), "copy"),
        (_keys(Intent.PASTE), "paste"),
        (_keys(Intent.TURN_LEFT, Intent.TURN_RIGHT), "turn"),
        (_keys(Intent.FLIP_ACROSS, Intent.FLIP_DOWN), "flip"),
        (_keys(Intent.RECOLOR), "recolor"),
        (_keys(Intent.DELETE), "delete"),
        (_keys(Intent.FILL), "random fill"),
        (_keys(Intent.IDENTIFY, Intent.CENSUS), "identify, census"),
    ],
    "The character": [
        (_keys(Intent.CHARACTER), "drop in, lift out"),
        *(([key], deed) for key, deed in verb_hints(set(Verb), Device.MOUSE)),
        (["Tab"], "step"),
        (["Hold click"], "clear freely"),
        (_keys(Intent.HEALTH, Intent.ARMOR), "health, armor"),
    ],
}


def help_dialog(close: Action) -> Dialog:
    return Dialog(
        "The sandbox",
        [Choice("Close", close)],
        on_back=close,
        message="A cell with two or three neighbors lives on. An empty place with exactly three gives birth, "
        "in a mix of its parents' colors.",
        width=940,
        body=_draw_keys,
        body_height=44 + _ROW * max(map(len, _COLUMNS.values())),
    )


def _draw_keys(widgets: Widgets, rect: Rect) -> None:
    for column, (heading, rows) in enumerate(_COLUMNS.items()):
        left = rect.x + 10 + column * rect.width / len(_COLUMNS)
        widgets.painter.text(heading, (left, rect.y + 26), 14, theme.ACCENT, bold=True)
        for row, (keys, deed) in enumerate(rows):
            x, y = left, rect.y + 56 + _ROW * row
            for key in keys:
                x += widgets.key_cap(key, (x, y)) + 4
            widgets.painter.text(deed, (left + 92, y), color=theme.DIM)
