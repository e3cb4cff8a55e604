import random

import pytest

from game.life.geometry.cells import Area
from game.play.steering.walking import RandomBot
from game.sim.commands import LOCAL_PLAYER, Command
from game.sim.events import Collapsed
from game.sim.world import World
from tests.pictures import contents
from tests.sim.arena import Arena

ROOM = """
    ##############
    #....rr..bbb.#
    #...rr.......#
    #....r...@...#
    #............#
    #.yy.........#
    #.yy.........#
    ##############
"""


@pytest.mark.parametrize("seed", range(4))
def test_a_restored_world_goes_on_as_the_original_does(seed):
    arena = Arena(ROOM, pace=3, unlimited=True)
    arena.world.add_crate(Area(7, 5, 2, 2))
    bot = RandomBot(lambda: arena.player.body.position, Area(0, 0, 14, 8), seed)
    for _ in range(random.Random(seed).randrange(200, 500)):
        arena.tick(bot.command())
    twin = World.restored(arena.world.snapshot())
    for _ in range(60):
        commands = {LOCAL_PLAYER: bot.command()}
        assert list(map(type, twin.tick(commands))) == list(map(type, arena.world.tick(commands)))
    assert contents(twin.grid) == arena.cells
    for ours, theirs in zip(twin.entities, arena.world.entities, strict=True):
        assert ours.body.position == pytest.approx(theirs.body.position, abs=0.01)


def test_a_cut_is_scored_over_the_next_ticks_in_a_restored_world_too():
    arena = Arena("@.rrr")
    arena.tick(Command(aim=(3.5, 0.5), cut=True))
    assert (len(arena.cells), arena.seen(Collapsed)) == (2, [])
    arena.tick()
    twin = World.restored(arena.world.snapshot())
    arena.run(0.05)
    events = [event for _ in range(6) for event in twin.tick({})]
    assert [event for event in events if isinstance(event, Collapsed)] == arena.seen(Collapsed) != []
    assert twin.players[LOCAL_PLAYER].score == arena.player.score


def test_many_areas_read_together_match_those_read_one_by_one():
    together, alone = Arena(ROOM).world.terrain, Arena(ROOM).world.terrain
    areas = [Area(x, y, 1 + x % 4, 1 + y % 3) for x in range(-2, 14) for y in range(-1, 8)]
    together.prefetch(areas)
    assert [list(together.live(area).items()) for area in areas] == [
        list(alone.live(area).items()) for area in areas
    ]
