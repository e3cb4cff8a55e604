import math
import random

import pytest

from game.life.color.codes import WHITE
from game.life.edits import paint
from game.life.geometry.cells import Area, cell_at, gap_to
from game.sim.commands import Command, Verb
from game.sim.events import Hurt, Kicked
from game.sim.walking.tuning import RADIUS, SPEED
from tests.sim.arena import Arena


@pytest.mark.parametrize("at", [(0, 0), (10**11, -(10**11))])
def test_it_reaches_full_speed_in_a_tenth_of_a_second_and_diagonals_are_no_faster(at):
    arena = Arena("@", at=at)
    arena.run(0.1, move=(1, -1))
    assert math.hypot(*arena.character.body.velocity) == pytest.approx(SPEED)
    arena.run(0.1)
    assert arena.character.body.velocity == pytest.approx((0, 0))


@pytest.mark.parametrize("obstacle", ["r", "#"])
def test_cells_and_walls_are_solid(obstacle):
    arena = Arena(f"@...{obstacle}")
    arena.run(2, move=(1, 0))
    assert arena.character.position == pytest.approx((4 - RADIUS, 0.5), abs=0.02)


def test_it_slides_along_cells_and_walls_without_snagging():
    arena = Arena("@\n" + "r#rr##" * 5 + "\n" + "r." * 15)
    arena.run(0.4, move=(1, 1))
    speeds = []
    for _ in range(200):
        arena.tick(Command(move=(1, 1)))
        speeds.append(arena.character.body.velocity[0])
    assert min(speeds) > 0.95 * SPEED / math.sqrt(2)


def test_it_fits_a_gap_of_one_cell_but_not_a_diagonal_one():
    through, stopped = Arena("..r\n@..\n..r"), Arena("@.r\n.r.\nr..")
    through.run(1, move=(1, 0))
    stopped.run(1, move=(1, 1))
    assert through.character.position[0] > 10
    assert cell_at(stopped.character.position) == (0, 0)


def test_a_dash_crosses_cells_but_not_walls():
    arena = Arena("@rrr....#")
    for _ in range(3):
        arena.tick(Command(move=(1, 0), dash=True))
        arena.run(0.7)
        assert 4 < arena.character.position[0] < 8


def test_a_dash_that_ends_on_cells_carries_on_out_unharmed():
    arena = Arena("\n".join([".rrrrrrr"] * 6 + ["@rrrrrrr"] + [".rrrrrrr"] * 6))
    arena.tick(Command(move=(1, 0), dash=True))
    arena.run(0.6)
    assert arena.character.position[0] > 8
    assert arena.character.hull == 3


def test_a_level_can_withhold_a_verb():
    arena = Arena("@.r", verbs=frozenset({Verb.MOVE}))
    arena.tick(Command(dash=True))
    arena.cut((2, 0))
    arena.run(0.5)
    assert (arena.character.position, len(arena.cells)) == ((0.5, 0.5), 1)


def test_a_birth_hurts_kicks_clear_and_gives_a_second_of_safety():
    arena = Arena(".@.\nrrr", pace=2)
    arena.run(0.8)
    assert arena.seen(Hurt) == [Hurt((1.5, 0.5), "birth", actor=0)]
    assert (arena.character.hull, arena.character.cell_underfoot(arena.world.terrain)) == (2, None)
    assert 0 < arena.character.safe_for < 1


def test_a_birth_with_too_little_warning_only_kicks():
    arena = Arena("rr.\nr@b", pace=2)
    arena.run(0.4)
    arena.cut((2, 1))
    arena.run(0.5)
    assert arena.seen(Kicked)
    assert arena.character.hull == 3


def test_the_sandbox_character_takes_no_damage():
    arena = Arena(".@.\nrrr", pace=2, unlimited=True)
    arena.run(0.8)
    assert (len(arena.seen(Kicked)), arena.character.hull) == (1, 3)


def test_buried_deep_it_can_still_be_steered_out():
    arena = Arena("@")
    arena.world.apply(paint([(x, y) for x in range(-30, 30) for y in range(-30, 30)], WHITE))
    arena.run(3, move=(1, 0))
    assert not arena.character.is_airborne


@pytest.mark.parametrize(("seed", "pace"), list(enumerate([2, 3, 4, 6, 6, 6, 30, 240])))
def test_in_a_running_soup_it_never_sticks_or_tunnels(seed, pace):
    rng, side = random.Random(seed), 26
    rows = [["#"] + [rng.choices("r#.", (38, 3, 59))[0] for _ in range(side)] + ["#"] for _ in range(side)]
    rows[side // 2][side // 2] = "@"
    arena = Arena("\n".join(["#" * (side + 2), *map("".join, rows), "#" * (side + 2)]), pace, unlimited=True)
    character, terrain = arena.character, arena.world.terrain
    buried_for = 0
    for tick in range(2400):
        if tick % 25 == 0:
            move = (rng.uniform(-1, 1) * 3, rng.uniform(-1, 1) * 3)
        if tick % 300 == 0:
            arena.world.apply(
                paint([(rng.randint(1, side), rng.randint(1, side)) for _ in range(150)], WHITE)
            )
        before, revision = character.position, terrain.grid.revision
        was_grounded = not character.is_airborne and character.cell_underfoot(arena.world.terrain) is None
        arena.tick(Command(move=move, dash=rng.random() < 0.01))

        here = character.position
        assert Area(1, 1, side, side).holds(here)
        assert cell_at(here) not in terrain.walls
        assert math.dist(before, here) < RADIUS
        if was_grounded and not character.is_airborne and revision == terrain.grid.revision:
            assert all(gap_to(cell, here) > 0 for cell in terrain.live(Area.around(cell_at(here), 1)))
        buried_for = buried_for + 1 if character.cell_underfoot(arena.world.terrain) else 0
        assert buried_for < 90
    assert arena.seen(Kicked)
