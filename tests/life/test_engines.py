"""What every engine must do. To test another engine, add it to ENGINES."""

import random
from collections import Counter

import numpy as np
import pytest

from game.errors import LifewakeError
from game.life.color.codes import CODES, DEAD
from game.life.color.numbers import palette_of
from game.life.edits import Edit
from game.life.engine import MOST_COUNTED, Feature
from game.life.geometry.cells import Area, as_array
from game.life.grid import DEFAULT_ENGINE, Grid
from game.life.hashlife.hashlife_engine import HashLifeEngine
from game.life.limits import MemoryLimit
from game.life.rules.parsing import parse_rule
from game.life.rules.rule import LIFE
from game.life.tiles.tile_engine import TileEngine
from tests import reference
from tests.life.set_engine import SetEngine
from tests.pictures import cells_in, contents, described, edit_of

ENGINES = [
    TileEngine,
    HashLifeEngine,
    SetEngine,
]
SMALL = Area(-8, -6, 16, 12)
RED, BLUE = CODES["red"], CODES["blue"]
RULES = ["B3/S23", "B2-a/S12", "B24/S35H", "345/2/4", "B3/S23:T20,13"]


@pytest.fixture(params=ENGINES)
def kind(request):
    return request.param


def soup(area=SMALL):
    """Red cells, in reading order."""
    rng = random.Random(str(area))
    return {cell: RED for cell in area.cells() if rng.random() < 0.4}


def engine_with(kind, cells, limit=None):
    engine, edit = kind(LIFE, limit or MemoryLimit()), edit_of(cells)
    assert engine.accept_colors(palette_of(edit.colors))
    engine.edit(edit)
    return engine


def grid_with(kind, cells, rule=LIFE):
    grid = Grid(rule=rule, engine=kind)
    grid.apply(edit_of(cells))
    return grid


def listed(chunks):
    return [item for chunk in chunks for item in contents(chunk).items()]


def check_run(grid, generations, cells):
    """Runs the grid, and the reference from the cells that the grid should have."""
    grid.step(generations)
    for _ in range(generations):
        cells = reference.step_any(cells, grid.rule, grid.blend, grid.walls, grid.is_hardy)
    assert cells
    assert described(grid) == {
        cell: (color, decay, age * grid.keeps_ages) for cell, (color, decay, age) in cells.items()
    }


def newborn(cells):
    return {cell: (color, 0, 0) for cell, color in cells.items()}


def test_a_new_engine_is_empty(kind):
    engine = kind(LIFE, MemoryLimit())
    assert (engine.measure(), listed(engine.chunks()), engine.features) == ((0, None), [], Feature.NONE)


def test_an_edit_is_made_in_order_and_measured_exactly(kind):
    engine, far = engine_with(kind, {(0, 0): RED}), 10**12
    cells = as_array([(0, 0), (5, 5), (5, 5), (-far, 2), (-far, 2), (3, far)])
    engine.edit(Edit(cells, np.array([DEAD, RED, DEAD, DEAD, RED, RED], np.uint8)))
    assert listed(engine.chunks()) == [((-far, 2), RED), ((3, far), RED)]
    assert engine.measure() == (2, Area(-far, 2, far + 4, far - 1))


@pytest.mark.parametrize("size", [100, 777, 10**6])
@pytest.mark.parametrize(
    "area", [None, Area(-70, -3, 135, 70), Area(1, 1, 9, 9), Area(-(10**12), 5, 10**12, 10**9)]
)
def test_chunks_are_small_and_in_reading_order(kind, area, size):
    cells = soup(Area(-100, -70, 200, 140))
    chunks = list(engine_with(kind, cells).chunks(area, size))
    assert listed(chunks) == [item for item in cells.items() if area is None or area.holds(item[0])]
    assert max(len(chunk.cells) for chunk in chunks) <= 2 * size


@pytest.mark.parametrize("shift", [0, 2, 5, 7, 30])
def test_a_sample_counts_each_block(kind, shift):
    cells, blocks = soup(Area(-90, -70, 150, 100)), Area(-3, -2, 7, 3)
    populations = Counter((x >> shift, y >> shift) for x, y in cells)
    colors, counts = engine_with(kind, cells).sample(blocks, shift)
    assert counts.ravel().tolist() == [min(populations[block], MOST_COUNTED) for block in blocks.cells()]
    assert np.array_equal(colors, np.where(counts, RED, DEAD))


@pytest.mark.parametrize("area", [Area(-136, -80, 256, 170), Area(-8, -1, 16, 2), Area(56, 63, 24, 9)])
def test_bits_have_each_cell_of_an_area(kind, area):
    cells = soup(Area(-100, -70, 200, 140))
    picture = np.unpackbits(engine_with(kind, cells).bits(area), axis=1, bitorder="little")
    assert picture.ravel().tolist() == [cell in cells for cell in area.cells()]


def test_copies_and_crops_are_independent(kind):
    cells, areas = soup(), [Area(-8, -6, 5, 4), Area(0, 0, 99, 99)]
    engine = engine_with(kind, cells)
    twin, part = engine.copy(), engine.crop(areas)
    while not engine.clock:
        engine.step(1)
    assert dict(listed(engine.chunks())) == reference.step(cells)
    assert dict(listed(twin.chunks())) == cells
    assert dict(listed(part.chunks())) == {cell: RED for cell in cells if any(a.holds(cell) for a in areas)}


