"""Turns a rule into data for the kernels, so that a change of rule compiles no kernel.

Every rule is a list of gates. Each picks, cell by cell, between two wires by a third, and together they are
a decision diagram over the 3×3 cells. A Life-like rule is also a table by the number of neighbors, which is
faster wherever there is no edge of the grid.
"""

import threading
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from game.life.kernels.bands import BAND, TILE, Rows, aligned_rows
from game.life.kernels.directions import DIRECTIONS, SELF
from game.life.kernels.gate_compiler import CompiledGates, Gate
from game.life.rules.neighborhoods import Neighborhood
from game.life.rules.rule import LIFE, Rule, counts_in

# A wire is a place in one flat array of rows: one for HashLife, and then a tile as seen from
# the east, as they are, and as seen from the west. Those have a row to spare above and below, so the wire
# for the cells to the north is just one place earlier.
WIRE = TILE + 2 * BAND
SQUARE, CELLS, _, _, RESULT, _GATES = range(BAND, BAND + 6 * WIRE, WIRE)
NEVER, ALWAYS = -1, -2  # These and the gates' own wires are never in memory.
# The middle cell first, and then round the ring, takes fewer gates than reading order for most rules.
_ORDER = SELF, 0, 1, 2, 5, 8, 7, 6, 3
_SQUARES = [
    sum((count >> bit & 1) << cell for bit, cell in enumerate(_ORDER)) for count in range(2**DIRECTIONS)
]


class Circuit(NamedTuple):
    """A rule in the form that the kernels take."""

    gates: int  # the address of their function, which writes to RESULT; 0 if the table always serves
    gate_count: int
    table: Rows  # see `_table`; empty if not Life-like
    is_life: bool
    neighbors: int  # the shape with every neighbor alive
    states: int
    is_hardy: bool


class _WireBuffers(threading.local):
    """The scratch rows, one set for each thread, on which a circuit is evaluated."""

    def __init__(self) -> None:
        self.wires: Rows = aligned_rows(_GATES // TILE + 1).reshape(-1)


buffers = _WireBuffers()


@lru_cache(maxsize=64)
def circuit_for(rule: Rule, is_hardy: bool) -> Circuit:
    is_life_like = rule.is_totalistic and rule.neighborhood is Neighborhood.MOORE
    table = _table(rule) if is_life_like else _table(rule)[:0]
    is_life = replace(rule, extent=None) == LIFE
    address, count = 0, 0
    if rule.extent or not is_life_like:
        compiled, count = _compiled(replace(rule, extent=None, states=2))
        address = compiled.address
    return Circuit(address, count, table, is_life, rule.neighborhood.value, rule.states, is_hardy)


@cache  # A circuit has only the address, so the code must never be freed.
def _compiled(rule: Rule) -> tuple[CompiledGates, int]:
    gates, result = _decision_diagram(rule)
    return CompiledGates(gates, {NEVER: 0, ALWAYS: -1}, result, RESULT), len(gates)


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


def _decision_diagram(rule: Rule) -> tuple[dict[Gate, int], int]:
    """Returns the gates and the result's wire, by reducing the 512-row truth table one cell at a time."""
    gates: dict[Gate, int] = {}

    def choice(decider: int, no: int, yes: int) -> int:
        if no == yes or (no, yes) == (NEVER, ALWAYS):
            return no if no == yes else decider
        return gates.setdefault((decider, no, yes), _GATES + len(gates))

    wires = [
        ALWAYS
        if square & rule.neighborhood.value in (rule.survivals if square >> SELF & 1 else rule.births)
        else NEVER
        for square in _SQUARES
    ]
    for direction in _ORDER:
        cell = CELLS + WIRE * (direction % 3) + direction // 3 - 1
        wires = [choice(cell, no, yes) for no, yes in zip(wires[::2], wires[1::2], strict=True)]
    return gates, wires[0]
