"""Hosting and joining in the real window, with other clients on loopback."""

import time

import pytest

from game.formats.files import read_pattern
from game.life.color.codes import CODES, PALETTE
from game.life.grid import Grid
from game.life.rules.parsing import parse_rule
from game.modes.sandbox.history import Snapshot
from game.net.client.client import ConnectionStatus
from game.net.protocol import messages
from game.net.protocol.links import parse_link, qr_code
from game.store import autosave
from tests.net.conftest import sharing  # noqa: F401
from tests.net.sharing import BLOCK, fly_around, seen_by, settle, until
from tests.pictures import cells_in, contents, grid_with

pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")


@pytest.fixture
def net(sharing, monkeypatch):  # noqa: F811
    monkeypatch.setattr("game.ui.screens.shared.hosting.PORTS", [0])
    return sharing


def soon(game, condition):
    """The server keeps real time, which the driver's frames do not."""
    return until(condition, meanwhile=lambda: (time.sleep(0.03), game.wait(1 / 30)))


def host(game):
    """Returns the link, as read from the screen."""
    game.press("Host")
    game.press("This computer only")
    soon(game, lambda: "Copy the link" in game.words)
    return next(word for word in game.window.painter.words if word.startswith("http://127.0.0.1:"))


def join(game, link):
    game.window.navigation.join(str(link))
    soon(game, lambda: "Generation" in game.words and game.scene.session.latest.picture.layers.size)
    game.wait(0.3)