def test_the_memory_limit_binds_copies_and_crops_and_can_be_changed(kind):
    limit, scattered = (
        MemoryLimit(100_000),
        {(1000 * n + n * n % 97, n * n % 1009): RED for n in range(1, 5000)},
    )
    engine = engine_with(kind, soup(), limit)
    engines = [engine, engine.copy(), engine.crop([Area(-99, -99, 200, 200)])]
    for each in engines:
        with pytest.raises(LifewakeError, match="memory"):
            each.edit(edit_of(scattered))
        assert dict(listed(each.chunks())) == soup()
        assert each.memory <= limit.bytes
    limit.bytes = 10**8
    for each in engines:
        each.edit(edit_of(scattered))
        assert dict(listed(each.chunks())) == soup() | scattered


def test_the_estimates_follow_the_pattern(kind):
    cells = {(1000 * n + n * n % 97, n * n % 1009): RED for n in range(2000)}
    engine = engine_with(kind, cells)
    needed = kind.memory_for(
        lambda shift: len({(x >> shift, y >> shift) for x, y in cells}), LIFE, Feature.NONE
    )
    assert engine.memory / 8 <= needed <= 2 * engine.memory
    assert engine.step_cost > 100 * engine_with(kind, cells_in(".r.\n..r\nrrr", at=(9, 9))).step_cost > 0


# A grid that starts on any engine can do everything, by moving to another engine where it must.


def test_the_default_engine_can_take_any_board():
    assert DEFAULT_ENGINE.supported == ~Feature.NONE
    assert all(DEFAULT_ENGINE.can_run(parse_rule(text)) for text in RULES)


@pytest.mark.parametrize("text", RULES)
def test_a_grid_runs_as_the_reference_does(kind, text):
    check_run(grid_with(kind, soup(), parse_rule(text)), 7, newborn(soup()))


@pytest.mark.parametrize("text", RULES)
def test_a_grid_takes_a_new_rule(kind, text):
    grid = grid_with(kind, soup())
    grid.rule = parse_rule(text)
    check_run(grid, 7, newborn(soup()))


def test_a_grid_takes_a_second_color(kind):
    grid, blue = grid_with(kind, soup()), cells_in("bbb\nb.b")
    grid.blend = "majority"
    grid.apply(edit_of(blue))
    assert grid.color_counts() == {"red": len(soup().keys() - blue), "blue": 5}
    check_run(grid, 7, newborn(soup() | blue))


def test_a_grid_takes_walls(kind):
    grid, walls = grid_with(kind, soup()), frozenset(Area(0, -9, 1, 18).cells())
    grid.set_walls(walls)
    check_run(grid, 7, newborn({cell: RED for cell in soup() if cell not in walls}))


def test_a_grid_takes_ages(kind):
    grid = grid_with(kind, soup())
    grid.is_hardy = True
    grid.set_age(as_array(soup()), 40)
    check_run(grid, 7, dict.fromkeys(soup(), (RED, 0, 40)))


def test_a_board_of_many_chunks_moves_whole_or_not_at_all():
    cells = np.argwhere(np.random.default_rng(1).random((500, 500)) < 0.5)[:, ::-1] - 250
    grid = Grid("majority")
    grid.apply(Edit(cells, np.where(cells[:, 1] < 100, RED, BLUE).astype(np.uint8)))
    grid.is_hardy = True
    grid.set_age(cells, np.arange(len(cells)))
    grid.set_walls(frozenset([(0, 0)]))
    before, torus = grid.pattern(), parse_rule("345/2/4:T600,600")

    grid.memory_limit.bytes = grid.memory // 2
    with pytest.raises(LifewakeError, match="memory"):
        grid.rule = torus
    assert (grid.rule, grid.population) == (LIFE, len(before.cells))

    grid.memory_limit.bytes *= 10
    grid.rule = torus
    grid.apply(edit_of({(0, 0): RED}))
    after = grid.pattern()
    assert (after.rule, after.blend, after.is_hardy) == (torus, "majority", True)
    for name in ("cells", "colors", "ages"):
        assert np.array_equal(getattr(after, name), getattr(before, name))


@pytest.mark.parametrize("rule", RULES)
def test_a_plain_board_has_the_same_cells_walls_and_future_and_leaves_the_original_alone(rule):
    grid = Grid(rule=parse_rule(rule))
    grid.apply(edit_of(soup()))
    grid.apply(edit_of({(0, 0): BLUE}))
    grid.set_walls(frozenset({(1, 1), (2, 1)}))
    grid.step(3)
    expected, grid.is_hardy = grid.copy(), True
    before, plain = described(grid), grid.plain()
    for each in (plain, expected):
        each.step(9)
    assert contents(plain) == dict.fromkeys(contents(expected), CODES["white"]) != {}
    assert (plain.generation, plain.keeps_ages, plain.is_hardy) == (12, False, False)
    assert (described(grid), grid.is_hardy) == (before, True)
