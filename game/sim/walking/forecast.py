"""What a cut or a throw leads to, found by running the board on with it and without it."""

from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from game.jobs import Job, finish
from game.life.analysis.isolated_run import IsolatedRun, unbounded
from game.life.analysis.motion import INFLUENCE, Motion, PeriodSearch, objects_near
from game.life.edits import Edit
from game.life.geometry.cells import Area, Cell, Cells, Colors, Mask, as_array, as_list, as_set
from game.life.geometry.masks import cells_of
from game.life.grid import Grid
from game.life.pattern import Pattern
from game.life.rules.rule import Rule
from game.sim.walking import health
from game.sim.walking.tuning import FORECAST_LEAST, FORECAST_MOST

ALIVE = 1

_PATTERN_RADIUS = 16  # in a soup, the pattern that a cell belongs to ends here
FORECAST_RADIUS = _PATTERN_RADIUS + 2 * FORECAST_MOST  # nothing farther from an edit can matter
_LONGEST_PERIOD = 15
_TRIAL_STRIDE = 5  # generations between yields
_WIDEST_GAP = 7  # between the halves of a pentadecathlon
_MOST_TO_IDENTIFY = 100


class ForecastWindow:
    """The part of a board that a forecast watches. It sees across a torus's seam, as if unrolled."""

    def __init__(self, area: Area, rule: Rule) -> None:
        self.area, self._rule = area, rule
        self._torus = rule.extent if rule.extent and rule.extent.wraps else None

    def colors(self, grid: Grid) -> Colors:
        return self._picture(grid.picture)

    def states(self, grid: Grid) -> NDArray[np.uint8]:
        """0 for a dead cell, ALIVE for a live one, and more for one that is dying."""
        is_there = (self.colors(grid) > 0).view(np.uint8)
        return is_there if self._rule.states == 2 else is_there * (self._picture(grid.decay_in) + 1)

    def spread(self, mask: Mask) -> Mask:
        """The cells and their neighbors."""
        # As one long row with a blank margin, each neighbor is a plain slice, which is far quicker.
        height, width = mask.shape
        padded = np.zeros((height + 4, width + 1), np.bool_)
        padded[2:-2, :-1] = mask
        row, spread = padded.ravel(), padded[2:-2].flatten()
        for dx, dy in self._rule.neighborhood.offsets:
            start = (2 - dy) * (width + 1) - dx
            spread |= row[start : start + len(spread)]
        return spread.reshape(height, -1)[:, :-1]

    def mask_of(self, cells: Iterable[Cell]) -> Mask:
        mask = np.zeros((self.area.height, self.area.width), np.bool_)
        xs, ys = (as_array(cells) - self.area[:2]).T
        mask[ys, xs] = True
        return mask

    def cells_of(self, mask: Mask) -> Cells:
        """In reading order, and still unrolled."""
        return cells_of(mask, self.area)

    def rolled_up(self, cells: Cells) -> Cells:
        """Where unrolled cells really are."""
        return self._torus.on_grid(cells) if self._torus else cells

    def real_cells(self, mask: Mask) -> frozenset[Cell]:
        return frozenset(as_set(self.rolled_up(self.cells_of(mask))))

    def _picture(self, read: Callable[[Area], NDArray[np.uint8]]) -> NDArray[np.uint8]:
        area, torus = self.area, self._torus.area if self._torus else None
        if torus is None or torus.contains(area):
            return read(area)
        (columns, xs), (rows, ys) = (_pieces(*area[i::2], *torus[i::2]) for i in (0, 1))
        whole = np.block([[read(Area(x, y, width, height)) for x, width in columns] for y, height in rows])
        return whole[np.ix_(ys, xs)]


def _pieces(start: int, length: int, low: int, side: int) -> tuple[list[tuple[int, int]], NDArray[np.intp]]:
    """The runs of a torus's rows or columns that a stretch lies on, and where in them each step falls."""
    used, order = np.unique((start + np.arange(length) - low) % side + low, return_inverse=True)
    runs = np.split(used, np.flatnonzero(np.diff(used) > 1) + 1)
    return [(int(run[0]), len(run)) for run in runs], order


class Fate(StrEnum):
    """The kind of end that an edited pattern comes to."""

    DIES = "dies"
    HEALS = "heals"
    SETTLES = "settles"
    LAUNCHES = "launches"
    BLOOMS = "blooms"
    DYES = "dyes"


@dataclass(frozen=True)
class Forecast:
    """A prediction of what an edit leads to."""

    fate: Fate
    removed: int  # live cells fewer than in the untouched future
    pattern: frozenset[Cell]  # what is being changed, as it is now
    swept: frozenset[Cell]  # every cell that its descendants pass through
    remains: Mapping[Cell, int]  # its descendants at the end, and their colors
    consumed: frozenset[Cell]  # cells of other patterns that its descendants destroy

    @property
    def is_collapse(self) -> bool:
        return self.fate is Fate.DIES and self.removed > 0


def forecast(grid: Grid, edit: Edit, cracked: Iterable[Cell] = ()) -> Forecast:
    """What an edit leads to. The `cracked` cells each lose a point of health at the same time."""
    return finish(forecasting(grid, edit, cracked))


