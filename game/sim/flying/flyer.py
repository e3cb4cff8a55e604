"""A character that flies through ash and around fire, and catches what it loops."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from game.life.color.codes import WHITE
from game.life.geometry.cells import Area, Path, Point, cell_at, center_of
from game.life.geometry.masks import disk
from game.sim.catch import Catch
from game.sim.commands import LOCAL_PLAYER, Command
from game.sim.entities import Actor, Scene
from game.sim.events import (
    DASH,
    FIRE_TOUCH,
    HIT,
    LOOP,
    PLOWING,
    Caught,
    Dashed,
    Event,
    Hurt,
    Plowed,
    WakeLost,
)
from game.sim.flying.fire import ASH, FIRE, FireMap, window_at
from game.sim.physics import Body
from game.sim.terrain import Terrain
from game.sim.ticks import TICK
from game.sim.vectors import Vec2d, at_most, with_length
from game.sim.wake import Wake, cells_inside

# These grow with a flyer's scale.
VIEW = (160, 90)  # the cells that its screen shows
FULL_SPEED_GAP = 5.0  # cells from a pointer that it follows
_BURN_REACH = 0.45  # less than the radius, so that a near miss is a miss
_CLEARED_BY_HIT = 9.0

_LANDING_TIME = 0.3  # of safety after a dash or a catch, whose stumps may be right beside it


@dataclass(frozen=True)
class FlightTraits:
    """The numbers of one flyer. Lengths are in cells and times in seconds."""

    scale: float = 1.0
    speed: float = 44.0
    grip: float = 12.0  # how quickly the velocity follows the steering, a second. Less gives more drift.
    radius: float = 1.2
    hull: int = 3
    safety_time: float = 2.6  # after a hit
    wake_points: int = 190  # which are `scale` cells apart
    snap: float = 3.5
    burn_generations: int = 6  # from when fire touches the wake until it breaks, which is time to race it
    loses_wake_when_hurt: bool = False
    dash_speed: float = 120.0
    dash_time: float = 0.19
    dash_rest: float = 0.35
    dash_width: float = 2.6
    breaks_rock: bool = False  # with a dash
    spared: tuple[Area, ...] = ()  # where it passes over ash

    def scaled(self, scale: float) -> "FlightTraits":
        """The same flyer at another size, which feels the same where Life's pace has grown with it."""
        factor, lengths = scale / self.scale, ("speed", "radius", "snap", "dash_speed", "dash_width")
        grown: dict[str, Any] = {name: getattr(self, name) * factor for name in lengths}
        return replace(self, scale=scale, burn_generations=round(self.burn_generations * factor), **grown)


USUAL_TRAITS = FlightTraits()


