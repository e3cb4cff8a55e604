"""Fire, ash, the wake and the loop."""

from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.life.analysis.motion import with_neighbors
from game.life.color.codes import CODES
from game.life.edits import paint
from game.life.geometry.cells import Area
from game.life.geometry.masks import disk
from game.life.grid import Grid
from game.sim.commands import Command
from game.sim.events import Caught, Hurt, Plowed, WakeLost
from game.sim.flying.fire import ASH, EMBER, FIRE, FireMap
from game.sim.flying.flyer import USUAL_TRAITS, Flyer
from game.sim.flying.world import FlightWorld
from game.sim.terrain import Terrain
from game.sim.wake import cells_inside, encloses
from tests.pictures import cells_in, contents, grid_with
from tests.sim.flight import Flight

HULL = USUAL_TRAITS.hull
BLOCK, BLINKER, GLIDER = "rr\nrr", "yyy", ".b.\n..b\nbbb"
PENTADECATHLON = "..r....r..\nrr.rrrr.rr\n..r....r.."


def flight_over(*placed, flyers=None):
    cells = {cell: color for picture, at in placed for cell, color in cells_in(picture, at).items()}
    world = FlightWorld(grid_with(cells), flyers or [Flyer.at((0.5, 0.5))])
    return Flight(world, world.tick)


def kinds_in(flight, area):
    return set(flight.world.fire.kinds_in(area).ravel().tolist()) - {0}


@pytest.mark.parametrize(("picture", "kind"), [(BLOCK, ASH), (BLINKER, ASH), (GLIDER, FIRE)])
def test_still_lifes_and_blinkers_are_ash_and_what_moves_is_fire(picture, kind):
    flight = flight_over((picture, (20, 20)))
    for _ in range(12):
        assert kinds_in(flight, Area(10, 10, 30, 30)) == {kind}
        flight.fly(1 / 8)


@given(st.integers(-40, 30), st.integers(-30, 20), st.integers(1, 70), st.integers(1, 40))
def test_any_area_reads_as_the_definition_of_fire_says_and_as_empty_past_the_window(x, y, width, height):
    window, chance = Area(-24, -16, 48, 32), Random(0)
    grid = grid_with({cell: CODES["red"] for cell in window.cells() if chance.random() < 0.15})
    fire, past = FireMap(grid, window), []
    for _ in range(6):
        grid.step()
        fire.follow_step(window)
        past.append(set(window.among(contents(grid))))
    heated = with_neighbors((past[5] ^ past[3]) | (past[4] ^ past[2]) | (past[3] ^ past[1]))
    kinds = {cell: FIRE if cell in heated else ASH for cell in past[5]}
    assert set(kinds.values()) == {FIRE, ASH}
    area = Area(x, y, width, height)
    assert fire.kinds_in(area).ravel().tolist() == [kinds.get(cell, 0) for cell in area.cells()]


def test_cells_that_a_new_wall_has_killed_cannot_be_caught():
    world = flight_over((BLOCK, (20, 20)), (BLOCK, (26, 20))).world
    world.terrain.add_walls(cells_in(BLOCK, (20, 20)))
    assert dict(world.fire.take(*disk((24, 21), 8)).items()) == cells_in(BLOCK, (26, 20))


def test_ash_stays_ash_as_it_comes_into_view():
    flight = flight_over(*((BLINKER, (x, 20)) for x in range(0, 400, 9)))
    for _ in range(40):
        flight.fly(1 / 8, Command((1, 0)))
        assert kinds_in(flight, Area.around((round(flight.flyer.position.x), 20), 120)) == {ASH}


def test_a_loop_takes_all_that_is_inside_and_nothing_else():
    flight = flight_over((PENTADECATHLON, (9, -3)), (BLOCK, (14, 7)), (BLOCK, (40, 0)))
    flight.circle(15)
    (looped,) = flight.seen(Caught)
    assert contents(flight.world.grid).keys() == cells_in(BLOCK, (40, 0)).keys()
    assert len(looped.catch.cells) - looped.catch.fire_count == 4
    assert looped.catch.fire_count >= 12


def test_doubling_back_is_no_loop():
    flight = flight_over()
    flight.fly(1, Command((1, 0)))
    flight.fly(1, Command((-1, 0.03)))
    assert flight.seen(Caught) == []


def test_a_loop_longer_than_the_wake_does_not_close():
    flight = flight_over()
    flight.circle(36)
    assert flight.seen(Caught) == []


def test_fire_burns_through_the_wake_but_not_at_once():
    flight = flight_over((GLIDER, (20, -6)))
    flight.fly(1, Command((1, 0)))
    while not (flight.flyer.wake.scorch > 0).any():
        flight.fly(0)
    flight.fly(0.6)
    assert flight.seen(WakeLost) == []
    flight.fly(0.3)
    assert 20 < flight.flyer.wake.points[0, 0] < 30


