"""Both lattices against plain geometry: a cell is the places that are nearest to its center."""

import math
import random
from itertools import pairwise

import numpy as np
import pytest

from game.life.geometry.cells import Area, Box, as_array, as_set
from game.life.geometry.lattice import HEXAGONAL, SQUARE
from game.life.rules.neighborhoods import Neighborhood

pytestmark = pytest.mark.parametrize("lattice", [SQUARE, HEXAGONAL], ids=["square", "hexagonal"])
NEARBY = list(Area.around((0, 0), 14).cells())


def places(count=200):
    chance = random.Random(1)
    return [(chance.uniform(-4, 4), chance.uniform(-4, 4)) for _ in range(count)]


def test_a_place_is_in_the_cell_with_the_nearest_center(lattice):
    for place in places():
        assert lattice.cell_at(place) == min(NEARBY, key=lambda c: math.dist(lattice.center_of(c), place))
    far = (10**12, -(10**12))
    assert lattice.cell_at(lattice.center_of(far)) == far


def test_the_cells_that_touch_are_the_rule_s_neighbors(lattice):
    neighborhood = Neighborhood.HEXAGONAL if lattice is HEXAGONAL else Neighborhood.MOORE
    touching = {c for c in NEARBY if any(lattice.gap_to(c, at) < 1e-6 for at in lattice.corners_of((0, 0)))}
    assert touching - {(0, 0)} == set(neighborhood.offsets) == set(lattice.neighbors((0, 0)))


def test_the_gap_to_a_cell_is_to_its_outline(lattice):
    rim = np.concatenate([np.linspace(*edge, 200) for edge in lattice.outline([(1, -1)])])
    for place in places():
        expected = 0 if lattice.cell_at(place) == (1, -1) else np.hypot(*(rim - place).T).min()
        assert lattice.gap_to((1, -1), place) == pytest.approx(expected, abs=0.005)


def test_a_line_is_unbroken_and_straight(lattice):
    for end in NEARBY[1::2]:
        cells = lattice.line((0, 0), end)
        assert {cells[0], cells[-1]} == {(0, 0), end}
        assert all(after in lattice.neighbors(before) for before, after in pairwise(cells))
        dx, dy = lattice.place_of(end)
        assert all(abs(x * dy - y * dx) <= 0.51 * math.hypot(dx, dy) for x, y in map(lattice.place_of, cells))


def test_an_area_has_every_center_that_it_is_asked_for(lattice):
    centers = lattice.centers_of(as_array(NEARBY))
    for index, place in enumerate(places()):
        distance, box = index / 30, Box(*place, index / 50, index / 70)
        near = as_array(NEARBY)[np.hypot(*(centers - place).T) <= distance]
        inside = as_array(NEARBY)[((centers >= place) & (centers <= box.corners[2])).all(axis=1)]
        assert all(map(lattice.area_near(place, distance).holds, as_set(near)))
        assert all(map(lattice.area_over(box).holds, as_set(inside)))


def test_turning_and_flipping_move_what_is_drawn(lattice):
    def drawn(cells):
        return np.array([complex(*lattice.place_of(cell)) for cell in cells])

    cells, angle = as_array(NEARBY), math.tau / len(lattice.sides)
    assert drawn(lattice.turned(cells)) == pytest.approx(drawn(cells) * np.exp(1j * angle))
    assert drawn(lattice.turned(cells, -1)) == pytest.approx(drawn(cells) * np.exp(-1j * angle))
    assert drawn(lattice.flipped(cells)) == pytest.approx(-drawn(cells).conj())
