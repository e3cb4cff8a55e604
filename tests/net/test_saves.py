import shutil
from pathlib import Path

import pytest

from game.errors import LifewakeError
from game.life.color.codes import CODES
from game.modes.sandbox.history import Snapshot
from game.net.protocol.messages import Hello, Right
from game.net.server.room import Saves
from game.store import autosave, board_archive
from game.store.visits import last_visit
from tests.net.sharing import BLOCK, settle, until
from tests.pictures import cells_in, contents, grid_with

SAMPLES = Path(__file__).parent / "samples"


def pattern(picture):
    return grid_with(cells_in(picture)).pattern()


@pytest.fixture
def saves():
    """It began as a block, and has since become one red cell."""
    saves = Saves(9000)
    saves.write_room(saves.resume(pattern(BLOCK))[1])
    saves.write_board(Snapshot(grid_with(cells_in("r"))))
    return saves


def test_a_save_of_version_1_still_resumes(home):
    shutil.copytree(SAMPLES / "save-v1", home / "shared" / "9000")
    board, room, is_resumed = Saves(9000).resume(None)
    assert (is_resumed, contents(board.grid)) == (True, cells_in(".r.\n..b\nyyy"))
    assert (room.token, room.speed, room.is_running) == ("abcdefghijkmnpqrstuv", 30, False)
    seat = room.admit(Hello(seat="aaaabbbbccccddddeeee"), present=())
    assert (seat.name, seat.color, seat.rights) == ("Ada", CODES["red"], [Right.PAUSE, Right.SPEED])


def test_a_visit_of_version_1_is_still_read(home):
    home.mkdir()
    shutil.copy(SAMPLES / "visit-v1.json", home / "visit.json")
    assert last_visit(pytest.fail).name == "Ada"


def test_a_running_server_saves_by_itself(sharing, monkeypatch):
    monkeypatch.setattr("game.net.server.server._SAVE_EVERY", 0.1)
    path = sharing.serve().saves.board_path
    settle(sharing.join(), cells_in("g"))
    until(lambda: path.exists() and contents(autosave.read(path).grid) == cells_in("g"))


@pytest.mark.parametrize("start", [None, BLOCK])
def test_the_same_command_resumes(saves, start):
    assert contents(saves.resume(start and pattern(start))[0].grid) == cells_in("r")


@pytest.mark.parametrize(("start", "is_fresh"), [("bbb", False), (BLOCK, True)])
def test_a_new_board_leaves_the_old_one_to_the_sandbox(saves, start, is_fresh):
    token = saves.read_room().token
    board, room, is_resumed = saves.resume(pattern(start), is_fresh)
    assert (contents(board.grid), is_resumed, room.token != token) == (cells_in(start), False, is_fresh)
    assert contents(autosave.read(autosave.latest()).grid) == cells_in("r")


def test_damaged_files_are_kept_and_named(saves):
    for name in ("board.npz", "room.json"):
        (saves.folder / name).write_text("damaged")
    assert saves.resume(None)[0].grid.population == 0
    kept = [path for path in saves.folder.glob("[!.]*") if path.read_text() == "damaged"]
    assert [any(str(path) in notice for notice in saves.notices) for path in kept] == [True, True]


def test_a_newer_board_is_not_served_over(saves, monkeypatch):
    monkeypatch.setattr(board_archive, "FORMAT", 0)
    with pytest.raises(LifewakeError, match="newer Lifewake"):
        saves.resume(None)


def test_an_unexpected_error_saves_the_board_and_names_its_log(sharing, monkeypatch):
    running = sharing.serve()
    settle(sharing.join(), cells_in("g"))
    monkeypatch.setattr("game.net.server.shared_world.SharedWorld.tick", lambda *_: 1 / 0)
    running.wait()
    assert "(ZeroDivisionError). The details are in" in running.saves.notices[0]
    assert contents(autosave.read(running.saves.board_path).grid) == cells_in("g")


def test_a_board_that_cannot_be_saved_is_still_served(sharing, home):
    home.write_text("a file in the folder's place")
    notices = sharing.serve(BLOCK).saves.notices
    until(lambda: any("The board could not be saved" in notice for notice in list(notices)))
    assert sharing.join().latest.state.population == 4
