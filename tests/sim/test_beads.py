import math
import random

import pytest

from game.jobs import finish
from game.life.color.codes import CODES
from game.life.geometry.cells import center_of
from game.sim.commands import Command
from game.sim.events import Hurt, Landed, Reason, Refused
from game.sim.walking.beads import drop_bead
from game.sim.walking.focus_preview import focus_options, previewing
from game.sim.walking.tuning import BEAD_SPACING, SPEED, THROW_RANGE
from tests.pictures import cells_in
from tests.sim.arena import Arena

RED, BLUE = CODES["red"], CODES["blue"]


def holding(picture, *colors, **settings):
    arena = Arena(picture, **settings)
    for color in reversed(colors):
        arena.player.string.add(arena.world, color, arena.character.position)
    return arena


def throw(arena, cell, **command):
    arena.tick(Command(aim=center_of(cell), throw=True, **command))


def test_cut_cells_trail_behind_newest_first_and_the_sixth_falls_loose():
    arena = Arena("roygbv\n..@", unlimited=True)
    for x in range(6):
        arena.cut((x, 0))
    arena.run(1.5, move=(0, 1))
    beads = arena.player.string.beads
    assert [bead.color for bead in beads] == [
        CODES[name] for name in ("violet", "blue", "green", "yellow", "orange")
    ]
    assert [bead.color for bead in arena.world.loose_beads] == [RED]
    gaps = [arena.character.position[1] - bead.body.position[1] for bead in beads]
    assert gaps == pytest.approx([BEAD_SPACING * place for place in range(1, 6)], abs=0.5)
    assert arena.character.body.velocity[1] == pytest.approx(SPEED, rel=0.01)


def test_a_bead_flies_over_cells_to_build_or_to_dye():
    arena = holding("@.rrr", BLUE, BLUE)
    throw(arena, (3, 0))
    throw(arena, (7, 0))
    throw(arena, (8, 0))
    arena.run(0.5)
    assert arena.cells == cells_in("..rbr..b")
    assert [refusal.reason for refusal in arena.seen(Refused)] == [Reason.NO_BEAD]


def test_a_bead_banks_off_a_wall_to_the_mirrored_cell():
    arena = holding("@.......\n........\n........\n########", RED)
    throw(arena, (6, 5))
    arena.run(0.5)
    assert arena.cells == {(6, 0): RED}


def test_the_landing_cell_that_is_shown_is_where_it_lands():
    rng = random.Random(1)
    for _ in range(100):
        rows = [[rng.choices("#.", (1, 5))[0] for _ in range(15)] for _ in range(15)]
        rows[7][7] = "@"
        arena, aim = holding("\n".join(map("".join, rows)), RED), (rng.uniform(-9, 24), rng.uniform(-9, 24))
        arena.tick(Command(aim=aim))
        shown = arena.player.arc(arena.world.terrain).landing
        arena.tick(Command(aim=aim, throw=True))
        arena.run(0.4)
        assert arena.cells == {shown: RED}
        assert math.dist(shown, (7, 7)) < THROW_RANGE + 1


def test_beads_thrown_in_one_focus_land_in_one_generation():
    arena = holding("@", RED, RED, BLUE, pace=6)
    for x in (3, 4, 5):
        throw(arena, (x, 0), focus=True)
        arena.run(1.5, focus=True)
    arena.run(0.2)
    assert len(arena.seen(Landed)) == 3
    assert arena.cells == cells_in("v\nr\nv", at=(4, -1))


@pytest.mark.parametrize(("lead", "gets_through"), [(RED, True), (BLUE, False)])
def test_the_lead_bead_s_color_is_not_solid(lead, gets_through):
    arena = holding("..rr\n@.rr\n..rr", lead, RED)
    arena.run(1, move=(1, 0))
    assert (arena.character.position[0] > 5) == gets_through


def test_a_birth_in_the_lead_bead_s_color_does_not_hurt():
    arena = holding(".@.\nrrr", RED, pace=2)
    arena.run(2)
    assert arena.seen(Hurt) == []


def test_an_armored_cell_is_cut_only_once_dyed():
    arena = holding("@.rr\n..rr", BLUE)
    arena.world.terrain.armored = frozenset({"red"})
    arena.cut((2, 0))
    assert [refusal.reason for refusal in arena.seen(Refused)] == [Reason.ARMORED]
    throw(arena, (2, 0))
    arena.run(0.3)
    arena.cut((2, 0))
    assert len(arena.cells) == 3


def labels(arena, cell):
    arena.tick(Command(aim=center_of(cell), focus=True))
    return [
        finish(previewing(arena.world.grid, option)).label
        for option in focus_options(arena.world.terrain, arena.player)
    ]


def test_focus_tells_of_both_the_cut_and_the_dye():
    assert labels(holding("@.rrr", BLUE), (3, 0)) == ["dies  ·  +30", "throw: dyes blue, violet"]


def test_after_a_throw_focus_tells_of_the_plan_and_not_of_cutting_the_bead():
    arena = holding("@.rr\n..rr", RED)
    assert labels(arena, (5, 0))[0] == "throw: settles"
    throw(arena, (5, 0), focus=True)
    arena.run(0.3, focus=True)
    assert labels(arena, (5, 0)) == ["let go: settles"]


def test_a_birth_kicks_a_loose_bead_and_the_character_picks_it_up():
    arena = Arena("@\n\n\n\n\n\n...\nrrr", pace=2)
    drop_bead(arena.world, BLUE, center_of((1, 6)))
    arena.run(2)
    assert arena.world.loose_beads[0].body.position == pytest.approx((1.5, 2.5), abs=0.3)
    arena.run(0.3, move=(1, 2))
    assert (arena.player.string.lead, arena.world.loose_beads) == (BLUE, ())
