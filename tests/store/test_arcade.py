import json
import shutil
from pathlib import Path

import pytest

from game.modes.arcade.bots.planner import Planner
from game.modes.arcade.lands import FINDS
from game.modes.arcade.proof import play
from game.modes.arcade.upgrades import Upgrade
from game.store.arcade_keeper import ArcadeKeeper
from game.store.arcade_run import SavedRun
from tests.pictures import contents

SAMPLES = Path(__file__).parent / "samples"


def played(keeper, seconds=8):
    session = keeper.begin(seed=1)
    play(session.run, Planner(session.run), seconds)
    return session


def with_sample_run(home, change=lambda _run: None):
    saved = json.loads((SAMPLES / "arcade-run-v1.json").read_text())
    change(saved)
    home.mkdir(exist_ok=True)
    (home / "arcade-run.json").write_text(text := json.dumps(saved))
    return text


def test_a_run_that_is_left_resumes_with_all_that_it_had():
    session = played(keeper := ArcadeKeeper())
    session.run.grant(Upgrade.LONG_WAKE)
    keeper.keep(session)
    resumed = ArcadeKeeper().unfinished.run.resumed()
    assert SavedRun.of(resumed).model_dump() == SavedRun.of(session).model_dump()
    assert resumed.run.progress == session.run.progress
    assert contents(resumed.run.world.grid) == contents(session.run.world.grid)
    assert resumed.run.world.terrain.walls == session.run.world.terrain.walls
    assert resumed.run.flyer.wake.length == session.run.flyer.wake.length


def test_a_new_run_keeps_the_score_of_the_one_that_it_replaces_once():
    session = played(keeper := ArcadeKeeper())
    keeper.keep(session)
    ArcadeKeeper().begin()
    later = ArcadeKeeper()
    assert [run.points for run in later.records.table] == [session.run.progress.score]
    assert later.unfinished.run is None


def test_two_copies_of_the_game_keep_each_others_finds_and_finds_open_hands():
    first, second, names = ArcadeKeeper(), ArcadeKeeper(), list(FINDS)
    first.records.add_finds(names[:6])
    second.records.add_finds(names[6:12])
    second.records.choose_hand("Painter")
    assert ArcadeKeeper().open_hands == ["Match", "Painter"]
    assert len(ArcadeKeeper().begin(seed=1).run.hand.items) == 3
    assert len(ArcadeKeeper().begin(is_daily=True).run.hand.items) == 1


def test_the_samples_of_format_1_open(home):
    with_sample_run(home)
    shutil.copy(SAMPLES / "arcade-v1.json", home / "arcade.json")
    keeper = ArcadeKeeper()
    run = keeper.unfinished.run.resumed().run
    assert keeper.take_notices() == []
    assert (keeper.records.table[0].points, keeper.records.finds) == (48_320, ["block", "pulsar"])
    assert (run.progress.score, run.progress.upgrades, run.world.grid.population) == (1260, [Upgrade.ECHO], 5)
    play(run, Planner(run), run.progress.seconds + 1)
    assert run.world.grid.population > 100


@pytest.mark.parametrize(
    "damage",
    [
        {"board": "x = 3, y = 1\n3q!"},
        {"board": "x = 3, y = 1, rule = B36/S23\n3o!"},
        {"hand": [["no-such-pattern", "red"]]},
        {"upgrades": ["WINGS"]},
        {"hull": 0},
        {"place": [1e300, 0]},
        {"creatures": [["dragon", 0, 0, "red"]]},
        {"progress": None},
    ],
    ids=str,
)
def test_a_damaged_run_is_kept_and_the_player_is_told(home, damage):
    text = with_sample_run(home, lambda saved: saved["run"].update(damage))
    keeper = ArcadeKeeper()
    assert keeper.unfinished.run is None
    assert "damaged" in keeper.take_notices()[0]
    assert (home / "arcade-run.damaged-1.json").read_text() == text


def test_a_newer_run_is_never_written_over(home):
    text = with_sample_run(home, lambda saved: saved.update(format=2))
    keeper = ArcadeKeeper()
    assert "newer Lifewake" in keeper.take_notices()[0]
    keeper.keep(played(keeper, 1))
    assert (home / "arcade-run.json").read_text() == text