def forecasting(grid: Grid, edit: Edit, cracked: Iterable[Cell] = ()) -> Job[Forecast]:
    """Makes a forecast in steps that each cost about one generation of it.

    It follows the edited pattern's own descendants, so that a crash elsewhere does not change its label.
    """
    near = ForecastWindow(Area.bounding(edit.cells).grown(_PATTERN_RADIUS), grid.rule)
    view = ForecastWindow(near.area.grown(FORECAST_MOST), grid.rule)
    pattern = yield from _pattern_at(as_set(edit.cells), _Sample(near, grid, near.colors(grid) > 0))
    untouched = grid.excerpt(view.area.grown(FORECAST_MOST))
    touched = untouched.copy()
    touched.apply(edit)
    for cell in cracked:
        health.chip(touched, cell)
    states = first = view.states(touched)
    only_dyes = np.array_equal(states, view.states(untouched)) and bool(edit.colors.all())

    history = [states * view.mask_of(pattern)]  # the states of its descendants, and 0 elsewhere
    fate, removed = Fate.DYES if only_dyes else None, 0
    for generation in range(1, FORECAST_MOST + 1):
        yield generation / FORECAST_MOST
        untouched.step()
        touched.step()
        states = view.states(touched)
        descendants = states * view.spread(history[-1] > 0)
        # Hardy cells can look steady while they are losing health.
        is_steady = not grid.is_hardy and any(np.array_equal(descendants, past) for past in history[-2:])
        if not is_steady or generation == 1:
            removed = untouched.population - touched.population
        history.append(descendants)
        if not (descendants == ALIVE).any():
            removed += len(view.real_cells(descendants > 0))  # What is dying is as good as gone.
            history.append(np.zeros_like(descendants))
            break
        if (is_steady or only_dyes) and generation >= FORECAST_LEAST:
            break
        is_as_before = not only_dyes and np.array_equal(states, view.states(untouched))
        if is_as_before and (yield from _outlives(touched, view, descendants > 0)):
            fate, removed = Fate.HEALS, 0
            break

    is_left = history[-1] > 0
    is_consumed = (first > 0) & (view.states(untouched) > 0) & (states == 0) & (history[0] == 0)
    fate = fate or (yield from _fate(len(pattern), _Sample(view, touched, is_left)))
    yield 1
    remains = as_list(view.rolled_up(view.cells_of(is_left)))
    return Forecast(
        fate,
        removed,
        view.real_cells(view.mask_of(pattern)),
        swept=view.real_cells(np.any(history, axis=0)),
        remains=dict(zip(remains, view.colors(touched)[is_left].tolist(), strict=True)),
        consumed=view.real_cells(is_consumed),
    )


class _Sample:
    """Some of the cells in view, any group of which can be run alone."""

    def __init__(self, view: ForecastWindow, grid: Grid, mask: Mask) -> None:
        cells = view.cells_of(mask)
        self.cells = as_set(cells)
        decay = view.states(grid)[mask] - ALIVE
        self._isolation = IsolatedRun.of(
            Pattern(cells, np.ones_like(decay), decay, rule=unbounded(grid.rule))
        )

    def motion_of(self, group: Set[Cell]) -> Job[Motion | None]:
        trial = PeriodSearch(as_array(group), self._isolation)
        for period in range(_TRIAL_STRIDE, _LONGEST_PERIOD + 1, _TRIAL_STRIDE):
            yield 0
            if motion := trial.run(period):
                return motion
        return None


def _pattern_at(edited: set[Cell], sample: _Sample) -> Job[frozenset[Cell]]:
    """The cells that belong with the edited ones. Some oscillators come apart into pieces in some phases."""
    closest = frozenset[Cell]().union(*objects_near(edited, sample.cells | edited))
    tried: set[frozenset[Cell]] = set()
    for gap in range(INFLUENCE, _WIDEST_GAP + 1):
        yield 0
        group = frozenset[Cell]().union(*objects_near(edited, sample.cells, gap))
        if len(group) > _MOST_TO_IDENTIFY:
            break
        if group and group not in tried and (yield from sample.motion_of(group)):
            return closest | group
        tried.add(group)
    return closest


def _outlives(grid: Grid, view: ForecastWindow, cells: Mask) -> Job[bool]:
    """Whether anything is left of these cells a while on. What was dying anyway does not heal."""
    future = grid.copy()
    for _ in range(FORECAST_LEAST // 2):
        yield 0
        future.step()
        cells = view.spread(cells) & (view.states(future) == ALIVE)
    return bool(cells.any())


def _fate(first_size: int, remains: _Sample) -> Job[Fate]:
    cells = remains.cells
    if not cells:
        return Fate.DIES
    if len(cells) > _MOST_TO_IDENTIFY:
        return Fate.BLOOMS
    travels = False
    for group in objects_near(cells, cells):
        if not (motion := (yield from remains.motion_of(group))):
            return Fate.BLOOMS
        travels |= motion.travels
    if travels:
        return Fate.LAUNCHES
    return Fate.SETTLES if len(cells) <= 1.5 * first_size else Fate.BLOOMS
