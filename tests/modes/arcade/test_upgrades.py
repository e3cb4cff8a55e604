"""Each upgrade, against the same play without it."""

import pytest
from game.modes.arcade.throws import Item

from game.life.color.codes import CODES
from game.modes.arcade.upgrades import UPGRADES
from game.sim.commands import Command
from game.sim.events import WakeLost
from tests.modes.arcade.field import Field

PULSAR = ("pulsar", (15, -2), "red")
DASH = Command((1, 0), dash=True)


def cells_after_a_dash(**given):
    field = Field(**given)
    field.fly(0.5, DASH)
    return field.world.grid.population


def points_for_a_dash(**given):
    field = Field(PULSAR, **given)
    field.fly(0.5, DASH)
    return field.progress.score


def length_of_a_dash(**given):
    field = Field(**given)
    field.fly(0.5, DASH)
    return field.flyer.position.x


def cells_after_a_throw(wait=0, **given):
    field = Field(hand=[] if wait else [Item("block", CODES["red"])], **given)
    field.fly(wait)
    field.fly(0.55 if wait else 1.3, Command(aim=(30, 0), throw=True))
    return field.world.grid.population


def cells_eaten(**given):
    field = Field(("mold", (9, 0), "red"), **given)
    field.fly(1.2)
    return -field.world.grid.population


def hull_after_a_large_catch(**given):
    field = Field(PULSAR, ("mold", (15, 8), "red"), **given)
    field.flyer.hull, field.progress.guardians = 2, 4  # where fire mends it slowly
    field.circle(17)
    return field.flyer.hull


def light_after_plowing(**given):
    field = Field(("bi-pond", (15, 0), "red"), **given)
    field.fly(1, Command((1, 0)))
    return field.progress.light


def wake_kept_from_red(**given):
    field = Field(("glider", (-7, 20), "red"), **given)
    field.fly(1, Command((0, 1)))
    field.fly(4)
    return -len(field.seen(WakeLost))


def points_for_a_hit(**given):
    field = Field(PULSAR, **given)
    field.fly(0.6, Command((1, 0)))
    return field.progress.score


def loops_closed(radius, turns, **given):
    field = Field(**given)
    field.circle(radius, turns)
    return field.progress.loops


def fire_caught_beside(place, **given):
    field = Field(("mold", (15, -2), "red"), ("pulsar", place, "red"), **given)
    field.circle(13)
    field.fly(1.1)
    return field.progress.fire


def fire_caught_of_a_sliced_fire(**given):
    field = Field(("mold", (21, -2), "red"), ("pulsar", (36, -2), "red"), **given)
    field.flyer.safe_for = 9
    field.circle(13)
    return field.progress.fire


def time_stopped(**given):
    field = Field(PULSAR, **given)
    field.circle(15)
    field.fly(1)
    return -field.world.grid.generation


def chain_after_a_wait(**given):
    field = Field(PULSAR, **given)
    field.circle(15)
    field.fly(7)
    return field.progress.chain


MEASURES = {
    "AFTERBURNER": cells_after_a_dash,
    "SCYTHE": points_for_a_dash,
    "PLOW": length_of_a_dash,
    "GUNSMITH": lambda **given: cells_after_a_throw(4.1, **given),
    "PRISM": cells_after_a_throw,
    "KINDLING": cells_after_a_throw,
    "EATER": cells_eaten,
    "THICK_HULL": lambda **given: Field(**given).flyer.hull,
    "MENDING": hull_after_a_large_catch,
    "COMPOST": light_after_plowing,
    "COOL_WAKE": wake_kept_from_red,
    "BACKLASH": points_for_a_hit,
    "LONG_WAKE": lambda **given: loops_closed(36, 1.1, **given),
    "ECHO": lambda **given: fire_caught_beside((35, -2), **given),
    "WILDFIRE": fire_caught_of_a_sliced_fire,
    "SLIPKNOT": lambda **given: loops_closed(15, 0.94, **given),
    "HUSH": time_stopped,
    "LONG_CHAIN": chain_after_a_wait,
}


@pytest.mark.parametrize("upgrade", UPGRADES)
def test_it_does_what_it_says(upgrade):
    assert MEASURES[upgrade](upgrades=[UPGRADES[upgrade]]) > MEASURES[upgrade](upgrades=[])
