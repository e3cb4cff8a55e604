"""The rule picker's presets, each with a picture of its starter once it has grown."""

from collections.abc import Callable
from functools import cache, partial

from game.formats.presets import Preset, presets
from game.life.geometry.cells import Area
from game.life.rules.rule import Rule
from game.ui import theme
from game.ui.render import thumbnails
from game.ui.render.painter import CENTER
from game.ui.render.rect import Rect
from game.ui.widgets.scrolling import ScrollingList
from game.ui.widgets.switches import draw_options
from game.ui.widgets.widgets import Spot, Widgets

_COLUMNS, _CARD_HEIGHT = 4, 84
_SQUEEZED_HEIGHT = 75  # lets two rows into the smallest layout
_PICTURE = Area(-21, -15, 42, 30)
_WITH_STARTER, _RULE_ONLY = "Rule and starter", "Rule only"


class PresetCards:
    """A card for each preset. A click calls `start`, or `change_rule` if only the rule is wanted."""

    def __init__(
        self, widgets: Widgets, change_rule: Callable[[Rule], None], start: Callable[[Preset], None]
    ) -> None:
        self.brings_starter = True
        self._widgets, self._change_rule, self._start = widgets, change_rule, start
        self._lists = {
            height: ScrollingList("presets", height) for height in (_CARD_HEIGHT, _SQUEEZED_HEIGHT)
        }

    def _choose(self, preset: Preset) -> None:
        if self.brings_starter:
            self._start(preset)
        else:
            self._change_rule(preset.rule)

    def draw(self, room: Rect, rule: Rule) -> None:
        widgets, chosen = self._widgets, _WITH_STARTER if self.brings_starter else _RULE_ONLY
        modes = (
            (_WITH_STARTER, "A preset opens a pattern that shows it off; undo brings your board back"),
            (_RULE_ONLY, "A preset changes the rule under the cells that you have"),
        )
        options = [
            (name, tip, partial(setattr, self, "brings_starter", name == _WITH_STARTER))
            for name, tip in modes
        ]
        draw_options(widgets, room._replace(height=28), options, chosen)
        rows = [presets()[first : first + _COLUMNS] for first in range(0, len(presets()), _COLUMNS)]
        box = Rect(room.x - 2, room.y + 33, room.width + 14, room.height - 33)
        height = _CARD_HEIGHT if box.height >= len(rows) * _CARD_HEIGHT else _SQUEEZED_HEIGHT
        for members, row in self._lists[height].rows(widgets, box, rows):
            for column, preset in enumerate(members):
                width = row.width / _COLUMNS
                card = row._replace(x=row.x + column * width, width=width).grown(-1)
                self._draw_card(preset, card, is_on=preset.rule == rule)

    def _draw_card(self, preset: Preset, card: Rect, is_on: bool) -> None:
        painter, tip = self._widgets.painter, f"{preset.rule}  ·  {preset.family}"
        is_lit = self._widgets.declare(Spot(preset.name, card, partial(self._choose, preset), tip=tip))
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
