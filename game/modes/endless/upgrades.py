"""What a filled order can buy."""

from collections.abc import Callable
from dataclasses import dataclass

from game.modes.endless.garden import Garden
from game.sim import tuning
from game.sim.player import Player


@dataclass(frozen=True)
class Upgrade:
    name: str
    effect: str
    apply: Callable[[Player, Garden], None]
    most: int = 3  # times that it can be taken


def _raising(trait: str, amount: float) -> Callable[[Player, Garden], None]:
    return lambda player, _garden: setattr(player.traits, trait, getattr(player.traits, trait) + amount)


def _mend(player: Player, _garden: Garden) -> None:
    player.traits.hull += 1
    player.character.hull = player.traits.hull


def _stock_pulses(player: Player, _garden: Garden) -> None:
    player.traits.pulses += 1
    player.pulse_charge = player.traits.pulses * tuning.COLLAPSES_PER_PULSE


REPLANT = Upgrade(
    "Replant", "Sweeps the bed and regrows every flower", lambda _player, garden: garden.replant(), most=10**6
)
UPGRADES = (
    Upgrade("Long beam", "Cuts reach one cell farther", _raising("reach", 1)),
    Upgrade("Spare cut", "One more cut in hand", _raising("charges", 1)),
    Upgrade("Quick charge", "Cuts come back half a second sooner", _raising("recharge_time", -0.5)),
    Upgrade("Deep focus", "Focus lasts three seconds longer", _raising("focus_time", 3)),
    Upgrade("Swift", "Fly two cells a second faster", _raising("speed", 2)),
    Upgrade("Light feet", "Dash again with almost no rest", _raising("dash_rest", -0.35), most=1),
    Upgrade("Wide pulse", "A pulse clears one cell farther out", _raising("pulse_radius", 1)),
    Upgrade("Pulse store", "Hold one more pulse, and fill them all", _stock_pulses, most=2),
    Upgrade("Thick hull", "One more hull point, and all mended", _mend, most=2),
    REPLANT,
)
