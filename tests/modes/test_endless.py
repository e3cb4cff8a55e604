from copy import copy

import pytest

from game.life.color.codes import CODES
from game.life.edits import paint
from game.life.geometry.cells import as_set
from game.life.grid import Grid
from game.modes.endless.endless_run import Siege
from game.modes.endless.upgrades import REPLANT, UPGRADES
from game.modes.endless.waves import plan_wave
from game.sim.commands import IDLE
from game.sim.events import Announced
from tests.pictures import cells_in, contents, edit_of
from tools.tune_endless import seconds_lasted


def run(siege, seconds):
    return [event for _ in range(round(120 * seconds)) for event in siege.tick(IDLE)]


def give(siege, *colors):
    for color in colors:
        siege.player.give_bead(CODES[color], siege.player.character.position)


@pytest.mark.parametrize("seed", "abcde")
def test_an_idle_player_loses_within_a_minute(seed):
    assert seconds_lasted("idle", seed, longest=61) < 60


def test_the_forecast_bot_lasts_three_times_as_long_as_the_greedy_one():
    greedy = sum(seconds_lasted("greedy", seed, longest=200) for seed in "abc")
    assert sum(seconds_lasted("forecast", seed, longest=greedy * 1.2) for seed in "abc") >= 3 * greedy


def test_a_seed_decides_the_waves():
    def board(seed):
        siege = Siege(seed)
        run(siege, 4)
        return contents(siege.world.grid), siege.order.colors

    assert board("daily 2030-01-01") == board("daily 2030-01-01") != board("daily 2030-01-02")


def test_a_wave_is_announced_before_it_comes():
    siege = Siege("a")
    assert Announced(2) in run(siege, 10.1)
    assert siege.is_wave_coming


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
    siege = Siege("a")
    siege.world.apply(edit_of(cells_in(".w.\n..w\nwww", at=(52, 0))))
    run(siege, 4)
    assert "white" not in siege.world.grid.color_counts()


def test_an_order_takes_beads_or_their_mix_and_waits_for_a_choice():
    siege = Siege("a")
    siege.order.wanted = ["violet", "yellow"]
    give(siege, "red", "green", "blue")
    run(siege, 0.1)
    assert (siege.order.wanted, siege.player.string.lead) == (["yellow"], CODES["green"])
    give(siege, "yellow")
    run(siege, 5)
    assert (len(siege.offer), siege.world.grid.generation, siege.player.score.points) == (3, 0, 500)
    siege.choose(siege.offer[0])
    assert (siege.offer, siege.order.number) == ([], 2)


@pytest.mark.parametrize(
    "upgrade", [each for each in UPGRADES if each is not REPLANT], ids=lambda each: each.name
)
def test_each_upgrade_changes_a_trait(upgrade):
    siege = Siege("a")
    before = copy(siege.player.traits)
    siege.choose(upgrade)
    assert siege.player.traits != before


def test_replanting_brings_a_fallen_flower_back():
    siege = Siege("a")
    whole = contents(siege.world.grid)
    siege.world.apply(paint(siege.garden.flowers[0].area.cells(), CODES["red"]))
    run(siege, 0.5)
    assert len(siege.garden.standing) == 3
    siege.choose(REPLANT)
    assert (len(siege.garden.standing), contents(siege.world.grid)) == (4, whole)
