"""The installed command, away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game.ui.app.warmup import EXERCISES

pytestmark = pytest.mark.slow

ROOT = Path(__file__).resolve().parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy = tmp_path_factory.mktemp("source") / "lifewake"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    return copy


def install(source, folder):
    """Returns a function that starts the installed `lifewake` in an empty folder."""
    subprocess.run([*PIP, "install", *OFFLINE, "--target", folder / "site", source], check=True)
    (folder / "elsewhere").mkdir()
    environment = os.environ | {"PYTHONPATH": str(folder / "site"), "NUMBA_CACHE_DIR": str(folder / "cache")}
    command = shutil.which("lifewake", path=folder / "site" / "bin")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return lambda *words: subprocess.Popen(
        [command, *words], cwd=folder / "elsewhere", env=environment, **pipes
    )


@pytest.mark.parametrize("way", ["folder", "git"])
def test_an_install_has_its_levels_and_patterns(project, tmp_path, tool, way):
    if way == "git":
        git = [tool("git"), "-C", project, "-c", "user.name=test", "-c", "user.email=test@example.com"]
        for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "All", "--no-gpg-sign"]):
            subprocess.run([*git, *words], check=True)
    lifewake = install(f"git+{project.as_uri()}" if way == "git" else project, tmp_path)
    assert "did you mean acorn" in lifewake("run", "acron").communicate()[1]
    assert "the levels are 1-1 to" in lifewake("play", "0-0").communicate()[1]
    assert sorted(path.name for path in (tmp_path / "site/game/_data").iterdir()) == [
        "assets",
        "levels",
        "patterns",
    ]
    assert not (tmp_path / "site/tools").exists()


@pytest.mark.longest
def test_a_wheel_opens_its_window_before_the_kernels_are_compiled(project, tmp_path, display):
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, project], check=True)
    lifewake = install(next(tmp_path.glob("lifewake-*.whl")), tmp_path)
    with lifewake() as game:
        try:
            find = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "^Lifewake$"]
            window = subprocess.check_output(find, text=True, timeout=60).split()[0]
            assert not list(tmp_path.glob("cache/*/ready-*"))
            # A small window leaves more of the cores to the compilers.
            subprocess.run(["xdotool", "windowsize", window, "400", "240"], check=True)
            while game.poll() is None and len(list(tmp_path.glob("cache/*/ready-*"))) < len(EXERCISES):
                time.sleep(0.2)
            subprocess.run(
                ["xdotool", "windowfocus", "--sync", window, "key", "Escape", "Return"], check=True
            )
            assert (game.communicate(timeout=60)[1], game.returncode) == ("", 0)
        finally:
            game.kill()
    assert json.loads(lifewake("run", "acorn", "-g", "5206", "--json").communicate()[0])["population"] == 633
