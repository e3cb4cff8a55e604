"""The world that a server owns, and its conversion to the protocol's states, pictures and effects."""

from collections.abc import Mapping
from functools import lru_cache

from game.errors import LifewakeError
from game.life.analysis.isolated_run import unbounded
from game.life.color.codes import WHITE
from game.life.edits import paint
from game.life.geometry.cells import Area, Point, as_array
from game.life.grid import Grid
from game.life.jit import Bytes
from game.life.rules.parsing import common_name, parse_rule
from game.life.rules.rule import LIFE, Rule
from game.modes.sandbox.history import Snapshot
from game.net.protocol import messages
from game.net.protocol.updates import (
    WAKE_STRIDE,
    WALL,
    Bead,
    EffectInfo,
    FlightInfo,
    Picture,
    PlayerState,
    RuleInfo,
    State,
)
from game.net.server.room import PlayerRecord
from game.net.server.tally import Tally, known_objects
from game.play.catches import names_by_shape
from game.sim import events
from game.sim.commands import Command
from game.sim.flying import fire
from game.sim.flying.flyer import Flyer
from game.sim.walking.player import WorldRules
from game.sim.walking.throwing import ThrownBead
from game.sim.world import World

WORLD_RULES = WorldRules(unlimited=True, waits_for_beads=False)


