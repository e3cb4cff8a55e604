"""Proving Arcade with bots: those that do not think lose soon, and one that plays well can win."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from statistics import median

from game.modes.arcade.bots.bot import Bot, Chaser, Circler
from game.modes.arcade.bots.planner import Planner
from game.modes.arcade.lands import LANDS, site_of
from game.modes.arcade.progress import RunProgress
from game.modes.arcade.run import WAKING_RANGE, ArcadeRun
from game.sim.commands import LOCAL_PLAYER
from game.sim.events import Won
from game.sim.vectors import Vec2d

LONGEST_RUN = 20 * 60  # seconds
ENOUGH_SEEDS = 10
BOTS: dict[str, Callable[[ArcadeRun], Bot]] = {
    "idle": Bot,
    "circler": Circler,
    "chaser": Chaser,
    "camper": partial(Planner, home=(0, 0)),
    "sloppy": partial(Planner, delay=0.4, error=1.5),
    "skilled": Planner,
}


@dataclass(frozen=True)
class BotResult:
    """How one bot's run went. The fields are the keys of `verify --arcade --json`."""

    seed: int
    bot: str
    seconds: float
    land: int
    won: bool
    score: int
    loops: int
    hits: int
    fire: int
    mixed: int


def play(run: ArcadeRun, bot: Bot, seconds: float = LONGEST_RUN) -> None:
    """Lets a bot play until the run ends or has lasted this long."""
    while run.outcome is None and run.progress.seconds < seconds:
        run.tick({LOCAL_PLAYER: bot.command()})


def run_before_guardian(seed: int, number: int) -> ArcadeRun:
    """A run with full light and hull but no upgrades, a little short of a guardian."""
    site = Vec2d(*site_of(str(seed), number)[0])
    start = site - site.normalized() * (WAKING_RANGE + 40)
    return ArcadeRun(str(seed), start=start, progress=RunProgress(guardians=number))


def result_of(bot: str, seed: int) -> BotResult:
    """Plays one whole run."""
    run = ArcadeRun(str(seed))
    play(run, BOTS[bot](run))
    done, land = run.progress, min(run.progress.guardians + 1, len(LANDS))
    figures = done.score, done.loops, run.flyer.hits, done.fire, done.mixed
    return BotResult(seed, bot, round(done.seconds, 1), land, isinstance(run.outcome, Won), *figures)


def faults_in(results: list[BotResult]) -> Iterator[str]:
    """Each aim that the bots miss. Those about shares and medians are judged only over enough seeds."""
    runs = {bot: [result for result in results if result.bot == bot] for bot in BOTS}
    if any(run.won or run.seconds > 60 for run in runs["idle"]):
        yield "idle lasts more than a minute"
    for bot in ("circler", "chaser"):
        if any(run.land > 2 for run in runs[bot]):
            yield f"{bot} passes land 2"
    runs = {bot: each for bot, each in runs.items() if len(each) >= ENOUGH_SEEDS}
    for bot, minutes in (("circler", 3), ("chaser", 3), ("camper", 6)):
        if bot in runs and median(run.seconds for run in runs[bot]) >= 60 * minutes:
            yield f"{bot} has a median of {minutes} minutes or more"
    wins = {bot: sum(run.won for run in each) / len(each) for bot, each in runs.items()}
    scores = {bot: median(run.score for run in each) for bot, each in runs.items()}
    if skilled := runs.get("skilled"):
        if not 0.4 <= wins["skilled"] <= 0.9:
            yield f"skilled wins {wins['skilled']:.0%} of its runs, and not 40 to 90%"
        if sum(run.seconds for run in skilled) > 3 * sum(run.loops for run in skilled):
            yield "skilled closes less than a loop in 3 seconds"
        if not all(run.mixed for run in skilled):
            yield "skilled catches no mixed color in some run"
        if scores["skilled"] < 5 * scores.get("chaser", 0):
            yield "skilled scores less than 5 times what chaser does"
    if sloppy := runs.get("sloppy"):
        if 2 * sum(run.land >= 3 for run in sloppy) <= len(sloppy):
            yield "sloppy does not reach land 3 in most runs"
        if skilled and wins["sloppy"] >= wins["skilled"]:
            yield "sloppy wins as often as skilled"
