"""A rule as a list of gates, so that a change of rule compiles nothing.

Each gate picks, cell by cell, between two wires by a third. Together they are a decision diagram: about ten
gates on the bits of the neighbor count for a Life-like rule, and up to 140 on the nine cells for any other.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.kernels.pool import DIRECTIONS, SELF
from game.life.neighborhoods import Neighborhood
from game.life.rules import LIFE, Rule, counts_in

# The wires: two constants, the 3×3 cells, the four bits of their sum, then one for each gate.
NEVER, ALWAYS, CELLS = range(3)
SUM = CELLS + DIRECTIONS
GATES = SUM + 4


class Circuit(NamedTuple):
    gates: NDArray[np.uint8]  # [gate]: the deciding wire, then the wires for no and for yes
    result: int  # a wire
    counts: bool  # whether it needs the sum, and of the cells only the middle one
    neighbors: int  # the shape with every neighbor alive
    states: int
    is_hardy: bool
    is_plain_life: bool  # which has a kernel of its own


@lru_cache(maxsize=64)
def circuit_for(rule: Rule, is_hardy: bool) -> Circuit:
    counts = rule.is_totalistic and rule.neighborhood is Neighborhood.MOORE
    births, survivals = counts_in(rule.births), counts_in(rule.survivals)

    def by_count(inputs: int) -> bool:
        is_live, total = inputs & 1, inputs >> 1
        total -= 8 * (total > DIRECTIONS)  # It cannot happen, and this choice saves gates.
        return total - 1 in survivals if is_live else total in births

    def by_shape(inputs: int) -> bool:
        return inputs & rule.neighborhood.value in (rule.survivals if inputs >> SELF & 1 else rule.births)

    gates, result = (
        _diagram(by_count, [CELLS + SELF, *range(SUM, GATES)])
        if counts
        else _diagram(by_shape, list(range(CELLS, SUM)))
    )
    return Circuit(
        np.array(gates, np.uint8).reshape(-1, 3),
        result,
        counts,
        rule.neighborhood.value,
        rule.states,
        is_hardy,
        is_plain_life=rule == LIFE and not is_hardy,
    )


def _diagram(lives: Callable[[int], bool], inputs: list[int]) -> tuple[list[tuple[int, int, int]], int]:
    """The gates, and the wire of the result. Bit n of the argument to `lives` is the wire `inputs[n]`."""
    gates: dict[tuple[int, int, int], int] = {}
    wires = [ALWAYS if lives(bits) else NEVER for bits in range(2 ** len(inputs))]
    for decider in inputs:
        wires = [
            no
            if no == yes
            else decider
            if (no, yes) == (NEVER, ALWAYS)
            else gates.setdefault((decider, no, yes), GATES + len(gates))
            for no, yes in zip(wires[::2], wires[1::2], strict=True)
        ]
    return list(gates), wires[0]
