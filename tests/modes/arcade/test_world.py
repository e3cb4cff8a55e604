"""The generated world, its guardians, the lessons, and the short form of the bots' proof."""

from dataclasses import replace

import numpy as np
import pytest
from game.modes.arcade.chunks import make_chunk
from game.modes.arcade.throws import Item, unpack
from game.play.ground import PRIMARIES

from game.life.color.codes import CODES
from game.life.geometry.cells import Area, cell_at
from game.life.grid import Grid
from game.modes.arcade import tuning
from game.modes.arcade.bots.planner import Planner
from game.modes.arcade.events import GuardianBeaten
from game.modes.arcade.guardians import Core
from game.modes.arcade.lands import LANDS, site_of
from game.modes.arcade.proof import BOTS, BotResult, faults_in, play, result_of, run_before_guardian
from game.modes.arcade.run import ArcadeRun
from game.modes.arcade.session import ArcadeSession
from game.play.creatures import Mite
from game.play.run import today
from game.play.steering.flying import orbit
from game.sim.commands import LOCAL_PLAYER, Command
from game.sim.events import Won
from game.sim.flying.fire import ASH, disk
from game.sim.flying.flyer import Flyer
from game.sim.flying.world import FlightWorld
from tests.pictures import contents


def test_chunks_depend_only_on_the_seed_and_their_place_and_hold_only_primary_colors():
    def cells(seed):
        chunks = (make_chunk(seed, (x, 3 - x)) for x in range(-90, 90))
        return [contents(edit) for chunk in chunks for edit in chunk.edits]

    assert cells("a") == cells("a") != cells("b")
    assert {color for placed in cells("a") for color in placed.values()} == set(PRIMARIES)


def test_a_fuse_lies_still_until_a_throw_lights_it_and_then_burns_to_both_ends():
    edits = (edit for x in range(300) for edit in make_chunk("a", (x, 5)).edits)
    fuse = next(edit for edit in edits if len(edit.cells) == 100)
    middle = Area.bounding(fuse.cells).center
    world = FlightWorld(Grid(), [Flyer.at(middle)])
    world.apply(fuse)
    world.grid.step(50)
    assert contents(world.grid) == contents(fuse)
    unpack(world, Item("r-pentomino", CODES["blue"]), middle, (1, 0), LOCAL_PLAYER)
    world.grid.step(40)
    assert len(contents(world.grid).keys() & contents(fuse).keys()) < 25


@pytest.mark.slow
def test_a_long_flight_forgets_what_is_behind_and_no_screen_is_empty_or_all_fire():
    run, sizes = ArcadeRun("1"), []
    way = -np.array(site_of("1", 0)[0])
    for tick in range(120 * 130):
        run.progress.light = tuning.FULL_LIGHT
        run.tick({LOCAL_PLAYER: Command(tuple(way), dash=tick % 120 == 0, shielded=True)})
        if run.offer:
            run.tick({LOCAL_PLAYER: Command(choice=run.offer[0].name)})
        if tick % 240 == 239:
            kinds = run.world.fire.kinds_in(run.flyer.view)
            assert np.count_nonzero(kinds) > 40
            assert np.count_nonzero(kinds > ASH) < kinds.size / 8
            sizes.append((run.world.grid.population, len(run.world.terrain.walls), len(run.world.entities)))
    assert run.land_number > len(LANDS)
    assert (np.max(sizes, axis=0) < (12_000, 6_000, 50)).all()


@pytest.mark.slow
def test_a_fire_that_is_left_breeds_mites():
    run = ArcadeRun("1", start=(0, 4.5 * tuning.LAND_WIDTH))
    while not run.world.all(Mite):
        assert run.progress.seconds < 40
        run.tick({LOCAL_PLAYER: Command(shielded=True)})


@pytest.mark.parametrize("number", range(len(LANDS)))
def test_a_guardian_that_is_left_alone_stays_whole_and_carries_its_cores(number):
    world = FlightWorld(Grid(), [Flyer.at((0, 0))])
    (guardian := LANDS[number].guardian(world, site_of("3", number))).wake()
    for _ in range(120 * 10):
        world.tick({})
        guardian.tick()
    assert len(world.all(Core)) == sum(len(part.cores) for part in guardian.parts()) >= 3
    for core in world.all(Core):
        assert not core.is_loose
        assert len(world.grid.within(Area.around(cell_at(core.body.position), 8)).cells)


