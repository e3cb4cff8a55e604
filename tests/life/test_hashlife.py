"""HashLife against the tiles and the plain reference, and the choice between the two engines."""

import json
import pickle
import subprocess
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import Board, LifewakeError, load, parse, save
from game.board import locked_grid
from game.formats.files import parse_grid, parse_pattern, read_grid, read_pattern
from game.formats.saving import MACROCELL, grid_text
from game.jobs import finish
from game.life.color.codes import CODES, DEAD, WHITE
from game.life.edits import Edit
from game.life.geometry.cells import Area
from game.life.grid import DEFAULT_ENGINE, TREE_ENGINE, Grid
from game.life.hashlife import heap
from game.life.hashlife.cases import queues
from game.life.limits import MemoryLimit
from game.life.pattern import Pattern
from game.life.rules.parsing import parse_rule
from game.life.stepping import load_tree_kernels, stepping
from game.life.threads import THREADS_VARIABLE
from tests import reference
from tests.cli.command import lifewake
from tests.formats.test_refusing import tower
from tests.pictures import contents, edit_of

RULES = ["Life", "HighLife", "Seeds", "B1/S01234V", "B24/S35H", "Just Friends", "Snowflakes", "B/S012345678"]
PLACES = st.tuples(st.integers(-70, 70), st.integers(-70, 70))
GUN_POPULATION = 36  # It gains five cells every 30 generations.
COLORED_SAMPLE = Path(__file__).parent / "samples" / "colors-v1.mc"
BLENDS = ["wheel", "majority", "quadlife"]
NAMED = list(CODES.values())
PALETTES = st.lists(st.sampled_from(NAMED), min_size=1, max_size=7, unique=True)


def soup(seed, rule="Life", side=40, corner=(-31, -9), colors=(WHITE,), blend="wheel"):
    chance = np.random.default_rng(seed)
    cells = np.argwhere(chance.random((side, side)) < 0.35) + corner
    colors = chance.choice(np.array(colors, np.uint8), len(cells))
    return Pattern(cells, colors, rule=parse_rule(rule), blend=blend)


def same_cells(grid, other):
    ours, theirs = grid.pattern(), other.pattern()
    return np.array_equal(ours.cells, theirs.cells) and np.array_equal(ours.colors, theirs.colors)


def gun_with_a_far_block():
    """The gun is green and the block is red."""
    board = Board()
    for x, y in load("gosper-glider-gun").cells().tolist():
        board.set(x, y, "green")
    for x, y in Area(-99, -99, 2, 2).cells():
        board.set(x, y, "red")
    return board


def on_tree(pattern, limit=None):
    grid = Grid.of(pattern)
    grid.use_engine(TREE_ENGINE)
    grid.memory_limit = limit or MemoryLimit()
    return grid


def is_on_tree(board):
    with locked_grid(board) as grid:
        return grid.is_tree


@settings(max_examples=80)
@given(
    st.integers(0, 99),
    st.sampled_from(RULES),
    PALETTES,
    st.lists(
        st.integers(0, 70)
        | st.dictionaries(PLACES, st.sampled_from([*NAMED, DEAD]))
        | st.sampled_from(RULES + BLENDS),
        max_size=6,
    ),
)
def test_both_engines_agree_through_steps_edits_and_changes_of_rule(seed, rule, colors, actions):
    pattern = soup(seed, rule, colors=colors, blend=BLENDS[seed % 3])
    tiles, tree = Grid.of(pattern), on_tree(pattern, MemoryLimit(800_000))
    for action in [*actions, 21]:
        for grid in (tiles, tree):
            if isinstance(action, int):
                grid.step(action)
            elif action in BLENDS:
                grid.blend = action
            elif action in RULES:
                grid.rule = parse_rule(action)
            else:
                grid.apply(edit_of(action))
        assert (tree.is_tree, tree.bounds, tree.color_counts()) == (True, tiles.bounds, tiles.color_counts())
        assert same_cells(tree, tiles)
    tree.memory_limit = MemoryLimit()
    assert same_cells(tree.on_engine(DEFAULT_ENGINE), tiles)


