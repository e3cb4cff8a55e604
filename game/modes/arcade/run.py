"""One run of Arcade: the rules that join flying, catching, throwing, upgrades and guardians."""

import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import compress
from random import Random

import numpy as np

from game.life.edits import Edit
from game.life.geometry.cells import Cell, Path, Point, center_of
from game.life.grid import Grid
from game.modes.arcade import catalog, tuning, upgrades
from game.modes.arcade.catches import best_item, take_touching, whole_finds
from game.modes.arcade.chunks import ChunkLoader
from game.modes.arcade.creatures import THINKING_TICKS, Activity, Creature, Lancer, Mite, Snipper
from game.modes.arcade.director import Director, Spark
from game.modes.arcade.events import (
    Bitten,
    Caught,
    CoreCaught,
    Destroyed,
    GuardianBeaten,
    GuardianWoke,
    LandEntered,
    Mended,
    RingFilled,
)
from game.modes.arcade.generation import PRIMARIES
from game.modes.arcade.guardians import SLEEPING_RANGE, WAKING_RANGE, Core, site_of, start_guardian
from game.modes.arcade.lands import LANDS, land_of, ring_at
from game.modes.arcade.progress import RunProgress
from game.modes.arcade.throws import MATCH, Hand, Item, ThrownItem, automatic_target, unpack
from game.modes.arcade.upgrades import MIXED_HUES, Upgrade
from game.sim import flight
from game.sim.commands import IDLE, Command
from game.sim.entities import Kind
from game.sim.events import Beat, Dashed, Event, Hurt, Lost, Reason, Refused, Thrown, Won
from game.sim.fire import ASH, Catch, FireMap, disk
from game.sim.flight import FlightWorld, Looped, Plowed
from game.sim.tuning import TICK, TICKS_PER_SECOND
from game.sim.vectors import Vec2d, between
from game.sim.wake import cells_inside, circle, encloses
from game.sim.world import LOCAL_PLAYER

_SAFETY_AFTER_GUARDIAN = 3.0
_LONGEST_ROUTE = 1200  # points on the run's map, after which every other one is dropped