@pytest.mark.slow
@pytest.mark.parametrize("number", range(len(LANDS)))
@pytest.mark.parametrize("is_wounded", [False, True], ids=["whole", "wounded"])
def test_each_guardian_can_be_beaten_however_it_breaks(number, is_wounded):
    run, events = run_before_guardian(2, number), []
    bot, is_due = Planner(run), is_wounded
    while run.progress.guardians == number:
        assert run.progress.seconds < 170
        # The benchmark measures how often it is won with no help.
        run.progress.light = tuning.FULL_LIGHT
        events += run.tick({LOCAL_PLAYER: replace(bot.command(), shielded=True)})
        if is_due and run.guardian.targets:
            is_due = False
            for core in run.guardian.targets:
                run.world.fire.take(*disk(core.body.position + (2, 1), 3))
    assert [event.name for event in events if isinstance(event, GuardianBeaten)] == [
        LANDS[number].guardian.name
    ]
    assert isinstance(run.outcome, Won) == (number == len(LANDS) - 1)


def test_a_guardian_that_is_left_far_behind_starts_again_less_the_cores_taken():
    run = run_before_guardian(1, 0)
    site = site_of("1", 0)[0]
    run.guardian.wounds = {0}
    for place, cores in ((site, 2), ((0, 0), 0), (site, 2)):
        run.flyer.body.put(place)
        for _ in range(20):
            run.tick({LOCAL_PLAYER: Command(shielded=True)})
        assert len(run.guardian.targets) == cores


@pytest.mark.slow
def test_the_same_seed_and_commands_give_the_same_run():
    first, second = (ArcadeRun("4", start=(2.5 * tuning.LAND_WIDTH, 0)) for _ in range(2))
    bot = Planner(first)
    while first.progress.seconds < 25 and not first.outcome:
        command = bot.command()
        first.tick({LOCAL_PLAYER: command})
        second.tick({LOCAL_PLAYER: command})
    assert first.progress == second.progress
    assert first.progress.score
    assert contents(first.world.grid) == contents(second.world.grid)


@pytest.mark.slow
def test_a_first_run_gives_a_catch_in_ten_seconds_and_then_teaches_the_rest_in_peace():
    session = ArcadeSession.begin(today(), seed=1, teaches=True)
    run, tutorial = session.run, session.tutorial
    while tutorial.number == 0:
        assert run.progress.seconds < 10
        session.tick(Command(orbit(run.flyer.position, tutorial.subject_at, 15, 1)), is_assisted=False)
    assert "pulsar" in run.progress.finds
    hands = set()
    while run.is_peaceful:
        assert (run.progress.light, run.outcome) == (tuning.FULL_LIGHT, None)
        session.tick(Command(), is_assisted=False)
        hands.update(item.color for item in run.hands[LOCAL_PLAYER].items[:1] if tutorial.number == 2)
    assert CODES["blue"] in hands


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["idle", "circler", "chaser"])
def test_bots_that_do_not_think_lose_soon(bot):
    results = [result_of(bot, seed) for seed in range(1, 4)]
    assert list(faults_in(results)) == []
    assert sorted(result.seconds for result in results)[1] < 180


@pytest.mark.slow
def test_the_skilled_bot_beats_the_first_guardian_and_mixes_colors():
    run = ArcadeRun("1")
    play(run, BOTS["skilled"](run), seconds=170)
    assert run.progress.guardians >= 1
    assert run.progress.mixed > 50
    assert run.progress.seconds / run.progress.loops < 3.3
    assert run.progress.score > 5 * result_of("chaser", 1).score


@pytest.mark.parametrize(
    ("bot", "change", "fault"),
    [
        ("idle", {"seconds": 61}, "idle lasts"),
        ("circler", {"land": 3}, "circler passes land 2"),
        ("chaser", {"seconds": 200}, "chaser has a median"),
        ("chaser", {"score": 300}, "less than 5 times"),
        ("camper", {"seconds": 400}, "camper has a median"),
        ("skilled", {"won": True}, "skilled wins 100%"),
        ("skilled", {"loops": 10}, "less than a loop"),
        ("skilled", {"mixed": 0}, "no mixed color"),
        ("sloppy", {"land": 2}, "does not reach land 3"),
        ("sloppy", {"won": True}, "as often as skilled"),
    ],
)
def test_each_missed_aim_is_named(bot, change, fault):
    results = [
        BotResult(
            seed,
            name,
            50,
            3 if is_good else 1,
            name == "skilled" and seed < 6,
            1000 if is_good else 100,
            20,
            0,
            9,
            9,
        )
        for name in BOTS
        for is_good in [name in ("skilled", "sloppy")]
        for seed in range(10)
    ]
    assert list(faults_in(results)) == []
    (found,) = faults_in([replace(each, **change) if each.bot == bot else each for each in results])
    assert fault in found
