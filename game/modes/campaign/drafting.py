"""Converts between a level and what the level editor changes, which is a board and a plan."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from game.errors import LifewakeError
from game.life.color.codes import CODE_COUNT, CODES, DEAD, LETTERS, name_of
from game.life.edits import Edit
from game.life.geometry.cells import Area, Cell, as_array, as_set
from game.life.grid import Grid
from game.modes.campaign.fields import LONGEST_NAME, picture_of
from game.modes.campaign.goals import Sculpt
from game.modes.campaign.level import FORMAT, MOST_CELLS, MOST_CRATES, MOST_WALLS, START, WALL, LevelDraft
from game.modes.campaign.plan import Plan
from game.modes.sandbox.history import Snapshot

UNTITLED, NO_LESSON = "My level", "Made in the level editor."

_MARGIN = 2  # between the map's edge and anything drawn beyond it
_SMALLEST_MAP = (40, 22)
_NAMED = np.array([DEAD, *(CODES[name_of(code)] for code in range(1, CODE_COUNT))], np.uint8)
_LETTER_OF = {code: letter for letter, code in LETTERS.items()}


def in_named_colors(edit: Edit) -> Edit:
    """Fits an edit to a level's map, which has seven colors and no dying cells."""
    live = edit if edit.decay is None else edit.where(edit.decay == 0)
    return Edit(live.cells, _NAMED[live.colors])


def first_board(board: Snapshot) -> tuple[Snapshot, Plan]:
    """Makes a sandbox's board into a new level's: under Life, with a map around it and a start."""
    walls, crates = board.walls, board.crates
    _check_counts(board)
    cells = in_named_colors(board.grid.pattern().as_edit())
    bounds = _bounds([*as_set(cells.cells), *walls], crates) or Area(0, 0, 0, 0)
    width, height = (
        max(side + 4 * _MARGIN, least) for side, least in zip(bounds[2:], _SMALLEST_MAP, strict=True)
    )
    name = board.grid.caption.name[:LONGEST_NAME].strip() or UNTITLED
    terms = LevelDraft(
        format=FORMAT, name=name, lesson=NO_LESSON, pace=3, par=0, map=START, zones={}, goals=()
    ).changed(health=1 if board.grid.keeps_ages else None)
    plan = Plan(Area(0, 0, width, height), (1, height // 2), terms)
    dx, dy = (width - bounds.width) // 2 - bounds.x, (height - bounds.height) // 2 - bounds.y
    grid = Grid()
    grid.apply(cells._replace(cells=cells.cells + np.array([dx, dy])))
    crates = tuple(crate._replace(x=crate.x + dx, y=crate.y + dy) for crate in crates)
    return Snapshot(grid, frozenset((x + dx, y + dy) for x, y in walls), crates), plan


def board_of(draft: LevelDraft) -> tuple[Snapshot, Plan]:
    """Splits a level into a board and a plan. Its library patterns become plain cells."""
    grid = Grid()
    grid.apply(in_named_colors(draft.first_grid().pattern().as_edit()))
    terms = draft.changed(map=START, crates=(), patterns=(), solution=(), par=0)
    plan = Plan(draft.bounds, draft.start, terms)
    return Snapshot(grid, draft.walls, tuple(Area(*crate) for crate in draft.crates)), plan


def framed(plan: Plan, board: Snapshot) -> Plan:
    """The plan with a map that takes in everything. Raises if the board is past a level's limits."""
    _check_counts(board)
    terms = plan.terms
    cells = [plan.start, *board.walls, *(bead.at for bead in terms.loose_beads)]
    cells += [cell for goal in terms.goals if isinstance(goal, Sculpt) for cell in goal.cells]
    cells += [getattr(goal, name) for goal in terms.goals for name in goal.places]
    areas = [
        *board.crates,
        *filter(None, [board.grid.bounds]),
        *(Area(*zone) for zone in terms.zones.values()),
    ]
    frame = plan.frame
    everything = _bounds(cells, areas) or frame
    if frame.contains(everything):
        return plan
    whole = _bounds([], [frame, everything]) or frame
    left, top = (new - _MARGIN * (new < old) for new, old in zip(whole[:2], frame[:2], strict=True))
    right, bottom = (
        new + _MARGIN * (new > old) for new, old in zip(_far_corner(whole), _far_corner(frame), strict=True)
    )
    return replace(plan, frame=Area(left, top, right - left, bottom - top))


def draft_of(plan: Plan, board: Snapshot) -> LevelDraft:
    """Joins a plan and a board into a level, which is not checked and has no solution."""
    pattern, (left, top, *_) = board.grid.pattern(), plan.frame
    letters = (_LETTER_OF[color] for color in pattern.colors.tolist())
    marks = dict(zip(map(tuple, pattern.cells.tolist()), letters, strict=True))
    marks |= dict.fromkeys(board.walls, WALL) | {plan.start: START}
    crates = tuple(sorted((x - left, y - top, width, height) for x, y, width, height in board.crates))
    return plan.terms.moved((-left, -top)).changed(map=picture_of(marks, plan.frame), crates=crates)


def _far_corner(area: Area) -> Cell:
    return area.x + area.width, area.y + area.height


def _bounds(cells: Iterable[Cell], areas: Iterable[Area]) -> Area | None:
    corners = as_array([*cells, *(corner for area in areas for corner in area.corner_cells)])
    return Area.bounding(corners) if len(corners) else None


def _check_counts(board: Snapshot) -> None:
    for count, most, things in (
        (board.grid.population, MOST_CELLS, "live cells"),
        (len(board.walls), MOST_WALLS, "cells of wall"),
        (len(board.crates), MOST_CRATES, "crates"),
    ):
        if count > most:
            raise LifewakeError(f"A level can have at most {most:,} {things}.")
