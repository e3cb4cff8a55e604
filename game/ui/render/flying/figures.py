"""Draws flyers, creatures and items."""

import math

from game.life.geometry.cells import Box, Cells, Point
from game.play.catalog import specimen
from game.play.creatures import LOCKED_TIME, WARNING_TIME, Activity, Creature
from game.sim.flying.flyer import Flyer
from game.sim.vectors import Vec2d
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.figure import Figure
from game.ui.render.painter import CENTER, Painter
from game.ui.theme import WHITE, faded

_DRAWN_RADIUS = 1.55  # cells


def tint_of(key: int) -> theme.Color:
    return theme.SECOND_PLAYER if key else theme.ACCENT


def draw_badge(painter: Painter, at: Point, key: int) -> None:
    """The number of one of two players: round for the first, and square, as its beads are, for the second."""
    painter.box(Box.around(at, 20), tint_of(key), 3 if key else 10, theme.BACKGROUND, 1.5)
    painter.text(str(key + 1), at, 13, theme.BACKGROUND, bold=True, align=CENTER)


def draw_arc(
    painter: Painter, center: Point, radius: float, share: float, color: theme.Color, width: float
) -> None:
    """Part of a circle, clockwise from the top."""
    steps = math.ceil(share * 24)
    angles = (math.tau * share * step / steps for step in range(steps + 1 if steps else 0))
    points = [(center[0] + radius * math.sin(a), center[1] - radius * math.cos(a)) for a in angles]
    painter.path(points, color, width)


def draw_chevron(painter: Painter, tip: Point, way: Vec2d, size: float, color: theme.Color) -> None:
    """An open arrowhead. A triangle would not show which of three ways it points."""
    back, aside = tip - way.normalized() * size, way.perpendicular_normal() * size * 0.62
    painter.path([back + aside, tip, back - aside], color, size / 4)


def draw_cells(
    painter: Painter,
    cells: Cells,
    frame: Box,
    color: theme.Color,
    largest: float = 7,
    is_hollow: bool = False,
) -> None:
    """A small pattern, fitted into a frame."""
    (x, y), (left, top, width, height) = frame.center, Box.bounding(places := cells.tolist())
    side = min(frame.width / (width + 1), frame.height / (height + 1), largest)
    fill, edge = (theme.CLEAR, color) if is_hollow and side > 3.5 else (color, theme.CLEAR)
    for across, down in places:
        at = x + (across - left - width / 2) * side, y + (down - top - height / 2) * side
        painter.box(Box.around(at, side * 0.88), fill, side * 0.22, edge)


class FlyerFigure(Figure):
    """A flyer's looks."""

    def update(self, flyer: Flyer, is_threatened: bool, seconds: float) -> None:
        lean = flyer.body.velocity / flyer.traits.speed
        self.animate(lean, lean, is_threatened, seconds)

    def draw(
        self,
        painter: Painter,
        camera: Camera,
        flyer: Flyer,
        is_out: bool,
        tint: theme.Color = theme.ACCENT,
        place: Point | None = None,
    ) -> None:
        at, radius = (
            camera.to_screen(place or camera.place_of(flyer.body)),
            _DRAWN_RADIUS * max(camera.zoom * flyer.traits.scale, painter.screen.width / 190),
        )
        aura = theme.RED if flyer.hurt_for or is_out else tint
        self.draw_at(painter, at, radius, aura, flyer.hurt_for > flyer.traits.safety_time - 0.9 or is_out)
        if flyer.hurt_for:
            draw_arc(
                painter,
                at,
                1.9 * radius,
                min(flyer.safe_for / flyer.traits.safety_time, 1),
                faded(WHITE, 0.7),
                2,
            )


def draw_creature(painter: Painter, camera: Camera, creature: Creature, time: float) -> None:
    at, color = Vec2d(*camera.point_of(creature.body)), theme.CELLS[creature.color]
    size, ahead = creature.body.radius * camera.zoom, creature.facing
    if creature.activity is Activity.APPEARING:
        left = max(creature.time_left / WARNING_TIME, 0)
        radius = size * (1.4 + 3 * left * (not painter.is_calm))
        painter.circle(at, radius, theme.CLEAR, faded(WHITE, 0.9 - 0.6 * left), 2)
    painter.glow(at, 2.6 * size, faded(color, 0.4 if creature.is_awake else 0.15))
    if creature.threat and creature.activity is Activity.AIMING:
        is_locked, end = creature.time_left <= LOCKED_TIME, at + ahead * creature.threat * camera.zoom
        painter.line(at, end, faded(color, 0.3 if is_locked else 0.1), 2 * size)
        painter.line(at, end, faded(WHITE, 0.85 if is_locked else 0.3), 1.5)
    for shape in creature.shapes(time):
        points = [at + (ahead * x + ahead.perpendicular() * y) * size for x, y in shape.points]
        match shape.kind:
            case "line":
                painter.path(points, theme.BACKGROUND, 6)
                painter.path(points, theme.mixed(color, WHITE, 0.35 * creature.is_awake), 2.6)
            case "dot":
                painter.circle(points[0], shape.size * size, color)
            case "hexagon":
                painter.hexagon(points[0], shape.size * size, theme.BACKGROUND, 2, color, 2.6)
            case "dart":
                painter.triangle(points[0], (shape.size + 0.8) * size, theme.BACKGROUND, ahead.angle)
                painter.triangle(points[0], shape.size * size, theme.mixed(color, WHITE, 0.6), ahead.angle)
    if creature.activity is Activity.RESTING:
        for star in range(3):
            angle = time * 5 + star * math.tau / 3
            painter.circle(at + Vec2d(1.1 * math.cos(angle), 0.35 * math.sin(angle) - 1.7) * size, 2, WHITE)


def draw_item(painter: Painter, at: Point, name: str, code: int, radius: float, is_next: bool = True) -> None:
    """An item in a bubble, in the hand or in the air."""
    color = theme.CELLS[code]
    painter.circle(at, radius, faded(theme.PANEL, 0.85), color, 2.2 if is_next else 1.2)
    draw_cells(painter, specimen(name).cells, Box.around(at, 1.2 * radius), color, radius / 4)
    if painter.shows_glyphs:
        badge = at[0] + 0.75 * radius, at[1] - 0.75 * radius
        painter.circle(badge, 8, color)
        painter.glyph(badge, 16, code)
