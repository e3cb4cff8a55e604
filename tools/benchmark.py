"""Times the engine and its peers in turn on the same input: `python -m tools.benchmark`.

It needs Golly's `bgolly`, and for the regular patterns the `benchmark` extra and a C++ compiler.
"""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from game.formats.files import read_grid, read_pattern
from game.formats.saving import RLE, grid_text
from game.jobs import finish
from game.life.color.codes import CODES, WHITE, name_of
from game.life.grid import Grid
from game.life.limits import MemoryLimit
from game.life.pattern import Caption, Pattern
from game.life.rules.parsing import parse_rule
from game.life.stepping import load_tree_kernels, stepping
from game.life.threads import THREADS_VARIABLE, thread_count

GOLLY_PATTERNS = Path("/usr/share/golly/Patterns/HashLife")  # where Debian puts them
# Each file there that runs under Life, with the power of two that it runs for in one color, and in two.
# In random colors the largest are no longer regular, so those are left out.
_REGULAR = {
    "broken-lines.mc": (20, 18),
    "catacryst.mc": (22, 19),
    "demonoid-c512-hashlife-friendly.mc.gz": (16, None),
    "gotts-dots.mc": (34, 24),
    "hashlife-oddity1.mc": (20, 17),
    "hashlife-oddity2.mc": (20, 17),
    "hexadecimal.mc.gz": (14, None),
    "jagged.mc": (20, 18),
    "jagged2.mc": (18, 16),
    "linear-propagator-p237228340.mc.gz": (20, None),
    "loafer-gun-p8388608-linear.mc.gz": (17, None),
    "logarithmic-width.mc": (20, 18),
    "metacatacryst.mc": (28, 20),
    "metapixel-galaxy.mc.gz": (20, None),
    "metapixel-p216-gun.mc.gz": (16, None),
    "metapixel-parity64.mc.gz": (16, None),
    "mosquito5.mc": (20, 16),
    "nick-gotts-1.mc": (19, 16),
    "nick-gotts-2.mc": (20, 18),
    "puzzle.mc": (20, 17),
    "ruler.mc": (20, 20),
    "totalperiodic.mc": (18, 16),
    "unlimited-novelty.mc": (18, 15),
    "wedge-grow.mc": (20, 18),
}
SOUP_DENSITY = 0.375
_MEBIBYTES = MemoryLimit().bytes // 2**20
TWO_COLORS = (CODES["red"], CODES["blue"])

# A birth takes the state of most of its three parents. Any cell that no line matches stays as it is.
_TABLE_NAME = "Immigration"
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
    """The time that one run of a benchmark took, and the population of each color that it ended with."""

    seconds: float
    colors: dict[str, int]


Runner = Callable[[Work], Run]


def soup(side: int, colors: tuple[int, ...] = (WHITE,), rule: str = "Life") -> Pattern:
    chance = np.random.default_rng(1)
    cells = np.argwhere(chance.random((side, side), np.float32) < SOUP_DENSITY)[:, ::-1]
    return Pattern(cells, chance.choice(np.array(colors, np.uint8), len(cells)), rule=parse_rule(rule))


def soups() -> list[Work]:
    two_colors = replace(soup(512, TWO_COLORS), blend="majority")
    return [
        Work("2048² soup", soup(2048), 1000),
        Work("2048² soup", soup(2048), 10_000),
        Work("Acorn", read_pattern("acorn").placed((0, 0)), 50_000),
        Work("512² soup in two colors", two_colors, 2000, "RuleLoader"),
        Work("1024² soup in HighLife", soup(1024, rule="HighLife"), 1000),
        Work("1024² soup in Day & Night", soup(1024, rule="Day & Night"), 1000),
        Work("1024² soup in Just Friends", soup(1024, rule="Just Friends"), 1000),
        Work("512² soup in Star Wars", soup(512, rule="Star Wars"), 500, "Generations"),
        Work("Gosper gun", read_pattern("gosper-glider-gun"), 100_000, "HashLife"),
        Work("Gosper gun", read_pattern("gosper-glider-gun"), 2**30, "HashLife"),
    ]


def regular() -> list[Work]:
    return [
        Work(name.partition(".")[0], GOLLY_PATTERNS / name, 2**power, "HashLife")
        for name, (power, _) in _REGULAR.items()
    ]


def regular_in_colors() -> list[Work]:
    works = []
    for name, (_, power) in _REGULAR.items():
        if power:
            pattern = read_pattern(str(GOLLY_PATTERNS / name))
            colors = np.random.default_rng(1).choice(np.array(TWO_COLORS, np.uint8), len(pattern.cells))
            pattern = replace(pattern, colors=colors, blend="majority")
            works.append(Work(name.partition(".")[0], pattern, 2**power, "RuleLoader"))
    return works


def run_lifewake(work: Work, threads: int = 1) -> Run:
    os.environ[THREADS_VARIABLE] = str(threads)
    grid = read_grid(str(work.pattern)) if isinstance(work.pattern, Path) else Grid.of(work.pattern)
    began = time.perf_counter()
    finish(stepping(grid, work.generations))
    is_empty = not grid.population  # Each peer counts its cells too.
    return Run(time.perf_counter() - began, {} if is_empty else grid.color_counts())


