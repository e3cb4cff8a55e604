"""The page in a real, headless Chromium, at the size of a desktop and of a phone."""

import math
import threading
import time

import pytest
from playwright.sync_api import expect

from game.formats.files import read_pattern
from game.life.color.codes import CODES, PALETTE, WHITE
from game.life.edits import erase, paint
from game.life.geometry.cells import as_array
from game.life.geometry.lattice import HEXAGONAL
from game.modes.sandbox.history import Snapshot
from game.net.client.client import ConnectionStatus
from game.net.client.remote_session import RemoteSession
from game.net.protocol import messages
from tests.net.sharing import AROUND, BLOCK, fly_around, seen_by, settle, until
from tests.net.tabs import PHONE, place_of
from tests.pictures import cells_in, contents, grid_with

GLIDER = read_pattern("glider")


def test_two_game_clients_and_a_browser_edit_at_once_and_agree(sharing, open_tab):
    sharing.serve(speed=4)
    mirrors, tab, is_over = [RemoteSession(sharing.join()) for _ in range(2)], open_tab(), threading.Event()

    def run(*some):
        for mirror in some:
            mirror.look(AROUND.grown(200), 0)
            mirror.exchange(0.03)

    def scribble(mirror, turn):
        while not is_over.is_set():
            turn += 2
            row = [(x + turn % 7, turn % 9 - 4) for x in range(-8, 0)]
            mirror.apply(erase(row) if turn % 5 == 0 else paint(row, mirror.client.me.color))
            run(mirror)
            time.sleep(0.02)

    threads = [threading.Thread(target=scribble, args=pair) for pair in zip(mirrors, (0, 1), strict=True)]
    tab.page.keyboard.press("Enter")
    for thread in threads:
        thread.start()
    try:
        for y in (-3, 0, 3):
            tab.drag((-9, y), (9, -y))
        until(lambda: mirrors[0].grid.generation > 2)
        tab.page.keyboard.press("Enter")
        tab.drag((0, -9), (0, 9))
    finally:
        is_over.set()
        for thread in threads:
            thread.join()

    def agree():
        is_settled = all(each.is_settled for each in mirrors) and not tab.ask("page.session.pending.length")
        return is_settled and contents(mirrors[0].grid) == contents(mirrors[1].grid) == tab.cells()

    until(agree, meanwhile=lambda: run(*mirrors))
    seen = tab.cells()
    assert seen == sharing.stop()
    assert CODES["yellow"] in seen.values()
    assert {CODES["red"], CODES["blue"]} & set(seen.values())


def test_a_desktop_draws_stamps_and_cuts_with_the_keyboard_alone(sharing, open_tab):
    sharing.serve()
    tab, watcher = open_tab(), sharing.join()
    keys = tab.page.keyboard
    assert tab.layout_faults() == []
    keys.press("ArrowRight")
    keys.down("Space")
    keys.press("ArrowRight")
    keys.up("Space")
    until(lambda: seen_by(watcher) == cells_in(".rr"))
    until(lambda: tab.pixel((1, 0)) == PALETTE[CODES["red"]])

    keys.press("p")
    keys.type("glider\n")
    for key in (".", *["ArrowDown"] * 5, "Space", "Escape"):
        keys.press(key)
    stamped = contents(GLIDER.turned().placed((1, 4)).dyed(CODES["red"]))
    until(lambda: seen_by(watcher) == cells_in(".rr") | stamped)

    keys.press("c")
    keys.down("d")
    until(lambda: place_of(tab, watcher)[0] > 0.56)  # up against the first cell
    keys.up("d")
    until(lambda: tab.ask("page.character.place"))
    keys.press("f")
    until(lambda: (1, 0) not in seen_by(watcher))


def test_a_phone_draws_pinches_stamps_and_steers(sharing, open_tab):
    sharing.serve()
    tab, watcher = open_tab(device=PHONE), sharing.join()
    page = tab.page
    assert tab.layout_faults() == []
    tab.swipe([tab.point((-2, -3))], [tab.point((2, -3))])
    line = cells_in("rrrrr", at=(-2, -3))
    until(lambda: seen_by(watcher) == line)

    zoom, under = tab.ask("page.camera.zoom"), tab.ask("page.camera.toBoard([180, 300])")
    tab.swipe([(140, 300), (220, 300)], [(140, 320), (260, 320)])
    assert tab.ask("page.camera.zoom") == pytest.approx(1.5 * zoom)
    assert tab.ask("page.camera.toBoard([200, 320])") == pytest.approx(under)

    page.tap("button[data-tool=stamp]")
    page.tap("#patterns button >> nth=0")
    assert tab.layout_faults() == []
    page.touchscreen.tap(*tab.point((-3, 2)))
    tab.press("Place")
    stamped = contents(GLIDER.placed((-4, 1)).dyed(CODES["red"]))
    until(lambda: seen_by(watcher) == line | stamped)  # and the pinch left no mark

    page.tap("button[data-tool=character]")
    start, stick = place_of(tab, watcher), page.locator("#stick").bounding_box()
    tab.touch("Start", (stick["x"] + stick["width"] / 2, stick["y"] + 5))
    until(lambda: place_of(tab, watcher)[1] < -1.5)  # up against the line
    tab.touch("End")
    assert place_of(tab, watcher)[0] == pytest.approx(start[0], abs=0.5)
    page.touchscreen.tap(*tab.point((2, -3)))
    until(lambda: (2, -3) not in seen_by(watcher))
    assert tab.layout_faults() == []
    page.set_viewport_size({"width": 700, "height": 340})
    assert tab.layout_faults() == []


