"""Running B3/S23 on the tiles that are awake, 64 cells to an instruction."""

import numpy as np
from numpy.typing import NDArray

from game.life.kernels.ages import date_births
from game.life.kernels.births import Mixer, color_births
from game.life.kernels.jit import ONE, ZERO, inlined, kernel, lowest_bit
from game.life.kernels.pool import (
    AWAKE,
    CLOCK,
    DIRECTIONS,
    FREE,
    LAST,
    NO_TILE,
    NORTH,
    PHASE,
    SELF,
    SOUTH,
    SOUTHEAST,
    STIRRED,
    TILE,
    Pool,
)
from game.life.kernels.tiles import free_tile, make_tile, stir_tile, witnesses

Sums = NDArray[np.uint64]
_FAR_END = np.uint64(LAST)


def scratch_sums() -> Sums:
    """Room for the ones and twos of the sums across a tile's rows, and across one more row each side."""
    return np.empty((2, TILE + 2), np.uint64)


@inlined
def _add(a: np.uint64, b: np.uint64, c: np.uint64) -> tuple[np.uint64, np.uint64]:
    """The ones and twos of 64 sums of three bits."""
    return a ^ b ^ c, (a & b) | (c & (a ^ b))


@inlined
def _sum_across(west: np.uint64, row: np.uint64, east: np.uint64) -> tuple[np.uint64, np.uint64]:
    return _add(row << ONE | west >> _FAR_END, row, row >> ONE | east << _FAR_END)


@inlined
def _sum_rows(pool: Pool, tile: np.uint32, sums: Sums) -> None:
    rows, links, now = pool.rows, pool.links[tile], pool.state[PHASE]
    west, middle, east = rows[links[SELF - 1], now], rows[tile, now], rows[links[SELF + 1], now]
    for y in range(TILE):
        sums[0, y + 1], sums[1, y + 1] = _sum_across(west[y], middle[y], east[y])
    sums[0, 0], sums[1, 0] = _sum_across(
        rows[links[NORTH - 1], now, LAST], rows[links[NORTH], now, LAST], rows[links[NORTH + 1], now, LAST]
    )
    sums[0, TILE + 1], sums[1, TILE + 1] = _sum_across(
        rows[links[SOUTH - 1], now, 0], rows[links[SOUTH], now, 0], rows[links[SOUTH + 1], now, 0]
    )


@inlined
def _step_tile(pool: Pool, tile: np.uint32, sums: Sums) -> np.uint16:
    """Writes a tile's next generation and returns the directions that see it change.

    Sums across and sums down are separate loops so that LLVM vectorizes both.
    """
    _sum_rows(pool, tile, sums)
    present, future = pool.rows[tile, pool.state[PHASE]], pool.rows[tile, 1 - pool.state[PHASE]]
    walls = pool.walls[tile] if len(pool.walls) else pool.rows[NO_TILE, 0]
    old_top, old_bottom = future[0], future[LAST]
    changes = ZERO
    for y in range(TILE):
        ones, carry = _add(sums[0, y], sums[0, y + 1], sums[0, y + 2])
        twos, fours = _add(sums[1, y], sums[1, y + 1], sums[1, y + 2])
        # The sum counts the cell itself: three is always life, and four keeps what is there.
        is_three = ones & (carry ^ twos) & ~fours
        is_four = ~ones & ~(carry ^ twos) & (carry ^ fours)
        row = (is_three | (is_four & present[y])) & ~walls[y]
        changes |= row ^ future[y]
        future[y] = row
    return witnesses(old_top ^ future[0], changes, old_bottom ^ future[LAST])


@inlined
def _wake_witnesses(pool: Pool) -> bool:
    """Wakes all that the stirred tiles name. False if tiles ran out; another call then carries on."""
    while pool.state[STIRRED]:
        if pool.state[FREE] < DIRECTIONS:
            return False
        pool.state[STIRRED] -= 1
        tile = pool.stirred[pool.state[STIRRED]]
        directions = np.uint64(pool.stir[tile])
        pool.stir[tile] = 0
        while directions:
            direction = lowest_bit(directions)
            directions &= directions - ONE
            witness = pool.links[tile, direction]
            if witness == NO_TILE:
                x, y = pool.places[tile, 0] + direction % 3 - 1, pool.places[tile, 1] + direction // 3 - 1
                witness = make_tile(pool, x, y)
            if not pool.is_awake[witness]:
                pool.is_awake[witness] = True
                pool.awake[pool.state[AWAKE]] = witness
                pool.state[AWAKE] += 1
    return True


@inlined
def _would_sleep_empty(pool: Pool, tile: np.uint32) -> bool:
    if pool.stir[tile]:
        return False
    for y in range(TILE):
        if pool.rows[tile, 0, y] | pool.rows[tile, 1, y] or (len(pool.walls) and pool.walls[tile, y]):
            return False
    woken = 0
    for direction in range(DIRECTIONS):
        woken |= pool.stir[pool.links[tile, direction]] >> (SOUTHEAST - direction) & 1
    return not woken


@kernel
def advance(pool: Pool, mixer: Mixer, sums: Sums, generations: int, tile_budget: int) -> int:
    """Runs whole generations and returns how many: fewer if the budget or the free tiles run out."""
    for done in range(generations):
        if tile_budget <= 0 or not _wake_witnesses(pool):
            return done
        awake = pool.awake[: pool.state[AWAKE]]
        if len(awake) == 0:
            pool.state[PHASE] ^= (generations - done) & 1
            pool.state[CLOCK] += generations - done
            break
        for tile in awake:
            if len(pool.born):
                date_births(pool, tile)
            directions = np.uint16(_step_tile(pool, tile, sums) | pool.echo[tile])
            if len(pool.colors):
                directions = np.uint16(directions | color_births(pool, mixer, tile))
            if directions:
                stir_tile(pool, tile, directions)
            pool.echo[tile] = 0
            pool.is_awake[tile] = False
        for tile in awake:
            if _would_sleep_empty(pool, tile):
                free_tile(pool, tile)
        pool.state[PHASE] ^= 1
        pool.state[CLOCK] += 1
        pool.state[AWAKE] = 0
        tile_budget -= len(awake)
    return generations
