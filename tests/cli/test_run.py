import json
import subprocess
import sys

import pytest
from PIL import Image

from game import load, save
from tests.cli.command import lifewake


def facts(*arguments, stdin=""):
    return json.loads(lifewake("run", *arguments, "--json", stdin=stdin).stdout)


def test_json_for_a_glider_far_from_the_origin():
    assert facts("glider", "-g", 8, "--at", "-1000000000,7") == {
        "generation": 8,
        "population": 5,
        "bounds": [-999_999_998, 9, 3, 3],
        "rule": "B3/S23",
        "blend": "wheel",
        "colors": {"white": 5},
    }


def test_an_empty_board_has_no_bounds():
    result = facts("-", "-g", 1, stdin="2o!")
    assert (result["population"], result["bounds"], result["colors"]) == (0, None, {})


def test_colors_and_the_generation_carry_on_through_a_saved_file(tmp_path):
    blinker, saved = "#C lifewake:1 colors 2rb\n3o!", tmp_path / "out.rle"
    assert facts("-", "-g", 1, "--blend", "majority", stdin=blinker)["colors"] == {"red": 3}
    assert "2 violet" in lifewake("run", "-", "-g", 1, "-o", saved, stdin=blinker).stdout
    assert (facts(saved)["generation"], facts(saved)["colors"]) == (1, {"red": 1, "violet": 2})


def test_a_png_shows_the_last_generation_and_a_gif_the_whole_run(tmp_path):
    for name in ("run.png", "run.gif"):
        assert facts("acorn", "-g", 6, "-o", tmp_path / name) == facts("acorn", "-g", 6)
    board = load("acorn")
    board.step(6)
    save(board, tmp_path / "saved.png")
    assert (tmp_path / "run.png").read_bytes() == (tmp_path / "saved.png").read_bytes()
    with Image.open(tmp_path / "run.gif") as gif:
        assert gif.n_frames == 7


def test_a_folder_in_the_way_is_found_before_the_run(tmp_path):
    (tmp_path / "out.png").mkdir()
    assert "it is a folder" in lifewake("run", "glider", "-g", 10**11, "-o", tmp_path / "out.png").stderr


def test_the_rule_flag_overrides_the_file():
    assert facts("-", "--rule", "23/3", stdin="x = 3, y = 1, rule = B36/S23\n3o!")["population"] == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["acron"], "did you mean acorn?"),
        (["-"], "standard input: line 2: unexpected 'q'"),
        (["glider", "--at", "5"], "--at takes two whole numbers"),
        (["glider", "-g", "-3"], "from 0 up"),
        (["glider", "--rule", "B0/S8"], "B0/S8"),
        (["glider", "--blend", "mud"], "mud"),
        (["glider", "-o", "out.doc"], "out.doc"),
        (["glider", "-g", 10**11, "-o", "nowhere/out.gif"], "there is no folder nowhere"),
        (["glider", "--watch"], "needs a terminal"),
        (["glider", "--watch", "-o", "out.gif"], "never ends"),
        (["\x1b[2J"], r"\x1b[2J"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause):
    result = lifewake("run", *arguments, stdin="o$\nq!")
    assert (result.returncode, result.stdout) == (1, "")
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_help_imports_neither_numba_nor_arcade():
    command = [sys.executable, "-X", "importtime", "-m", "game", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "run" in result.stdout
    assert "typer" in result.stderr
    assert "numba" not in result.stderr
    assert "arcade" not in result.stderr
