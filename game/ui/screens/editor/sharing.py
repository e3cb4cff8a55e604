"""Giving a level to other people and taking one from them, as a file or through the clipboard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.disk import replace_file
from game.errors import LifewakeError
from game.formats.text import clean_text
from game.modes.campaign.level import Level
from game.modes.campaign.level_file import parse_level, read_level, text_of
from game.store import own_levels
from game.ui.app.services import Services
from game.ui.board_editor.dialogs import Dialogs
from game.ui.board_editor.file_picker import Picker, ending_in, latest_folder, write_or_ask
from game.ui.widgets.dialog import Choice, Dialog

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
        try:
            replace_file(path, text.encode())
        except LifewakeError as error:
            tell(str(error))
        else:
            tell(f"Saved {path}", is_good=True)
            close()

    def chosen(path: Path) -> None:
        write_or_ask(dialogs, write, pick, ending_in(_SUFFIX, path))

    name = own_levels.file_name_for(level.name) + _SUFFIX
    pick = partial(_pick, app, dialogs, "Save the level", "Save", name, chosen)
    message = "It is plain text, which anyone with Lifewake can add under My levels."
    message += "" if level.solution else " You have not won it yet, so it has no solution or par."
    choices = [Choice("Copy", copy), Choice("Save a file", pick), Choice("Cancel", close)]
    dialogs.show(Dialog("Share the level", choices, close, message))


def add_to_own(app: Services, level: Level) -> None:
    try:
        app.notices.add(own_levels.add(level), is_good=True)
    except LifewakeError as error:
        app.notices.add(str(error))


def ask_for_file(app: Services, dialogs: Dialogs, take: Callable[[Level], None]) -> None:
    def chosen(path: Path) -> None:
        try:
            level = read_level(path)
        except LifewakeError as error:
            app.notices.add(str(error))
        else:
            dialogs.close()
            take(level)

    _pick(app, dialogs, "Add a level", "Add", "", chosen)


def paste(app: Services, take: Callable[[Level], None]) -> None:
    if not (text := app.clipboard.read()).strip():
        app.notices.add("The clipboard has no text. Copy a level first.")
        return
    try:
        level = parse_level(clean_text(text))
    except LifewakeError as error:
        app.notices.add(f"The clipboard does not hold a level: {error}")
    else:
        take(level)


def _pick(
    app: Services, dialogs: Dialogs, title: str, button: str, name: str, choose: Callable[[Path], None]
) -> None:
    Picker(latest_folder(app.places.recent) / name, (_SUFFIX,), (), choose).show(dialogs, title, button)
