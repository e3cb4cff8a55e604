import subprocess

import pytest

from game.formats.files import read_pattern
from tests.pictures import cells_in, grid_with


@pytest.fixture
def sandbox_with(game):
    """Opens the sandbox, paused, on a picture or a library name, and returns the session."""

    def open_sandbox(start=""):
        is_name = len(start) > 4 and "\n" not in start and "." not in start
        game.window.navigation.sandbox(
            read_pattern(start) if is_name else grid_with(cells_in(start)).pattern()
        )
        game.wait(0.3)
        return game.scene.sandbox

    return open_sandbox


@pytest.fixture
def clipboard(game, tool):
    """Gives a function that puts text on the clipboard from another program."""
    started = []

    def offer(text):
        command = [tool("xclip"), "-selection", "clipboard", "-quiet"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        started.append(process := subprocess.Popen(command, **pipes))
        process.stdin.write(text.encode())
        process.stdin.close()
        process.stderr.readline()
        while game.app.clipboard.read() != text:
            game.wait(0.03)

    yield offer
    for process in started:
        process.terminate()
        process.wait()
        process.stderr.close()
