"""Giving a level to other people and taking one from them, as a file or through the clipboard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.disk import replace_file
from game.formats.text import clean_text
from game.modes.campaign.level import Level
from game.modes.campaign.level_file import parse_level, read_level, text_of
from game.store import own_levels
from game.ui.app.services import Services
from game.ui.board_editor.dialogs import Dialogs
from game.ui.board_editor.file_picker import Picker, ending_in, latest_folder, write_or_ask
from game.ui.widgets.dialog import Choice

_SUFFIX = ".toml"
# X11 hands over more than about this only in pieces, which pyglet cannot do.
_MOST_COPIED = 200_000  # characters


def ask_to_share(app: Services, dialogs: Dialogs, level: Level) -> None:
    close, tell, text = dialogs.close, app.notices.add, text_of(level)

    def copy() -> None:
        if len(text) > _MOST_COPIED:
            tell("This level is too large for the clipboard. Save it as a file.")
            return
        app.clipboard.write(text)
        tell("Copied. A friend gets it with Paste, under My levels.", is_good=True)
        close()

    def write(path: Path) -> None:
        with app.notices.showing_errors():
            replace_file(path, text.encode())
            tell(f"Saved {path}", is_good=True)
            close()

    def chosen(path: Path) -> None:
        write_or_ask(dialogs, write, pick, ending_in(_SUFFIX, path))

    name = own_levels.file_name_for(level.name) + _SUFFIX
    pick = partial(_pick, app, dialogs, "Save the level", "Save", name, chosen)
    message = "It is plain text, which anyone with Lifewake can add under My levels."
    message += "" if level.solution else " You have not won it yet, so it has no solution or par."
    dialogs.ask("Share the level", message, Choice("Copy", copy), Choice("Save a file", pick))


def add_to_own(app: Services, level: Level) -> None:
    with app.notices.showing_errors():
        app.notices.add(own_levels.add(level), is_good=True)


def ask_for_file(app: Services, dialogs: Dialogs, take: Callable[[Level], None]) -> None:
    def chosen(path: Path) -> None:
        with app.notices.showing_errors():
            level = read_level(path)
            dialogs.close()
            take(level)

    _pick(app, dialogs, "Add a level", "Add", "", chosen)


def paste(app: Services, take: Callable[[Level], None]) -> None:
    if not (text := app.clipboard.read()).strip():
        app.notices.add("The clipboard has no text. Copy a level first.")
        return
    with app.notices.showing_errors("The clipboard does not hold a level: "):
        take(parse_level(clean_text(text)))


def _pick(
    app: Services, dialogs: Dialogs, title: str, button: str, name: str, choose: Callable[[Path], None]
) -> None:
    Picker(latest_folder(app.places.recent) / name, (_SUFFIX,), (), choose).show(dialogs, title, button)
