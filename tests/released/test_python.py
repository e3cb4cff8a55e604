"""The Python API of the first release. Later releases may add names and optional arguments."""

import inspect

import numpy as np
import pytest

import game
from game import Board, LifewakeError, load, save

REQUIRED = inspect.Parameter.empty
SIGNATURES = [
    (Board, {"rule": "B3/S23", "blend": None}),
    (Board.set, {"self": REQUIRED, "x": REQUIRED, "y": REQUIRED, "color": "white"}),
    (Board.remove, {"self": REQUIRED, "x": REQUIRED, "y": REQUIRED}),
    (Board.color_at, {"self": REQUIRED, "x": REQUIRED, "y": REQUIRED}),
    (Board.step, {"self": REQUIRED, "generations": 1}),
    (Board.cells, {"self": REQUIRED}),
    (load, {"pattern": REQUIRED}),
    (save, {"board": REQUIRED, "path": REQUIRED}),
]


def test_the_names_are_exported():
    assert {"Board", "LifewakeError", "load", "save"} <= set(game.__all__)
    assert issubclass(LifewakeError, Exception)


@pytest.mark.parametrize(("function", "released"), SIGNATURES, ids=[each.__name__ for each, _ in SIGNATURES])
def test_arguments_keep_their_names_order_and_defaults(function, released):
    signature = inspect.signature(function)
    first = list(signature.parameters.values())[: len(released)]
    assert [(each.name, each.default) for each in first] == list(released.items())
    assert {each.kind for each in first} == {inspect.Parameter.POSITIONAL_OR_KEYWORD}
    signature.bind(**released)  # This raises if a later argument is required.


def test_values_keep_their_types():
    board = Board()
    board.set(3, -1, "red")
    board.set(-2, 4)
    values = [board.rule, board.blend, board.generation, board.population, board.color_at(3, -1)]
    assert values == ["B3/S23", "wheel", 0, 2, "red"]
    assert list(map(type, values)) == [str, str, int, int, str]
    assert (board.cells().dtype, board.cells().tolist()) == (np.int64, [[3, -1], [-2, 4]])


def test_colors_and_blends_keep_their_names():
    colors, board = ["red", "orange", "yellow", "green", "blue", "violet", "white"], Board()
    for x, color in enumerate(colors):
        board.set(x, 0, color)
    assert [board.color_at(x, 0) for x in range(8)] == [*colors, None]
    blends = ["wheel", "smooth", "majority", "quadlife"]
    assert [Board(blend=blend).blend for blend in blends] == blends


def test_a_board_stays_a_key_while_it_changes():
    first, second = Board(), Board()
    names = {first: "first", second: "second"}
    first.set(0, 0)
    first.step()
    assert (names[first], names[second]) == ("first", "second")


@pytest.mark.parametrize("kind", [str, lambda path: path], ids=["str", "Path"])
def test_a_saved_board_keeps_what_its_file_had(tmp_path, kind):
    lines = ["#N Bar", "#O Ada", "#C Three cells.", "#C lifewake:1 health on", "#C lifewake:1 hardy on"]
    lines.append("x = 3, y = 1, rule = B36/S23")
    (tmp_path / "a.rle").write_text("\n".join([*lines, "3o!"]))
    save(load(kind(tmp_path / "a.rle")), kind(tmp_path / "b.rle"))
    assert set(lines) <= set((tmp_path / "b.rle").read_text().splitlines())


def test_lifewake_threads_is_read_and_changes_no_result(monkeypatch, tmp_path):
    (wide := tmp_path / "blinkers.rle").write_text(("3o61b" * 30 + "64$") * 30 + "!")  # Small boards use one.
    results = []
    for threads in ("1", "2"):
        monkeypatch.setenv("LIFEWAKE_THREADS", threads)
        (board := load(wide)).step(201)
        results.append(board.cells().tolist())
    assert results[0] == results[1]
    monkeypatch.setenv("LIFEWAKE_THREADS", "many")
    with pytest.raises(LifewakeError, match="LIFEWAKE_THREADS"):
        load(wide).step(201)
