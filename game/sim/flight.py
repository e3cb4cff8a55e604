"""A world in which a character flies through ash and around fire, and catches what it loops."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from game.life.color.codes import CODES
from game.life.geometry.cells import Area, Path, Point, cell_at
from game.life.grid import Grid
from game.sim.commands import Command
from game.sim.entities import Actor, Scene
from game.sim.events import Dashed, Event, Hurt
from game.sim.fire import ASH, FIRE, Catch, FireMap, disk
from game.sim.physics import Body
from game.sim.player import WorldRules
from game.sim.terrain import Terrain
from game.sim.tuning import TICK
from game.sim.vectors import Vec2d, at_most, with_length
from game.sim.wake import Wake, cells_inside
from game.sim.world import LOCAL_PLAYER, World

PACE = 8  # generations a second. Any faster against the speed, and fires outgrow a loop while it is drawn.
SPEED = 44.0
GRIP = 12.0  # how quickly the velocity follows the steering, a second. Less gives more drift.
FULL_SPEED_GAP = 5.0  # cells from a pointer that it follows
RADIUS = 1.2
WAKE_LENGTH, SNAP = 190, 3.5
DASH_SPEED, DASH_TIME, DASH_REST, DASH_WIDTH = 120.0, 0.19, 0.35, 2.6
BURN_GENERATIONS = 6  # from when fire touches the wake until it breaks, which is time to race it
HULL = 3
SAFETY_TIME = 2.6  # after a hit
_BURN_REACH = 0.45  # less than the radius, so that a near miss is a miss
_CLEARED_BY_HIT = 9.0
_LANDING_TIME = 0.3  # of safety after a dash or a catch, whose stumps may be right beside it


@dataclass(frozen=True, eq=False)
class Looped(Event):
    """A loop closed, and took the cells inside it."""

    loop: Path
    catch: Catch


@dataclass(frozen=True, eq=False)
class Plowed(Event):
    """A character knocked cells out by flying through them."""

    catch: Catch
    is_dash: bool


@dataclass(frozen=True, eq=False)
class WakeLost(Event):
    """The older part of a wake was burned or cut off, at the last of these points."""

    points: Path


@dataclass(eq=False)
class Flyer(Actor):
    """A character that flies with a little drift, dashes, and trails a wake."""

    wake: Wake
    hull: int = HULL
    facing: Vec2d = Vec2d(1.0, 0.0)  # noqa: RUF009
    safe_for: float = 0.0
    hurt_for: float = 0.0
    hits: int = 0  # counted even when shielded
    since_dash: float = math.inf
    dash_time: float = DASH_TIME
    dash_width: float = DASH_WIDTH
    is_shielded: bool = False
    cool_color: str | None = None  # fire that does not burn its wake

    @staticmethod
    def at(place: Point, key: int = LOCAL_PLAYER) -> "Flyer":
        return Flyer(Body(Vec2d(*place), RADIUS), key, Wake(WAKE_LENGTH, SNAP))

    @property
    def position(self) -> Vec2d:
        return self.body.position

    @property
    def is_dashing(self) -> bool:
        return self.since_dash < self.dash_time

    @property
    def can_dash(self) -> bool:
        return self.since_dash > self.dash_time + DASH_REST

    def act(self, command: Command, scene: Scene, events: list[Event]) -> None:
        self.body.target_velocity = self._steer(command, events)

    def glide(self, command: Command, events: list[Event], limits: Area | None = None) -> None:
        """Flies for a tick outside any world, with nothing to bump into but the edges of an area."""
        velocity = self._steer(command, events)
        x, y = self.position + velocity * TICK
        if limits:
            left, top, width, height = limits
            x, y = min(max(x, left), left + width), min(max(y, top), top + height)
        self.body.put((x, y), velocity)

    def surroundings(self, terrain: Terrain) -> Area:
        return Area.around(cell_at(self.position), 2)

    def meet_cells(self, fire: FireMap, events: list[Event]) -> None:
        """Cuts a lane while it dashes. Otherwise it plows through ash, and fire hurts it."""
        place = self.position
        if self.is_dashing:
            if fire.worst_near(ahead := place + self.facing, self.dash_width):
                catch = fire.take(*disk(ahead, self.dash_width))
                events += [Plowed(catch, is_dash=True)] if len(catch.cells) else []
        elif (kind := fire.worst_near(place, RADIUS)) == FIRE and fire.worst_near(place, _BURN_REACH) == FIRE:
            self.hurt(fire, place, events)
        elif kind == ASH and len((catch := fire.take(*disk(place, RADIUS + 0.6), ash_only=True)).cells):
            events.append(Plowed(catch, is_dash=False))

    def hurt(self, fire: FireMap, place: Point, events: list[Event]) -> bool:
        """Takes a hull point and clears a little room, unless it is safe. Returns whether it did."""
        if self.safe_for:
            return False
        self.hull -= not self.is_shielded
        self.hits += 1
        self.safe_for = self.hurt_for = SAFETY_TIME
        events.append(Hurt(cell_at(place)))
        if self.hull:  # The last hit leaves its cause to be seen.
            events.append(Plowed(fire.take(*disk(self.position, _CLEARED_BY_HIT)), is_dash=False))
        return True

    def trail_wake(self) -> Path | None:
        """Extends the wake, and returns the loop if that closes one."""
        loop = self.wake.extend(self.position, is_fireproof=self.since_dash < self.dash_time + 0.1)
        if loop is not None:
            self.safe_for = max(self.safe_for, _LANDING_TIME)
        return loop

    def burn_wake(self, fire: FireMap, events: list[Event]) -> None:
        """Scorches the wake for a generation where it touches fire."""
        wake = self.wake
        touched = np.flatnonzero((fire.kinds_at(wake.points) == FIRE) & (wake.scorch == 0))
        if len(touched) and self.cool_color:
            xs, ys = (np.floor(wake.points[touched]).astype(int) - fire.area[:2]).T
            touched = touched[fire.colors[ys, xs] != CODES[self.cool_color]]
        wake.scorch += wake.scorch > 0
        wake.scorch[touched] = 1
        if len(burnt := np.flatnonzero(wake.scorch > BURN_GENERATIONS)):
            events.append(WakeLost(wake.cut(int(burnt[-1]) + 1)))

    def _steer(self, command: Command, events: list[Event]) -> Vec2d:
        self.since_dash += TICK
        self.safe_for, self.hurt_for = max(self.safe_for - TICK, 0), max(self.hurt_for - TICK, 0)
        self.is_shielded = command.shielded
        if any(command.move) and not self.is_dashing:
            self.facing = with_length(command.move, 1)
        if command.dash and self.can_dash:
            self.since_dash, self.safe_for = 0, max(self.safe_for, self.dash_time + _LANDING_TIME)
            events.append(Dashed(self.position))
        return self.facing * DASH_SPEED if self.is_dashing else steered(self.body.velocity, command.move)


def steered(velocity: Point, move: Point, seconds: float = TICK) -> Vec2d:
    """A flyer's velocity after it has been steered for a short time."""
    (x, y), (wanted_x, wanted_y), share = at_most(velocity, SPEED), at_most(move, 1), GRIP * seconds
    return Vec2d(x + (wanted_x * SPEED - x) * share, y + (wanted_y * SPEED - y) * share)