@pytest.mark.parametrize("blend", BLENDS)
@pytest.mark.parametrize("rule", RULES)
def test_it_agrees_with_the_reference(rule, blend):
    grid = on_tree(soup(1, rule, side=12, corner=(-6, -6), colors=NAMED, blend=blend))
    cells = {cell: (color, 0, 0) for cell, color in contents(grid).items()}
    grid.step(19)
    for _ in range(19):
        cells = reference.step_any(cells, grid.rule, grid.blend, frozenset(), False)
    assert contents(grid) == {cell: color for cell, (color, *_) in cells.items()}


@given(st.lists(st.integers(1, 3000), min_size=1, max_size=3))
@settings(max_examples=15)
def test_steps_of_any_sizes_take_turns_without_confusing_their_results(sizes):
    tiles, tree = Grid.of(pattern := soup(2, colors=NAMED)), on_tree(pattern)
    for size in 3 * sizes:
        for grid in (tiles, tree):
            grid.step(size)
        assert same_cells(tree, tiles)


def test_a_step_with_more_bits_than_one_jump_holds():
    grid, quarter = on_tree(read_pattern("glider")), 0x1234_5678_9ABC_DEF
    start = grid.pattern().cells
    grid.step(4 * quarter)
    assert np.array_equal(grid.pattern().cells, start + quarter)


@pytest.mark.parametrize("limit", [None, MemoryLimit(3_000_000)], ids=["roomy", "collected"])
def test_a_second_thread_runs_base_cases_and_changes_nothing(limit, monkeypatch):
    monkeypatch.setenv(THREADS_VARIABLE, "2")
    collections, collect = [], heap.collect
    monkeypatch.setattr(heap, "collect", lambda *given: (collections.append(given[2]), collect(*given)))
    pattern, sheets = soup(5, side=400, colors=NAMED), queues.cases.sheets
    tiles, tree = Grid.of(pattern), on_tree(pattern, limit)
    sheets[:] = 0
    for grid in (tiles, tree):
        grid.step(2500)
    assert same_cells(tree, tiles)
    assert bool(collections) == bool(limit)
    assert sheets.any(axis=1).all()  # Each thread has stepped colors on its own.


@pytest.mark.parametrize(("colors", "limit"), [([WHITE], 80_000), (NAMED, 120_000)])
@pytest.mark.parametrize("generations", [2999, 4096])
def test_a_small_memory_forces_collections_and_changes_nothing(generations, colors, limit, monkeypatch):
    collections, collect = [], heap.collect
    monkeypatch.setattr(heap, "collect", lambda *given: (collections.append(given[2]), collect(*given)))
    pattern = soup(3, side=150, colors=colors)
    tiles, tree = Grid.of(pattern), on_tree(pattern, MemoryLimit(limit))
    for grid in (tiles, tree):
        grid.step(generations)
    assert (set(collections), tree.memory <= limit) == ({True, False}, True)
    assert same_cells(tree, tiles)


@pytest.mark.parametrize("shift", [0, 1, 4, 5, 8])
def test_from_afar_a_block_shows_one_of_its_own_colors(shift):
    pattern = soup(4, side=20, colors=NAMED)
    cells = {(7 * x, 9 * y): color for (x, y), color in contents(pattern).items()}
    (grid := Grid(engine=TREE_ENGINE)).apply(edit_of(cells))
    blocks, there = Area(-300, -300, 600, 600).in_blocks(shift), {}
    for (x, y), color in cells.items():
        there.setdefault((x >> shift, y >> shift), set()).add(color)
    picture = grid.sample(blocks, shift)[0]
    assert (grid.is_tree, np.count_nonzero(picture)) == (True, len(there))
    assert all(picture[y - blocks.y, x - blocks.x] in colors for (x, y), colors in there.items())


