"""One run of Endless."""

import numpy as np

from game.life.edits import Edit
from game.life.geometry.cells import Area
from game.life.geometry.masks import disk
from game.life.grid import Grid
from game.modes.endless.events import Rained, Wilted
from game.modes.endless.garden import FLOWERS, GROUNDS, SCALE, Flower
from game.modes.endless.waves import RAIN_TIME, WARNING_TIME, WAVE_TIME, Threat, plan_wave
from game.play import scenery, tunes
from game.play.catalog import PRIMARIES, SIDES, aged, stamp, turns_toward
from game.play.creatures import Lancer, Mite, Snipper, Sower
from game.play.events import Warned
from game.play.wildfire import fields
from game.play.wildfire.ground import Ground, Soil
from game.play.wildfire.items import Item, scatter_embers
from game.play.wildfire.land import Land
from game.play.wildfire.layouts import Orchards
from game.play.wildfire.machines import Machine
from game.play.wildfire.patches import Hedge
from game.play.wildfire.progress import Card, RunProgress
from game.play.wildfire.run import Mark, WildfireRun
from game.play.wildfire.setup import USUAL_SETUP, Setup
from game.play.wildfire.tuning import SHORTEST_THROW, THROW_RANGE
from game.play.wildfire.upgrades.orange import Sparks
from game.play.wildfire.upgrades.two_hues import RingOfFire
from game.sim.commands import Verb
from game.sim.events import Caught, Event, Lost
from game.sim.flying.flyer import Flyer
from game.sim.vectors import Vec2d

GARDEN = Land(
    name="The Garden",
    motto="Loop each fire, or the hedge ahead of it, before it reaches a flower.",
    scenery=scenery.GRASS,
    tune=tunes.GARDEN,
    soil=Soil(Orchards(fields.BLOCKS), wildfires=0, strays=("block",)),
    scale=SCALE,
    par=200,
    drain=1.2,
    mending=2.5,
    creatures=(Lancer, Snipper, Sower, Lancer, Snipper, Mite),
    quiet_time=110,
    creature_time=16,
    most_creatures=2,
)
_LIGHT_PER_WAVE = 25
_PARS_PER_FLOWER = 0.25  # of points, at the end of a wave, times its number
_SAILING = 42 * SCALE  # from where a ship appears to the middle of its hedge
_FIREBREAK_AT = 9 * SCALE  # from a flower. Any farther out, and its loop would run into the fire.
_USUAL_THROW = 32  # cells at the first scale
_HARMFUL = (RingOfFire.card, Sparks.card)  # They would light the hedges by themselves.


