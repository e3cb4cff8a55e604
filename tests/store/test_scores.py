import shutil
from datetime import date
from pathlib import Path

from game.store.scores import EndlessScore, Scores

DAY = date(2026, 12, 25)


def test_version_1_opens_whole(home):
    home.mkdir()
    shutil.copy(Path(__file__).parent / "samples" / "scores-v1.json", home / "scores.json")
    assert Scores().table == [
        EndlessScore(points=9100, wave=11, seconds=121, day=date(2026, 12, 24), is_daily=False),
        EndlessScore(points=600, wave=4, seconds=34, day=DAY, is_daily=True),
    ]


def test_the_ten_best_are_kept_and_so_is_each_day_s_best():
    for points in range(14):
        Scores().add(EndlessScore(points=points, wave=1, seconds=1, day=DAY, is_daily=points < 3))
    assert [run.points for run in Scores().table] == list(range(13, 3, -1))
    assert Scores().best_daily(DAY).points == 2
