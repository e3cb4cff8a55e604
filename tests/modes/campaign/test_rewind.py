import random

import numpy as np
import pytest

from game.modes.campaign.level_file import parse_level
from game.modes.campaign.level_session import RewindableRun
from game.play.steering.walking import RandomBot
from game.sim.commands import IDLE, Command
from game.sim.events import Lost
from tests.pictures import contents

LEVEL = parse_level("""
format = 1
name = "Busy"
lesson = "Everything at once."
pace = 6
par = 0
verbs = ["move", "cut", "focus", "dash", "throw", "pulse"]
pulses = 9
health = 2
beads = ["red", "blue"]
crates = [[4, 4, 2, 2], [12, 3, 1, 5]]
patterns = [{ name = "acorn", at = [3, 10] }]
map = "@"
goals = [{ kind = "cross", zone = "far" }]
zones.far = [500, 500, 1, 1]
""")


def state(run):
    world, player = run.world, run.player
    return {
        "kinds": [type(entity) for entity in world.entities],
        "places": pytest.approx(np.array([entity.body.position for entity in world.entities]), abs=1e-3),
        "cells": contents(world.grid),
        "player": (player.score.points, player.character.hull, player.cutter.charges, player.pulses),
        "goals": list(run.statuses),
    }


def test_a_rewind_gives_the_world_of_four_seconds_ago():
    timeline, states, rng = RewindableRun(LEVEL), {}, random.Random(0)
    for ticks in (900, 30, 700, 0, 0):
        bot = RandomBot(lambda: timeline.run.position, LEVEL.bounds.grown(12), seed=rng.randrange(99))
        for _ in range(ticks):
            states[timeline.run.world.ticks] = state(timeline.run)
            timeline.tick(bot.command())
        expected = max(timeline.run.world.ticks - 480, 0)
        timeline.rewind()
        assert timeline.run.world.ticks == expected
        now = state(timeline.run)
        assert now | {"places": now["places"].expected} == states[expected]


def test_a_rewind_replays_less_than_a_second_however_long_the_run(monkeypatch):
    timeline = RewindableRun(LEVEL.changed(patterns=()))
    for _ in range(3000):
        timeline.tick(IDLE)
    replayed, tick = [], timeline.run.tick
    monkeypatch.setattr(timeline.run, "tick", lambda commands: replayed.append(tick(commands)))
    timeline.rewind()
    timeline.rewind()
    assert (timeline.run.world.ticks, len(replayed)) == (3000 - 960, 0)


def test_a_rewind_undoes_a_loss_and_the_goal_expects_the_earlier_phase():
    level = parse_level("""
format = 1
name = "Glider"
lesson = "Leave it be."
pace = 3
par = 0
patterns = [{ name = "glider", at = [2, 0] }]
map = "@"
goals = [{ kind = "escort", zone = "far", ship = [3, 1] }]
zones.far = [400, 400, 9, 9]
""")
    timeline = RewindableRun(level)
    for _ in range(600):
        timeline.tick(IDLE)
    while not timeline.run.outcome:
        here = timeline.run.player.body.position
        x, y = timeline.run.world.grid.pattern().cells[0].tolist()
        timeline.tick(Command(move=(x - 2 - here.x, y + 2 - here.y), aim=(x + 0.5, y + 0.5), cut=True))
    assert isinstance(timeline.run.outcome, Lost)
    timeline.rewind()
    for _ in range(600):
        timeline.tick(IDLE)
    assert timeline.run.outcome is None
