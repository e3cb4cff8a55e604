import logging

import pytest
from playwright.sync_api import sync_playwright

from game.net.server.shared_world import warm_up
from tests.net.sharing import Sharing
from tests.net.tabs import DESKTOP, QUIET, Tab


@pytest.fixture
def sharing(caplog):
    """It also fails a test during which the server logged an error."""
    warm_up()
    sharing = Sharing()
    yield sharing
    sharing.end()
    assert not [
        record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR
    ]


@pytest.fixture(scope="session")
def browser(tool):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=tool("chromium"), args=QUIET)


@pytest.fixture
def open_tab(browser, sharing):
    tabs = []

    def open_one(link=None, device=DESKTOP, beside=None):
        """A tab is in a browser of its own, unless it is opened `beside` another."""
        context = beside.context if beside else browser.new_context(**device)
        tabs.append(Tab(context, link or sharing.link, beside.has_touch if beside else "has_touch" in device))
        tabs[-1].wait_until_joined()
        return tabs[-1]

    yield open_one
    for tab in tabs:
        tab.context.close()
        assert tab.errors == []
        assert all(url.partition("://")[2].startswith("127.0.0.1:") for url in tab.requests)
