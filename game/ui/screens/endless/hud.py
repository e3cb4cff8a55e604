"""What endless mode shows: the flowers, the order, and where the next wave will come from."""

import math

from game.life.blends import wheel
from game.life.colors import CODES
from game.play.endless.garden import BED
from game.play.endless.siege import Siege
from game.play.endless.waves import PACE, PRIMARIES
from game.play.vectors import moved
from game.ui import theme
from game.ui.drawing import icons
from game.ui.drawing.painter import RIGHT, Painter
from game.ui.drawing.rect import Rect
from game.ui.drawing.widgets import MARGIN
from game.ui.screens.endless.lobby import clock_time
from game.ui.screens.playing.framing import clear_of_hud
from game.ui.screens.playing.panels import TOP, draw_panel
from game.ui.screens.playing.pointers import draw_zone
from game.ui.theme import faded
from game.ui.view.camera import Camera

_RECIPES = {wheel((a, b)): (a, b) for a in PRIMARIES for b in PRIMARIES if a < b}


def draw_top(painter: Painter, siege: Siege) -> None:
    panel = draw_panel(painter, Rect(MARGIN, TOP, 350, 76))
    painter.text(f"Wave {siege.wave.number}", (panel.x + 15, panel.y + 22), 18, theme.ACCENT, bold=True)
    for index, flower in enumerate(reversed(siege.garden.flowers)):
        center = panel.right - 24 - 22 * index, panel.y + 22
        painter.circle(center, 8, theme.CLEAR, theme.GREEN if flower.is_standing else theme.EDGE, 4)
    painter.text("FLOWERS", (panel.right - 108, panel.y + 22), 11, theme.DIM, bold=True, align=RIGHT)
    _draw_order(painter, siege, panel)

    clock = draw_panel(painter, Rect.around((painter.screen.center[0], TOP + 22), 230, 44))
    arrives = siege.wave.arrives if siege.is_wave_coming else siege.wave.next_arrives
    painter.text(clock_time(siege.seconds), (clock.x + 16, clock.center[1]), 16, bold=True)
    countdown = f"next wave in {math.ceil((arrives - siege.world.grid.generation) / PACE)} s"
    color = theme.ORANGE if siege.is_wave_coming else theme.DIM
    painter.text(countdown, (clock.right - 16, clock.center[1]), color=color, align=RIGHT)


def _draw_order(painter: Painter, siege: Siege, panel: Rect) -> None:
    x, y = panel.x + 15, panel.y + 54
    x += painter.text("Bring to the garden", (x, y), color=theme.DIM) + 22
    for name in siege.order.colors:
        color = theme.CELLS[CODES[name]]
        if name not in siege.order.wanted:
            icons.tick(painter, (x, y), color)
        else:
            painter.circle((x, y), 9, color)
            for side, part in zip((-5, 5), _RECIPES.get(name, ()), strict=False):
                painter.circle((x + 17, y + side), 3.5, theme.CELLS[CODES[part]])
        x += 44 if name in _RECIPES else 28


def draw_field(painter: Painter, camera: Camera, siege: Siege, time: float) -> None:
    draw_zone(painter, camera.rect_of(BED), "GARDEN", theme.GREEN)
    frame = clear_of_hud(painter.screen)
    if siege.is_wave_coming:
        for ship in siege.wave.ships:
            color = faded(theme.CELLS[int(ship.pattern.colors[0])], 0.65 + 0.3 * math.sin(6 * time))
            for step in range(2, 11):
                painter.circle(
                    camera.to_screen(moved(ship.start, ship.heading, step)), 2, faded(color, 1 - step / 12)
                )
            painter.triangle(
                frame.nearest(camera.to_screen(ship.start)), 24, color, math.atan2(*ship.heading[::-1])
            )
