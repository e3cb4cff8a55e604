"""Turns a rule into data for the kernels, so that a change of rule compiles nothing.

Every rule is a list of gates. Each picks, cell by cell, between two wires by a third, and together they are
a decision diagram over the 3×3 cells. A Life-like rule is also a table by the number of neighbors, which is
faster wherever there is no edge of the grid.
"""

import threading
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.rules.neighborhoods import Neighborhood
from game.life.rules.rule import LIFE, Rule, counts_in
from game.life.tiles.directions import DIRECTIONS, SELF
from game.life.tiles.pool import BAND, TILE, Rows, aligned_rows

# A wire is a place in one flat array of rows. First come two constants, then the tile's cells as seen from
# the east, as they are, and as seen from the west. Those have a row to spare above and below, so the wire
# for the cells to the north is just one place earlier.
WIRE = TILE + 2 * BAND
NEVER, ALWAYS, CELLS, _, _, GATES = range(BAND, BAND + 6 * WIRE, WIRE)
_MOST_GATES = 2**DIRECTIONS  # more than there are forks in a whole tree over the nine cells
# The middle cell first, and then round the ring, takes fewer gates than reading order for most rules.
_ORDER = SELF, 0, 1, 2, 5, 8, 7, 6, 3
_SQUARES = [
    sum((count >> bit & 1) << cell for bit, cell in enumerate(_ORDER)) for count in range(2**DIRECTIONS)
]


class Circuit(NamedTuple):
    """A rule in the form that the kernels take."""

    gates: NDArray[np.uint16]  # [gate]: the deciding wire, then the wires for no and for yes
    result: int  # a wire
    table: Rows  # see `_table`; empty if not Life-like
    is_life: bool
    neighbors: int  # the shape with every neighbor alive
    states: int
    is_hardy: bool


class _WireBuffers(threading.local):
    """The wires of each thread, with room for any rule."""

    def __init__(self) -> None:
        self.wires: Rows = aligned_rows((GATES + WIRE * _MOST_GATES) // TILE + 1).reshape(-1)
        self.wires[ALWAYS : ALWAYS + TILE] = ~np.uint64(0)


buffers = _WireBuffers()


@lru_cache(maxsize=64)
def circuit_for(rule: Rule, is_hardy: bool) -> Circuit:
    is_life_like = rule.is_totalistic and rule.neighborhood is Neighborhood.MOORE
    table = _table(rule) if is_life_like else _table(rule)[:0]
    is_life = replace(rule, extent=None) == LIFE
    gates, result = _decision_diagram(rule)
    return Circuit(gates, result, table, is_life, rule.neighborhood.value, rule.states, is_hardy)


def _table(rule: Rule) -> Rows:
    """Returns the rule as an exclusive or of terms, which is quicker to evaluate than a lookup.

    A cell's number is twice the live cells of the nine, plus one if it is alive. It gets the terms whose
    bits are all in that number. A term has every bit set or none, and there are four to a row.
    """
    terms = np.zeros(2 * (DIRECTIONS + 1), np.uint64)
    terms[::2][counts_in(rule.births)] = terms[3::2][counts_in(rule.survivals)] = ~np.uint64(0)
    for number in range(len(terms)):
        for part in range(number):
            if part & number == part:
                terms[number] ^= terms[part]
    return terms.reshape(-1, 4)


def _decision_diagram(rule: Rule) -> tuple[NDArray[np.uint16], int]:
    """Returns the gates and the result's wire, by reducing the 512-row truth table one cell at a time."""
    gates: dict[tuple[int, int, int], int] = {}

    def choice(decider: int, no: int, yes: int) -> int:
        if no == yes or (no, yes) == (NEVER, ALWAYS):
            return no if no == yes else decider
        return gates.setdefault((decider, no, yes), GATES + WIRE * len(gates))

    wires = [
        ALWAYS
        if square & rule.neighborhood.value in (rule.survivals if square >> SELF & 1 else rule.births)
        else NEVER
        for square in _SQUARES
    ]
    for direction in _ORDER:
        cell = CELLS + WIRE * (direction % 3) + direction // 3 - 1
        wires = [choice(cell, no, yes) for no, yes in zip(wires[::2], wires[1::2], strict=True)]
    return np.array(list(gates), np.uint16).reshape(-1, 3), wires[0]
