"""The sandbox's tools on hexagons and at a grid's edge, judged by what the window shows."""

import numpy as np

from game.life.edits import paint
from game.life.geometry.cells import Area
from game.life.geometry.lattice import HEXAGONAL
from game.life.grid import Grid
from game.life.rules.parsing import parse_rule
from game.sim.vectors import Vec2d
from tests.pictures import contents


def empty_sandbox(game, rule):
    game.window.navigation.sandbox(Grid(rule=parse_rule(rule)).pattern())
    game.wait(0.1)
    return game.scene.sandbox


def test_a_click_lights_the_hexagon_under_it_even_at_a_corner(game):
    sandbox, camera = empty_sandbox(game, "B2/S34H"), game.scene.view.camera
    cells = [(3 * index - 8, index - 3) for index in range(6)]
    points = [
        Vec2d(*corner) * 0.8 * camera.zoom + camera.middle_of(cell)
        for cell, corner in zip(cells, HEXAGONAL.corners, strict=True)
    ]
    for point in points:
        game.point(point)
        game.send("click", 1)
    assert contents(sandbox.grid).keys() == set(cells)
    assert "x 7   y 2" in game.words
    game.wait(0.5)
    assert all(game.color_seen(cell)[0] > 200 for cell in cells)


def test_what_is_outlined_is_what_is_deleted_after_a_turn(game):
    sandbox, camera = empty_sandbox(game, "B2/S34H"), game.scene.view.camera
    game.key("v")
    game.drag((-6, -3), (6, 3))
    game.key("period")
    field, picture = list(Area.around((0, 0), 9).cells()), game.screenshot()
    washed = {cell for cell in field if picture[(*game.pixel(camera.middle_of(cell))[::-1], 1)] > 28}
    sandbox.apply(paint(field, 1))
    game.key("Delete")
    assert set(field) - contents(sandbox.grid).keys() == washed
    assert len(washed) == 67


def test_fit_centers_hexagons_and_a_change_of_rule_keeps_the_character_in_view(game):
    sandbox, camera = empty_sandbox(game, "B2/S34H"), game.scene.view.camera
    column = [(500 + y // 2, 900 + y) for y in range(60)]
    sandbox.apply(paint(column, 1))
    game.press("Fit")
    free, middles = game.scene.editor.layout.free_area, np.array([camera.middle_of(cell) for cell in column])
    assert np.allclose(middles.mean(axis=0), free.center, atol=2)
    assert np.ptp(middles[:, 1]) > 0.8 * free.height

    game.point_at((512, 930))
    game.key("c")
    game.wait(1)
    for change in (lambda: sandbox.set_rule(parse_rule("B3/S23")), lambda: game.key("ctrl+z")):
        change()
        game.wait(0.1)
        assert sandbox.world.lattice.cell_at(sandbox.player.character.position) == (512, 930)
        assert free.holds(camera.to_screen(sandbox.player.character.position))
    assert sandbox.grid.rule.is_hexagonal


def test_drawing_outside_a_plane_says_why_nothing_happened(game):
    sandbox = empty_sandbox(game, "B3/S23:P10,8")
    game.click((9, 0))
    assert "Nothing can be drawn outside this 10 × 8 plane." in game.words
    game.drag((9, 0), (3, 0))
    assert contents(sandbox.grid).keys() == {(3, 0), (4, 0)}
