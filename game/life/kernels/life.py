"""One tile's next generation under B3/S23, by adding up whole sheets of cells bit by bit."""

from typing import TypeVar

import numpy as np

from game.life.kernels.jit import ONE, inlined
from game.life.kernels.pool import EAST, LAST, NORTH, PHASE, SOUTH, WEST, Pool, Tile
from game.life.kernels.sheets import Sheet, load, lowered, raised

Bits = TypeVar("Bits", np.uint64, Sheet)
_FAR_END = np.uint64(LAST)


@inlined
def add(a: Bits, b: Bits, c: Bits) -> tuple[Bits, Bits]:
    """The ones and twos of the sums of three bits."""
    return a ^ b ^ c, (a & b) | (c & (a | b))


@inlined
def _sum_across(west: Bits, middle: Bits, east: Bits) -> tuple[Bits, Bits]:
    return add(middle << ONE | west >> _FAR_END, middle, middle >> ONE | east << _FAR_END)


@inlined
def next_in_life(pool: Pool, tile: Tile) -> Sheet:
    rows, links, now = pool.rows, pool.links[tile], pool.state[PHASE]
    ones_above, twos_above = _sum_across(
        rows[links[NORTH - 1], now, LAST], rows[links[NORTH], now, LAST], rows[links[NORTH + 1], now, LAST]
    )
    ones_below, twos_below = _sum_across(
        rows[links[SOUTH - 1], now, 0], rows[links[SOUTH], now, 0], rows[links[SOUTH + 1], now, 0]
    )
    live = load(rows, 2 * tile + now)
    ones, twos = _sum_across(load(rows, 2 * links[WEST] + now), live, load(rows, 2 * links[EAST] + now))
    ones, carry = add(lowered(ones, ones_above), ones, raised(ones, ones_below))
    twos, fours = add(lowered(twos, twos_above), twos, raised(twos, twos_below))
    # The sum counts the cell itself: three is always life, and four keeps what is there.
    is_three = ones & (carry ^ twos) & ~fours
    is_four = ~ones & ~(carry ^ twos) & (carry ^ fours)
    return is_three | (is_four & live)
