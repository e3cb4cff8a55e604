"""A world to play with freely: run it, edit it, go back in time, and drop the character in."""

from collections.abc import Iterable

from game.life.edits import Edit, erase
from game.life.geometry.cells import Area, Cell, Point
from game.life.rules.rule import Rule
from game.modes.sandbox.history import BUDGET, Snapshot
from game.modes.sandbox.time_machine import TimeMachine
from game.sim.commands import Command
from game.sim.events import Event
from game.sim.world import LOCAL_PLAYER

# Generations a second. The last is as fast as the machine allows.
SPEEDS = (1, 2, 4, 6, 10, 15, 30, 60, 120, 300, 1000, 10_000, 1_000_000)
USUAL_SPEED = 15
# A person can follow, and aim at, about this many.
CHARACTER_SPEED = 4
CRATE_SIDE = 2


class SandboxSession(TimeMachine):
    def __init__(self, start: Snapshot, budget: int = BUDGET) -> None:
        super().__init__(start, budget)
        self.speed = USUAL_SPEED
        self.speed_limit = float(SPEEDS[-1])  # what the machine can keep up with
        self._speed_before_character: int | None = None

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

    def set_speed(self, speed: int) -> None:
        self.speed, self._speed_before_character = speed, None

    def change_speed(self, notches: int) -> None:
        self.set_speed(SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)])

    # Editing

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
