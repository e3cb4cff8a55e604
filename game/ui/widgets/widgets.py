"""Buttons and panels. Drawing one also declares it, and input goes to those of the last frame drawn."""

import math
from collections.abc import Callable
from typing import NamedTuple

from game.life.geometry.cells import Box, Point
from game.ui import theme
from game.ui.render.painter import CENTER, Painter
from game.ui.theme import Color
from game.ui.widgets.icons import Icon
from game.ui.widgets.text_field import TextField

Action = Callable[[], object]

MARGIN = 16
GOALS_WIDTH = 350  # the panel at the top left in play
KEY_HEIGHT = 22
_NUDGE = 0.05  # of a slider's length


class Spot(NamedTuple):
    """A part of the screen that responds to the pointer or the menu keys, in place of the board under it."""

    name: str
    rect: Box
    action: Action | None = None
    drag: Callable[[Point], None] | None = None
    tip: str = ""
    key: str = ""
    is_option: bool = False  # part of a form: pointing at it does not take Enter from the main button
    on_grab: Action | None = None
    scroll: Callable[[float], None] | None = None
    field: TextField | None = None
    nudge: Callable[[float], None] | None = None  # takes left and right, as -1 and 1


class Widgets:
    """The immediate-mode controls, which are drawn each frame and get the pointer and the menu keys."""

    def __init__(self, painter: Painter, on_action: Action) -> None:
        self._on_action = on_action
        self.painter = painter
        self.spots: list[Spot] = []  # of the last frame
        self._declared: list[Spot] = []  # of the frame being drawn
        self.pointer: Point | None = None
        self.selected: str | None = None  # the button that Enter presses
        self.typing_in: TextField | None = None
        self._pressed: Spot | None = None

    def start_over(self, selected: str | None = None) -> None:
        """Forgets the last frame's widgets, which belong to a screen or dialog that is gone."""
        self.spots, self.selected, self._pressed = [], selected, None
        self.typing_in = None

    # Drawing

    def panel(self, rect: Box, edge: Color = theme.EDGE) -> None:
        self.painter.box(rect, theme.PANEL, 12, edge)
        self._declared.append(Spot("", rect))

    def declare(self, spot: Spot) -> bool:
        """Adds a widget that its caller draws, and returns whether to draw it lit."""
        self._declared.append(spot)
        is_hovered = self.pointer is not None and spot.rect.holds(self.pointer)
        return spot.name == self.selected or (is_hovered and (spot.is_option or not self.selected))

    def highlight(self, spot: Spot, is_on: bool = False, radius: float = 8) -> None:
        """Adds a widget with no frame, and draws its background if it is lit or switched on."""
        if self.declare(spot) or is_on:
            self.painter.box(spot.rect, theme.faded(theme.ACCENT, 0.2) if is_on else theme.RAISED, radius)

    def button(self, spot: Spot, label: str | None = None, size: float = 14, large: bool = False) -> None:
        is_lit = self.declare(spot)
        if is_lit and large:
            self.painter.box(spot.rect, theme.ACCENT, 12)
        else:
            fill = theme.RAISED if is_lit or large else theme.PANEL
            self.painter.box(spot.rect, fill, 12, theme.ACCENT if is_lit else theme.EDGE)
        color = theme.BACKGROUND if is_lit and large else theme.TEXT
        self.painter.text(label or spot.name, spot.rect.center, size, color, bold=large, align=CENTER)

    def tab(self, spot: Spot, is_open: bool) -> None:
        is_lit = self.declare(spot)
        fill = theme.mixed(theme.PANEL, theme.ACCENT, 0.16) if is_open else theme.PANEL
        self.painter.box(spot.rect, fill, 12, theme.ACCENT if is_lit else theme.EDGE)
        color = theme.ACCENT if is_open else theme.TEXT
        self.painter.text(spot.name, spot.rect.center, 15, color, bold=is_open, align=CENTER)

    def flat_button(self, spot: Spot, face: Icon | str, is_on: bool = False) -> None:
        """Draws a button inside a panel, with no frame of its own."""
        self.highlight(spot, is_on)
        color = theme.ACCENT if is_on else theme.TEXT
        if isinstance(face, str):
            self.painter.text(face, spot.rect.center, 14 if len(face) > 1 else 18, color, align=CENTER)
        else:
            self.painter.remembered(face, spot.rect.center, color)

    def slider(
        self,
        name: str,
        rect: Box,
        share: float,
        change: Callable[[float], None],
        tip: str = "",
        on_grab: Action | None = None,
    ) -> None:
        def drag(point: Point) -> None:
            change(min(max((point[0] - rect.x) / rect.width, 0), 1))

        def nudge(way: float) -> None:
            change(min(max(share + way * _NUDGE, 0), 1))

        is_lit = self.declare(Spot(name, rect.grown(8), drag=drag, tip=tip, on_grab=on_grab, nudge=nudge))
        self.meter(Box.around(rect.center, rect.width, 6), share)
        knob = rect.x + rect.width * share, rect.center[1]
        self.painter.circle(knob, 8.5 if is_lit else 7, theme.ACCENT if is_lit else theme.TEXT)

    def text_field(self, name: str, rect: Box, field: TextField) -> None:
        self.declare(Spot(name, rect, drag=lambda _point: setattr(self, "typing_in", field), field=field))
        field.draw(self.painter, rect, has_keys=self.typing_in is field)

    def meter(self, rect: Box, share: float, color: Color = theme.ACCENT) -> None:
        self.painter.box(rect, theme.EDGE, 4)
        if share > 0:
            self.painter.box(rect._replace(width=rect.width * min(share, 1)), color, 4)

    def paragraph(
        self, text: str, center: Point, width: float, size: float, color: Color = theme.TEXT
    ) -> None:
        lines = self.painter.wrapped(text, width, size)
        for index, line in enumerate(lines):
            y = center[1] + (index - (len(lines) - 1) / 2) * (size + 4)
            self.painter.text(line, (center[0], y), size, color, align=CENTER)

    def key_width(self, key: str) -> float:
        return max(self.painter.width_of(key, 12, bold=True) + 14, KEY_HEIGHT) if key else 0

    def key_cap(self, key: str, left: Point, color: Color = theme.TEXT) -> float:
        if not key:
            return 0
        rect = Box(left[0], left[1] - KEY_HEIGHT / 2, self.key_width(key), KEY_HEIGHT)
        self.painter.box(rect, theme.RAISED, 5, theme.WALL_EDGE)
        self.painter.text(key, rect.center, 12, color, bold=True, align=CENTER)
        return rect.width

    def key_hints(
        self, hints: list[tuple[str, str]], center: Point, room: float = math.inf, has_backing: bool = True
    ) -> None:
        """Draws a row of keys, each with what it does. The last are left out if there is no room."""
        shown, room = tuple((key, label) for key, label in hints if key), min(room, self.painter.screen.width)
        self.painter.remembered(self._draw_hints, shown, center, room, has_backing)

    def _draw_hints(
        self,
        painter: Painter,
        hints: tuple[tuple[str, str], ...],
        center: Point,
        room: float,
        has_backing: bool,
    ) -> None:
        gap = 16
        widths = [self.key_width(key) + 7 + painter.width_of(label) + gap for key, label in hints]
        while hints and sum(widths) > room:
            hints, widths = hints[:-1], widths[:-1]
        x = center[0] - (sum(widths) - gap) / 2
        if hints and has_backing:
            painter.box(Box.around(center, sum(widths), 34), theme.faded(theme.BACKGROUND, 0.92), 10)
        for (key, label), width in zip(hints, widths, strict=True):
            painter.text(label, (x + self.key_cap(key, (x, center[1])) + 6, center[1]), color=theme.DIM)
            x += width

    def cover(self, dimming: float) -> None:
        """Dims and disables all that is drawn so far, for a dialog to go on top."""
        if dimming:
            self.painter.box(self.painter.screen, theme.faded(theme.BACKGROUND, dimming))
        self._declared = [Spot("", self.painter.screen)]

    def end_frame(self) -> None:
        self.spots, self._declared = self._declared, []
        self._draw_tooltip()

    def _draw_tooltip(self) -> None:
        spot = self.spot_at(self.pointer)
        if spot is None or not spot.tip or self._pressed:
            return
        screen, text_width = self.painter.screen, self.painter.width_of(spot.tip, 13)
        width = text_width + 22 + (self.key_width(spot.key) + 6 if spot.key else 0)
        x, y = spot.rect.center
        if spot.rect.right < 80 < spot.rect.y:
            x = spot.rect.right + 14 + width / 2
        else:
            y = spot.rect.bottom + 24 if y < screen.height / 2 else spot.rect.y - 30
        rect = Box.around((min(max(x, width / 2 + 8), screen.width - width / 2 - 8), y), width, 32)
        self.painter.box(rect, theme.BACKGROUND, 8, theme.WALL_EDGE)
        self.painter.text(spot.tip, (rect.x + 10, y), 13)
        if spot.key:
            self.key_cap(spot.key, (rect.x + text_width + 21, y), theme.ACCENT)

    # Input

    def spot_at(self, point: Point | None) -> Spot | None:
        return next((spot for spot in reversed(self.spots) if point and spot.rect.holds(point)), None)

    @property
    def board_pointer(self) -> Point | None:
        """Where the pointer is, if it is over the board and not over a widget."""
        return None if self.spot_at(self.pointer) else self.pointer

    def point_at(self, point: Point) -> None:
        self.pointer = point
        if self._pressed and self._pressed.drag:
            self._pressed.drag(point)
        elif self.selected and (spot := self.spot_at(point)) and spot.action and not spot.is_option:
            self.selected = spot.name

    def press(self, point: Point) -> None:
        self._pressed = self.spot_at(point)
        if self._pressed and self._pressed.on_grab:
            self._pressed.on_grab()
        self.point_at(point)

    def release(self, point: Point | None) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and pressed.action and point and pressed.rect.holds(point):
            self._on_action()
            pressed.action()

    def scroll(self, point: Point, notches: float) -> bool:
        """Scrolls the list under the pointer, and returns whether one took the wheel."""
        for spot in self.spots:
            if spot.scroll and spot.rect.holds(point):
                spot.scroll(-notches)
                return True
        return False

    def next_field(self) -> None:
        """Moves the keyboard to the next text field, or to the buttons after the last one."""
        fields = [None, *(spot.field for spot in self.spots if spot.field)]
        index = fields.index(self.typing_in) if self.typing_in in fields else -1
        self.typing_in = fields[(index + 1) % len(fields)]

    def confirm(self) -> None:
        for spot in self.spots:
            if spot.name == self.selected and spot.action:
                self._on_action()
                spot.action()
                return

    def select_toward(self, direction: Point) -> None:
        choices = [spot for spot in self.spots if spot.action or spot.nudge]
        present = next((spot for spot in choices if spot.name == self.selected), None)
        if present is None:
            self.selected = choices[0].name if choices else None
            return
        if present.nudge and direction[0]:
            present.nudge(direction[0])
            return

        distances = {}
        for spot in choices:
            x, y = (a - b for a, b in zip(spot.rect.center, present.rect.center, strict=True))
            if (ahead := x * direction[0] + y * direction[1]) > 1:
                distances[spot] = ahead + 3 * abs(x * direction[1] - y * direction[0])
        self.selected = min(distances, key=distances.__getitem__, default=present).name
