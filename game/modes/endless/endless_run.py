"""One run of endless mode."""

import random
import secrets
from collections.abc import Callable, Mapping
from datetime import date

from game.life.analysis.motion import objects_near
from game.life.edits import erase
from game.life.grid import Grid
from game.modes.endless.garden import BED, Garden, Order
from game.modes.endless.pests import Pest, Prey, pests_of
from game.modes.endless.upgrades import EndlessUpgrade, Upgrades
from game.modes.endless.waves import FIELD, PACE, WARNING, Wave, plan_wave
from game.play.run import Run
from game.sim.commands import LOCAL_PLAYER, Command
from game.sim.events import Achieved, Announced, Beat, Event, Landed, Lost, Wilted
from game.sim.walking.player import WorldRules
from game.sim.world import World

WAVE_POINTS, ORDER_POINTS, FLOWER_POINTS = 100, 500, 100
_CHOICES = 3
_FRINGE = 8


class EndlessRun(Run):
    """A garden under waves of spaceships, played until it or the player falls."""

    def __init__(self, seed: str) -> None:
        self.seed = seed
        self.world = World(Grid(), PACE, WorldRules(rewards_daring=True))
        self.garden = Garden(self.world.terrain)
        self.player = self.world.add_player((0.5, 1.5))
        self.order = Order(seed, 1)
        self.offer: list[EndlessUpgrade] = []
        self.upgrades = Upgrades(self.world, self.player, self.garden)
        self.wave = self._plan(1, WARNING)  # the latest to be announced

    @property
    def seconds(self) -> float:
        """The run's length by the board's clock, on which time in focus counts for little."""
        return self.world.grid.generation / PACE

    @property
    def is_wave_coming(self) -> bool:
        return self.world.grid.generation < self.wave.arrives

    def _take(self, name: str) -> None:
        self.upgrades.take(EndlessUpgrade[name])
        self.order = Order(self.seed, self.order.number + 1)

    def _advance(self, commands: Mapping[int, Command]) -> list[Event]:
        events = self.world.tick(commands)
        for pest in self.world.all(Pest):
            pest.run(Prey(self.world, self.player, self.garden), events)
        self.upgrades.act(events)
        for landed in (event for event in events if isinstance(event, Landed)):
            self.order.note(landed, self.world.terrain)
        if any(isinstance(event, Beat) for event in events):
            events += self.order.fill(self.world.terrain)
            for flower in self.garden.newly_fallen():
                events.append(Wilted(flower.area.center))
                self.player.score.award(-FLOWER_POINTS, flower.area.center)
            self._run_waves(events)
            self._sweep_fringe()
        self.outcome = self._verdict(events)
        if self.outcome:
            self.player.score_moves(events)
            events.append(self.outcome)
        elif not self.order.wanted:
            self._reward(events)
        return events

    def _plan(self, number: int, arrives: int) -> Wave:
        return plan_wave(self.seed, number, arrives, [flower.area.center for flower in self.garden.standing])

    def _run_waves(self, events: list[Event]) -> None:
        generation = self.world.grid.generation
        if generation == self.wave.arrives:
            for ship in self.wave.ships:
                self.world.apply(ship.pattern.as_edit())
            for pest in pests_of(self.seed, self.wave.number):
                self.world.add(pest)
        elif generation == self.wave.next_arrives - WARNING and self.garden.standing:
            events.append(self.player.score.award(WAVE_POINTS * self.wave.number, BED.center))
            self.wave = self._plan(self.wave.number + 1, self.wave.next_arrives)
            events.append(Announced(self.wave.number))

    def _sweep_fringe(self) -> None:
        """Removes whole objects that leave the field. Half of a glider would stay as a block."""
        bounds = self.world.grid.bounds
        if bounds and not FIELD.contains(bounds):
            live = self.world.terrain.live(FIELD.grown(_FRINGE)).keys()
            for group in objects_near({cell for cell in live if not FIELD.holds(cell)}, live):
                self.world.apply(erase(group))

    def _reward(self, events: list[Event]) -> None:
        place, replant = self.player.character.position, EndlessUpgrade.REPLANT
        events += [self.player.score.award(ORDER_POINTS, place), Achieved(place)]
        is_bare = len(self.garden.standing) < len(self.garden.flowers)
        stock = [
            each
            for each in EndlessUpgrade
            if self.upgrades.taken[each] < each.card.most and each is not replant
        ]
        random.Random(f"{self.seed}/offer {self.order.number}").shuffle(stock)
        self.offer = ([replant, *stock] if is_bare else [*stock, replant])[:_CHOICES]

    def _verdict(self, events: list[Event]) -> Lost | None:
        if not self.garden.standing:
            return Lost("The last flower fell.", next(e.place for e in events if isinstance(e, Wilted)))
        lost = self.world.loss_in(events)
        return lost and Lost(
            "Your hull is gone. Stay off the outlined squares, and off a lancer's line.", lost.place
        )


class EndlessSession:
    """A player's run, which is handed to `record` once, when it is lost or cut short."""

    def __init__(self, day: date, is_daily: bool, record: Callable[["EndlessSession"], None]) -> None:
        self.day, self.is_daily, self.is_assisted = day, is_daily, False
        self.run = EndlessRun(f"daily {day}" if is_daily else secrets.token_hex(8))
        self._record, self._is_recorded = record, False

    def tick(self, command: Command, is_assisted: bool) -> list[Event]:
        """Runs one tick. A single assisted tick marks the whole run."""
        self.is_assisted |= is_assisted
        events = self.run.tick({LOCAL_PLAYER: command})
        if self.run.outcome:
            self.end()
        return events

    def end(self) -> None:
        """Records the run as it stands, unless it has no points."""
        if self.run.player.score.points and not self._is_recorded:
            self._is_recorded = True
            self._record(self)
