"""Times the simulation with no window: `python -m tools.benchmark_world`.

Each figure is CPU time, as a ratio to a peer in the same run.
"""

import random
import time
from collections.abc import Callable
from statistics import median

from game.life.color.codes import WHITE
from game.life.edits import erase, paint
from game.life.geometry.cells import Area, center_of
from game.life.grid import Grid
from game.modes.campaign.level_session import RewindableRun
from game.modes.campaign.stages import stages
from game.sim.commands import IDLE, LOCAL_PLAYER, Command
from game.sim.ticks import TICK, TICKS_PER_SECOND
from game.sim.walking.beads import LooseBead
from game.sim.walking.forecast import forecast
from game.sim.walking.player import WorldRules
from game.sim.world import World

_SIDE = 130


def seconds_for(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def soup(chance: random.Random) -> World:
    """A running world of about 5,000 cells."""
    grid = Grid()
    grid.apply(paint([(chance.randrange(_SIDE), chance.randrange(_SIDE)) for _ in range(6000)], WHITE))
    return World(grid, 8, WorldRules(unlimited=True))


def many_bodies() -> None:
    """100 crates and 100 beads, each sent a new way four times a second."""
    world = soup(chance := random.Random(0))
    for index in range(200):
        cell = index % 15 * 9, index // 15 * 9
        world.add_crate(Area(*cell, 2, 2)) if index % 2 else world.add(LooseBead.at(center_of(cell), WHITE))
    ticks = []
    for _ in range(8):
        for bead in world.loose_beads:
            bead.roll((chance.uniform(-1, 1), chance.uniform(-1, 1)), 6)
        for crate in world.crates:
            crate.slide(chance.choice(world.lattice.sides), 4)
        ticks += [seconds_for(lambda: world.tick({})) for _ in range(TICKS_PER_SECOND // 4)]
    mean = sum(ticks) / len(ticks)
    print(f"200 moving bodies: {mean * 1000:.1f} ms a tick, {mean / TICK:.2f} of real time")


def cuts() -> None:
    """The slowest tick after each of 30 cuts in a soup, against that cut's whole forecast."""
    world = soup(random.Random(0))
    world.grid.step(30)
    world.pace, slowest, whole = 0, [], []
    for x, y in world.grid.pattern().cells[:: world.grid.population // 30].tolist():
        player = world.add_player(center_of((x, y - 2)))
        whole.append(seconds_for(lambda: forecast(world.grid, erase([(x, y)]))))  # noqa: B023
        ticks = [seconds_for(lambda: world.tick({LOCAL_PLAYER: Command(aim=center_of((x, y)), cut=True)}))]  # noqa: B023
        while player.unscored:
            ticks.append(seconds_for(lambda: world.tick({})))
        slowest.append(max(ticks))
        world.remove_player()
    print(
        f"A cut's slowest tick: {median(slowest) * 1000:.1f} ms; its forecast: {median(whole) * 1000:.1f} ms"
    )


def rewinds() -> None:
    """Two rewinds in a row, early and late in a level that has no time limit."""
    level = next(stage.level for stage in stages() if not stage.level.generations)
    for seconds in (10, 600):
        run = RewindableRun(level)
        for _ in range(seconds * TICKS_PER_SECOND + TICKS_PER_SECOND // 2):
            run.tick(IDLE)
        first, second = (seconds_for(run.rewind) * 1000 for _ in range(2))
        print(f"Rewinds after {run.run.world.ticks * TICK + 8:.0f} s: {first:.1f} ms, then {second:.1f} ms")


def main() -> None:
    grid = soup(random.Random(0)).grid
    grid.step()  # These load the kernels.
    forecast(grid, erase([(0, 0)]))
    grid.set_walls(frozenset({(0, 0)}))
    grid.within(Area(0, 0, 1, 1))
    for part in (many_bodies, cuts, rewinds):
        part()


if __name__ == "__main__":
    main()
