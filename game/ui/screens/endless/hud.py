"""What endless mode shows: the flowers, the order, and where the next wave will come from."""

import math

from game.life.color.blends import wheel
from game.life.color.codes import CODES
from game.life.geometry.cells import Point
from game.modes.endless.endless_run import EndlessRun
from game.modes.endless.garden import BED
from game.modes.endless.waves import PACE, PRIMARIES
from game.sim.vectors import Vec2d
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.cell_marks import Zone
from game.ui.render.painter import RIGHT, Painter
from game.ui.render.rect import Rect
from game.ui.screens.playing.follow_camera import clear_of_hud
from game.ui.screens.playing.panels import TOP, draw_clock_panel, draw_panel
from game.ui.screens.score_table import clock_time
from game.ui.theme import faded
from game.ui.widgets import icons
from game.ui.widgets.widgets import GOALS_WIDTH, MARGIN

GARDEN = Zone(BED, "GARDEN", theme.GREEN)
_RECIPES = {wheel((a, b)): (a, b) for a in PRIMARIES for b in PRIMARIES if a < b}


def draw_top(painter: Painter, endless_run: EndlessRun) -> None:
    panel = draw_panel(painter, Rect(MARGIN, TOP, GOALS_WIDTH, 76))
    painter.text(f"Wave {endless_run.wave.number}", (panel.x + 15, panel.y + 22), 18, theme.ACCENT, bold=True)
    for index, flower in enumerate(reversed(endless_run.garden.flowers)):
        center = panel.right - 24 - 22 * index, panel.y + 22
        if flower.is_standing:
            painter.circle(center, 8, theme.CLEAR, theme.GREEN, 4)
        else:
            icons.cross(painter, center, theme.DIM)
    painter.text("FLOWERS", (panel.right - 108, panel.y + 22), 11, theme.DIM, bold=True, align=RIGHT)
    _draw_order(painter, endless_run, panel)

    clock = draw_clock_panel(painter, 230)
    wave, is_coming = endless_run.wave, endless_run.is_wave_coming
    arrives = wave.arrives if is_coming else wave.next_arrives
    painter.text(clock_time(endless_run.seconds), (clock.x + 16, clock.center[1]), 16, bold=True)
    coming = f"{len(wave.ships)} ships" if is_coming else "next wave"
    countdown = f"{coming} in {math.ceil((arrives - endless_run.world.grid.generation) / PACE)} s"
    color = theme.ORANGE if is_coming else theme.DIM
    painter.text(countdown, (clock.right - 16, clock.center[1]), color=color, bold=is_coming, align=RIGHT)


def _draw_order(painter: Painter, endless_run: EndlessRun, panel: Rect) -> None:
    x, y = panel.x + 15, panel.y + 54
    x += painter.text("Bring to the garden", (x, y), color=theme.DIM) + 22
    for name in endless_run.order.colors:
        color = theme.CELLS[CODES[name]]
        if name not in endless_run.order.wanted:
            icons.tick(painter, (x, y), color)
        else:
            _draw_bead(painter, (x, y), 9, name)
            radius = 6.5 if painter.shows_glyphs else 3.5
            for side, part in zip((-1, 1), _RECIPES.get(name, ()), strict=False):
                _draw_bead(painter, (x + 15 + radius / 2, y + side * (radius + 1)), radius, part)
        x += 44 if name in _RECIPES else 28


def _draw_bead(painter: Painter, center: Point, radius: float, color: str) -> None:
    painter.circle(center, radius, theme.CELLS[CODES[color]])
    painter.glyph(center, 2 * radius, CODES[color])


def draw_field(painter: Painter, camera: Camera, endless_run: EndlessRun, time: float) -> None:
    frame = clear_of_hud(painter.screen)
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