def qr_on_screen(game):
    picture = game.screenshot()
    ys, xs = (picture.sum(axis=2) == 0).nonzero()
    code = picture[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1, 0] == 0
    module = code[0].argmin() // 7  # A corner's square is seven modules wide.
    return code[module // 2 :: module, module // 2 :: module].tolist()


def test_the_sandboxs_board_is_shared_and_comes_back(game, sandbox_with, net):
    sandbox = sandbox_with(BLOCK)
    sandbox.build_walls([(-6, -6)])
    link = host(game)
    game.wait(0.3)
    assert qr_on_screen(game) == [list(map(bool, row)) for row in qr_code(link).matrix]
    game.press("Copy the link")
    assert game.app.clipboard.read() == link

    guest = net.join(parse_link(link), "Ada")
    guest.send(messages.SendCommand(aim=(-4, 4)))
    settle(guest, cells_in("bb", at=(5, 5)))
    game.drag((5, -4), (7, -4))
    expected = cells_in(BLOCK) | cells_in("bb", at=(5, 5)) | cells_in("rrr", at=(5, -4))
    soon(game, lambda: contents(game.scene.session.grid) == expected and game.scene.session.is_settled)
    soon(game, lambda: game.window.painter.words.count("Ada") == 2)  # in the list, and at her pointer
    game.wait(0.3)
    assert tuple(game.color_seen((5, 5))) == pytest.approx(PALETTE[CODES["blue"]], abs=12)

    game.press("Back")
    game.press("Stop sharing")
    assert (game.scene.sandbox, contents(sandbox.grid), sandbox.world.terrain.walls) == (
        sandbox,
        expected,
        {(-6, -6)},
    )
    until(lambda: guest.status is ConnectionStatus.ENDED)
    assert "host has stopped sharing" in guest.error
    game.key("ctrl+z")
    assert contents(sandbox.grid) == cells_in(BLOCK)


def test_the_host_sets_rights_removes_a_player_and_loses_nothing_by_quitting(game, sandbox_with, net):
    sandbox_with(BLOCK)
    link = parse_link(host(game))
    game.key("Escape")
    removed, friend = net.join(link), net.join(link)
    game.press("More")
    soon(game, lambda: "Guest 3" in game.words)
    game.type("Bo")
    game.press(f"May clear {friend.player}")
    until(lambda: "clear" in friend.me.rights)
    assert "clear" not in removed.me.rights
    game.press(f"Remove {removed.player}")
    game.press("Remove, change link")
    until(lambda: removed.status is ConnectionStatus.ENDED and friend.link != link)
    assert friend.latest.state.players[0].name == "Bo"

    settle(friend, cells_in("g", at=(8, 8)))
    game.window.navigation.shut_down()
    until(lambda: friend.status is ConnectionStatus.ENDED)
    assert contents(autosave.read(autosave.latest()).grid) == cells_in(BLOCK) | cells_in("g", at=(8, 8))


def test_with_no_local_network_the_sandbox_says_so(game, sandbox_with, monkeypatch):
    monkeypatch.setattr("ifaddr.get_adapters", list)
    sandbox = sandbox_with(BLOCK)
    game.press("Host")
    game.press("Local network")
    soon(game, lambda: "on no local network" in game.words)
    assert game.scene.sandbox is sandbox


def test_joining_from_the_menu_explains_a_bad_link_and_then_plays(game, net, monkeypatch):
    net.serve(BLOCK, rights=[])
    watcher, heard = net.host(), []
    play_due = game.app.speaker.update
    monkeypatch.setattr(
        game.app.speaker, "update", lambda seconds: heard.extend(dict(play_due(seconds).sounds))
    )
    game.press("Join")
    for text, answer in (
        ("nonsense", "not the whole link"),
        (str(net.link._replace(token="a" * 20)), "is wrong"),
    ):
        game.window.set_clipboard_text(text)
        game.press("Paste")
        game.key("Return")
        soon(game, lambda: answer in game.words)  # noqa: B023
    game.window.set_clipboard_text(net.link.public)
    game.press("Paste")
    game.press("Your name")
    game.type("Al")
    game.key("Return")
    soon(game, lambda: "Generation" in game.words and game.scene.session.grid.population)
    until(lambda: [each.name for each in watcher.latest.state.players] == ["Host", "Al"])

    game.key("Return")
    game.wait(0.1)
    assert "The host has not let you pause the board." in game.words
    game.press("Glider")
    soon(game, lambda: game.scene.editor.toolbox.stamp)
    game.click((8, 8))
    game.key("Escape")
    soon(game, lambda: list(seen_by(watcher).values()).count(CODES["blue"]) == 5)

    game.point_at((-4, 0))
    game.key("c")
    soon(game, lambda: game.scene.session.player)
    game.send("keydown", "d")
    soon(game, lambda: game.scene.session.player.character.position[0] > -0.5)
    game.send("keyup", "d")
    game.click((1, 1))
    soon(game, lambda: (1, 1) not in seen_by(watcher))
    soon(game, lambda: game.scene.session.player.string.lead == CODES["white"])
    game.click((0, 1))  # Two cells are left, which will die.
    soon(game, lambda: "collapse" in heard)

    watcher.send(messages.Remove(player=game.scene.session.client.player))
    soon(game, lambda: "removed you" in game.words)
    game.press("Try again")
    soon(game, lambda: "Join a shared board" in game.words and "removed you" in game.words)


def test_a_dropped_file_becomes_a_stamp(game, net, tmp_path):
    net.serve()
    watcher = net.join()
    join(game, net.link)
    (tmp_path / "row.rle").write_text("3o!")
    game.window.on_file_drop(0, 0, [str(tmp_path / "row.rle")])
    soon(game, lambda: game.scene.editor.toolbox.stamp)
    game.wait(0.1)
    game.click((4, 4))
    soon(game, lambda: set(seen_by(watcher)) == {(3, 4), (4, 4), (5, 4)})


def test_a_rules_starter_replaces_the_board_only_when_that_is_agreed(game, net):
    net.serve(BLOCK)
    watcher = net.join()
    join(game, net.server.link)
    game.press("Rule")
    game.press("6 hexagons")
    soon(game, lambda: game.scene.session.grid.rule.is_hexagonal)
    assert seen_by(watcher) == cells_in(BLOCK)
    game.press("Rule and starter")
    game.press("Life")
    game.press("Replace it")
    soon(game, lambda: watcher.latest.state.generation and watcher.latest.state.population > 4)
    assert watcher.latest.state.rule.text == "B3/S23"


def test_the_keys_fly_a_loop_and_another_flyer_is_seen(game, net):
    net.serve(Snapshot(grid_with(cells_in(BLOCK) | cells_in(BLOCK, at=(30, 0)))))
    join(game, net.link)
    other, session = net.join(name="Ada"), game.scene.session
    game.scene.view.camera.center = -6, -6
    game.press("Loop")
    for key, seconds in zip("dsawd", (0.35, 0.35, 0.35, 0.35, 0.1), strict=True):
        game.hold(key, seconds)
    soon(game, lambda: "4 cells: block" in game.words)
    game.key("Escape")
    assert session.flight is None

    fly_around(other, (31, 1))
    soon(game, lambda: not session.grid.population and game.window.painter.words.count("Ada") == 2)


def test_the_host_plays_a_round_hears_its_fire_and_gets_the_board_back(game, sandbox_with, net):
    sandbox_with(BLOCK)
    guest = net.join(parse_link(host(game)), "Ada")
    game.key("Escape")
    game.press("Round")
    game.press("Start it")
    soon(game, lambda: "3:00" in game.words and game.scene.session.grid.population > 100)
    guest.send(messages.PlaceCharacter(at=(0, 0), flies=True))
    soon(game, lambda: "Ada" in game.words and game.scene.session.flight.flyer.position.length > 10)
    soon(game, lambda: any(game.app.speaker.update(0).fire))
    game.press("Round")
    game.press("End it")
    soon(game, lambda: "The round is over" in game.words)
    assert "Ada" in game.words
    game.press("Close")
    soon(game, lambda: contents(game.scene.session.grid) == cells_in(BLOCK))
    game.wait(0.5)
    assert game.app.speaker.update(0).fire == (0, 0)


def test_a_round_on_hexagons_leaves_the_view_and_its_ranking_can_be_seen_again(game, net):
    grid = grid_with(cells_in(BLOCK, at=(40, 90)))
    grid.rule = parse_rule("B2/S34H")
    net.serve(Snapshot(grid))
    join(game, net.link)
    host, camera = net.host(), game.scene.view.camera
    view = (*camera.center, camera.zoom)
    host.send(messages.SetRound(running=True))
    soon(game, lambda: host.latest.state.tally)
    host.send(messages.SetRound(running=False))
    soon(game, lambda: "The round is over" in game.words)
    game.press("Close")
    game.wait(0.1)
    assert (*camera.center, camera.zoom) == pytest.approx(view)
    game.press("More")
    game.press("Last round")
    assert "The round is over" in game.words


def test_a_round_shows_its_ash_and_a_restart_during_it_is_explained(game, net):
    net.serve(BLOCK)
    join(game, net.link)
    host, session = net.host(), game.scene.session
    host.send(messages.SetRound(running=True))
    soon(game, lambda: session.arena and session.latest.picture.layers[1:].any())
    assert session.grid.population == (session.latest.picture.layers[0] > 0).sum()
    net.restart()
    soon(game, lambda: "the server was restarted" in game.words)


def test_the_host_goes_back_to_before_a_guests_loop_and_then_undoes_that(game, sandbox_with, net):
    sandbox_with(BLOCK)
    guest = net.join(parse_link(host(game)))
    game.key("Escape")
    fly_around(guest, (1, 1))
    soon(game, lambda: not game.scene.session.grid.population)
    game.press("Undo")
    game.press("Moment 1")
    soon(game, lambda: seen_by(guest) == cells_in(BLOCK) == contents(game.scene.session.grid))
    game.key("ctrl+z")
    assert "Before going back" in game.words
    game.press(f"Moment {next(each.id for each in game.scene.session.latest.state.history if each.undoes)}")
    soon(game, lambda: seen_by(guest) == {})


def test_joining_again_is_as_the_same_player_whose_character_drops_in_view(game, net):
    net.serve(Snapshot(grid_with({cell: 1 for x in range(0, 900, 6) for cell in cells_in(BLOCK, at=(x, 0))})))
    other = net.join()
    join(game, net.link)
    me = game.scene.session.client.me
    game.window.navigation.title()
    soon(game, lambda: len(other.latest.state.players) == 1)
    settle(other, cells_in("g", at=(9000, 9000)))
    join(game, net.link)
    assert game.scene.session.client.me == me

    game.key("f")
    soon(game, lambda: game.scene.view.camera.zoom < 2)
    game.press("Character")
    x, y = soon(game, lambda: game.scene.session.player).character.position
    assert (-99 < x < 999, abs(y) < 99) == (True, True)


def test_a_double_click_stamps_once_and_does_not_go_through_a_dialog(game, net, monkeypatch):
    net.serve()
    join(game, net.link)
    session, edits = game.scene.session, []
    monkeypatch.setattr(session, "apply", edits.append)
    game.press("More")
    game.press("Done")
    game.send("click", 1)
    assert edits == []
    game.press("Glider")
    soon(game, lambda: game.scene.editor.toolbox.stamp)
    for pause in (0, 0, 1):
        game.wait(pause)
        game.click((8, 8))
    assert len(edits) == 2


def test_a_guest_sees_which_buttons_are_forbidden_and_hears_of_a_new_right(game, net):
    net.serve(BLOCK)
    join(game, net.link)

    def brightness():
        x, y, width, height = game.pixel(game.spot("Clear").rect)
        return game.screenshot()[y : y + height, x : x + width].max()

    forbidden = brightness()
    net.host().send(messages.Allow(right=messages.Right.CLEAR, allowed=True))
    soon(game, lambda: "now lets you clear the board" in game.words and brightness() > forbidden + 60)


@pytest.mark.parametrize("is_shared", [False, True])
def test_fit_shows_the_main_body_and_then_everything(game, net, is_shared):
    grid = Grid.of(read_pattern("acorn"))
    grid.step(5300)
    if is_shared:
        net.serve(Snapshot(grid))
        join(game, net.link)
        assert game.scene.view.camera.zoom >= 8
    else:
        game.window.navigation.sandbox(grid.pattern())
    game.key("f")
    soon(game, lambda: 1.5 < game.scene.view.camera.zoom < 8)
    game.key("f")
    soon(game, lambda: game.scene.view.camera.zoom < 0.5)


def test_a_name_keeps_its_joiner_and_a_nudged_stamp_stays_in_sight(game, net):
    net.serve()
    join(game, net.link)
    session, camera, name = game.scene.session, game.scene.view.camera, "\u06cc\u200c\u0631"
    game.press("More")
    game.window.dispatch_event("on_text", name)
    game.key("Return")
    soon(game, lambda: session.client.me.name == name and "\u06cc\u0631" in game.words)

    game.press("Glider")
    soon(game, lambda: game.scene.editor.toolbox.stamp)
    game.key("Left")
    game.hold("d", 2)
    game.key("Return")
    bounds = soon(game, lambda: session.latest.bounds)
    assert camera.screen.holds(camera.middle_of(bounds[:2]))
