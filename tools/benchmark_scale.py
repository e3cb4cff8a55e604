"""How time and memory grow with a soup's area: `python -m tools.benchmark_scale`."""

import argparse
import math
import statistics

from game.life.color.codes import WHITE
from game.life.grid import Grid
from game.life.threads import thread_count
from tools.benchmark import TWO_COLORS, Work, run_lifewake, soup

GENERATIONS = 300


def compare(side: int, colors: tuple[int, ...], runs: int, threads: int) -> str:
    """A row of the table: a soup against one of ten times its area."""
    sides = side, round(side * math.sqrt(10))
    small, large = (Work("", soup(each, colors), GENERATIONS) for each in sides)
    columns = [f"{sides[0]}² to {sides[1]}²", str(len(colors))]
    for count in (1, threads):
        ratios = [
            run_lifewake(large, count).seconds / run_lifewake(small, count).seconds for _ in range(runs)
        ]
        columns.append(f"{statistics.median(ratios):.1f}×")
    grids = [Grid.of(soup(each, colors)) for each in sides]
    for grid in grids:
        grid.step(GENERATIONS)
    columns.append(f"{grids[1].memory / grids[0].memory:.1f}×")
    columns.append(", ".join(f"{grid.memory / each**2:.2f}" for grid, each in zip(grids, sides, strict=True)))
    return f"| {' | '.join(columns)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs, threads = parser.parse_args().runs, thread_count()
    run_lifewake(Work("Loads the kernels", soup(1024), 10), 1)
    print(f"| Soups | Colors | Time, 1 thread | Time, {threads} threads | Memory | Bytes a cell |")
    print("|---" * 6 + "|")
    for side in (512, 1024, 2048):
        for colors in ((WHITE,), TWO_COLORS):
            print(compare(side, colors, runs, threads), flush=True)


if __name__ == "__main__":
    main()
