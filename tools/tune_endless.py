"""How long each bot lasts in endless mode: `python -m tools.tune_endless`."""

import argparse
import statistics
from collections.abc import Callable

from game.modes.endless.endless_run import Siege
from game.modes.endless.forecast_bot import ForecastBot
from game.modes.endless.garden import BED
from game.sim.bots import GreedyBot
from game.sim.commands import IDLE, Command

BOTS: dict[str, Callable[[Siege], Callable[[], Command]]] = {
    "idle": lambda _siege: lambda: IDLE,
    # It spares the flowers, or it would be no test at all.
    "greedy": lambda siege: GreedyBot(siege.world, siege.player, spared=BED).command,
    "forecast": lambda siege: ForecastBot(siege).command,
}


def seconds_lasted(bot: str, seed: str, longest: float) -> float:
    siege = Siege(seed)
    next_command = BOTS[bot](siege)
    while siege.outcome is None and siege.seconds < longest:
        if siege.offer:
            siege.choose(siege.offer[0])
        siege.tick(next_command())
    return siege.seconds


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
