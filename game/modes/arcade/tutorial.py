"""The lessons of a first run. Each puts something in the flyer's way, says a few words, and waits."""

from collections.abc import Callable
from typing import NamedTuple

from game.life.color.codes import CODES
from game.life.geometry.cells import Area, cell_at
from game.modes.arcade.director import Spark
from game.modes.arcade.events import Unpacked
from game.modes.arcade.run import ArcadeRun
from game.modes.arcade.throws import Item
from game.play.catalog import aged, stamp
from game.play.catches import MIXED_HUES, hues_of
from game.sim.commands import Verb
from game.sim.events import Caught, Dashed, Event
from game.sim.flying.fire import ASH, disk
from game.sim.ticks import TICK
from game.sim.vectors import Vec2d

GUIDE_RADIUS = 15  # of the circle that the first lesson shows
_AHEAD, _LEFT_BEHIND = 30, 75


class Lesson(NamedTuple):
    """One thing to learn."""

    text: str
    verb: Verb | None  # whose key is shown
    subject: tuple[str, int, str] | None  # the pattern that it needs near, its age and its color
    is_done_by: Callable[[Event], bool]
    patience: float  # seconds, after which the next begins anyway


def _is_catch(event: Event) -> bool:
    return isinstance(event, Caught) and event.catch.fire_count >= 12


def _is_mixed_catch(event: Event) -> bool:
    return isinstance(event, Caught) and not set(hues_of(event.catch)).isdisjoint(MIXED_HUES)


def _is_a(kind: type[Event]) -> Callable[[Event], bool]:
    return lambda event: isinstance(event, kind)


_PULSAR, _BLUE_FIRE = ("pulsar", 0, "yellow"), ("b-heptomino", 12, "blue")
_RED_FIRE = ("pi-heptomino", 15, "red")
LESSONS = (
    Lesson("Fly all the way around it, and cross your own wake.", Verb.MOVE, _PULSAR, _is_catch, 600),
    Lesson("Fire hurts, and burns your wake. Loop it with room to spare.", None, _BLUE_FIRE, _is_catch, 45),
    Lesson("Throw blue into the red fire.", Verb.THROW, _RED_FIRE, _is_a(Unpacked), 20),
    Lesson("Red and blue make violet. Loop it to fill a ring.", None, _RED_FIRE, _is_mixed_catch, 14),
    Lesson("Dash. It cuts through anything, and that wake cannot burn.", Verb.DASH, None, _is_a(Dashed), 12),
    Lesson(
        "Your light drains, and caught fire refills it. Follow the arrow.", None, None, lambda _: False, 7
    ),
)


class Tutorial:
    """The lessons of one run, which is peaceful until the last of them."""

    def __init__(self, run: ArcadeRun, number: int = 0) -> None:
        self.number = number
        self.subject_at: Vec2d | None = None
        self._run, self._seconds = run, 0.0
        run.is_peaceful = number < len(LESSONS) - 1
        self._place_subject(is_first=number == 0)

    @property
    def lesson(self) -> Lesson | None:
        return LESSONS[self.number] if self.number < len(LESSONS) else None

    def has_reached(self, verb: Verb) -> bool:
        """Whether the lesson on a verb has begun."""
        return any(lesson.verb is verb for lesson in LESSONS[: self.number + 1])

    def watch(self, events: list[Event]) -> None:
        """Call it after each tick."""
        run, lesson = self._run, self.lesson
        if lesson is None:
            return
        self._seconds += TICK
        if run.is_peaceful:
            run.flyer.hull = run.flyer.traits.hull
        if lesson.verb is Verb.THROW and not any(map(lesson.is_done_by, events)):
            hand = run.hands[run.flyer.key]
            is_ready = hand.items or hand.growth > 0.3
            hand.items[:1] = [Item("beehive", CODES["blue"])] if is_ready else []
        if self._seconds > lesson.patience or any(map(lesson.is_done_by, events)):
            self.number, self._seconds = self.number + 1, 0
            run.is_peaceful = self.number < len(LESSONS) - 1
            if not (self.lesson and self.lesson.subject == lesson.subject):
                self.subject_at = None
        if run.world.ticks % 60 == 0 and not run.world.all(Spark) and self._has_lost_subject():
            self._place_subject()

    def _has_lost_subject(self) -> bool:
        at, run = self.subject_at, self._run
        if at is None or at.get_distance(run.flyer.position) > _LEFT_BEHIND:
            return True
        return not (run.world.fire.kinds_in(Area.around(cell_at(at), GUIDE_RADIUS)) > ASH).any()

    def _place_subject(self, is_first: bool = False) -> None:
        run, lesson = self._run, self.lesson
        self.subject_at = None
        if lesson and lesson.subject:
            (name, age, color), ahead = lesson.subject, run.flyer.facing
            offset = (GUIDE_RADIUS, 0) if is_first else (ahead.x * _AHEAD, ahead.y * _AHEAD * 0.8)
            self.subject_at = run.flyer.position + offset
            run.world.fire.take(*disk(self.subject_at, GUIDE_RADIUS + 6))
            edit = stamp(aged(name, age), self.subject_at, CODES[color])
            if is_first:
                run.world.fire.place(edit)
            else:
                run.world.add(Spark.of(edit))
