"""What endless mode shows: the flowers, the order, and where the next wave will come from."""

import math

from game.life.color.codes import CODES
from game.life.geometry.cells import Point
from game.modes.endless.endless_run import EndlessRun
from game.modes.endless.garden import BED, RECIPES
from game.modes.endless.pests import Pest
from game.modes.endless.waves import PACE
from game.sim.ticks import clock_time
from game.sim.vectors import Vec2d
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.cell_marks import Zone
from game.ui.render.flying.figures import draw_creature, draw_item
from game.ui.render.painter import RIGHT, Painter
from game.ui.render.rect import Rect
from game.ui.screens.playing.follow_camera import clear_of_hud
from game.ui.screens.playing.panels import TOP, draw_clock_panel, draw_panel
from game.ui.theme import faded
from game.ui.widgets import icons
from game.ui.widgets.widgets import GOALS_WIDTH, MARGIN

GARDEN = Zone(BED, "shield", theme.GREEN)
_PETAL, _POLLEN = (1.0, 0.72, 0.86, 1.0), theme.YELLOW


def draw_top(painter: Painter, endless_run: EndlessRun) -> None:
    panel = draw_panel(painter, Rect(MARGIN, TOP, GOALS_WIDTH, 76))
    painter.text(f"Wave {endless_run.wave.number}", (panel.x + 15, panel.y + 22), 18, theme.ACCENT, bold=True)
    for index, flower in enumerate(reversed(endless_run.garden.flowers)):
        center = panel.right - 24 - 22 * index, panel.y + 22
        if flower.is_standing:
            _draw_blossom(painter, center, 9, 0)
        else:
            icons.cross(painter, center, theme.DIM)
    painter.text("FLOWERS", (panel.right - 108, panel.y + 22), 11, theme.DIM, bold=True, align=RIGHT)
    _draw_order(painter, endless_run, panel)

    clock = draw_clock_panel(painter, 230)
    wave, is_coming = endless_run.wave, endless_run.is_wave_coming
    arrives = wave.arrives if is_coming else wave.next_arrives
    painter.text(clock_time(endless_run.seconds), (clock.x + 16, clock.center[1]), 16, bold=True)
    coming = (f"a {wave.boss}" if wave.boss else f"{len(wave.ships)} ships") if is_coming else "next wave"
    countdown = f"{coming} in {math.ceil((arrives - endless_run.world.grid.generation) / PACE)} s"
    color = theme.ORANGE if is_coming else theme.DIM
    painter.text(countdown, (clock.right - 16, clock.center[1]), color=color, bold=is_coming, align=RIGHT)


def _draw_order(painter: Painter, endless_run: EndlessRun, panel: Rect) -> None:
    x, y = panel.x + 15, panel.y + 54
    x += painter.text("Mix with a bead", (x, y), color=theme.DIM) + 22
    for name in endless_run.order.colors:
        color = theme.CELLS[CODES[name]]
        if name not in endless_run.order.wanted:
            icons.tick(painter, (x, y), color)
        else:
            _draw_bead(painter, (x, y), 9, name)
            radius = 6.5 if painter.shows_glyphs else 3.5
            for side, part in zip((-1, 1), RECIPES[name], strict=True):
                _draw_bead(painter, (x + 15 + radius / 2, y + side * (radius + 1)), radius, part)
        x += 48


def _draw_blossom(painter: Painter, center: Point, radius: float, turn: float) -> None:
    """No cell is pink or round, so no debris can be taken for a flower."""
    for petal in range(5):
        at = Vec2d(0.58 * radius, 0).rotated(turn + petal * math.tau / 5) + center
        painter.circle(at, 0.44 * radius, _PETAL, theme.BACKGROUND, 1)
    painter.circle(center, 0.34 * radius, _POLLEN)


def _draw_bead(painter: Painter, center: Point, radius: float, color: str) -> None:
    painter.circle(center, radius, theme.CELLS[CODES[color]])
    painter.glyph(center, 2 * radius, CODES[color])


def draw_field(painter: Painter, camera: Camera, endless_run: EndlessRun, time: float) -> None:
    frame, time = clear_of_hud(painter.screen), 0 if painter.is_calm else time
    for flower in endless_run.garden.standing:
        middle = camera.to_screen(flower.area.center)
        painter.glow(middle, 4 * camera.zoom, faded(_PETAL, 0.22))
        _draw_blossom(painter, middle, 1.25 * camera.zoom, time / 3)
    for pest in endless_run.world.all(Pest):
        draw_creature(painter, camera, pest, time)
        if not frame.holds(at := camera.to_screen(pest.body.position)):
            painter.circle(frame.nearest(at), 6, theme.CELLS[pest.color], theme.WHITE, 1.5)
    if eater := endless_run.upgrades.eater:
        with painter.fading(1 if endless_run.upgrades.is_eater_hungry else 0.35):
            draw_item(painter, camera.to_screen(eater), "eater", CODES["green"], camera.zoom)
    if endless_run.is_wave_coming:
        for ship in endless_run.wave.ships:
            code = int(ship.pattern.colors[0])
            color = faded(theme.CELLS[code], 0.95 if painter.is_calm else 0.65 + 0.3 * math.sin(6 * time))
            for step in range(2, 11):
                dot = Vec2d(*ship.heading) * step + ship.start
                painter.circle(camera.to_screen(dot), 2, faded(color, 1 - step / 12))
            edge = frame.nearest(camera.to_screen(ship.start))
            painter.triangle(edge, 24, color, math.atan2(*ship.heading[::-1]))
            painter.glyph(Vec2d(*ship.heading) * -3 + edge, 14, code)
