"""Light, score, chains, rings, the hand and throwing."""

import numpy as np
import pytest
from game.modes.arcade.throws import MATCH, Item

from game.life.color.codes import CODES
from game.life.geometry.cells import as_set
from game.modes.arcade import tuning
from game.modes.arcade.events import Unpacked
from game.modes.arcade.lands import FINDABLE, FINDS
from game.modes.arcade.progress import RunProgress
from game.play.catalog import aged, specimen, turned
from game.play.catches import named_objects
from game.sim.catch import Catch
from game.sim.commands import Command
from game.sim.events import Lost, Reason, Refused
from tests.modes.arcade.field import Field

MIDDLE = (15, -2)


def catch_of(**counts):
    colors = np.array([CODES[name] for name, count in counts.items() for _ in range(count)], np.uint8)
    return Catch(np.zeros((len(colors), 2), np.int64), colors, np.ones(len(colors), bool))


def points_for(*catches):
    progress = RunProgress()
    return [progress.add_catch(catch, 0, 0) for catch in catches]


def test_one_large_catch_beats_several_small_ones_and_hues_and_chains_multiply():
    (small,), (large,) = points_for(catch_of(red=30)), points_for(catch_of(red=90))
    assert large > 4 * small
    assert points_for(catch_of(red=10, blue=10, violet=10)) == [3 * small]
    assert points_for(*[catch_of(red=30)] * 3) == [small, 2 * small, 3 * small]


def test_fire_refills_light_and_ash_hardly_does():
    gains = []
    for name in ("pulsar", "bi-pond"):
        field = Field((name, MIDDLE, "red"))
        field.progress.light, field.run.is_peaceful = 20, True
        field.circle(15)
        gains.append((field.progress.light - 20) / len(field.caught[0].catch.cells))
    assert gains[0] > 20 * gains[1] > 0


def test_a_chain_ends_with_time_and_the_run_with_its_light():
    field = Field(("pulsar", MIDDLE, "red"))
    field.circle(15)
    assert field.progress.chain == 1
    field.fly(tuning.CHAIN_TIME)
    assert field.progress.chain == 0
    field.progress.light = 3
    field.fly(0, Command((1, 0), dash=True))
    assert field.seen(Refused)[0].reason is Reason.NO_LIGHT
    field.fly(2)
    assert "light ran out" in field.seen(Lost)[0].cause


def test_a_whole_object_is_found_and_goes_to_the_hand_in_a_primary_color():
    field = Field(("pulsar", MIDDLE, "violet"), ("block", (15, 8), "blue"))
    field.circle(15)
    assert field.progress.finds == {"pulsar", "block"}
    assert field.hand.items == [Item("pulsar", CODES["red"])]


@pytest.mark.parametrize("name", FINDS)
def test_every_find_is_known_in_most_phases_and_facing_any_way(name):
    phases = [turned(aged(name, phase), phase) + (7, -3) for phase in range(specimen(name).period)]
    known = [(name, as_set(cells)) in named_objects(cells, FINDABLE) for cells in phases]
    assert sum(known) >= 0.7 * len(known)


def test_a_full_ring_stops_the_run_for_a_choice_from_its_family():
    field = Field(("pulsar", MIDDLE, "green"))
    field.progress.rings["green"] = tuning.FIRST_RING - 5
    field.circle(15)
    offer, ticks = field.run.offer, field.world.ticks
    assert [upgrade.hue for upgrade in offer] == ["green"] * 3
    field.fly(1)
    assert field.world.ticks == ticks
    field.fly(0, Command(choice="ECHO"))  # It is not on offer.
    field.fly(0, Command(choice=offer[1].name))
    assert (field.progress.upgrades, field.progress.rings["green"]) == ([offer[1]], 0)


def test_caught_fire_mends_the_hull_bit_by_bit():
    field = Field(("pulsar", MIDDLE, "red"))
    field.flyer.hull = 1
    field.circle(15)
    assert (field.flyer.hull, 0.55 < field.progress.mending < 0.95) == (1, True)
    field = Field(("pulsar", MIDDLE, "red"))
    field.flyer.hull, field.progress.mending = 1, 0.8
    field.circle(15)
    assert field.flyer.hull == 2


def test_a_land_that_is_rushed_raises_the_drain_as_much_as_one_that_is_played():
    rushed, played = (
        RunProgress(seconds=60, guardians=2),
        RunProgress(seconds=300, land_began=300, guardians=2),
    )
    assert rushed.drain == played.drain > RunProgress(seconds=60).drain


def test_time_spent_on_lessons_does_not_make_the_guardian_overdue():
    progress = RunProgress(seconds=400)
    assert progress.lingered
    progress.tick(drains=False)
    assert not progress.lingered


def test_an_empty_hand_grows_a_match():
    field = Field()
    field.fly(0, Command(throw=True))
    assert field.seen(Refused)[0].reason is Reason.EMPTY_HAND
    field.fly(tuning.MATCH_TIME + 0.1)
    assert [item.name for item in field.hand.items] == [MATCH]


@pytest.mark.parametrize("way", [(1, 0), (0, 1), (-1, 0), (0, -1)])
def test_a_thrown_ship_lands_where_it_was_aimed_and_flies_on(way):
    field = Field(hand=[Item("lightweight-spaceship", CODES["blue"])])
    field.fly(0.5, Command(aim=(30 * way[0], 30 * way[1]), throw=True))
    assert field.seen(Unpacked)[0].place == pytest.approx((30 * way[0], 30 * way[1]), abs=1.5)
    field.fly(3)
    assert np.dot(field.world.grid.bounds.center, way) > 39


def test_a_throw_bounces_off_rock():
    field = Field(hand=[Item("block", CODES["blue"])])
    field.world.terrain.set_walls(frozenset((x, y) for x in range(14, 18) for y in range(-9, 9)))
    field.fly(0.7, Command(aim=(40, 0.5), throw=True))
    assert field.seen(Unpacked)[0].place[0] < 0


def test_blue_thrown_with_no_aim_finds_a_red_fire_and_makes_violet():
    field = Field(("r-pentomino", (-5, 26), "red"), hand=[Item("block", CODES["blue"])])
    field.fly(3.5)
    field.fly(2, Command(throw=True))
    assert field.world.grid.color_counts()["violet"] >= 10
