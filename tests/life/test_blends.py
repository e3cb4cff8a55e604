from itertools import product

import pytest

from game import Board
from game.life.color.codes import CODES, name_of
from tests import reference
from tests.pictures import grid_with


def newborn(parents, blend):
    board = Board(blend=blend)
    for x, color in enumerate(parents):
        board.set(x, 0, color)
    board.step()
    return board.color_at(1, -1)


@pytest.mark.parametrize(
    ("blend", "parents", "child"),
    [
        ("wheel", "red red blue", "violet"),
        ("wheel", "yellow yellow blue", "green"),
        ("wheel", "red yellow blue", "white"),
        ("wheel", "orange orange green", "yellow"),
        ("wheel", "red white white", "red"),
        ("wheel", "red orange white", "orange"),
        ("wheel", "red green white", "white"),
        ("majority", "red red blue", "red"),
        ("majority", "white white blue", "white"),
        ("majority", "red white blue", "violet"),
        ("quadlife", "red yellow green", "blue"),
        ("quadlife", "red blue blue", "blue"),
    ],
)
def test_the_stated_mixes(blend, parents, child):
    assert newborn(parents.split(), blend) == child


@pytest.mark.parametrize("blend", reference.BLENDS)
def test_every_three_parents(blend):
    trios = list(product(CODES.values(), repeat=3))
    grid = grid_with(
        {(x, 5 * y): color for y, trio in enumerate(trios) for x, color in enumerate(trio)}, blend
    )
    grid.step()
    assert [grid.color_at((1, 5 * y - 1)) for y in range(len(trios))] == list(
        map(reference.BLENDS[blend], trios)
    )


def test_smooth_keeps_the_hue_between_two_names():
    grid = grid_with({(0, 0): CODES["red"], (1, 0): CODES["red"], (2, 0): CODES["yellow"]}, "smooth")
    grid.step()
    assert grid.color_at((1, 1)) == CODES["red"] + 20
    assert [name_of(CODES["red"] + past) for past in (19, 20, 60, 61, 220, 221)] == [
        *("red", "orange", "orange", "yellow", "violet", "red")
    ]
