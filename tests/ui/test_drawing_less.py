"""What a frame copies or leaves out, to save time, never shows."""

import numpy as np
import pytest

from game.life.edits import erase
from game.life.geometry.cells import as_set
from game.modes.campaign.stages import find_stage
from game.ui import theme
from game.ui.render.camera import Camera
from tests.ui.easel import shown_in


@pytest.fixture
def level(game):
    game.window.navigation.level(find_stage("4-2"))
    game.wait(0.3)
    grid = game.scene.world.grid
    grid.apply(erase(as_set(grid.pattern().cells)))  # Their glow falls on walls only in a backdrop.
    game.wait(2)
    return game.scene


def copied_and_fresh(game, zones):
    """The same view with the backdrop and without it."""
    level, painter = game.scene, game.window.painter
    view, frames = level.view, []
    view.camera = view._backdrop.aligned(view.camera)
    for bounds in (level.bounds, level.bounds, None):
        view.draw(level.world, zones=zones, bounds=bounds)
        painter.flush()
        frames.append(shown_in(game.window).astype(int))
        painter.word_rects.clear()
    return frames[1:]


def assert_alike(first, second):
    assert np.ptp(first) > 15
    assert np.abs(first - second).max() <= 3


@pytest.mark.parametrize("size", [(1280, 720), (1003, 611)])
def test_the_backdrop_shows_what_drawing_afresh_would_wherever_the_camera_goes(game, level, size):
    game.resize(*size)
    x, y = level.bounds.center
    for way, zoom in ((0, 24), (3.37, 24), (900, 24), (-2, 17.3)):
        level.view.camera = Camera(game.window.painter.screen, (x + way, y - way / 2), zoom)
        assert level.view._backdrop.serves(level.view.camera, level.bounds) == (way != 900)
        assert_alike(*copied_and_fresh(game, level.zones))


def test_the_backdrop_follows_a_change_of_walls_or_zones(game, level):
    level.view.camera = Camera(game.window.painter.screen, level.bounds.center, 24)
    before, _ = copied_and_fresh(game, level.zones)
    recolored = [zone._replace(color=theme.RED) for zone in level.zones]
    assert_alike(*copied_and_fresh(game, recolored))
    level.world.terrain.set_walls(frozenset())
    after, fresh = copied_and_fresh(game, recolored)
    assert_alike(after, fresh)
    assert np.abs(after - before).max() > 30


def test_the_backdrop_is_painted_once_while_the_character_flies_about(game, monkeypatch):
    game.window.navigation.level(find_stage("2-4"))
    game.hold("d", 0.1)
    game.wait(3)
    game.wait(0.1)
    painted = []
    monkeypatch.setattr(game.scene.view, "_paint_backdrop", lambda *_: painted.append(True))
    start = game.scene.view.camera.center
    game.player.character.jump_to(game.scene.bounds.center)
    for _ in range(10):
        game.wait(0.1)
    assert abs(game.scene.view.camera.center[0] - start[0]) > 3
    assert game.scene.view._backdrop.serves(game.scene.view.camera, game.scene.bounds)
    assert not painted


def test_no_frame_has_a_hole_where_a_panel_is_or_was(game, sandbox_with):
    sandbox_with("kaleidoscope")
    window = game.window

    def frame():
        window.clear((255, 0, 255))
        return game.screenshot()

    def assert_whole():
        assert window.painter.hidden
        left_out = frame()
        window.painter.hidden = frozenset()
        assert (np.abs(left_out - frame()) > 3).mean() < 0.0005
        assert not (left_out == (255, 0, 255)).all(axis=2).any()

    assert_whole()
    game.press("More")
    assert_whole()
    game.scene.show_dialog(None)
    assert_whole()


def test_levels_that_were_left_keep_no_backdrop(game):
    def pictures_after(level_id):
        game.window.navigation.level(find_stage(level_id))
        left.append(game.scene)
        for _ in range(3):
            game.wait(0.1)
        made, freed = game.window.ctx.stats.framebuffer
        return made - freed

    left = []
    assert 0 < pictures_after("1-1") >= max(map(pictures_after, ("1-2", "2-4", "3-6")))