@dataclass(eq=False)
class Flyer(Actor):
    """A character that flies with a little drift, dashes, and trails a wake.

    In each tick it is steered, then moved, and then it touches the board. A world's physics moves it, unless
    it glides.
    """

    traits: FlightTraits
    wake: Wake
    hull: int
    facing: Vec2d = Vec2d(1.0, 0.0)  # noqa: RUF009
    safe_for: float = 0.0  # It touches nothing while this is infinite.
    hurt_for: float = 0.0
    hits: int = 0  # counted even when shielded
    since_dash: float = math.inf
    is_shielded: bool = False

    @staticmethod
    def at(place: Point, key: int = LOCAL_PLAYER, traits: FlightTraits = USUAL_TRAITS) -> "Flyer":
        wake = Wake(traits.wake_points, traits.snap, traits.scale)
        return Flyer(Body(Vec2d(*place), traits.radius), key, traits, wake, traits.hull)

    def refit(self, **changes: Any) -> None:
        """Changes some of its traits."""
        self.traits = replace(self.traits, **changes)
        self.wake.length, self.wake.snap = self.traits.wake_points, self.traits.snap

    @property
    def position(self) -> Vec2d:
        return self.body.position

    @property
    def is_dashing(self) -> bool:
        return self.since_dash < self.traits.dash_time

    @property
    def can_dash(self) -> bool:
        return self.since_dash > self.traits.dash_time + self.traits.dash_rest

    @property
    def view(self) -> Area:
        """The cells that a screen shows with it in the middle."""
        (x, y), (width, height) = cell_at(self.position), (round(side * self.traits.scale) for side in VIEW)
        return Area(x - width // 2, y - height // 2, width, height)

    def surroundings(self, terrain: Terrain) -> Area:
        return Area.around(cell_at(self.position), math.ceil(2 * self.traits.scale))

    # Moving

    def act(self, command: Command, scene: Scene, events: list[Event]) -> None:
        self.body.target_velocity = self._steer(command, events)

    def glide(self, command: Command, events: list[Event], limits: Area | None = None) -> None:
        """Steers and moves with no physics, as a client can foresee. Only the edges of `limits` stop it."""
        velocity = self._steer(command, events)
        x, y = self.position + velocity * TICK
        if limits:
            left, top, width, height = limits
            x, y = min(max(x, left), left + width), min(max(y, top), top + height)
        self.body.put((x, y), velocity)

    def _steer(self, command: Command, events: list[Event]) -> Vec2d:
        """Follows a command, and returns the velocity for this tick."""
        traits = self.traits
        self.since_dash += TICK
        self.safe_for, self.hurt_for = max(self.safe_for - TICK, 0), max(self.hurt_for - TICK, 0)
        self.is_shielded = command.shielded
        if any(command.move) and not self.is_dashing:
            self.facing = with_length(command.move, 1)
        if command.dash and self.can_dash:
            self.since_dash, self.safe_for = 0, max(self.safe_for, traits.dash_time + _LANDING_TIME)
            events.append(Dashed(self.position, actor=self.key))
        if self.is_dashing:
            return self.facing * traits.dash_speed
        (x, y), (wanted_x, wanted_y) = at_most(self.body.velocity, traits.speed), at_most(command.move, 1)
        share = traits.grip * TICK
        return Vec2d(x + (wanted_x * traits.speed - x) * share, y + (wanted_y * traits.speed - y) * share)

    # Touching the board

    def touch(self, terrain: Terrain, fire: FireMap | None, events: list[Event]) -> None:
        """Meets the cells where it has come to, and trails its wake. With no fire map it passes over them."""
        if self.safe_for == math.inf:
            return
        if fire:
            self._meet_cells(fire, events)
        if fire and self.is_dashing and self.traits.breaks_rock:
            self._break_rock(terrain, fire.shelters, events)
        if self.hurt_for and self.traits.loses_wake_when_hurt:
            self.wake.cut(len(self.wake.points))
            return
        loop = self.wake.extend(self.position, is_fireproof=self.since_dash < self.traits.dash_time + 0.1)
        if loop is not None:
            events.append(self.close(loop, terrain, fire))

    def close(self, loop: Path, terrain: Terrain, fire: FireMap | None) -> Caught:
        self.land_safely()
        return self.catch_inside(loop, terrain, fire, LOOP)

    def land_safely(self) -> None:
        self.safe_for = max(self.safe_for, _LANDING_TIME)

    def catch_inside(self, loop: Path, terrain: Terrain, fire: FireMap | None, cause: str) -> Caught:
        area, is_inside = cells_inside(np.array(list(map(terrain.lattice.coordinates_of, loop.tolist()))))
        fire = fire or FireMap(terrain.grid, window_at(area.center, self.traits.scale))
        x, y = loop.mean(axis=0).tolist()
        return Caught((x, y), loop, fire.take(area, is_inside), cause, actor=self.key)

    def hurt(self, fire: FireMap, place: Point, cause: str, events: list[Event]) -> bool:
        """Takes a hull point and clears a little room, unless it is safe. Returns whether it did."""
        if self.safe_for:
            return False
        self.hull -= not self.is_shielded
        self.hits += 1
        self.safe_for = self.hurt_for = self.traits.safety_time
        events.append(Hurt(place, cause, actor=self.key))
        if self.hull:  # The last hit leaves its cause to be seen.
            self._plow(fire.take(*disk(self.position, _CLEARED_BY_HIT * self.traits.scale)), HIT, events)
        return True

    def burn_wake(self, fire: FireMap, events: list[Event]) -> None:
        """Scorches the wake for a generation where it touches fire."""
        wake = self.wake
        touched = np.flatnonzero((fire.kinds_at(wake.points) == FIRE) & (wake.scorch == 0))
        touched = touched[[fire.is_ablaze(point, wake.spacing) for point in wake.points[touched].tolist()]]
        wake.scorch += wake.scorch > 0
        wake.scorch[touched] = 1
        if len(burnt := np.flatnonzero(wake.scorch > self.traits.burn_generations)):
            events.append(WakeLost(wake.cut(int(burnt[-1]) + 1), FIRE_TOUCH, actor=self.key))

    def _meet_cells(self, fire: FireMap, events: list[Event]) -> None:
        """Cuts a lane while it dashes. Otherwise it plows through ash, and fire hurts it."""
        place, traits = self.position, self.traits
        kind = fire.worst_near(place, traits.radius)
        if kind != FIRE and any(area.holds(place) for area in traits.spared):
            return
        if self.is_dashing:
            if fire.worst_near(ahead := place + self.facing * traits.scale, traits.dash_width):
                self._plow(fire.take(*disk(ahead, traits.dash_width)), DASH, events)
        elif kind == FIRE and fire.worst_near(place, _BURN_REACH * traits.scale) == FIRE:
            if fire.is_ablaze(place, traits.scale):
                self.hurt(fire, center_of(cell_at(place)), FIRE_TOUCH, events)
        elif kind == ASH:
            self._plow(fire.take(*disk(place, traits.radius + 0.6), ash_only=True), PLOWING, events)

    def _break_rock(self, terrain: Terrain, shelters: Sequence[Area], events: list[Event]) -> None:
        ahead = cell_at(self.position + self.facing * self.traits.scale)
        reach = Area.around(ahead, round(3 * self.traits.scale))
        if not any(map(reach.overlaps, shelters)) and (rock := terrain.walls_in(reach)):
            terrain.remove_walls(rock)
            self._plow(Catch.of(dict.fromkeys(sorted(rock), WHITE)), DASH, events)

    def _plow(self, catch: Catch, cause: str, events: list[Event]) -> None:
        if len(catch.cells):
            events.append(Plowed(catch, cause, actor=self.key))
