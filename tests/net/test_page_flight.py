"""Flying and rounds on the page, and the page's arithmetic against the game's."""

import math
import re
from random import Random

import numpy as np
import pytest
from playwright.sync_api import expect

from game.life.color.codes import CODES
from game.life.geometry.cells import Area
from game.life.geometry.lattice import HEXAGONAL, SQUARE
from game.life.rules.parsing import parse_rule
from game.modes.sandbox.history import Snapshot
from game.net.protocol import messages
from game.net.server.arena import Arena
from game.sim.flying.fire import FireMap
from game.sim.flying.flyer import Flyer
from game.sim.walking import tuning
from game.sim.walking.character import walking
from tests.net.sharing import BLOCK, place_seen, until
from tests.net.tabs import PHONE
from tests.pictures import cells_in, grid_with

# A flight draws every frame, with no graphics card.
SMALL_DESKTOP = {"viewport": {"width": 780, "height": 510}}


def test_a_finger_loops_a_block_while_a_desktop_watches(sharing, open_tab):
    sharing.serve(BLOCK)
    phone, desktop = open_tab(device=PHONE), open_tab(device=SMALL_DESKTOP)
    for tab in (phone, desktop):
        tab.press("Look around")
    phone.press("Fly")

    def lead_to(cell):
        until(
            lambda: math.dist(phone.ask("page.flight.flyer.at"), cell) < 2,
            meanwhile=lambda: phone.touch("Move", phone.point(cell)),
        )

    phone.touch("Start", phone.point((-8, -8)))
    for corner in [(-8, -8), (-8, 8), (9, 8)]:
        lead_to(corner)
    across_the_wake = [(0, y / 4) for y in range(20, 44)]
    until(lambda: any(red > blue + 80 for red, _, blue in desktop.pixels(across_the_wake).values()))
    for corner in [(9, -5), (-13, -5)]:
        lead_to(corner)
    phone.touch("End")
    until(lambda: desktop.cells() == {})
    for tab in (phone, desktop):
        expect(tab.page.locator("#tally")).to_contain_text("4 cells: block")
        assert tab.layout_faults() == []
    phone.press("Land")
    until(lambda: not desktop.ask("page.session.state.figures.some((each) => each.at)"))


def test_a_round_from_the_hosts_page_ends_on_a_ranking_and_the_old_view(sharing, open_tab, monkeypatch):
    monkeypatch.setattr("game.net.server.round.COUNTDOWN", 0)
    sharing.serve(BLOCK)
    host, guest = open_tab(sharing.server.link, SMALL_DESKTOP), open_tab(device=PHONE)
    view = guest.ask("[page.camera.center, page.camera.zoom]")
    expect(guest.page.locator("#round")).to_have_attribute("hidden", "")
    host.press("Start a round")
    host.press("Start it")
    expect(guest.page.locator("#tally li")).to_have_count(2)
    expect(guest.page.locator("#clock")).to_have_text(re.compile(r"^2:\d\d$"))
    assert guest.layout_faults() == []
    assert len(guest.cells()) > 50
    guest.page.reload()
    guest.wait_until_joined()
    until(lambda: guest.ask("page.session.figure?.flight"))

    host.press("End the round")
    host.press("End it")
    for tab in (host, guest):
        expect(tab.page.locator("#ranks li")).to_have_count(2)
        assert tab.layout_faults() == []
        tab.press("Close")
        until(lambda: tab.cells() == cells_in(BLOCK))  # noqa: B023
    assert guest.ask("[page.camera.center, page.camera.zoom]") == view
    guest.swipe([guest.point((4, 4))], [guest.point((5, 4))])
    until(lambda: host.cells().get((5, 4)) == CODES["blue"])


def test_a_round_fills_the_gaps_in_a_fire_but_not_in_ash(sharing, open_tab, monkeypatch):
    arena = Arena(seed=1, players=1)
    burning, pond = "rrrr\nr..r\nr..r\nrrrr", ".rr.\nr..r\nr..r\n.rr."
    grid = grid_with(cells_in(burning, at=(-26, -8)) | cells_in(pond, at=(-26, 8)))
    grid.rule = arena.grid.rule
    arena.grid, arena.fire = grid, FireMap(grid, arena.fire.area)
    monkeypatch.setattr("game.net.server.round.Arena", lambda *_: arena)
    monkeypatch.setattr("game.net.server.round.COUNTDOWN", 600)  # The cells wait for it.
    sharing.serve()
    host, tab = sharing.host(), open_tab(device=SMALL_DESKTOP)
    host.send(messages.SetRound(running=True))
    flame, gap, ash, pond_middle, beyond = cells = [(-26, -7), (-25, -7), (-26, 9), (-25, 9), (-25, 0)]
    until(lambda: tab.pixel(flame)[0] > 200)
    until(lambda: tab.pixel(gap)[0] > 130, seconds=20)
    red = {cell: color[0] for cell, color in tab.pixels(cells).items()}
    assert red[flame] > red[gap] + 40
    assert max(red[ash], red[pond_middle], red[beyond]) < 65

    # Cells that scroll would flash, unless the body brightens to meet them.
    tab.ask("(function sway(by) { page.camera.pan([by, 0]); requestAnimationFrame(() => sway(-by)); })(2)")
    until(lambda: (seen := tab.pixels([flame, gap]))[gap][0] > max(seen[flame][0] - 30, 200), seconds=20)


