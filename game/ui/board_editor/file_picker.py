"""Choosing a file or a folder, inside the game."""

import os
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path

from game.formats.archive import natural_order
from game.formats.files import PATTERN_SUFFIXES
from game.formats.saving import WRITERS, Writer, writer_for
from game.life.color.codes import WHITE
from game.life.geometry.cells import Box
from game.ui import theme
from game.ui.board_editor.dialogs import Dialogs
from game.ui.board_editor.previews import Preview, Previews, thumbnail_of
from game.ui.platforms.drives import drives
from game.ui.render.painter import CENTER, RIGHT
from game.ui.widgets.dialog import Choice, Dialog
from game.ui.widgets.scrolling import ScrollingList
from game.ui.widgets.text_field import TextField
from game.ui.widgets.widgets import Action, Spot, Widgets

_ROW, _ROWS, _SIDE = 28, 10, 200
_FORMATS_HEIGHT, _PREVIEW = 42, 190
_MOST_FOLDERS, _MOST_FILES = 2000, 20_000


def entries_of(folder: Path, suffixes: tuple[str, ...]) -> list[tuple[str, bool]]:
    """Lists the subfolders and then the files with these suffixes, each with whether it is a folder."""
    with os.scandir(folder) as entries:
        found = [(entry.name, entry.is_dir()) for entry in entries if not entry.name.startswith(".")]
    wanted = [(name, is_folder) for name, is_folder in found if is_folder or name.lower().endswith(suffixes)]
    return sorted(wanted, key=lambda entry: (not entry[1], natural_order(entry[0])))


