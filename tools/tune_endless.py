"""How long each bot lasts in endless mode: `python -m tools.tune_endless`.

With `--seeds 10 --longest 300`, these are the seconds on the board's clock. No bot throws a bead, so none
gets an upgrade.

    Bot                                                        Median  Range
    Idle                                                       23      16 to 35
    Cuts the nearest cell outside the garden                   39      24 to 66
    Reads the forecast for 0.8 s a cut, and goes after pests   167     40 to 253
"""

import argparse
import statistics
from collections.abc import Callable

from game.modes.endless.endless_run import EndlessRun
from game.modes.endless.garden import BED
from game.play.steering.walking import GreedyBot
from game.sim.commands import IDLE, LOCAL_PLAYER, Command
from tools.forecast_bot import ForecastBot

BOTS: dict[str, Callable[[EndlessRun], Callable[[], Command]]] = {
    "idle": lambda _run: lambda: IDLE,
    # It spares the flowers, or it would be no test at all.
    "greedy": lambda endless_run: GreedyBot(endless_run.world, endless_run.player, spared=BED).command,
    "forecast": lambda endless_run: ForecastBot(endless_run).command,
}


def seconds_lasted(bot: str, seed: str, longest: float) -> float:
    endless_run = EndlessRun(seed)
    next_command = BOTS[bot](endless_run)
    while endless_run.outcome is None and endless_run.seconds < longest:
        if endless_run.offer:
            endless_run.tick({LOCAL_PLAYER: Command(choice=endless_run.offer[0].name)})
        endless_run.tick({LOCAL_PLAYER: next_command()})
    return endless_run.seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--longest", type=float, default=600, help="seconds at which a run is stopped")
    parser.add_argument("bots", nargs="*", default=list(BOTS))
    options = parser.parse_args()
    for bot in options.bots:
        runs = [seconds_lasted(bot, str(seed), options.longest) for seed in range(options.seeds)]
        print(f"{bot:9} median {statistics.median(runs):.0f} s, from {min(runs):.0f} to {max(runs):.0f}")


if __name__ == "__main__":
    main()