class FlightWorld(World):
    """A world with one flyer, and a map of the fire around it. Its cells are square."""

    def __init__(self, grid: Grid, start: Point) -> None:
        super().__init__(grid, PACE, WorldRules())
        self.flyer = self.add(Flyer.at(start))
        self.fire = FireMap(grid, start)

    def step_cells(self, generations: int, events: list[Event]) -> None:
        super().step_cells(generations, events)
        self.fire.follow_step(self.flyer.position)
        self.flyer.burn_wake(self.fire, events)

    def tick(self, commands: Mapping[int, Command]) -> list[Event]:
        events, flyer = super().tick(commands), self.flyer
        self._meet_board(events)
        if (loop := flyer.trail_wake()) is not None:
            events.append(Looped(loop, self.fire.take(*cells_inside(loop))))
        return events

    def hurt(self, place: Point, events: list[Event]) -> bool:
        return self.flyer.hurt(self.fire, place, events)

    def _meet_board(self, events: list[Event]) -> None:
        self.flyer.meet_cells(self.fire, events)
        if self.flyer.is_dashing:
            self._break_rock(events)

    def _break_rock(self, events: list[Event]) -> None:
        terrain, ahead = self.terrain, self.flyer.position + self.flyer.facing
        if rock := terrain.walls_in(Area.around(cell_at(ahead), 3)):
            terrain.set_walls(terrain.walls - rock)
            cells = np.array(sorted(rock))
            colors = np.full(len(cells), CODES["white"], np.uint8)
            events.append(Plowed(Catch(cells, colors, np.zeros(len(cells), np.bool_)), is_dash=True))
