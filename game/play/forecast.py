"""What a cut or a throw leads to, found by running the board on with it and without it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from game.life.analysis import INFLUENCE, motion_of, objects_near
from game.life.edits import Edit
from game.life.geometry import Area, Cell, as_array, as_set
from game.life.grid import Grid
from game.play.tuning import FORECAST_LEAST, FORECAST_MOST

Mask = NDArray[np.bool_]

_PATTERN_RADIUS = 16  # in a soup, the pattern that a cell belongs to ends here
FORECAST_RADIUS = _PATTERN_RADIUS + 2 * FORECAST_MOST  # nothing farther from an edit can matter
_LONGEST_PERIOD = 15
_WIDEST_GAP = 7  # between the halves of a pentadecathlon
_MOST_TO_IDENTIFY = 100


class Fate(StrEnum):
    DIES = "dies"
    HEALS = "heals"
    SETTLES = "settles"
    LAUNCHES = "launches"
    BLOOMS = "blooms"
    DYES = "dyes"


@dataclass(frozen=True)
class Forecast:
    fate: Fate
    removed: int  # live cells fewer than in the untouched future
    pattern: frozenset[Cell]  # what is being changed, as it is now
    swept: frozenset[Cell]  # every cell that its descendants pass through
    remains: Mapping[Cell, int]  # its descendants at the end, and their colors

    @property
    def is_collapse(self) -> bool:
        return self.fate is Fate.DIES and self.removed > 0


def forecast(grid: Grid, edit: Edit) -> Forecast:
    """Follows the edited pattern's own descendants, so that a crash elsewhere does not change its label."""
    near = Area.bounding(edit.cells).grown(_PATTERN_RADIUS)
    view, edited = near.grown(FORECAST_MOST), as_set(edit.cells)
    pattern = _pattern_at(edited, as_set(grid.within(near).cells))
    untouched = grid.crop(view.grown(FORECAST_MOST))
    touched = untouched.copy()
    touched.apply(edit)
    only_dyes = touched.population == untouched.population and bool(edit.colors.all())

    history = [_mask_of(pattern, view) & (touched.picture(view) > 0)]
    fate, removed = Fate.DYES if only_dyes else None, 0
    for generation in range(1, FORECAST_MOST + 1):
        untouched.step()
        touched.step()
        with_edit, without = touched.picture(view) > 0, untouched.picture(view) > 0
        descendants = _spread(history[-1]) & with_edit
        is_steady = any(np.array_equal(descendants, earlier) for earlier in history[-2:])
        if not is_steady or generation == 1:
            removed = untouched.population - touched.population
        history.append(descendants)
        if not descendants.any() or ((is_steady or only_dyes) and generation >= FORECAST_LEAST):
            break
        if not only_dyes and np.array_equal(with_edit, without) and _outlives(touched, view, descendants):
            fate, removed = Fate.HEALS, 0
            break

    remains, colors = _cells_of(history[-1], view), touched.picture(view)
    return Forecast(
        fate or _fate(pattern, remains),
        removed,
        pattern,
        swept=_cells_of(np.any(history, axis=0), view),
        remains={(x, y): int(colors[y - view.y, x - view.x]) for x, y in remains},
    )


def _pattern_at(edited: set[Cell], live: set[Cell]) -> frozenset[Cell]:
    """The cells that belong with the edited ones. Some oscillators come apart into pieces in some phases."""
    closest = frozenset[Cell]().union(*objects_near(edited, live | edited))
    tried: set[frozenset[Cell]] = set()
    for gap in range(INFLUENCE, _WIDEST_GAP + 1):
        group = frozenset[Cell]().union(*objects_near(edited, live, gap))
        if len(group) > _MOST_TO_IDENTIFY:
            break
        if group and group not in tried and motion_of(group, _LONGEST_PERIOD):
            return closest | group
        tried.add(group)
    return closest


def _outlives(grid: Grid, view: Area, cells: Mask) -> bool:
    """Whether anything is left of these cells a while on. What was dying anyway does not heal."""
    future = grid.copy()
    for _ in range(FORECAST_LEAST // 2):
        future.step()
        cells = _spread(cells) & (future.picture(view) > 0)
    return bool(cells.any())


def _fate(pattern: frozenset[Cell], remains: frozenset[Cell]) -> Fate:
    if not remains:
        return Fate.DIES
    if len(remains) > _MOST_TO_IDENTIFY:
        return Fate.BLOOMS
    motions = [motion_of(group, _LONGEST_PERIOD) for group in objects_near(remains, remains)]
    if all(motions) and any(motion and motion.travels for motion in motions):
        return Fate.LAUNCHES
    return Fate.SETTLES if all(motions) and len(remains) <= 1.5 * len(pattern) else Fate.BLOOMS


def _spread(mask: Mask) -> Mask:
    """The cells and their neighbors."""
    wide = mask.copy()
    wide[:, 1:] |= mask[:, :-1]
    wide[:, :-1] |= mask[:, 1:]
    spread = wide.copy()
    spread[1:] |= wide[:-1]
    spread[:-1] |= wide[1:]
    return spread


def _mask_of(cells: frozenset[Cell], view: Area) -> Mask:
    mask = np.zeros((view.height, view.width), np.bool_)
    xs, ys = (as_array(cells) - (view.x, view.y)).T
    mask[ys, xs] = True
    return mask


def _cells_of(mask: Mask, view: Area) -> frozenset[Cell]:
    return frozenset(as_set(np.argwhere(mask)[:, ::-1] + (view.x, view.y)))
