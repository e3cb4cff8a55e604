import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from game.store import autosave

# The real `launch`, in which one cell is drawn and then something happens.
SCRIPT = """
import os, sys, pyglet
from game.cli import app
from game.life.edits import paint
from game.ui.screens.sandbox.screen import SandboxScreen
from game.ui.app.crash_handler import CrashScreen

def update(screen, _seconds):
    screen.sandbox.apply(paint([(-9, 0)], 1))
    {trouble}

SandboxScreen.update = update
CrashScreen.update = lambda screen, _seconds: screen.app.navigation.quit()
sys.argv[1:] = ["sandbox", "glider", "--no-sound"]
app.main()
"""


@pytest.mark.parametrize(
    ("trouble", "status", "has_log"),
    [
        ("1 / 0", 0, True),
        ("pyglet.clock.schedule(lambda _seconds: 1 / 0)", 1, True),
        (f"os.kill(os.getpid(), {signal.SIGTERM:d})", 0, False),
    ],
)
def test_the_real_game_saves_its_board_however_it_ends(game, trouble, status, has_log):
    command = [sys.executable, "-c", SCRIPT.format(trouble=trouble)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=200, check=False)
    assert (result.returncode, "Traceback" in result.stderr) == (status, False)
    assert autosave.read(autosave.latest()).grid.population == 6
    if has_log:
        log = re.search("board is saved.*details are in (.*)", result.stderr)[1]
        assert "ZeroDivisionError" in Path(log).read_text()


def crash(game):
    from game.ui.app.crash_handler import guard

    guard(game.window)
    game.scene.draw = game.scene.on_leave = lambda: 1 / 0
    game.window.on_draw()
    game.wait(0.3)


def test_after_an_error_the_player_is_told_and_carries_on_with_the_same_board(game, sandbox_with, home):
    sandbox_with("glider")
    game.click((-4, 0))
    crash(game)
    (log,) = (home / "logs").iterdir()
    assert log.name in game.words.replace(" | ", "")
    game.press("Copy the log's path")
    assert game.app.clipboard.read() == str(log)
    for name in ("Back to the title", "Sandbox", "Restore it"):
        game.press(name)
    game.finish_work()
    assert game.scene.sandbox.grid.population == 6


def test_a_board_that_cannot_be_saved_stays_open_and_the_log_goes_elsewhere(
    game, sandbox_with, home, tmp_path, monkeypatch
):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    home.write_text("a file is in the way")
    sandbox = sandbox_with("glider")
    game.click((-4, 0))
    screen = game.scene
    crash(game)
    assert "could not be saved" in game.words.replace(" | ", " ")
    assert "ZeroDivisionError" in next(tmp_path.glob("*.log")).read_text()
    del screen.draw, screen.on_leave
    game.press("Back to the title")
    game.press("Sandbox")
    assert game.scene.sandbox is sandbox
