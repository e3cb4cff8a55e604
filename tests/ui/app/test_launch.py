import os
import subprocess
import sys
import time

import pytest

from game.life.kernel_cache import cache_folder
from game.net.server import shared_world
from game.ui.app.warmup import EXERCISES, Warmup


@pytest.mark.parametrize(
    ("changes", "explanation"),
    [({"DISPLAY": ""}, "no display"), ({"MESA_GL_VERSION_OVERRIDE": "2.1"}, "needs OpenGL 3.3")],
)
def test_a_window_that_cannot_open_is_explained(display, changes, explanation):
    command = [sys.executable, "-m", "game", "sandbox"]
    result = subprocess.run(
        command, env=os.environ | changes, capture_output=True, text=True, timeout=60, check=False
    )
    assert result.returncode == 1
    assert explanation in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_the_first_launch_answers_and_shows_progress_while_it_compiles(game, tmp_path, monkeypatch, request):
    request.addfinalizer(cache_folder.cache_clear)
    cache_folder.cache_clear()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    cache_folder().mkdir()
    for part in range(1, len(EXERCISES)):  # One part shows as much here, and `test_install.py` compiles all.
        (cache_folder() / f"ready-{part}").touch()
    warmup = game.app.warmup = Warmup()
    game.window.navigation.title()
    game.wait(0.1)
    game.press("Sandbox")
    assert "Compiling the engine" in game.words
    shares = set()
    while not warmup.is_ready:
        shares.add(warmup.progress)
        game.wait(0.1)
        time.sleep(0.05)  # The compilers need the cores.
    game.wait(0.1)
    assert len(shares) >= 4
    assert "Population" in game.words


def test_each_kernel_has_one_signature_so_nothing_compiles_during_play(game):
    game.press("Sandbox")
    game.key("c", "m")
    game.wait(1)
    shared_world.warm_up()  # as a server does when it starts
    modules = [module for name, module in sys.modules.items() if name.startswith("game.")]
    kernels = {
        value
        for module in modules
        for value in vars(module).values()
        if hasattr(value, "py_func") and value.targetoptions.get("nogil")
    }
    assert len(kernels) >= 8
    assert [kernel for kernel in kernels if len(kernel.signatures) != 1] == []
