"""The game at a fixed 120 ticks a second. The sandbox and the levels are this, with different settings."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from game.life.edits import Edit
from game.life.geometry.cells import Area, Cell, Point
from game.life.geometry.lattice import Lattice
from game.life.grid import Grid
from game.life.rules.rule import Rule
from game.sim import tuning
from game.sim.commands import IDLE, Command, Verb
from game.sim.events import Beat, Cut, Event, Hurt, Kicked, Landed, Pulsed
from game.sim.pathfinding import standing_room
from game.sim.physics import Space
from game.sim.player import Player, WorldRules
from game.sim.props import Props
from game.sim.terrain import Terrain
from game.sim.tuning import TICK

LOCAL_PLAYER = 0
_ROUNDING_ERROR = 1e-9


class World:
    def __init__(
        self,
        grid: Grid,
        pace: float,
        settings: WorldRules,
        walls: Iterable[Cell] = (),
        crates: Iterable[Area] = (),
    ) -> None:
        self._space = Space()
        self.terrain = Terrain(grid, walls)
        self.props = Props(self._space, self.terrain)
        for area in crates:
            self.props.add_crate(area)
        self.pace = pace  # generations a second
        self.settings = settings
        self.players: dict[int, Player] = {}
        self.ticks = 0
        self.beat = 0.0  # how far the present generation has run, from 0 to 1
        self.before_step: Callable[[], None] = lambda: None
        self._withheld = [verb.value for verb in Verb if verb not in settings.verbs]
        self._was_held = False
        self._last_beat_tick = 0
        self._last_focused_generation = -1
        self._change_ticks: dict[Cell, int] = {}  # when players changed cells since the last beat

    @property
    def grid(self) -> Grid:
        return self.terrain.grid

    @property
    def lattice(self) -> Lattice:
        return self.terrain.lattice

    def add_player(self, position: Point, key: int = LOCAL_PLAYER) -> Player:
        position = standing_room(self.terrain, position)
        self.players[key] = Player(self._space, self.terrain, self.props, self.settings, position)
        return self.players[key]

    def remove_player(self, key: int = LOCAL_PLAYER) -> None:
        player = self.players.pop(key)
        while player.string.beads:
            player.string.take()
        player.character.body.remove()

    def apply(self, edit: Edit) -> None:
        self.grid.apply(edit)

    def set_rule(self, rule: Rule) -> None:
        """Every body keeps its place among the cells, as far as the new grid reaches."""
        before, had_limits = self.lattice, self.terrain.limits
        self.grid.rule = rule
        self.terrain.adopt_rule()
        if (self.lattice, self.terrain.limits) == (before, had_limits):
            return
        self.props.carry_over(before)
        for player in self.players.values():
            place = self.lattice.carried(player.character.position, before)
            player.jump_to(standing_room(self.terrain, place))

    def tick(self, commands: Mapping[int, Command]) -> list[Event]:
        events: list[Event] = []
        self.ticks += 1
        for key, player in self.players.items():
            player.act(self._allowed(commands.get(key, IDLE)), events)
        self.props.fly(events)
        self._note_changes(events)
        self._keep_time(events)
        self._move_bodies()
        return events

    def _allowed(self, command: Command) -> Command:
        """Each verb has a field of the same name, which is put back to idle if the verb is withheld."""
        for verb in self._withheld:
            if getattr(command, verb) != getattr(IDLE, verb):
                command = replace(command, **{verb: getattr(IDLE, verb)})
        return command

    def _note_changes(self, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Cut | Landed):
                self._change_ticks[event.cell] = self.ticks
            elif isinstance(event, Pulsed):
                self._change_ticks.update((cell, self.ticks) for cell, _ in event.cells)

    def _keep_time(self, events: list[Event]) -> None:
        is_held = any(player.holds_board for player in self.players.values())
        if self._was_held and not is_held:
            self.beat = 0  # A plan gets a whole beat to be seen in.
        self._was_held = is_held
        # A bead lands on the generation that it was aimed at.
        if is_held or (self.props.flights and self.settings.waits_for_beads):
            return
        is_focused = any(player.cutter.is_focused for player in self.players.values())
        if is_focused and self._last_focused_generation != self.grid.generation:
            # Focus that comes late in a beat must still leave time to aim at what was seen.
            self.beat = min(self.beat, tuning.LATEST_FOCUS)
            self._last_focused_generation = self.grid.generation
        self.beat += self.pace * (tuning.FOCUS_SLOWDOWN if is_focused else 1) * TICK
        if generations := int(self.beat + _ROUNDING_ERROR):
            self.beat = max(self.beat - generations, 0)
            self._step(generations, events)

    def _step(self, generations: int, events: list[Event]) -> None:
        exposed = [
            player
            for player in self.players.values()
            if not player.character.is_airborne and player.character.cell_underfoot() is None
        ]
        touched = self.props.cells_touched()
        self.before_step()
        self.grid.step(generations)
        events.append(Beat(self.grid.generation))
        self.props.kick(self.props.cells_touched() - touched, events)
        for player in exposed:
            if birth := player.character.cell_underfoot():
                self._strike(player, birth, events)
        self._last_beat_tick = self.ticks
        self._change_ticks.clear()

    def _strike(self, player: Player, birth: Cell, events: list[Event]) -> None:
        character = player.character
        events.append(Kicked(self.lattice.center_of(birth)))
        outlined_at = max(
            self._change_ticks.get(near, self._last_beat_tick) for near in self.lattice.neighbors(birth)
        )
        was_fair = (self.ticks - outlined_at) * TICK >= tuning.FAIR_WARNING - _ROUNDING_ERROR
        if was_fair and character.safe_for == 0 and not self.settings.unlimited:
            character.hull -= not player.is_shielded
            player.hits += 1
            character.safe_for = tuning.SAFETY_TIME
            player.score.break_combo()
            events.append(Hurt(birth))

    def _move_bodies(self) -> None:
        self.props.move()
        for player in self.players.values():
            player.string.move()
            player.character.meet_ground()
        self._space.step()