def test_the_host_sets_rights_and_removes_a_player_whose_name_stays_text(sharing, open_tab):
    name = "<img src=x onerror=f()>"
    sharing.serve(BLOCK)
    tab, guest = open_tab(sharing.server.link), sharing.join(name=name)
    page, old_link = tab.page, sharing.link
    assert page.url == old_link.public
    tab.press("2 players")
    expect(page.locator("#members .who")).to_have_text(["Host", name])
    page.click(f"#may-{guest.player}-clear")
    until(lambda: "clear" in guest.me.rights)
    page.click(f"#remove-{guest.player}")
    expect(page.locator("#question-title")).to_have_text(f"Remove {name}?")
    assert page.locator("img").count() == 1  # the QR code
    tab.press("Remove and change the link")
    until(lambda: guest.status is ConnectionStatus.ENDED and sharing.link != old_link)

    expect(page).to_have_url(sharing.link.public)
    page.reload()
    tab.wait_until_joined()
    assert tab.ask("page.session.me").items() >= {"id": 1, "host": True}.items()
    tab.press("Invite")
    expect(page.locator("#link")).to_have_value(sharing.link.public)
    until(lambda: page.evaluate("qr.complete && qr.naturalWidth"))


def test_a_stroke_shows_at_once_and_a_lost_connection_is_mended(sharing, open_tab):
    sharing.serve(BLOCK, rights=[])
    relay, host = sharing.relay(), sharing.host()
    tab = open_tab(relay.link)
    player = tab.ask("page.session.player")
    tab.page.keyboard.press("Enter")
    expect(tab.page.get_by_text("The host has not let you pause the board.")).to_be_visible()
    relay.flowing.clear()
    tab.drag((4, 4), (5, 4))
    assert tab.cells() == cells_in(BLOCK) | cells_in("bb", at=(4, 4))
    settle(host, {(0, 0): 0, (-5, 2): WHITE})
    relay.cut()
    relay.flowing.set()
    until(lambda: tab.cells() == seen_by(host) and tab.ask("page.session.isJoined"))
    assert tab.ask("page.session.player") == player

    host.send(messages.Remove(player=player))
    expect(tab.page.get_by_text("The host has removed you")).to_be_visible()


def test_hexagons_are_picked_as_in_the_game_and_dying_cells_are_dim(sharing, open_tab):
    sharing.serve(Snapshot(grid_with(cells_in("g")), walls=frozenset({(3, 0)})))
    host, tab = sharing.host(), open_tab()
    for order in (messages.SetRule(rule="/2/4H:P12,12"), messages.StepBoard()):
        host.send(order)
    expect(tab.page.get_by_text("Host changed the rule to /2/4H:P12,12.")).to_be_visible()
    until(lambda: 60 < tab.pixel((0, 0))[1] < 0.8 * PALETTE[CODES["green"]][1])

    places = [[5 * math.sin(3 * i), 5 * math.cos(7 * i)] for i in range(300)]
    picked = tab.ask(f"{places}.map((place) => page.camera.lattice.cellAt(place))")
    assert picked == [list(HEXAGONAL.cell_at(place)) for place in places]
    turned = tab.ask("[[2, 1]].map(page.camera.lattice.turned).map(page.camera.lattice.flipped)")
    assert turned == HEXAGONAL.flipped(HEXAGONAL.turned(as_array([(2, 1)]))).tolist()
    tab.drag((-3, 2), (-1, 4))
    until(
        lambda: (
            {cell for cell, color in seen_by(host).items() if color == CODES["blue"]}
            == {(-3, 2), (-2, 3), (-1, 4)}
        )
    )


def test_the_hosts_page_goes_back_and_a_guests_offers_no_such_thing(sharing, open_tab):
    sharing.serve(BLOCK)
    tab, guest = open_tab(sharing.server.link, PHONE), open_tab()
    assert not guest.button("Go back").is_visible()
    fly_around(sharing.join(), (1, 1))
    until(lambda: tab.ask("page.session.state.population") == 0)
    for row, cells in (("4 cells", cells_in(BLOCK)), ("Before going back", {})):
        tab.press("Menu", "Go back")
        assert tab.layout_faults() == []
        tab.use(tab.page.locator("#moments button", has_text=row).first)
        until(lambda: guest.cells() == cells == tab.cells())  # noqa: B023
    expect(guest.page.get_by_text("Host took the board back").first).to_be_visible()