@pytest.mark.parametrize("size", [1, 33, 1000])
@pytest.mark.parametrize("area", [None, Area(-20, 5, 90, 70)])
def test_cells_are_listed_in_reading_order_in_chunks_of_any_size(size, area):
    tiles, tree = Grid.of(pattern := soup(5, side=130, colors=NAMED)), on_tree(pattern)
    ours, theirs = (Edit.joined(list(grid.chunks(area, size))) for grid in (tree, tiles))
    assert np.array_equal(ours.cells, theirs.cells)
    assert np.array_equal(ours.colors, theirs.colors)


def test_at_the_limit_of_memory_it_stops_whole():
    tiles, tree = Grid.of(soup(1, "Seeds")), on_tree(soup(1, "Seeds"), MemoryLimit(60_000))
    with pytest.raises(LifewakeError, match=r"at generation \d+ the board needs more"):
        tree.step(10**6)
    tiles.step(tree.generation)
    assert (tree.generation > 100, contents(tree) == contents(tiles)) == (True, True)


def test_a_jump_can_be_left_at_any_moment():
    grid = on_tree(read_pattern("gotts-dots"))
    job = stepping(grid, 2**40)
    for _ in range(40):
        next(job)
    twin = on_tree(read_pattern("gotts-dots"))
    twin.step(grid.generation + 5)
    grid.step(5)
    assert (grid.population, grid.bounds) == (twin.population, twin.bounds)


def test_nobody_has_to_choose_and_colors_are_kept():
    board = gun_with_a_far_block()
    board.step(30 * 10**16)
    board.set(-(10**17), 0, "blue")
    with locked_grid(board) as grid:
        assert grid.color_counts() == {"red": 4, "green": GUN_POPULATION + 5 * 10**16, "blue": 1}
        with pytest.raises(LifewakeError, match="The smooth blend needs a board within"):
            grid.blend = "smooth"
        with pytest.raises(LifewakeError, match="A hue between two names needs a board within"):
            grid.apply(edit_of({(0, 0): 7}))
        assert grid.plain().color_counts() == {"white": board.population}
    assert type(board.population) is int
    assert board.color_at(0, 4) == pickle.loads(pickle.dumps(board)).color_at(0, 4) == "green"
    with pytest.raises(LifewakeError, match="too many to list"):
        board.cells()


def test_the_smooth_blend_stays_on_hashlife_only_in_one_color():
    board = gun_with_a_far_block()
    board.step(10**4)
    with locked_grid(board) as grid:
        grid.use_engine(TREE_ENGINE)
        mixed, counts = grid.copy(), grid.color_counts()
        mixed.blend = "smooth"
        assert (mixed.is_tree, mixed.color_counts(), mixed.need_for_tiles()) == (
            False,
            counts,
            "the smooth blend",
        )
        grid.clear_area(Area(-99, -99, 2, 2), inside=True)
        grid.blend = "smooth"
    assert (is_on_tree(board), board.color_at(0, 4)) == (True, "green")
    board.set(-50, 0, "red")
    assert (is_on_tree(board), board.population) == (False, counts["green"] + 1)


@pytest.fixture
def clock(monkeypatch):
    """Counts time by a model of each engine's costs, so that the choice between them is the same every time.

    HashLife takes `learning` seconds for each of a board's first thousand generations, and then `learned`.
    """
    load_tree_kernels()
    model, advance = SimpleNamespace(now=0.0, tiles=1e-5, learning=3e-5, learned=1e-6, seen=0), Grid.advance

    def timed(grid, generations):
        first = grid.generation
        advance(grid, min(generations, 64))
        done = grid.generation - first
        on_tree = model.learning if model.seen < 1000 else model.learned
        model.now += done * (on_tree if grid.is_tree else model.tiles)
        model.seen += done * grid.is_tree

    monkeypatch.setattr(Grid, "advance", timed)
    monkeypatch.setattr("game.life.stepping._now", lambda: model.now)
    return model


@pytest.mark.parametrize("size", [7, 32, 1000, 60_000])
@pytest.mark.parametrize(("learned", "best"), [(1e-6, 0.09), (3e-5, 0.6)])
def test_a_long_run_in_steps_of_any_size_costs_at_most_twice_the_better_engine(clock, size, learned, best):
    clock.learned, grid = learned, Grid.of(read_pattern("pulsar"))
    while grid.generation < 60_000:
        finish(stepping(grid, size))
    assert best * 0.99 <= clock.now <= 2 * best


