"""At pixel ratio 2. X reads the setting only as a program connects, so the window is in a child process."""

import subprocess
import sys
from pathlib import Path


def click_at_double_density():
    from pyglet.libs.x11 import xlib

    from game.life.color.codes import CODES
    from game.ui.app.launch import open_window
    from tests.pictures import contents, grid_with
    from tests.ui.driver import Driver

    connection = xlib.XOpenDisplay(None)
    root, setting = xlib.XDefaultRootWindow(connection), b"Xft.dpi:\t192\n"
    resources, text = (xlib.XInternAtom(connection, name, False) for name in (b"RESOURCE_MANAGER", b"STRING"))
    data = (xlib.c_ubyte * len(setting)).from_buffer_copy(setting)
    xlib.XChangeProperty(connection, root, resources, text, 8, xlib.PropModeReplace, data, len(setting))
    xlib.XSync(connection, False)
    try:
        game = Driver(open_window())
    finally:
        xlib.XDeleteProperty(connection, root, resources)
        xlib.XSync(connection, False)

    game.warm_up()
    assert game.window.get_pixel_ratio() == 2
    game.window.navigation.sandbox(grid_with({}).pattern())
    game.wait(0.3)
    game.press("Blue")
    game.click((-1, -1))
    game.click((9, 6))
    game.wait(0.3)
    assert contents(game.scene.sandbox.grid) == {(-1, -1): CODES["blue"], (9, 6): CODES["blue"]}
    assert game.color_seen((9, 6))[2] > 200
    game.window.close()


def test_a_click_changes_the_cell_under_the_pointer(display):
    command = [
        sys.executable,
        "-c",
        f"import tests.ui.test_high_dpi as test; test.{click_at_double_density.__name__}()",
    ]
    result = subprocess.run(
        command, cwd=Path(__file__).resolve().parents[2], capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stderr
