"""Times the engine and Golly in turn on the same input: `python -m tools.benchmark`."""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.formats.files import read_grid, read_pattern
from game.jobs import finish
from game.life.color.codes import CODES, WHITE
from game.life.grid import Grid
from game.life.limits import MemoryLimit
from game.life.pattern import Pattern
from game.life.rules.parsing import parse_rule
from game.life.stepping import stepping
from game.life.tiles.thread_pool import THREADS_VARIABLE, thread_count

GOLLY_PATTERNS = Path("/usr/share/golly/Patterns/HashLife")  # where Debian puts them
_REGULAR = (
    ("catacryst.mc", 22),
    ("metacatacryst.mc", 28),
    ("metapixel-galaxy.mc.gz", 20),
    ("gotts-dots.mc", 34),
)
SOUP_DENSITY = 0.375
TWO_COLORS = (CODES["red"], CODES["blue"])

# A birth takes the state of most of its three parents. Any cell that no line matches stays as it is.
_TABLE_NAME = "TwoColorLife"
_TABLE = f"""@RULE {_TABLE_NAME}
@TABLE
n_states:3
neighborhood:Moore
symmetries:permute
{"".join(f"var {name}={{1,2}}{chr(10)}" for name in "abcd")}
{"".join(f"var {name}={{0,1,2}}{chr(10)}" for name in "efghijkl")}
0,a,a,b,0,0,0,0,0,a
a,b,c,0,0,0,0,0,0,a
a,b,c,d,0,0,0,0,0,a
a,e,f,g,h,i,j,k,l,0
"""


class Work(NamedTuple):
    """One benchmark: a pattern, the generations to run it for, and the algorithm that Golly uses for it."""

    name: str
    pattern: Pattern | Path
    generations: int
    algorithm: str = "QuickLife"


class Run(NamedTuple):
    """The time that one run of a benchmark took, and the population that it ended with."""

    seconds: float
    population: int


def soup(side: int, colors: tuple[int, ...] = (WHITE,), rule: str = "Life") -> Pattern:
    chance = np.random.default_rng(1)
    cells = np.argwhere(chance.random((side, side), np.float32) < SOUP_DENSITY)[:, ::-1]
    return Pattern(cells, chance.choice(np.array(colors, np.uint8), len(cells)), rule=parse_rule(rule))


def works() -> list[Work]:
    two_colors = replace(soup(512, TWO_COLORS), blend="majority")
    gun = read_pattern("gosper-glider-gun").placed((0, 0))
    return [
        Work("2048² soup", soup(2048), 1000),
        Work("2048² soup", soup(2048), 10_000),
        Work("Acorn", read_pattern("acorn").placed((0, 0)), 50_000),
        Work("512² soup in two colors", two_colors, 2000, "RuleLoader"),
        Work("1024² soup in HighLife", soup(1024, rule="HighLife"), 1000),
        Work("1024² soup in Day & Night", soup(1024, rule="Day & Night"), 1000),
        Work("1024² soup in Just Friends", soup(1024, rule="Just Friends"), 1000),
        Work("512² soup in Star Wars", soup(512, rule="Star Wars"), 500, "Generations"),
        Work("Gosper gun", gun, 100_000, "HashLife"),
        Work("Gosper gun", gun, 2**30, "HashLife"),
        *(
            Work(name.partition(".")[0], GOLLY_PATTERNS / name, 2**power, "HashLife")
            for name, power in _REGULAR
        ),
    ]


def run_lifewake(work: Work, threads: int) -> Run:
    os.environ[THREADS_VARIABLE] = str(threads)
    grid = read_grid(str(work.pattern)) if isinstance(work.pattern, Path) else Grid.of(work.pattern)
    began = time.perf_counter()
    finish(stepping(grid, work.generations))
    population = grid.population
    return Run(time.perf_counter() - began, population)


def write_for_golly(work: Work, folder: Path) -> None:
    """With a letter for every cell, since Golly reads two colors as two states."""
    if isinstance(work.pattern, Path):
        return
    cells, colors, _ = work.pattern.as_edit()
    width, height = cells.max(axis=0) + 1
    picture = np.full((height, width + 2), ord("."), np.uint8)
    picture[cells[:, 1], cells[:, 0]] = np.where(colors == TWO_COLORS[1], ord("B"), ord("A"))
    picture[:, -2:] = list(b"$\n")
    rule = _TABLE_NAME if work.algorithm == "RuleLoader" else work.pattern.rule
    (folder / f"{_TABLE_NAME}.rule").write_text(_TABLE)
    (folder / "start.rle").write_bytes(
        f"x = {width}, y = {height}, rule = {rule}\n".encode() + picture.tobytes() + b"!"
    )


def run_golly(work: Work, folder: Path) -> Run:
    """Golly stamps each population with a time. The first comes after loading, so that is left out."""
    steps = ["-m", str(work.generations), "-i", str(work.generations)]
    file = work.pattern if isinstance(work.pattern, Path) else folder / "start.rle"
    memory = ["-M", str(MemoryLimit().bytes // 2**20)]
    command = ["bgolly", "-a", work.algorithm, *memory, "-s", f"{folder}/", "-b", *steps, str(file)]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    first, *_, last = re.findall(r"^([\d.e-]+) pop ([\d,]+)$", output, re.MULTILINE)
    return Run(float(last[0]) - float(first[0]), int(last[1].replace(",", "")))


def compare(work: Work, runs: int, threads: int) -> str:
    """A row of the table."""
    with tempfile.TemporaryDirectory() as folder:
        write_for_golly(work, Path(folder))
        rounds = [
            (run_golly(work, Path(folder)), run_lifewake(work, 1), run_lifewake(work, threads))
            for _ in range(runs)
        ]
    if len(populations := {run.population for each in rounds for run in each}) > 1:
        sys.exit(f"{work.name}: the final populations differ: {sorted(populations)}")
    columns = [work.name, f"{work.generations:,}", work.algorithm]
    columns += [
        f"{1000 * statistics.median(run.seconds for run in runs):,.0f}" for runs in zip(*rounds, strict=True)
    ]
    columns += [
        f"{statistics.median(each[0].seconds / each[n].seconds for each in rounds):.3g}×" for n in (1, 2)
    ]
    return f"| {' | '.join(columns)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--only", default="", help="a part of a work's name")
    options = parser.parse_args()
    if not shutil.which("bgolly"):
        sys.exit("bgolly is not on the PATH. On Debian: sudo apt-get install golly")

    threads = thread_count()
    run_lifewake(Work("Loads the kernels", soup(1024), 10), 1)
    run_lifewake(Work("And those of HashLife", read_pattern("gosper-glider-gun"), 10**6), 1)
    ours = f"1 thread, ms | {threads} threads, ms | Ratio, 1 thread | Ratio, {threads} threads"
    print(f"| Work | Generations | Against | Golly, ms | {ours} |\n{'|---' * 8}|")
    for work in works():
        if options.only.lower() in work.name.lower():
            print(compare(work, options.runs, threads), flush=True)


if __name__ == "__main__":
    main()
