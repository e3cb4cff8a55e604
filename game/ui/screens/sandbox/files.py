"""The sandbox's way in and out: open, save, export, the clipboard and the autosave."""

import io
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.errors import LifewakeError
from game.formats.catalog import PATTERN_SUFFIXES, RLE, parse_pattern, pattern_text
from game.formats.files import read_pattern, write_pattern
from game.formats.pictures import write_gif, write_png
from game.formats.text import read_text
from game.jobs import in_thread
from game.life.geometry.cells import Box
from game.life.grid import Grid
from game.life.pattern import Pattern
from game.modes.sandbox.history import Snapshot
from game.store import autosave
from game.ui.screens.sandbox.autosaver import Autosaver
from game.ui.screens.sandbox.file_picker import Picker, SavePicker, ending_in, latest_folder, write_or_ask
from game.ui.screens.sandbox.forms import number_dialog
from game.ui.widgets.dialog import Choice, Dialog

if TYPE_CHECKING:
    from game.ui.screens.sandbox.screen import SandboxScreen

# X11 hands over more than about this only in pieces, which pyglet cannot do.
_MOST_COPIED = 100_000  # cells
_MOST_PASTED = 1_000_000  # The stamp is moved under the pointer in every frame.


class Files:
    def __init__(self, screen: "SandboxScreen") -> None:
        self._screen, self._sandbox, self._window = screen, screen.sandbox, screen.window
        self._tell = screen.window.notices.add
        self.autosaver = Autosaver(screen.sandbox, self._tell)
        self._path: Path | None = None

    # Opening

    def ask_open(self) -> None:
        self._pick("Open a pattern", "Open", self._folder(), PATTERN_SUFFIXES, self.open_file)

    def open_file(self, path: Path) -> None:
        notices: list[str] = []

        def opened(grid: Grid) -> None:
            self.autosaver.save_now()  # The board that gives way stays among the last few autosaves.
            self._screen.open(Snapshot(grid))
            self._note_file(path)
            about = " by ".join(filter(None, (grid.caption.name or path.name, grid.caption.author)))
            self._tell(f"Opened {about[:200]}", is_good=True)
            for notice in notices:
                self._tell(notice)

        self._screen.work(
            "Opening", in_thread(lambda: Grid.of(read_pattern(str(path), notices.append))), opened
        )

    def offer_autosave(self) -> None:
        for newer in autosave.from_newer_versions()[:1]:
            self._tell(f"{newer} was saved by a newer Lifewake, and is left as it is.")
        if (path := autosave.latest()) is None:
            return
        try:
            when = time.strftime("%Y-%m-%d at %H:%M", time.localtime(path.stat().st_mtime))
        except OSError:  # Another copy of the game has just taken it.
            return

        def restored(board: Snapshot) -> None:
            self._screen.open(board)
            if self.autosaver.save_now():
                autosave.put_away(path)

        def decline() -> None:
            autosave.put_away(path)
            self._screen.close_dialog()

        restore = Choice(
            "Restore it",
            lambda: self._screen.work("Opening", in_thread(partial(autosave.read, path)), restored),
        )
        message = f"You left a board unsaved on {when}."
        self._screen.show_dialog(
            Dialog("Carry on?", [restore, Choice("Start fresh", decline)], self._screen.close_dialog, message)
        )

    # Saving and exporting

    def ask_save(self) -> None:
        start = self._folder() / (self._stem() + RLE.suffixes[0])
        picker = SavePicker(
            start, self._window.places.recent, partial(write_or_ask, self._screen, self._save, self.ask_save)
        )
        self._screen.show_dialog(picker.dialog("Save the board", "Save", self._screen.close_dialog))

    def ask_export(self) -> None:
        choices = [
            Choice("Picture", partial(self._ask_destination, "Export a picture", ".png", self._export_png)),
            Choice("Animation", self._ask_generations),
            Choice("Cancel", self._screen.close_dialog),
        ]
        what = "the selection" if self._screen.toolbox.selection.area else "what is in view"
        message = f"A PNG of {what}, or a GIF of it running on from this generation."
        self._screen.show_dialog(Dialog("Export", choices, self._screen.close_dialog, message))

    def _ask_generations(self) -> None:
        def chosen(generations: int) -> None:
            self._ask_destination("Export an animation", ".gif", partial(self._export_gif, generations))

        self._screen.show_dialog(number_dialog("How many generations?", "Next", 120, chosen, self._screen))

    def _save(self, path: Path) -> None:
        grid = self._sandbox.grid.copy()
        losses = (
            ["A pattern file cannot keep walls or crates."] if self._sandbox.world.terrain.blocked else []
        )

        def saved(_: None) -> None:
            self._note_file(path, is_whole=not losses)
            self._tell(f"Saved {path}", is_good=True)
            for loss in losses:
                self._tell(loss.removeprefix(f"{path}: "))

        self._screen.work(
            "Saving", in_thread(lambda: write_pattern(grid.pattern(), path, losses.append)), saved
        )

    def _export_png(self, path: Path) -> None:
        job = in_thread(partial(write_png, self._sandbox.grid.copy(), path, self._framed()))
        self._screen.work("Exporting", job, lambda _: self._tell(f"Saved {path}", is_good=True))

    def _export_gif(self, generations: int, path: Path) -> None:
        job = write_gif(self._sandbox.grid, path, generations, self._framed())
        self._screen.work("Exporting", job, lambda _: self._tell(f"Saved {path}", is_good=True))

    def _framed(self) -> Box:
        camera, free = self._screen.view.camera, self._screen.free_area()
        if region := self._screen.toolbox.selection.region:
            return region.box(camera.lattice)
        return Box(*camera.to_board(free[:2]), free.width / camera.zoom, free.height / camera.zoom)

    def _ask_destination(self, title: str, suffix: str, write: Callable[[Path], None]) -> None:
        def chosen(path: Path) -> None:
            again = partial(self._ask_destination, title, suffix, write)
            write_or_ask(self._screen, write, again, ending_in(suffix, path))

        self._pick(title, "Save", self._folder() / (self._stem() + suffix), (suffix,), chosen)

    def _stem(self) -> str:
        return (self._path and self._path.name.split(".")[0]) or "board"

    def ask_library_folder(self, then: Callable[[Path], None]) -> None:
        self._pick(
            "Your pattern folder",
            "Use this folder",
            self._window.places.library_folder or self._folder(),
            (),
            then,
        )

    def _pick(
        self, title: str, deed: str, start: Path, suffixes: tuple[str, ...], choose: Callable[[Path], None]
    ) -> None:
        picker = Picker(start, suffixes, self._window.places.recent, choose)
        self._screen.show_dialog(picker.dialog(title, deed, self._screen.close_dialog))

    def _folder(self) -> Path:
        return latest_folder(self._window.places.recent)

    def _note_file(self, path: Path, is_whole: bool = True) -> None:
        self._path = path
        self._window.places.add_recent(path)
        if is_whole:
            self.autosaver.mark_safe()

    # The clipboard

    def copy(self, pattern: Pattern) -> bool:
        if not 0 < len(pattern.cells) <= _MOST_COPIED:
            self._tell(f"Select from 1 to {_MOST_COPIED:,} live cells to copy. For more, save a file.")
            return False
        # Without its grid, whose edge would cut the moved cells.
        moved = replace(pattern.placed((0, 0)), rule=replace(pattern.rule, extent=None))
        self._window.set_clipboard_text(pattern_text(moved, RLE, self._tell))
        self._tell(f"Copied {len(pattern.cells):,} cells as RLE", is_good=True)
        return True

    def pasted(self) -> Pattern | None:
        if not (text := self._window.clipboard()).strip():
            self._tell(
                "The clipboard has no text, or more than can be passed. Open a large pattern as a file."
            )
            return None
        try:
            text = read_text(io.BytesIO(text.encode(errors="replace")))
            rule = replace(self._sandbox.grid.rule, extent=None)
            pattern = parse_pattern(
                text, lambda notice: self._tell(f"The clipboard: {notice}"), usual_rule=rule
            )
        except LifewakeError as error:
            self._tell(f"The clipboard has no pattern that can be read: {error}")
            return None
        if not 0 < len(pattern.cells) <= _MOST_PASTED:
            self._tell(f"A paste takes from 1 to {_MOST_PASTED:,} cells. For more, open a file.")
            return None
        return pattern
