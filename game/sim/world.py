"""The world: a board and its entities, run at a fixed 120 ticks a second.

Commands go in and events come out. The same commands always give the same world. Every mode is a world with
its own `WorldRules`.
"""

from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace

from game.life.edits import Edit
from game.life.geometry.cells import Area, Cell, Point
from game.life.geometry.lattice import Lattice
from game.life.grid import Grid
from game.life.pattern import Pattern
from game.life.rules.rule import Rule
from game.sim.commands import BUTTON_VERBS, IDLE, LOCAL_PLAYER, Command, Verb
from game.sim.entities import Actor, Entity, Scene
from game.sim.events import BIRTH, Caught, Cut, Event, Hurt, Kicked, Landed, Lost, Pulsed
from game.sim.terrain import Terrain
from game.sim.ticks import TICK
from game.sim.walking import tuning
from game.sim.walking.beads import LooseBead
from game.sim.walking.crates import Crate
from game.sim.walking.pathfinding import standing_room
from game.sim.walking.player import Player, WorldRules
from game.sim.walking.throwing import ThrownBead

_ROUNDING_ERROR = 1e-9


@dataclass
class Clock:
    """A world's place in time."""

    ticks: int = 0
    beat: float = 0.0  # how far the present generation has run, from 0 to 1
    was_held: bool = False
    last_beat_tick: int = 0
    last_focused_generation: int = -1
    change_ticks: dict[Cell, int] = field(default_factory=dict)  # of players' edits since the last beat


@dataclass(frozen=True)
class WorldSnapshot:
    """A copy of a whole world at one tick. It can be restored any number of times."""

    cells: Pattern
    walls: frozenset[Cell]
    armored: frozenset[str]
    pace: float
    rules: WorldRules
    clock: Clock
    entities: tuple[Entity, ...]