@pytest.mark.parametrize("stalled", range(0, 1000, 128))
def test_one_stall_does_not_leave_a_board_on_the_slower_engine(clock, stalled, monkeypatch):
    clock.tiles, clock.learning, clock.learned = 1e-6, 1e-5, 1e-5
    stalls, advance = [0.004], Grid.advance

    def stalling(grid, generations):
        clock.now += stalls.pop() if stalls and grid.generation >= stalled and not grid.is_tree else 0
        advance(grid, generations)

    monkeypatch.setattr(Grid, "advance", stalling)
    finish(stepping(Grid.of(read_pattern("pulsar")), 10_000))
    assert clock.now < 0.004 + 2 * 0.01


def test_a_short_run_stays_on_tiles(clock):
    clock.tiles, grid = 2e-7, Grid.of(soup(1, side=16))
    finish(stepping(grid, 6000))
    assert clock.seen == 0


@pytest.mark.slow
def test_chaos_that_starts_on_hashlife_goes_to_tiles():
    grid = on_tree(soup(1, "34 Life", side=400))
    finish(stepping(grid, 3000))
    assert not grid.is_tree


def test_populations_are_exact_past_64_bits_and_generations_have_no_end():
    blocks = parse(tower("**$**$", 55))
    blocks.step(10**40)
    assert (blocks.population, blocks.generation) == (4**56, 10**40)


def test_coordinates_reach_a_quintillion_and_life_stops_whole_there():
    board = load("glider")
    with pytest.raises(LifewakeError, match="edge, ±1,000,000,000,000,000,000"):
        board.step(10**19)
    assert (board.population, board.cells().max()) == (5, 10**18)
    (board := Board()).set(-(10**18), 7)
    assert board.bounds == (-(10**18), 7, 1, 1)
    with pytest.raises(LifewakeError, match="limit"):
        board.set(10**18 + 1, 0)


@given(
    st.integers(0, 9), st.builds(Area, *[st.integers(-40, 40)] * 2, *[st.integers(0, 80)] * 2), st.booleans()
)
def test_an_area_is_counted_and_cleared_as_a_tree(seed, area, inside):
    grid = on_tree(soup(seed, side=70, colors=NAMED[: seed + 1]))
    cells = contents(grid)
    assert grid.population_in(area) == sum(map(area.holds, cells))
    grid.clear_area(area, inside)
    assert contents(grid) == {cell: color for cell, color in cells.items() if area.holds(cell) != inside}


@given(st.integers(0, 9), *[st.integers(-70, 70) | st.integers(-(10**15), 10**15)] * 2)
def test_a_tree_moves_by_any_distance(seed, dx, dy):
    grid = on_tree(pattern := soup(seed, colors=NAMED[seed % 7 :]))
    moved = Grid.of_tree(grid.tree().moved(dx, dy), WHITE, pattern)
    assert np.array_equal(moved.pattern().cells, grid.pattern().cells + (dx, dy))
    assert np.array_equal(moved.pattern().colors, grid.pattern().colors)


def test_a_vast_board_is_saved_as_a_tree_that_golly_continues(tmp_path, tool):
    board = gun_with_a_far_block()
    board.step(30 * 2**30)
    with pytest.raises(LifewakeError, match=r"more than the 50,000,000 .* save it as \.mc"):
        save(board, tmp_path / "a.rle")
    save(board, tmp_path / "a.mc.gz")
    command = [tool("bgolly"), "-a", "HashLife", "-m", str(board.generation + 64), "-o", tmp_path / "b.mc"]
    subprocess.run([*command, tmp_path / "a.mc.gz"], check=True, capture_output=True, timeout=60)
    ours, theirs = load(tmp_path / "a.mc.gz"), load(tmp_path / "b.mc")
    assert (ours.generation, ours.bounds, ours._grid.color_counts()) == (
        board.generation,
        board.bounds,
        board._grid.color_counts(),
    )
    board.step(64)
    assert (theirs.population, theirs.bounds) == (board.population, board.bounds)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.mc.gz", "b.mc"]


