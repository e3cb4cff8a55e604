import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.life.color.codes import CODES, DEAD
from game.life.geometry.cells import Area, as_array
from tests import reference
from tests.pictures import cells_in, contents, edit_of, grid_with

FAR = 10**12 - 640
# Tile corners, a tile edge and a tile's middle.
CENTERS = [(0, 0), (64, -64), (-128, 30), (30, 64), (32, 32), (FAR, -FAR), (-FAR, FAR), (2**32, -(2**31))]
centers = st.sampled_from(CENTERS)
blends = st.sampled_from(sorted(reference.BLENDS))
palettes = st.lists(st.sampled_from(sorted(CODES.values())), min_size=1, max_size=7)
seeds = st.integers(0, 10**6)


def soup(rng, center, palette, radius=7, density=0.4):
    span = range(-radius, radius)
    cells = [(center[0] + x, center[1] + y) for x in span for y in span if rng.random() < density]
    return {cell: rng.choice(palette) for cell in cells}


def edited(cells, changes):
    return {cell: color for cell, color in (cells | changes).items() if color != DEAD}


def run_both(grid, cells, generations, walls=frozenset()):
    grid.step(generations)
    for _ in range(generations):
        cells = reference.step(cells, grid.blend, walls)
    assert contents(grid) == cells
    assert grid.population == len(cells)
    assert grid.bounds == (Area.bounding(as_array(cells)) if cells else None)
    return cells


@pytest.mark.slow
@given(seeds, centers, palettes, blends)
def test_soups(seed, center, palette, blend):
    cells = soup(random.Random(seed), center, palette)
    grid = grid_with(cells, blend)
    for generations in (1, 1, 2, 3, 20):
        cells = run_both(grid, cells, generations)


SETTLED = ["rr\nrr", "rbr", "y\nb\ny", ".ggg\nooo.", "vv..\nvv..\n..ww\n..ww", ".b.\nb.b\n.b."]


@pytest.mark.parametrize("one_color", [True, False])
@pytest.mark.parametrize("seed", range(12))
def test_edits_and_dye_where_life_has_settled(seed, one_color):
    rng = random.Random(seed)
    for _ in range(25):
        x, y = rng.choice(CENTERS[:4])
        cells = cells_in(rng.choice(SETTLED), at=(x - rng.randint(0, 3), y - rng.randint(0, 3)))
        cells = dict.fromkeys(cells, CODES["red"]) if one_color else cells
        grid = grid_with(cells, rng.choice(["wheel", "majority", "quadlife"]))
        for _ in range(3):
            cells = run_both(grid, cells, rng.randint(6, 9))
            beside = (x + rng.randint(-3, 2), y + rng.randint(-3, 2))
            cell = rng.choice([*cells, *cells, beside])
            changes = {cell: rng.choice([DEAD, DEAD, *CODES.values()])}
            grid.apply(edit_of(changes))
            cells = edited(cells, changes)
            for _ in range(3):
                cells = run_both(grid, cells, 1)


@given(seeds, centers, palettes)
def test_walls_hold_their_cells_dead(seed, center, palette):
    rng = random.Random(seed)
    cells, walls = soup(rng, center, palette), set(soup(rng, center, palette, density=0.06))
    grid = grid_with(cells)
    cells = run_both(grid, cells, 3)
    grid.set_walls(frozenset(walls))
    grid.apply(edit_of(dict.fromkeys(walls, palette[0])))
    cells = run_both(grid, edited(cells, dict.fromkeys(walls, DEAD)), 25, walls)
    grid.set_walls(frozenset())
    run_both(grid, cells, 5)


@pytest.mark.slow
@given(seeds, centers)
def test_ages_count_the_generations_survived(seed, center):
    rng = random.Random(seed)
    cells = soup(rng, center, [CODES["red"]], radius=4) | cells_in("rrr", at=(center[0] + 200, center[1]))
    grid, ages = grid_with(cells), dict.fromkeys(cells, 0)
    grid.keep_ages()
    for generations in (1, 2, 31, 1, 20, 1, 1):
        grid.step(generations)
        for _ in range(generations):
            cells = reference.step(cells)
            ages = {cell: ages.get(cell, -1) + 1 for cell in cells}
        assert grid.ages(as_array(ages)).tolist() == list(ages.values())
        if cells:
            x, y = chosen = rng.choice(sorted(cells))
            grid.set_age(as_array([chosen]), 40)
            grid.apply(edit_of({(x + 1, y): CODES["red"]}))
            cells, ages = cells | {(x + 1, y): CODES["red"]}, {(x + 1, y): 0} | ages | {chosen: 40}


def test_a_new_blend_reaches_a_sleeping_oscillator():
    cells = cells_in("rbb") | cells_in(".ggr\nybb", at=(62, 62))
    grid = grid_with(cells, "majority")
    cells = run_both(grid, cells, 20)
    grid.blend = "smooth"
    run_both(grid, cells, 5)


def test_many_tiles_made_and_freed_while_the_pool_grows():
    rng = random.Random(5)
    cells = {}
    for _ in range(150):
        corner = (64 * rng.randint(-12, 12) - 2, 64 * rng.randint(-12, 12) - rng.randint(0, 9))
        cells |= cells_in(rng.choice([".r.\n..b\nyyy", "rrr\nr..\n.r.", "gg", "bbb"]), at=corner)
    grid = grid_with(cells)
    for _ in range(4):
        cells = run_both(grid, cells, 25)


@given(seeds, centers, st.integers(0, 8), st.sampled_from([2, 40]))
def test_samples_count_each_block(seed, center, shift, radius):
    cells = soup(random.Random(seed), center, [CODES["red"], CODES["blue"]], radius=12)
    blocks = Area.around((center[0] >> shift, center[1] >> shift), radius)
    colors, counts = grid_with(cells).sample(blocks, shift)
    expected = {}
    for (x, y), color in cells.items():
        if blocks.holds((x >> shift, y >> shift)):
            expected.setdefault(((y >> shift) - blocks.y, (x >> shift) - blocks.x), []).append(color)
    assert (counts > 0).sum() == (colors > 0).sum() == len(expected)
    for place, block in expected.items():
        assert counts[place] == min(len(block), 255)
        assert colors[place] in block