def _file_for_golly(work: Work, folder: Path) -> Path:
    if isinstance(work.pattern, Path):
        return work.pattern
    pattern, rule = replace(work.pattern.dyed(WHITE), caption=Caption()), str(work.pattern.rule)
    if work.algorithm == "RuleLoader":  # Golly's second color is state 2, which is how RLE has a dying cell.
        is_second = (work.pattern.colors == TWO_COLORS[1]).astype(np.uint8)
        pattern, rule = replace(pattern, decay=is_second, rule=parse_rule("23/3/3")), _TABLE_NAME
    text = grid_text(Grid.of(pattern), RLE, print).replace(f"rule = {pattern.rule}", f"rule = {rule}")
    (folder / f"{_TABLE_NAME}.rule").write_text(_TABLE)
    (folder / "start.rle").write_text(text)
    return folder / "start.rle"


def run_golly(work: Work) -> Run:
    """Golly stamps each population with a time. The first comes after loading, so that is left out."""
    with tempfile.TemporaryDirectory() as folder:
        end, has_colors = f"{folder}/end.mc", work.algorithm == "RuleLoader"
        command = ["bgolly", "-a", work.algorithm, "-M", str(_MEBIBYTES), "-s", f"{folder}/", "-b"]
        command += ["-m", str(work.generations), "-i", str(work.generations), *["-o", end] * has_colors]
        command.append(str(_file_for_golly(work, Path(folder))))
        output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        first, *_, last = re.findall(r"^([\d.e-]+) pop ([\d,]+)$", output, re.MULTILINE)
        colors = (
            read_grid(end).color_counts() if has_colors else {name_of(WHITE): int(last[1].replace(",", ""))}
        )
    return Run(float(last[0]) - float(first[0]), colors)


@cache
def _lifelib_session() -> Any:
    try:
        import lifelib
    except ImportError:
        sys.exit("lifelib is not installed. Run: pip install -e '.[benchmark]'")
    with redirect_stdout(sys.stderr):  # It compiles itself the first time, and says so.
        return lifelib.load_rules("b3s23")


def run_lifelib(work: Work) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        tree = _lifelib_session().lifetree(n_layers=1, memory=_MEBIBYTES)
        pattern = tree.load(str(work.pattern), tempfile=f"{folder}/unpacked")
    began = time.perf_counter()
    population = pattern.advance(work.generations).population
    return Run(time.perf_counter() - began, {name_of(WHITE): population})


def print_table(
    works: list[Work], peers: Mapping[str, Runner], ours: Mapping[str, Runner], runs: int
) -> None:
    """Prints each runner's median time, and the median ratio of each peer's time to each of ours."""
    runners, pairs = {**peers, **ours}, [(peer, own) for peer in peers for own in ours]
    headings = [f"{name}, ms" for name in runners]
    headings += [f"Ratio to {peer}, {own}" for peer, own in pairs]
    print(f"\n| Work | Generations | Against | {' | '.join(headings)} |\n{'|---' * (3 + len(headings))}|")
    all_ratios = []
    for work in works:
        rounds = [{name: run(work) for name, run in runners.items()} for _ in range(runs)]
        results = [run.colors for each in rounds for run in each.values()]
        if any(colors != results[0] for colors in results):
            sys.exit(f"{work.name}: the final populations differ: {results}")
        times = [1000 * statistics.median(each[name].seconds for each in rounds) for name in runners]
        ratios = [
            statistics.median(each[peer].seconds / each[own].seconds for each in rounds)
            for peer, own in pairs
        ]
        columns = [work.name, _spelled(work.generations), work.algorithm]
        columns += [f"{each:,.{int(each < 10)}f}" for each in times] + [f"{ratio:.3g}×" for ratio in ratios]
        print(f"| {' | '.join(columns)} |", flush=True)
        all_ratios.append(ratios)
    means = [f"{statistics.geometric_mean(ratios):.3g}×" for ratios in zip(*all_ratios, strict=True)]
    print(f"| Geometric mean |{' |' * (2 + len(runners))} {' | '.join(means)} |")


def _spelled(generations: int) -> str:
    power = str(generations.bit_length() - 1).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"2{power}" if generations.bit_count() == 1 else f"{generations:,}"


def main() -> None:
    threads, golly = thread_count(), {"Golly": run_golly}
    threaded = {
        f"{count} thread{'s' * (count > 1)}": partial(run_lifewake, threads=count) for count in (1, threads)
    }
    tables: dict[str, tuple[Callable[[], list[Work]], Mapping[str, Runner], Mapping[str, Runner]]] = {
        "soups": (soups, golly, threaded),
        "regular": (regular, golly | {"lifelib": run_lifelib}, threaded),
        "colors": (regular_in_colors, golly, threaded),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--tables", nargs="+", choices=tables, default=tables)
    parser.add_argument("--only", nargs="+", default=[""], help="parts of the names of the rows to run")
    options = parser.parse_args()
    if not shutil.which("bgolly"):
        sys.exit("bgolly is not on the PATH. On Debian: sudo apt-get install golly")

    run_lifewake(Work("Loads the kernels", soup(1024), 10))
    load_tree_kernels()
    for works_of, peers, ours in map(tables.__getitem__, options.tables):
        if works := [
            work for work in works_of() if any(part.lower() in work.name.lower() for part in options.only)
        ]:
            for work in works:  # so that no row is charged for compiling its rule
                run_lifewake(work._replace(generations=1))
            print_table(works, peers, ours, options.runs)


if __name__ == "__main__":
    main()
