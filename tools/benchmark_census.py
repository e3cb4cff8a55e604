"""Times a soup search through the Python API: `python -m tools.benchmark_census`."""

import argparse
import time

import numpy as np

from game import Board, census

_SIDE, _GENERATIONS = 16, 6000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--soups", type=int, default=200)
    chance, times = np.random.default_rng(1), []
    for _ in range(parser.parse_args().soups + 1):
        board = Board.from_array(chance.random((_SIDE, _SIDE)) < 0.5)
        began = time.perf_counter()
        board.step(_GENERATIONS)
        settled = time.perf_counter()
        census(board)
        times.append((settled - began, time.perf_counter() - settled))
    warm = 1000 * np.array(times[1:])
    for name, column in zip((f"{_GENERATIONS:,} generations", "The census"), warm.T, strict=True):
        print(
            f"{name}: median {np.median(column):.1f} ms, 90th percentile {np.percentile(column, 90):.1f} ms"
        )


if __name__ == "__main__":
    main()
