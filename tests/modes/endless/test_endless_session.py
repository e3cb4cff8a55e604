"""The seed of an endless run and the record of its score, with no window."""

from datetime import date

import pytest

from game.modes.endless.endless_run import EndlessSession
from game.sim.commands import IDLE

DAY = date(2030, 10, 28)


def test_only_daily_runs_of_one_day_share_a_seed():
    assert EndlessSession(DAY, True, print).run.seed == "daily 2030-10-28"
    assert EndlessSession(DAY, False, print).run.seed != EndlessSession(DAY, False, print).run.seed


@pytest.mark.parametrize("was_assisted", [False, True])
def test_a_run_that_is_cut_short_is_recorded_once_and_remembers_an_assist(was_assisted):
    results = []
    session = EndlessSession(DAY, True, results.append)
    session.tick(IDLE, is_assisted=was_assisted)
    session.tick(IDLE, is_assisted=False)
    session.run.player.score.award(70, (0, 0))
    session.end()
    session.end()
    assert (results, session.is_assisted) == ([session], was_assisted)


def test_a_run_with_no_points_is_not_recorded():
    results = []
    EndlessSession(DAY, True, results.append).end()
    assert results == []


@pytest.mark.slow
def test_a_run_is_recorded_as_soon_as_it_is_lost():
    results = []
    session = EndlessSession(DAY, True, results.append)
    session.run.player.score.award(5000, (0, 0))
    while not session.run.outcome:
        assert results == []
        session.tick(IDLE, is_assisted=False)
    assert results == [session]
