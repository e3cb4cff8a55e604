"""Taps on the page that are doubled, or that are meant for something other than the board."""

import json

import pytest

from tests.net.sharing import until
from tests.net.tabs import DESKTOP, PHONE, phone

GLIDER = "Glider spaceship, c/4"


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_double_tap_does_not_go_through_what_it_closes(sharing, open_tab, device):
    sharing.serve()
    tab = open_tab(device=device)
    tab.double_tap(tab.middle_of(tab.button("Look around")))
    tab.press("You")
    tab.double_tap(tab.middle_of(tab.button("Close")))
    tab.settle()
    assert tab.cells() == {}


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_double_tap_stamps_once(sharing, open_tab, device):
    sharing.serve()
    tab = open_tab(device=device)
    tab.press("Patterns", GLIDER)
    tab.double_tap(tab.middle_of(tab.button("Place")) if tab.has_touch else tab.point((9, 5)))
    tab.settle()
    assert sum(len(json.loads(each).get("colors", ())) for each in tab.sent) == 5


def test_a_stamp_and_the_cursor_stay_in_sight_when_the_view_moves(sharing, open_tab):
    sharing.serve()
    tab = open_tab(device=PHONE)
    tab.press("Look around", "Patterns", GLIDER)
    for _ in range(2):
        tab.swipe([(100, 150), (200, 150)], [(100, 450), (200, 450)])
    tab.press("Place")
    tab.settle()
    (x, y), *_ = sorted(tab.cells())
    assert tab.is_in_sight([x + 1, y])

    tab.press("Done")
    tab.page.keyboard.press("ArrowUp")
    tab.page.keyboard.down("d")
    until(lambda: tab.ask("page.camera.center")[0] > 30)
    tab.page.keyboard.up("d")
    assert tab.is_in_sight("page.tools.pointer")


def test_the_menu_can_be_read_and_the_tap_that_closes_it_does_nothing_else(sharing, open_tab):
    sharing.serve()
    tab = open_tab(device=phone(720, 340))
    tab.press("Look around", "Menu")
    items = tab.page.locator("#menu-items button:visible")
    assert items.evaluate_all("(items) => items.map((item) => getComputedStyle(item).opacity)") == ["1"] * 4
    tab.tap((560, 200))
    tab.settle()
    assert (items.count(), tab.cells()) == (0, {})
    tab.tap((400, 200))
    tab.settle()
    assert len(tab.cells()) == 1