def test_a_round_on_hexagons_leaves_the_view_and_its_ranking_can_be_seen_again(sharing, open_tab):
    grid = grid_with(cells_in(BLOCK, at=(40, 90)))
    grid.rule = parse_rule("B2/S34H")
    sharing.serve(Snapshot(grid))
    host, tab = sharing.host(), open_tab(device=PHONE)
    view = tab.ask("[...page.camera.center, page.camera.zoom]")
    tab.press("Look around")
    host.send(messages.SetRound(running=True))
    until(lambda: host.latest.state.tally)
    host.send(messages.SetRound(running=False))
    expect(tab.page.locator("#ranks li")).to_have_count(1)
    assert tab.ask("[...page.camera.center, page.camera.zoom]") == pytest.approx(view)

    tab.tap((300, 650))  # A flyer's last dashes come too late.
    tab.page.keyboard.press("Space")
    assert tab.page.locator("#ranking").is_visible()
    tab.press("Close", "Menu", "Last round")
    expect(tab.page.locator("#ranks li")).to_be_visible()


def test_a_newcomer_during_a_round_is_welcomed_after_its_ranking(sharing, open_tab):
    sharing.serve(BLOCK)
    host = sharing.host()
    host.send(messages.SetRound(running=True))
    tab = open_tab(device=PHONE)
    until(lambda: host.latest.state.tally)
    host.send(messages.SetRound(running=False))
    tab.press("Close")
    expect(tab.page.locator("#welcome")).to_be_visible()


def test_a_restart_during_a_round_is_explained(sharing, open_tab):
    sharing.serve(BLOCK)
    host, tab = sharing.host(), open_tab(device=SMALL_DESKTOP)
    host.send(messages.SetRound(running=True))
    until(lambda: host.latest.state.tally)
    sharing.restart()
    expect(tab.page.get_by_text("the server was restarted")).to_be_visible()
    assert not tab.page.locator("#ranking").is_visible()


@pytest.mark.parametrize(("key", "place"), [("l", "page.flight.flyer.at"), ("c", "page.character.place")])
def test_a_character_answers_at_once_over_a_slow_link(sharing, open_tab, key, place):
    sharing.serve()
    relay, watcher = sharing.relay(delay=0.1), sharing.join()
    tab = open_tab(relay.link, SMALL_DESKTOP)
    player = tab.ask("page.session.player")
    tab.page.keyboard.press(key)
    until(lambda: tab.ask("page.session.figure?.at && (page.flight.flyer || page.session.delay)"))
    start = tab.ask(place)
    relay.flowing.clear()  # So only the page can have moved it.
    tab.page.keyboard.down("d")
    until(lambda: tab.ask(place)[0] > start[0] + 0.3)
    assert place_seen(watcher, player) == pytest.approx(start, abs=0.02)
    relay.flowing.set()
    until(lambda: place_seen(watcher, player)[0] > start[0] + 1)
    tab.page.keyboard.up("d")
    until(lambda: math.dist(tab.ask(place), place_seen(watcher, player) or (0, 0)) < 0.05)


def test_the_page_and_the_game_work_out_the_same_vectors(sharing, open_tab):
    sharing.serve()
    tab, chance = open_tab(), Random(1)

    def point(most):
        return [chance.uniform(-most, most) for _ in "xy"]

    def on_page(module, function, cases):
        script = f"(cases) => import('./page/{module}.js').then((module) => cases.map({function}))"
        return np.array(tab.page.evaluate(script, cases))

    places = [[[chance.randint(-9, 9) for _ in "xy"], point(3)] for _ in range(600)]
    for name, lattice in (("SQUARE", SQUARE), ("HEXAGONAL", HEXAGONAL)):
        gaps = [lattice.gap_to(*each) for each in places]
        assert on_page("lattice", f"(each) => module.{name}.gapTo(...each)", places) == pytest.approx(gaps)
    reached = tab.ask(f"{places}.map((each) => page.character.reaches(...each))")
    assert reached == [SQUARE.gap_to(*each) <= tuning.REACH for each in places]
    assert set(reached) == {True, False}

    steps = [[point(30), point(1), chance.uniform(0, 0.2)] for _ in range(200)]
    walked = np.array([walking(velocity, move, seconds=seconds) for velocity, move, seconds in steps])
    assert on_page("character", "(each) => module.walking(...each)", steps) == pytest.approx(walked)

    flyer, area, cases, flown = Flyer.at((0, 0)), Area(-40, -30, 80, 60), [], []
    for number in range(300):
        move = tuple(point(1)) if number % 5 else (0, 0)
        flight = messages.Fly(number=number, ticks=chance.randint(1, 30), move=move, dash=number % 3 == 0)
        before = {"at": [*flyer.position], "velocity": [*flyer.body.velocity], "facing": [*flyer.facing]}
        cases.append([before | {"sinceDash": flyer.since_dash}, flight.model_dump(mode="json"), list(area)])
        for command in flight.commands():
            flyer.glide(command, [], area)
        flown.append([flyer.position, flyer.body.velocity])
    function = "(each) => (({ at, velocity }) => [at, velocity])(module.flown(...each))"
    assert on_page("flight", function, cases) == pytest.approx(np.array(flown))
