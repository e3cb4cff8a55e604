"""Boards drawn as text: a color's first letter is a live cell, `#` a wall and `@` the character."""

import textwrap

import numpy as np

from game.life.color.codes import LETTERS
from game.life.edits import Edit
from game.life.geometry.cells import as_array
from game.life.grid import Grid


def marks(picture, at=(0, 0)):
    rows = textwrap.dedent(picture).strip("\n").splitlines()
    return {
        (at[0] + x, at[1] + y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c not in ". "
    }


def cells_in(picture, at=(0, 0)):
    return {cell: LETTERS[mark] for cell, mark in marks(picture, at).items() if mark in LETTERS}


def edit_of(cells):
    return Edit(as_array(cells), np.array(list(cells.values()), np.uint8))


def grid_with(cells, blend="wheel"):
    grid = Grid(blend)
    grid.apply(edit_of(cells))
    return grid


def contents(source):
    """A grid's, a pattern's or an edit's cells and their colors."""
    pattern = source.pattern() if isinstance(source, Grid) else source
    return dict(zip(map(tuple, pattern.cells.tolist()), pattern.colors.tolist(), strict=True))


def described(grid):
    """Each cell's color, decay and age, as `reference.step_any` takes them."""
    pattern = grid.pattern()
    decay, ages = (
        np.zeros(len(pattern.cells), int) if a is None else a for a in (pattern.decay, pattern.ages)
    )
    facts = zip(pattern.colors.tolist(), decay.tolist(), ages.tolist(), strict=True)
    return dict(zip(map(tuple, pattern.cells.tolist()), facts, strict=True))
