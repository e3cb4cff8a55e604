"""What a player may be called."""

import pytest

from game.net.protocol import limits
from game.net.protocol.messages import Hello, Profile
from game.net.server.room import Room
from tests.net.sharing import settle, until


def named(name, host="Maria Li"):
    """What a guest who asks for a name is called, on a board whose host is away."""
    room = Room()
    guest = room.admit(Hello(), present=())
    room.rename(room.admit(Hello(host=room.host_key), present=()), host)
    room.rename(guest, name)
    return guest.name


def test_a_name_is_one_short_line_of_text():
    assert named(" <b>Ada</b>\n\x1b[2J\u202e" + "x" * 50) == "<b>Ada</b> [2J".ljust(limits.LONGEST_NAME, "x")
    assert named("\u200dA\u200cda \u200d") == "Ada"


@pytest.mark.parametrize("name", ["\t", "\u200c", "\u3164", "\u2800\ufe0f"])
def test_a_name_that_shows_nothing_is_not_taken(name):
    assert named(name) == "Guest 1"


@pytest.mark.parametrize(
    "name",
    [
        "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627",  # Persian
        "\u0dc1\u0dca\u200d\u0dbb\u0dd3",  # Sinhala
        "\u0d30\u0d3e\u0d2e\u0d28\u0d4d\u200d",  # Malayalam, which ends in one
        "\U0001f469\u200d\U0001f680",
        *["Ghost", "Hostetler", "Maria", "Mario Li", "\u041a\u043e\u0441\u0442\u044f", "7"],
    ],
)
def test_joiners_that_spell_and_honest_names_are_kept(name):
    assert named(name) == name


@pytest.mark.parametrize(
    "name",
    [
        *["Host", "hOST", "H o s t", "H0st", "Ho$t", "Host2", "Hóst", "The host", "Ben (host)", "Host 👑"],
        "\u041d\u043e\u0455t",  # Cyrillic
        "\u0397\u03bfst",  # Greek
        "\u13bb\u13be\u13da\u13a2",  # Cherokee
        "\uff28\uff4f\uff53\uff54",  # full width
        "\u029c\u1d0f\ua731\u1d1b",  # small capitals
        "\U0001f157\U0001f15e\U0001f162\U0001f163",  # in circles
        *["Ho\u200dst", "Ho\u3164st", "Høst"],
        *["maria li", "MariaLi", "Maria L1", "MarIa Ll", "rnaria Li", "\u041c\u0430ri\u0430 Li."],
    ],
)
def test_a_guest_cannot_pass_as_the_host(name):
    assert named(name) == "Guest 1"


def test_nor_as_a_host_whose_name_is_in_another_script():
    assert named("Bepa", host="\u0412\u0435\u0440\u0430") == "Guest 1"
    assert named("\u0639\u0644\u064a", host="\u0639\u0644\u06cc") == "Guest 1"
    assert named("Player 2", host="Player 1") == "Player 2"


def test_a_guest_is_told_and_gives_way_to_a_host_who_takes_their_name(sharing):
    sharing.serve()
    early, other = sharing.join(name="Ada"), sharing.join(name="host")
    host = sharing.join(sharing.server.link, "ADA")
    until(lambda: early.me.name.startswith("Guest") and early.notices and other.notices)
    assert all("mistaken for the host" in each.notices.pop() for each in (early, other))

    for player, name in ((other, "Bo"), (other, "ada"), (early, "Cy"), (host, "Cy")):
        player.send(Profile(name=name))
        settle(player)
    until(lambda: other.notices and early.notices)
    assert [each.name[:5] for each in host.latest.state.players] == ["Guest", "Bo", "Cy"]
