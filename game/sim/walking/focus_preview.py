"""What a player in focus could do next, and what each choice would lead to."""

from typing import NamedTuple

import numpy as np

from game.jobs import Job
from game.life.color.codes import DEAD, NAMES, name_of
from game.life.edits import Edit
from game.life.geometry.cells import Area, Box, Cell, as_array
from game.life.geometry.lattice import lattice_of
from game.life.grid import Grid
from game.sim.commands import Verb
from game.sim.events import Reason
from game.sim.terrain import Terrain
from game.sim.walking import health
from game.sim.walking.forecast import FORECAST_RADIUS, Fate, Forecast, forecasting
from game.sim.walking.player import Player
from game.sim.walking.tuning import POINTS_PER_CELL

_NEAR_MISS = 0.2  # an aim this near a live cell still means that cell


class FocusOption(NamedTuple):
    """A move that a player in focus could make, as the cells that it would change."""

    verb: str
    changes: dict[Cell, int]
    thrown_over: dict[Cell, int]  # what was there before this focus's throws
    cracks: list[Cell]


class Preview(NamedTuple):
    """The forecast and the label that are shown for an option."""

    label: str
    box: Box  # around the cells that it is about
    forecast: Forecast | None


def focus_options(terrain: Terrain, player: Player) -> list[FocusOption]:
    """The likeliest first. Each includes the marks and throws that this focus has made so far."""
    cutter, grid, verbs, aim = player.cutter, terrain.grid, player.rules.verbs, player.aim
    if not cutter.is_focused:
        return []
    thrown = {cell: grid.color_at(cell) for cell in player.thrown_in_focus}

    def option(verb: str, cuts: list[Cell], more: dict[Cell, int]) -> FocusOption:
        dying = health.fragile(grid, cuts)
        return FocusOption(
            verb, thrown | more | dict.fromkeys(dying, DEAD), dict(player.thrown_in_focus), cuts
        )

    if aim and terrain.lattice.cell_at(aim) in thrown:
        return [option("let go", cutter.marks, {})]
    cuts, arc = cutter.planned if Verb.CUT in verbs else [], player.arc(terrain)
    found = [option("cut", cuts, {})] if cuts else []
    if arc and player.next_bead:
        is_on_a_cut = any(aim and terrain.lattice.gap_to(cell, aim) < _NEAR_MISS for cell in cuts)
        found.insert(int(is_on_a_cut), option("throw", cutter.marks, {arc.landing: player.next_bead}))
    if Verb.PULSE in verbs and player.pulses and (cleared := player.pulse_targets(terrain)):
        found.append(option("pulse", [], dict.fromkeys(cleared, DEAD)))
    return found or ([option("let go", [], {})] if thrown else [])


def refusal(terrain: Terrain, player: Player) -> list[Preview]:
    """Why focus has nothing to show for the aimed cell, if it has not."""
    cutter = player.cutter
    if not cutter.is_focused or cutter.target is None or cutter.target.cell in cutter.planned:
        return []
    reason = cutter.obstacle(cutter.target)
    label = "too far: move closer" if reason is Reason.TOO_FAR else str(reason)
    return [Preview(label, terrain.lattice.box_around(as_array([cutter.target.cell])), None)]


def previewing(grid: Grid, option: FocusOption) -> Job[Preview]:
    box_around = lattice_of(grid.rule).box_around
    if not option.changes:
        return Preview("hard: a cut only cracks it", box_around(as_array(option.cracks)), None)
    edit = _edit_of(option.changes)
    before = grid.excerpt(Area.bounding(edit.cells).grown(FORECAST_RADIUS))
    before.apply(_edit_of(option.thrown_over))
    cracked = [cell for cell in option.cracks if cell not in option.changes]
    future = yield from forecasting(before, edit, cracked)

    label = str(future.fate)
    if future.fate is Fate.DYES:
        colors = set(map(name_of, future.remains.values()))
        label += " " + ", ".join(name for name in NAMES if name in colors)
    elif future.removed and option.verb in ("cut", "pulse"):
        label += f"  ·  {future.removed * POINTS_PER_CELL:+}"
    label = label if option.verb == "cut" else f"{option.verb}: {label}"
    return Preview(label, box_around(as_array(future.pattern)), future)


def _edit_of(colors: dict[Cell, int]) -> Edit:
    return Edit(as_array(colors), np.array(list(colors.values()), np.uint8))