def test_the_wake_of_a_dash_does_not_burn():
    flight = flight_over((GLIDER, (8, -10)))
    flight.fly(0, Command((1, 0), dash=True))
    flight.fly(8)
    assert flight.world.grid.bounds.y > 2
    assert flight.seen(WakeLost) == []


def test_touching_fire_costs_one_hull_point_and_clears_room():
    flight = flight_over((PENTADECATHLON, (12, -1)))
    flight.fly(1, Command((1, 0)))
    assert (flight.flyer.hull, len(flight.seen(Hurt))) == (HULL - 1, 1)


def test_plowing_ash_is_harmless_and_leaves_no_stump():
    flight = flight_over((".rr.\nr..r\n.rr.", (12, 1)))
    flight.fly(1, Command((1, 0)))
    assert (flight.flyer.hull, flight.world.grid.population, len(flight.seen(Plowed))) == (HULL, 0, 1)


def test_a_dash_cuts_through_fire_and_rock_unharmed_but_rock_stops_flight():
    flight = flight_over((PENTADECATHLON, (12, -1)))
    flight.flyer.refit(breaks_rock=True)
    flight.world.terrain.set_walls(frozenset(Area(4, -20, 3, 40).cells()))
    flight.fly(0.5, Command((1, 0)))
    assert flight.flyer.position.x < 4
    flight.fly(0, Command((1, 0), dash=True))
    flight.fly(0.4, Command((1, 0)))
    assert (flight.flyer.position.x > 28, flight.flyer.hull) == (True, HULL)


def test_walls_that_are_added_and_removed_are_the_same_as_a_set_a_list_and_on_the_board():
    terrain, chance, walls = Terrain(Grid()), Random(0), set()
    for _ in range(60):
        cells = set(list(Area(chance.randrange(-20, 20), chance.randrange(-20, 20), 9, 7).cells())[::2])
        is_added = chance.random() < 0.6
        (terrain.add_walls if is_added else terrain.remove_walls)(cells)
        walls = walls | cells if is_added else walls - cells
        assert terrain.walls == terrain.grid.walls == walls
        assert sorted(map(tuple, terrain.wall_cells.tolist())) == sorted(walls)
        assert all(terrain.has_walls_near((x + 7, y - 7)) for x, y in walls)
    assert not terrain.has_walls_near((60, 60))


def test_cells_placed_on_the_flyer_give_it_time_to_leave():
    flight = flight_over()
    flight.world.fire.place(paint(cells_in(".rr\nrr.\n.r.", (-1, -1)), CODES["red"]))
    flight.fly(0.7)
    assert (kinds_in(flight, Area.around((0, 0), 9)), flight.flyer.hull) == ({EMBER}, HULL)
    flight.fly(3)
    assert flight.flyer.hull < HULL


def test_two_flyers_in_one_world_each_have_their_own_numbers_catches_and_hurts():
    gap = 52  # so that their tether stays slack
    small, large = Flyer.at((0.5, 0.5), 3), Flyer.at((0.5, gap + 0.5), 7, USUAL_TRAITS.scaled(2))
    flight = flight_over(
        (BLOCK, (14, -2)), (PENTADECATHLON, (40, gap - 3)), (GLIDER, (-45, -3)), flyers=[small, large]
    )
    flight.circle(15)  # The same steering takes the large one twice as far.
    catches = {each.actor: (each.catch.ash_count, each.catch.fire_count > 0) for each in flight.seen(Caught)}
    assert catches == {3: (4, False), 7: (0, True)}
    assert large.body.velocity.length == pytest.approx(2 * small.body.velocity.length)
    while not flight.seen(Hurt) and flight.world.ticks < 600:
        flight.events += flight.world.tick({3: Command(flight.world.grid.bounds.center - small.position)})
    assert [(each.actor, each.cause) for each in flight.seen(Hurt)] == [(3, "fire")]
    assert (small.hull, large.hull) == (HULL - 1, HULL)


@given(st.lists(st.tuples(st.integers(-999, 999), st.integers(-999, 999)), min_size=3, max_size=12))
def test_the_cells_inside_a_loop_are_those_whose_centers_it_encloses(corners):
    loop = np.array(corners) / 47 + np.arange(len(corners))[:, None] ** 2 * (1.1e-4, 1.7e-4) + 1e-3
    area, is_inside = cells_inside(loop)
    assert is_inside.ravel().tolist() == encloses(loop, np.array(list(area.cells())) + 0.5).tolist()
