"""The loop as a verb of the character, in levels and in the sandbox."""

import math

import pytest

from game.jobs import finish
from game.life.grid import Grid
from game.life.rules.parsing import parse_rule
from game.modes.campaign import proof
from game.modes.campaign.attempt import Medal
from game.modes.campaign.level_file import parse_level, text_of
from game.modes.campaign.level_run import LevelRun
from game.modes.campaign.level_session import RewindableRun
from game.modes.campaign.recording import Recorder
from game.modes.sandbox.history import Snapshot
from game.modes.sandbox.local_session import LocalSession
from game.sim.commands import IDLE, Command
from game.sim.events import Won
from tests.pictures import cells_in, edit_of

LEVEL = """
format = 1
name = "Roundup"
lesson = "Fly around them."
pace = 3
par = 1
verbs = ["move", "loop"]
map = '''
........@........
.................
.................
.................
.....rr...bb.....
.....rr...bb.....
.................
'''
[[goals]]
kind = "clear"
[[prompts]]
text = "Loop them."
control = "loop"
until = "loop"
"""
# A clockwise circle about 11 cells across, which starts at its top.
CIRCLE = [Command((math.cos(tick / 48), math.sin(tick / 48))) for tick in range(330)]


def played(level, commands):
    run = LevelRun(level)
    for command in commands:
        run.tick({0: command})
    return run


def test_one_loop_takes_all_inside_it_as_one_move():
    run = played(parse_level(LEVEL), CIRCLE + [IDLE] * 60)
    assert (run.outcome, run.player.score.moves, run.medals) == (Won(), 1, set(Medal))


def test_a_level_without_the_verb_has_no_wake():
    run = played(parse_level(LEVEL.replace(', "loop"]', "]")), CIRCLE)
    assert (run.world.grid.population, len(run.player.wake.points)) == (8, 0)


def test_a_loop_leaves_armored_cells_and_the_level_goes_on():
    run = played(parse_level(LEVEL.replace("par = 1", 'par = 1\narmored = ["blue"]')), CIRCLE + [IDLE] * 900)
    assert (run.world.grid.color_counts(), run.outcome) == ({"blue": 4}, None)


def test_a_rewind_brings_back_the_wake():
    run = RewindableRun(parse_level(LEVEL))
    for command in CIRCLE[:200] + [IDLE] * 480:
        run.tick(command)
    run.rewind()
    for command in CIRCLE[200:]:
        run.tick(command)
    assert run.run.world.grid.population == 0


@pytest.mark.slow
def test_a_win_by_looping_becomes_a_solution_that_survives_its_file():
    recorder = Recorder(parse_level(LEVEL), CIRCLE + [IDLE] * 60)
    finish(recorder.work())
    level = parse_level(text_of(recorder.best.level))
    assert (level.par, finish(proof.playing(level, proof.steady, 10)).outcome) == (1, Won())


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S34H"])
def test_the_sandbox_keeps_its_switch_through_an_undo(rule):
    session = LocalSession(Snapshot(Grid(rule=parse_rule(rule))))
    session.apply(edit_of(cells_in("rr\nrr")))
    session.drop_character((1, -4.5))
    session.toggle_loop()
    session.checkpoint()
    for command in CIRCLE:
        session.tick(command)
    assert session.grid.population == 0
    session.undo()
    assert session.grid.population == 4
    for command in CIRCLE:
        session.tick(command)
    assert session.grid.population == 0
