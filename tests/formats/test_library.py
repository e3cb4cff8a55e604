from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from game.formats.files import read_pattern
from game.formats.library import library_files
from game.jobs import finish
from game.life.analysis.motion import motion_of, spaceships_in
from game.life.geometry.cells import Area, as_set
from game.life.grid import Grid
from game.life.stepping import stepping
from game.resources import PATTERNS

LONGEST_PERIOD = 150
# The oscillators in a methuselah's ash all repeat within this many generations.
ASH_PERIOD = 6
# By then even the puffer train's smoke has fallen into step with its engine.
WAKE_SETTLED = 9_000
# Fastest first, since a slower viewpoint would see only the wake of a fast engine.
ENGINE_VELOCITIES = [
    *(np.array(heading) * Fraction(1, 2) for heading in [(1, 0), (-1, 0), (0, 1), (0, -1)]),
    *(np.array(heading) * Fraction(1, 12) for heading in product((1, -1), repeat=2)),
]


def library_pattern(name):
    return read_pattern(str(library_files()[name]), pytest.fail)


def run(pattern, generations):
    grid = Grid.of(pattern)
    grid.step(generations)
    return grid


def cells_of(grid):
    return as_set(grid.pattern().cells)


def populations(grid, count):
    found = []
    for _ in range(count):
        found.append(grid.population)
        grid.step()
    return found


def number_in(figure):
    return int(figure.removeprefix("period ").replace(",", ""))


def without_spaceships(cells):
    return cells.difference(*(ship.cells for ship in spaceships_in(cells)))


def check_still_life(pattern, figure):
    assert not figure
    assert motion_of(as_set(pattern.cells), 1) == (1, 0, 0)


def check_oscillator(pattern, figure):
    assert number_in(figure) > 1
    assert motion_of(as_set(pattern.cells), LONGEST_PERIOD) == (number_in(figure), 0, 0)


def check_spaceship(pattern, figure):
    period, dx, dy = motion_of(as_set(pattern.cells), LONGEST_PERIOD)
    across, along = sorted((abs(dx), abs(dy)))
    assert along > 0
    if across in (0, along):
        speed = Fraction(along, period)
        assert figure == f"{speed.numerator if speed.numerator > 1 else ''}c/{speed.denominator}"
    else:
        assert figure == f"({along},{across})c/{period}"


def check_gun(pattern, figure):
    """After one period, and no sooner, every cell is back, and spaceships have been added."""
    period = number_in(figure)
    grid = run(pattern, 4 * period)
    before = cells_of(grid)
    for generation in range(1, period + 1):
        grid.step()
        assert (before < cells_of(grid)) == (generation == period)
    assert not without_spaceships(cells_of(grid) - before)


def view_from_engine(grid, velocity, radius):
    cells = grid.pattern().cells - (velocity * grid.generation).astype(int)
    return cells[np.abs(cells).max(axis=1) <= radius]


def find_engine(grid):
    """Its velocity, and a radius that takes in the last third of its wake."""
    for velocity in ENGINE_VELOCITIES:
        radius = int(np.abs(velocity).max() * grid.generation / 3)
        if len(view_from_engine(grid, velocity, radius)):
            return velocity, radius
    pytest.fail("nothing travels at the speed of a known engine")


def check_puffer(pattern, figure):
    """Seen from the engine, it and its long wake repeat after the period and after no divisor of it."""
    period, start = number_in(figure), WAKE_SETTLED
    grid = run(pattern, start)
    velocity, radius = find_engine(grid)
    before, population = view_from_engine(grid, velocity, radius), grid.population
    for divisor in (number for number in range(1, period + 1) if period % number == 0):
        grid.step(start + divisor - grid.generation)
        assert np.array_equal(view_from_engine(grid, velocity, radius), before) == (divisor == period)
    assert grid.population > population


def check_rake(pattern, figure):
    """A puffer that leaves nothing but spaceships."""
    check_puffer(pattern, figure)
    grid = run(pattern, 600)
    velocity, radius = find_engine(grid)
    engine = Area.around(tuple(velocity * grid.generation), radius)
    assert all(map(engine.holds, without_spaceships(cells_of(grid))))


def check_methuselah(pattern, figure):
    """The population repeats from the stated generation on, and not from the one before."""
    grid = run(pattern, number_in(figure) - 1)
    before, *after = populations(grid, 1 + 20 * ASH_PERIOD)
    assert before != after[ASH_PERIOD - 1]
    assert after[ASH_PERIOD:] == after[:-ASH_PERIOD]
    grid.step(200 * ASH_PERIOD)
    assert grid.population == after[0]