class SharedWorld:
    """A world with the controls that players share: pause, speed, rule and clear."""

    def __init__(self, start: Snapshot, is_running: bool, speed: int) -> None:
        self.is_running, self.speed = is_running, speed
        self.pause_reason: str | None = None  # why it stopped by itself
        self.world = World(start.grid, 0, WORLD_RULES, start.walls, start.crates)
        self.flyers: dict[int, Flyer] = {}  # Each moves as its player's messages come, and not in ticks.
        self.tally = Tally()
        # Rules and walls are slow to convert, and seldom change.
        self._info_of, self._array_of = lru_cache(1)(_info_of), lru_cache(1)(as_array)

    @property
    def version(self) -> object:
        """A value that changes whenever the cells or the walls do."""
        return self.world.grid, self.world.grid.revision

    def snapshot(self) -> Snapshot:
        return Snapshot.of(self.world)

    def tick(self, commands: Mapping[int, Command]) -> list[EffectInfo]:
        self.world.pace = self.speed if self.is_running else 0
        try:
            return list(filter(None, map(self._effect_of, self.world.tick(commands))))
        except LifewakeError as error:
            self.is_running, self.pause_reason = False, f"The board has paused: {error}"
            return []

    def handle(self, request: messages.Control) -> None:
        match request:
            case messages.SetRunning():
                self.is_running = request.running
            case messages.StepBoard():
                self.is_running = False
                self.world.grid.step()
            case messages.SetSpeed():
                self.speed = request.speed
            case messages.SetRule():
                self.world.set_rule(parse_rule(request.rule))
            case messages.ClearBoard():
                empty = Snapshot.emptied(self.world.grid)
                empty.grid.memory_limit = self.world.grid.memory_limit
                self.replace(empty)

    def check_open(self) -> None:
        """Raises if players may not change the board just now."""

    def place_character(self, key: int, at: Point | None) -> None:
        self.flyers.pop(key, None)
        if key in self.world.players:
            self.world.remove_player(key)
        if at is not None:
            self.world.add_player(at, key)

    def take_off(self, record: PlayerRecord, at: Point) -> None:
        self.place_character(record.id, None)
        self.flyers[record.id] = Flyer.at(at, record.id)
        self.tally.enter(record)

    def fly(self, record: PlayerRecord, commands: list[Command]) -> list[EffectInfo]:
        if (flyer := self.flyers.get(record.id)) is None:
            return []
        happened: list[events.Event] = []
        for command in commands:
            self._fly(flyer, command, happened)
        effects = []
        for event in happened:
            own = EffectInfo(kind="hurt", at=_rounded(flyer.position), color=record.color, player=record.id)
            if isinstance(event, events.Hurt):
                effects.append(own)
            elif isinstance(event, events.Caught) and event.loop is not None:
                points = self.tally.add(record.id, event.catch, unbounded(self.world.grid.rule) == LIFE)
                path = tuple(map(_rounded, event.loop[::WAKE_STRIDE].tolist()))
                loop = {"kind": "loop", "at": _rounded(event.place), "path": path}
                effects.append(own.model_copy(update=loop | {"points": points}))
        return effects

    def _fly(self, flyer: Flyer, command: Command, happened: list[events.Event]) -> None:
        """A flyer passes over what people have built, and takes only what it loops."""
        flyer.glide(command, happened)
        flyer.touch(self.world.terrain, None, happened)

    def replace(self, board: Snapshot) -> None:
        """Puts another board in this one's place. The characters stay among the same cells."""
        old, self.world = self.world, World(board.grid, 0, WORLD_RULES, board.walls, board.crates)
        for key, player in old.players.items():
            self.world.add_player(self.world.lattice.carried(player.character.position, old.lattice), key)

    # For clients

    def state(self) -> State:
        """Returns the part of the state that is the same for every client."""
        world, grid = self.world, self.world.grid
        return State(
            generation=grid.generation,
            population=grid.population,
            bounds=grid.bounds,
            running=self.is_running,
            speed=self.speed,
            rule=self._info_of(grid.rule),
            blend=grid.blend,
            layers=1 if grid.rule.states == 2 else 2,
            beads=_beads(
                *((bead.body.position, bead.color) for bead in world.loose_beads),
                *((bead.body.position, bead.color) for bead in world.all(ThrownBead)),
            ),
            crates=tuple((*_rounded(crate.body.position), *crate.area[2:]) for crate in world.crates),
        )

    def player_state(self, key: int, pointer: Point | None, flown: int) -> PlayerState:
        pointer = pointer and _rounded(pointer)
        if flyer := self.flyers.get(key):
            at, velocity = _rounded(flyer.position), _rounded(flyer.body.velocity)
            return PlayerState(id=key, at=at, velocity=velocity, flight=FlightInfo.of(flyer, flown))
        if (player := self.world.players.get(key)) is None:
            return PlayerState(id=key, pointer=pointer)
        return PlayerState(
            id=key,
            pointer=pointer,
            at=_rounded(player.character.position),
            velocity=_rounded(player.character.body.velocity),
            beads=_beads(*((bead.body.position, bead.color) for bead in player.string.beads)),
        )

    def picture(self, view: messages.View, layers: int) -> Picture:
        grid, picture = self.world.grid, Picture.blank(view, layers)
        if not picture.layers.size:
            return picture
        colors = picture.layers[0]
        colors[:] = grid.sample(view.blocks, view.shift)[0]
        if layers > 1 and view.shift == 0:
            picture.layers[1] = self._second_layer(view.blocks)
        if len(walls := self._array_of(self.world.terrain.walls)):
            colors[picture.indexes_of(walls[picture.holds(walls)])] = WALL
        return picture

    def _second_layer(self, area: Area) -> Bytes:
        return self.world.grid.decay_in(area)

    def _effect_of(self, event: events.Event) -> EffectInfo | None:
        center_of = self.world.lattice.center_of
        match event:
            case events.Cut(origin, cell, color):
                return EffectInfo(
                    kind="cut", at=center_of(cell), origin=_rounded(origin), color=color or None
                )
            case events.Chipped(origin, cell):
                return EffectInfo(kind="chip", at=center_of(cell), origin=_rounded(origin))
            case events.Landed(cell, color):
                return EffectInfo(kind="land", at=center_of(cell), color=color)
            case events.Pulsed(place):
                return EffectInfo(kind="pulse", at=_rounded(place))
            case events.Collapsed(place, cells):
                colors = (each for _, each in cells if each)
                return EffectInfo(kind="collapse", at=_rounded(place), color=next(colors, None))
            case events.Dashed(place):
                return EffectInfo(kind="dash", at=_rounded(place))
        return None


def warm_up() -> None:
    """Compiles or loads the kernels that a server uses, so that no client has to wait for that."""
    names_by_shape(known_objects())
    fire.warm_up(Grid())
    board = SharedWorld(Snapshot(Grid()), is_running=False, speed=1)
    board.world.grid.keep_ages()
    for rule in ("Life", "Star Wars"):
        board.handle(messages.SetRule(rule=rule))
        board.world.apply(paint([(0, 0), (1, 0), (2, 0)], WHITE))
        board.handle(messages.StepBoard())
        board.picture(messages.View(width=8, height=8), board.state().layers).changes_since(
            Picture.blank(messages.View())
        )
        board.snapshot().grid.pattern()


def _info_of(rule: Rule) -> RuleInfo:
    name, area = common_name(rule), rule.extent.area if rule.extent else None
    if name and rule.extent:
        name += f" on a {rule.extent.in_words}"
    return RuleInfo(text=str(rule), name=name, hexagonal=rule.is_hexagonal, states=rule.states, area=area)


def _rounded(point: Point) -> Point:
    return messages.within_reach((round(point[0], 2), round(point[1], 2)))


def _beads(*beads: tuple[Point, int]) -> tuple[Bead, ...]:
    return tuple((*_rounded(place), color) for place, color in beads)
