"""The gray cells of LifeHistory and LifeSuper are never alive, and nothing survives beside one."""

import pickle
import subprocess
from pathlib import Path

import numpy as np
import pytest

from game import Board, LifewakeError, census, identify, load, parse, save
from game.life.geometry.cells import Area, as_set
from game.life.grid import TREE_ENGINE
from game.life.rules.parsing import parse_rule
from tests.cli.command import lifewake

WALL = Path(__file__).parents[1] / "formats/samples/gray-wall.rle"
LETTERS = ".ABCDEF"


def soup(seed, width, height, rule):
    """A diagram with every state, about the origin."""
    states = np.random.default_rng(seed).choice(
        7, (height, width), p=[0.5, 0.3, 0.05, 0.05, 0.05, 0.04, 0.01]
    )
    body = "$\n".join("".join(LETTERS[state] for state in row) for row in states)
    return f"#CXRLE Pos={-(width // 2)},{-(height // 2)}\nx = {width}, y = {height}, rule = {rule}\n{body}!\n"


def live_and_gray(board):
    """The live cells, counted from the first gray cell, since bgolly writes no position."""
    marks = board._grid.marks
    gray = marks.cells[marks.states == 6]
    return as_set(board.cells() - gray[0]), as_set(gray - gray[0])


@pytest.mark.parametrize("generations", [1, 2, 301])
@pytest.mark.parametrize(
    ("width", "height", "grid"), [(150, 140, ""), (20, 20, ""), (70, 128, ":T70,128"), (65, 40, ":P65,40")]
)
def test_a_soup_runs_as_in_golly(tool, tmp_path, width, height, grid, generations):
    (tmp_path / "in.rle").write_text(text := soup(generations, width, height, f"LifeHistory{grid}"))
    rules = Path(tool("bgolly")).resolve().parents[1] / "share/golly/Rules"
    command = ["bgolly", "-a", "RuleLoader", "-s", f"{rules}/", "-m", str(generations), "-o", "out.rle"]
    subprocess.run([*command, "in.rle"], cwd=tmp_path, check=True, capture_output=True)
    theirs = parse((tmp_path / "out.rle").read_text().replace(grid, ""))
    for rule in ("LifeHistory", "LifeSuper"):
        ours = parse(text.replace("LifeHistory", rule))
        ours.step(generations)
        assert live_and_gray(ours) == live_and_gray(theirs)


@pytest.mark.parametrize("core", ["B36/S23", "B2/S34H", "B13/S012V", "B2-a/S12"])
def test_under_another_rule_only_its_own_neighbors_are_beside_a_gray_cell(core):
    board = parse(soup(1, 70, 70, "LifeHistory"))
    board._grid.rule = rule = parse_rule(core)
    gray = as_set(board._grid.marks.cells[board._grid.marks.states == 6])
    beside = {(x + dx, y + dy) for x, y in gray for dx, dy in rule.neighborhood.offsets}
    for _ in range(6):
        (plain := Board(core)).paste(Board.from_array(board.to_array()), at=board.bounds[:2])
        doomed = as_set(board.cells()) & beside
        board.step()
        plain.step()
        assert as_set(board.cells()) == as_set(plain.cells()) - gray - doomed


@pytest.mark.parametrize(("state", "is_born"), [(".", True), ("J", True), ("H", False), ("N", False)])
def test_some_marks_of_lifesuper_spend_a_generation_vanishing_beside_a_gray_cell(state, is_born):
    board = parse(f"x = 3, y = 3, rule = LifeSuper\n3A$.{state}$.F!")
    board.step()
    assert (board.color_at(1, 1) is not None) == is_born
    assert not set("GHMN") & set(board.to_rle().splitlines()[-1])


def reopened(suffix):
    def reopen(board, folder):
        save(board, folder / f"saved{suffix}")
        return load(folder / f"saved{suffix}")

    return reopen


def pasted(board, _):
    (other := Board()).paste(board, at=(-70, 9), turn=1, flip=True)
    return other


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "carry",
    [lambda board, _: pickle.loads(pickle.dumps(board)), reopened(".rle"), reopened(".mc"), pasted],
)
def test_the_wall_kills_the_glider_wherever_the_board_goes(tmp_path, carry):
    board = load(WALL)
    board.step(3)
    board = carry(board, tmp_path)
    assert board.population == 5
    board.step(10**12)
    assert board.population == 0


def test_a_forecast_sees_the_gray_cells():
    grid = load(WALL)._grid
    part = grid.crop(Area(-5, -5, 30, 30))
    part.step(60)
    assert part.population == 0


def test_a_cell_that_is_set_takes_the_place_of_a_gray_one():
    board = parse("x = 2, y = 2, rule = LifeHistory\n2A$AF!")
    board.set(1, 1)
    board.step(9)
    assert (board.population, board._grid.marks) == (4, None)
    board._grid.use_engine(TREE_ENGINE)


def test_what_cannot_have_gray_cells_refuses_them_by_name(tmp_path):
    board, dying = load(WALL), Board("345/2/4")
    dying.paste(board)
    for call in (
        lambda: board._grid.use_engine(TREE_ENGINE),
        lambda: save(board, tmp_path / "a.cells"),
        lambda: save(board, tmp_path / "a.lif"),
        lambda: save(dying, tmp_path / "a.mc"),
        dying.to_rle,
    ):
        with pytest.raises(LifewakeError, match="gray cells"):
            call()
    assert not list(tmp_path.glob("a.*"))


def test_identify_and_census_see_the_gray_cells():
    assert identify(load(WALL))["kind"] == "other"
    leaving = parse("x = 9, y = 9, rule = LifeHistory\nF4$5.A$6.A$4.3A!")
    assert (identify(leaving)["period"], census(leaving)) == (4, {"glider": 1})
    for grid in ("", ":T30,9"):
        blocks = parse(f"x = 24, y = 2, rule = LifeHistory{grid}\n2A10.2A$2AF9.2A!")
        assert census(blocks) == {"block": 1, "other": 1}
    # The gray cell is on the seam of the torus, beside the block across it.
    across = parse("#CXRLE Pos=-5,0\nx = 10, y = 2, rule = LifeHistory:T10,10\n2A7.F$2A!")
    assert (identify(across)["kind"], census(across)) == ("other", {"other": 1})


@pytest.mark.slow
def test_the_commands():
    result = lifewake("run", WALL, "-g", 60, "--json")
    assert ('"population": 0' in result.stdout, result.stderr) == (True, "")
    assert lifewake("census", WALL, "-g", 60, "--json").stdout == "{}\n"
    assert "It dies at generation" in lifewake("identify", WALL).stdout
    for refused in (["run", WALL, "--engine", "hashlife"], ["serve", WALL]):
        assert "gray cells" in lifewake(*refused).stderr
