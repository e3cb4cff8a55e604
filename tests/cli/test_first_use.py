"""What the command tells someone who has just installed it."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.cli.pty_session import in_terminal

pytestmark = pytest.mark.slow


def test_the_version_is_the_projects():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    printed = subprocess.check_output([sys.executable, "-m", "game", "--version"], text=True)
    assert printed == f"lifewake {project['version']}\n"


def test_only_the_first_run_says_that_it_is_compiling(tmp_path):
    for notices in (1, 0):
        with in_terminal("run", "xq4_153", NUMBA_CACHE_DIR=str(tmp_path)) as session:
            assert session.exit_status() == 0
        assert session.text.count("compiling the engine") == notices
