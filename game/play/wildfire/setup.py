"""What a player chooses before a run: a flyer, a starting hand and a tier, and how many will play."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from game.errors import LifewakeError
from game.life.geometry.cells import Area, cell_at
from game.life.geometry.masks import spread
from game.play.catalog import PRIMARIES
from game.play.wildfire import items
from game.play.wildfire.fields import THICKET, Field, band
from game.play.wildfire.progress import Card, RunProgress
from game.play.wildfire.upgrades.upgrade import Upgrade
from game.sim.events import Event
from game.sim.vectors import Vec2d

# Flyers


class FlyerKind(Upgrade):
    """A kind of flyer. It is an upgrade that is held from the start, and is unlocked by a feat."""

    feat: ClassVar[str] = ""

    @staticmethod
    def is_earned_by(progress: RunProgress) -> bool:
        return True


class Wisp(FlyerKind):
    card = Card(
        "Wisp", "white", "Wisp", "It is steady, and good at everything.", "..o.. .ooo. oo.oo .ooo. ..o.."
    )


class Swift(FlyerKind):
    card = Card(
        "Swift",
        "white",
        "Swift",
        "It is fast enough to loop what others cannot, but its wake is short.",
        "oo... .ooo. ..ooo .ooo. oo...",
    )
    feat = "Reach a chain of 8."

    @staticmethod
    def is_earned_by(progress: RunProgress) -> bool:
        return progress.best_chain >= 8

    def equip(self) -> None:
        traits = self.flyer.traits
        self.flyer.refit(speed=1.2 * traits.speed, grip=1.3 * traits.grip, wake_points=205)


@dataclass
class Planter(FlyerKind):
    card = Card(
        "Planter",
        "white",
        "Planter",
        "It trails a fuse, so a fire follows it from field to field.",
        "...oo ...oo ..o.. .o... o....",
    )
    feat = "Hold five upgrades in one run."
    _path: deque[Vec2d] = field(default_factory=lambda: deque(maxlen=18))  # which is 3.6 seconds

    @staticmethod
    def is_earned_by(progress: RunProgress) -> bool:
        return len(progress.upgrades) >= 5

    def think(self, events: list[Event]) -> None:
        """It plants where it was a loop's time ago, so that no fire runs along a wake that is still open."""
        world, path, scale = self.world, self._path, self.world.scale
        if world.ticks % 24:
            return
        path.append(self.flyer.position)
        if len(path) == path.maxlen and scale < path[0].get_distance(path[1]) < 30 * scale:
            area = Area.around(cell_at(path[0]), round(path[0].get_distance(path[1]) + 3 * scale) + 8)
            if not (world.terrain.walls_in(area) or world.fire.is_sheltered(area)):
                color = PRIMARIES[world.ticks // 600 % 3]
                fuse = Field(band(path[0], path[1], 6 + 2 * scale), THICKET, (color,))
                world.fire.apply(fuse.sown(area, ~spread(world.grid.picture(area) > 0, 2)))


class Weaver(FlyerKind):
    card = Card(
        "Weaver",
        "white",
        "Weaver",
        "It is slow, but its wake stays where it was laid, and is hard to burn.",
        "o.o.o .ooo. oo.oo .ooo. o.o.o",
    )
    feat = "Catch 2,000 cells of fire in one loop."

    @staticmethod
    def is_earned_by(progress: RunProgress) -> bool:
        return progress.best_catch >= 2000

    def equip(self) -> None:
        traits = self.flyer.traits
        self.flyer.refit(
            speed=0.94 * traits.speed, wake_points=490, burn_generations=2 * traits.burn_generations
        )


FLYERS = {kind.card.name: kind for kind in FlyerKind.__subclasses__()}


# Tiers


class Hardship(NamedTuple):
    """What one tier adds to those below it."""

    name: str
    effect: str
    impose: Callable[[Upgrade], None]  # on what a flyer's kind holds: its flyer, its hand and the perks


TIERS = (
    Hardship(
        "Swarms", "Creatures come twice as often.", lambda on: setattr(on.progress.perks, "creatures", 2)
    ),
    Hardship("Damp matches", "Your hand refills slowly.", lambda on: setattr(on.hand, "refill_time", 4.2)),
    Hardship("Dry season", "Life runs a fifth faster.", lambda on: setattr(on.progress.perks, "pace", 1.2)),
    Hardship(
        "Thin wake",
        "Fire burns through your wake twice as fast.",
        lambda on: on.flyer.refit(burn_generations=on.flyer.traits.burn_generations // 2),
    ),
    Hardship(
        "Brittle", "You have a hull point less.", lambda on: on.flyer.refit(hull=on.flyer.traits.hull - 1)
    ),
)


# Hands


class StartingHand(NamedTuple):
    """What a hand deals from the start beside matches, once the field guide has enough finds."""

    finds: int
    extras: tuple[items.ItemKind, ...]


STARTING_HANDS = {
    "Match": StartingHand(0, ()),
    "Painter": StartingHand(10, (items.PAINT,)),
    "Gardener": StartingHand(20, (items.SEEDS,)),
    "Admiral": StartingHand(32, (items.SHIPS, items.PAINT)),
    "Gunner": StartingHand(48, (items.GUN, items.SEEDS)),
}


class Setup(NamedTuple):
    """The choices that one run starts with."""

    flyer: str = "Wisp"
    hand: str = "Match"
    tier: int = 0
    players: int = 1

    def changed(self, flyer: str | None, tier: int | None) -> "Setup":
        """The same, with any flyer and tier that a command names."""
        name = self.flyer if flyer is None else flyer.strip().capitalize()
        if name not in FLYERS:
            raise LifewakeError(f"unknown flyer {flyer!r}; choose from {', '.join(FLYERS)}")
        if not 0 <= (tier or 0) <= len(TIERS):
            raise LifewakeError(f"--tier takes a number from 0 to {len(TIERS)}, and not {tier}")
        return self._replace(flyer=name, tier=self.tier if tier is None else tier)

    def unusual_choices(self) -> list[str]:
        """In words, those that a result should mention."""
        words = {
            self.flyer: self.flyer != USUAL_SETUP.flyer,
            f"tier {self.tier}": self.tier,
            "two players": self.players > 1,
        }
        return [each for each, applies in words.items() if applies]


USUAL_SETUP = Setup()
