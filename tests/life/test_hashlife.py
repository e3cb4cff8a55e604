"""HashLife against the tiles and the plain reference, and the choice between the two engines."""

import json
import pickle
import subprocess
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import Board, LifewakeError, load, parse, save
from game.board import locked_grid
from game.formats.files import read_grid, read_pattern
from game.jobs import finish
from game.life.color.codes import DEAD, WHITE
from game.life.geometry.cells import Area
from game.life.grid import TREE_ENGINE, Grid
from game.life.hashlife import heap
from game.life.limits import MemoryLimit
from game.life.pattern import Pattern
from game.life.rules.parsing import parse_rule
from game.life.stepping import stepping
from tests import reference
from tests.cli.command import lifewake
from tests.formats.test_refusing import tower
from tests.pictures import contents, edit_of

RULES = ["Life", "HighLife", "Seeds", "B1/S01234V", "B24/S35H", "Just Friends", "Snowflakes", "B/S012345678"]
PLACES = st.tuples(st.integers(-70, 70), st.integers(-70, 70))
GUN_POPULATION = 36  # It gains five cells every 30 generations.


def soup(seed, rule="Life", side=40, corner=(-31, -9)):
    cells = np.argwhere(np.random.default_rng(seed).random((side, side)) < 0.35) + corner
    return Pattern(cells, np.full(len(cells), WHITE, np.uint8), rule=parse_rule(rule))


def on_tree(pattern, limit=None):
    grid = Grid.of(pattern)
    grid.use_engine(TREE_ENGINE)
    grid.memory_limit = limit or MemoryLimit()
    return grid


def is_on_tree(board):
    with locked_grid(board) as grid:
        return grid.is_tree


@settings(max_examples=40)
@given(
    st.integers(0, 99),
    st.sampled_from(RULES),
    st.lists(
        st.integers(0, 70) | st.dictionaries(PLACES, st.sampled_from([WHITE, DEAD])) | st.sampled_from(RULES),
        max_size=5,
    ),
)
def test_both_engines_agree_through_steps_edits_and_changes_of_rule(seed, rule, actions):
    tiles, tree = Grid.of(soup(seed, rule)), on_tree(soup(seed, rule), MemoryLimit(400_000))
    for action in actions:
        for grid in (tiles, tree):
            if isinstance(action, int):
                grid.step(action)
            elif isinstance(action, str):
                grid.rule = parse_rule(action)
            else:
                grid.apply(edit_of(action))
        assert (tree.is_tree, tree.population, tree.bounds) == (True, tiles.population, tiles.bounds)
        assert np.array_equal(tree.pattern().cells, tiles.pattern().cells)


@pytest.mark.parametrize("rule", RULES)
def test_it_agrees_with_the_reference(rule):
    grid = on_tree(soup(1, rule, side=12, corner=(-6, -6)))
    cells = dict.fromkeys(contents(grid), (WHITE, 0, 0))
    grid.step(19)
    for _ in range(19):
        cells = reference.step_any(cells, grid.rule, grid.blend, frozenset(), False)
    assert contents(grid).keys() == cells.keys()


@pytest.mark.parametrize(("generations", "keeps_results"), [(2999, {True}), (4096, {True, False})])
def test_a_small_memory_forces_collections_and_changes_nothing(generations, keeps_results, monkeypatch):
    collections, collect = [], heap.collect
    monkeypatch.setattr(heap, "collect", lambda *given: (collections.append(given[2]), collect(*given)))
    tiles, tree = Grid.of(soup(3, side=100)), on_tree(soup(3, side=100), MemoryLimit(60_000))
    for grid in (tiles, tree):
        grid.step(generations)
    assert (set(collections), tree.memory <= 60_000) == (keeps_results, True)
    assert np.array_equal(tree.pattern().cells, tiles.pattern().cells)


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


def test_nobody_has_to_choose_and_one_color_is_kept():
    board = Board()
    for x, y in load("gosper-glider-gun").cells().tolist():
        board.set(x, y, "green")
    board.set(-99, -99, "red")  # It dies, and the board then has one color again.
    board.step(30 * 10**16)
    assert (board.population, type(board.population)) == (GUN_POPULATION + 5 * 10**16, int)
    assert board.color_at(0, 4) == pickle.loads(pickle.dumps(board)).color_at(0, 4) == "green"
    for refused, cause in (
        (board.cells, "too many to list"),
        (lambda: board.set(0, 0, "red"), "A second color"),
    ):
        with pytest.raises(LifewakeError, match=cause):
            refused()


def test_a_second_color_takes_a_small_board_back_to_tiles():
    board = load("acorn")
    board.step(10**7)
    assert is_on_tree(board)
    board.set(10**5, 0, "red")
    assert (is_on_tree(board), board.population) == (False, 634)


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
    grid = on_tree(soup(seed, side=70))
    cells = contents(grid)
    assert grid.population_in(area) == sum(map(area.holds, cells))
    grid.clear_area(area, inside)
    assert list(contents(grid)) == [cell for cell in cells if area.holds(cell) != inside]


@given(st.integers(0, 9), *[st.integers(-70, 70) | st.integers(-(10**15), 10**15)] * 2)
def test_a_tree_moves_by_any_distance(seed, dx, dy):
    grid = on_tree(pattern := soup(seed))
    moved = Grid.of_tree(grid.tree().moved(dx, dy), WHITE, pattern)
    assert np.array_equal(moved.pattern().cells, grid.pattern().cells + (dx, dy))


def test_a_vast_board_is_saved_as_a_tree_that_golly_continues(tmp_path, tool):
    board = Board()
    for x, y in load("gosper-glider-gun").cells().tolist():
        board.set(x, y, "blue")
    board.step(30 * 2**30)
    with pytest.raises(LifewakeError, match=r"more than the 50,000,000 .* save it as \.mc"):
        save(board, tmp_path / "a.rle")
    save(board, tmp_path / "a.mc.gz")
    command = [tool("bgolly"), "-a", "HashLife", "-m", str(board.generation + 64), "-o", tmp_path / "b.mc"]
    subprocess.run([*command, tmp_path / "a.mc.gz"], check=True, capture_output=True, timeout=60)
    ours, theirs = load(tmp_path / "a.mc.gz"), load(tmp_path / "b.mc")
    assert (ours.generation, ours.bounds, ours.color_at(0, 4)) == (board.generation, board.bounds, "blue")
    board.step(64)
    assert (theirs.population, theirs.bounds) == (board.population, board.bounds)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.mc.gz", "b.mc"]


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
    assert "several colors" in lifewake("run", "prism", "--engine", "hashlife").stderr
    Path(path := tmp_path / "a.mc").write_text(tower("*$", 30))
    assert json.loads(lifewake("run", path, "--at", "5,7", "--json").stdout)["bounds"][:2] == [5, 7]
