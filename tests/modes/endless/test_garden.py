"""Endless: its fires, firebreaks, rain and flowers."""

import pytest

from game.life.geometry.cells import Area, cell_at
from game.life.geometry.masks import disk
from game.modes.endless.bot import Defender
from game.modes.endless.events import Rained, Wilted
from game.modes.endless.garden import GROUNDS
from game.modes.endless.run import EndlessRun
from game.modes.endless.waves import RAIN_TIME, WAVE_TIME
from game.play.catalog import PRIMARIES
from game.play.wildfire.bots.bot import Bot, play
from game.play.wildfire.items import scatter_embers
from game.play.wildfire.upgrades import UPGRADES
from game.sim.commands import LOCAL_PLAYER, Command
from game.sim.events import Reason, Refused
from tests.play.wildfire.field import Outing


def light_hedge(run, flower, distance=16):
    """Starts a fire some way from a flower."""
    scatter_embers(run.world, *disk(flower.place + flower.outward * distance, 12), PRIMARIES[0])


def leave_one_flower_burning(run):
    for flower in run.flowers[1:]:
        flower.is_standing = False
    light_hedge(run, run.flowers[0])


class Garden(Outing):
    def __init__(self):
        super().__init__(given=EndlessRun("test"))

    def until(self, condition, seconds=WAVE_TIME):
        for _ in range(round(seconds * 10)):
            self.cruise(0.1)
            if condition():
                return
        raise AssertionError("It never happened.")

    def end_the_wave(self):
        self.progress.seconds += WAVE_TIME - self.run.wave_time
        self.cruise(0)
        rained = self.seen(Rained)[-1]
        self.cruise(RAIN_TIME / 2)
        return rained

    def fuel_before(self, flower):
        return self.world.grid.population_in(Area.around(cell_at(flower.place + flower.outward * 24), 10))


@pytest.mark.slow
def test_a_firebreak_at_the_mark_saves_a_flower_and_a_fire_that_is_left_takes_one():
    garden = Garden()
    run, (saved, lost) = garden.run, (threat.flower for threat in garden.run.wave.threats[:2])
    garden.until(run.marks)
    mark = run.marks()[0]
    radius = (run.wave.width / 2 + 9) * garden.world.scale
    garden.put(mark.place - saved.outward.perpendicular() * radius)
    garden.loop(mark.place, radius)
    assert mark not in run.marks()
    garden.put((0, 0))
    garden.until(lambda: garden.seen(Rained), WAVE_TIME + RAIN_TIME)
    assert (saved.is_standing, lost.is_standing) == (True, False)
    assert Wilted(lost.place) in garden.seen(Wilted)


def test_a_fire_with_only_bare_ground_before_it_is_a_threat_only_from_close_by():
    flower = EndlessRun("test").flowers[0]
    flower.hedge.is_whole[:] = False
    for stretches_left, is_threat in ((3, False), (1, True)):
        flower.hedge.is_burning[-1 - stretches_left] = True
        assert (flower.front is not None) == is_threat


def test_rain_puts_out_the_fires_and_regrows_the_hedges_and_only_a_clean_wave_brings_a_flower_back():
    garden = Garden()
    run, (first, second) = garden.run, garden.run.flowers[:2]
    for flower in (first, second):
        light_hedge(run, flower)
    garden.until(lambda: not (first.is_standing or second.is_standing), 5)
    garden.world.fire.clear(*disk(first.place, 50))
    assert (garden.fuel_before(first), garden.burning(GROUNDS) > 0) == (0, True)

    rained = garden.end_the_wave()
    assert (rained.has_bloomed, len(run.standing), run.wave.number) == (False, len(run.flowers) - 2, 2)
    assert (garden.burning(GROUNDS), garden.fuel_before(first) > 30) == (0, True)
    assert garden.progress.score == rained.points > 0
    assert all(threat.flower.is_standing for threat in run.wave.threats)

    assert (garden.end_the_wave().has_bloomed, len(run.standing)) == (True, len(run.flowers) - 1)
    garden.cruise(RAIN_TIME)
    assert len(run.standing) == len(run.flowers) - 1


def test_no_upgrade_is_offered_that_would_light_the_hedges_by_itself():
    run = EndlessRun("test")
    for name in ("ECHO", "PLOW"):
        run.grant(UPGRADES[name])
    names = {card.name for hue in ("violet", "orange") for card in run.cards_left(hue)}
    assert names & {"HUSH", "PRISM", "RING_OF_FIRE", "SPARKS"} == {"HUSH", "PRISM"}


def test_an_unaimed_throw_goes_only_beyond_a_firebreak():
    garden = Garden()
    run, flower = garden.run, garden.run.flowers[0]
    garden.put(flower.place + flower.outward * 40 + (0, 40))
    refusals = [
        event for event in run.tick({LOCAL_PLAYER: Command(throw=True)}) if isinstance(event, Refused)
    ]
    assert ([each.reason for each in refusals], len(run.hands[LOCAL_PLAYER].items)) == (
        [Reason.NOTHING_TO_LIGHT],
        2,
    )

    garden.world.fire.clear(*disk(firebreak := flower.place + flower.outward * 40, 30))
    garden.cruise(0.6)
    assert (run.throw_target(run.flyer, None) - firebreak).dot(flower.outward) > 30


def test_the_last_flower_ends_the_run():
    garden = Garden()
    leave_one_flower_burning(garden.run)
    garden.until(lambda: garden.run.outcome, 5)
    assert (garden.run.outcome.cause, garden.run.standing) == ("The last flower fell.", [])


@pytest.mark.slow
def test_doing_nothing_loses_the_garden_within_a_minute_and_skill_holds_it():
    play(run := EndlessRun("1"), [Bot(run)], 60)
    assert run.outcome.cause == "The last flower fell."
    play(held := EndlessRun("1"), [Defender(held)], run.progress.seconds)
    assert (held.outcome, len(held.standing) > len(held.flowers) / 2) == (None, True)