def files_under(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """Lists the files with these suffixes in a folder, and then in its subfolders, as far as is quick."""
    found: list[Path] = []
    waiting = deque([folder])
    for _ in range(_MOST_FOLDERS):
        if not waiting or len(found) > _MOST_FILES:
            break
        with suppress(OSError) if (parent := waiting.popleft()) != folder else nullcontext():
            for name, is_folder in entries_of(parent, suffixes):
                if not (is_folder and (parent / name).is_symlink()):
                    (waiting if is_folder else found).append(parent / name)
    return found


def latest_folder(recent: Sequence[Path]) -> Path:
    return recent[0].parent if recent else Path.cwd()


def ending_in(suffix: str, path: Path) -> Path:
    return path if path.suffix.lower() == suffix else path.with_name(path.name + suffix)


def write_or_ask(dialogs: Dialogs, write: Callable[[Path], None], back: Action, path: Path) -> None:
    """Writes at once, unless a file is in the way."""
    if os.path.lexists(path):
        choices = [Choice("Keep it", back), Choice("Replace it", partial(write, path))]
        dialogs.show(Dialog("That file exists", choices, back, str(path)))
    else:
        write(path)


class Picker:
    """A dialog that picks a file with one of some suffixes or, given none, the folder that it shows."""

    def __init__(
        self,
        start: Path,
        suffixes: tuple[str, ...],
        recent: Sequence[Path],
        choose: Callable[[Path], None],
        opens: bool = False,
    ) -> None:
        """One that `opens` patterns shows a preview, and Enter takes the first match."""
        self._previews = Previews() if opens else None
        self.field = TextField(start.name if suffixes and start.suffix else "", "A name or a path")
        self._unfiltered = self.field.text  # A name that was not typed hides nothing.
        self._suffixes, self._recent, self._choose = suffixes, recent, choose
        self._drives = drives()
        self._list = ScrollingList("files", _ROW)
        self._show(start.parent if self.field.text else start)

    def show(self, dialogs: Dialogs, title: str, button: str) -> None:
        accept, height = Choice(button, self._accept), _ROW * _ROWS + 84
        dialogs.ask(
            title,
            "",
            accept,
            width=760 + _PREVIEW * bool(self._previews),
            body=self._draw,
            body_height=height,
            field=self.field,
        )

    def _show(self, folder: Path) -> None:
        self._folder, self._list.first, self._error = Path(os.path.abspath(folder)), 0, ""  # noqa: PTH100
        self._words: list[str] = []
        try:
            self._entries = entries_of(self._folder, self._suffixes)
        except OSError as error:
            self._entries, self._error = [], f"This folder cannot be read: {error.strerror}."
        # A drive's root has no parent, so the drives take the place of `..`.
        self._above = (self._folder == self._folder.parent and self._drives) or [".."]

    def _accept(self) -> None:
        typed = self.field.text.strip()
        path = self._folder / os.path.expanduser(typed)  # noqa: PTH111 (Path's raises for an unknown user)
        if self._previews and typed and not os.path.lexists(path) and (matches := self._matches()):
            path = self._folder / matches[0][0]
        if not os.path.isdir(path):  # noqa: PTH112 (Path's raises for a name that is too long)
            self._choose(path)
        elif typed:
            self._show(path)
            self.field.replace("")
        elif not self._suffixes:
            self._choose(path)

    def _enter(self, name: str) -> None:
        if self._words:
            self.field.replace("")
        self._show(self._folder / name)

    def _pick(self, name: str) -> None:
        """Puts a name in the field, or accepts it on a second click."""
        if self.field.text == name:
            self._accept()
        else:
            self.field.replace(name)
            self._unfiltered = name

    def _matches(self) -> list[tuple[str, bool]]:
        """The entries that have every word typed. After a click, those that had them before it."""
        if self.field.text != self._unfiltered:
            self._words = self.field.text.casefold().split()
        return [entry for entry in self._entries if all(word in entry[0].casefold() for word in self._words)]

    def _pick_recent(self, path: Path) -> None:
        if self._folder != path.parent:
            self._show(path.parent)
            self.field.replace("")
        self._pick(path.name)

    def _draw(self, widgets: Widgets, rect: Box) -> None:
        painter = widgets.painter
        places: list[tuple[str, Action]] = [("Home", partial(self._show, Path.home()))]
        if self._drives:
            places.append(("Drives", partial(self._show, Path(self._folder.anchor))))
        places += [(path.name, partial(self._pick_recent, path)) for path in self._recent]
        painter.text("Places and recent files", (rect.x + 8, rect.y + 16), 13, theme.DIM)
        for index, (name, action) in enumerate(places):
            row = Box(rect.x, rect.y + 34 + _ROW * index, _SIDE - 12, _ROW)
            _draw_row(widgets, Spot(f"Recent {name}", row, action), name)

        box = Box(
            rect.x + _SIDE,
            rect.y + 34,
            rect.width - _SIDE - _PREVIEW * bool(self._previews),
            rect.height - 84,
        )
        entries = self._matches()
        shown_file = self.field.text if (self.field.text, False) in entries else None
        shown = painter.shortened(str(self._folder)[-200:][::-1], box.width, 13)[::-1]
        painter.text(shown, (box.x + 4, rect.y + 16), 13, theme.DIM)
        painter.box(box.grown(3), theme.BACKGROUND, 8)
        rows = [*((name, True) for name in self._above), *entries]
        for (name, is_folder), row in self._list.rows(widgets, box, rows):
            if not is_folder and widgets.pointer and row.holds(widgets.pointer):
                shown_file = name
            action = partial(self._enter, name) if is_folder else partial(self._pick, name)
            color = theme.ACCENT if is_folder else theme.TEXT
            _draw_row(widgets, Spot(name, row, action), name.rstrip("/") + "/" * is_folder, color)
        if self._words and not shown_file:
            shown_file = next((name for name, is_folder in entries if not is_folder), None)
        if self._previews:
            frame = Box(box.right + 16, box.y - 3, _PREVIEW - 16, _PREVIEW - 16)
            _draw_preview(
                widgets, frame, self._previews.of(self._folder / shown_file) if shown_file else None
            )
        if self._error:
            below = min(len(rows), _ROWS - 1) + 0.5
            painter.text(self._error, (box.x + 48, box.y + below * _ROW), color=theme.ORANGE)
        widgets.text_field("File name", Box(box.x - 3, box.bottom + 14, box.width + 6, 34), self.field)


class SavePicker(Picker):
    """A picker that also offers the pattern formats. The name's ending is the choice, so it can be typed."""

    def __init__(self, start: Path, recent: Sequence[Path], choose: Callable[[Path], None]) -> None:
        self._chosen = writer_for(start) or WRITERS[0]
        suffixes = tuple(suffix for suffix in PATTERN_SUFFIXES if writer_for(Path(f"name{suffix}")))
        super().__init__(start, suffixes, recent, lambda path: choose(self._completed(path)))

    @property
    def _writer(self) -> Writer:
        return writer_for(Path(self.field.text.strip())) or self._chosen

    def _completed(self, path: Path) -> Path:
        return path if writer_for(path) else path.with_name(path.name + self._chosen.suffixes[0])

    def _use(self, writer: Writer) -> None:
        name = self.field.text.strip()
        stem = next((name[: -len(end)] for end in self._suffixes if name.lower().endswith(end)), name)
        self._chosen = writer
        self.field.replace(stem and stem + writer.suffixes[0])

    def _draw(self, widgets: Widgets, rect: Box) -> None:
        super()._draw(widgets, rect._replace(height=rect.height - _FORMATS_HEIGHT))
        x, y, painter = rect.x, rect.bottom - 30, widgets.painter
        painter.text(self._writer.about, (rect.right, y + 15), 13, theme.DIM, align=RIGHT)
        for writer in WRITERS:
            button = Box(x, y, painter.width_of(writer.name) + 22, 30)
            spot = Spot(writer.name, button, partial(self._use, writer), is_option=True)
            widgets.flat_button(spot, writer.name, is_on=writer is self._writer)
            x = button.right + 4


def _draw_preview(widgets: Widgets, frame: Box, preview: Preview | None) -> None:
    painter, x = widgets.painter, frame.center[0]
    painter.box(frame, theme.BACKGROUND, 8)
    if preview is None:
        return
    if preview.dots:
        thumbnail_of(preview.dots, WHITE).draw(painter, frame.grown(-10))
    painter.text(preview.name, (x, frame.bottom + 18), 13, bold=True, align=CENTER, room=frame.width)
    lines = [
        line
        for text in (preview.fact, preview.tip)
        if text
        for line in painter.wrapped(text, frame.width, 12)
    ]
    for index, line in enumerate(lines[:6]):
        painter.text(line, (x, frame.bottom + 38 + 17 * index), 12, theme.DIM, align=CENTER)


def _draw_row(widgets: Widgets, spot: Spot, label: str, color: theme.Color = theme.TEXT) -> None:
    widgets.highlight(spot._replace(is_option=True), radius=6)
    widgets.painter.text(
        label, (spot.rect.x + 8, spot.rect.center[1]), color=color, room=spot.rect.width - 16
    )