def check_spacefiller(pattern, figure):
    """Its population grows as the square of the time, by a quarter of a cell."""
    period = number_in(figure)
    first, second, third = (run(pattern, period * rounds).population for rounds in (20, 21, 22))
    assert first - 2 * second + third == period**2 / 2


def check_scene(pattern, figure):
    """Its colors mix, and it stays colorful and busy."""
    assert not figure
    grid, unmixed = Grid.of(pattern), Grid.of(pattern)
    unmixed.blend = "majority"
    has_mixed = False
    for _ in range(50):
        grid.step(10)
        unmixed.step(10)
        has_mixed |= grid.color_counts() != unmixed.color_counts()
    assert has_mixed
    assert len(grid.color_counts()) >= 5
    before = cells_of(grid)
    grid.step(ASH_PERIOD)
    assert len(cells_of(grid) - before) >= 100


def check_showpiece(pattern, figure):
    """From a few cells it is still growing after a million generations."""
    assert figure == f"{len(pattern.cells)} cells"
    grid = Grid.of(pattern)
    finish(stepping(grid, 2**19))
    before = grid.population
    finish(stepping(grid, 2**19))
    assert grid.population > 1.5 * before > 100_000


KINDS = {
    "showpiece": ("showpieces", check_showpiece),
    "still life": ("still-lifes", check_still_life),
    "oscillator": ("oscillators", check_oscillator),
    "spaceship": ("spaceships", check_spaceship),
    "gun": ("guns", check_gun),
    "puffer": ("growth", check_puffer),
    "rake": ("growth", check_rake),
    "spacefiller": ("growth", check_spacefiller),
    "methuselah": ("methuselahs", check_methuselah),
    "scene": ("scenes", check_scene),
}


@pytest.mark.parametrize("name", library_files())
@pytest.mark.slow
def test_the_first_comment_is_true(name):
    pattern = library_pattern(name)
    kind, _, figure = pattern.caption.comments[0].partition(", ")
    folder, check = KINDS[kind]
    assert library_files()[name].parent.name == folder
    check(pattern, figure)


@pytest.mark.parametrize(
    ("name", "claim"),
    [
        ("pulsar", "oscillator, period 6"),
        ("weekender", "spaceship, c/3"),
        ("gosper-glider-gun", "gun, period 60"),
        ("b-52-bomber", "gun, period 52"),
        ("pentadecathlon", "gun, period 15"),
        ("blinker-puffer", "puffer, period 4"),
        ("blinker-puffer", "puffer, period 16"),
        ("blinker-puffer", "rake, period 8"),
        ("lightweight-spaceship", "puffer, period 4"),
        ("r-pentomino", "methuselah, 1,102"),
        ("r-pentomino", "methuselah, 1,104"),
    ],
)
def test_a_false_claim_is_caught(name, claim):
    kind, _, figure = claim.partition(", ")
    _, check = KINDS[kind]
    with pytest.raises(AssertionError):
        check(library_pattern(name), figure)


@pytest.mark.parametrize("name", library_files())
def test_a_pattern_starts_at_the_origin_and_its_caption_fits_the_panel(name):
    pattern = library_pattern(name)
    fact, *_, description = pattern.caption.comments
    assert pattern.bounds[:2] == (0, 0)
    assert 0 < len(pattern.caption.name) <= 22
    assert len(fact) <= 26
    assert 0 < len(description) <= 90


def test_there_are_at_least_fifty_patterns_each_with_its_own_name():
    files = list(PATTERNS.glob("*/*.rle"))
    assert len({library_pattern(name).caption.name for name in library_files()}) == len(files) >= 50


def shape_of(pattern):
    return frozenset(as_set(pattern.placed((0, 0)).cells))


@pytest.mark.slow
def test_no_pattern_is_another_one_turned_flipped_or_run_on():
    patterns = {name: library_pattern(name) for name in library_files()}
    owners = {}
    for name, pattern in patterns.items():
        for side, quarters in product((pattern, pattern.flipped()), range(4)):
            assert owners.setdefault(shape_of(side.turned(quarters)), name) == name
    sizes = set(map(len, owners))
    for name, pattern in patterns.items():
        grid = Grid.of(pattern)
        for _ in range(LONGEST_PERIOD):
            grid.step()
            if grid.population in sizes:
                assert owners.get(shape_of(grid.pattern()), name) == name


@pytest.mark.parametrize("phase", range(4))
def test_spaceships_are_found_with_their_headings_in_every_phase(phase):
    grid = Grid()
    for index, name in enumerate(["glider", "lightweight-spaceship", "toad", "acorn"]):
        grid.apply(read_pattern(name).turned(1).placed((40 * index, 0)).as_edit())
    grid.step(phase)
    assert [ship.heading for ship in spaceships_in(as_set(grid.pattern().cells))] == [(-1, 1), (0, 1)]
