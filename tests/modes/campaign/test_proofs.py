"""`lifewake verify` on every level, but only until two sloppy runs have won, since those take the time."""

from itertools import islice

import pytest

from game.modes.campaign import proof
from game.modes.campaign.attempt import Medal
from game.modes.campaign.stages import stages
from game.sim.events import Won

pytestmark = pytest.mark.slow


def wins(stage, controller):
    return isinstance(proof.play(stage.level, controller).outcome, Won)


@pytest.mark.parametrize("stage", stages(), ids=lambda stage: stage.id)
def test_a_level_is_won_by_its_solution_even_sloppily_but_not_by_waiting(stage):
    assert proof.play(stage.level, proof.steady).medals == set(Medal)
    assert not wins(stage, proof.idle)
    sloppy_wins = (seed for seed in range(4) if wins(stage, proof.sloppy(seed)))
    assert len(list(islice(sloppy_wins, 2))) == 2


def test_bots_that_do_not_think_win_few_levels():
    easy = [stage.id for stage in stages() if wins(stage, proof.greedy) or wins(stage, proof.random_play)]
    assert len(stages()) == 36
    assert len(easy) <= proof.MOST_BOT_WINS, easy
