"""Proving a level: it can be won, by unsteady hands too, and not without thought."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from game.jobs import Job, finish
from game.modes.campaign.autopilot import Autopilot
from game.modes.campaign.level import Level
from game.modes.campaign.level_run import LevelRun, Medal
from game.modes.campaign.replay import LONGEST_REPLAY, ticks_in
from game.sim.bots import GreedyBot, RandomBot
from game.sim.commands import IDLE, Command
from game.sim.events import Won
from game.sim.tuning import TICK

SLOPPY_RUNS, SLOPPY_WINS_NEEDED = 10, 8
MOST_BOT_WINS = 5  # in the whole campaign
LONGEST_RUN = 150  # seconds
_TICKS_A_SLICE = 20

Hands = Callable[[LevelRun], Callable[[], Command]]


@dataclass(frozen=True)
class Proof:
    level: str
    solution_wins: bool
    medals: list[Medal]
    seconds: float
    sloppy_wins: int
    sloppy_runs: int
    idle_wins: bool
    greedy_wins: bool
    random_wins: bool

    @property
    def faults(self) -> list[str]:
        missed = [medal for medal in Medal if medal not in self.medals]
        checks = {
            "the solution does not win": not self.solution_wins,
            f"the solution misses a medal: {', '.join(missed)}": self.solution_wins and missed,
            f"only {self.sloppy_wins} of {self.sloppy_runs} sloppy runs win": self.sloppy_wins
            < SLOPPY_WINS_NEEDED,
            "an idle player wins": self.idle_wins,
        }
        return [fault for fault, applies in checks.items() if applies]


def time_allowed(level: Level) -> float:
    """A solution that was recorded from a player who took their time gets that time, and more."""
    waits = max((step.at for step in level.solution), default=0) / level.pace
    replays = sum(ticks_in(step.replay) for step in level.solution) * TICK
    return min(max(LONGEST_RUN, 1.5 * (waits + replays)), LONGEST_REPLAY + LONGEST_RUN)


def playing(level: Level, hands: Hands, seconds: float) -> Job[LevelRun]:
    attempt = LevelRun(level)
    next_command = hands(attempt)
    while attempt.outcome is None and attempt.world.ticks * TICK < seconds:
        attempt.tick(next_command())
        if attempt.world.ticks % _TICKS_A_SLICE == 0:
            yield attempt.world.ticks * TICK / seconds
    return attempt


def play(level: Level, hands: Hands) -> LevelRun:
    return finish(playing(level, hands, time_allowed(level)))


def steady(attempt: LevelRun) -> Callable[[], Command]:
    return Autopilot(attempt).command


def sloppy(seed: int) -> Hands:
    return lambda attempt: Autopilot(attempt, random.Random(seed)).command


def idle(_attempt: LevelRun) -> Callable[[], Command]:
    return lambda: IDLE


def prove(name: str, level: Level) -> Proof:
    def wins(hands: Hands) -> bool:
        return isinstance(play(level, hands).outcome, Won)

    solved = play(level, steady)
    return Proof(
        level=name,
        solution_wins=isinstance(solved.outcome, Won),
        medals=sorted(solved.medals),
        seconds=round(solved.world.ticks * TICK, 1),
        sloppy_wins=sum(wins(sloppy(seed)) for seed in range(SLOPPY_RUNS)),
        sloppy_runs=SLOPPY_RUNS,
        idle_wins=wins(idle),
        greedy_wins=wins(lambda attempt: GreedyBot(attempt.world, attempt.player).command),
        random_wins=wins(lambda attempt: RandomBot(attempt.player, level.bounds, seed=0).command),
    )
