"""Keeping the world filled in around the flyer, and forgetting it far behind."""

import numpy as np

from game.life.color.codes import DEAD
from game.life.edits import Edit
from game.life.geometry.cells import Area, Cell, Point
from game.modes.arcade.lands import land_number_at, land_of, site_of
from game.play.ground import CHUNK, Chunk, area_of
from game.sim.flying.world import FlightWorld

_MADE = (3, 2)  # chunks to each side of the flyer's, which is out of sight in the widest view
_KEPT = (4, 3)
_SWEEP_TICKS = 240


def chunk_at(place: Point) -> Cell:
    return int(place[0] // CHUNK), int(place[1] // CHUNK)


def make_chunk(seed: str, at: Cell) -> Chunk:
    """A chunk of its land's ground, which keeps the guardians' lanes clear."""
    here = land_number_at(area_of(at).center)
    lanes = (
        land_of(each).guardian.lane_at(site_of(seed, each)) for each in range(max(here - 1, 0), here + 1)
    )
    return Chunk(seed, at, land_of(here).ground, lanes)


def _around(chunk: Cell, reach: Cell) -> Area:
    return Area(chunk[0] - reach[0], chunk[1] - reach[1], 2 * reach[0] + 1, 2 * reach[1] + 1)


class ChunkLoader:
    """The chunks that are on the board. It makes at most one in a tick, so that none stalls."""

    def __init__(self, seed: str, world: FlightWorld) -> None:
        self.loaded: set[Cell] = set()
        self._seed, self._world = seed, world
        self._center: Cell | None = None
        self._wanted: list[Cell] = []

    def fill(self) -> None:
        """Makes every chunk that is missing now."""
        self.update()
        while self._wanted:
            self.update()

    def restore(self, chunks: list[Cell]) -> None:
        """Takes these chunks' cells to be on the board already, and puts back their rocks."""
        self.loaded = set(chunks)
        rocks = frozenset(cell for at in chunks for cell in make_chunk(self._seed, at).rocks)
        self._world.terrain.set_walls(rocks)

    def update(self) -> None:
        center = chunk_at(self._world.middle)
        if center != self._center:
            self._center = center
            self._wanted = sorted(
                set(_around(center, _MADE).cells()) - self.loaded,
                key=lambda chunk: (-abs(chunk[0] - center[0]) - abs(chunk[1] - center[1]), chunk),
            )
        elif self._wanted:
            self._make(self._wanted.pop())
        elif self._world.ticks % _SWEEP_TICKS == 0:
            self._forget_all_but(_around(center, _KEPT))

    def _make(self, at: Cell) -> None:
        chunk, terrain = make_chunk(self._seed, at), self._world.terrain
        self.loaded.add(at)
        if chunk.rocks:
            terrain.set_walls(terrain.walls | chunk.rocks)
        if chunk.edits:
            self._world.fire.apply(Edit.joined(chunk.edits))

    def _forget_all_but(self, chunks: Area) -> None:
        terrain, kept = self._world.terrain, Area(*(CHUNK * value for value in chunks))
        cells = terrain.grid.pattern().cells
        outside = cells[~kept.holds_each(cells)]
        terrain.grid.apply(Edit(outside, np.full(len(outside), DEAD, np.uint8)))
        if not all(map(chunks.holds, self.loaded)):
            self.loaded = set(filter(chunks.holds, self.loaded))
            terrain.set_walls(frozenset(filter(kept.holds, terrain.walls)))
