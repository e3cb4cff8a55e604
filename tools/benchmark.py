"""Times the engine and Golly's QuickLife in turn on the same soup: `python -m tools.benchmark`."""

import argparse
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.formats.files import write_pattern
from game.life.colors import WHITE
from game.life.grid import Grid
from game.life.pattern import Pattern

SOUP_DENSITY = 0.375


class Run(NamedTuple):
    seconds: float
    population: int


def soup(side: int) -> Pattern:
    cells = np.argwhere(np.random.default_rng(1).random((side, side)) < SOUP_DENSITY)
    return Pattern(cells, np.full(len(cells), WHITE, np.uint8))


def run_lifewake(pattern: Pattern, generations: int) -> Run:
    grid = Grid.of(pattern)
    began = time.perf_counter()
    grid.step(generations)
    population = grid.population
    return Run(time.perf_counter() - began, population)


def run_golly(file: Path, generations: int) -> Run:
    """Golly stamps each population with a time. The first comes after loading, so that is left out."""
    command = ["bgolly", "-a", "QuickLife", "-b", "-m", str(generations), "-i", str(generations), str(file)]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    first, *_, last = re.findall(r"^([\d.e-]+) pop ([\d,]+)$", output, re.MULTILINE)
    return Run(float(last[0]) - float(first[0]), int(last[1].replace(",", "")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=2048)
    parser.add_argument("--generations", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=7)
    options = parser.parse_args()
    if not shutil.which("bgolly"):
        sys.exit("bgolly is not on the PATH. On Debian: sudo apt-get install golly")

    pattern = soup(options.side)
    run_lifewake(soup(64), 10)  # Loads the kernels.
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "soup.rle"
        write_pattern(pattern, file)
        pairs = [
            (run_lifewake(pattern, options.generations), run_golly(file, options.generations))
            for _ in range(options.runs)
        ]
    for ours, theirs in pairs:
        if ours.population != theirs.population:
            sys.exit(f"The populations differ: {ours.population:,} here and {theirs.population:,} in Golly.")

    ratios = [theirs.seconds / ours.seconds for ours, theirs in pairs]
    print(f"{options.side}x{options.side} soup, {options.generations:,} generations, {options.runs} runs")
    print(f"population  {pairs[0][0].population:,} in both")
    print(f"Lifewake    {statistics.median(ours.seconds for ours, _ in pairs):.3f} s")
    print(f"QuickLife   {statistics.median(theirs.seconds for _, theirs in pairs):.3f} s")
    print(f"ratio       {statistics.median(ratios):.1f} (from {min(ratios):.1f} to {max(ratios):.1f})")


if __name__ == "__main__":
    main()
