"""Which of a level's prompts to show now."""

import math

from game.life.geometry.cells import Area, Cell, Point, center_of
from game.modes.campaign.level import Level, Prompt
from game.modes.campaign.level_run import LevelRun
from game.sim.commands import Command
from game.sim.events import Collapsed, Cut, Dashed, Event, Pulsed, Thrown
from game.sim.tuning import REACH, TICK

_READING_TIME = 6.0
_PRACTICE_TIME = 0.7  # how long a held control is used before its prompt is done
_ENDING_EVENTS = {"cut": Cut, "collapse": Collapsed, "dash": Dashed, "throw": Thrown, "pulse": Pulsed}


class PromptQueue:
    """Shows a level's prompts in turn, and moves on when the player has done what one asks."""

    def __init__(self, level: Level) -> None:
        self._areas = level.areas
        self._waiting = list(level.prompts)
        self._progress = 0.0
        self.prompt: Prompt | None = None
        self.point: Cell | None = None
        self._pointed_at_life = False
        self._choose(center_of(level.start))

    def watch(self, attempt: LevelRun, command: Command, events: list[Event]) -> None:
        if self.prompt and self.prompt.until in ("move", "focus") and self._waiting:
            following = self._waiting[0]
            if following.until in _ENDING_EVENTS and _progress_on(following, attempt, command, events):
                self.prompt = self._waiting.pop(0)  # The player is ahead of the lesson.
        if self.prompt:
            self._progress += _progress_on(self.prompt, attempt, command, events)
            if self._progress >= 1:
                self.prompt = self.point = None
        if self.point:
            # Once what it points at is gone, the pointer goes too.
            has_life = bool(attempt.world.terrain.live(Area.around(self.point, 2)))
            self.point = None if self._pointed_at_life and not has_life else self.point
            self._pointed_at_life = has_life
        self._choose(attempt.player.character.position)

    def _choose(self, here: Point) -> None:
        """Picks the next prompt. One whose zone the character enters replaces all before it."""
        for index, prompt in enumerate(self._waiting):
            is_next = index == 0 and self.prompt is None
            if self._areas[prompt.zone].holds(here) if prompt.zone else is_next:
                self.prompt, self._waiting, self._progress = prompt, self._waiting[index + 1 :], 0
                self.point, self._pointed_at_life = prompt.point, False
                return


def _has_flown_to(point: Cell, attempt: LevelRun) -> bool:
    here, start = attempt.player.character.position, center_of(attempt.level.start)
    return math.dist(here, center_of(point)) <= REACH and math.dist(here, start) >= 1


def _progress_on(prompt: Prompt, attempt: LevelRun, command: Command, events: list[Event]) -> float:
    match prompt.until:
        case "read":
            return TICK / _READING_TIME
        case "next":
            return 0
        case "move" if prompt.point and _has_flown_to(prompt.point, attempt):
            return 1
        case "move":
            return TICK / _PRACTICE_TIME * (command.move != (0, 0))
        case "focus":
            return TICK / _PRACTICE_TIME * attempt.player.cutter.is_focused
        case "push":
            return TICK / _PRACTICE_TIME * any(not crate.is_resting for crate in attempt.world.crates)
        case _:
            return any(isinstance(event, _ENDING_EVENTS[prompt.until]) for event in events)
