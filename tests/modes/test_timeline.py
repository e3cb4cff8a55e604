import random

from game.modes.campaign.reading import parse_level
from game.modes.campaign.rewind import RewindableRun
from game.sim.bots import RandomBot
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


def state(attempt):
    world, player = attempt.world, attempt.player
    bodies = [player.character, *world.props.crates, *world.props.loose, *player.string.beads]
    return [thing.body.position for thing in bodies], contents(world.grid), player.score.points


def test_a_rewind_gives_exactly_the_world_of_four_seconds_ago():
    timeline, states, rng = RewindableRun(LEVEL), {}, random.Random(0)
    for ticks in (900, 30, 700, 0, 0):
        bot = RandomBot(timeline.attempt.player, LEVEL.bounds.grown(12), seed=rng.randrange(99))
        for _ in range(ticks):
            states[timeline.attempt.world.ticks] = state(timeline.attempt)
            timeline.tick(bot.command())
        expected = max(timeline.attempt.world.ticks - 480, 0)
        timeline.rewind()
        assert timeline.attempt.world.ticks == expected
        assert state(timeline.attempt) == states[expected]
