import json
import re
import signal
import subprocess
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from game.cli.watch import following
from game.life.geometry.cells import Area
from tests.cli.command import lifewake
from tests.cli.pty_session import in_terminal

pytestmark = pytest.mark.slow

LEAVE = "\x1b[?25h\x1b[?1049l"
COLOR = r"\x1b\[[\d;]*m"


def rows_of(text):
    """What each row of the screen last showed, without its colors."""
    drawn = re.sub(rf"{COLOR}|\x1b\[2K", "", text)
    return {int(row): line for row, line in re.findall(r"\x1b\[(\d+);1H([^\x1b]*)", drawn)}


@pytest.mark.parametrize(
    ("variables", "colors", "glider"),
    [
        ({"COLORTERM": "truecolor"}, {"2"}, ["▀▄", "▀▀▀"]),
        ({}, {"5"}, ["▀▄", "▀▀▀"]),
        ({"COLORTERM": "truecolor", "NO_COLOR": "1"}, set(), ["▀▄", "▀▀▀"]),
        ({"PYTHONIOENCODING": "ascii"}, {"5"}, ["'.", "'''"]),
    ],
)
def test_it_draws_a_glider_as_well_as_the_terminal_can(variables, colors, glider):
    with in_terminal("run", "glider", "-g", 4, "--watch", **variables) as session:
        assert session.exit_status() == 0
        assert session.echoes
    animation, after = session.text.split(LEAVE)
    *picture, status = (line for _, line in sorted(rows_of(animation).items()))
    assert [len(line) for line in picture] == [70] * 19
    assert [line.strip() for line in picture if line.strip()] == glider
    assert "Generation 4 of 4   Population 5" in status
    assert set(re.findall(r"[\[;]38;([25]);", animation)) == colors
    assert "Generation  4" in after


def test_it_follows_a_resize_and_runs_until_ctrl_c():
    with in_terminal("run", "acorn", "--watch") as session:
        session.wait_for("Generation 3 ")
        assert not session.echoes
        session.resize(100, 30)
        session.wait_for("\x1b[30;1H")
        assert {len(rows_of(session.text)[row]) for row in (1, 29)} == {100}
        session.press_ctrl_c()
        assert session.exit_status() == 130
        assert session.echoes
    assert session.text.split(LEAVE)[1] == "lifewake: interrupted\r\n"


def test_the_screen_comes_back_when_it_is_terminated():
    with in_terminal("run", "acorn", "--watch") as session:
        session.wait_for("Population")
        session.process.terminate()
        assert session.exit_status() == 128 + signal.SIGTERM
    assert session.text.endswith(LEAVE)


def test_the_screen_comes_back_before_an_error_is_told():
    with in_terminal("run", "glider", "--watch", "--engine", "tiles", "--at", f"{10**12 - 3},0") as session:
        assert session.exit_status() == 1
    assert "the board's edge" in session.text.split(LEAVE)[1]


def test_piped_json_stays_clean_while_the_terminal_shows_the_run(tmp_path):
    arguments = ("run", "glider", "-g", 4, "--watch", "--json", "-o", tmp_path / "run.gif")
    with in_terminal(*arguments, stdout=subprocess.PIPE) as session:
        assert session.exit_status() == 0
        assert json.load(session.process.stdout)["generation"] == 4
    assert "Generation 4 of 4" in session.text
    with Image.open(tmp_path / "run.gif") as gif:
        assert gif.n_frames == 5


def test_with_no_terminal_it_only_runs():
    result = lifewake("run", "glider", "-g", 4, "--watch", "--json")
    assert json.loads(result.stdout)["generation"] == 4
    assert "needs a terminal" in result.stderr


places, sides = st.integers(-(10**12), 10**12), st.integers(1, 10**12) | st.integers(1, 200)


@given(st.lists(st.builds(Area, places, places, sides, sides)), st.integers(2, 300), st.integers(2, 300))
def test_the_view_always_fills_the_screen_and_holds_the_pattern(run, width, height):
    view = None
    for bounds in run:
        view = following(view, bounds, width, height)
        assert view.dots[2:] == (width, height)
        assert view.dots.contains(bounds.in_blocks(view.shift))
        assert following(view, bounds, width, height) == view


def test_rows_of_hexagons_lie_half_a_cell_apart(tmp_path):
    (tmp_path / "ring.rle").write_text("x = 3, y = 3, rule = B/S2H\n2o$obo$b2o!\n")
    with in_terminal("run", tmp_path / "ring.rle", "-g", 1, "--watch") as session:
        assert session.exit_status() == 0
    *picture, _ = (line for _, line in sorted(rows_of(session.text.split(LEAVE)[0]).items()))
    ring = textwrap.dedent("\n".join(line.rstrip() for line in picture if line.strip()))
    assert ring.splitlines() == [" ████", "██  ██", " ████"]
