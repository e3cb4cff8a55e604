"""What a guest of the page meets: the first minute, names, rights, notices and outages."""

import pytest
from playwright.sync_api import expect

from game.formats.files import read_pattern
from game.life.color.codes import CODES
from game.life.grid import Grid
from game.modes.sandbox.history import Snapshot
from game.net.protocol import messages
from game.net.protocol.messages import Right
from tests.net.sharing import BLOCK, seen_by, settle, until
from tests.net.tabs import DESKTOP, PHONE, phone
from tests.pictures import cells_in, contents, grid_with

RED = CODES["red"]


def old_acorn():
    """As it is 90 seconds after `serve acorn`, when gliders have left it."""
    grid = Grid.of(read_pattern("acorn"))
    grid.step(1350)
    return Snapshot(grid)


def test_a_newcomer_arrives_among_the_life_and_plants_something_that_lasts(sharing, open_tab):
    sharing.serve(old_acorn())
    tab = open_tab(device=phone(390, 720))
    expect(tab.page.get_by_text("Welcome to Lifewake")).to_be_visible()
    assert tab.ask("page.camera.zoom") >= 8
    until(lambda: len(tab.cells()) > 100)
    tab.type_into("#first-name", "Ada")
    tab.press("Plant a pulsar")
    pulsar = until(lambda: {cell for cell, color in tab.cells().items() if color == RED})
    until(lambda: tab.ask("page.session.me.name === 'Ada' && !page.session.pending.length"))
    tab.page.reload()
    tab.wait_until_joined()
    expect(tab.page.locator("#welcome")).to_be_hidden()

    later = grid_with(sharing.stop())
    later.step(900)  # a minute
    assert len(pulsar) == len(read_pattern("pulsar").as_edit().cells)
    assert pulsar <= contents(later).keys()


def test_fit_jump_in_and_clear_come_close_enough_to_draw(sharing, open_tab):
    sharing.serve(old_acorn())
    host, tab = sharing.host(), open_tab(device=phone(390, 720))

    def zoom_after(*names):
        tab.press(*names)
        return tab.ask("page.camera.zoom")

    assert zoom_after("Look around", "Fit") > 1.5 > zoom_after("Fit")
    assert zoom_after("Jump in") >= 8
    until(lambda: tab.ask("page.session.picture.view.shift") == 0 and len(tab.cells()) > 50)
    assert zoom_after("Lift out", "Fit", "Fit") < 1.5
    host.send(messages.ClearBoard())
    until(lambda: tab.ask("page.camera.zoom") >= 8)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_name_typed_into_the_welcome_goes_nowhere_else(sharing, open_tab, device):
    sharing.serve(is_running=True)
    tab = open_tab(device=device)
    tab.use(tab.page.locator("#first-name"))
    tab.page.keyboard.type("Ben")
    assert tab.page.input_value("#first-name") == "Ben"
    tab.tap(tab.point((0, 6)))  # as one does to put a phone's keyboard away
    tab.settle()
    assert tab.ask("[page.session.me.name, page.tools.tool, page.session.state.running]") == [
        "Ben",
        "draw",
        True,
    ]
    assert tab.cells() == {}


def test_a_closed_tab_comes_back_as_the_same_player(sharing, open_tab):
    sharing.serve(BLOCK)
    first, watcher = open_tab(sharing.server.link), sharing.join()
    first.rename("Ada")
    first.page.keyboard.press("5")
    first.settle()
    me = first.ask("page.session.me")
    assert (me["name"], me["host"], me["color"] == RED) == ("Ada", True, False)
    first.page.close()
    until(lambda: len(watcher.latest.state.players) == 1)
    assert open_tab(beside=first).ask("page.session.me") == me


def test_a_name_keeps_its_joiners_and_a_refused_one_is_not_shown(sharing, open_tab):
    sharing.serve()
    tab, name = open_tab(), "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"
    tab.rename(name)
    tab.settle()
    assert tab.ask("page.session.me.name") == name
    tab.rename("HOST")
    assert tab.shows("mistaken for the host")
    tab.press("You")
    assert tab.page.input_value("#name") == name


