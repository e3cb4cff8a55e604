"""The short form of the bots' proof. `lifewake verify --arcade` is the long one."""

import math
from dataclasses import replace

import pytest

from game.modes.arcade.proof import BOTS, ENOUGH_SEEDS, BotResult, faults_in, result_of
from game.modes.arcade.run import ArcadeRun
from game.sim.commands import LOCAL_PLAYER
from tests.pictures import contents


def first_land(bot, seconds, is_frozen=False):
    """A run that is played until its first guardian falls, it is lost, or the time is up."""
    run = ArcadeRun("1")
    run.world.frozen_for, player = math.inf if is_frozen else 0, BOTS[bot](run)
    while not (run.outcome or run.progress.guardians) and run.progress.seconds < seconds:
        run.tick({LOCAL_PLAYER: player.command()})
    return run


@pytest.mark.slow
def test_the_same_seed_and_commands_give_the_same_run():
    first, second = ArcadeRun("4"), ArcadeRun("4")
    bot = BOTS["skilled"](first)
    while first.progress.seconds < 15 and not first.outcome:
        command = bot.command()
        first.tick({LOCAL_PLAYER: command})
        second.tick({LOCAL_PLAYER: command})
    assert first.progress == second.progress
    assert first.progress.score
    assert contents(first.world.grid) == contents(second.world.grid)


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["idle", "circler", "chaser", "dasher"])
def test_bots_that_do_not_think_lose_soon(bot):
    result = result_of(bot, 1)
    assert (list(faults_in([result])), result.won) == ([], False)
    assert result.land <= 2


@pytest.mark.slow
def test_the_skilled_bot_beats_the_first_guardian_and_mixes_colors():
    progress = first_land("skilled", 200).progress
    assert progress.guardians == 1
    assert progress.mixed > 50


@pytest.mark.slow
def test_the_skilled_bot_loses_in_the_first_land_if_life_is_frozen():
    run = first_land("skilled", 200, is_frozen=True)
    assert (run.progress.guardians, bool(run.outcome)) == (0, True)


def passing_result(bot, seed):
    is_good = bot in ("skilled", "sloppy", "novice")
    return BotResult(
        seed,
        bot,
        seconds=720 if is_good else 50,
        land=3 if is_good else 1,
        won=bot == "skilled" and seed < 0.6 * ENOUGH_SEEDS,
        score=1000 if is_good else 100,
        loops=300,
        hits=0,
        fire=9,
        mixed=9,
        largest=[200, 4000],
        upgrades=["Echo"],
        route=[],
    )


@pytest.mark.parametrize(
    ("bot", "change", "fault"),
    [
        ("idle", {"seconds": 61}, "idle lasts"),
        ("circler", {"land": 3}, "circler passes land 2"),
        ("dasher", {"land": 3}, "dasher passes land 2"),
        ("chaser", {"seconds": 200}, "chaser has a median"),
        ("chaser", {"score": 300}, "less than 5 times"),
        ("shortsighted", {"score": 900}, "what shortsighted does"),
        ("camper", {"seconds": 400}, "camper has a median"),
        ("novice", {"seconds": 60}, "novice has a median"),
        ("novice", {"upgrades": []}, "no upgrade"),
        ("skilled", {"won": True}, "skilled wins 100%"),
        ("skilled", {"seconds": 200}, "does not win in"),
        ("skilled", {"loops": 10}, "less than a loop"),
        ("skilled", {"mixed": 0}, "no mixed color"),
        ("skilled", {"largest": [200, 300]}, "largest catch"),
        ("sloppy", {"land": 2}, "does not reach land 3"),
        ("sloppy", {"won": True}, "as often as skilled"),
    ],
)
def test_each_missed_aim_is_named(bot, change, fault):
    results = [passing_result(name, seed) for name in BOTS for seed in range(ENOUGH_SEEDS)]
    assert list(faults_in(results)) == []
    (found,) = faults_in([replace(each, **change) if each.bot == bot else each for each in results])
    assert fault in found


def test_leaving_the_first_land_with_life_frozen_is_a_fault():
    results = [passing_result(bot, 1) for bot in ("idle", "skilled")]
    assert list(faults_in(results, is_frozen=True)) == ["skilled leaves land 1 with Life frozen"]
