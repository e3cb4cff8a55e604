"""The character and its forecasts on hexagons, on bounded grids, and among dying and hardy cells."""

import math
import random

import numpy as np
import pytest

from game.life.color.codes import WHITE
from game.life.edits import erase, paint
from game.life.geometry.cells import Area, as_array, as_set
from game.life.geometry.lattice import HEXAGONAL
from game.life.geometry.region import Region
from game.life.grid import Grid
from game.life.rules.parsing import parse_rule
from game.modes.sandbox.soup import Symmetry, random_fill
from game.sim.commands import Command
from game.sim.events import Landed
from game.sim.ticks import TICKS_PER_SECOND
from game.sim.walking import tuning
from game.sim.walking.forecast import Fate, forecast
from tests.pictures import cells_in, grid_with
from tests.sim.arena import Arena

HEX = "B2/S34H"
WAYS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def steps_from_origin(cell):
    return max(abs(cell[0]), abs(cell[1]), abs(cell[0] - cell[1]))


def ring(radius):
    return [cell for cell in Area.around((0, 0), radius).cells() if steps_from_origin(cell) == radius]


def soup(radius, density, seed):
    return random_fill(
        Region.of(Area.around((0, 0), radius)), HEXAGONAL, density, [WHITE], Symmetry.NONE, seed
    )


