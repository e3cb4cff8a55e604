"""The list of the sandbox's keys."""

from functools import partial

from game.life.analysis.isolated_run import unbounded
from game.life.rules.rule import LIFE
from game.ui.board_editor.editor import BoardEditor
from game.ui.board_editor.keys import Columns, Keys, show_help
from game.ui.board_editor.rule_panel import in_words
from game.ui.input.bindings import COLORS, DIRECTIONS, SANDBOX_WITH_CHARACTER, Intent
from game.ui.widgets.widgets import Action


def _columns(names: Keys) -> Columns:
    keys = names.each
    return {
        "Time and view": [
            (keys(Intent.PLAY), "play or pause"),
            (keys(Intent.STEP), "step"),
            (keys(Intent.STEP_BACK), "step back"),
            (keys(Intent.SLOWER, Intent.FASTER), "speed"),
            (keys(Intent.RESET), "reset"),
            (keys(Intent.GO_TO), "go to"),
            ([names.joined(DIRECTIONS)], "pan"),
            (keys(Intent.ZOOM_OUT, Intent.ZOOM_IN), "zoom"),
            (keys(Intent.FIT, Intent.FOLLOW), "fit, follow"),
            (keys(Intent.EXPORT), "export"),
            (keys(Intent.HOST), "host"),
        ],
        "Editing": [
            (keys(Intent.USE_TOOL), "use the tool"),
            (keys(Intent.QUICK_ERASE), "erase"),
            (keys(Intent.DRAW, Intent.ERASE, Intent.PAN), "draw, erase, pan"),
            ([names.joined(COLORS)], "color"),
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
            *(([key], verb) for key, verb in names.verbs()),
            ([names.label(Intent.STEP, SANDBOX_WITH_CHARACTER)], "step"),
            (keys(Intent.HEALTH, Intent.ARMOR), "health, armor"),
            (keys(Intent.HARDY), "hardy"),
        ],
    }


def show_sandbox_help(editor: BoardEditor, open_settings: Action) -> None:
    rule = editor.session.grid.rule
    life = "A cell with two or three neighbors lives on. An empty place with exactly three gives birth."
    message = f"{life if unbounded(rule) == LIFE else in_words(rule)} A newborn mixes its parents' colors."
    show_help(editor.dialogs, "The sandbox", message, partial(_columns, editor.keys), open_settings)
