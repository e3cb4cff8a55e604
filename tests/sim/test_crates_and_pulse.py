import random

import pytest

from game.life.geometry.cells import Area, as_array, cell_at
from game.sim.commands import Command
from game.sim.events import Chipped, Reason, Refused
from game.sim.walking.health import health_of
from tests.pictures import cells_in
from tests.sim.arena import Arena


def with_crate(picture, *area, **settings):
    arena = Arena(picture, **settings)
    arena.world.add_crate(Area(*area))
    return arena, arena.world.crates[0]


def test_a_pushed_crate_goes_straight_and_settles_on_whole_cells():
    arena, crate = with_crate("@", 2, 0, 2, 2)
    arena.run(1.3, move=(1, 0))
    arena.run(2)
    assert (crate.area.y, crate.is_resting) == (0, True)
    assert 5 <= crate.area.x <= 10
    assert arena.world.terrain.blocked == set(crate.area.cells())


@pytest.mark.parametrize("obstacle", ["#", "r"])
def test_walls_and_cells_stop_a_crate(obstacle):
    arena, crate = with_crate(f"@......{obstacle}", 2, 0, 2, 2)
    arena.run(3, move=(1, 0))
    assert crate.area == (5, 0, 2, 2)


def test_a_blinker_is_a_paddle_for_a_light_crate_only():
    for size, left in [(2, 10), (3, 6)]:
        arena, crate = with_crate("@...r\n....r\n....r", 6, 1, size, size, pace=2)
        arena.run(3)
        assert (crate.area[:2], len(arena.cells)) == ((left, 1), 3)


def test_a_heavy_crate_turns_a_glider_into_a_block():
    arena, _ = with_crate(".r....@\n..r\nrrr", 0, 6, 8, 1, pace=6)
    arena.run(6)
    assert len(arena.cells) == 4
    assert Area.bounding(as_array(arena.cells))[2:] == (2, 2)


@pytest.mark.parametrize("seed", range(4))
def test_no_body_is_squeezed_through_a_wall(seed):
    rng, room = random.Random(seed), Area(1, 1, 9, 7)
    arena, _ = with_crate(
        "\n".join(["#" * 11, "#@........#", *["#.........#"] * 6, "#" * 11]), 3, 2, 2, 2, unlimited=True
    )
    arena.world.add_crate(Area(6, 4, 1, 3))
    for _ in range(100):
        move = rng.uniform(-2, 2), rng.uniform(-2, 2)
        arena.tick(Command(move=move, dash=rng.random() < 0.5, pulse=rng.random() < 0.2))
        arena.run(0.25, move=move)
        assert room.holds(cell_at(arena.character.position))
        assert all(room.contains(crate.area) for crate in arena.world.crates)


def test_a_pulse_clears_its_radius_but_not_armor_and_shoves_crates():
    arena, crate = with_crate("rrb@rrrr", 3, 2, 2, 2, unlimited=True)
    arena.world.terrain.armored = frozenset({"blue"})
    arena.tick(Command(pulse=True))
    arena.run(1.5)
    assert arena.cells == cells_in("r.b...rr")
    assert crate.area == (3, 8, 2, 2)


def test_three_collapses_charge_one_pulse():
    arena = Arena(".r......r.\nr.r....r.r\n.r...@..r.\n\n.....r\n....r.r\n.....r", pace=4)
    for cell in [(2, 1), (7, 1), (5, 4)]:
        arena.tick(Command(pulse=True))
        arena.cut(cell)
    assert [refusal.reason for refusal in arena.seen(Refused)] == [Reason.NO_PULSE] * 3
    assert arena.player.pulses == 1
    arena.tick(Command(pulse=True))
    assert arena.player.pulses == 0


def test_cells_harden_with_age_and_each_cut_takes_one_point():
    arena = Arena("...r.\n@.r.r\n...r.")
    grid, seen = arena.world.grid, []
    grid.keep_ages()
    for generations in (31, 1, 32, 500):
        grid.step(generations)
        seen.append(int(health_of(grid, as_array([(2, 1)]))[0]))
    assert seen == [1, 2, 3, 3]
    for population in (4, 4, 3):
        arena.cut((2, 1))
        assert grid.population == population
    assert len(arena.seen(Chipped)) == 2