def wander(arena, seconds, seed, dashes):
    """Yields the character's cell after each tick of random steering."""
    chance = random.Random(seed)
    for _ in range(seconds * 4):
        move, dash = chance.choice(WAYS), dashes and chance.random() < 0.4
        for tick in range(TICKS_PER_SECOND // 4):
            arena.tick(Command(move=move, dash=dash and not tick))
            yield arena.world.lattice.cell_at(arena.character.position)


@pytest.mark.parametrize("seed", range(3))
def test_it_never_walks_into_a_hexagon(seed):
    arena = Arena("@", rule=HEX, unlimited=True)
    arena.world.apply(soup(9, 0.25, seed))
    arena.world.apply(erase([(0, 0), *ring(1)]))
    arena.world.apply(paint(ring(7), WHITE))
    live, visited = arena.cells, set()
    for cell in wander(arena, 15, seed, dashes=False):
        assert cell not in live
        assert not arena.character.is_airborne
        visited.add(cell)
    assert len(visited) > 12
    assert max(map(steps_from_origin, visited)) < 7


@pytest.mark.parametrize("rule", [HEX, "B245/S3H", "34/2/4H"])
def test_a_running_soup_neither_buries_it_nor_kicks_it_through_a_wall(rule):
    arena = Arena("@", pace=6, rule=rule, unlimited=True)
    arena.world.terrain.set_walls(frozenset(ring(10)))
    buried_for = burials = 0
    for tick, cell in enumerate(wander(arena, 20, seed=1, dashes=True)):
        if tick % 240 == 0:
            arena.world.apply(soup(10, 0.3, tick))
        assert steps_from_origin(cell) < 10
        buried_for = buried_for + 1 if arena.character.cell_underfoot(arena.world.terrain) else 0
        burials += buried_for == 1
        assert buried_for < TICKS_PER_SECOND
    assert burials > 10


@pytest.mark.parametrize(
    ("side", "move"), [((1, 0), (1, 0)), ((1, 0), (1, 1)), ((1, 1), (1, 0)), ((0, 1), (0, 1))]
)
def test_it_slides_along_a_lane_one_hexagon_wide(side, move):
    arena = Arena("@", rule=HEX)
    lane = {(side[0] * step, side[1] * step) for step in range(12)}
    arena.world.apply(paint({near for cell in lane for near in HEXAGONAL.neighbors(cell)} - lane, WHITE))
    arena.run(4, move=move)
    assert HEXAGONAL.cell_at(arena.character.position) == (11 * side[0], 11 * side[1])


def test_a_cut_takes_the_hexagon_under_the_aim():
    for corner in HEXAGONAL.corners:
        arena = Arena("@", rule=HEX, at=(-3, 0))
        arena.world.apply(paint([(0, 0), *ring(1)], WHITE))
        x, y = HEXAGONAL.center_of((0, 0))
        arena.tick(Command(aim=(x + 0.95 * corner[0], y + 0.95 * corner[1]), cut=True))
        assert arena.cells.keys() == set(ring(1))


def test_a_pulse_clears_a_circle_of_hexagons():
    arena = Arena("@", rule=HEX, unlimited=True)
    arena.world.apply(paint(ring(1) + ring(2) + ring(3), WHITE))
    arena.tick(Command(pulse=True))
    assert arena.cells.keys() == set(ring(3))


@pytest.mark.parametrize("rule", [HEX, f"{HEX}:P9,9", "B3/S23:T9,9"])
def test_a_bead_lands_where_it_was_shown(rule):
    arena = Arena("@", rule=rule, unlimited=True)
    arena.player.spare_color, terrain = WHITE, arena.world.terrain
    for cell in ring(3) + ring(8):
        arena.tick(Command(aim=arena.center_of(cell), throw=True))
        shown = arena.player.arc(arena.world.terrain).landing
        arena.run(0.35)
        assert arena.seen(Landed)[-1].cell == shown
        assert shown in arena.cells
        assert shown == cell or terrain.is_outside(cell)


@pytest.mark.parametrize("rule", ["B3/S23:P8,6", "B3/S23:T8,6", f"{HEX}:T8,6"])
def test_the_edge_of_a_bounded_grid_holds_it_in(rule):
    arena = Arena("@", rule=rule, at=(500, -70))
    visited = set(wander(arena, 15, seed=2, dashes=True))
    assert Area.bounding(as_array(visited)) == arena.world.terrain.limits


def test_a_change_of_lattice_keeps_everything_among_the_same_cells():
    arena = Arena("@", at=(300, 200))
    arena.world.add_crate(Area(305, 200, 2, 2))
    for rule in (HEX, "B3/S23", HEX):
        arena.world.set_rule(parse_rule(rule))
        arena.run(0.2)
        assert math.dist(arena.character.position, arena.world.lattice.center_of((300, 200))) < 0.01
        assert [(c.area, c.is_resting) for c in arena.world.crates] == [(Area(305, 200, 2, 2), True)]


def test_a_crate_is_pushed_along_a_row_of_hexagons_until_one_stops_it():
    arena = Arena("@.......w\n........w", rule=HEX)
    arena.world.add_crate(Area(2, 0, 2, 2))
    arena.world.terrain.set_walls(frozenset((x, y) for x in range(-2, 12) for y in (-1, 2)))
    arena.run(3, move=(1, 0))
    arena.run(1, move=(-1, 0))
    assert [(c.area, c.is_resting) for c in arena.world.crates] == [(Area(6, 0, 2, 2), True)]


def test_it_is_never_dropped_inside_a_wall():
    arena = Arena("@")
    arena.world.terrain.set_walls(frozenset(Area(5, 5, 9, 9).cells()))
    assert arena.world.add_player((7.5, 9.5), key=1).character.position == (4.5, 9.5)


@pytest.mark.parametrize(
    "rule", [HEX, "B36/S23", "345/2/4", "/2/3", "B2/S", "B3/S23:T12,10", "B3/S23:P9,9", "hardy"]
)
def test_a_forecast_is_a_generation_that_the_board_really_reaches(rule):
    for seed in range(6):
        grid = Grid(rule=parse_rule("B3/S23" if rule == "hardy" else rule))
        grid.apply(soup(2, 0.6, seed))
        if rule == "hardy":
            grid.is_hardy = True
            grid.set_age(grid.pattern().cells, 64)
        edit = erase([min(as_set(grid.pattern().cells))])
        trend = forecast(grid, edit)
        grid.apply(edit)
        futures = []
        for _ in range(tuning.FORECAST_MOST):
            grid.step()
            futures.append(as_set(grid.pattern().cells))
        assert trend.remains.keys() in futures
        assert (trend.fate is Fate.DIES) == (not trend.remains)


def test_a_forecast_follows_a_glider_across_the_seam():
    grid = grid_with(cells_in(".w.\n..w\nww.", at=(46, 46)))
    grid.rule = parse_rule("B3/S23:T100,100")
    trend = forecast(grid, paint([(48, 48)], WHITE))
    assert (trend.fate, len(trend.remains)) == (Fate.LAUNCHES, 5)
    assert np.max(list(trend.remains)) < 0


def test_a_forecast_counts_the_cracks_in_hardy_cells():
    """The old cell outlasts its neighbor only if it is not cracked."""
    grid = grid_with(cells_in("www"))
    grid.is_hardy = True
    grid.set_age(as_array([(2, 0)]), 32)
    grid.rule = parse_rule("B/S0")
    assert forecast(grid, erase([(0, 0)])).remains.keys() == {(2, 0)}
    assert forecast(grid, erase([(0, 0)]), cracked=[(2, 0)]).fate is Fate.DIES
