"""A world to play with freely: run, pause, step, edit, reset, and drop the character in."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from game.errors import LifewakeError
from game.life.edits import Edit, erase
from game.life.geometry import Area, Cell, Point
from game.life.grid import Grid
from game.play.command import Command
from game.play.events import Event
from game.play.player import Player, Settings
from game.play.world import LOCAL_PLAYER, World

# Generations a second. The last is as fast as the machine allows.
SPEEDS = (1, 2, 4, 6, 10, 15, 30, 60, 120, 300, 1000, 10_000, 1_000_000)
USUAL_SPEED = 15
# A person can follow, and aim at, about this many.
CHARACTER_SPEED = 4
CRATE_SIDE = 2


class _Snapshot(NamedTuple):
    grid: Grid
    walls: frozenset[Cell]
    crates: list[Area]


class Sandbox:
    def __init__(self, grid: Grid) -> None:
        self.world = World(grid, pace=0, settings=Settings(unlimited=True))
        self.is_running = False
        self.speed = USUAL_SPEED
        self.speed_limit = float(SPEEDS[-1])  # what the machine can keep up with
        self.complaint: str | None = None  # why it last stopped or refused an edit
        self._start: _Snapshot | None = None  # None until the board has run
        self._speed_before_character: int | None = None

    @property
    def grid(self) -> Grid:
        return self.world.grid

    @property
    def player(self) -> Player | None:
        return self.world.players.get(LOCAL_PLAYER)

    def tick(self, command: Command) -> list[Event]:
        self.world.pace = min(self.speed, self.speed_limit) if self.is_running else 0
        with self._stopping_at_limits():
            return self.world.tick({LOCAL_PLAYER: command})
        return []

    def toggle_running(self) -> None:
        self._remember_start()
        self.is_running = not self.is_running

    def step(self) -> None:
        self._remember_start()
        self.is_running = False
        with self._stopping_at_limits():
            self.grid.step()

    def set_speed(self, speed: int) -> None:
        self.speed, self._speed_before_character = speed, None

    def change_speed(self, notches: int) -> None:
        self.set_speed(SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)])

    def set_blend(self, name: str) -> None:
        self.grid.blend = name

    def apply(self, edit: Edit) -> None:
        with self._stopping_at_limits():
            self.world.apply(edit)

    def build_walls(self, cells: Iterable[Cell]) -> None:
        with self._stopping_at_limits():
            self.world.terrain.set_walls(self.world.terrain.walls.union(cells))

    def toggle_crate(self, cell: Cell) -> None:
        """Takes away the crate on a cell, or puts one there if there is room."""
        props, area = self.world.props, Area(*cell, CRATE_SIDE, CRATE_SIDE)
        if crate := next((crate for crate in props.crates if crate.area.holds(cell)), None):
            props.remove_crate(crate)
        elif self.world.terrain.blocked.isdisjoint(area.cells()):
            with self._stopping_at_limits():
                props.add_crate(area)

    def erase(self, cells: list[Cell]) -> None:
        """Takes away cells, walls and crates."""
        terrain, props = self.world.terrain, self.world.props
        self.apply(erase(cells))
        if not terrain.walls.isdisjoint(cells):
            terrain.set_walls(terrain.walls.difference(cells))
        for crate in [crate for crate in props.crates if any(map(crate.area.holds, cells))]:
            props.remove_crate(crate)

    def toggle_health(self) -> None:
        with self._stopping_at_limits():
            self.grid.keep_ages(not self.grid.keeps_ages)

    def toggle_armor(self, color: str) -> None:
        self.world.terrain.armored ^= {color}

    def reset(self) -> None:
        """Goes back to the board as it was before it first ran."""
        self._restore(self._start or self._snapshot())

    def clear(self) -> None:
        self._restore(_Snapshot(Grid(), frozenset(), []))

    def drop_character(self, position: Point) -> None:
        self.world.add_player(position)
        if self.speed > CHARACTER_SPEED:
            self.speed, self._speed_before_character = CHARACTER_SPEED, self.speed

    def lift_character(self) -> None:
        self.world.remove_player()
        self.set_speed(self._speed_before_character or self.speed)

    def _remember_start(self) -> None:
        if self._start is None:
            self._start = self._snapshot()

    def _snapshot(self) -> _Snapshot:
        return _Snapshot(
            self.grid.copy(), self.world.terrain.walls, [crate.area for crate in self.world.props.crates]
        )

    def _restore(self, snapshot: _Snapshot) -> None:
        """The switches stay as they are now."""
        player, armored = self.player, self.world.terrain.armored
        snapshot.grid.blend = self.grid.blend
        snapshot.grid.keep_ages(self.grid.keeps_ages)
        self.world = World(snapshot.grid, 0, self.world.settings, snapshot.walls)
        self.world.terrain.armored = armored
        for area in snapshot.crates:
            self.world.props.add_crate(area)
        self.is_running, self._start = False, None
        if player:
            self.world.add_player(player.character.position)

    @contextmanager
    def _stopping_at_limits(self) -> Iterator[None]:
        try:
            yield
        except LifewakeError as error:
            self.is_running, self.complaint = False, str(error)
