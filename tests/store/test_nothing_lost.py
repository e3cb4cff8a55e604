import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from game import Board, LifewakeError, save
from game.store.places import Places
from game.store.progress import Progress
from tests.store.savers import KINDS, WINS_EACH, message_from_saving

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks, and limits file sizes")
JSON_KINDS = ["progress", "scores", "places", "settings", "visit", "room"]


@pytest.fixture
def home(monkeypatch):
    """Unlike pytest's own folders, one that a user other than root can enter."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        monkeypatch.setenv("LIFEWAKE_HOME", f"{folder}/home")
        yield Path(folder, "home")


@pytest.fixture(scope="module")
def saver():
    with subprocess.Popen(
        [sys.executable, "-m", "tests.store.savers"],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        yield process


@pytest.fixture
def in_other_process(saver, home):
    """Saves the number 1 in another process, then tries more. Returns what it was told, and how it ended."""

    def run(kind, how):
        print(kind, how, home, file=saver.stdin, flush=True)
        told, _, status = saver.stdout.readline().rpartition(" ")
        return told, int(status)

    return run


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_a_kill_in_the_middle_of_a_write_leaves_the_last_save_and_saving_goes_on(
    in_other_process, home, kind
):
    assert in_other_process(kind, "killed_by_the_twentieth_byte") == ("", -signal.SIGXFSZ)
    (draft,) = home.rglob("*.tmp")
    assert (draft.stat().st_size, KINDS[kind].load()) == (20, 1)
    os.utime(draft, (0, 0))
    assert (message_from_saving(kind, 3), KINDS[kind].load(), draft.exists()) == ("", 3, False)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_a_kill_at_any_moment_leaves_a_whole_save(in_other_process, kind):
    assert in_other_process(kind, "killed_at_any_moment") == ("", 0)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("how", "cause"), [("with_a_full_disk", "File too large"), ("with_a_read_only_disk", "Permission denied")]
)
@pytest.mark.slow
def test_a_disk_that_takes_nothing_is_told_and_keeps_the_last_save(in_other_process, home, kind, how, cause):
    told, status = in_other_process(kind, how)
    assert cause in told or "not writable" in told
    assert (status, KINDS[kind].load(), list(home.rglob("*.tmp"))) == (0, 1, [])


@pytest.mark.slow
def test_two_copies_that_save_at_the_same_time_lose_nothing(in_other_process):
    in_other_process("progress", "two_copies_win_levels")
    assert len(Progress().records) == 1 + 2 * WINS_EACH


@pytest.mark.parametrize("kind", JSON_KINDS)
@pytest.mark.parametrize("damage", [b"", b"\0" * 40, b'{"format": 1, "', b'{"format": NaN}', b"[" * 10**5])
def test_a_damaged_file_is_kept_and_told_and_saving_goes_on(home, kind, damage):
    KINDS[kind].save(1)
    next(home.rglob("*.json")).write_bytes(damage)
    assert "damaged" in message_from_saving(kind, 2)
    assert (next(home.rglob("*.damaged-1.json")).read_bytes(), KINDS[kind].load()) == (damage, 2)


@pytest.mark.parametrize("kind", JSON_KINDS)
def test_a_newer_file_is_told_and_never_written(home, kind):
    KINDS[kind].save(1)
    (path := next(home.rglob("*.json"))).write_text('{"format": 99}')
    assert "newer" in message_from_saving(kind, 2)
    assert path.read_text() == '{"format": 99}'


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_recent_file_whose_name_is_not_text_does_not_spoil_the_list():
    odd = Path(os.fsdecode(b"/caf\xe9.rle"))
    Places().add_recent(odd)
    assert (Places().recent, Places().notices) == ([odd], [])


def test_saving_keeps_a_link_and_a_mode_and_never_replaces_a_pipe(tmp_path):
    (tmp_path / "real.rle").touch(0o640)
    (tmp_path / "link.rle").symlink_to("real.rle")
    save(Board(), tmp_path / "link.rle")
    assert ((tmp_path / "link.rle").is_symlink(), (tmp_path / "real.rle").stat().st_mode & 0o777) == (
        True,
        0o640,
    )
    os.mkfifo(tmp_path / "pipe.rle")
    with pytest.raises(LifewakeError, match="not an ordinary file"):
        save(Board(), tmp_path / "pipe.rle")
