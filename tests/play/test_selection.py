import numpy as np
import pytest

from game.life.colors import CODES
from game.life.geometry import Area
from game.life.pattern import Pattern
from game.play.editing import Symmetry, brushed, random_fill, rectangle
from game.play.history import Snapshot
from game.play.sandbox import Sandbox
from game.play.selection import Selection
from tests.pictures import cells_in, contents, grid_with

START = "rb..g\nr...g"


@pytest.mark.parametrize(
    ("deed", "expected"),
    [
        (Selection.delete, "....g\n....g"),
        (Selection.delete_outside, "rb\nr."),
        (lambda selection: selection.recolor(CODES["yellow"]), "yy..g\ny...g"),
        (lambda selection: selection.transform(Pattern.flipped), ".br.g\n..r.g"),
        (lambda selection: selection.transform(Pattern.turned), "rr..g\n.b..g"),
        (lambda selection: selection.move(selection.contents(), (3, 0)), "...rb\n...rg"),
    ],
)
def test_each_change_is_one_step_of_undo(deed, expected):
    sandbox = Sandbox(Snapshot(grid_with(cells_in(START))))
    selection = Selection(sandbox)
    selection.area = Area(0, 0, 3, 2)
    deed(selection)
    assert contents(sandbox.grid) == cells_in(expected)
    sandbox.undo()
    assert contents(sandbox.grid) == cells_in(START)


@pytest.mark.parametrize("area", [Area(-1, 0, 3, 2), Area(0, -3, 2, 7), Area(-(10**9), -5, 2 * 10**9, 9)])
def test_four_turns_come_back(area):
    sandbox = Sandbox(Snapshot(grid_with(cells_in("rb\nr."))))
    selection = Selection(sandbox)
    selection.area = area
    for _ in range(4):
        selection.transform(Pattern.turned)
    assert (selection.area, contents(sandbox.grid)) == (area, cells_in("rb\nr."))


@pytest.mark.parametrize(
    ("symmetry", "images"),
    [
        (Symmetry.NONE, set()),
        (Symmetry.MIRROR, {"across"}),
        (Symmetry.BOTH_MIRRORS, {"across", "half"}),
        (Symmetry.HALF_TURN, {"half"}),
        (Symmetry.QUARTER_TURN, {"half", "quarter"}),
    ],
)
def test_a_random_fill_has_its_density_colors_and_symmetry(symmetry, images):
    area, grid = Area(-7, 3, 81, 81), grid_with({})
    grid.apply(random_fill(area, 0.3, [CODES["red"], CODES["blue"]], symmetry, seed=1))
    picture = grid.picture(area)
    found = {"across": picture[:, ::-1], "half": np.rot90(picture, 2), "quarter": np.rot90(picture)}
    assert {name for name, image in found.items() if (image == picture).all()} == images
    assert grid.population / 81**2 == pytest.approx(0.3, abs=0.04)
    assert grid.color_counts().keys() == {"red", "blue"}


def test_brushes_and_rectangles():
    assert [len(brushed([(0, 0)], size)) for size in (1, 3, 5)] == [1, 9, 21]
    assert set(rectangle((3, 2), (0, 0))) == cells_in("rrrr\nr..r\nrrrr").keys()
