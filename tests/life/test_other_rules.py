"""What Golly cannot check: colors, walls, health and edits under other rules, and threads."""

import random

import numpy as np
import pytest

from game.errors import LifewakeError
from game.life.color.codes import CODES, DEAD
from game.life.geometry.cells import Area
from game.life.grid import Grid
from game.life.pattern import Pattern
from game.life.rules.parsing import parse_rule
from game.life.threads import THREADS_VARIABLE
from tests import reference
from tests.pictures import cells_in, contents, described, edit_of, grid_with

RULES = [
    *("B3/S23", "B3678/S34678", "B2-a/S12", "B24/S35H", "B2/S013V", "345/2/4", "2/13/256", "23/3/3"),
    *("B3/S23:T20,13", "B3/S23:T130,0", "B2/S34H:T128,9", "12/34/3:T9,66", "B1/S1:T1,2", "B36/S23:P15,131"),
]


def run_both(grid, generations, walls=frozenset()):
    cells = described(grid)
    grid.step(generations)
    for _ in range(generations):
        cells = reference.step_any(cells, grid.rule, grid.blend, walls, grid.is_hardy)
    assert described(grid) == {
        cell: (*facts[:2], facts[2] * grid.keeps_ages) for cell, facts in cells.items()
    }
    assert grid.population == len(cells)


def soup_at_a_corner(rng, rule):
    """It lies across a bounded grid's seam, or else across four tiles."""
    x, y = (-(side // 2) for side in rule.extent[:2]) if rule.extent else (0, 0)
    pieces = rule.extent.pieces_of(Area(x - 5, y - 5, 10, 10)) if rule.extent else [Area(-5, -5, 10, 10)]
    palette = rng.sample(sorted(CODES.values()), 4)
    return {cell: rng.choice(palette) for piece in pieces for cell in piece.cells() if rng.random() < 0.4}


@pytest.mark.parametrize("blend", reference.BLENDS)
@pytest.mark.parametrize("text", RULES)
def test_colors_walls_and_edits(text, blend):
    rng, rule = random.Random(text + blend), parse_rule(text)
    grid = Grid(blend, rule)
    grid.apply(edit_of(soup_at_a_corner(rng, rule)))
    assert grid.population
    for generations in (1, 2, 9):
        run_both(grid, generations)
    walls = frozenset(rng.sample(sorted(soup_at_a_corner(rng, rule)), 4))
    grid.set_walls(walls)
    grid.apply(edit_of({cell: rng.choice([DEAD, 1]) for cell in soup_at_a_corner(rng, rule)}))
    run_both(grid, 7, walls)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("text", ["B3/S23", "B3/S23:T20,13", "23/3/3"])
def test_hardy_cells_spend_health_in_place_of_dying(text, seed):
    rng, rule = random.Random(seed), parse_rule(text)
    grid = Grid(rule=rule)
    grid.is_hardy = True
    grid.apply(edit_of(cells_in("rr...bbb\nrr......", at=(-1, -1))))
    for generations in (33, 40, 1, 1, 20):
        run_both(grid, generations)
        grid.apply(
            edit_of({(rng.randint(-2, 1), rng.randint(-2, 1)): rng.choice([DEAD, 1, 1]) for _ in "ab"})
        )


def test_an_old_cell_alone_lasts_three_generations_when_hardy():
    grid = grid_with(cells_in("rr\nrr"))
    grid.is_hardy = True
    grid.step(64)
    grid.apply(edit_of(dict.fromkeys([(0, 1), (1, 0), (1, 1)], DEAD)))
    reopened, cropped = Grid.of(grid.pattern()), grid.crop(Area(-3, -3, 6, 6))
    for each in (grid, reopened, cropped):
        assert [each.step() or each.population for _ in range(3)] == [1, 1, 0]


def test_a_new_rule_reaches_sleeping_tiles_and_drops_what_it_cannot_hold():
    grid = grid_with(cells_in("rb\nyg") | cells_in("rr\nrr", at=(300, 0)))
    grid.step(10)
    grid.rule = parse_rule("/2/5")
    run_both(grid, 3)
    assert grid.decay_in(Area(0, 0, 2, 1)).tolist() == [[3, 3]]
    grid.rule = parse_rule("/2/3:P50,50")
    assert (grid.generation, grid.color_at((0, 0))) == (13, DEAD)
    assert grid.rule.extent.area.contains(grid.bounds)
    run_both(grid, 30)


def test_a_crop_of_a_torus_has_the_same_near_future_across_the_seam():
    rule = parse_rule("B3/S23:T200,150")
    grid = Grid(rule=rule)
    grid.apply(edit_of(soup_at_a_corner(random.Random(1), rule)))
    corner = Area(-100, -75, 3, 3)
    part = grid.crop(corner.grown(4))
    grid.step(4)
    part.step(4)
    assert grid.picture(corner).any()
    assert np.array_equal(part.picture(corner), grid.picture(corner))


@pytest.mark.parametrize("side", [40, 700])
def test_an_excerpt_has_the_same_near_future_and_leaves_its_board_alone(side):
    cells = np.argwhere(np.random.default_rng(1).random((side, side)) < 0.4)
    grid, area = Grid.of(Pattern(cells, np.ones(len(cells), np.uint8))), Area(10, 10, 20, 20)
    before, part = grid.picture(area), grid.excerpt(area.grown(4))
    part.step(4)
    assert np.array_equal(grid.picture(area), before)
    assert part.step_cost < 20
    grid.step(4)
    assert np.array_equal(part.picture(area), grid.picture(area))


def test_a_glider_goes_round_a_torus_and_leaves_no_tiles():
    grid = grid_with(cells := cells_in(".r.\n..r\nrrr"))
    grid.rule = parse_rule("B3/S23:T700,700")
    grid.step(4 * 700)
    assert contents(grid) == cells
    assert grid.step_cost <= 4


@pytest.mark.parametrize("text", ["B3/S23", "B2-a/S12:T700,700", "345/2/4"])
def test_the_number_of_threads_changes_nothing(monkeypatch, text):
    chance, results = np.random.default_rng(1), []
    cells = np.argwhere(chance.random((700, 700)) < 0.3) - 350
    start = Pattern(cells, chance.choice(np.array([1, 81, 161], np.uint8), len(cells)), rule=parse_rule(text))
    for threads in ("1", "2", "5"):
        monkeypatch.setenv(THREADS_VARIABLE, threads)
        grid = Grid.of(start)
        grid.step(40)
        results.append([part.tobytes() for part in grid.pattern().as_edit() if part is not None])
    assert results[0] == results[1] == results[2]

    monkeypatch.setenv(THREADS_VARIABLE, "many")
    with pytest.raises(LifewakeError, match=THREADS_VARIABLE):
        Grid.of(start).step(40)