@settings(max_examples=25)
@given(
    st.integers(0, 99),
    PALETTES,
    st.sampled_from([*BLENDS, "smooth"]),
    st.sampled_from(["Life", "Life:T90,99"]),
    st.booleans(),
)
def test_a_macrocell_file_keeps_named_colors_from_either_engine(seed, colors, blend, rule, prefers_tree):
    grid = Grid.of(soup(seed, rule, colors=colors, blend=blend))
    if prefers_tree and not grid.need_for_tiles():
        grid.use_engine(TREE_ENGINE)
    text = grid_text(grid, MACROCELL, pytest.fail)
    again = parse_grid(text, pytest.fail)
    assert contents(again) == contents(parse_pattern(text, pytest.fail)) == contents(grid)
    assert (again.blend, again.caption, again.is_tree) == (blend, grid.caption, not grid.need_for_tiles())


def test_the_sample_of_a_colored_macrocell_file_opens_whole():
    grid = read_grid(str(COLORED_SAMPLE), pytest.fail)
    assert (grid.generation, grid.color_counts()) == (
        30 * 2**20,
        {"red": 4, "green": GUN_POPULATION + 5 * 2**20},
    )


@pytest.mark.parametrize(
    ("old", "new"), [("**$**$", "**$*$"), ("tree 1 ", "tree 9 "), ("tree 1 ", "tree x ")]
)
def test_colors_that_no_longer_fit_a_macrocell_file_are_dropped_with_a_notice(old, new):
    notices = []
    grid = parse_grid(COLORED_SAMPLE.read_text().replace(old, new, 1), notices.append)
    assert (list(grid.color_counts()), len(notices), grid.caption.comments) == (["white"], 1, ())
    assert "colors do not fit" in notices[0]


def test_hues_without_names_are_not_kept_in_a_macrocell_file():
    notices = []
    grid_text(Grid.of(soup(1, colors=(7, WHITE))), MACROCELL, notices.append)
    assert notices == ["Macrocell cannot keep the colors; RLE can"]


def test_golly_s_immigration_opens_as_a_tree_in_two_colors():
    nodes = "".join(f"{n + 1} {n} {n} {n} {n}\n" for n in range(1, 30))
    grid = parse_grid(f"[M2]\n#R Immigration\n1 1 2 2 0\n{nodes}", pytest.fail)
    assert (grid.blend, grid.color_counts()) == ("majority", {"red": 4**29, "blue": 2 * 4**29})


@pytest.mark.parametrize(
    "content", [tower("********$", 900), tower("*$", 70, "{0} 0 0 0"), tower("*$", 58, "{0} 0 0 0")]
)
def test_a_tree_that_is_too_wide_is_refused(content):
    with pytest.raises(LifewakeError, match="past the limit of ±1,000,000,000,000,000,000"):
        parse(content)


@pytest.mark.slow
def test_real_macrocell_files_are_the_same_as_trees_and_as_lists(corpus):
    files = [path for path in (corpus / "golly").glob("*.mc*") if path.stem != "wolfram22"]
    for path in files:
        tree, cells = (
            read_grid(str(path), lambda _notice: None),
            read_pattern(str(path), lambda _notice: None),
        )
        assert np.array_equal(tree.pattern().cells, cells.cells[np.lexsort(cells.cells.T)])
    assert files


def test_run_takes_an_engine_and_prints_rle(tmp_path):
    results = [
        lifewake("run", "acorn", "-g", 5206, "--engine", name, "-o", "-").stdout
        for name in ("tiles", "hashlife")
    ]
    assert (results[0] == results[1], parse(results[0]).population) == (True, 633)
    assert "smooth blend" in lifewake("run", "prism", "--engine", "hashlife", "--blend", "smooth").stderr
    Path(path := tmp_path / "a.mc").write_text(tower("*$", 30))
    assert json.loads(lifewake("run", path, "--at", "5,7", "--json").stdout)["bounds"][:2] == [5, 7]
