"""A world that keeps its history, and can be taken to any place in it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from game.errors import LifewakeError
from game.jobs import Job
from game.life.grid import Grid
from game.life.stepping import stepping
from game.modes.sandbox.history import History, Position, Snapshot
from game.sim.player import Player, WorldRules
from game.sim.world import LOCAL_PLAYER, World

_SNAPSHOT_EVERY = 0.5  # seconds, which bounds how long a step back takes


class TimeMachine:
    """Call `checkpoint` before an edit, or a series of them, that should be one step of undo."""

    def __init__(self, start: Snapshot, budget: int) -> None:
        self.history = History(start, budget)
        self.world = World(Grid(), 0, WorldRules(unlimited=True))
        self.is_running = False
        self.complaint: str | None = None  # why it last stopped or refused an edit
        self.destination: int | None = None  # the generation that it is traveling to
        self._travel: Job[None] | None = None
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

    # Time travel

    def checkpoint(self) -> None:
        self.history.checkpoint(self._present())

    def open(self, board: Snapshot) -> None:
        self.checkpoint()
        self.history.start_branch(board, is_new_board=True)
        self._restore(board)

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

    def travel(self, seconds: float) -> None:
        """Works toward the destination for about this long."""
        deadline = time.perf_counter() + seconds
        with self._stopping_at_limits():
            while self._travel and time.perf_counter() < deadline:
                self._before_step()
                next(self._travel, None)
                self.history.ran_to(self.grid.generation)
                if self.grid.generation == self.destination:
                    self.stop_traveling()

    def stop_traveling(self) -> None:
        self._travel = self.destination = None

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
