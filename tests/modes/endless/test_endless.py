import math
from copy import copy

import pytest

from game.formats.files import read_pattern
from game.life.color.codes import CODES
from game.life.edits import paint
from game.life.geometry.cells import as_set
from game.life.grid import Grid
from game.modes.endless.endless_run import EndlessRun
from game.modes.endless.pests import GardenLancer, GardenMite, GardenSower, Pest, pests_of
from game.modes.endless.upgrades import EndlessUpgrade
from game.modes.endless.waves import plan_wave
from game.sim.commands import IDLE, LOCAL_PLAYER, Command
from game.sim.events import Announced
from tests.pictures import cells_in, contents, edit_of
from tools.tune_endless import seconds_lasted


def run(endless_run, seconds, command=IDLE):
    return [event for _ in range(round(120 * seconds)) for event in endless_run.tick({LOCAL_PLAYER: command})]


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
    waves = [plan_wave("a", number, 47 * number, [(0.0, 0.0)]) for number in (1, 16, 61, 201)]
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


@pytest.fixture
def calm():
    """A run with no waves, and with the player well outside the garden."""
    endless_run = EndlessRun("a")
    endless_run.wave = plan_wave("a", 1, 10**6, [(0.0, 0.0)])
    endless_run.player.character.jump_to((30.5, 0.5))
    return endless_run


def put(endless_run, name, at, color="blue"):
    endless_run.world.apply(read_pattern(name).dyed(CODES[color]).placed(at).as_edit())


def has_blue(endless_run):
    return "blue" in endless_run.world.grid.color_counts()


@pytest.mark.parametrize(("bead", "is_filled"), [("red", True), ("yellow", False), ("violet", False)])
def test_an_order_takes_only_a_color_born_of_a_thrown_bead_and_waits_for_a_choice(calm, bead, is_filled):
    calm.order.wanted = ["violet"]
    put(calm, "blinker", (34, 0))
    give(calm, "red", "blue", bead)
    run(calm, 0.01, Command(aim=(35.5, 0.5), throw=True))
    run(calm, 2)
    assert (len(calm.offer), calm.player.score.points) == ((3, 500) if is_filled else (0, 0))
    if is_filled:
        calm.tick({LOCAL_PLAYER: Command(choice=calm.offer[0].name)})
        assert (calm.offer, calm.order.number) == ([], 2)


@pytest.mark.parametrize("name", ["LONG_BEAM", "SPARE_CUT", "THICK_HULL"])
def test_a_plain_upgrade_changes_a_trait(calm, name):
    before = copy(calm.player.traits)
    calm.upgrades.take(EndlessUpgrade[name])
    assert calm.player.traits != before


def fly_around(endless_run):
    for step in range(80):
        run(endless_run, 0.025, Command((math.cos(step / 11), math.sin(step / 11))))


@pytest.mark.parametrize("is_taken", [False, True])
@pytest.mark.parametrize(
    ("name", "pattern", "at", "act"),
    [
        ("WAKE", "block", (30, 4), fly_around),
        ("SCYTHE", "block", (33, 0), lambda each: run(each, 0.2, Command((1, 0), dash=True))),
        ("PLOW", "beehive", (33, -1), lambda each: run(each, 0.5, Command((1, 0)))),
        ("EATER", "block", (33, 0), lambda each: run(each, 2)),
        ("ECHO", "block", (33, 0), lambda each: (run(each, 0.01, Command(pulse=True)), run(each, 1.1))),
        ("BACKLASH", "blinker", (29, 1), lambda each: run(each, 2)),
    ],
)
def test_an_upgrade_clears_cells_in_a_way_of_its_own(calm, name, pattern, at, act, is_taken):
    put(calm, pattern, at)
    calm.player.pulse_charge = 3
    if is_taken:
        calm.upgrades.take(EndlessUpgrade[name])
    act(calm)
    assert (has_blue(calm), len(calm.garden.standing)) == (not is_taken, 4)


def test_hush_stops_life_after_a_kill(calm):
    calm.upgrades.take(EndlessUpgrade.HUSH)
    put(calm, "tub", (33, -1))
    run(calm, 0.01, Command(aim=(33.5, 0.5), cut=True))
    run(calm, 1.2)
    assert calm.world.grid.generation == 0
    run(calm, 1.5)
    assert not has_blue(calm)


@pytest.mark.parametrize("seed", "abcd")
@pytest.mark.parametrize(("number", "boss"), [(5, "gun"), (10, "puffer")])
def test_every_fifth_wave_brings_a_gun_or_a_puffer_that_would_fell_a_flower(calm, seed, number, boss):
    wave = plan_wave(seed, number, 0, [flower.area.center for flower in calm.garden.flowers])
    calm.world.apply(wave.ships[0].pattern.as_edit())
    run(calm, 7)
    assert (wave.boss, len(calm.garden.standing)) == (boss, 4)
    assert sum(calm.world.grid.color_counts().values()) > 29 + 35
    calm.world.grid.step(120)
    assert calm.garden.newly_fallen()


@pytest.mark.parametrize("kind", [GardenMite, GardenSower, GardenLancer])
def test_a_pest_does_harm_unless_it_is_cut(calm, kind):
    assert any(isinstance(pest, kind) for wave in range(10) for pest in pests_of("a", wave))
    doomed = calm.world.add(kind.at((34, 0), CODES["red"]))
    run(calm, 0.01, Command(aim=doomed.body.position, cut=True))
    assert (calm.world.all(Pest), calm.player.score.points) == ((), 100)
    calm.world.add(kind.at((-28, 8), CODES["red"]))
    run(calm, 40)
    assert calm.player.hits if kind is GardenLancer else len(calm.garden.standing) < 4


def test_replanting_brings_a_fallen_flower_back():
    endless_run = EndlessRun("a")
    whole = contents(endless_run.world.grid)
    endless_run.world.apply(paint(endless_run.garden.flowers[0].area.cells(), CODES["red"]))
    run(endless_run, 0.5)
    assert len(endless_run.garden.standing) == 3
    endless_run.offer = [EndlessUpgrade.REPLANT]
    endless_run.tick({LOCAL_PLAYER: Command(choice=EndlessUpgrade.REPLANT.name)})
    assert (len(endless_run.garden.standing), contents(endless_run.world.grid)) == (4, whole)
