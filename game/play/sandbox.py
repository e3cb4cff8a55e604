"""A world to play with freely: run, pause, step, edit, reset, and drop the character in."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.errors import LifewakeError
from game.life.edits import Edit
from game.life.geometry import Point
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


class Sandbox:
    def __init__(self, grid: Grid) -> None:
        self.world = World(grid, pace=0, settings=Settings(unlimited=True))
        self.is_running = False
        self.speed = USUAL_SPEED
        self.speed_limit = float(SPEEDS[-1])  # what the machine can keep up with
        self.complaint: str | None = None  # why it last stopped or refused an edit
        self._start: Grid | None = None  # None until the board has run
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

    def reset(self) -> None:
        """Goes back to the board as it was before it first ran."""
        self._replace_grid(self._start or self.grid)

    def clear(self) -> None:
        self._replace_grid(Grid())

    def drop_character(self, position: Point) -> None:
        self.world.add_player(position)
        if self.speed > CHARACTER_SPEED:
            self.speed, self._speed_before_character = CHARACTER_SPEED, self.speed

    def lift_character(self) -> None:
        self.world.remove_player()
        self.set_speed(self._speed_before_character or self.speed)

    def _remember_start(self) -> None:
        if self._start is None:
            self._start = self.grid.copy()

    def _replace_grid(self, grid: Grid) -> None:
        player, grid.blend = self.player, self.grid.blend
        self.world = World(grid, pace=0, settings=self.world.settings)
        self.is_running, self._start = False, None
        if player:
            self.world.add_player(player.character.position)

    @contextmanager
    def _stopping_at_limits(self) -> Iterator[None]:
        try:
            yield
        except LifewakeError as error:
            self.is_running, self.complaint = False, str(error)