class ArcadeRun:
    """A run, which waits while `offer` has upgrades to choose from, and stops once it has an `outcome`."""

    def __init__(
        self, seed: str, hand: tuple[Item, ...] = (), grid: Grid | None = None, start: Point = (0.5, 0.5)
    ) -> None:
        """With a `grid`, it goes on from a saved board, and the caller restores the rest."""
        catalog.prepare()
        self.seed = seed
        self.world = FlightWorld(grid or Grid(), start)
        self.flyer = self.world.flyer
        self.chunks = ChunkLoader(seed, self.world)
        self.progress = RunProgress()
        self.hand = Hand(list(hand))
        self.offer: list[Upgrade] = []
        self.outcome: Won | Lost | None = None
        self.is_peaceful = False  # While a first run teaches, light holds and nothing attacks.
        self.caught_cores: set[int] = set()  # of the next guardian
        self.farthest_ring = ring_at(start)
        self.route: list[Cell] = []  # where it has flown
        self.echoes: list[tuple[float, Path]] = []  # when each fires, and where
        self.hushed_for = 0.0
        self.director: Director | None = Director(seed, self.world)
        self._dash_haul: list[Catch] = []
        if grid is None:
            self.chunks.fill()
            self.world.fire = FireMap(self.world.grid, start)

    # How it stands

    @property
    def ring(self) -> int:
        return ring_at(self.flyer.position)

    @property
    def full_hull(self) -> int:
        return flight.HULL + self.has(Upgrade.THICK_HULL)

    @property
    def cores(self) -> tuple[Core, ...]:
        """Those of the guardian that is awake, if one is."""
        return self.world.all(Core)

    @property
    def goal(self) -> Point:
        """Where the arrow points: at the next guardian, or at its nearest core."""
        places = (core.body.position for core in self.cores)
        site = site_of(self.seed, self.progress.guardians)[0]
        return min(places, key=self.flyer.position.get_distance, default=site)

    @property
    def eater(self) -> Vec2d | None:
        """Where the pet eater is, if there is one."""
        if not self.has(Upgrade.EATER):
            return None
        angle = math.tau * upgrades.EATER_TURNS * self.progress.seconds
        return self.flyer.position + Vec2d(upgrades.EATER_ORBIT, 0).rotated(angle)

    def has(self, upgrade: Upgrade) -> bool:
        return upgrade in self.progress.upgrades

    def throw_target(self, aim: Point | None) -> Point | None:
        """Where the next item would be thrown."""
        if not self.hand.items:
            return None
        return aim or automatic_target(self.world.fire, self.flyer, self.hand.items[0].color)

    # The player's choices

    def choose(self, upgrade: Upgrade) -> None:
        """Takes one of the upgrades on offer."""
        self.offer, self.progress.rings[upgrade.card.hue] = [], 0
        self.flyer.safe_for = max(self.flyer.safe_for, 1.0)
        self.grant(upgrade)

    def grant(self, upgrade: Upgrade) -> None:
        flyer = self.flyer
        self.progress.upgrades.append(upgrade)
        match upgrade:
            case Upgrade.PLOW:
                flyer.dash_time *= upgrades.PLOW_TIME
                flyer.dash_width *= upgrades.PLOW_WIDTH
            case Upgrade.THICK_HULL:
                flyer.hull = self.full_hull
            case Upgrade.COOL_WAKE:
                flyer.cool_color = "red"
            case Upgrade.LONG_WAKE:
                flyer.wake.length = round(flyer.wake.length * upgrades.LONG_WAKE_SHARE)
            case Upgrade.SLIPKNOT:
                flyer.wake.snap = upgrades.SLIPKNOT_SNAP

    def fly_on(self) -> None:
        """Goes on after the ending."""
        if isinstance(self.outcome, Won):
            self.outcome = None

    # Each tick

    def tick(self, commands: Mapping[int, Command]) -> list[Event]:
        if isinstance(self.outcome, Won):  # The wreck burns on through the ending, and does no harm.
            self.flyer.safe_for = _SAFETY_AFTER_GUARDIAN
            return [event for event in self.world.tick({}) if isinstance(event, Beat)]
        if self.outcome or self.offer:
            return []
        world, progress, command = self.world, self.progress, commands.get(LOCAL_PLAYER, IDLE)
        events: list[Event] = []
        if command.dash and progress.light <= tuning.DASH_COST:
            command = replace(command, dash=False)
            events.append(Refused(self.flyer.position, Reason.NO_LIGHT))
        self.hushed_for = max(self.hushed_for - TICK, 0)
        world.pace = 0 if self.hushed_for else flight.PACE
        events += world.tick({LOCAL_PLAYER: command})
        progress.tick(drains=not self.is_peaceful)
        self.hand.grow("gosper-glider-gun" if self.has(Upgrade.GUNSMITH) else MATCH)
        if command.throw:
            self._throw(command.aim, events)
        self._run_entities(events)
        self._run_upgrades(events)
        for event in events:  # Each may add more, which are then answered too.
            self._answer(event, events)
        self.chunks.update()
        if world.ticks % TICKS_PER_SECOND == 0:
            self._note_route(events)
        if not self.outcome:
            self.outcome = self._loss(events)
        if self.outcome:
            events.append(self.outcome)
        return events

    def _run_entities(self, events: list[Event]) -> None:
        world = self.world
        for spark in world.all(Spark):
            spark.burn(world)
        for thrown in world.all(ThrownItem):
            thrown.fly(world, events)
        for core in self.cores:
            core.follow(world)
        if world.ticks % THINKING_TICKS == 0:
            for creature in world.all(Creature):
                creature.think(world, events)

    def _run_upgrades(self, events: list[Event]) -> None:
        world = self.world
        if self.echoes and self.echoes[0][0] <= self.progress.seconds:
            loop = self.echoes.pop(0)[1]
            self._catch(world.fire.take(*cells_inside(loop)), loop, events)
        if self._dash_haul and not self.flyer.is_dashing:
            haul, self._dash_haul = Catch.joined(self._dash_haul), []
            self._catch(haul, None, events)
        if world.ticks % THINKING_TICKS == 0 and (eater := self.eater):
            if world.fire.worst_near(eater, upgrades.EATER_REACH) > ASH:
                eaten = world.fire.take(*disk(eater, upgrades.EATER_REACH + 0.5))
                self.progress.add_light(eaten.fire_count * tuning.LIGHT_PER_FIRE / 2)
                events.append(Plowed(eaten, is_dash=False))
            for mite in world.all(Mite):
                if eater.get_distance(mite.body.position) < upgrades.EATER_REACH + 1:
                    world.remove(mite)
                    events.append(Destroyed(mite.body.position))

    def _answer(self, event: Event, events: list[Event]) -> None:
        world, progress = self.world, self.progress
        match event:
            case Beat():
                self._on_generation(events)
            case Looped(loop, catch):
                progress.loops += 1
                self._catch(catch, loop, events)
                if self.has(Upgrade.ECHO):
                    larger = (loop - loop.mean(axis=0)) * upgrades.ECHO_SCALE + loop.mean(axis=0)
                    self.echoes.append((progress.seconds + upgrades.ECHO_DELAY, larger))
            case Dashed(place):
                progress.add_light(-tuning.DASH_COST)
                if self.has(Upgrade.AFTERBURNER):
                    back = -self.flyer.facing
                    unpack(world, Item("glider", PRIMARIES[world.ticks % 3]), back * 8 + place, back, events)
            case Plowed(catch, is_dash):
                if is_dash and self.has(Upgrade.SCYTHE):
                    self._dash_haul.append(catch)
                elif self.has(Upgrade.COMPOST):
                    progress.add_light((len(catch.cells) - catch.fire_count) * upgrades.COMPOST_LIGHT)
            case Hurt() if self.has(Upgrade.BACKLASH) and self.flyer.hull:
                ring = circle(self.flyer.position, upgrades.BACKLASH_RADIUS)
                self._catch(world.fire.take(*cells_inside(ring)), ring, events)
            case Hurt():
                progress.chain_left = 0
            case Bitten():
                progress.add_light(-tuning.MITE_BITE)

    def _on_generation(self, events: list[Event]) -> None:
        world, number = self.world, self.progress.guardians
        for creature in world.all(Creature):
            creature.feel_births(world)
        if self.director:
            self.director.update(land_of(self.ring), self.is_peaceful, events)
        gap = self.flyer.position.get_distance(self.goal)
        if not self.cores and gap < WAKING_RANGE:
            start_guardian(world, self.seed, number, self.caught_cores)
            events.append(GuardianWoke(number, site_of(self.seed, number)[0]))
        elif gap > SLEEPING_RANGE:
            for core in self.cores:
                world.remove(core)

    def _note_route(self, events: list[Event]) -> None:
        self.route.append((round(self.flyer.position.x), round(self.flyer.position.y)))
        if len(self.route) > _LONGEST_ROUTE:
            self.route = self.route[::2]
        if self.ring > self.farthest_ring:
            self.farthest_ring = self.ring
            events.append(LandEntered(self.ring))

    def _loss(self, events: list[Event]) -> Lost | None:
        place = self.flyer.position
        if self.progress.light <= 0:
            if self.progress.lingered > 20:
                return Lost("Your light ran out. It drains fast if a guardian is left for long.", place)
            return Lost("Your light ran out. Only caught fire refills it.", place)
        if self.flyer.hull > 0:
            return None
        cell = next(event.cell for event in events if isinstance(event, Hurt))
        for creature in self.world.all(Creature):
            if isinstance(creature, Lancer | Snipper) and math.dist(creature.body.position, place) < 4:
                kind = type(creature).__name__.lower()
                return Lost(f"A {kind} took your last hull point.", creature.body.position)
        return Lost("Fire took your last hull point.", center_of(cell))

    # Throwing

    def _throw(self, aim: Point | None, events: list[Event]) -> None:
        place = self.flyer.position
        if (target := self.throw_target(aim)) is None:
            events.append(Refused(place, Reason.EMPTY_HAND))
            return
        item, offset = self.hand.items.pop(0), between(place, target)
        throws = [(item, offset)]
        if self.has(Upgrade.PRISM):
            others = (color for color in PRIMARIES if color != item.color)
            for color, turn in zip(others, (-0.4, 0.4), strict=False):
                throws.append((Item(MATCH, color), offset.rotated(turn)))
        for index, (each, way) in enumerate(throws):
            thrown = self.world.add(ThrownItem.toward(self.flyer, place + way, each))
            thrown.body.position += way.normalized() * 3 * bool(index)  # so that they do not collide
        if self.has(Upgrade.KINDLING):
            self.world.add(Spark.of(_kindling(target, item.color)))
        events.append(Thrown(place))

    # Catching

    def _catch(self, catch: Catch, loop: Path | None, events: list[Event]) -> None:
        world, progress = self.world, self.progress
        if loop is not None and self.has(Upgrade.WILDFIRE) and catch.fire_count:
            catch = Catch.joined([catch, take_touching(catch, world.fire, upgrades.WILDFIRE_REACH)])
        caught, cores = _inside(loop, world.all(Creature)), _inside(loop, self.cores)
        if not (len(catch.cells) or caught or cores):
            return
        for creature in caught:
            world.remove(creature)
        creatures = tuple(creature.body.position for creature in caught)
        points, hues = progress.add_catch(catch, len(creatures), len(cores))
        x, y = (catch.cells if loop is None else loop).mean(axis=0).tolist()
        finds = self._keep_finds(catch)
        events.append(Caught((x, y), loop, catch, points, hues, progress.chain, creatures, finds))
        self._mend(catch.fire_count, events)
        if self.has(Upgrade.HUSH) and catch.fire_count >= tuning.CHAIN_FIRE:
            self._hush()
        if cores:
            self._take_cores(cores, events)
        self._make_offer(events)

    def _keep_finds(self, catch: Catch) -> tuple[str, ...]:
        """Notes the whole, named objects of a catch, and puts the most interesting in the hand."""
        if finds := whole_finds(catch, self.world.fire):
            self.hand.add(best_item(catch, finds))
            self.progress.finds.update(finds)
        return tuple(sorted(finds))

    def _mend(self, fire: int, events: list[Event]) -> None:
        """Caught fire slowly mends the hull."""
        progress, flyer = self.progress, self.flyer
        is_at_once = self.has(Upgrade.MENDING) and fire >= upgrades.MENDING_FIRE
        progress.mending += 1 if is_at_once else fire / progress.fire_per_hull
        if flyer.hull in (0, self.full_hull):
            progress.mending = 0
        elif progress.mending >= 1:
            flyer.hull, progress.mending = flyer.hull + 1, 0
            events.append(Mended())

    def _hush(self) -> None:
        self.hushed_for = upgrades.HUSH_TIME
        for creature in self.world.all(Creature):
            if creature.activity is not Activity.APPEARING:
                creature.enter(Activity.RESTING, upgrades.HUSH_TIME)

    def _take_cores(self, cores: list[Core], events: list[Event]) -> None:
        progress, place = self.progress, cores[0].body.position
        for core in cores:
            events.append(CoreCaught(core.body.position, core.is_cracked))
            if core.is_cracked:
                self.caught_cores.add(core.index)
                self.world.remove(core)
            else:
                core.crack(self.flyer.position)
        if self.cores:
            return
        events.append(GuardianBeaten(progress.guardians, place))
        progress.guardians += 1
        progress.score += tuning.POINTS_PER_GUARDIAN * progress.guardians
        progress.light, progress.land_began = tuning.FULL_LIGHT, progress.seconds
        self.caught_cores, self.flyer.hull = set(), self.full_hull
        self.flyer.safe_for, self.flyer.hurt_for = _SAFETY_AFTER_GUARDIAN, 0
        if progress.guardians == len(LANDS):
            self.outcome = Won()

    def _make_offer(self, events: list[Event]) -> None:
        progress = self.progress
        for hue in MIXED_HUES:
            stock = progress.upgrades_left(hue)
            if progress.rings[hue] >= progress.ring_size(hue) and stock and not (self.offer or self.outcome):
                Random(f"{self.seed}/offer {hue} {len(stock)}").shuffle(stock)
                self.offer = stock[: tuning.OFFER_SIZE]
                events.append(RingFilled(hue))


def _kindling(center: Point, color: int) -> Edit:
    """Three young fires around a place."""
    cells, places = catalog.aged("pi-heptomino", 4), circle(center, upgrades.KINDLING_RADIUS, points=3)
    return Edit.joined(catalog.stamp(cells, place, color) for place in places.tolist())


def _inside(loop: Path | None, entities: tuple[Kind, ...]) -> list[Kind]:
    if loop is None or not entities:
        return []
    return list(compress(entities, encloses(loop, np.array([each.body.position for each in entities]))))
