"""A world to play with freely: run it, edit it, go back in time, and drop the character in."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from game.errors import LifewakeError
from game.jobs import Job
from game.life.edits import Edit, erase
from game.life.geometry import Area, Cell, Point
from game.life.grid import Grid
from game.life.rules import Rule
from game.life.stepping import stepping
from game.play.command import Command
from game.play.events import Event
from game.play.history import BUDGET, History, Position, Snapshot
from game.play.player import Player, Settings
from game.play.world import LOCAL_PLAYER, World

# Generations a second. The last is as fast as the machine allows.
SPEEDS = (1, 2, 4, 6, 10, 15, 30, 60, 120, 300, 1000, 10_000, 1_000_000)
USUAL_SPEED = 15
# A person can follow, and aim at, about this many.
CHARACTER_SPEED = 4
CRATE_SIDE = 2
_SNAPSHOT_EVERY = 0.5  # seconds, which bounds how long a step back takes


class Sandbox:
    """Call `checkpoint` before an edit, or a series of them, that should be one step of undo."""

    def __init__(self, start: Snapshot, budget: int = BUDGET) -> None:
        self.history = History(start, budget)
        self.world = World(Grid(), 0, Settings(unlimited=True))
        self.is_running = False
        self.speed = USUAL_SPEED
        self.speed_limit = float(SPEEDS[-1])  # what the machine can keep up with
        self.complaint: str | None = None  # why it last stopped or refused an edit
        self.destination: int | None = None  # the generation that it is traveling to
        self.progress = 0.0
        self._travel: Job[None] | None = None
        self._speed_before_character: int | None = None
        self._recorded_edits = 0
        self._snapshot_due = 0.0
        self._restore(start)

    @property
    def grid(self) -> Grid:
        return self.world.grid

    @property
    def player(self) -> Player | None:
        return self.world.players.get(LOCAL_PLAYER)

    @property
    def has_unrecorded_edits(self) -> bool:
        return self.grid.edits != self._recorded_edits

    def snapshot(self) -> Snapshot:
        return Snapshot.of(self.world)

    # Running

    def tick(self, command: Command) -> list[Event]:
        self.world.pace = min(self.speed, self.speed_limit) if self.is_running else 0
        events: list[Event] = []
        with self._stopping_at_limits():
            events = self.world.tick({LOCAL_PLAYER: command})
        if self.is_running:
            self.history.ran_to(self.grid.generation)
        return events

    def toggle_running(self) -> None:
        if not self.is_running:
            self.checkpoint()
        self.is_running = not self.is_running

    def step(self) -> None:
        self.checkpoint()
        self.is_running = False
        with self._stopping_at_limits():
            self.grid.step()
        self.history.ran_to(self.grid.generation)

    def set_speed(self, speed: int) -> None:
        self.speed, self._speed_before_character = speed, None

    def change_speed(self, notches: int) -> None:
        self.set_speed(SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)])

    # Time travel

    def checkpoint(self) -> None:
        self.history.checkpoint(self._present())

    def undo(self) -> None:
        self._travel_to(self.history.undo(self._intended()), "There is nothing more to undo.")

    def redo(self) -> None:
        self._travel_to(self.history.redo(self._intended()), "There is nothing to redo.")

    def go_to(self, generation: int) -> None:
        """Along the timeline, edits included, or on past its end."""
        self._present()
        self._travel_to(self.history.position_at(generation))

    def step_back(self) -> None:
        intended = self._intended()
        self.history.checkpoint(intended)
        self.go_to(intended.generation - 1)

    def reset(self) -> None:
        """Goes back to the board as it was before it first ran. The rule and the switches stay."""
        before = self.grid
        blend, rule, keeps_ages, is_hardy = before.blend, before.rule, before.keeps_ages, before.is_hardy
        self.checkpoint()
        self.go_to(self.history.first_generation)
        if blend != self.grid.blend:
            self.grid.blend = blend
        if rule != self.grid.rule:
            self.world.set_rule(rule)
        self._switch(keeps_ages, is_hardy)

    def travel(self, seconds: float) -> None:
        """Works toward the destination for about this long."""
        deadline = time.perf_counter() + seconds
        with self._stopping_at_limits():
            while self._travel and time.perf_counter() < deadline:
                self._before_step()
                share = next(self._travel, None)
                self.history.ran_to(self.grid.generation)
                self.progress = share or 0
                if self.grid.generation == self.destination:
                    self.stop_traveling()

    def stop_traveling(self) -> None:
        self._travel = self.destination = None

    # Editing

    def open(self, board: Snapshot) -> None:
        self.checkpoint()
        self.history.start_branch(board, is_new_board=True)
        self._restore(board)

    def clear(self) -> None:
        self.open(Snapshot.emptied(self.grid))

    def apply(self, edit: Edit) -> None:
        with self._stopping_at_limits():
            self.world.apply(edit)

    def erase(self, cells: list[Cell]) -> None:
        """Takes away cells, walls and crates."""
        terrain, props = self.world.terrain, self.world.props
        self.apply(erase(cells))
        if not terrain.walls.isdisjoint(cells):
            terrain.set_walls(terrain.walls.difference(cells))
        for crate in [crate for crate in props.crates if any(map(crate.area.holds, cells))]:
            props.remove_crate(crate)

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

    def set_blend(self, name: str) -> None:
        self.checkpoint()
        self.grid.blend = name

    def set_rule(self, rule: Rule) -> int:
        """Returns how many cells the rule had no place for."""
        population = self.grid.population
        if rule != self.grid.rule:
            self.checkpoint()
            with self._stopping_at_limits():
                self.world.set_rule(rule)
        return population - self.grid.population

    def toggle_health(self) -> None:
        self.checkpoint()
        self._switch(not self.grid.keeps_ages, is_hardy=False)

    def toggle_hardy(self) -> None:
        """Hardy needs health, and so turns it on."""
        self.checkpoint()
        self._switch(keeps_ages=True, is_hardy=not self.grid.is_hardy)

    def _switch(self, keeps_ages: bool, is_hardy: bool) -> None:
        with self._stopping_at_limits():
            self.grid.keep_ages(keeps_ages)
            if is_hardy != self.grid.is_hardy:
                self.grid.is_hardy = is_hardy

    def toggle_armor(self, color: str) -> None:
        self.world.terrain.armored ^= {color}

    # The character

    def drop_character(self, position: Point) -> None:
        self.checkpoint()
        self.world.add_player(position)
        if self.speed > CHARACTER_SPEED:
            self.speed, self._speed_before_character = CHARACTER_SPEED, self.speed

    def lift_character(self) -> None:
        self.world.remove_player()
        self.set_speed(self._speed_before_character or self.speed)

    # Keeping the history true

    def _present(self) -> Position:
        """Stops any travel, and records the edits made since the last call."""
        self.stop_traveling()
        self._record_edits()
        return Position(self.history.branch, self.grid.generation)

    def _intended(self) -> Position:
        """Where it is, or is on its way to: a second undo must not count from halfway."""
        destination, present = self.destination, self._present()
        return present if destination is None else present._replace(generation=destination)

    def _record_edits(self) -> None:
        if self.has_unrecorded_edits:
            self.history.start_branch(self.snapshot())
            self._recorded_edits = self.grid.edits

    def _before_step(self) -> None:
        self._record_edits()
        if time.monotonic() >= self._snapshot_due:
            self.history.keep(self.snapshot())
            self._snapshot_due = time.monotonic() + _SNAPSHOT_EVERY

    def _travel_to(self, position: Position | None, otherwise: str | None = None) -> None:
        if position is None or (base := position.base) is None:
            self.complaint = otherwise
            return
        is_on_the_way = (
            position.branch is self.history.branch
            and base.grid.generation <= self.grid.generation <= position.generation
        )
        self.history.move_to(position)
        if not is_on_the_way:
            self._restore(base)
        self.is_running = False
        if self.grid.generation < position.generation:
            self.destination = position.generation
            self._travel = stepping(self.grid, position.generation - self.grid.generation)

    def _restore(self, snapshot: Snapshot) -> None:
        player, armored, lattice = self.player, self.world.terrain.armored, self.world.lattice
        self.world = World(snapshot.grid.copy(), 0, self.world.settings, snapshot.walls, snapshot.crates)
        self.world.terrain.armored, self.world.before_step = armored, self._before_step
        if player:
            self.world.add_player(self.world.lattice.carried(player.character.position, lattice))
        self.is_running, self._recorded_edits = False, self.grid.edits

    @contextmanager
    def _stopping_at_limits(self) -> Iterator[None]:
        try:
            yield
        except LifewakeError as error:
            self.is_running, self.complaint = False, str(error)
            self.stop_traveling()
