"""The body of the dialog that ends a run: the map of its whole flight, and its figures."""

import math
from itertools import pairwise

from game.life.geometry.cells import Box, Point
from game.modes.arcade.lands import land_number_at, land_of, site_of
from game.modes.arcade.run import ArcadeRun
from game.modes.arcade.tuning import LAND_WIDTH
from game.sim.events import Lost
from game.sim.vectors import Vec2d, between
from game.ui import theme
from game.ui.render.painter import CENTER, RIGHT, Painter
from game.ui.render.rect import Rect
from game.ui.render.scenery import accent_of
from game.ui.screens.arcade.offer import draw_upgrade_picture
from game.ui.screens.lobby import clock_time
from game.ui.widgets import icons
from game.ui.widgets.widgets import Widgets

HEIGHT = 240
_FIGURES_WIDTH = 250


def draw_results(run: ArcadeRun, new_finds: int, widgets: Widgets, rect: Rect) -> None:
    painter, progress = widgets.painter, run.progress
    _draw_map(painter, run, Rect(rect.x, rect.y + 10, rect.width - _FIGURES_WIDTH - 24, rect.height - 10))
    rows = {
        "Guardians beaten": progress.guardians,
        "Time": clock_time(progress.seconds),
        "Loops": f"{progress.loops:,}",
        "Fire caught": f"{progress.fire:,}",
        "Best catch": f"{progress.best_catch:,}",
        "New in the field guide": new_finds,
    }
    left = rect.right - _FIGURES_WIDTH
    for index, (name, value) in enumerate(rows.items()):
        painter.text(name, (left, rect.y + 24 + 27 * index), 15, theme.DIM)
        painter.text(str(value), (rect.right, rect.y + 24 + 27 * index), 15, bold=True, align=RIGHT)
    for index, upgrade in enumerate(progress.upgrades):
        row, column = divmod(index, 9)
        draw_upgrade_picture(painter, upgrade, Rect(left + 28 * column, rect.y + 184 + 28 * row, 22, 22))


def _draw_map(painter: Painter, run: ArcadeRun, frame: Rect) -> None:
    """The route in the color of each land, with the lands' borders and the guardians."""
    route: list[Point] = [(0, 0), *run.route, run.flyer.position]
    shown = run.progress.guardians + isinstance(run.outcome, Lost)
    sites = [site_of(run.seed, number)[0] for number in range(shown)]
    box, inner = Box.bounding([*route, *sites]).grown(20), frame.grown(-18)
    scale = min(inner.width / box.width, inner.height / box.height)

    def mapped(place: Point) -> Vec2d:
        return between(box.center, place) * scale + frame.center

    painter.box(frame, theme.BACKGROUND, 10, theme.EDGE)
    for land in range(1, min(run.farthest_land + 2, 12)):
        dots = round(math.tau * land * LAND_WIDTH * scale / 7)
        for at in (mapped(Vec2d(land * LAND_WIDTH, 0).rotated(math.tau * dot / dots)) for dot in range(dots)):
            if frame.grown(-4).holds(at):
                painter.circle(at, 1, theme.faded(accent_of(land_of(land).scenery), 0.5))
    for start, end in pairwise(route):
        painter.line(mapped(start), mapped(end), accent_of(land_of(land_number_at(end)).scenery), 1.6)
    for number, site in enumerate(sites):
        is_beaten = number < run.progress.guardians
        painter.circle(mapped(site), 9, theme.TEXT if is_beaten else theme.BACKGROUND, theme.TEXT, 1.5)
        ink = theme.BACKGROUND if is_beaten else theme.TEXT
        painter.text(str(number + 1), mapped(site), 11, ink, bold=True, align=CENTER)
    painter.circle(mapped((0, 0)), 3.5, theme.TEXT)
    icons.face(painter, mapped(route[-1]), theme.TEXT)