def test_jump_in_keeps_to_what_is_in_view(sharing, open_tab):
    blocks = {cell: RED for x in range(0, 600, 6) for cell in cells_in(BLOCK, at=(x, 0))}
    sharing.serve(Snapshot(grid_with(blocks)))
    tab = open_tab(device=PHONE)
    settle(sharing.join(), cells_in("g", at=(5000, 5000)))
    until(lambda: tab.ask("page.session.state.meeting[0] > 4000 && page.session.state.main_body"))
    tab.press("Look around", "Fit", "Jump in")
    x, y = until(lambda: tab.ask("page.character.place"))
    assert (-5 < x < 605, abs(y) < 5) == (True, True)

    tab.press("Lift out", "Fit")
    for _ in range(2):
        tab.swipe([(100, 450), (200, 450)], [(100, 150), (200, 150)])
    middle = tab.ask("page.camera.center")
    tab.press("Fly")
    assert tab.ask("page.flight.flyer.at") == pytest.approx(middle, abs=1)


def test_a_newcomer_arrives_where_another_is_drawing(sharing, open_tab):
    sharing.serve(old_acorn())
    settle(sharing.join(), cells_in("g", at=(5000, 5000)))
    assert open_tab(device=PHONE).cells() == cells_in("g", at=(5000, 5000))


def test_a_tap_on_a_running_board_lasts_and_a_stamp_waits_to_be_placed(sharing, open_tab):
    sharing.serve(is_running=True)
    tab, watcher = open_tab(device=PHONE), sharing.join()
    tab.press("Look around")
    tab.page.touchscreen.tap(*tab.point((-6, -6)))
    assert tab.shows("A lone cell dies at once")
    block = cells_in("rr\nrr", at=(-6, -6))
    until(lambda: seen_by(watcher) == block)
    tab.press("Pause")

    tab.press("Patterns")
    tab.page.tap("#patterns button >> nth=0")

    def shown():
        cells = [(x, y) for x in range(-3, 7) for y in range(-3, 7)]
        return {cell for cell, (red, _, blue) in tab.pixels(cells).items() if red > blue + 40}

    glider = read_pattern("glider")
    until(lambda: shown() == contents(glider.placed((-1, -1))).keys())
    tab.press("Turn")
    tab.swipe([tab.point((-4, 5))], [tab.point((-1, 8))])
    moved = contents(glider.turned().placed((2, 2)).dyed(RED))
    until(lambda: shown() == moved.keys())
    assert seen_by(watcher) == block
    tab.press("Place")
    until(lambda: seen_by(watcher) == block | moved)


@pytest.mark.parametrize(
    "device",
    [phone(320, 568), phone(375, 553), phone(390, 720), phone(720, 340), DESKTOP],
    ids=["320", "375", "390", "wide", "desktop"],
)
def test_every_button_is_whole_and_uncovered(sharing, open_tab, device):
    sharing.serve(old_acorn())
    tab, guest = open_tab(sharing.server.link, device), sharing.join(name="W" * 24)
    faults = {}
    for name in (
        "Look around",
        "Jump in",
        "Fly",
        "Land",
        "Patterns",
        "Glider spaceship, c/4",
        "Done",
        "2 players",
    ):
        tab.press(name)
        if name != "Patterns":  # Its list scrolls.
            faults[name] = tab.layout_faults()
    tab.page.click(f"#remove-{guest.player}")
    faults["Remove"] = tab.layout_faults()
    assert not any(faults.values()), faults


@pytest.mark.parametrize("device", [phone(375, 553), phone(720, 340)], ids=["short", "wide"])
def test_no_button_covers_a_character_that_walks_toward_them(sharing, open_tab, device):
    sharing.serve()
    tab = open_tab(device=device)
    tab.press("Jump in")
    x, y = tab.middle_of(tab.page.locator("#stick"))
    until(lambda: tab.ask("page.character.place"))
    tab.touch("Start", (x - 40, y + 40))
    until(lambda: tab.ask("page.character.place")[1] > 8)
    assert tab.is_in_sight("page.character.place")


def test_notices_show_above_the_menu_and_dialogs(sharing, open_tab):
    sharing.serve(BLOCK)
    relay, host = sharing.relay(), sharing.host()
    tab = open_tab(relay.link, PHONE)
    tab.press("Menu")
    tab.page.tap("#clear", force=True)
    assert tab.shows("The host has not let you clear the board.")
    tab.press("You")
    for allowed, words in ((True, "now"), (False, "no longer")):
        host.send(messages.Allow(right=Right.CLEAR, allowed=allowed))
        assert tab.shows(f"The host {words} lets you clear the board.")
    relay.close()
    assert tab.shows("The connection was lost.")


