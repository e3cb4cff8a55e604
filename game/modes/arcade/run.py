"""One run of Arcade: the rules that join flying, catching, throwing, upgrades and guardians."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from random import Random

from game.life.geometry.cells import Cell, Point
from game.life.grid import Grid
from game.modes.arcade import tuning
from game.modes.arcade.chunks import ChunkLoader
from game.modes.arcade.director import Director, Spark
from game.modes.arcade.events import GuardianBeaten, GuardianWoke, LandEntered, Mended, RingFilled
from game.modes.arcade.finds import best_item, whole_finds
from game.modes.arcade.guardian import Guardian
from game.modes.arcade.lands import FINDABLE, LANDS, Land, land_number_at, land_of, site_of
from game.modes.arcade.progress import Card, RunProgress
from game.modes.arcade.throws import Hand, Item, ThrownItem, automatic_target
from game.modes.arcade.upgrades import UPGRADES, Upgrade
from game.play.catches import MIXED_HUES, names_by_shape
from game.play.creatures import THINKING_TICKS, Creature
from game.play.events import Bitten
from game.play.run import Run
from game.sim.commands import Command
from game.sim.events import (
    FIRE_TOUCH,
    LOOP,
    Act,
    Beat,
    Caught,
    Dashed,
    Event,
    Hurt,
    Lost,
    Reason,
    Refused,
    Thrown,
    Won,
)
from game.sim.flying.flyer import FlightTraits, Flyer
from game.sim.flying.world import FlightWorld
from game.sim.ticks import TICKS_PER_SECOND
from game.sim.vectors import Vec2d

FLY_ON = "fly on"  # the choice that goes on after the ending
WAKING_RANGE = 85
_SLEEPING_RANGE = 190  # from a guardian's nearest target
_SAFETY_AFTER_GUARDIAN = 3.0
_SIDE_BY_SIDE = 8  # cells between flyers at the start
_LONGEST_ROUTE = 1200  # points on the run's map, after which every other one is dropped


class ArcadeRun(Run):
    """A run of Arcade. Each flyer has its own hull and hand, and they share the rest."""

    world: FlightWorld
    offer: list[Card]

    def __init__(
        self,
        seed: str,
        hand: tuple[Item, ...] = (),
        grid: Grid | None = None,
        start: Point = (0.5, 0.5),
        progress: RunProgress | None = None,
        players: int = 1,
    ) -> None:
        """With a `grid`, it goes on from a saved board, and the caller restores the rest."""
        names_by_shape(FINDABLE)
        traits = FlightTraits(breaks_rock=True)
        flyers = [Flyer.at(Vec2d(0, _SIDE_BY_SIDE * key) + start, key, traits) for key in range(players)]
        self.seed, self.world, self.offer = seed, FlightWorld(grid or Grid(), flyers), []
        self.flyer = flyers[0]  # the first player's
        self.hands = {flyer.key: Hand(list(hand)) for flyer in flyers}
        self.upgrades: list[Upgrade] = []
        self.progress = progress or RunProgress()
        self.guardian = self._next_guardian()
        self.chunks = ChunkLoader(seed, self.world)
        self.director: Director | None = Director(seed, self.world)
        self.is_peaceful = False  # While a first run teaches, light holds and nothing attacks.
        self.farthest_land = self.land_number
        self.route: list[Cell] = []  # where it has flown
        if grid is None:
            self.chunks.fill()
            self.world.map_fire()

    # How it stands

    @property
    def land_number(self) -> int:
        return land_number_at(self.world.middle)

    @property
    def land(self) -> Land:
        return land_of(self.land_number)

    @property
    def goal(self) -> Point:
        """Where the arrow points: at the next guardian, or at its nearest target."""
        places = (target.body.position for target in self.guardian.targets)
        return min(places, key=self.world.middle.get_distance, default=self.guardian.site.at)

    def cards_left(self, hue: str) -> list[Card]:
        cards = (kind.card for kind in UPGRADES.values())
        return [card for card in cards if card.hue == hue and card not in self.progress.upgrades]

    def throw_target(self, flyer: Flyer, aim: Point | None) -> Point | None:
        """Where a flyer's next item would be thrown."""
        if not (items := self.hands[flyer.key].items):
            return None
        return aim or automatic_target(self.world.fire, flyer, items[0].color)

    # Upgrades

    def grant(self, kind: type[Upgrade]) -> None:
        self.progress.upgrades.append(kind.card)
        for flyer in self.world.flyers:
            self.upgrades.append(upgrade := kind(self.world, flyer, self.hands[flyer.key], self.progress))
            upgrade.equip()
        self.upgrades.sort(key=lambda each: each.card.name)  # The order of taking them makes no difference.

    def _take(self, name: str) -> None:
        self.progress.rings[UPGRADES[name].card.hue] = 0
        for flyer in self.world.flyers:
            flyer.safe_for = max(flyer.safe_for, 1.0)
        self.grant(UPGRADES[name])

    def _make_offer(self, events: list[Event]) -> None:
        progress = self.progress
        for hue in MIXED_HUES:
            stock = self.cards_left(hue)
            if progress.rings[hue] >= progress.ring_size(hue) and stock and not (self.offer or self.outcome):
                Random(f"{self.seed}/offer {hue} {len(stock)}").shuffle(stock)
                self.offer = stock[: tuning.OFFER_SIZE]
                events.append(RingFilled(hue))

    # Each tick

    def _advance(self, commands: Mapping[int, Command]) -> list[Event]:
        world, events = self.world, list[Event]()
        flown = world.tick({key: self._afforded(key, command, events) for key, command in commands.items()})
        self.progress.tick(drains=not self.is_peaceful)
        for flyer in world.flyers:
            self.hands[flyer.key].grow()
            if (command := commands.get(flyer.key)) and command.throw:
                self._apply([self._throw(flyer, command.aim)], events)
        self._run_entities(flown)
        for upgrade in self.upgrades:
            upgrade.tick(added := list[Event]())
            self._apply(added, events)
        for upgrade in self.upgrades if world.ticks % THINKING_TICKS == 0 else ():
            upgrade.think(flown)
        self._apply(flown, events)
        self._check_guardian(events)
        self.chunks.update()
        if world.ticks % TICKS_PER_SECOND == 0:
            self._note_route(events)
        self.outcome = self.outcome or self._loss(events)
        return [*events, self.outcome] if self.outcome else events

    def _run_out(self, commands: Mapping[int, Command]) -> list[Event]:
        """The wreck burns on through the ending, and does no harm."""
        if isinstance(self.outcome, Lost):
            return []
        if any(command.choice == FLY_ON for command in commands.values()):
            self.outcome = None
            return []
        for flyer in self.world.flyers:
            flyer.safe_for = _SAFETY_AFTER_GUARDIAN
        return [event for event in self.world.tick({}) if isinstance(event, Beat)]

    def _afforded(self, key: int, command: Command, events: list[Event]) -> Command:
        if command.dash and self.progress.light <= tuning.DASH_COST:
            events.append(Refused(self.world.flyer_of(key).position, Reason.NO_LIGHT, actor=key))
            return replace(command, dash=False)
        return command

    def _throw(self, flyer: Flyer, aim: Point | None) -> Thrown | Refused:
        if (target := self.throw_target(flyer, aim)) is None:
            return Refused(flyer.position, Reason.EMPTY_HAND, actor=flyer.key)
        item = self.hands[flyer.key].items.pop(0)
        self.world.add(ThrownItem.toward(flyer, target, item))
        return Thrown(flyer.position, target, item.color, actor=flyer.key)

    def _run_entities(self, events: list[Event]) -> None:
        world = self.world
        for spark in world.all(Spark):
            spark.burn(world)
        for thrown in world.all(ThrownItem):
            thrown.fly(world, events)
        self.guardian.tick()
        if world.ticks % THINKING_TICKS == 0:
            for creature in world.all(Creature):
                creature.think(world, events)

    def _apply(self, happened: Iterable[Event], events: list[Event]) -> None:
        """Applies the rules and the upgrades to what has happened, and adds it to the tick's events."""
        for event in happened:
            if not isinstance(event, Act):
                events.append(event)
                if isinstance(event, Beat):
                    self._on_generation(events)
                continue
            upgrades = [upgrade for upgrade in self.upgrades if upgrade.flyer.key == event.actor]
            for upgrade in upgrades:
                event = upgrade.amend(event)
            event = self._score(event, events)
            for upgrade in upgrades:
                upgrade.react(event, added := list[Event]())
                self._apply(added, events)

    def _score(self, act: Act, events: list[Event]) -> Act:
        progress = self.progress
        match act:
            case Caught():
                return self._score_catch(act, events)
            case Dashed():
                progress.add_light(-tuning.DASH_COST)
            case Bitten():
                progress.add_light(-tuning.MITE_BITE)
            case Hurt() if progress.perks.hits_end_chain:
                progress.chain_left = 0
        events.append(act)
        return act

    def _score_catch(self, caught: Caught, events: list[Event]) -> Caught:
        world, progress, catch = self.world, self.progress, caught.catch
        progress.loops += caught.cause == LOOP
        creatures, strikes = world.inside(caught.loop, Creature), self.guardian.suffer(caught, events)
        if not (len(catch.cells) or creatures or strikes):
            return caught
        for creature in creatures:
            world.remove(creature)
        points = progress.add_catch(catch, len(creatures), strikes)
        if finds := whole_finds(catch, world.fire):
            self.hands[caught.actor].add(best_item(catch, finds))
            progress.finds.update(finds)
        bodies = tuple(creature.body.position for creature in creatures)
        caught = replace(
            caught, bodies=bodies, points=points, chain=progress.chain, finds=tuple(sorted(finds))
        )
        events.append(caught)
        self._mend(world.flyer_of(caught.actor), catch.fire_count, events)
        self._check_guardian(events)
        self._make_offer(events)
        return caught

    def _mend(self, flyer: Flyer, fire: int, events: list[Event]) -> None:
        """Caught fire slowly mends the hull."""
        progress = self.progress
        progress.mending += (
            1 if fire >= progress.perks.fire_to_mend_at_once else fire / progress.fire_per_hull
        )
        if flyer.hull in (0, flyer.traits.hull):
            progress.mending = 0
        elif progress.mending >= 1:
            flyer.hull, progress.mending = flyer.hull + 1, 0
            events.append(Mended(actor=flyer.key))

    def _on_generation(self, events: list[Event]) -> None:
        world, guardian = self.world, self.guardian
        for creature in world.all(Creature):
            creature.feel_births(world)
        if self.director:
            self.director.update(self.land, guardian, self.is_peaceful, events)
        gap = world.nearest_flyer(self.goal).position.get_distance(self.goal)
        if not guardian.targets and gap < WAKING_RANGE:
            guardian.wake()
            events.append(GuardianWoke(guardian.site.at))
        elif guardian.targets and gap > _SLEEPING_RANGE:
            guardian.sleep()

    def _note_route(self, events: list[Event]) -> None:
        self.route.append((round(self.world.middle.x), round(self.world.middle.y)))
        if len(self.route) > _LONGEST_ROUTE:
            self.route = self.route[::2]
        if self.land_number > self.farthest_land:
            self.farthest_land = self.land_number
            events.append(LandEntered(self.land_number))

    # Winning and losing

    def _next_guardian(self) -> Guardian:
        number = self.progress.guardians
        return land_of(number).guardian(self.world, site_of(self.seed, number))

    def _check_guardian(self, events: list[Event]) -> None:
        progress = self.progress
        if not self.guardian.is_beaten:
            return
        events.append(GuardianBeaten(self.guardian.name, self.guardian.place))
        self.guardian.sleep()
        progress.guardians += 1
        progress.score += tuning.POINTS_PER_GUARDIAN * progress.guardians
        progress.light, progress.land_began = tuning.FULL_LIGHT, progress.seconds
        for flyer in self.world.flyers:
            flyer.hull, flyer.safe_for, flyer.hurt_for = flyer.traits.hull, _SAFETY_AFTER_GUARDIAN, 0
        self.guardian = self._next_guardian()
        if progress.guardians == len(LANDS):
            self.outcome = Won()

    def _loss(self, events: list[Event]) -> Lost | None:
        if self.progress.light <= 0:
            is_late = self.progress.lingered > 20
            why = (
                "It drains fast if a guardian is left for long."
                if is_late
                else "Only caught fire refills it."
            )
            return Lost(f"Your light ran out. {why}", self.world.middle)
        for event in events:
            if isinstance(event, Hurt) and not self.world.flyer_of(event.actor).hull:
                culprit = "Fire" if event.cause == FIRE_TOUCH else f"A {event.cause}"
                return Lost(f"{culprit} took your last hull point.", event.place)
        return None