class EndlessRun(WildfireRun):
    """A garden under waves of fire, played until its last flower falls."""

    def __init__(self, seed: str, setup: Setup = USUAL_SETUP, first_wave: int = 1) -> None:
        super().__init__(seed, setup, GARDEN, RunProgress(), (0.5, 0.5))
        self.ground = Ground(seed, self.world, GARDEN.soil, Grid())
        self.ground.clear(GROUNDS)
        self.ground.fill()
        self.flowers = [Flower(index) for index in range(FLOWERS)]
        self._vessels: list[Machine] = []
        self._looked_at = -1  # a generation
        self._begin_wave(first_wave)
        while self._unplanted:
            self._plant_one()

    @property
    def standing(self) -> list[Flower]:
        return [flower for flower in self.flowers if flower.is_standing]

    @property
    def wave_time(self) -> float:
        """The seconds since the wave began, which are negative while it rains."""
        return self.progress.seconds - self._wave_begins

    def marks(self) -> list[Mark]:
        """Where to cut off each fire that threatens a flower, the most urgent first, and then each ship."""
        fronts = [(front, flower) for flower in self.standing if (front := flower.front) is not None]
        return [
            Mark(flower.place + flower.outward * _FIREBREAK_AT, Verb.LOOP, span=self.wave.width / 2 + 5)
            for _, flower in sorted(fronts, key=lambda each: -each[0])
        ] + [Mark(vessel.place, Verb.LOOP) for vessel in self._vessels]

    def cards_left(self, hue: str) -> list[Card]:
        return [card for card in super().cards_left(hue) if card not in _HARMFUL]

    def _automatic_aim(self, flyer: Flyer, item: Item, seen: Area) -> Vec2d | None:
        """The place ahead at which a throw endangers no flower."""
        ahead = flyer.position + flyer.facing * _USUAL_THROW * SCALE
        in_reach = [
            place
            for flower in self.flowers
            for place in flower.safe_places()
            if SHORTEST_THROW < flyer.position.get_distance(place) / SCALE < THROW_RANGE and seen.holds(place)
        ]
        return min(in_reach, key=ahead.get_distance, default=None)

    def warnings(self) -> list[Vec2d]:
        """Where something is about to appear."""
        return [self._source_of(each) for each in self._due if each.time < self.wave_time + WARNING_TIME]

    def _run_land(self, events: list[Event]) -> None:
        grid = self.world.grid
        if self._unplanted:  # They are planted one by one, so that no frame is held up.
            if self.world.ticks % 12 == 0:
                self._plant_one()
            return
        self._send_creatures(0, events, rate=1 + self.wave.number / 12)
        while self._due and self._due[0].time <= self.wave_time:
            self._send(self._due.pop(0), events)
        self._vessels = [each for each in self._vessels if not each.has_stopped(grid)]
        if any(isinstance(event, Caught) and event.loop is not None for event in events):
            # A mark that stayed after its firebreak was cut would lead the player round again.
            for hedge in filter(None, (flower.hedge for flower in self.flowers)):
                hedge.find_gaps(grid)
        if self._looked_at != grid.generation:
            self._looked_at = grid.generation
            self._look_at(self.flowers[grid.generation % Hedge.LOOK_EVERY], events)
        if self.standing and self.wave_time >= WAVE_TIME:
            self._rain(events)

    def _look_at(self, flower: Flower, events: list[Event]) -> None:
        flower.look(self.world.grid)
        if flower.is_standing and flower.wilt >= 1:
            flower.is_standing, self._has_lost_one = False, True
            events.append(Wilted(flower.place))
            self.outcome = None if self.standing else Lost("The last flower fell.", flower.place)

    # Waves

    def _begin_wave(self, number: int) -> None:
        self.wave, self._wave_begins = (
            plan_wave(self.seed, number, self.standing),
            self.progress.seconds + RAIN_TIME,
        )
        self._due, self._unplanted, self._has_lost_one = list(self.wave.threats), list(self.flowers), False

    def _plant_one(self) -> None:
        self._unplanted.pop().plant(self.world.fire, self.wave.planting, self.wave.width)

    def _rain(self, events: list[Event]) -> None:
        progress, world, fallen = (
            self.progress,
            self.world,
            [each for each in self.flowers if not each.is_standing],
        )
        points = progress.award(_PARS_PER_FLOWER * self.wave.number * len(self.standing), self.land)
        progress.add_light(_LIGHT_PER_WAVE)
        if has_bloomed := bool(fallen) and not self._has_lost_one:
            fallen[0].is_standing = True
        for flyer in world.flyers:
            self._revive(flyer, events)
        cells = world.grid.within(GROUNDS).cells
        world.fire.apply(Edit(cells, np.zeros(len(cells), np.uint8)))
        self.ground.scars, self._vessels = Grid(), []
        self._begin_wave(self.wave.number + 1)
        events.append(Rained(points, has_bloomed))

    def _source_of(self, threat: Threat) -> Vec2d:
        if threat.vessel is None:
            return threat.flower.gate
        halfway = threat.flower.gate.interpolate_to(threat.flower.place, 0.45)
        return halfway - self._course_of(threat) * _SAILING

    @staticmethod
    def _course_of(threat: Threat) -> Vec2d:
        """A ship comes at its hedge from the side, and so lights it halfway in."""
        courses = [Vec2d(*side) for side in SIDES if -0.6 < threat.flower.outward.dot(side) < 0.1]
        return courses[int(threat.time * 10) % len(courses)]

    def _send(self, threat: Threat, events: list[Event]) -> None:
        world, place, color = self.world, self._source_of(threat), PRIMARIES[threat.flower.index % 3 - 2]
        events.append(Warned(place, "wave"))
        if vessel := threat.vessel:
            quarters = turns_toward(vessel.shift, self._course_of(threat))
            world.fire.place(stamp(aged(vessel.name, vessel.age), place, color, quarters), SCALE)
            self._vessels.append(Machine.of(0, vessel, place, quarters, world.grid.generation))
        else:
            scatter_embers(world, *disk(place, 6 * SCALE), color)
