"""The HUD's status panel: hull, cuts, focus and pulses."""

from collections.abc import Container

from game.sim import tuning
from game.sim.commands import Verb
from game.sim.player import Player
from game.ui import theme
from game.ui.render.painter import RIGHT
from game.ui.render.rect import Rect
from game.ui.widgets.widgets import MARGIN, Widgets

_GAP = 16
_FOCUS_WIDTH = 44


def draw_status(widgets: Widgets, player: Player, verbs: Container[Verb]) -> Rect:
    """Draws the panel in the bottom left corner. Returns the room that is left beside it."""
    painter, cutter = widgets.painter, player.cutter
    pip = 26 if cutter.capacity <= tuning.CHARGES + 1 else 11
    pulses = max(player.traits.pulses, player.pulses)
    widths = {
        "HULL": 19 * player.traits.hull,
        "CUTS": pip * cutter.capacity * (Verb.CUT in verbs),
        "FOCUS": _FOCUS_WIDTH * (Verb.FOCUS in verbs),
        "PULSE": 20 * pulses * (Verb.PULSE in verbs),
    }
    starts, x = {}, MARGIN + 13.0
    for label, width in widths.items():
        if width:
            starts[label] = x + painter.width_of(label, 11, bold=True) + 8
            x = starts[label] + width + _GAP
    panel = Rect(MARGIN, painter.screen.bottom - 60, x - MARGIN - 4, 46)
    y = panel.center[1]
    painter.box(panel, theme.faded(theme.PANEL, 0.92), 12, theme.EDGE)
    for label, start in starts.items():
        painter.text(label, (start - 7, y), 11, theme.DIM, bold=True, align=RIGHT)

    for index in range(player.traits.hull):
        fill = theme.TEXT if index < player.character.hull else theme.CLEAR
        painter.circle((starts["HULL"] + 8 + 19 * index, y), 7, fill, theme.TEXT, 1.5)
    for index in range(cutter.capacity if "CUTS" in starts else 0):
        charge = cutter.charges - len(cutter.marks) - index
        color = theme.ACCENT if charge >= 1 else theme.faded(theme.ACCENT, 0.4)
        widgets.meter(Rect(starts["CUTS"] + pip * index, y - 6, pip - 4, 12), charge, color)
    if "FOCUS" in starts:
        widgets.meter(Rect(starts["FOCUS"], y - 4, _FOCUS_WIDTH, 8), cutter.meter, theme.VIOLET)
    for index in range(pulses if "PULSE" in starts else 0):
        charge = min(max(player.pulse_charge / tuning.COLLAPSES_PER_PULSE - index, 0), 1)
        center = starts["PULSE"] + 8 + 20 * index, y
        painter.circle(center, 8, theme.CLEAR, theme.YELLOW if charge == 1 else theme.WALL_EDGE, 1.5)
        if charge:
            painter.circle(center, 5.5 * charge, theme.faded(theme.YELLOW, 1 if charge == 1 else 0.6))

    return panel._replace(x=panel.right + 8, width=painter.screen.right - panel.right - 16)
