"""The rule picker's presets, each with a picture of its starter in full swing."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

from game.formats.presets import Preset, presets
from game.life.geometry.cells import Area
from game.life.grid import Grid
from game.life.rules.rule import Rule
from game.modes.sandbox.history import Snapshot
from game.ui import theme
from game.ui.render import thumbnails
from game.ui.render.painter import CENTER
from game.ui.render.rect import Rect
from game.ui.widgets.scrolling import ScrollingList
from game.ui.widgets.switches import draw_options
from game.ui.widgets.widgets import Spot

if TYPE_CHECKING:
    from game.ui.screens.sandbox.screen import SandboxScreen

_COLUMNS, _CARD_HEIGHT = 4, 84
_SQUEEZED_HEIGHT = 75  # lets two rows into the smallest layout
_SHOW_ZOOM, _SHOW_EASING = 6, 0.9
_PICTURE = Area(-21, -15, 42, 30)
_WITH_STARTER, _RULE_ONLY = "Rule and starter", "Rule only"


class PresetCards:
    def __init__(self, screen: "SandboxScreen", change_rule: Callable[[Rule], None]) -> None:
        self._screen, self._sandbox, self._change_rule = screen, screen.sandbox, change_rule
        self._lists = {
            height: ScrollingList("presets", height) for height in (_CARD_HEIGHT, _SQUEEZED_HEIGHT)
        }
        self._mode = _WITH_STARTER

    def suggest_a_mode(self) -> None:
        """A starter takes the place of the board, but unasked only if nothing there is the player's."""
        is_spare = self._screen.shows_a_starter or not self._sandbox.grid.population
        self._mode = _WITH_STARTER if is_spare else _RULE_ONLY

    def _choose(self, preset: Preset) -> None:
        if self._mode == _RULE_ONLY:
            self._change_rule(preset.rule)
            return
        self._screen.open(Snapshot(Grid.of(preset.starter)))
        self._screen.start_show()
        if not preset.rule.extent:  # The view draws back as the starter grows.
            self._screen.view.camera.zoom_to(_SHOW_ZOOM, self._screen.free_area().center, _SHOW_EASING)
        if not self._sandbox.player:
            self._sandbox.set_speed(preset.speed)

    def draw(self, room: Rect) -> None:
        widgets = self._screen.widgets
        modes = (
            (_WITH_STARTER, "A preset opens a pattern that shows it off; undo brings your board back"),
            (_RULE_ONLY, "A preset changes the rule under the cells that you have"),
        )
        options = [(name, tip, partial(setattr, self, "_mode", name)) for name, tip in modes]
        draw_options(widgets, room._replace(height=28), options, self._mode)
        rows = [presets()[first : first + _COLUMNS] for first in range(0, len(presets()), _COLUMNS)]
        box = Rect(room.x - 2, room.y + 33, room.width + 14, room.height - 33)
        height = _CARD_HEIGHT if box.height >= len(rows) * _CARD_HEIGHT else _SQUEEZED_HEIGHT
        for members, row in self._lists[height].rows(widgets, box, rows):
            for column, preset in enumerate(members):
                width = row.width / _COLUMNS
                self._draw_card(preset, row._replace(x=row.x + column * width, width=width).grown(-1))

    def _draw_card(self, preset: Preset, card: Rect) -> None:
        painter, is_on = self._screen.painter, preset.rule == self._sandbox.grid.rule
        tip = f"{preset.rule}  ·  {preset.family}"
        is_lit = self._screen.widgets.declare(Spot(preset.name, card, partial(self._choose, preset), tip=tip))
        if is_on or is_lit:
            painter.box(card, theme.faded(theme.ACCENT, 0.2) if is_on else theme.RAISED, 8)
        frame = Rect(card.x + 3, card.y + 3, card.width - 6, card.height - 23)
        painter.box(frame, theme.BACKGROUND, 6)
        _picture_of(preset.name).draw(painter, frame.grown(-2))
        name, color = painter.shortened(preset.name, card.width, 12), theme.ACCENT if is_on else theme.TEXT
        painter.text(name, (card.center[0], card.bottom - 10), 12, color, align=CENTER)


@cache
def _picture_of(name: str) -> thumbnails.Thumbnail:
    grid = next(preset for preset in presets() if preset.name == name).at_its_best()
    cells, colors, _ = grid.within(_PICTURE)
    return thumbnails.Thumbnail(_PICTURE, cells, colors, grid.rule.is_hexagonal)
