"""Every family of rules on random soups, cell for cell. The files here are read and written by the test."""

import random
import re
import subprocess

import numpy as np
import pytest

from game.life.color.codes import WHITE
from game.life.grid import Grid
from game.life.pattern import Pattern
from game.life.rules.neighborhoods import letters_of
from game.life.rules.parsing import parse_rule

pytestmark = pytest.mark.slow

GENERATIONS = 45


def digits(rng, first, last):
    return "".join(str(count) for count in range(first, last + 1) if rng.random() < 0.4)


def lettered(rng, first):
    return "".join(
        f"{count}{''.join(rng.sample(sorted(letters_of(count)), rng.randint(0, len(letters_of(count)))))}"
        for count in range(first, 9)
        if rng.random() < 0.6
    )


def grid_suffix(rng, kind):
    return f":{kind}{rng.choice([0, 7, 64, 65, 100, 128, 131])},{rng.choice([5, 63, 64, 90, 129])}"


FAMILIES = {
    "life-like": lambda rng: f"B{digits(rng, 1, 8)}/S{digits(rng, 0, 8)}",
    "von Neumann": lambda rng: f"B{digits(rng, 1, 4)}/S{digits(rng, 0, 4)}V",
    "hexagonal": lambda rng: f"B{digits(rng, 1, 6)}/S{digits(rng, 0, 6)}H",
    "isotropic": lambda rng: f"B{lettered(rng, 1)}/S{lettered(rng, 0)}",
    "generations": lambda rng: f"{digits(rng, 0, 8)}/{digits(rng, 1, 8)}/{rng.choice([3, 4, 5, 9, 17, 24])}",
    "isotropic generations": lambda rng: f"{lettered(rng, 0)}/{lettered(rng, 2)}/{rng.randint(3, 8)}",
    "hexagonal generations": lambda rng: f"{digits(rng, 0, 6)}/2{digits(rng, 3, 6)}/{rng.randint(3, 8)}H",
    "torus": lambda rng: (
        rng.choice(["B3/S23", "B36/S23", "B2-a/S12", "B2/S34H", "345/2/4"]) + grid_suffix(rng, "T")
    ),
    "plane": lambda rng: (
        rng.choice(["B3/S23", "B2/S", "B2-a/S12", "B13/S12V", "/2/3"]) + grid_suffix(rng, "P")
    ),
}


def golly_states(bgolly, folder, rule, picture, corner):
    is_generations = rule.split(":")[0].count("/") == 2
    symbols = ".ABCDEFGHIJKLMNOPQRSTUVWX" if is_generations else "bo"
    body = "$\n".join("".join(symbols[state] for state in row) for row in picture)
    header = f"#CXRLE Pos={corner[0]},{corner[1]}\nx = {picture.shape[1]}, y = {len(picture)}, rule = {rule}"
    (folder / "in.rle").write_text(f"{header}\n{body}!\n")
    algorithm = "Generations" if is_generations else "QuickLife"
    command = [bgolly, "-a", algorithm, "-m", str(GENERATIONS), "-o", "out.rle", "in.rle"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    body = "".join(line for line in (folder / "out.rle").read_text().splitlines() if line[0] not in "#x")
    states, x, y = {}, 0, 0
    for count, symbol in re.findall(r"(\d*)([^\d!])", body):
        length = int(count or 1)
        if symbol == "$":
            x, y = 0, y + length
            continue
        states |= {(x + step, y): symbols.index(symbol) for step in range(length) if symbols.index(symbol)}
        x += length
    return states


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("family", FAMILIES)
def test_a_random_rule_on_a_soup(tool, tmp_path, family, seed):
    text = FAMILIES[family](random.Random(f"{family} {seed}"))
    rule, chance = parse_rule(text), np.random.default_rng(seed)
    width, height = ((side or 80) for side in rule.extent[:2]) if rule.extent else (80, 80)
    picture = (chance.random((height, width)) < 0.4) * np.where(
        chance.random((height, width)) < 0.8, 1, chance.integers(1, rule.states, (height, width))
    )
    corner = -(width // 2), -(height // 2)
    cells, decay = np.argwhere(picture)[:, ::-1] + corner, (picture[picture > 0] - 1).astype(np.uint8)
    grid = Grid.of(Pattern(cells, np.full(len(cells), WHITE, np.uint8), decay, rule=rule))
    grid.step(GENERATIONS)

    ours = grid.pattern().placed((0, 0))  # bgolly writes no position
    states = np.ones(len(ours.cells), int) + (0 if ours.decay is None else ours.decay)
    theirs = golly_states(tool("bgolly"), tmp_path, text, picture, corner)
    assert dict(zip(map(tuple, ours.cells.tolist()), states.tolist(), strict=True)) == theirs, text
