"""Finds where a newcomer should look: the board's main body, and a place to meet."""

import time
from collections.abc import Iterable

from game.formats.framing import busiest_cell, main_body
from game.life.geometry.cells import Area, Point
from game.net.protocol.messages import within_reach
from game.sim.world import World

_EVERY = 1.0  # seconds, while the board only runs
_SHARE = 0.03  # of the server's time
_RECENT = 120.0  # seconds


class Landmarks:
    """A cache of the places worth looking at, since finding them reads the whole board."""

    def __init__(self) -> None:
        self._body: Area | None = None
        self._busiest: Point = (0, 0)
        self._grid: object = None
        self._edits = self._revision = -1
        self._found_at = self._cost = 0.0

    def of(self, world: World, work: Iterable[tuple[float, Point] | None]) -> dict[str, object]:
        """The keys of the state. `work` has when and where each player was last busy."""
        grid, now = world.grid, time.monotonic()
        wait = max(self._cost / _SHARE, _EVERY * (grid.edits == self._edits))
        if grid is not self._grid or (grid.revision != self._revision and now >= self._found_at + wait):
            self._grid, self._edits, self._revision = grid, grid.edits, grid.revision
            body = main_body(grid)
            self._body = None if body == grid.bounds else body
            self._busiest = world.lattice.center_of(busiest_cell(grid, body)) if body else (0, 0)
            self._found_at, self._cost = now, time.monotonic() - now
        when, place = max(filter(None, work), default=(now, self._busiest))
        x, y = place if now - when < _RECENT else self._busiest
        meeting = within_reach((round(x, 0), round(y, 0)))
        return {"main_body": self._body, "meeting": meeting, "busiest": within_reach(self._busiest)}
