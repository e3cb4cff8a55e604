"""The game at a fixed 120 ticks a second. The sandbox and the levels are this, with different settings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from game.life.edits import Edit, erase
from game.life.geometry import Area, Cell, Point, as_array, center_of, neighbors
from game.life.grid import Grid
from game.play import tuning
from game.play.character import Character
from game.play.command import IDLE, Command, Verb
from game.play.cutter import Cutter
from game.play.events import Beat, Collapsed, Cut, Event, Hurt, Kicked, Scored
from game.play.forecast import forecast
from game.play.physics import Space
from game.play.score import Score
from game.play.terrain import Terrain
from game.play.tuning import TICK

LOCAL_PLAYER = 0
_ROUNDING_ERROR = 1e-9


@dataclass(frozen=True)
class Settings:
    verbs: frozenset[Verb] = frozenset(Verb)
    fixed_cuts: int | None = None  # in place of charges that come back
    unlimited: bool = False  # no charges, no meter and no damage


@dataclass
class Player:
    character: Character
    cutter: Cutter
    score: Score = field(default_factory=Score)


class World:
    def __init__(self, grid: Grid, pace: float, settings: Settings, walls: Iterable[Cell] = ()) -> None:
        self.terrain = Terrain(grid, walls)
        self.pace = pace  # generations a second
        self.settings = settings
        self.players: dict[int, Player] = {}
        self.ticks = 0
        self.beat = 0.0  # how far the present generation has run, from 0 to 1
        self._space = Space()
        self._last_beat_tick = 0
        self._last_focused_generation = -1
        self._cut_ticks: dict[Cell, int] = {}  # the cuts since the last beat

    @property
    def grid(self) -> Grid:
        return self.terrain.grid

    def add_player(self, position: Point, key: int = LOCAL_PLAYER) -> Player:
        cutter = Cutter(self.terrain, self.settings.fixed_cuts, self.settings.unlimited)
        self.players[key] = Player(Character(self._space, self.terrain, position), cutter)
        return self.players[key]

    def remove_player(self, key: int = LOCAL_PLAYER) -> None:
        self.players.pop(key).character.body.remove()

    def apply(self, edit: Edit) -> None:
        self.grid.apply(edit)

    def tick(self, commands: Mapping[int, Command]) -> list[Event]:
        events: list[Event] = []
        self.ticks += 1
        for key, player in self.players.items():
            command = self._allowed(commands.get(key, IDLE))
            player.character.steer(command, events)
            self._use_beam(player, command, events)
        self._keep_time(events)
        self._move_bodies()
        return events

    def _allowed(self, command: Command) -> Command:
        verbs = self.settings.verbs
        if Verb.MOVE not in verbs:
            command = replace(command, move=(0, 0))
        if Verb.CUT not in verbs:
            command = replace(command, aim=None, cut=False)
        if command.focus and Verb.FOCUS not in verbs:
            command = replace(command, focus=False)
        if command.dash and Verb.DASH not in verbs:
            command = replace(command, dash=False)
        return command

    def _use_beam(self, player: Player, command: Command, events: list[Event]) -> None:
        origin, had_marks = player.character.position, bool(player.cutter.marks)
        if cuts := player.cutter.act(command, origin, events):
            self._score(player, cuts, events)
            self._cut(cuts, origin, events)
            if had_marks:
                self.beat = 0  # A planned cut gets a whole beat to be seen in.
        if swept := player.cutter.sweep(command, origin):
            self._cut(swept, origin, events)

    def _score(self, player: Player, cuts: list[Cell], events: list[Event]) -> None:
        outlook, place = forecast(self.grid, cuts), Area.bounding(as_array(cuts)).center
        if outlook.is_collapse:
            player.cutter.refund(len(cuts))
            events.append(
                Collapsed(place, tuple((cell, self.grid.color_at(cell)) for cell in sorted(outlook.pattern)))
            )
        combo = player.score.combo if outlook.is_collapse else 1
        if points := player.score.add(outlook, len(cuts)):
            events.append(Scored(place, points, combo))

    def _cut(self, cells: list[Cell], origin: Point, events: list[Event]) -> None:
        events.extend(Cut(origin, cell, self.grid.color_at(cell)) for cell in cells)
        self._cut_ticks.update(dict.fromkeys(cells, self.ticks))
        self.apply(erase(cells))

    def _keep_time(self, events: list[Event]) -> None:
        cutters = [player.cutter for player in self.players.values()]
        # A mark holds the board still, so that its forecast is still true when it lands.
        if any(cutter.marks for cutter in cutters):
            return
        is_focused = any(cutter.is_focused for cutter in cutters)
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
        self.grid.step(generations)
        events.append(Beat(self.grid.generation))
        for player in exposed:
            if birth := player.character.cell_underfoot():
                self._strike(player, birth, events)
        self._last_beat_tick = self.ticks
        self._cut_ticks.clear()

    def _strike(self, player: Player, birth: Cell, events: list[Event]) -> None:
        character = player.character
        events.append(Kicked(center_of(birth)))
        outlined_at = max(self._cut_ticks.get(near, self._last_beat_tick) for near in neighbors(birth))
        was_fair = (self.ticks - outlined_at) * TICK >= tuning.FAIR_WARNING - _ROUNDING_ERROR
        if was_fair and character.safe_for == 0 and not self.settings.unlimited:
            character.hull -= 1
            character.safe_for = tuning.SAFETY_TIME
            player.score.break_combo()
            events.append(Hurt(birth))

    def _move_bodies(self) -> None:
        for player in self.players.values():
            player.character.meet_ground()
        if self.players:
            self._space.step()
