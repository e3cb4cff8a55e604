"""The level map's page of the player's own levels, and those from friends."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.errors import LifewakeError
from game.modes.campaign.level import Level, LevelDraft
from game.modes.campaign.level_file import read_level
from game.store import own_levels
from game.store.own_levels import OwnLevel
from game.ui import theme
from game.ui.app.services import Services
from game.ui.board_editor.dialogs import Dialogs
from game.ui.render.painter import CENTER, RIGHT
from game.ui.render.rect import Rect
from game.ui.screens import level_cards
from game.ui.screens.editor import opening, sharing
from game.ui.screens.editor.playtest import playtest_screen
from game.ui.screens.level_cards import Picture
from game.ui.widgets.dialog import Choice, Dialog
from game.ui.widgets.widgets import Action, Spot

TITLE = "My levels"

_PER_PAGE = level_cards.COLUMNS * level_cards.ROWS


class Card(NamedTuple):
    """What is shown for one level file: its picture, or why it cannot be read."""

    file: OwnLevel | None
    picture: Picture | None = None
    error_text: str = ""


class MyLevels:
    """Lists the player's level files, with buttons to play, edit, share, add and delete them."""

    def __init__(self, app: Services, dialogs: Dialogs) -> None:
        self._app, self._widgets, self._dialogs = app, app.widgets, dialogs
        self._back = Choice(TITLE, app.navigation.my_levels)
        self._page = 0
        self._rescan()

    def _rescan(self) -> None:
        self.paths = own_levels.own_files()
        self._cards: dict[Path, Card] = {}

    def _card(self, path: Path) -> Card:
        """Reads a file when its card is first shown."""
        if path not in self._cards:
            try:
                file = OwnLevel.at(path)
                self._cards[path] = Card(file, level_cards.picture_of(file.draft) if file.draft else None)
            except LifewakeError as error:
                self._cards[path] = Card(None, error_text=str(error).removeprefix(f"{path}: "))
        return self._cards[path]

    # What the buttons do

    def paste(self) -> None:
        sharing.paste(self._app, self._add)

    def _add(self, level: Level) -> None:
        sharing.add_to_own(self._app, level)
        self._page = 0
        self._rescan()

    def _level_in(self, path: Path) -> Level | None:
        try:
            return read_level(path)
        except LifewakeError as error:
            self._app.notices.add(str(error))
            return None

    def _play(self, path: Path, file: OwnLevel) -> None:
        def keep(solved: Level) -> None:
            try:
                file.save(solved)
            except LifewakeError as error:
                self._app.notices.add(f"The solution is not saved. {error}")

        if level := self._level_in(path):
            # A level that has a solution keeps it here: it may be a friend's, and so is its par.
            self._app.navigation.show(
                lambda: playtest_screen(self._app, level, self._back, None if level.solution else keep)
            )

    def _share(self, path: Path) -> None:
        if level := self._level_in(path):
            sharing.ask_to_share(self._app, self._dialogs, level)

    def _ask_to_delete(self, path: Path, name: str) -> None:
        def delete() -> None:
            close()
            try:
                own_levels.delete(path)
            except LifewakeError as error:
                self._app.notices.add(str(error))
            self._rescan()

        close = self._dialogs.close
        choices = [Choice("Keep it", close), Choice("Delete it", delete)]
        self._dialogs.show(Dialog("Delete this level?", choices, close, f'"{name}" cannot be brought back.'))

    # Drawing

    def draw(self, room: Rect, buttons: Rect) -> None:
        painter, pages = self._app.painter, max(-(-len(self.paths) // _PER_PAGE), 1)
        self._page %= pages
        self._draw_buttons(buttons, pages)
        for path, place in zip(
            self.paths[self._page * _PER_PAGE :], level_cards.places_in(room), strict=False
        ):
            self._draw_card(path, place)
        if not self.paths:
            x, y = room.center
            painter.text("You have no levels of your own yet.", (x, y - 70), 22, bold=True, align=CENTER)
            advice = "Make one here or from the sandbox, or add a friend's from a file or the clipboard."
            painter.text(advice, (x, y - 36), 15, theme.DIM, align=CENTER)
            self._widgets.button(
                Spot("Make a level", Rect.around((x, y + 20), 200, 46), self._make), size=16, large=True
            )

    def _make(self) -> None:
        opening.edit(self._app, OwnLevel(), self._back)

    def _draw_buttons(self, row: Rect, pages: int) -> None:
        buttons: list[tuple[str, Action, str]] = [
            ("Paste", self.paste, "Add the level on the clipboard"),
            (
                "Add a file",
                partial(sharing.ask_for_file, self._app, self._dialogs, self._add),
                "Add a level from a .toml file",
            ),
            ("New level", self._make, "Open the editor on an empty map"),
        ]
        if pages > 1:
            turn = partial(setattr, self, "_page", self._page + 1)
            buttons.append((f"Page {self._page + 1} of {pages}", turn, "The next page"))
        right = row.right
        for name, action, tip in buttons:
            width = round(self._app.painter.width_of(name)) + 28
            rect = row._replace(x=right - width, width=width)
            self._widgets.button(
                Spot(name.split(" ")[0] if "Page" in name else name, rect, action, tip=tip), name
            )
            right = rect.x - 8

    def _draw_card(self, path: Path, place: Rect) -> None:
        painter, (file, picture, error_text) = self._app.painter, self._card(path)
        draft = file.draft if file else None
        name = draft.name if draft else path.name
        actions: dict[str, Action] = {}
        if file and draft:
            edit = partial(opening.edit, self._app, file, self._back)
            play: dict[str, Action] = {
                "Play": partial(self._play, path, file),
                "Edit": edit,
                "Share": partial(self._share, path),
            }
            actions = play if draft.has_something_to_do else {"Edit": edit}
        top = place._replace(height=place.height - 42)
        is_lit = bool(actions) and self._widgets.declare(Spot(path.stem, top, next(iter(actions.values()))))
        frame = level_cards.draw_card(painter, place, is_lit, picture)
        for index, line in enumerate(painter.wrapped(error_text, frame.width - 24)[:4] if error_text else ()):
            painter.text(line, (frame.x + 12, frame.y + 20 + 20 * index), color=theme.ORANGE)
        state, color = _state_of(draft)
        width = painter.text(state, (frame.right - 4, frame.bottom + 21), 13, color, align=RIGHT)
        painter.text(
            painter.shortened(name, frame.width - width - 20, 18, True),
            (frame.x + 4, frame.bottom + 21),
            18,
            bold=True,
        )
        actions["Delete"] = partial(self._ask_to_delete, path, name)
        stride = (frame.width + 6) / 4
        for index, (label, action) in enumerate(actions.items()):
            rect = Rect(
                frame.x + stride * (3 if label == "Delete" else index), frame.bottom + 40, stride - 6, 29
            )
            self._widgets.button(Spot(f"{label} {path.stem}", rect, action), label, 13)


def _state_of(draft: LevelDraft | None) -> tuple[str, theme.Color]:
    if draft is None:
        return "cannot be read", theme.ORANGE
    if not draft.has_something_to_do:
        return "needs a goal", theme.ORANGE
    return (f"par {draft.par}", theme.GREEN) if draft.solution else ("not won yet", theme.DIM)
