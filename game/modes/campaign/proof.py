"""Checks that a level can be won, even with sloppy timing and aim, and that simple bots lose it."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from game.jobs import Job, finish
from game.modes.campaign.autopilot import Autopilot
from game.modes.campaign.level import Level
from game.modes.campaign.level_run import LevelRun, Medal
from game.modes.campaign.replay import LONGEST_REPLAY, ticks_in
from game.sim.bots import GreedyBot, RandomBot
from game.sim.commands import IDLE, Command
from game.sim.events import Won
from game.sim.tuning import TICK
from game.sim.world import LOCAL_PLAYER

SLOPPY_RUNS, SLOPPY_WINS_NEEDED = 10, 8
MOST_BOT_WINS = 5  # in the whole campaign
LONGEST_RUN = 150  # seconds
_TICKS_A_SLICE = 20

Controller = Callable[[LevelRun], Callable[[], Command]]


@dataclass(frozen=True)
class Proof:
    """What playing a level with its solution and with the bots showed."""

    level: str
    solution_wins: bool
    medals: list[Medal]
    seconds: float
    sloppy_wins: int
    sloppy_runs: int
    idle_wins: bool
    greedy_wins: bool
    random_wins: bool
    unreached: str = field(default="", metadata={"in_json": False})  # says which step found no way

    @property
    def faults(self) -> list[str]:
        missed = [medal for medal in Medal if medal not in self.medals]
        is_shaky = self.sloppy_wins < SLOPPY_WINS_NEEDED and not self.unreached
        checks = {
            f"the solution does not win{self.unreached}": not self.solution_wins,
            f"the solution misses a medal: {', '.join(missed)}": self.solution_wins and missed,
            f"only {self.sloppy_wins} of {self.sloppy_runs} sloppy runs win": is_shaky,
            "an idle player wins": self.idle_wins,
        }
        return [fault for fault, applies in checks.items() if applies]


def time_allowed(level: Level) -> float:
    """The seconds that a level is played for, which are more if its solution waits a long time."""
    waits = max((step.at for step in level.solution), default=0) / level.pace
    replays = sum(ticks_in(step.replay) for step in level.solution) * TICK
    return min(max(LONGEST_RUN, 1.5 * (waits + replays)), LONGEST_REPLAY + LONGEST_RUN)


def playing(level: Level, controller: Controller, seconds: float) -> Job[LevelRun]:
    run = LevelRun(level)
    next_command = controller(run)
    while run.outcome is None and run.world.ticks * TICK < seconds:
        run.tick({LOCAL_PLAYER: next_command()})
        if run.world.ticks % _TICKS_A_SLICE == 0:
            yield run.world.ticks * TICK / seconds
    return run


def play(level: Level, controller: Controller) -> LevelRun:
    return finish(playing(level, controller, time_allowed(level)))


def steady(run: LevelRun) -> Callable[[], Command]:
    return Autopilot(run).command


def sloppy(seed: int) -> Controller:
    return lambda run: Autopilot(run, random.Random(seed)).command


def idle(_run: LevelRun) -> Callable[[], Command]:
    return lambda: IDLE


def greedy(run: LevelRun) -> Callable[[], Command]:
    return GreedyBot(run.world, run.player).command


def random_play(run: LevelRun) -> Callable[[], Command]:
    return RandomBot(run.player, run.level.bounds, seed=0).command


def prove(name: str, level: Level) -> Proof:
    def wins(controller: Controller) -> bool:
        return isinstance(play(level, controller).outcome, Won)

    pilots: list[Autopilot] = []

    def watched(run: LevelRun) -> Callable[[], Command]:
        pilots.append(Autopilot(run))
        return pilots[0].command

    solved = play(level, watched)
    stuck = None if isinstance(solved.outcome, Won) else pilots[0].stuck_at
    return Proof(
        level=name,
        solution_wins=isinstance(solved.outcome, Won),
        medals=sorted(solved.medals),
        seconds=round(solved.world.ticks * TICK, 1),
        sloppy_wins=0 if stuck else sum(wins(sloppy(seed)) for seed in range(SLOPPY_RUNS)),
        sloppy_runs=SLOPPY_RUNS,
        idle_wins=wins(idle),
        greedy_wins=wins(greedy),
        random_wins=wins(random_play),
        unreached=f": step {stuck[0]} finds no way to {list(stuck[1])}" if stuck else "",
    )
