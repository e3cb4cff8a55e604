"""The upgrades that a full ring offers. `ArcadeRun` asks which of them it has."""

from enum import Enum
from typing import NamedTuple

MIXED_HUES = ("orange", "green", "violet")


class UpgradeCard(NamedTuple):
    """What the player is shown of an upgrade."""

    hue: str
    title: str
    effect: str
    picture: str  # rows of cells, with a space between them


class Upgrade(Enum):
    """A member's name is what a saved run stores."""

    # Orange is for dashing and throwing.
    AFTERBURNER = UpgradeCard(
        "orange",
        "Afterburner",
        "A dash leaves a glider, which dyes the fire around it.",
        "....o.. .....o. ...ooo. ....... ooo.... ....... ooooo..",
    )
    SCYTHE = UpgradeCard(
        "orange",
        "Scythe",
        "What a dash cuts counts as caught.",
        "..oooo. .o....o o.....o ......o .....o. ....o.. ...o...",
    )
    PLOW = UpgradeCard(
        "orange",
        "Plow",
        "A dash is longer, and twice as wide.",
        "o..o... .o..o.. ..o..o. ...o..o ..o..o. .o..o.. o..o...",
    )
    GUNSMITH = UpgradeCard(
        "orange",
        "Gunsmith",
        "An empty hand grows a glider gun of your own.",
        "....... ooooo.o ooooo.. oo..... oo..o.. oo...o. ...ooo.",
    )
    PRISM = UpgradeCard(
        "orange",
        "Prism",
        "A throw splits in three, one of each primary color.",
        "o..o..o o..o..o .o.o.o. .o.o.o. ..ooo.. ...o... ...o...",
    )
    KINDLING = UpgradeCard(
        "orange",
        "Kindling",
        "Whatever you throw lands in a ring of fresh fire.",
        "...o... ..oo... ..ooo.o .oooooo ooo.ooo oo...oo .oo.oo.",
    )

    # Green is for staying alive.
    EATER = UpgradeCard(
        "green",
        "Pet eater",
        "An eater orbits you, and eats fire and mites.",
        "oo..... o.o.... ..o.... ..oo... .....oo .....oo .......",
    )
    THICK_HULL = UpgradeCard(
        "green",
        "Thick hull",
        "One more hull point, and all of them mended.",
        "ooooooo o..o..o o.ooo.o o..o..o .o...o. ..o.o.. ...o...",
    )
    MENDING = UpgradeCard(
        "green",
        "Mending",
        "A catch of 50 fire cells mends a hull point at once.",
        ".oo.oo. ooooooo ooooooo ooooooo .ooooo. ..ooo.. ...o...",
    )
    COMPOST = UpgradeCard(
        "green",
        "Compost",
        "Ash gives light, even when you only plow through it.",
        "...o... .o.o.o. ..ooo.. ...o... ....... oo...oo oo...oo",
    )
    COOL_WAKE = UpgradeCard(
        "green",
        "Cool wake",
        "Red fire no longer burns your wake.",
        "o..o..o .o.o.o. ..ooo.. ooo.ooo ..ooo.. .o.o.o. o..o..o",
    )
    BACKLASH = UpgradeCard(
        "green",
        "Backlash",
        "A hit catches everything near you, and your chain holds.",
        "o..o..o ....... ..ooo.. o.ooo.o ..ooo.. ....... o..o..o",
    )

    # Violet is for the loop.
    LONG_WAKE = UpgradeCard(
        "violet",
        "Long wake",
        "Your wake is half as long again.",
        "oooooo. ......o .ooooo. o...... .oooo.. .....oo .....oo",
    )
    ECHO = UpgradeCard(
        "violet",
        "Echo",
        "A second later, each loop fires again, and larger.",
        ".ooooo. o.....o o.ooo.o o.o.o.o o.ooo.o o.....o .ooooo.",
    )
    WILDFIRE = UpgradeCard(
        "violet",
        "Wildfire",
        "A catch jumps to the fire of its colors that touches it.",
        "oo..... oo.o... ...o... ..ooo.. ...o... ...o.oo .....oo",
    )
    SLIPKNOT = UpgradeCard(
        "violet",
        "Slipknot",
        "A loop pulls shut from far away.",
        "..ooo.. .o...o. .o...o. ..o.o.. ...o... ..o.o.. .o...o.",
    )
    HUSH = UpgradeCard(
        "violet",
        "Hush",
        "A good catch stops Life and its creatures for a moment.",
        "ooooooo .o...o. ..o.o.. ...o... ..ooo.. .ooooo. ooooooo",
    )
    LONG_CHAIN = UpgradeCard(
        "violet",
        "Long chain",
        "A chain waits twice as long, and climbs to 12.",
        "ooo.... o.o.... ooooo.. ..o.o.. ..ooooo ....o.o ....ooo",
    )

    @property
    def card(self) -> UpgradeCard:
        return self.value


# How strong each is
PLOW_TIME, PLOW_WIDTH = 1.3, 2.0  # times the usual
KINDLING_RADIUS = 8
EATER_ORBIT, EATER_REACH, EATER_TURNS = 6.5, 2.6, 1.1  # the last, a second
MENDING_FIRE = 50
COMPOST_LIGHT = 0.18  # for each cell
BACKLASH_RADIUS = 18
LONG_WAKE_SHARE = 1.5
ECHO_DELAY, ECHO_SCALE = 1.0, 1.45
WILDFIRE_REACH = 16
SLIPKNOT_SNAP = 10.0
HUSH_TIME = 0.9
LONG_CHAIN_LENGTH = 12
