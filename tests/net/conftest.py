import logging

import pytest

from game.net.server.shared_world import warm_up
from tests.net.sharing import Sharing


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