class World(Scene):
    """A board and its entities, with the clock that steps the cells at their pace."""

    def __init__(
        self,
        grid: Grid,
        pace: float,
        rules: WorldRules,
        walls: Iterable[Cell] = (),
        crates: Iterable[Area] = (),
    ) -> None:
        super().__init__(Terrain(grid, walls))
        self.pace = pace  # generations a second
        self.frozen_for = 0.0  # seconds in which the cells do not step
        self.rules = rules
        self.clock = Clock()
        self.before_step: Callable[[], None] = lambda: None
        for area in crates:
            self.add_crate(area)

    def snapshot(self) -> WorldSnapshot:
        self.space.collect_corrections()
        terrain, (clock, entities) = self.terrain, deepcopy((self.clock, self.entities))
        return WorldSnapshot(
            self.grid.pattern(), terrain.walls, terrain.armored, self.pace, self.rules, clock, entities
        )

    @staticmethod
    def restored(snapshot: WorldSnapshot) -> "World":
        """A new world as it was. pymunk starts its contacts afresh, so bodies may drift by a hair."""
        world = World(Grid.of(snapshot.cells), snapshot.pace, snapshot.rules, snapshot.walls)
        world.terrain.armored = snapshot.armored
        world.clock, entities = deepcopy((snapshot.clock, snapshot.entities))
        for entity in entities:
            world.add(entity)
        return world

    # What is in it

    @property
    def grid(self) -> Grid:
        return self.terrain.grid

    @property
    def lattice(self) -> Lattice:
        return self.terrain.lattice

    @property
    def ticks(self) -> int:
        return self.clock.ticks

    @property
    def beat(self) -> float:
        return self.clock.beat

    @property
    def players(self) -> dict[int, Player]:
        return {player.key: player for player in self.all(Player)}

    @property
    def crates(self) -> tuple[Crate, ...]:
        return self.all(Crate)

    @property
    def crate_areas(self) -> tuple[Area, ...]:
        return tuple(crate.area for crate in self.crates)

    @property
    def loose_beads(self) -> tuple[LooseBead, ...]:
        return self.all(LooseBead)

    def loss_in(self, events: list[Event]) -> Lost | None:
        """The loss, if these events took a player's last hull point."""
        for event in events:
            if isinstance(event, Hurt) and self.players[event.actor].character.hull == 0:
                return Lost("A cell was born on you. Stay off the outlined squares.", event.place)
        return None

    # Changing it

    def add_crate(self, area: Area) -> Crate:
        return self.add(Crate.on(area, self.terrain))

    def add_player(self, position: Point, key: int = LOCAL_PLAYER) -> Player:
        return self.add(Player.at(standing_room(self.terrain, position), key, self.rules))

    def remove_player(self, key: int = LOCAL_PLAYER) -> None:
        player = self.players[key]
        player.string.clear(self)
        self.remove(player)

    def apply(self, edit: Edit) -> None:
        self.grid.apply(edit)

    def allow(self, verbs: frozenset[Verb]) -> None:
        """Changes what every player may do."""
        self.rules = replace(self.rules, verbs=verbs)
        for player in self.all(Player):
            player.rules = self.rules

    def set_rule(self, rule: Rule) -> None:
        """Changes the rule. Every entity keeps its place among the cells, as far as the new grid reaches."""
        before, had_limits = self.lattice, self.terrain.limits
        self.grid.rule = rule
        self.terrain.adopt_rule()
        if (self.lattice, self.terrain.limits) != (before, had_limits):
            entities = self.entities
            for entity in entities:
                self.remove(entity)
            for entity in entities:
                if entity.carry_over(self.terrain, before):
                    self.add(entity)

    # Running

    def tick(self, commands: Mapping[int, Command]) -> list[Event]:
        """Runs one tick, with each player's command under their key."""
        events: list[Event] = []
        self.clock.ticks += 1
        for actor in self.all(Actor):
            actor.act(self._allowed(commands.get(actor.key, IDLE)), self, events)
        for entity in self.entities:
            entity.update(self, events)
        self._note_changes(events)
        self._keep_time(events)
        self.move_bodies()
        return events

    def _allowed(self, command: Command) -> Command:
        """The command with the field of each withheld verb put back to idle."""
        for verb in BUTTON_VERBS - self.rules.verbs:
            if getattr(command, verb) != getattr(IDLE, verb):
                command = replace(command, **{verb: getattr(IDLE, verb)})
        return command

    def _note_changes(self, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Cut | Landed):
                self.clock.change_ticks[event.cell] = self.ticks
            elif isinstance(event, Pulsed | Caught) and self.all(Player):  # A flyer's catch is huge.
                taken = event.cells if isinstance(event, Pulsed) else event.catch.items()
                self.clock.change_ticks.update((cell, self.ticks) for cell, _ in taken)

    def _keep_time(self, events: list[Event]) -> None:
        clock, players = self.clock, self.all(Player)
        self.frozen_for = max(self.frozen_for - TICK, 0)
        is_held = any(player.holds_board for player in players)
        if clock.was_held and not is_held:
            clock.beat = 0  # A plan gets a whole beat to be seen in.
        clock.was_held = is_held
        if any(player.asks_for_step for player in players):
            self._step(1, events)
        # A bead lands on the generation that it was aimed at.
        if is_held or self.frozen_for or (self.all(ThrownBead) and self.rules.waits_for_beads):
            return
        is_focused = any(player.cutter.is_focused for player in players)
        if is_focused and clock.last_focused_generation != self.grid.generation:
            # Focus that comes late in a beat must still leave time to aim at what was seen.
            clock.beat = min(clock.beat, tuning.LATEST_FOCUS)
            clock.last_focused_generation = self.grid.generation
        clock.beat += self.pace * (tuning.FOCUS_SLOWDOWN if is_focused else 1) * TICK
        if generations := int(clock.beat + _ROUNDING_ERROR):
            clock.beat = max(clock.beat - generations, 0)
            self._step(generations, events)

    def _step(self, generations: int, events: list[Event]) -> None:
        terrain = self.terrain
        exposed = [
            player
            for player in self.all(Player)
            if not player.character.is_airborne and player.character.cell_underfoot(terrain) is None
        ]
        self.before_step()
        self.step_cells(generations, events)
        for player in exposed:
            if birth := player.character.cell_underfoot(terrain):
                self._strike(player, birth, events)
        self.clock.last_beat_tick = self.ticks
        self.clock.change_ticks.clear()

    def _strike(self, player: Player, birth: Cell, events: list[Event]) -> None:
        """A cell was born on a player. It hurts only if its outline showed for long enough to dodge."""
        character, clock = player.character, self.clock
        events.append(Kicked(self.lattice.center_of(birth), player.key))
        outlined_at = max(
            clock.change_ticks.get(near, clock.last_beat_tick) for near in self.lattice.neighbors(birth)
        )
        was_fair = (self.ticks - outlined_at) * TICK >= tuning.FAIR_WARNING - _ROUNDING_ERROR
        if was_fair and character.safe_for == 0 and not self.rules.unlimited:
            player.hurt(self.lattice.center_of(birth), BIRTH, events)
