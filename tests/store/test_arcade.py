import json
import shutil
from pathlib import Path

import pytest

from game.modes.arcade.bots.planner import Planner
from game.modes.arcade.lands import FINDS
from game.modes.arcade.proof import play
from game.modes.arcade.upgrades import UPGRADES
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
    session.run.grant(UPGRADES["LONG_WAKE"])
    keeper.keep(session)
    resumed = ArcadeKeeper().saved_runs[0].resumed()
    assert SavedRun.of(resumed).model_dump(exclude="id") == SavedRun.of(session).model_dump(exclude="id")
    assert resumed.run.progress == session.run.progress
    assert contents(resumed.run.world.grid) == contents(session.run.world.grid)
    assert resumed.run.world.terrain.walls == session.run.world.terrain.walls
    assert resumed.run.flyer.wake.length == session.run.flyer.wake.length


def test_a_new_run_keeps_the_score_of_the_one_that_it_replaces_once():
    session = played(keeper := ArcadeKeeper())
    keeper.keep(session)
    ArcadeKeeper().end_saved_runs()
    later = ArcadeKeeper()
    assert [run.points for run in later.records.table] == [session.run.progress.score]
    assert later.saved_runs == []


def test_two_copies_of_the_game_keep_each_others_finds_and_finds_open_hands():
    first, second, names = ArcadeKeeper(), ArcadeKeeper(), list(FINDS)
    first.records.add_finds(names[:6])
    second.records.add_finds(names[6:12])
    second.records.choose_hand("Painter")
    assert ArcadeKeeper().open_hands == ["Match", "Painter"]
    assert len(ArcadeKeeper().begin(seed=1).run.hands[0].items) == 3
    assert len(ArcadeKeeper().begin(is_daily=True).run.hands[0].items) == 1


def test_the_samples_of_format_1_open(home):
    with_sample_run(home)
    shutil.copy(SAMPLES / "arcade-v1.json", home / "arcade.json")
    keeper = ArcadeKeeper()
    run = keeper.saved_runs[0].resumed().run
    assert keeper.take_notices() == []
    assert (keeper.records.table[0].points, keeper.records.finds) == (48_320, ["block", "pulsar"])
    assert (run.progress.score, run.progress.upgrades, run.world.grid.population) == (
        1260,
        [UPGRADES["ECHO"].card],
        5,
    )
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
    assert keeper.saved_runs == []
    assert "damaged" in keeper.take_notices()[0]
    assert (home / "arcade-run.damaged-1.json").read_text() == text


def test_a_newer_run_is_never_written_over(home):
    text = with_sample_run(home, lambda saved: saved.update(format=99))
    keeper = ArcadeKeeper()
    assert "newer Lifewake" in keeper.take_notices()[0]
    keeper.keep(played(keeper, 1))
    assert (home / "arcade-run.json").read_text() == text


def test_two_copies_each_keep_their_run_and_ending_one_spares_the_other(home):
    first, second = ArcadeKeeper(), ArcadeKeeper()
    short, long = played(first, 4), played(second, 9)
    first.keep(short)
    second.keep(long)
    text = (home / "arcade-run.json").read_text()
    assert all(f'"seconds": {each.run.progress.seconds}' in text for each in (short, long))
    first.end(short)
    first.begin()
    later = ArcadeKeeper()
    assert [run.points for run in later.records.table] == [short.run.progress.score]
    assert [run.progress.score for run in later.saved_runs] == [long.run.progress.score]


def test_two_copies_that_go_on_with_one_run_each_keep_their_own():
    (keeper := ArcadeKeeper()).keep(played(keeper, 1))
    copies = [ArcadeKeeper(), ArcadeKeeper()]
    for seconds, (copy, session) in enumerate([(each, each.saved_runs[0].resumed()) for each in copies], 2):
        play(session.run, Planner(session.run), seconds)
        copy.keep(session)
        copy.keep(session)
    assert [round(run.progress.seconds) for run in ArcadeKeeper().saved_runs] == [3, 2]


def test_a_first_run_is_saved_in_its_lessons_and_goes_on_from_the_same_one(home):
    session = (keeper := ArcadeKeeper()).begin()
    play(session.run, Planner(session.run), 1)
    session.tutorial.number = 2
    keeper.keep(session)
    assert (home / "arcade-run.json").exists()
    later = ArcadeKeeper()
    resumed = later.saved_runs[0].resumed()
    assert (resumed.tutorial.number, resumed.run.is_peaceful, later.records.file.now.is_taught) == (
        2,
        True,
        False,
    )
