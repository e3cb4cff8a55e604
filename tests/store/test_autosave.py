import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from game import LifewakeError
from game.formats.files import read_pattern
from game.formats.rle import write_rle
from game.life.grid import Grid
from game.modes.sandbox.history import Snapshot
from game.store import autosave

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def waiting(home):
    (home / "autosave").mkdir(parents=True)
    return Path(shutil.copy(SAMPLES / "autosave-v1.npz", home / "autosave"))


def test_the_rule_dying_cells_and_hardy_survive():
    grid = Grid.of(read_pattern("acorn", rule="345/2/4:T40,30"))
    grid.is_hardy = True
    grid.step(70)
    autosave.write(Snapshot(grid), path := autosave.new_path())
    restored = autosave.read(path).grid
    assert grid.pattern().decay.any()
    for each in (grid, restored):
        each.step(50)
    assert write_rle(restored.pattern()) == write_rle(grid.pattern())


@pytest.mark.parametrize("length", [0, 10, 300, -30])
def test_a_damaged_file_is_kept_and_not_offered_again(waiting, length):
    waiting.write_bytes(damaged := waiting.read_bytes()[:length])
    with pytest.raises(LifewakeError, match="damaged"):
        autosave.read(waiting)
    assert autosave.latest() is None
    assert waiting.with_suffix(".unreadable").read_bytes() == damaged


def test_a_newer_file_is_left_alone(waiting):
    with zipfile.ZipFile(waiting, "w") as archive:
        archive.writestr("facts.json", json.dumps({"format": 2}))
    with pytest.raises(LifewakeError, match="newer"):
        autosave.read(waiting)
    assert (autosave.latest(), autosave.from_newer_versions()) == (None, [waiting])
    autosave.dismiss(waiting)
    for _ in range(7):
        autosave.write(Snapshot(Grid()), path := autosave.new_path())
        autosave.dismiss(path)
    assert waiting.with_suffix(".declined").exists()
    assert len(list(waiting.parent.iterdir())) <= 6


@pytest.mark.slow
def test_damage_anywhere_is_found_or_is_harmless(waiting):
    autosave.write(autosave.read(waiting), waiting)
    whole, expected = waiting.read_bytes(), write_rle(autosave.read(waiting).grid.pattern())
    for offset in range(0, len(whole), 3):
        waiting.write_bytes(whole[:offset] + bytes([whole[offset] ^ 0x41]) + whole[offset + 1 :])
        try:
            assert write_rle(autosave.read(waiting).grid.pattern()) == expected
        except LifewakeError:
            waiting.with_suffix(".unreadable").unlink()


@pytest.mark.slow
def test_the_board_of_a_copy_that_is_running_is_offered_only_once_it_has_gone():
    script = "from game.store.autosave import *; write(Snapshot(Grid()), p := new_path()); input(f'{p}\\n')"
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as other:
        path = Path(other.stdout.readline().decode().strip())
        assert (path.exists(), autosave.latest()) == (True, None)
        other.kill()
    assert autosave.latest() == path
