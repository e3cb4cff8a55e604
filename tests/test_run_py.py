"""What run.py says when it cannot set up. That it can is shown by `python3 run.py test` itself."""

import importlib.util
import os
import sys
from pathlib import Path

import pytest


@pytest.fixture
def launcher():
    spec = importlib.util.spec_from_file_location("launcher", Path(__file__).resolve().parents[1] / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def only_program(tmp_path, monkeypatch):
    """Leaves one program on the PATH, which writes its arguments to the file that is returned."""

    def make(name):
        (tmp_path / name).write_text(f'#!/bin/sh\necho "$@" >> "{tmp_path}/calls"\n')
        (tmp_path / name).chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        return tmp_path / "calls"

    return make


linux_only = pytest.mark.skipif(sys.platform != "linux", reason="system packages are handled only on Linux")


def test_the_quick_tier_leaves_out_slow_tests_and_passes_other_arguments_on(launcher):
    assert launcher.pytest_arguments(["quick"]) == ["-m", "not slow", *launcher.pytest_arguments([])]
    assert launcher.pytest_arguments(["quick", "tests/life"]) == ["-m", "not slow", "tests/life"]
    assert launcher.pytest_arguments(["-k", "quick"]) == ["-k", "quick"]


def test_an_unsupported_python_gets_a_remedy(launcher, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(launcher, "SUPPORTED", ("3.99", "3.98"))
    with pytest.raises(SystemExit, match=r"needs Python 3.98 to 3.99.*\nInstall Python 3.99"):
        launcher.ensure_supported_python()


@linux_only
def test_root_on_debian_installs_what_is_missing(launcher, only_program, monkeypatch):
    calls = only_program("apt-get")
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setenv("DEBIAN_FRONTEND", "dialog")
    launcher.ensure_system_packages(launcher.missing_needs(testing=True, opens_window=False))
    update, install = calls.read_text().splitlines()
    assert update.startswith("update")
    assert {"install", "xvfb", "xdotool", "golly"} <= set(install.split())


@linux_only
@pytest.mark.parametrize(
    ("manager", "command"),
    [
        ("apt-get", "sudo apt-get install -y --no-install-recommends libgl1 "),
        ("dnf", "sudo dnf install -y mesa-libGL "),
    ],
)
def test_anyone_else_gets_the_exact_command(launcher, only_program, monkeypatch, capsys, manager, command):
    calls = only_program(manager)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(SystemExit):
        launcher.ensure_system_packages(["GL"])
    assert command in capsys.readouterr().err
    assert not calls.exists()
