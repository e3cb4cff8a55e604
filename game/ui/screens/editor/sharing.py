"""A level's way out to other people and in from them: as a file, or through the clipboard."""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.disk import replace_file
from game.errors import LifewakeError
from game.formats.text import read_text
from game.modes.campaign.level import Level
from game.modes.campaign.reading import parse_level, read_level
from game.modes.campaign.writing import text_of
from game.store import own_levels
from game.ui.screens.sandbox.file_picker import Picker, ending_in, latest_folder, write_or_ask
from game.ui.screens.screen import Screen
from game.ui.widgets.dialog import Choice, Dialog

_SUFFIX = ".toml"
# X11 hands over more than about this only in pieces, which pyglet cannot do.
_MOST_COPIED = 200_000  # characters


def ask_to_share(screen: Screen, level: Level) -> None:
    close, tell, text = partial(screen.show_dialog, None), screen.window.notices.add, text_of(level)

    def copy() -> None:
        if len(text) > _MOST_COPIED:
            tell("This level is too large for the clipboard. Save it as a file.")
            return
        screen.window.set_clipboard_text(text)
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
        write_or_ask(screen, write, pick, ending_in(_SUFFIX, path))

    pick = partial(
        _pick, screen, "Save the level", "Save", own_levels.file_name_for(level.name) + _SUFFIX, chosen
    )
    message = "It is plain text, which anyone with Lifewake can add under My levels."
    message += "" if level.solution else " You have not won it yet, so it has no solution or par."
    choices = [Choice("Copy", copy), Choice("Save a file", pick), Choice("Cancel", close)]
    screen.show_dialog(Dialog("Share the level", choices, close, message))


def add_to_own(screen: Screen, level: Level) -> None:
    try:
        screen.window.notices.add(own_levels.add(level), is_good=True)
    except LifewakeError as error:
        screen.window.notices.add(str(error))


def ask_for_file(screen: Screen, take: Callable[[Level], None]) -> None:
    def chosen(path: Path) -> None:
        try:
            level = read_level(path)
        except LifewakeError as error:
            screen.window.notices.add(str(error))
        else:
            screen.show_dialog(None)
            take(level)

    _pick(screen, "Add a level", "Add", "", chosen)


def paste(screen: Screen, take: Callable[[Level], None]) -> None:
    if not (text := screen.window.clipboard()).strip():
        screen.window.notices.add("The clipboard has no text. Copy a level first.")
        return
    try:
        level = parse_level(read_text(io.BytesIO(text.encode(errors="replace"))))
    except LifewakeError as error:
        screen.window.notices.add(f"The clipboard does not hold a level: {error}")
    else:
        take(level)


def _pick(screen: Screen, title: str, deed: str, name: str, choose: Callable[[Path], None]) -> None:
    folder = latest_folder(screen.window.places.recent)
    picker = Picker(folder / name, (_SUFFIX,), (), choose)
    screen.show_dialog(picker.dialog(title, deed, partial(screen.show_dialog, None)))
