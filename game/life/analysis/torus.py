"""Moves patterns on a torus so that an object across the seam can be analyzed whole."""

from dataclasses import replace

import numpy as np

from game.life.analysis.isolated_run import unbounded
from game.life.edits import Edit
from game.life.marks import Marks
from game.life.pattern import Pattern
from game.life.rules.rule import Extent

_MARGIN = 48  # cells; an object that reaches farther across a seam is not seen whole


def torus_of(pattern: Pattern) -> Extent | None:
    extent = pattern.rule.extent
    return extent if extent and extent.wraps and len(pattern.cells) else None


def clear_of_seams(pattern: Pattern) -> Pattern:
    """The pattern slid round its torus until the seams run through its widest gaps."""
    if (torus := torus_of(pattern)) is None:
        return pattern
    shift = [0, 0]
    pattern = replace(pattern, marks=pattern.marks and pattern.marks.inside([torus.area]))
    for axis, side in enumerate(torus[:2]):
        if side:
            taken = np.unique(pattern.cells[:, axis])
            gaps = np.diff(taken, append=taken[0] + side)
            widest = int(gaps.argmax())
            shift[axis] = torus.area[axis] - int(taken[widest] + (gaps[widest] + 1) // 2)
    return pattern.mapped(lambda cells: torus.on_grid(cells + shift))


def unrolled(pattern: Pattern, torus: Extent) -> Pattern:
    """The pattern on an infinite board, framed by copies of what lies across each seam."""
    marks = pattern.marks and pattern.marks.inside([torus.area])
    marks = marks and Marks.of(*_framed(Edit(marks.cells, marks.states), torus)[:2])
    return Pattern(*_framed(pattern.as_edit(), torus), rule=unbounded(pattern.rule), marks=marks)


def _framed(edit: Edit, torus: Extent) -> Edit:
    for axis, side in enumerate(torus[:2]):
        if side:
            offsets, lap = edit.cells[:, axis] - torus.area[axis], side * np.eye(2, dtype=np.int64)[axis]
            first, last = edit.where(offsets < _MARGIN), edit.where(offsets >= side - _MARGIN)
            edit = Edit.joined(
                [edit, first._replace(cells=first.cells + lap), last._replace(cells=last.cells - lap)]
            )
    return edit
