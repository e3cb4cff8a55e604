from datetime import date

from game.store.scores import EndlessScore, endless_scores

DAY = date(2026, 12, 25)


def test_the_ten_best_are_kept_and_so_is_each_day_s_best():
    for points in range(14):
        endless_scores().add(EndlessScore(points=points, wave=1, seconds=1, day=DAY, is_daily=points < 3))
    assert [run.points for run in endless_scores().table] == list(range(13, 3, -1))
    assert endless_scores().best_daily(DAY).points == 2
