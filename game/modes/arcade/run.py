"""One run of Arcade: the rules that join flying, catching, throwing, upgrades and guardians."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random

from game.life.geometry.cells import Area, Point, as_array
from game.life.grid import Grid
from game.modes.arcade import tuning
from game.modes.arcade.director import send_creatures
from game.modes.arcade.events import GuardianBeaten, GuardianStruck, LandEntered, Mended, RingFilled
from game.modes.arcade.ground import Ground
from game.modes.arcade.hand import Hand, ThrownItem, automatic_aim, within_reach
from game.modes.arcade.items import Item, ItemKind
from game.modes.arcade.lands import FINDABLE, LANDS, land_of
from game.modes.arcade.progress import Card, RunProgress, points_for
from game.modes.arcade.upgrades import UPGRADES, Upgrade
from game.play.catches import MIXED_HUES, named_objects, names_by_shape
from game.play.creatures import THINKING_TICKS, Creature
from game.play.events import Bitten
from game.play.run import Run
from game.sim.catch import Catch
from game.sim.commands import Command, Verb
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
from game.sim.flying.flyer import Flyer
from game.sim.flying.world import FlightWorld
from game.sim.ticks import TICK, TICKS_PER_SECOND
from game.sim.vectors import Vec2d

FLY_ON = "fly on"  # the choice that goes on after the ending
_MOST_SEARCHED = 700  # cells; naming the objects in a larger catch would hold up a frame
_SIDE_BY_SIDE = 8  # cells between flyers at the start


class ArcadeRun(Run):
    """A run of Arcade. Each flyer has its own hull and hand, and they share the rest."""

    world: FlightWorld
    offer: list[Card]

    def __init__(
        self,
        seed: str,
        extras: Iterable[ItemKind] = (),
        progress: RunProgress | None = None,
        scars: Sequence[Grid] = (),
        start: Point = (0.5, 0.5),
        players: int = 1,
        is_peaceful: bool = False,
    ) -> None:
        """A saved run comes with its `progress`, and the `scars` of each land so far."""
        names_by_shape(FINDABLE)
        self.seed, self.offer, self.progress = seed, [], progress or RunProgress()
        self.land = land_of(self.progress.guardians)
        traits = tuning.TRAITS.scaled(self.land.scale)
        flyers = [Flyer.at(Vec2d(0, _SIDE_BY_SIDE * key) + start, key, traits) for key in range(players)]
        self.world, self.flyer = FlightWorld(Grid(), flyers, tuning.PACE * traits.scale), flyers[0]
        self.hands = {flyer.key: Hand(list(extras)) for flyer in flyers}
        self.upgrades: list[Upgrade] = []
        self.scars = [*scars, *(Grid() for _ in range(len(scars), self.progress.guardians + 1))]
        self.progress.largest += [0] * (len(self.scars) - len(self.progress.largest))
        self.is_peaceful = is_peaceful  # While a first run teaches, light holds and nothing attacks.
        self.growing_in: float | None = None  # the seconds from a guardian's fall until the next land
        for number in range(self.progress.guardians):
            self._award(land_of(number).guardian.prize)
        for hand in self.hands.values():
            hand.deal()
            hand.deal()
        self._lay_out_land()
        self.ground.fill()

    # How it stands

    def cards_left(self, hue: str) -> list[Card]:
        cards = (kind.card for kind in UPGRADES.values())
        return [card for card in cards if card.hue == hue and card not in self.progress.upgrades]

    def next_item(self, flyer: Flyer) -> Item | None:
        """What a flyer would throw now. A guardian's fight has a weapon of its own."""
        item = next(iter(self.hands[flyer.key].items), None)
        return item._replace(kind=self.guardian.weapon) if item and self.is_fighting else item

    @property
    def is_fighting(self) -> bool:
        return self.guardian.area is not None and not self.guardian.is_beaten

    def throw_target(self, flyer: Flyer, aim: Point | None, seen: Area | None = None) -> Vec2d | None:
        """Where a flyer's next item would land. Unaimed, it goes to a mark or to the best field `seen`."""
        if (item := self.next_item(flyer)) is None:
            return None
        marks, wards = (self.guardian.marks(), self.guardian.wards()) if self.is_fighting else ([], [])
        places = [mark.place for mark in marks if mark.verb is Verb.THROW]
        near = [
            place
            for place in places
            if place.get_distance(flyer.position) < tuning.THROW_RANGE * self.land.scale
        ]
        aim = aim or min(near, key=flyer.position.get_distance, default=None)
        return within_reach(
            flyer, aim or automatic_aim(self.world.fire, flyer, item.kind, seen or flyer.view), wards
        )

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

    def make_offer(self, events: list[Event]) -> None:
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
        self.progress.tick(self.land, drains=not self.is_peaceful and self.growing_in is None)
        for flyer in world.flyers:
            self.hands[flyer.key].refill()
            if (command := commands.get(flyer.key)) and command.throw:
                self._apply([self._throw(flyer, command.aim)], events)
        self._run_entities(flown)
        for upgrade in self.upgrades:
            upgrade.tick(added := list[Event]())
            self._apply(added, events)
        for upgrade in self.upgrades if world.ticks % THINKING_TICKS == 0 else ():
            upgrade.think(flown)
        self._apply(flown, events)
        self.ground.update()
        if not self.is_peaceful:
            self._run_land(events)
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
            flyer.safe_for = tuning.SAFETY_TIME
        return [event for event in self.world.tick({}) if isinstance(event, Beat)]

    def _afforded(self, key: int, command: Command, events: list[Event]) -> Command:
        if command.dash and self.progress.light <= tuning.DASH_COST:
            events.append(Refused(self.world.flyer_of(key).position, Reason.NO_LIGHT, actor=key))
            return replace(command, dash=False)
        return command

    def _throw(self, flyer: Flyer, aim: Point | None) -> Thrown | Refused:
        item, target = self.next_item(flyer), self.throw_target(flyer, aim)
        if item is None or target is None:
            return Refused(flyer.position, Reason.EMPTY_HAND, actor=flyer.key)
        del self.hands[flyer.key].items[0]
        self.world.add(ThrownItem.toward(flyer, target, item))
        return Thrown(flyer.position, target, item.color, actor=flyer.key)

    def _run_entities(self, events: list[Event]) -> None:
        world = self.world
        for thrown in world.all(ThrownItem):
            thrown.fly(world, events)
        if world.ticks % THINKING_TICKS == 0:
            for creature in world.all(Creature):
                creature.think(world, events)
                if world.ticks % (4 * THINKING_TICKS) == 0:
                    creature.feel_births(world)

    def _apply(self, happened: Iterable[Event], events: list[Event]) -> None:
        """Applies the rules and the upgrades to what has happened, and adds it to the tick's events."""
        for event in happened:
            if not isinstance(event, Act):
                events.append(event)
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
            case Thrown() if progress.light > 3 * tuning.THROW_COST:  # The last matches are free.
                progress.add_light(-tuning.THROW_COST)
            case Bitten():
                progress.add_light(-tuning.MITE_BITE)
            case Hurt() if progress.perks.hits_end_chain:
                progress.chain_left = 0
        events.append(act)
        return act

    def _score_catch(self, caught: Caught, events: list[Event]) -> Caught:
        world, progress, catch = self.world, self.progress, caught.catch
        progress.loops += caught.cause == LOOP
        if self.is_fighting:
            self.guardian.suffer(caught)
        creatures = world.inside(caught.loop, Creature)
        if not (len(catch.cells) or creatures):
            return caught
        for creature in creatures:
            world.remove(creature)
        points, finds = progress.add_catch(catch, len(creatures), self.land), self._finds_in(catch)
        progress.finds.update(finds)
        self.ground.scar(catch.cells, catch.colors)
        bodies = tuple(creature.body.position for creature in creatures)
        caught = replace(caught, bodies=bodies, points=points, chain=progress.chain, finds=finds)
        caught = replace(caught, weight=catch.fire_count / self.land.par)
        events.append(caught)
        flyer = world.flyer_of(caught.actor)
        if flyer.hull in (0, flyer.traits.hull):
            progress.mending = 0
        elif progress.mending >= 1:
            flyer.hull, progress.mending = flyer.hull + 1, 0
            events.append(Mended(actor=flyer.key))
        self.make_offer(events)
        return caught

    def _finds_in(self, catch: Catch) -> tuple[str, ...]:
        """The named objects of a catch, but not those that are a piece cut from something larger."""
        if len(catch.cells) > _MOST_SEARCHED:
            return ()
        found = named_objects(catch.cells, FINDABLE)
        kinds_in = self.world.fire.kinds_in
        return tuple(
            sorted(
                {name for name, cells in found if not kinds_in(Area.bounding(as_array(cells)).grown(1)).any()}
            )
        )

    # Lands and their guardians

    def _lay_out_land(self) -> None:
        self.ground = Ground(
            f"{self.seed}/land {self.progress.guardians}",
            self.world,
            self.land.soil.tamed() if self.is_peaceful else self.land.soil,
            self.scars[-1],
        )
        self.guardian = self.land.guardian(self.world, self.ground)

    def _run_land(self, events: list[Event]) -> None:
        progress, guardian, fire = self.progress, self.guardian, self.world.fire
        if self.growing_in is not None:
            self.growing_in -= TICK
            if self.growing_in <= 0:
                self._grow(events)
            return
        if self.world.ticks % TICKS_PER_SECOND == 0:
            send_creatures(
                self.seed, self.land, round(progress.seconds - progress.land_began), self.world, events
            )
        if guardian.area:
            guardian.tick(events)
            progress.add_light(
                sum(each.share for each in events if isinstance(each, GuardianStruck))
                * tuning.LIGHT_PER_GUARDIAN
            )
            if self.world.ticks % THINKING_TICKS == 0:
                fire.shelters = guardian.shelters()
            if guardian.is_beaten:
                self._beat_guardian(events)
        elif progress.stirring >= 1:
            guardian.wake(events)

    def _beat_guardian(self, events: list[Event]) -> None:
        progress = self.progress
        events.append(GuardianBeaten(self.guardian.name, self.guardian.place))
        progress.score += points_for(tuning.POINTS_PER_GUARDIAN, self.land)
        progress.guardians, progress.stirring, progress.light = progress.guardians + 1, 0, tuning.FULL_LIGHT
        self.growing_in, self.world.fire.shelters = tuning.CELEBRATION_TIME, ()
        self._award(self.guardian.prize)
        for flyer in self.world.flyers:
            flyer.hull, flyer.hurt_for = flyer.traits.hull, 0
            flyer.safe_for = tuning.CELEBRATION_TIME + tuning.SAFETY_TIME
        if progress.guardians == len(LANDS):
            self.outcome = Won()

    def _award(self, prize: ItemKind | None) -> None:
        for hand in self.hands.values():
            hand.extras += [prize] if prize and prize not in hand.extras else []

    def _grow(self, events: list[Event]) -> None:
        self.land, self.growing_in = land_of(self.progress.guardians), None
        self.world.start_over(self.land.scale, tuning.PACE * self.land.scale)
        self.scars.append(Grid())
        self.progress.largest.append(0)
        self._lay_out_land()
        events.append(LandEntered(self.progress.guardians))

    def _loss(self, events: list[Event]) -> Lost | None:
        if self.progress.light <= 0:
            is_late = self.progress.lingered > 20
            why = (
                "It drains fast if you stay long in one land." if is_late else "Only caught fire refills it."
            )
            return Lost(f"Your light ran out. {why}", self.world.middle)
        for event in events:
            if isinstance(event, Hurt) and not self.world.flyer_of(event.actor).hull:
                culprit = "Fire" if event.cause == FIRE_TOUCH else f"A {event.cause}"
                return Lost(f"{culprit} took your last hull point.", event.place)
        return None
