from copy import copy

import pytest

from game.life.color.codes import CODES
from game.life.edits import paint
from game.life.geometry.cells import as_set
from game.life.grid import Grid
from game.modes.endless.endless_run import EndlessRun
from game.modes.endless.garden import REPLANT, UPGRADES
from game.modes.endless.waves import plan_wave
from game.sim.commands import IDLE
from game.sim.events import Announced
from game.sim.world import LOCAL_PLAYER
from tests.pictures import cells_in, contents, edit_of
from tools.tune_endless import seconds_lasted


def run(endless_run, seconds):
    return [event for _ in range(round(120 * seconds)) for event in endless_run.tick({LOCAL_PLAYER: IDLE})]


def give(endless_run, *colors):
    for color in colors:
        endless_run.player.string.add(endless_run.world, CODES[color], endless_run.player.character.position)


@pytest.mark.parametrize("seed", "abcde")
def test_an_idle_player_loses_within_a_minute(seed):
    assert seconds_lasted("idle", seed, longest=61) < 60


@pytest.mark.slow
def test_the_forecast_bot_lasts_three_times_as_long_as_the_greedy_one():
    greedy = seconds_lasted("greedy", "a", longest=200)
    assert seconds_lasted("forecast", "a", longest=3 * greedy) >= 3 * greedy


def test_a_seed_decides_the_waves():
    def board(seed):
        endless_run = EndlessRun(seed)
        run(endless_run, 4)
        return contents(endless_run.world.grid), endless_run.order.colors

    assert board("daily 2030-01-01") == board("daily 2030-01-01") != board("daily 2030-01-02")


def test_a_wave_is_announced_before_it_comes():
    endless_run = EndlessRun("a")
    assert Announced(2) in run(endless_run, 10.1)
    assert endless_run.is_wave_coming


def test_waves_grow_denser_and_every_ship_reaches_its_target():
    waves = [plan_wave("a", number, 47 * number, [(0.0, 0.0)]) for number in (1, 15, 60, 200)]
    assert [len(wave.ships) for wave in waves] == [3, 4, 6, 9]
    for ship in waves[-1].ships:
        grid, visited = Grid.of(ship.pattern), set()
        for _ in range(140):
            grid.step()
            visited |= as_set(grid.pattern().cells)
        assert visited & {(0, 0), (-1, -1)}


def test_what_leaves_the_field_goes_whole():
    endless_run = EndlessRun("a")
    endless_run.world.apply(edit_of(cells_in(".w.\n..w\nwww", at=(52, 0))))
    run(endless_run, 4)
    assert "white" not in endless_run.world.grid.color_counts()


def test_an_order_takes_beads_or_their_mix_and_waits_for_a_choice():
    endless_run = EndlessRun("a")
    endless_run.order.wanted = ["violet", "yellow"]
    give(endless_run, "red", "green", "blue")
    run(endless_run, 0.1)
    assert (endless_run.order.wanted, endless_run.player.string.lead) == (["yellow"], CODES["green"])
    give(endless_run, "yellow")
    run(endless_run, 5)
    assert (len(endless_run.offer), endless_run.world.grid.generation, endless_run.player.score.points) == (
        3,
        0,
        500,
    )
    endless_run.choose(endless_run.offer[0])
    assert (endless_run.offer, endless_run.order.number) == ([], 2)


@pytest.mark.parametrize(
    "upgrade", [each for each in UPGRADES if each is not REPLANT], ids=lambda each: each.name
)
def test_each_upgrade_changes_a_trait(upgrade):
    endless_run = EndlessRun("a")
    before = copy(endless_run.player.traits)
    endless_run.choose(upgrade)
    assert endless_run.player.traits != before


def test_replanting_brings_a_fallen_flower_back():
    endless_run = EndlessRun("a")
    whole = contents(endless_run.world.grid)
    endless_run.world.apply(paint(endless_run.garden.flowers[0].area.cells(), CODES["red"]))
    run(endless_run, 0.5)
    assert len(endless_run.garden.standing) == 3
    endless_run.choose(REPLANT)
    assert (len(endless_run.garden.standing), contents(endless_run.world.grid)) == (4, whole)