def test_tabs_of_one_browser_keep_their_own_names_and_share_their_restrictions(sharing, open_tab):
    sharing.serve()
    host, first = sharing.host(), open_tab()
    first.rename("Ada")
    host.send(messages.Allow(player=first.ask("page.session.player"), right=Right.PAUSE, allowed=False))
    assert first.shows("no longer lets you pause")
    second = open_tab(beside=first)
    second.rename("Bo")
    first.page.reload()
    first.wait_until_joined()
    open_tab()
    players = [("Host", True), ("Ada", False), ("Bo", False), ("Guest 4", True)]
    until(lambda: [(each.name, Right.PAUSE in each.rights) for each in host.latest.state.players] == players)


def test_a_hosts_link_works_in_an_open_tab_and_a_wrong_one_does_no_lasting_harm(sharing, open_tab):
    sharing.serve()
    tab = open_tab(f"{sharing.server.link}x")
    assert tab.shows("host")
    tab.page.goto(sharing.link.public)
    tab.wait_until_joined()
    assert not tab.ask("page.session.me.host")
    tab.page.goto(str(sharing.server.link))
    until(lambda: tab.ask("page.session.me.host"))
    expect(tab.page).to_have_url(sharing.link.public)


def test_a_click_on_a_color_counts_right_after_a_name_is_typed(sharing, open_tab):
    sharing.serve()
    tab = open_tab()
    tab.press("You")
    tab.page.click("#name", click_count=3)
    tab.page.keyboard.type("Ada")
    tab.page.hover("#swatch-green")
    tab.page.mouse.down()
    until(lambda: tab.ask("page.session.me.name") == "Ada")
    tab.page.mouse.up()
    until(lambda: tab.ask("page.session.me.color") == CODES["green"])


def test_an_outage_keeps_a_name_refuses_a_clear_and_can_always_be_retried(sharing, open_tab):
    sharing.serve(BLOCK, rights=list(Right))
    relay, host = sharing.relay(), sharing.host()
    tab = open_tab(relay.link)
    relay.flowing.clear()
    relay.cut()
    assert tab.shows("The connection was lost.")
    tab.rename("Ada")
    tab.press("Clear")
    tab.press("Clear it")
    assert tab.shows("There is no connection")
    relay.flowing.set()
    until(lambda: [each.name for each in host.latest.state.players] == ["Host", "Ada"])
    assert seen_by(host) == cells_in(BLOCK)

    sharing.start_client(seat=tab.page.evaluate("sessionStorage.seat"))
    expect(tab.page.get_by_text("Disconnected")).to_be_visible()
    for _ in range(2):
        tab.page.keyboard.press("Escape")
    tab.press("Reconnect")
    tab.wait_until_joined()


def test_a_rule_is_checked_before_it_is_used(sharing, open_tab):
    sharing.serve(Snapshot(grid_with(cells_in(BLOCK) | cells_in(BLOCK, at=(30, 0)))))
    tab, guest = open_tab(sharing.server.link), sharing.join()

    def enter(rule):
        tab.page.click("#rule")
        expect(tab.page.locator("#rule-text")).to_have_value("B3/S23")
        tab.type_into("#rule-text", rule)
        tab.press("Use")

    enter("B3/S2x9")
    expect(tab.page.locator("#rule-error")).to_be_visible()
    tab.press("Close")
    for answer in ("Cancel", "Change it"):
        enter("B3/S23:T20,20")
        expect(tab.page.get_by_text("The cells outside its grid are deleted")).to_be_visible()
        assert len(seen_by(guest)) == 8
        tab.press(answer)
    until(lambda: "Host changed the rule to Life on a 20 × 20 torus." in guest.notices)
    until(lambda: seen_by(guest) == cells_in(BLOCK))


def test_the_page_for_a_wrong_link_can_be_read_on_a_phone(sharing, open_tab):
    sharing.serve()
    page = open_tab(device=PHONE).page
    assert page.goto(sharing.link._replace(token="wrong").public).status == 403
    assert page.evaluate("innerWidth") == PHONE["viewport"]["width"]
    expect(page.locator("h2")).to_contain_text("link")
